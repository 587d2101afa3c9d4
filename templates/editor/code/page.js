// A page: Markdown, with Jinja's calls and [[links]] in it.

import * as cm from "./codemirror.js";
import {
  formulaOffer,
  formulaSpans,
  helpOf,
  linkOffer,
  linkSpans,
  openQuote,
  quotedOffer,
} from "./formulas.js";

const KINDS = {
  StrongEmphasis: "strong",
  Emphasis: "emphasis",
  InlineCode: "text",
  CodeText: "text",
  URL: "link",
  CommentBlock: "comment",
  Comment: "comment",
  HTMLTag: "sign",
};
const JINJA = /\{\{[^\n]*?\}\}|\{%[^\n]*?%\}|\{#\s.*?#\}|%%.*?%%/gs;
const JINJA_TOKEN = /"[^"]*"|'[^']*'|[\p{L}\p{N}_]+/gu;
const JINJA_KEYWORD = /^(?:(?:end)?(?:for|if|set|raw|macro)|elif|else|in|is|not|and|or|include)$/;
const FORMULA_CALLS = ["value", "holds"];

export const page = { name: "Markdown", spans, offer };

function* spans(state, from, to, vocabulary) {
  yield* markdownSpans(state, from, to);
  const text = state.sliceDoc(from, to);
  yield* linkSpans(text, from);
  for (const { 0: tag, index } of text.matchAll(JINJA)) {
    const isComment = /^(\{#|%%)/.test(tag);
    yield {
      from: from + index,
      to: from + index + tag.length,
      kind: isComment ? "comment" : "slot",
    };
    if (!isComment) yield* jinjaSpans(tag, from + index, vocabulary);
  }
}

function markdownSpans(state, from, to) {
  const found = [];
  const enter = ({ name, from, to }) => {
    const isSign = name.endsWith("Mark") && name !== "LinkMark";
    const kind = /Heading\d/.test(name) ? "heading" : isSign ? "sign" : KINDS[name];
    if (kind) found.push({ from, to, kind });
  };
  cm.syntaxTree(state).iterate({ from, to, enter });
  return found;
}

function* jinjaSpans(tag, start, vocabulary) {
  for (const { 0: token, index } of tag.matchAll(JINJA_TOKEN)) {
    const span = { from: start + index, to: start + index + token.length };
    const word = vocabulary.page_names.find(({ name }) => name === token);
    if (/^["']/.test(token)) {
      const isFormula = FORMULA_CALLS.includes(openQuote(tag.slice(0, index + 1))?.call);
      if (isFormula) yield* formulaSpans(token.slice(1, -1), span.from + 1, vocabulary);
      else yield { ...span, kind: "text" };
    } else if (JINJA_KEYWORD.test(token)) yield { ...span, kind: "keyword" };
    else if (word) yield { ...span, kind: word.kind, help: helpOf(word) };
    else if (/^\d/.test(token)) yield { ...span, kind: "number" };
  }
}

function offer(state, position, vocabulary) {
  const before = state.sliceDoc(state.doc.lineAt(position).from, position);
  const tag = /\{[{%]((?:(?![%}]\}).)*)$/.exec(before)?.[1];
  if (tag === undefined) return linkOffer(before, vocabulary);
  const quote = openQuote(tag);
  if (FORMULA_CALLS.includes(quote?.call)) return formulaOffer(quote.inside, vocabulary);
  if (quote) return quotedOffer(quote, vocabulary);
  const typed = /[\p{L}\p{N}_.]*$/u.exec(tag)[0];
  if (JINJA_KEYWORD.test(typed)) return null;
  return { typed, words: vocabulary.page_names, isEager: /\{\{ ?$/.test(before) };
}
