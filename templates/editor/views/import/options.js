// The choices that concern a whole import. Each calls `choose` with what has changed.

import { get } from "../../api.js";
import { ask } from "../../dialogs.js";
import { field, h, tick } from "../../dom.js";
import { state } from "../../state.js";

const NEW = "(new)";
const TABLES = { roll_tables: "Tables to roll on", lookups: "Look-up tables" };
const ENCODINGS = [
  ["", "Find it out"],
  ["cp1252", "Western European (Windows)"],
  ["mac_roman", "Western European (Mac)"],
  ["cp1250", "Central European"],
  ["cp1251", "Cyrillic"],
  ["cp1253", "Greek"],
  ["cp1254", "Turkish"],
  ["cp932", "Japanese"],
  ["gb18030", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["cp949", "Korean"],
];
const HEADINGS = [
  ["", "Guess"],
  ["true", "Headings"],
  ["false", "A row like the others"],
];

export const isTables = (into) => into in TABLES;

/** `id` lets the focus find the control again, once it has been made anew. */
export function select(id, options, value, onChoice, label) {
  const option = ([own, text]) => h("option", { value: own, selected: own === value }, text);
  const onchange = (event) => onChoice(event.target.value);
  const title = options.find(([own]) => own === value)?.[1]; // in case it is too long to be seen
  return h("select", { "data-id": id, "aria-label": label, title, onchange }, options.map(option));
}

export function checkbox(label, checked, onChoice) {
  const onchange = (event) => onChoice(event.target.checked);
  const input = h("input", { type: "checkbox", "data-id": label, checked, onchange });
  return tick(label, input);
}

export function intoField({ into, plural }, choose) {
  const options = state.outline.collections.map(({ name, title }) => [name, title]);
  const isNew = !isTables(into) && !options.some(([name]) => name === into);
  if (isNew) options.push([into, `${plural[0].toUpperCase()}${plural.slice(1)} (new)`]);
  options.push([NEW, "A new collection…"], ...Object.entries(TABLES));
  const onChoice = async (value) => {
    const name = value === NEW ? await askForAName() : value;
    choose(name ? { into: name, asked: {}, accept_fields: null } : {});
  };
  return field("Import as", select("into", options, into, onChoice));
}

const askForAName = () =>
  ask({
    title: "A new collection",
    label: "Name",
    hint: "In the plural, such as spells or magic items.",
    action: "Continue",
    submit: (title) => get("import/new-collection", { title }),
  });

export function moreOptions(name, outline, choices, choose) {
  const onchange = (event) => choose({ section: event.target.value.trim() });
  const section = h("input", { "data-id": "section", value: choices.section, onchange });
  const encoding = select("encoding", ENCODINGS, choices.encoding ?? "", (value) =>
    choose({ encoding: value || null }),
  );
  const headings = select("headings", HEADINGS, String(choices.headings ?? ""), (value) =>
    choose({ headings: value ? value === "true" : null }),
  );
  return [
    /\.(md|markdown|txt)$/i.test(name) && field("Read only what is under this heading", section),
    isTables(outline.into) && field("Each table's first line is", headings),
    field("Encoding", encoding, "Choose one if letters come out wrong."),
  ];
}
