// The list of formulas, each with what the server says of it.

import { toast } from "../../dialogs.js";
import { fill, h } from "../../dom.js";
import { problemCard } from "../../problems.js";
import { seriesClass } from "./chart.js";

const MOST = 12;
const SLOW_MS = 500;

/** `onEdit` is given all the texts, and the one that has changed. */
export async function formulaList(texts, onEdit) {
  const rows = [];
  const list = h("ul", { class: "formulas" });
  const tell = (edited) =>
    onEdit(
      rows.map((row) => row.text()),
      edited,
    );

  function append(text) {
    const row = formulaRow(text, {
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
  return {
    element: list,
    add,
    showAnswers(answers) {
      for (const row of rows) row.showAnswers(answers);
    },
  };
}

function formulaRow(text, { onInput, onEnter, onRemove }) {
  const notes = h("div", { class: "notes", role: "status" });
  const swatch = h("span", { class: "swatch" });
  const remover = h("button", { class: "quiet", onclick: onRemove }, "×");
  let timer = null;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => fill(notes, h("p", { class: "hint" }, "Working…")), SLOW_MS);
  };
  const input = h("input", {
    class: "mono",
    value: text,
    placeholder: "Such as 2d6 + 1",
    oninput: () => {
      wait();
      onInput(input.value);
    },
    onkeydown: (e) => e.key === "Enter" && onEnter(),
  });
  const element = h("li", {}, swatch, input, remover, notes);
  wait();
  return {
    element,
    text: () => input.value,
    focus: () => input.focus(),
    remove: () => element.remove(),
    setNumber(number) {
      input.setAttribute("aria-label", `Formula ${number}`);
      remover.setAttribute("aria-label", `Remove formula ${number}`);
    },
    showAnswers({ lines, charts }) {
      const line = lines.find(({ formula }) => formula === input.value);
      const chart = charts.find(({ kind }) => kind === line?.kind);
      const position = chart?.plot ? chart.formulas.indexOf(line.formula.trim()) : -1;
      swatch.className = `swatch ${position < 0 ? "" : seriesClass(position)}`;
      if (!line && input.value.trim()) return wait();
      clearTimeout(timer);
      const next = h("div", {}, line && said(line));
      if (!notes.firstChild?.isEqualNode(next)) fill(notes, next);
    },
  };
}

/** A mistake in the formula itself is underlined there, so it needs no place. */
function said({ notes, problems }) {
  const card = (problem) =>
    problemCard(problem.path === "formula" ? { ...problem, path: "", quoted: "" } : problem);
  return [problems.slice(0, 3).map(card), notes.map((note) => h("p", { class: "hint" }, note))];
}
