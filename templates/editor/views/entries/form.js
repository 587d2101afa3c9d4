// One entry, as a form that is made from its collection's fields.

import { fill, h, update } from "../../dom.js";
import { showPage } from "../../pane.js";
import { addressOfLine, problemCard, problemNotice } from "../../problems.js";
import { addressOf, go } from "../../router.js";
import { onChange, state } from "../../state.js";
import { printCard } from "../publish/card.js";
import { askToRename, copyEntry, deleteEntry, otherNameOf } from "./actions.js";
import { focusIn, suggestionLists } from "./controls.js";
import { addField } from "./declaring.js";
import { FormField } from "./field.js";
import { followListing, titleOf } from "./listing.js";
import { givePicture, takePictures } from "./picture.js";
import { entryAddress, Saver } from "./saver.js";
import { isSame, textOf } from "./values.js";

const UNREADABLE =
  "Its file has a mistake. What you type is kept, and is saved once that is mended. See Problems.";

/** `focus` is the key of a field, or empty for the first. */
export async function openForm(element, { collection, name, focus }, signal) {
  const [top, body, lists] = [h("header", {}), h("div", { class: "fields" }), h("div", {})];
  const notices = h("div", { class: "stack" });
  const source = h("p", { class: "hint" });
  let fields = new Map();
  let shape = null;
  let page = null;

  const saver = new Saver(collection, showSaved, signal);

  function showSaved(saved, values, sent) {
    if (saved === name) for (const field of fields.values()) field.showSaved(values, sent);
  }

  function show(listing) {
    const [entry] = listing.entries;
    if (!entry) return showMissing(listing);
    if (entry.name !== name || listing.name !== collection) {
      return go(entryAddress(listing.name, entry.name), { replace: true });
    }
    if (!isSame(shape, listing.fields)) {
      shape = listing.fields;
      fields = new Map(shape.map((each) => [each.key, new FormField(each, collection, saver)]));
      fill(top, heading(listing, name), toolbar(collection, name, saver));
      fill(
        body,
        [...fields.values()].map((field) => field.element),
        fieldAdder(listing, name),
      );
    }
    for (const field of fields.values()) field.show(entry);
    const strays = Object.keys(saver.changes(name)).filter((key) => !fields.has(key));
    update(notices, [entry.problems[""]?.map(problemCard), strays.length > 0 && unsaved(strays)]);
    update(source, sourceOf(listing, entry));
    if (page !== entry.page) {
      page = entry.page;
      showPage(page);
    }
  }

  function showMissing(listing) {
    if (!listing.is_complete && shape) {
      return update(notices, h("p", { class: "notice warning" }, UNREADABLE));
    }
    const other = otherNameOf(collection, name);
    if (shape && other) return go(entryAddress(collection, other), { replace: true });
    const typed = Object.keys(saver.changes(name));
    const why = `There is no ${listing.noun} of this name. It may have been renamed or deleted.`;
    [shape, fields] = [null, new Map()];
    fill(top, heading(listing, name));
    for (const each of [body, source]) fill(each);
    update(notices, [
      h("p", { class: "notice warning" }, listing.is_complete ? why : UNREADABLE),
      typed.length > 0 && unsaved(typed, listing.fields),
    ]);
  }

  /** Typing that has no field to be shown in, for its author to copy or discard. */
  function unsaved(keys, known = []) {
    const changes = saver.changes(name);
    const typed = (key) => {
      const [field, { value }] = [known.find((each) => each.key === key), changes[key]];
      const text =
        field || !Array.isArray(value) ? textOf(field ?? {}, value) : JSON.stringify(value);
      return h("blockquote", {}, h("b", {}, `${field?.label ?? key}: `), text);
    };
    const discard = ({ target }) => {
      for (const key of keys) saver.discard(name, key);
      target.closest(".notice").remove();
    };
    const button = h("div", {}, h("button", { onclick: discard }, "Discard it"));
    return h("div", { class: "notice" }, h("p", {}, "This is not saved:"), keys.map(typed), button);
  }

  function showComputed({ [name]: computed = {} }) {
    for (const [key, field] of fields) field.showComputed(computed[key]);
  }

  const suggest = async () => fill(lists, await suggestionLists(collection, signal));
  const fail = (error) => {
    if (!shape) fill(top, heading({ name: collection, title: titleOf(collection) }, name));
    update(notices, problemNotice(error));
  };
  const isOutdated = ({ revision }) => revision < saver.revision;
  element.classList.add("entry-form");
  fill(element, top, notices, body, source, lists);
  takePictures(element, (file) => givePicture(collection, name, file));
  await followListing({ collection, name }, { show, showComputed, fail, isOutdated }, signal);
  if (signal.aborted || !shape) return;
  if (focus !== null) focusIn(fields.get(focus)?.element ?? body);
  onChange(() => state.outline.collections, suggest, signal);
  await Promise.all([saver.save(), suggest()]);
}

function heading({ name: collection, title }, name) {
  const back = h("a", { href: addressOf(["entries", collection]) }, `‹ ${title}`);
  return h("div", { class: "grow" }, back, h("h1", {}, name));
}

function toolbar(collection, name, saver) {
  const button = (label, act, style = "quiet") =>
    h("button", { class: style, onclick: () => act(collection, name, saver) }, label);
  return h(
    "div",
    { class: "tools" },
    button("Rename", askToRename),
    button("Copy", copyEntry),
    button("Delete", deleteEntry),
    button("Print card", printCard, null),
  );
}

function fieldAdder(listing, name) {
  const onclick = async () => {
    const field = await addField(listing);
    if (field) go(entryAddress(listing.name, name, { field }), { replace: true });
  };
  return h("div", { class: "wide" }, h("button", { onclick }, "New field"));
}

function sourceOf({ noun }, { path, line }) {
  const link = h("a", { href: addressOfLine(path, line) }, `${path}, line ${line}`);
  return [`Changes are saved as you type. This ${noun} is in `, link, "."];
}
