// A data file: YAML, in which the schema says what each key and value is.

import * as cm from "./codemirror.js";
import { formulaOffer, formulaSpans, loopNames, proseOffer, proseSpans } from "./formulas.js";
import { allowedAt, ITEM } from "./schema.js";

const KINDS = {
  Comment: "comment",
  Anchor: "keyword",
  Alias: "keyword",
  BlockLiteralHeader: "sign",
};
const VALUES = ["Literal", "QuotedLiteral", "BlockLiteralContent"];
const LINE = /^(?<lead> *(?:- +)*)(?:(?<key>[^\s#[{][^#]*?):(?: +|$))?(?<value>.*)$/;

export const data = { name: "YAML", spans, offer };

function spans(state, from, to, vocabulary) {
  const found = [];
  const enter = ({ name, node }) => {
    const span = { from: node.from, to: node.to };
    if (name in KINDS) found.push({ ...span, kind: KINDS[name] });
    else if (name === "Key") {
      const path = pathTo(state, node.parent.parent, node.from);
      const help = allowedAt(vocabulary.schema, path).keys.get(keyOf(state, node));
      found.push({ ...span, kind: help ? "key" : "own-key", help });
      return false;
    } else if (VALUES.includes(name)) {
      const { isFormula } = allowedAt(vocabulary.schema, pathTo(state, node, node.to));
      const start = node.from + (name === "QuotedLiteral" ? 1 : 0);
      const text = state.sliceDoc(start, node.to - (start - node.from));
      found.push(...(isFormula ? formulaSpans : proseSpans)(text, start, vocabulary));
    }
  };
  cm.syntaxTree(state).iterate({ from, to, enter });
  return found;
}

function offer(state, position, vocabulary) {
  const line = state.doc.lineAt(position);
  const before = line.text.slice(0, position - line.from);
  const node = cm.syntaxTree(state).resolveInner(line.from + before.trimEnd().length, -1);
  if (node.name === "Comment") return null;
  const { path, key, value } = inBrackets(state, node, position) ?? byIndents(state, line, before);
  const allowed = allowedAt(vocabulary.schema, path);
  if (key !== undefined && allowed.keys.size) {
    const words = [...allowed.keys].map(([name, help]) => ({ name, help }));
    return { typed: key, words, closer: ": " };
  }
  const typed = value ?? key; // a bare word in a list may be either
  const keys = path.filter((step) => step !== ITEM);
  const linked = vocabulary.quotedIn(vocabulary.linked[`${keys[0]}/${keys.at(-1)}`]);
  const choices = [...linked, ...allowed.choices.map((name) => ({ name }))];
  // With nothing typed, Enter may be meant to start a list of links.
  if (choices.length) return { typed, words: choices, isEager: !linked.length };
  if (key !== undefined) return null; // it is a name that the author is making up
  const inner = [...loopNames(line.text), ...vocabulary.innerNames(keys[1])];
  const text = node.name === "QuotedLiteral" ? typed.replace(/^["']/, "") : typed;
  return (allowed.isFormula ? formulaOffer : proseOffer)(text, vocabulary, inner);
}

const keyOf = (state, key) => unquoted(state.sliceDoc(key.from, key.to));

const unquoted = (text) => text.replace(/^(["'])(.*)\1$/, "$2");

function* ancestors(node) {
  for (let each = node; each; each = each.parent) yield each;
}

/** The keys and lists around `node`. A key counts only if `position` is past it. */
function pathTo(state, node, position) {
  const steps = [...ancestors(node)].flatMap((each) => {
    if (each.name.endsWith("Sequence")) return [ITEM];
    const key = each.name === "Pair" && each.getChild("Key");
    return key && key.to < position ? [keyOf(state, key)] : [];
  });
  return steps.reverse();
}

/** The path at `position`, and the key or the value that is being typed, inside {…} or […]. */
function inBrackets(state, node, position) {
  const flow = [...ancestors(node)].find(({ name }) => name.startsWith("Flow"));
  if (!flow) return null;
  const path = pathTo(state, node, position);
  const isScalar = VALUES.includes(node.name);
  const typed = isScalar ? state.sliceDoc(node.from, position) : "";
  const isKey = flow.name === "FlowMapping" && path.length === pathTo(state, flow, position).length;
  return isKey ? { path, key: typed } : { path, value: typed };
}

/** The same outside brackets. A half-typed line upsets the parser, so this goes by indents. */
function byIndents(state, line, before) {
  const own = LINE.exec(before).groups;
  const path = [];
  let isValue = false; // as the lines under "roll: >" are
  // A parent starts left of this column. That of a list's item may start level with its dash.
  let column = own.lead.indexOf("-") + 1 || own.lead.length;
  if (own.lead.includes("-")) path.push(ITEM);
  for (let number = line.number - 1; number > 0 && column > 0; number--) {
    const above = LINE.exec(state.doc.line(number).text).groups;
    const value = above.value.replace(/(^|\s)#.*|^&\S+/g, "").trim();
    const dash = above.lead.indexOf("-");
    if (!above.key && (!value || dash < 0)) continue;
    if (above.key && above.lead.length < column) {
      isValue ||= value !== "";
      path.unshift(unquoted(above.key));
      column = above.lead.length;
    }
    if (dash >= 0 && dash + 1 < column) {
      path.unshift(ITEM);
      column = dash + 1;
    }
  }
  if (isValue) return { path, value: before.trimStart() };
  if (own.key && /:\s/.test(before))
    return { path: [...path, unquoted(own.key)], value: own.value };
  const isKey = !own.key && /^[\p{L}\p{N}_-]*$/u.test(own.value);
  return isKey ? { path, key: own.value } : { path, value: own.value };
}
