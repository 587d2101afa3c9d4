// A graph that gives each roll a path of its own, and remembers what each value rests on.

import { Graph } from "./graph.js";
import { total } from "./lists.js";

/** How one node came by its value. */
class Trace {
  uses = [];
  graphs = []; // that of the table that it calls, or one for each of its rounds
  turns = []; // for each turn of its body, the traces that the turn used
  random = null; // once it has taken a random number
  #sources;

  constructor(node, path) {
    this.node = node;
    this.path = path;
  }

  /** What could be rolled again to change it. Each has a `path`, and a card has its place too. */
  get sources() {
    this.#sources ??= this.#ofOneDie() ?? new Set([...sourcesOf(this.uses), ...this.#own()]);
    return this.#sources;
  }

  /** A card can be exchanged by itself if the deck has another. */
  #own() {
    const { node, path, value } = this;
    if (!this.random) return [];
    const deck = node.how === "deal" ? total(node.copies) : 0;
    if (!node.putsBack && deck <= value?.dice?.length) return [{ path }];
    return deck ? value.dice.map((_, card) => ({ path, card, of: value.dice.length })) : [{ path }];
  }

  /** One of several cards or rolls does not rest on the others. */
  #ofOneDie() {
    if (this.node.feature !== "in_order") return null;
    const pools = this.uses.filter((each) => each.value?.kept);
    const dice = pools.flatMap((pool) => pool.value.kept.map((_, place) => ({ pool, place })));
    const { pool, place } = dice[Number(this.node.inputs[0].number)] ?? {};
    if (pool?.node.how === "repeat") return sourcesOf(pool.turns[place]);
    const isCard = ({ path, card }) => path === pool.path && card === place;
    const cards = pool ? [...pool.sources].filter(isCard) : [];
    return cards.length ? new Set(cards) : null;
  }
}

function sourcesOf(traces) {
  return new Set([...new Set(traces)].flatMap((trace) => [...trace.sources]));
}

export class TracedGraph extends Graph {
  traces = []; // in the order that they were finished
  #byPosition = new Map();
  #turnPaths = new Map(); // by the position of a body's own node, the path of the current turn
  #dice;
  #path;
  #open;

  /** `dice` are `SeededDice`. `open` has the traces that are under way, with the innermost last. */
  constructor(recipe, given, dice, path = "", open = []) {
    super(recipe, given, (below) => {
      const trace = open.at(-1);
      trace.random ??= dice.randomAt(trace.path);
      return trace.random(below);
    });
    this.#dice = dice;
    this.#path = path;
    this.#open = open;
  }

  /** Undefined for a value that is no node, or was not rolled. */
  traceOf(value) {
    return this.#byPosition.get(value.node);
  }

  roll(value) {
    if (!("node" in value)) return super.roll(value);
    const trace = this.traceOf(value) ?? this.#traced(value);
    this.#open.at(-1)?.uses.push(trace);
    return trace.value;
  }

  inner(recipe) {
    const caller = this.#open.at(-1);
    const path = `${caller.path}/${caller.graphs.length}`;
    caller.graphs.push(new TracedGraph(recipe, undefined, this.#dice, path, this.#open));
    return caller.graphs.at(-1);
  }

  turn(node, body, face) {
    const maker = this.#open.at(-1);
    const usedBefore = maker.uses.length;
    for (const own of node.own) this.#turnPaths.set(own, `${maker.path}/${maker.turns.length}`);
    const turn = super.turn(node, body, face);
    for (const own of node.own) this.#byPosition.delete(own);
    maker.turns.push(maker.uses.slice(usedBefore));
    return turn;
  }

  get exchanged() {
    return this.#dice.exchangedAt(this.#open.at(-1).path);
  }

  #traced(value) {
    const path = `${this.#turnPaths.get(value.node) ?? this.#path}.${value.node}`;
    const trace = new Trace(this.node(value), path);
    this.#open.push(trace);
    try {
      trace.value = super.roll(value);
    } finally {
      this.#open.pop();
    }
    this.#byPosition.set(value.node, trace);
    this.traces.push(trace);
    return trace;
  }
}
