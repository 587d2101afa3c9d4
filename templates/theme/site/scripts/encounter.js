// A party against some foes: how each fight between them begins, and the tally of many.

import { Fight } from "./fight.js";
import { Kind } from "./fight-rolls.js";
import { Fraction, Unrollable } from "./fraction.js";
import { Graph } from "./graph.js";
import { InputFault } from "./inputs.js";
import { total } from "./lists.js";
import { MemoRoll } from "./memo-roll.js";
import { wholeNumber } from "./operations.js";
import { filledIn } from "./page.js";

export class Encounter {
  #rules;
  #sides;
  #starts;

  /**
   * Each of the two `sides` has groups: a `name`, the position of a `kind`, and a `number`, which
   * is a recipe. `given` has a fixed value for some of the fight's inputs.
   */
  constructor(rules, sides, given = new Map()) {
    const inputs = inputValues(rules.opening, given);
    const kinds = new Map();
    const kindAt = (at) => kinds.get(at) ?? kinds.set(at, new Kind(rules, at, inputs)).get(at);
    this.#rules = rules;
    this.#starts = numberRoll(rules.opening, given);
    this.#sides = sides.map((groups) =>
      groups.map(({ name, kind, number }) => {
        return { name, kind: kindAt(kind), number: numberRoll(number) };
      }),
    );
  }

  /** A new fight, with each side's numbers and each member's stats rolled. */
  begin(random, tell = null) {
    const members = this.#sides.map((groups, at) => this.#members(groups, at + 1, random));
    const starts = this.#starts.roll(null, random).outcome;
    if (starts !== 1 && starts !== 2) throw new Unrollable();
    return new Fight(this.#rules, members, starts, random, tell);
  }

  #members(groups, side, random) {
    const numbers = groups.map(({ number }) => number.roll(null, random).outcome);
    const size = total(numbers);
    const most = this.#rules.mostMembers;
    if (size < 1 || size > most) throw new Unrollable(filledIn(WORDS.side_size, { most }));
    const members = [];
    for (const [at, { name, kind }] of groups.entries()) {
      for (let count = 0; count < numbers[at]; count++) {
        const { tracks, lasting } = kind.enter.roll({ side }, random).outcome;
        members.push({ name, kind, tracks, lasting });
      }
    }
    return members;
  }
}

/** One encounter, played many times from a fixed seed. Its figures are for the party. */
export class Simulation {
  runs = 0;
  wins = 0;
  stalemates = 0;
  rounds = 0;
  fled = 0;
  fallen = []; // how often each number fell
  #encounter;
  #random = seeded();
  #fight = null;

  constructor(encounter) {
    this.#encounter = encounter;
  }

  /** Play until there are so many `runs`, or the time is up. A long fight goes on at the next call. */
  advance(runs, milliseconds) {
    const deadline = performance.now() + milliseconds;
    while (this.runs < runs && performance.now() < deadline) {
      this.#fight ??= this.#encounter.begin(this.#random);
      for (let turns = 0; turns < 4 && this.#fight.winner === null; turns++) this.#fight.playTurn();
      if (this.#fight.winner !== null) this.#count();
    }
  }

  /** Half the width of the 95% interval for the chance of winning, by Agresti and Coull. */
  get margin() {
    const chance = (this.wins + 2) / (this.runs + 4);
    return 1.96 * Math.sqrt((chance * (1 - chance)) / (this.runs + 4));
  }

  #count() {
    const { winner, round, sides } = this.#fight;
    const { size, fallen, standing } = sides[0];
    this.runs += 1;
    this.wins += Number(winner === 1);
    this.stalemates += Number(winner === 0);
    this.rounds += round;
    this.fled += size - fallen - standing.length;
    while (this.fallen.length <= size) this.fallen.push(0);
    this.fallen[fallen] += 1;
    this.#fight = null;
  }
}

/** The value of each input, by name. It is the same all through a fight, so it cannot be dice. */
function inputValues(recipe, given) {
  const graph = new Graph(recipe, given);
  const values = new Map();
  for (const input of recipe.inputs) {
    const node = recipe.nodes.findIndex((each) => each.do === "input" && each.name === input.name);
    if (given.get(input.name)?.nodes) throw new InputFault(input, WORDS.cannot_use_field);
    values.set(input.name, graph.roll({ node }));
  }
  return values;
}

/** Dice that come to less than 0, as "d4-2" can, bring nobody. */
function numberRoll(recipe, given = new Map()) {
  return new MemoRoll((random) => {
    const number = Fraction.of(
      new Graph({ inputs: [], ...recipe }, given, random).roll(recipe.result),
    );
    return number.top < 0n ? 0 : wholeNumber(number);
  });
}

/** Like `fairRandom`, but quick, and the same every time. It is Marsaglia's xorshift128. */
function seeded() {
  let [x, y, z, w] = [0x9e3779b9, 0x243f6a88, 0xb7e15162, 0x6a09e667];
  return (below) => {
    const mixed = x ^ (x << 11);
    x = y;
    y = z;
    z = w;
    w = w ^ (w >>> 19) ^ mixed ^ (mixed >>> 8);
    return Math.floor(((w >>> 0) / 2 ** 32) * below);
  };
}
