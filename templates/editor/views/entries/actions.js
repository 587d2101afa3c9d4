// Adding, copying, renaming and deleting an entry. Each asks in a dialog.

import { get, post } from "../../api.js";
import { ask, dialog } from "../../dialogs.js";
import { counted, firstInput, h, field as labelledInput } from "../../dom.js";
import { flush } from "../../drafts.js";
import { toastWithUndo } from "../../header.js";
import { problemCard } from "../../problems.js";
import { addressOf, go } from "../../router.js";
import { renameEntry } from "../rename.js";
import { control, labelled } from "./controls.js";
import { entryAddress } from "./saver.js";

const MOST_USES = 20;

const otherNames = new Map(); // old to new and back, so a form can follow an Undo or a Redo

export const otherNameOf = (collection, name) => otherNames.get(`${collection}/${name}`);

/** It asks for all that an entry must have, so that the new one is no mistake in the book. */
export async function addEntry({ name: collection, noun, fields, entries }) {
  const name = firstInput();
  const values = {};
  const asked = (field) => {
    const onChange = (value) => Object.assign(values, { [field.key]: value });
    const made = control({ field, onChange });
    made.input?.setAttribute("required", "");
    const example = entries.at(-1)?.values[field.key] ?? field.example;
    const hint = field.kind !== "choice" && h("p", { class: "hint" }, `Such as ${example}`);
    return h("div", { class: "field" }, labelled(field.label, made, hint));
  };
  const needed = h(
    "div",
    { class: "needed-fields" },
    fields.filter((each) => each.is_required).map(asked),
  );
  const added = await dialog({
    title: `New ${noun}`,
    content: [labelledInput("Name", name), needed],
    action: "Add",
    submit: () => post("entries/add", { collection, name: name.value, values }),
  });
  if (added) go(entryAddress(collection, added, { field: "" }));
}

export async function copyEntry(collection, name) {
  await flush();
  const copy = await ask({
    title: `Copy ${name}`,
    label: "Name of the copy",
    value: `${name} 2`,
    action: "Copy",
    submit: (new_name) => post("entries/copy", { collection, name, new_name }),
  });
  if (copy) go(entryAddress(collection, copy, { field: "" }));
}

export async function askToRename(collection, name, saver) {
  await flush();
  const renamed = await ask({
    title: `Rename ${name}`,
    label: "Name",
    value: name,
    hint: "Links, tables and formulas that name it will follow.",
    action: "Rename",
    submit: (wanted) => (wanted === name ? null : renameEntry(collection, name, wanted)),
  });
  if (!renamed) return;
  otherNames.set(`${collection}/${name}`, renamed).set(`${collection}/${renamed}`, name);
  saver.follow(name, renamed);
  go(entryAddress(collection, renamed), { replace: true });
}

export async function deleteEntry(collection, name, saver) {
  await flush();
  const uses = await get("entries/references", { collection, name });
  const isDeleted = await dialog({
    title: `Delete ${name}?`,
    content: uses.length ? usesOf(uses) : h("p", {}, "Nothing else in the game refers to it."),
    action: "Delete",
    isDanger: true,
    isWide: uses.length > 0,
    submit: () => post("entries/delete", { collection, name }).then(() => true),
  });
  if (!isDeleted) return;
  saver.discard(name);
  go(addressOf(["entries", collection]), { replace: true });
  await toastWithUndo(`Deleted ${name}.`);
}

function usesOf(uses) {
  return h(
    "div",
    { class: "stack entry-uses" },
    h("p", {}, `It is named in ${counted(uses.length, "place")}, which you will need to mend:`),
    uses.slice(0, MOST_USES).map((use) => problemCard({ ...use, severity: "" })),
    uses.length > MOST_USES && h("p", {}, `And ${uses.length - MOST_USES} more.`),
  );
}
