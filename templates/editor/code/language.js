// Turns what a language knows into CodeMirror's highlighting and completion.
//
// A language has two functions:
// - spans(state, from, to, vocabulary) yields { from, to, kind, help } for what is coloured
// - offer(state, position, vocabulary) gives what can be typed there, or null. An offer has `words`
//   and the part of one that is `typed`. It may have `closer`, which is to follow the word, and
//   may say that it `isEager`, to be shown before a letter is typed.

import * as cm from "./codemirror.js";

const MOST_OPTIONS = 100;

export function languageSupport(language, vocabulary) {
  const autocomplete = (context) => completions(context, language, vocabulary);
  return [
    cm.basicSetup,
    cm.syntaxHighlighting(cm.HighlightStyle.define([])), // or CodeMirror adds colours of its own
    cm.EditorState.languageData.of(() => [{ autocomplete }]),
    cm.keymap.of([{ key: "Tab", run: acceptCompletion }]),
    highlighter(language, vocabulary),
  ];
}

export const isCompleting = (view) => view.contentDOM.hasAttribute("aria-activedescendant");

/** With no list open, Tab moves on as it does anywhere. The bundle has this command only as Enter. */
const acceptCompletion = (view) =>
  isCompleting(view) &&
  cm.runScopeHandlers(view, new KeyboardEvent("keydown", { key: "Enter" }), "editor");

function highlighter(language, vocabulary) {
  const newWords = cm.StateEffect.define();
  const decorate = ({ state, visibleRanges }) => {
    const spans = visibleRanges.flatMap(({ from, to }) => [
      ...language.spans(state, state.doc.lineAt(from).from, state.doc.lineAt(to).to, vocabulary),
    ]);
    return cm.Decoration.set(spans.filter(({ from, to }) => from < to).map(mark), true);
  };
  const start = (view) => {
    const tell = () => view.dispatch({ effects: newWords.of(null) });
    vocabulary.addEventListener("change", tell);
    return {
      decorations: decorate(view),
      update(update) {
        const isParsed = cm.syntaxTree(update.state) !== cm.syntaxTree(update.startState);
        const hasNewWords = update.transactions.some(({ effects }) => effects[0]?.is(newWords));
        if (update.docChanged || update.viewportChanged || isParsed || hasNewWords) {
          this.decorations = decorate(view);
        }
      },
      destroy: () => vocabulary.removeEventListener("change", tell),
    };
  };
  return cm.ViewPlugin.define(start, { decorations: (plugin) => plugin.decorations });
}

function mark({ from, to, kind, help }) {
  const attributes = help ? { title: help } : undefined;
  return cm.Decoration.mark({ class: `code-${kind}`, attributes }).range(from, to);
}

async function completions({ state, pos, explicit }, language, vocabulary) {
  await Promise.allSettled([vocabulary.ready]);
  const offer = language.offer(state, pos, vocabulary);
  if (!offer || !(offer.typed || offer.isEager || explicit)) return null;
  // Once a word is whole, Enter must start a new line.
  if (!explicit && offer.words.some(({ name }) => name === offer.typed)) return null;
  const options = fitting(offer).map((word) => ({
    label: word.name,
    detail: word.detail,
    info: word.help || undefined,
    apply: (view, _, from, to) => insert(view, from, to, word, offer, vocabulary),
  }));
  return { from: pos - offer.typed.length, options, filter: false };
}

/** The words that start with what is typed, and then those with a part that does. */
function fitting({ words, typed }) {
  const wanted = typed.toLowerCase();
  const [starting, having, seen] = [[], [], new Set()];
  for (const word of words) {
    if (seen.has(word.name)) continue;
    seen.add(word.name);
    const name = word.name.toLowerCase();
    if (name.startsWith(wanted)) starting.push(word);
    else if (wanted.length > 1 && [..."_- /"].some((joint) => name.includes(joint + wanted))) {
      having.push(word);
    }
  }
  return [...starting, ...having].slice(0, MOST_OPTIONS);
}

/** The cursor goes inside a call's brackets, or else past the closer. */
function insert(view, from, to, word, { closer = "" }, vocabulary) {
  const rest = view.state.sliceDoc(to, view.state.doc.lineAt(to).to);
  let [before, after] = [word.name, ""];
  if (word.is_called && !rest.startsWith("(")) {
    const hasQuotes = word.detail.includes('("') || word.name in vocabulary.quoted;
    if (word.detail.endsWith("()")) before += "()";
    else [before, after] = hasQuotes ? [`${before}("`, '")'] : [`${before}(`, ")"];
  }
  const isClosed = closer && rest.startsWith(closer.trim());
  before += closer;
  const opensNext = after || closer === ": ";
  if (rest.startsWith("}}")) after += " ";
  view.dispatch({
    changes: { from, to: to + (isClosed ? closer.trim().length : 0), insert: before + after },
    selection: { anchor: from + before.length },
    // As typing, it opens the list of what can come next.
    userEvent: opensNext ? "input.type" : "input.complete",
    scrollIntoView: true,
  });
}
