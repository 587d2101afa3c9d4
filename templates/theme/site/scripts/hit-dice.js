// What a referee may type to filter a list by hit dice, or by any other column of numbers.

import { folded } from "./page.js";

const NUMBER = String.raw`\d+ \d+/[1-9]\d*|\d+/[1-9]\d*|\d*[.,]\d+|\d+`;
const UNIT = /(^|[^a-z])(?:hds?|hit ?dic?e)(?![a-z])/g;
const POINTS = /^(\d+) ?(?:hps?|hit ?points?)$/;
// In each language that srdgen has words for. Accents are gone by now, so "à" is "a".
const RANGE = String.raw`(?:(?:from|de|da|von) )?N ?(?:-|\.{2,3}|to|a|bis) ?N|between N and N`;

/** The ways to write each comparison, with N for the number. */
const COMPARISONS = [
  ["≤", "(?:<=|=<|≤|up to|at most|max) ?N|N (?:or|and) (?:less|fewer|under|below|lower)"],
  ["≥", "(?:>=|=>|≥|from|at least|min) ?N|N ?\\+|N (?:or|and) (?:more|over|above|higher|up)"],
  ["<", "(?:<|under|below|less than|fewer than) ?N"],
  [">", "(?:>|over|above|more than) ?N"],
  ["=", "=? ?N ?\\**"],
];
const HOLDS = {
  "≤": (dice, number) => dice <= number,
  "≥": (dice, number) => dice >= number,
  "<": (dice, number) => dice < number,
  ">": (dice, number) => dice > number,
  "=": (dice, number) => dice === number,
};

/**
 * What `typed` asks for: its `meaning` to show the reader, and whether it `matches` a creature.
 * Null if it is not understood. `label` is the book's own name for hit dice.
 *
 * A creature has a number of `dice`, a `bonus`, and its hit dice as `written`.
 */
export function hitDiceFilter(typed, label, creatures) {
  const parts = plain(typed.replace(/(\d)([¼½¾])/g, "$1 $2"), label)
    .split(/ or (?=[\d<>])|;|, |,$/)
    .flatMap((part) => (/^0?,\d+$|^\d+,5$/.test(part) ? part : part.split(",")))
    .map((part) => part.trim())
    .filter(Boolean);
  const filters = parts.map(
    (part) => comparison(part) ?? range(part) ?? withBonus(part) ?? asWritten(part, creatures),
  );
  if (!filters.length || filters.includes(null)) return null;
  return {
    meaning: filters.map((filter) => filter.meaning).join(", "),
    matches: (creature) => filters.some((filter) => filter.matches(creature)),
  };
}

function plain(text, label = "") {
  const words = folded(text).replaceAll("⁄", "/").replace(/[–—−]/g, "-");
  const bare = words.replace(UNIT, "$1 ").split(/\s+/);
  return bare.filter((word) => word && word !== folded(label)).join(" ");
}

/** The numbers in `text`, as typed, if it has the form of `pattern`. */
function numbersIn(text, pattern) {
  const found = new RegExp(`^(?:${pattern.replaceAll("N", `(${NUMBER})`)})$`).exec(text);
  return found?.slice(1).filter(Boolean);
}

/** Of "3", "0.5", "1/2" or "1 1/2". */
function amount(number) {
  const terms = number.replace(",", ".").split(" ");
  const fractions = terms.map((term) => term.split("/"));
  return fractions.reduce((sum, [top, bottom = 1]) => sum + top / bottom, 0);
}

function comparison(text) {
  for (const [sign, pattern] of COMPARISONS) {
    const [number] = numbersIn(text, pattern) ?? [];
    if (!number) continue;
    return {
      meaning: sign === "=" ? number : `${sign} ${number}`,
      matches: ({ dice }) => HOLDS[sign](dice, amount(number)),
    };
  }
  return null;
}

function range(text) {
  const ends = numbersIn(text, RANGE);
  if (!ends) return null;
  if (text.includes("-") && amount(ends[0]) >= amount(ends[1])) return null; // "1-1" has a penalty
  const [low, high] = ends.sort((a, b) => amount(a) - amount(b));
  return {
    meaning: `${low}–${high}`,
    matches: ({ dice }) => dice >= amount(low) && dice <= amount(high),
  };
}

/** "3+1" and "1-1", or "1 hp", which is no dice and a bonus of one. */
function withBonus(text) {
  const points = POINTS.exec(text);
  const [number, added] = points ? ["0", points[1]] : (numbersIn(text, "N ?([-+] ?\\d+)") ?? []);
  if (!added) return null;
  return {
    meaning: points ? text : tight(text),
    matches: ({ dice, bonus }) => dice === amount(number) && bonus === Number(tight(added)),
  };
}

/** Anything else, such as "3d8" or "varies", if some creature's hit dice begin with it. */
function asWritten(text, creatures) {
  const matches = ({ written }) => tight(plain(written)).startsWith(tight(text));
  return creatures.some(matches) ? { meaning: text, matches } : null;
}

function tight(text) {
  return text.replaceAll(" ", "");
}
