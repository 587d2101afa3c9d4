// The grid's columns. A row is an entry, with its `changes` that are not saved yet and what its
// fields come to, which is `computed`.

import { h } from "../../dom.js";
import { entryAddress } from "./saver.js";
import { fallbackOf, holdsItems, holdsWords, textOf, truthOf } from "./values.js";

const WIDTHS = { least: 64, most: 260, padding: 26, sortSign: 16 }; // in pixels
const SAMPLE = 200; // rows that are measured
const BOLDER = 1.05;
const ruler = document.createElement("canvas").getContext("2d");
const inOrder = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" }).compare;

const valueIn = (row, { key }) =>
  key in row.changes ? row.changes[key].value : (row.values[key] ?? null);

/** `type` is given a row, a field and its new value. */
export function columnsOf({ name: collection, fields }, rows, type) {
  const name = {
    colId: "name",
    headerName: "Name",
    pinned: "left",
    lockPosition: true,
    initialWidth: widthOf("Name", rows, (row) => row.name) + 8,
    valueGetter: ({ data }) => data.name,
    comparator: inOrder,
    cellRenderer: ({ data }) =>
      h("a", { href: entryAddress(collection, data.name), tabindex: -1 }, data.name),
    ...marks(""),
  };
  const isUsed = (field) => rows.some((row) => field.key in row.values);
  const shown = fields.filter((each) => !["notes", "picture"].includes(each.kind) || isUsed(each));
  return [name, ...shown.map((field) => column(field, rows, type))];
}

/** Whatever is more than a line of text is changed in the form. */
export function isEditable(row, field) {
  if (row.locked[field.key] || holdsItems(field) || field.kind === "picture") return false;
  return !holdsWords(field) || !valueIn(row, field)?.some((word) => word.includes(","));
}

function column(field, rows, type) {
  const isNumber = ["roll", "hit dice"].includes(field.kind);
  return {
    colId: field.key,
    headerName: field.label,
    initialWidth: widthOf(field.label, rows, (row) => shownText(row, field)),
    initialFlex: field.kind === "markdown" ? 1 : undefined,
    minWidth: field.kind === "markdown" ? WIDTHS.most : WIDTHS.least,
    editable: ({ data }) => isEditable(data, field),
    // The value is what is edited, and so is empty where a default is shown.
    valueGetter: ({ data }) => textOf(field, valueIn(data, field)),
    valueFormatter: ({ data }) => shownText(data, field),
    getQuickFilterText: ({ data }) => shownText(data, field),
    equals: () => false, // what is shown may change while the value does not
    valueSetter: ({ data, oldValue, newValue }) => {
      if ((newValue ?? "") !== oldValue) type(data, field, parsed(field, newValue ?? ""));
      return true;
    },
    comparator: (_a, _b, { data: a }, { data: b }) =>
      (isNumber && numberIn(a, field) - numberIn(b, field)) ||
      inOrder(shownText(a, field), shownText(b, field)),
    cellEditorSelector: ({ value }) => editorFor(field, value),
    ...marks(field.key, (row) => valueIn(row, field) === null),
  };
}

function marks(key, isLeftOut = () => false) {
  const problems = (row) => (key ? (row.problems[key] ?? []) : Object.values(row.problems).flat());
  const has = (row, severity) => problems(row).some((each) => each.severity === severity);
  return {
    cellClassRules: {
      "left-out": ({ data }) => isLeftOut(data),
      "has-error": ({ data }) => has(data, "error"),
      "has-warning": ({ data }) => has(data, "warning") && !has(data, "error"),
    },
    tooltipValueGetter: ({ data }) => problems(data)[0]?.message,
  };
}

function editorFor(field, text) {
  const select = (choices) => ({
    component: "agSelectCellEditor",
    params: { values: [...new Set(["", ...choices, text])] },
  });
  if (field.kind === "choice") return select(field.choices);
  if (field.kind === "switch") return select(["Yes", "No"]);
  if (field.kind !== "markdown" && !text.includes("\n")) return { component: "agTextCellEditor" };
  const params = { maxLength: 1_000_000, rows: 6, cols: 50 };
  return { component: "agLargeTextCellEditor", popup: true, params };
}

function parsed(field, text) {
  if (!text.trim()) return null;
  if (holdsWords(field)) return text.split(",").map((word) => word.trim());
  return field.kind === "switch" ? String(truthOf(text) ?? text) : text;
}

function shownText(row, field) {
  const value = valueIn(row, field);
  const computed = value === null && field.kind === "roll" && row.computed?.[field.key];
  return computed ? computed.text : textOf(field, value ?? fallbackOf(field, row));
}

/** A field with no number comes first. */
const numberIn = (row, field) => row.computed?.[field.key]?.number ?? -Number.MAX_VALUE;

/** Wide enough for the heading, and for nearly all of the first rows. */
function widthOf(label, rows, textIn) {
  ruler.font = `14px ${getComputedStyle(document.body).fontFamily}`;
  const measured = (text) => ruler.measureText(text.slice(0, 80)).width;
  const widths = rows.slice(0, SAMPLE).map((row) => measured(textIn(row)));
  const usual = widths.sort((a, b) => a - b).at(Math.floor(widths.length * 0.9)) ?? 0;
  const heading = measured(label) * BOLDER + WIDTHS.sortSign;
  return Math.min(WIDTHS.most, Math.max(heading, usual) + WIDTHS.padding);
}
