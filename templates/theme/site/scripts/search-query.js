// What the reader typed, and how well a word of the book matches it.

import { total } from "./lists.js";
import { folded } from "./page.js";
import { plainFormsIn } from "./plurals.js";

// These scripts put no spaces between words, so each of their characters counts as a word.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]`;
const WORD = new RegExp(String.raw`${UNSPACED}|(?:(?!${UNSPACED})[\p{L}\p{N}\p{M}])+`, "gu");
const SPELLED_OUT = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ" };
const MOST_TERMS = 12;

const SAME_WORD = 1;
export const OTHER_FORM = 0.8; // "wolves" for "wolf"
const START_OF_WORD = 0.5; // "wolfhound"
const INSIDE_WORD = 0.25; // "werewolf"

/** The words of `text`, without capitals or accents. */
export function wordsOf(text) {
  const plain = folded(text).replace(/[ßæœøłđıς]/g, (letter) => SPELLED_OUT[letter]);
  return plain.match(WORD) ?? [];
}

export class Query {
  #plainForms;
  #formsOfTerm;

  constructor(typed, language) {
    const words = wordsOf(typed).slice(0, MOST_TERMS);
    this.phrase = words.join(" ");
    this.terms = [...new Set(words)];
    this.#plainForms = plainFormsIn(language);
    this.#formsOfTerm = new Map(this.terms.map((term) => [term, this.#plainForms(term)]));
  }

  /** From 0, for a word that has nothing to do with `term`, to 1. */
  closeness(word, term) {
    if (word === term) return SAME_WORD;
    if (/^\d+$/.test(term)) return 0;
    const forms = this.#formsOfTerm.get(term);
    if (this.#plainForms(word).some((form) => forms.includes(form))) return OTHER_FORM;
    if (word.startsWith(term)) return START_OF_WORD;
    return term.length >= 4 && word.includes(term) ? INSIDE_WORD : 0;
  }

  /** Each word of `text` that matches a term, with where it starts and ends. */
  matchesIn(text) {
    return [...text.matchAll(WORD)].flatMap(({ 0: written, index: start }) => {
      const word = wordsOf(written).join("");
      return this.terms
        .map((term) => ({ term, closeness: this.closeness(word, term) }))
        .filter(({ closeness }) => closeness > 0)
        .sort((a, b) => b.closeness - a.closeness)
        .slice(0, 1)
        .map((match) => ({ ...match, start, end: start + written.length }));
    });
  }
}

/** How well some matches answer a query: each term counts once, at its closest. */
export function strength(matches) {
  const closest = new Map();
  for (const { term, closeness } of matches) {
    closest.set(term, Math.max(closeness, closest.get(term) ?? 0));
  }
  return total([...closest.values()]);
}
