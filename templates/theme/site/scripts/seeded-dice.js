// Dice that can be repeated. Each roll in a result takes its numbers from the seed and from its
// own path, so one can be rolled again while all the others fall as they did.

import { fingerprint } from "./storage.js";

const RANGE = 2 ** 32;

export class SeededDice {
  #seed;
  #times = new Map(); // by path, how often it has been rolled again
  #exchanged = new Map(); // by the path of a deal, the places of the cards that were exchanged

  constructor(seed) {
    this.#seed = seed;
  }

  /** A function like `fairRandom`, for the roll at `path`. It is SplitMix with 32 bits. */
  randomAt(path) {
    let state = Number.parseInt(fingerprint(`${this.#times.get(path)} ${this.#seed} ${path}`), 36);
    return (below) => {
      for (;;) {
        state = (state + 0x9e3779b9) >>> 0;
        const drawn = mixed(state);
        if (drawn < RANGE - (RANGE % below)) return drawn % below;
      }
    };
  }

  exchangedAt(path) {
    return this.#exchanged.get(path) ?? [];
  }

  /**
   * A copy in which the `sources` fall afresh. Each source has a `path`, and may be one `card` `of`
   * a hand. That card alone is exchanged, unless the whole hand is among the sources.
   */
  rerolled(sources) {
    const dice = new SeededDice(this.#seed);
    dice.#times = new Map(this.#times);
    dice.#exchanged = new Map(this.#exchanged);
    for (const { path, card, of = 1 } of sources) {
      if (of === 1 || sources.filter((each) => each.path === path).length === of) {
        dice.#times.set(path, (this.#times.get(path) ?? 0) + 1);
        dice.#exchanged.delete(path);
      } else {
        dice.#exchanged.set(path, [...dice.exchangedAt(path), card]);
      }
    }
    return dice;
  }
}

function mixed(state) {
  const first = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
  const second = Math.imul(first ^ (first >>> 15), 0x735a2d97);
  return (second ^ (second >>> 15)) >>> 0;
}
