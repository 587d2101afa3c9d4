// The dialogs for a new field and a new collection.

import { post } from "../../api.js";
import { dialog, toast } from "../../dialogs.js";
import { field, firstInput, h, tick } from "../../dom.js";
import { flush } from "../../drafts.js";
import { addressOf, go } from "../../router.js";
import { state } from "../../state.js";

/** What a field can hold: its words in the menu, and which further questions it needs. */
const KINDS = {
  roll: ["A number or dice, such as 12 or 2d6", ["default", "filter"]],
  text: ["Text", []],
  choice: ["A choice, such as Small or Large", ["choices", "many", "filter"]],
  switch: ["Yes or no", ["filter"]],
  entry: ["A link to another entry, such as a spell", ["of", "many"]],
  list: ["A list of abilities, each with a name and text", []],
  attacks: ["A list of attacks, each with a name and damage", []],
  "hit dice": ["Hit dice, such as 3+1 or 1/2", ["filter"]],
};

/** It settles with the new field's key, or with undefined if it was cancelled. */
export async function addField({ name: collection, plural }) {
  const label = firstInput();
  const kinds = Object.entries(KINDS).map(([value, [words]]) => h("option", { value }, words));
  const kind = h("select", { onchange: showQuestions }, kinds);
  const fallback = h("input", { autocomplete: "off" });
  const choices = h("textarea", { rows: 4 });
  const linkable = [...state.outline.collections].sort(
    (a, b) => (a.name === collection) - (b.name === collection),
  );
  const of = h(
    "select",
    {},
    linkable.map(({ name, title }) => h("option", { value: name }, title)),
  );
  const [many, filter] = [checkbox(), checkbox()];
  const questions = {
    default: field("Default", fallback, "For any entry that gives none. It may stay empty."),
    choices: field("Choices", choices, "One on each line, or with commas between them."),
    of: field("Links to", of),
    many: tick("It may hold several", many),
    filter: tick(`Show it in the book’s list of ${plural}`, filter),
  };
  const isAsked = (question) => KINDS[kind.value][1].includes(question);
  function showQuestions() {
    for (const [question, element] of Object.entries(questions)) {
      element.hidden = !isAsked(question);
    }
  }
  const submit = async () => {
    await flush();
    return post("entries/add-field", {
      collection,
      label: label.value,
      kind: kind.value,
      default: fallback.value,
      choices: choices.value.split(choices.value.trim().includes("\n") ? "\n" : ","),
      of: of.value,
      many: many.checked,
      filter: filter.checked && isAsked("filter"),
    });
  };
  showQuestions();
  const key = await dialog({
    title: `New field for ${plural}`,
    content: [
      field("Name", label, "As the book is to show it, such as Armour or Range."),
      field("What it holds", kind),
      Object.values(questions),
    ],
    action: "Add",
    submit,
  });
  if (key) toast([`Added ${label.value.trim()}. Formulas call it `, h("code", {}, key), "."]);
  return key;
}

export async function addCollection() {
  const [title, singular, cards] = [firstInput(), h("input", { autocomplete: "off" }), checkbox()];
  const submit = async () => {
    await flush();
    const typed = { title: title.value, singular: singular.value, cards: cards.checked };
    return post("entries/add-collection", typed);
  };
  const name = await dialog({
    title: "New collection",
    content: [
      field("Name", title, "Such as Spells or Magic items. It gets its own part of the book."),
      field("What one is called", singular, "Such as spell. Left empty, it is guessed."),
      tick("Print them as cards too", cards),
    ],
    action: "Add",
    submit,
  });
  if (name) go(addressOf(["entries", name]));
}

const checkbox = () => h("input", { type: "checkbox" });
