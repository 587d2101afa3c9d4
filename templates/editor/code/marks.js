// Problems in a text: each is underlined, and told under its line.

import { h } from "../dom.js";
import * as cm from "./codemirror.js";

const MOST_TOLD = 5; // lines; the rest are told when the cursor is on them

const setMarks = cm.StateEffect.define();

/** A mark is a problem with `from` and `to`. It goes once its line is edited. */
const marks = cm.StateField.define({
  create: () => [],
  update(value, { effects, changes, startState }) {
    const given = effects.find((effect) => effect.is(setMarks));
    if (given || changes.empty) return given?.value ?? value;
    const isUntouched = (mark) => {
      const line = startState.doc.lineAt(mark.from);
      return !changes.touchesRange(line.from, line.to);
    };
    const moved = ({ from, to }) => ({ from: changes.mapPos(from), to: changes.mapPos(to) });
    return value.filter(isUntouched).map((mark) => ({ ...mark, ...moved(mark) }));
  },
});

export const problemMarks = [
  marks,
  cm.EditorView.decorations.compute([marks, "selection"], decorations),
  cm.keymap.of([{ key: "F8", run: goToNextProblem }]),
];

export function markProblems(view, problems) {
  const { doc } = view.state;
  const placed = problems.map(({ line, column, length, message, severity }) => ({
    from: offsetOf(doc, line, column),
    to: offsetOf(doc, line, column + length),
    message,
    severity,
  }));
  view.dispatch({ effects: setMarks.of(placed.sort((a, b) => a.from - b.from)) });
}

export const marksOf = (state) => state.field(marks);

export function goToNextProblem(view) {
  const all = marksOf(view.state);
  const next = all.find(({ from }) => from > view.state.selection.main.head) ?? all[0];
  if (!next) return false;
  const scroll = cm.EditorView.scrollIntoView(next.from, { y: "center" });
  view.dispatch({
    selection: { anchor: next.from },
    effects: [scroll, cm.EditorView.announce.of(next.message)],
  });
  view.focus();
  return true;
}

/** The server counts from 1, and an emoji as one character. */
export function offsetOf(doc, number, column = 1) {
  const line = doc.line(Math.max(1, Math.min(number, doc.lines)));
  return line.from + [...line.text].slice(0, column - 1).join("").length;
}

function decorations(state) {
  const all = marksOf(state);
  const lineOf = (position) => state.doc.lineAt(position).number;
  const lines = (some) => some.map(({ from }) => lineOf(from));
  const errors = all.filter(({ severity }) => severity === "error");
  const first = [...new Set([...lines(errors), ...lines(all)])].slice(0, MOST_TOLD);
  const told = new Set([...first, lineOf(state.selection.main.head)]);
  const ranges = all.flatMap(({ from, to, message, severity }) => {
    const line = state.doc.lineAt(from);
    const underline = { class: `underlined ${severity}`, attributes: { title: message } };
    const note = { widget: new Note(message, severity), block: true, side: 1 };
    return [
      cm.Decoration.line({ class: `has-problem ${severity}` }).range(line.from),
      from < to && cm.Decoration.mark(underline).range(from, to),
      told.has(line.number) && cm.Decoration.widget(note).range(line.to),
    ];
  });
  return cm.Decoration.set(ranges.filter(Boolean), true);
}

class Note extends cm.WidgetType {
  constructor(message, severity) {
    super();
    Object.assign(this, { message, severity });
  }

  eq(other) {
    return other.message === this.message && other.severity === this.severity;
  }

  toDOM() {
    const label = this.severity === "warning" && h("b", {}, "Warning: ");
    return h("div", { class: `line-note ${this.severity}` }, label, this.message);
  }
}
