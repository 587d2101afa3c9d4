// The list of formulas, each with what the server says of it.

import { formulaBox } from "../../code/formula-box.js";
import { Vocabulary } from "../../code/vocabulary.js";
import { toast } from "../../dialogs.js";
import { fill, h, update } from "../../dom.js";
import { problemCard } from "../../problems.js";
import { seriesClass } from "./chart.js";

const MOST = 12;
const MOST_PROBLEMS = 3;
const AROUND_MISTAKE = 24; // letters
const SLOW_MS = 500;

/** `onEdit` is given all the texts, and the one that has changed. */
export function formulaList(texts, onEdit, signal) {
  const vocabulary = new Vocabulary(signal);
  const rows = [];
  const list = h("ul", { class: "formulas" });
  const tell = (edited) =>
    onEdit(
      rows.map((row) => row.text()),
      edited,
    );

  function append(text) {
    const row = formulaRow(text, vocabulary, {
      onInput: tell,
      onEnter: () => (rows[rows.indexOf(row) + 1] ?? { focus: () => add("") }).focus(),
      onRemove: () => remove(row),
    });
    rows.push(row);
    list.append(row.element);
    renumber();
    return row;
  }

  function add(text) {
    if (rows.length > 0 && !rows.at(-1).text().trim()) rows.pop().remove();
    if (rows.length === MOST) {
      toast(`There is room for ${MOST} formulas. Remove one first.`);
      return;
    }
    append(text).focus();
    tell(text);
  }

  function remove(row) {
    const at = rows.indexOf(row);
    rows.splice(at, 1)[0].remove();
    (rows[at] ?? rows.at(-1) ?? append("")).focus();
    renumber();
    tell();
  }

  function renumber() {
    for (const [at, row] of rows.entries()) row.setNumber(at + 1);
  }

  for (const text of texts) append(text);
  signal.addEventListener("abort", () => {
    for (const row of rows) row.remove();
  });
  return {
    element: list,
    add,
    showAnswers(answers) {
      for (const row of rows) row.showAnswers(answers);
    },
  };
}

function formulaRow(text, vocabulary, { onInput, onEnter, onRemove }) {
  const notes = h("div", { class: "notes", role: "status" });
  const swatch = h("span", { class: "swatch" });
  const remover = h("button", { class: "quiet", onclick: onRemove }, "×");
  let timer = null;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => fill(notes, h("p", { class: "hint" }, "Working…")), SLOW_MS);
  };
  const box = formulaBox({
    text,
    placeholder: "Such as 2d6 + 1",
    vocabulary,
    onInput: () => {
      wait();
      onInput(box.text());
    },
    onEnter,
  });
  const element = h("li", {}, swatch, box.element, remover, notes);
  wait();
  return {
    element,
    text: box.text,
    focus: box.focus,
    remove() {
      box.destroy();
      element.remove();
    },
    setNumber(number) {
      box.setLabel(`Formula ${number}`);
      remover.setAttribute("aria-label", `Remove formula ${number}`);
    },
    showAnswers({ lines, charts }) {
      const line = lines.find(({ formula }) => formula === box.text());
      const chart = charts.find(({ kind }) => kind === line?.kind);
      const position = chart?.plot ? chart.formulas.indexOf(line.formula.trim()) : -1;
      swatch.className = `swatch ${position < 0 ? "" : seriesClass(position)}`;
      if (!line && box.text().trim()) return wait();
      clearTimeout(timer);
      update(notes, h("div", {}, line && said(line)));
    },
  };
}

function said({ formula, notes, problems }) {
  const cards = problems.slice(0, MOST_PROBLEMS).map((problem) => mistakeCard(formula, problem));
  return [cards, notes.map((note) => h("p", { class: "hint" }, note))];
}

/** One in the formula itself is marked in a copy of it. One in the game leads to its file. */
function mistakeCard(formula, problem) {
  if (problem.path !== "formula") return problemCard(problem);
  const letters = [...formula]; // the server counts an emoji as one
  const [start, end] = [problem.column - 1, problem.column - 1 + problem.length];
  const part = (from, to) => letters.slice(Math.max(0, from), to).join("");
  const place = [
    part(start - AROUND_MISTAKE, start),
    h("mark", {}, part(start, end) || " "),
    part(end, end + AROUND_MISTAKE),
  ];
  const card = problemCard({ ...problem, path: "", quoted: "" });
  card.prepend(h("code", {}, place));
  return card;
}
