// Answers of one kind, side by side: as bars, as a plot, or as plain values.

import { post } from "../../api.js";
import { counted, h, newId } from "../../dom.js";
import { keepAsTable } from "./keep.js";

const COLOURS = 6; // as many as the book's plots have
const LONG_LABEL = 20;
const TITLES = {
  exactly: "Chance of each result",
  "at least": "Chance of this or more",
  "at most": "Chance of this or less",
  texts: "Chance of each outcome",
  conditions: "Chance of yes and no",
  values: "Values",
};

export const seriesClass = (position) => `series-${position % COLOURS}`;

export function chartSection(chart, answers, style) {
  const question = { ...answers.question, formulas: chart.formulas };
  const title = TITLES[chart.kind === "numbers" ? question.measure : chart.kind];
  const heading = h("h2", { class: "grow", id: newId() }, title);
  const isPlot = style === "plot" && Boolean(chart.plot);
  const saveNumbers = async () =>
    save("odds.csv", `\ufeff${await post("calculator/spreadsheet", question)}`);
  const keep = () => keepAsTable(chart, question, title, isPlot);
  const leftOut = `The spreadsheet has ${counted(chart.rows_left_out, "more outcome")}.`;
  return h(
    "div",
    { class: "chart stack", role: "group", "aria-labelledby": heading.id },
    h("div", { class: "row" }, heading, h("button", { onclick: keep }, "Keep as a table…")),
    chart.kind === "values" ? values(chart) : isPlot ? plot(chart) : bars(chart, title),
    chart.rows_left_out > 0 && h("p", { class: "hint" }, leftOut),
    h(
      "div",
      { class: "row end hint" },
      h("button", { class: "quiet", onclick: saveNumbers }, "Save as a spreadsheet"),
      isPlot &&
        h("button", { class: "quiet", onclick: () => save("odds.svg", chart.plot) }, "Save plot"),
    ),
  );
}

function bars({ formulas, rows, cells }, title) {
  const longest = Math.max(...cells.flat().map(({ value }) => value ?? 0)) || 1;
  const headings = formulas.map((formula, at) =>
    h("th", { scope: "col", class: `mono ${seriesClass(at)}`, title: formula }, formula),
  );
  const body = rows.map((label, row) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", class: label.length < LONG_LABEL && "short" }, label || "(nothing)"),
      cells[row].map((figure, at) => bar(figure, longest, at)),
    ),
  );
  const head = h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Result"), headings));
  const table = h("table", { "aria-label": title }, head, h("tbody", {}, body));
  table.style.setProperty("--figure", `${Math.max(...cells.flat().map((c) => c.text.length))}ch`);
  const share = rows.some((label) => label.length >= LONG_LABEL) ? 45 : 94;
  table.style.setProperty("--column", `${share / formulas.length}%`);
  return h("div", { class: "bars", tabindex: 0 }, table);
}

function bar({ text, value, exactness }, longest, position) {
  const length = h("i");
  length.style.width = `${(100 * (value ?? 0)) / longest}%`;
  const figure = h("span", { class: value ? null : "never" }, text);
  const attributes = { class: seriesClass(position), title: exactness || null };
  return h("td", attributes, h("div", {}, figure, h("span", {}, length)));
}

/** The server draws it as it does for the book, and escapes the text in it. */
function plot(chart) {
  const picture = new DOMParser().parseFromString(chart.plot, "image/svg+xml").documentElement;
  return h("div", { class: "plot" }, picture);
}

function values({ formulas, cells: [figures] }) {
  const cards = figures.map(({ text, exactness }, at) =>
    h(
      "div",
      { class: "card" },
      h("dt", { class: "mono" }, formulas[at]),
      h("dd", {}, h("b", {}, text), h("p", { class: "hint" }, exactness)),
    ),
  );
  return h("dl", { class: "values" }, cards);
}

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
