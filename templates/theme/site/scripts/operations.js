// What a formula does with numbers and with pools: the twins of dice/operations.py and features.py.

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

const FEATURES = {
  sum,
  median(dice) {
    if (!dice.length) throw new Unrollable();
    return dice[(dice.length - 1) >> 1];
  },
  highest: (dice, number) => sum(CUTS.kh(dice, wholeNumber(number))),
  lowest: (dice, number) => sum(CUTS.kl(dice, wholeNumber(number))),
  contains: (dice, face) => dice.some((die) => equal(die, face)),
  largest_set: (dice) => longestStreak(dice, equal),
  longest_run(dice) {
    const faces = dice.filter((die, rank) => !rank || !equal(die, dice[rank - 1]));
    return longestStreak(faces, (above, face) => equal(above, face.plus(ONE)));
  },
};

/** A feature of some dice, or how many of them pass the comparison that it names. */
export function measure(feature, dice, settings) {
  const ranked = [...dice].sort((a, b) => b.compare(a));
  if (feature in FEATURES) return FEATURES[feature](ranked, ...settings);
  return Fraction.of(ranked.filter((die) => COMPARISONS[feature](die, ...settings)).length);
}

export function wholeNumber(value) {
  const number = Fraction.of(value);
  if (!number.isWhole || number.top < 0n) throw new Unrollable();
  return Number(number.top);
}

function longestStreak(dice, follows) {
  let [longest, length] = [0, 0];
  for (const [rank, die] of dice.entries()) {
    length = rank && follows(dice[rank - 1], die) ? length + 1 : 1;
    longest = Math.max(longest, length);
  }
  return Fraction.of(longest);
}
