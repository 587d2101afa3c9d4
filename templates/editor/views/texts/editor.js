// CodeMirror, set up for one file.

import * as cm from "../../code/codemirror.js";
import { languageSupport } from "../../code/language.js";
import { offsetOf, problemMarks } from "../../code/marks.js";
import { Vocabulary } from "../../code/vocabulary.js";

const ROOM_FOR_A_NOTE = 56; // pixels, under the cursor's line

const fromFile = cm.Annotation.define();

/** `onType` is given the text after each edit by the user, and `onUpdate` is told of all else too. */
export async function textEditor({ kind, label, text, onType, onUpdate }, signal) {
  const language = await kind.language();
  const syntax = await cm.LanguageDescription.matchLanguageName(cm.languages, language.name).load();
  const listener = (update) => {
    const isTyped = (each) => each.docChanged && !each.annotation(fromFile);
    if (update.transactions.some(isTyped)) onType(update.state.doc.toString());
    onUpdate(update);
  };
  const view = new cm.EditorView({
    doc: text,
    extensions: [
      problemMarks,
      languageSupport(language, new Vocabulary(signal)),
      syntax,
      cm.EditorView.lineWrapping,
      hangingIndents,
      kind.takesPictures ? cm.EditorView.domEventHandlers({ drop: moveToDrop }) : [],
      cm.EditorView.scrollMargins.of(() => ({ bottom: ROOM_FOR_A_NOTE })),
      cm.placeholder(kind.whenEmpty),
      cm.EditorView.contentAttributes.of({
        "aria-label": label,
        tabindex: 0,
        spellcheck: String(kind.view === "pages"),
      }),
      cm.EditorView.updateListener.of(listener),
    ],
  });
  signal.addEventListener("abort", () => view.destroy());
  return {
    view,
    line: () => view.state.doc.lineAt(view.state.selection.main.head).number,
    goTo(number) {
      const { doc } = view.state;
      const line = doc.lineAt(offsetOf(doc, number));
      const anchor = line.to - line.text.trimStart().length;
      const effects = cm.EditorView.scrollIntoView(anchor, { y: "start", yMargin: 90 });
      view.dispatch({ selection: { anchor }, effects });
      view.focus();
    },
    /** After the cursor's line, with the blank lines that it needs around it. */
    addParagraph(words) {
      const { doc, selection } = view.state;
      const line = doc.lineAt(selection.main.head);
      const hasText = (number) =>
        number >= 1 && number <= doc.lines && doc.line(number).text.trim();
      const before = hasText(line.number) ? "\n\n" : hasText(line.number - 1) ? "\n" : "";
      const after = hasText(line.number + 1) ? "\n" : "";
      view.dispatch({
        changes: { from: line.to, insert: before + words + after },
        selection: { anchor: line.to + before.length + words.length },
        scrollIntoView: true,
      });
      view.focus();
    },
    /** Ctrl+Z takes back a choice that was made here, but never another program's work. */
    change(changes, isChosen) {
      const at = (place) => offsetOf(view.state.doc, ...place);
      view.dispatch({
        changes: changes.map(({ start, end, text }) => ({
          from: at(start),
          to: at(end),
          insert: text,
        })),
        annotations: [fromFile.of(true), cm.Transaction.addToHistory.of(isChosen)],
      });
      return view.state.doc.toString();
    },
  };
}

/** CodeMirror would read a dropped file as text. */
function moveToDrop(event, view) {
  if (!event.dataTransfer.files.length) return false;
  view.dispatch({ selection: { anchor: view.posAtCoords(event, false) } });
  return true;
}

/** A long line wraps under its own start, so that the shape of the YAML still shows. */
const hangingIndents = cm.ViewPlugin.define(
  (view) => ({
    decorations: indents(view),
    update({ docChanged, viewportChanged }) {
      if (docChanged || viewportChanged) this.decorations = indents(view);
    },
  }),
  { decorations: (plugin) => plugin.decorations },
);

function indents({ state, viewport }) {
  const ranges = [];
  for (let at = viewport.from; at <= viewport.to; at = state.doc.lineAt(at).to + 1) {
    const { from, text } = state.doc.lineAt(at);
    const { length } = /^ *(?:- )?/.exec(text)[0];
    const attributes = { style: `--indent: ${length + 2}ch` };
    if (length) ranges.push(cm.Decoration.line({ attributes }).range(from));
  }
  return cm.Decoration.set(ranges);
}
