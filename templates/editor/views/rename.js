// Renaming an entry, and telling what has followed its name.

import { post } from "../api.js";
import { dialog, toast } from "../dialogs.js";
import { counted, h } from "../dom.js";
import { problemCard } from "../problems.js";

const KINDS = {
  link: ["link"],
  field: ["field"],
  formula: ["use in a formula", "uses in formulas"],
  page: ["use on a page", "uses on pages"],
  row: ["row of a table", "rows of tables"],
  party: ["group of the party", "groups of the party"],
};

/** It settles with the name as it was written, and throws an ApiError if that cannot be. */
export async function renameEntry(collection, name, newName) {
  const renamed = await post("rename", { collection, name, new_name: newName });
  if (renamed.left.length) tellOfLeft(renamed, name);
  else if (renamed.files.length) toast(summary(renamed));
  return renamed.name;
}

function summary({ name, updated, files }) {
  const parts = Object.entries(KINDS)
    .filter(([kind]) => updated[kind])
    .map(([kind, nouns]) => counted(updated[kind], ...nouns));
  const where = files.length > 1 ? counted(files.length, "file") : files[0];
  const all = new Intl.ListFormat("en-GB").format(parts);
  return `Renamed to “${name}”.${parts.length ? ` Updated ${all}, in ${where}.` : ""}`;
}

function tellOfLeft(renamed, oldName) {
  const content = h(
    "div",
    { class: "stack" },
    h("p", {}, summary(renamed)),
    h("p", {}, `“${oldName}” is still in ${counted(renamed.left.length, "place")}:`),
    renamed.left.map(problemCard),
  );
  dialog({ title: "Some uses of the name need a look", content, isWide: true });
}
