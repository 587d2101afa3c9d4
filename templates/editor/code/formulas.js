// Formulas, and the prose that holds them in {curly brackets} beside its [[links]].

const TOKEN = /"[^"\n]*"|'[^'\n]*'|\d+\.\d+|[\p{L}\p{N}_]+/gu;
const NAME_AT_END = /(\.?)([\p{L}\p{N}_]*)$/u;
const OPEN_QUOTE = /^(?:[^"']|"[^"]*"|'[^']*')*?([\p{L}\p{N}_]*)(\(\s*)?(["'])((?:(?!\3).)*)$/u;
const LOOP_NAME = /([\p{L}_][\p{L}\p{N}_]*)\s+in\s/gu;

const LINK = /!?\[\[[^[\]\n]*\]\]/g;

/** A whole text that is one formula, as in the calculator. */
export const formula = {
  spans: (state, from, to, vocabulary) => formulaSpans(state.sliceDoc(from, to), from, vocabulary),
  offer: (state, position, vocabulary) =>
    formulaOffer(state.sliceDoc(0, position), vocabulary, loopNames(state.sliceDoc())),
};

/** `text` is at `start` in its document. */
export function* formulaSpans(text, start, vocabulary) {
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const span = { from: start + index, to: start + index + token.length };
    const isAttribute = text[index - 1] === "." && text[index - 2] !== ".";
    const word = !isAttribute && vocabulary.byName.get(token);
    if (/^["']/.test(token)) yield { ...span, kind: "text" };
    else if (vocabulary.keywords.includes(token)) yield { ...span, kind: "keyword" };
    else if (word && (word.kind !== "function" || text[index + token.length] === "(")) {
      yield { ...span, kind: word.kind, help: helpOf(word) };
    } else if (vocabulary.die.test(token)) yield { ...span, kind: "dice" };
    else if (/^\d/.test(token)) yield { ...span, kind: "number" };
  }
}

export const helpOf = ({ detail, help }) => [detail, help].filter(Boolean).join("\n");

/** `before` is the formula up to the cursor. `inner` are the words that only it can use. */
export function formulaOffer(before, vocabulary, inner = []) {
  const quote = openQuote(before);
  if (quote) return quotedOffer(quote, vocabulary);
  const { 1: dot, 2: typed, index } = NAME_AT_END.exec(before);
  if (/^\d/.test(typed) || /\bfor\s+\S*$/.test(before)) return null;
  if (dot && /[\p{L})\]]/u.test(before[index - 1] ?? "")) {
    return { typed, words: vocabulary.attributes, isEager: true };
  }
  if (vocabulary.keywords.includes(typed) || vocabulary.die.test(typed)) return null;
  return { typed, words: [...inner, ...vocabulary.names] };
}

/** The names that "n in 1..6" and its like bring in. */
export const loopNames = (text) =>
  [...text.matchAll(LOOP_NAME)]
    .filter(([, name]) => name !== "not")
    .map(([, name]) => ({ name, kind: "inner" }));

/** If `text` ends inside quotes: their `mark`, what is `inside`, and any `call` that they open. */
export function openQuote(text) {
  const found = OPEN_QUOTE.exec(text);
  return found && { call: found[2] ? found[1] : "", mark: found[3], inside: found[4] };
}

export const quotedOffer = ({ call, mark, inside }, vocabulary) => ({
  typed: inside,
  words: vocabulary.quotedIn(call),
  closer: mark,
  isEager: true,
});

export function* proseSpans(text, start, vocabulary) {
  yield* linkSpans(text, start);
  for (const { 0: slot, index } of text.matchAll(/\{[^{}\n]*\}/g)) {
    if (text[index - 1] === "\\") continue;
    yield { from: start + index, to: start + index + slot.length, kind: "slot" };
    yield* formulaSpans(slot, start + index, vocabulary);
  }
}

export function proseOffer(before, vocabulary, inner) {
  const slot = /(?:^|[^\\])\{([^{}]*)$/.exec(before);
  return linkOffer(before, vocabulary) ?? (slot && formulaOffer(slot[1], vocabulary, inner));
}

export function* linkSpans(text, start) {
  for (const { 0: link, index } of text.matchAll(LINK)) {
    yield { from: start + index, to: start + index + link.length, kind: "link" };
  }
}

export function linkOffer(before, vocabulary) {
  const found = /(!?)\[\[([^[\]|#]*)$/.exec(before);
  if (!found) return null;
  const words = vocabulary.links.filter(({ detail }) => (detail === "picture") === !!found[1]);
  return { typed: found[2], words, closer: "]]", isEager: true };
}
