// A generator's result. It follows from a short record: the `seed`, the `inputs` as they were
// typed, and the `rerolls`, each of which is the number of a part.

import { valueText } from "./chat.js";
import { Unrollable } from "./fraction.js";
import { readInput } from "./inputs.js";
import { partsOf } from "./parts.js";
import { pieceOf } from "./pieces.js";
import { rollGraph } from "./roller.js";
import { SeededDice } from "./seeded-dice.js";
import { fingerprint } from "./storage.js";
import { TracedGraph } from "./traced-graph.js";

const MOST_TRIES = 20; // to get different words from a reroll

/** Throws `Unrollable` if the record does not fit the recipe. */
export function resultOf(recipe, { seed, inputs, rerolls }) {
  const typed = new Map(Object.entries(inputs));
  const read = (input) => [input.name, readInput(input, typed.get(input.name) ?? "")];
  const given = new Map(recipe.inputs.map(read).filter(([, value]) => value !== null));
  const first = new Result(recipe, given, new SeededDice(seed), { seed, inputs, rerolls: [] });
  return rerolls.reduce((result, number) => result.rerolled(number), first);
}

/** It has a `text`, and `facts` that go with it: a table's other columns, or a result and verdict. */
export class Result {
  #recipe;
  #given;
  #dice;

  constructor(recipe, given, dice, { seed, inputs, rerolls } = {}) {
    this.#recipe = recipe;
    this.#given = given;
    this.#dice = dice;
    const graph = new TracedGraph(recipe, given, dice);
    const piece = (value) => pieceOf(recipe, graph, value);
    this.graph = graph;
    this.rolled = rollGraph(recipe, graph);
    this.text = piece(recipe.text);
    this.facts = factsOf(recipe).map(({ label, value }) => ({ label, piece: piece(value) }));
    this.pieces = [this.text, ...this.facts.map((fact) => fact.piece)];
    this.reading = this.pieces.map(({ value }) => valueText(value)).join("\n");
    // To change a table's row, or all of a text, is to roll afresh. So neither is a part.
    const kept = isOfATable(recipe) ? piece(recipe.result).sources : new Set();
    this.parts = partsOf(this.pieces, kept).filter((part) => part.piece !== this.text || kept.size);
    const check = fingerprint(JSON.stringify([seed, rerolls, this.reading]));
    this.record = { seed, inputs, rerolls, check };
  }

  /** Words are rolled until they differ. A number is rolled just once, so that it stays fair. */
  rerolled(number) {
    const part = this.parts[number];
    if (!part) throw new Unrollable();
    const record = { ...this.record, rerolls: [...this.record.rerolls, number] };
    const mostTries = typeof part.piece.value === "string" ? MOST_TRIES : 1;
    let result = this;
    for (let tries = 0; tries < mostTries && result.reading === this.reading; tries++) {
      result = new Result(this.#recipe, this.#given, result.#dice.rerolled(part.own), record);
    }
    return result;
  }
}

function isOfATable(recipe) {
  return "rows" in recipe;
}

function factsOf(recipe) {
  if (isOfATable(recipe)) return recipe.steps;
  const result = { label: recipe.resultLabel ?? WORDS.result, value: recipe.result };
  const verdict = { label: "", value: recipe.outcome };
  return [recipe.hidesResult ? {} : result, verdict].filter(({ value }) => value);
}
