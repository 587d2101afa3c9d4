// One roll of a recipe's graph: the twin of dice/roller.py. Each node is rolled at most once.

import { valueText } from "./chat.js";
import { Throw } from "./dice.js";
import { constantOf, Fraction, Unrollable } from "./fraction.js";
import { checkRange, InputFault } from "./inputs.js";
import { MadePool } from "./made-dice.js";
import { measure, OPERATIONS, picked, wholeNumber } from "./operations.js";
import { filledIn } from "./page.js";
import { lookUp, play } from "./rounds.js";
import { rowPosition } from "./rows.js";

const MOST_TABLES_DEEP = 50;
const MOST_TABLE_CALLS = 10_000;
const LONGEST_TEXT = 200_000; // characters

export class Graph {
  #nodes;
  #tables;
  #depth = 0; // how many calls of tables it is inside
  #calls = { count: 0 }; // of tables, in all the graphs of one roll
  #random;
  #rolled = new Map(); // by a node's position
  #fixed = new Map();

  /** `given` has, by an input's name, a fixed value or a recipe of its own, such as for "2d6". */
  constructor(recipe, given = new Map(), random = null) {
    this.#random = random;
    this.#nodes = [...recipe.nodes];
    this.#tables = recipe.tables;
    for (const input of recipe.inputs) {
      const position = this.#nodes.findIndex(
        (node) => node.do === "input" && node.name === input.name,
      );
      const value = given.has(input.name) ? this.#add(given.get(input.name)) : input.default;
      this.#nodes[position] = { ...this.#nodes[position], input, inputs: value ? [value] : [] };
    }
  }

  get throws() {
    return [...this.#rolled.values()].flatMap(throwsIn);
  }

  /** What each table, question or run of rounds gave. */
  get draws() {
    const drawn = [...this.#rolled].filter(([position]) => this.#nodes[position].do === "draw");
    return drawn.map(([, value]) => value);
  }

  /** A graph of other `nodes` for this same roll, with the `values` of its inputs by name. */
  within(nodes, values) {
    const graph = this.inner({ nodes, inputs: [], tables: this.#tables });
    graph.#depth = this.#depth;
    graph.#calls = this.#calls;
    for (const [position, node] of nodes.entries()) {
      if (node.do === "input") graph.#rolled.set(position, values.get(node.name));
    }
    return graph;
  }

  /** A graph of another recipe that takes its dice as this one does. */
  inner(recipe) {
    return new Graph(recipe, undefined, this.#random);
  }

  /** One turn of a "make" node's body. Its own nodes are then forgotten, to be rolled anew. */
  turn(node, body, face) {
    if (Number.isInteger(node.variable)) this.#rolled.set(node.variable, face);
    const result = this.roll(body);
    const own = new Set(node.own);
    const rolled = [...this.#rolled].filter(([position]) => own.has(position));
    for (const position of own) this.#rolled.delete(position);
    return { result, throws: rolled.flatMap(([, value]) => throwsIn(value)) };
  }

  /** The value of each input that was used, by name. */
  get inputs() {
    const used = [...this.#rolled].filter(([position]) => this.#nodes[position].input);
    return new Map(used.map(([position, value]) => [this.#nodes[position].name, value]));
  }

  /** Undefined for a value that is no node. */
  node(value) {
    return this.#nodes[value.node];
  }

  roll(value) {
    if (!("node" in value)) return constantOf(value);
    if (!this.#rolled.has(value.node)) this.#rolled.set(value.node, this.#roll(this.node(value)));
    return this.#rolled.get(value.node);
  }

  /** Where one branch is a number and the other a truth, the truth counts as 1 or 0. */
  shown(value) {
    const node = this.node(value);
    if (node?.do === "choose" && this.isFixed(node.inputs[0])) return this.shown(this.branch(node));
    return node?.kind === "number" ? Fraction.of(this.roll(value)) : this.roll(value);
  }

  /** The branch that a "choose" node takes, or the row that a "pick" node does. */
  branch(node) {
    const [key, ...branches] = node.inputs;
    if (node.do === "pick") return branches[rowPosition(node, this.roll(key))];
    return branches[OPERATIONS.not(this.roll(key)) ? 1 : 0];
  }

  /** Whether this needs no dice, now that the inputs are known. */
  isFixed(value) {
    const node = this.node(value);
    if (!node) return true;
    if (!this.#fixed.has(node)) this.#fixed.set(node, this.#isFixed(node));
    return this.#fixed.get(node);
  }

  /** A choice between pools is made anew at each use, so it is the pool chosen that tells. */
  wasRolled(value) {
    const node = this.node(value);
    if (node?.do !== "choose" || this.#rolled.has(value.node)) return this.#rolled.has(value.node);
    const isDecided = this.isFixed(node.inputs[0]) || this.wasRolled(node.inputs[0]);
    return isDecided && this.wasRolled(this.branch(node));
  }

  /** The input that a term stands for, if it does. Its dice are whatever the reader gave. */
  inputBehind(term) {
    const { faces, inputs } = this.#nodes[term];
    return faces === 1 ? this.node(inputs[1])?.input : undefined;
  }

  /** Whether the rule reads an input's dice one by one, so that they can take no bonus. */
  isPool(input) {
    const readsEachDie = (node) => node.do === "read" && node.feature !== "sum";
    const terms = this.#nodes.flatMap((node) =>
      readsEachDie(node) ? [node.terms] : poolsOf(node),
    );
    return terms.some((each) => each.length === 1 && this.inputBehind(each[0]) === input);
  }

  #isFixed(node) {
    if (node.do === "choose" || node.do === "pick")
      return this.isFixed(node.inputs[0]) && this.isFixed(this.branch(node));
    if (node.do === "throw" && (node.faces !== 1 || node.modifiers.length)) return false;
    if (node.do === "draw" || node.do === "make") return false;
    if (node.do === "input" && !node.inputs.length) return false;
    const terms = (node.terms ?? []).map((position) => ({ node: position }));
    return [...terms, ...node.inputs].every((value) => this.isFixed(value));
  }

  #roll(node) {
    const operands = () => node.inputs.map((value) => this.roll(value));
    switch (node.do) {
      case "apply":
        return OPERATIONS[node.operation](...operands());
      case "choose":
      case "pick":
        return this.roll(this.branch(node));
      case "join":
        return joined(node, operands());
      case "throw":
        return new Throw(node, operands(), this.#random);
      case "make":
        return this.#make(node);
      case "read": {
        const dice = node.terms.flatMap((term) => this.#diceOf(term, node));
        if (node.feature === "in_order") return dice[wholeNumber(operands()[0])].value;
        const [faces, settings] = [dice.map((die) => die.value), operands()];
        const counted = new Set(picked(node.feature, faces, settings));
        for (const [at, die] of dice.entries()) die.picked ||= counted.has(faces[at]);
        return measure(node.feature, faces, settings);
      }
      case "listed":
        return { kept: operands()[0].map((value) => ({ value, label: node.labels[value] })) };
      case "draw":
        if (node.source === "rounds") return play(node, operands(), this);
        if (node.source === "question") return lookUp(node, operands());
        return this.#callTable(node.table, ...operands());
      case "part":
        return operands()[0].part(node.name);
      case "input":
        return this.#input(node);
      default:
        throw new Unrollable(node.message);
    }
  }

  #make(node) {
    const [pools, turns] = [poolsOf(node), []];
    const turn = (body, face) => {
      const { result, throws } = this.turn(node, body, face);
      turns.push(...throws);
      return result;
    };
    const dice = pools.map((terms) => terms.flatMap((term) => this.#diceOf(term, { terms })));
    const roll = (value) => this.roll(value);
    const roller = { roll, turn, random: this.#random, exchanged: this.exchanged };
    const made = new MadePool(node, dice, node.inputs.slice(pools.flat().length), roller);
    return Object.assign(made, { turns });
  }

  /** A call has a graph of its own. A `key` takes the place of the table's roll. */
  #callTable(id, key) {
    const table = this.#tables[id];
    if (this.#depth === MOST_TABLES_DEEP) {
      throw new Unrollable(filledIn(WORDS.too_deep, { number: MOST_TABLES_DEEP }));
    }
    this.#calls.count += 1;
    if (this.#calls.count > MOST_TABLE_CALLS) {
      throw new Unrollable(filledIn(WORDS.too_deep, { number: MOST_TABLE_CALLS }));
    }
    const graph = this.within(table.nodes, new Map());
    graph.#depth += 1;
    if (key !== undefined) graph.#rolled.set(table.key.node, key);
    return {
      graph,
      id,
      hasKey: key !== undefined,
      part: (name) => graph.roll(table.columns[name]),
    };
  }

  #input({ input, inputs: [value] }) {
    if (!input) return this.roll(value); // it was settled before this roll
    if (!value) throw new InputFault(input, WORDS.needs_value);
    try {
      checkRange(input, this.roll(value));
    } catch (error) {
      const isUntold = error instanceof Unrollable && !error.message;
      throw isUntold ? new InputFault(input, WORDS.cannot_use_field) : error;
    }
    return this.roll(value);
  }

  /** A pool stays a pool through an input. A number is one die, and so is a total among others. */
  #diceOf(term, read) {
    const dice = this.roll({ node: term }).kept;
    const input = this.inputBehind(term);
    if (!input || read.feature === "sum") return dice;
    let value = this.#nodes[term].inputs[1];
    while (["input", "choose"].includes(this.node(value)?.do)) {
      const node = this.node(value);
      value = node.do === "input" ? node.inputs[0] : this.branch(node);
    }
    const source = this.node(value);
    if (source?.feature === "sum") return source.terms.flatMap((each) => this.#diceOf(each, read));
    if (this.isFixed(value) || read.terms.length > 1) return dice;
    throw new InputFault(input, WORDS.needs_single_dice);
  }

  /** Make a fixed value, or another recipe's result, a value of this graph. */
  #add(given) {
    if (typeof given === "string") return { text: given };
    if (typeof given === "boolean") return { truth: given };
    if (given instanceof Fraction) return { number: `${given}` };
    const start = this.#nodes.length;
    const moved = (value) => ("node" in value ? { node: start + value.node } : value);
    for (const node of given.nodes) {
      const terms = node.terms?.map((position) => start + position);
      const own = node.own?.map((position) => start + position);
      const variable = Number.isInteger(node.variable) ? start + node.variable : null;
      this.#nodes.push({ ...node, terms, own, variable, inputs: node.inputs.map(moved) });
    }
    return moved(given.result);
  }
}

function joined({ around }, values) {
  const text = String.raw({ raw: around }, ...values.map(valueText));
  if (text.length > LONGEST_TEXT) throw new Unrollable(WORDS.too_long);
  return text;
}

/** The positions of the terms of each pool that a node is made from. */
function poolsOf({ pools = [], inputs }) {
  const terms = inputs.map((value) => value.node);
  return pools.map((size) => terms.splice(0, size));
}

/** A pool of separate rolls comes after the dice of each of them. */
function throwsIn(value) {
  if (value instanceof MadePool) return [...value.turns, value];
  return value instanceof Throw && !value.isLoose ? [value] : [];
}
