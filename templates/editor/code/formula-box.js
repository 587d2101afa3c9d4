// A box for one formula, which is highlighted and completed.

import * as cm from "./codemirror.js";
import { formula } from "./formulas.js";
import { languageSupport } from "./language.js";

export function formulaBox({ text, placeholder, vocabulary, onInput, onEnter }) {
  const label = new cm.Compartment();
  const enter = () => {
    onEnter();
    return true;
  };
  const view = new cm.EditorView({
    doc: text,
    extensions: [
      cm.keymap.of([{ key: "Enter", run: enter, shift: enter }]),
      languageSupport(formula, vocabulary),
      cm.EditorView.lineWrapping,
      cm.placeholder(placeholder),
      cm.EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\s*\n\s*/g, " ")),
      label.of([]),
      cm.EditorView.updateListener.of(({ docChanged }) => docChanged && onInput()),
    ],
  });
  view.dispatch({ selection: { anchor: view.state.doc.length } });
  return {
    element: view.dom,
    text: () => view.state.doc.toString(),
    focus: () => view.focus(),
    destroy: () => view.destroy(),
    setLabel(name) {
      const attributes = cm.EditorView.contentAttributes.of({ "aria-label": name, tabindex: 0 });
      view.dispatch({ effects: label.reconfigure(attributes) });
    },
  };
}
