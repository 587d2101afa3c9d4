// Adding, renaming and deleting a file.

import { post } from "../../api.js";
import { ask, dialog } from "../../dialogs.js";
import { h } from "../../dom.js";
import { toastWithUndo } from "../../header.js";
import { addressOf, go } from "../../router.js";
import { addressOfFile, shortName } from "./outline.js";

export async function addFile(kind) {
  const path = await ask({
    title: `New ${kind.noun}`,
    label: "Name",
    hint: kind.newHint,
    action: "Add",
    submit: (name) => post("texts/new", { kind: kind.view, name }),
  });
  if (path) go(addressOfFile(kind, path, Number.MAX_SAFE_INTEGER));
}

export async function renameFile(kind, text) {
  const path = await ask({
    title: `Rename this ${kind.noun}`,
    label: "Name",
    value: shortName(kind, text.path),
    hint: kind.renameHint,
    action: "Rename",
    submit: async (name) => {
      await text.sync();
      if (!text.isSaved) throw new Error("Some of your typing is not saved. See to that first.");
      return post("texts/rename", { path: text.path, name });
    },
  });
  if (path) go(addressOfFile(kind, path), { replace: true });
}

export async function deleteFile(kind, text) {
  const name = shortName(kind, text.path);
  const isDeleted = await dialog({
    title: `Delete ${name}?`,
    content: h("p", {}, "All that it holds goes with it. Undo brings it back."),
    action: "Delete",
    isDanger: true,
    submit: async () => {
      await text.sync();
      await post("texts/delete", { path: text.path });
      return true;
    },
  });
  if (!isDeleted) return;
  text.abandon();
  go(addressOf([kind.view]), { replace: true });
  await toastWithUndo(`Deleted ${name}.`);
}
