// What a formula does with numbers and with pools: the twins of dice/operations.py and
// dice/pools/features.py.

import { Fraction, sum, Unrollable } from "./fraction.js";

const ZERO = new Fraction(0n);
const ONE = new Fraction(1n);

const onNumbers =
  (rule) =>
  (...values) =>
    rule(...values.map(Fraction.of));

function equal(a, b) {
  const isText = typeof a === "string" || typeof b === "string";
  return isText ? a === b : Fraction.of(a).compare(Fraction.of(b)) === 0;
}

const asWords = (text) => `${text}`.toLowerCase().replace(/[^\p{L}\p{N}_]/gu, " ");

export const COMPARISONS = {
  "==": equal,
  "!=": (a, b) => !equal(a, b),
  ">=": onNumbers((a, b) => a.compare(b) >= 0),
  "<=": onNumbers((a, b) => a.compare(b) <= 0),
  ">": onNumbers((a, b) => a.compare(b) > 0),
  "<": onNumbers((a, b) => a.compare(b) < 0),
  between: onNumbers((value, low, high) => value.compare(low) >= 0 && value.compare(high) <= 0),
  among: (value, ...choices) => choices.some((choice) => equal(value, choice)),
};

export const OPERATIONS = {
  ...COMPARISONS,
  not: (value) => equal(value, ZERO),
  mentions: (text, words) => ` ${asWords(text)} `.includes(` ${asWords(words).trim()} `),
  truth(value) {
    if (!COMPARISONS.among(value, ZERO, ONE)) throw new Unrollable();
    return equal(value, ONE);
  },
  "+": onNumbers((a, b) => a.plus(b)),
  "-": onNumbers((a, b) => a.plus(b.negated())),
  "*": onNumbers((a, b) => a.times(b)),
  "/": onNumbers((a, b) => a.over(b)),
  negate: onNumbers((a) => a.negated()),
  abs: onNumbers((a) => (a.top < 0n ? a.negated() : a)),
  min: onNumbers((a, b) => (a.compare(b) <= 0 ? a : b)),
  max: onNumbers((a, b) => (a.compare(b) >= 0 ? a : b)),
  floor: onNumbers((a) => a.floor()),
  ceil: onNumbers((a) => a.ceil()),
  round: onNumbers((a) => a.round()),
  "floor/": onNumbers((a, b) => a.over(b).floor()),
  "ceil/": onNumbers((a, b) => a.over(b).ceil()),
  "round/": onNumbers((a, b) => a.over(b).round()),
};

/** Each gives what it keeps of dice that are ranked highest first. */
export const CUTS = {
  kh: (dice, number) => dice.slice(0, number),
  kl: (dice, number) => dice.slice(Math.max(0, dice.length - number)),
  dh: (dice, number) => dice.slice(number),
  dl: (dice, number) => dice.slice(0, Math.max(0, dice.length - number)),
};

export function wholeNumber(value) {
  const number = Fraction.of(value);
  if (!number.isWhole || number.top < 0n) throw new Unrollable();
  return Number(number.top);
}

const all = (dice) => dice;
const howMany = (dice) => Fraction.of(dice.length);
const passing =
  (comparison) =>
  (dice, ...targets) =>
    dice.filter((die) => comparison(die, ...targets));

/**
 * Every feature of a pool in dice/pools/features.py. `pick` takes the dice, ranked highest first, and
 * gives those that count. `score` makes the answer from them, and `marks` shows them to the reader.
 */
export const FEATURES = {
  sum: { pick: all, score: sum },
  faces: { pick: all, score: all },
  contains: { pick: passing(COMPARISONS.among), score: (dice) => dice.length > 0 },
  size: { pick: all, score: howMany },
  nth_highest: { pick: oneDie, score: sum, marks: true },
  nth_lowest: {
    pick: (dice, place) => oneDie([...dice].reverse(), place),
    score: sum,
    marks: true,
  },
  median: { pick: middle, score: sum, marks: true },
  highest: { pick: (dice, number) => CUTS.kh(dice, wholeNumber(number)), score: sum, marks: true },
  lowest: { pick: (dice, number) => CUTS.kl(dice, wholeNumber(number)), score: sum, marks: true },
  largest_set: { pick: (dice) => longestStreak(dice, equal), score: howMany, marks: true },
  longest_run: { pick: longestRun, score: howMany, marks: true },
  ...Object.fromEntries(
    Object.entries(COMPARISONS).map(([name, comparison]) => {
      return [name, { pick: passing(comparison), score: howMany, marks: true }];
    }),
  ),
};

/** A feature of some dice, or how many of them pass the comparison that it names. */
export function measure(feature, dice, settings) {
  const { pick, score } = FEATURES[feature];
  return score(pick(highestFirst(dice), ...settings));
}

/** Those of the dice that a feature singles out, such as the middle one. */
export function picked(feature, dice, settings) {
  const { pick, marks } = FEATURES[feature];
  return marks ? pick(highestFirst(dice), ...settings) : [];
}

function highestFirst(dice) {
  return [...dice].sort((a, b) => b.compare(a));
}

function oneDie(dice, place) {
  if (!wholeNumber(place)) throw new Unrollable();
  return dice.slice(wholeNumber(place) - 1, wholeNumber(place));
}

function middle(dice) {
  if (!dice.length) throw new Unrollable();
  return [dice[Math.floor((dice.length - 1) / 2)]];
}

function longestRun(dice) {
  const faces = dice.filter((die, rank) => !rank || !equal(die, dice[rank - 1]));
  return longestStreak(faces, (above, face) => equal(above, face.plus(ONE)));
}

function longestStreak(dice, follows) {
  let [longest, streak] = [[], []];
  for (const die of dice) {
    if (streak.length && follows(streak.at(-1), die)) streak.push(die);
    else streak = [die];
    if (streak.length > longest.length) longest = streak;
  }
  return longest;
}
