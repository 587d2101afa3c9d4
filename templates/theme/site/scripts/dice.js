// Throwing one dice term, such as 4d6r1kh3. It draws its dice in the order that dice/roller.py does.

import { Fraction, sum, Unrollable } from "./fraction.js";
import { COMPARISONS, CUTS, wholeNumber } from "./operations.js";

export const MOST_DICE = 100_000;
const MOST_SIDES = 1_000_000;
const MOST_THROWS = 1_000_000;

/** A whole number from 0 to `below - 1`, each as likely as the next. */
export function fairRandom(below) {
  const fairLimit = 2 ** 32 - (2 ** 32 % below);
  for (;;) {
    const [drawn] = crypto.getRandomValues(new Uint32Array(1));
    if (drawn < fairLimit) return drawn % below;
  }
}

/** The faces of a "dF", or of a "d66", where each digit is a d6. Null for any other die. */
export function namedFaces(name) {
  if (name.toLowerCase() === "f") return ["-1", "0", "1"];
  if (!/^6{2,4}$/.test(name)) return null;
  const withDigit = (faces) => faces.flatMap((face) => [..."123456"].map((digit) => face + digit));
  return [...name].reduce(withDigit, [""]);
}

/** Such as "4d6kh3". `values` are as for a `Throw`. */
export function notationOf({ faces, modifiers }, values) {
  const [count, ...numbers] = values.map(Fraction.of);
  const sides = faces ? facesNotation(numbers.splice(0, faces)) : sidesNotation(numbers.shift());
  const written = modifiers.map(([kind, comparison, hasNumber]) => {
    return hasNumber ? `${kind}${comparison.replace("==", "")}${numbers.shift()}` : kind;
  });
  return `${count}d${sides}${written.join("")}`;
}

/** A die with 66 sides is "d(66)", since "d66" is tens and units. */
function sidesNotation(sides) {
  return namedFaces(`${sides}`) ? `(${sides})` : sides;
}

function facesNotation(faces) {
  const name = ["F", `${faces.at(-1)}`].find((each) => `${namedFaces(each)}` === `${faces}`);
  return name ?? `[${faces}]`;
}

/** One die. Its `faces` add up to its value, and it has several if it exploded with "!!". */
export class Die {
  rerolled = [];
  exploded = false;
  kept = true;
  label = ""; // what its face stands for, if that is text
  picked = false; // by a feature, as the middle die is by "median"

  constructor(face) {
    this.faces = [face];
  }

  get value() {
    return sum(this.faces);
  }
}

/** One term, thrown. `values` are the count, the sides or faces, and the modifiers' numbers. */
export class Throw {
  #random;
  #faces;
  #modifiers = [];
  #throws = 0;

  constructor(node, values, random) {
    const numbers = values.map(Fraction.of);
    const count = wholeNumber(numbers.shift());
    const listed = numbers.splice(0, node.faces);
    const sides = listed.length || wholeNumber(numbers.shift());
    if (!sides || sides > MOST_SIDES || count > MOST_DICE) throw new Unrollable();
    this.#random = random;
    this.#faces = node.faces ? listed : Array.from({ length: sides }, (_, n) => Fraction.of(n + 1));
    this.notation = notationOf(node, values);
    this.isLoose = node.faces === 1 && !node.modifiers.length; // a number put into a pool
    this.#readModifiers(node.modifiers, numbers);
    this.dice = Array.from({ length: count }, () => this.#fresh(0));
    for (const position of this.#modifiers.keys()) this.#modify(position);
  }

  get kept() {
    return this.dice.filter((die) => die.kept);
  }

  #readModifiers(modifiers, numbers) {
    let possible = this.#faces;
    for (const [kind, comparison, hasNumber] of modifiers) {
      const highest = () => this.#faces.reduce((a, b) => (a.compare(b) >= 0 ? a : b));
      const number = hasNumber ? numbers.shift() : highest();
      const matches = (face) => COMPARISONS[comparison](face, number);
      const isEndless = ["r", "!", "!!"].includes(kind) && possible.every(matches);
      if (isEndless) throw new Unrollable();
      if (kind === "r") possible = possible.filter((face) => !matches(face));
      this.#modifiers.push({ kind, number, matches });
    }
  }

  #modify(position) {
    const { kind, number } = this.#modifiers[position];
    if (kind in CUTS) {
      const ranked = this.kept.sort((a, b) => b.value.compare(a.value));
      const kept = new Set(CUTS[kind](ranked, wholeNumber(number)));
      for (const die of ranked) die.kept = kept.has(die);
    } else if (kind === "!") {
      this.dice = this.dice.flatMap((die) => this.#run(die, position));
    } else {
      for (const die of this.kept) this.#change(die, position);
    }
  }

  /** One more die, with the rerolls and "!!" that come before modifier `upto`. */
  #fresh(upto) {
    this.#throws += 1;
    if (this.#throws > MOST_THROWS) throw new Unrollable();
    const sides = this.#faces.length;
    const die = new Die(this.#faces[sides === 1 ? 0 : this.#random(sides)]);
    for (const [position, { kind }] of this.#modifiers.slice(0, upto).entries()) {
      if (["r", "ro", "!!"].includes(kind)) this.#change(die, position);
    }
    return die;
  }

  #run(die, position) {
    const run = [die];
    while (run.at(-1).kept && this.#modifiers[position].matches(run.at(-1).value)) {
      run.at(-1).exploded = true;
      run.push(this.#fresh(position));
    }
    return run;
  }

  #change(die, position) {
    const { kind, matches } = this.#modifiers[position];
    if (kind === "!!") {
      die.faces = this.#run(die, position).map((each) => each.value);
      return;
    }
    while (matches(die.value)) {
      const fresh = this.#fresh(position);
      die.rerolled.push(die.value, ...fresh.rerolled);
      [die.faces, die.exploded] = [fresh.faces, fresh.exploded];
      if (kind === "ro") break;
    }
  }
}
