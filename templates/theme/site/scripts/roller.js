// Rolling a recipe that ask/browser.py exported. The browser rolls dice, and never works out odds.

import { fairRandom } from "./dice.js";
import { constantOf, Unrollable } from "./fraction.js";
import { Graph } from "./graph.js";
import { roundsOf } from "./rounds.js";
import { workingOf } from "./working.js";

/**
 * Roll once. `inputs` has a fixed value or a recipe for each name; the rest take their defaults.
 *
 * A step that this roll had no use for, such as the damage dice of a miss, is left out.
 */
export function rollRecipe(recipe, inputs = new Map(), random = fairRandom) {
  return rollGraph(recipe, new Graph(recipe, inputs, random));
}

/** The same, with a `graph` of the recipe that is yet to be rolled. */
export function rollGraph(recipe, graph) {
  const result = recipe.result && graph.shown(recipe.result);
  if (recipe.text) graph.roll(recipe.text);
  const outcome = recipe.outcome && graph.shown(recipe.outcome);
  const lasting = recipe.steps.filter((step) => !step.eachUse);
  for (const step of lasting) if (step.extra) graph.roll(step.value);
  const steps = lasting.flatMap((step) => knownStep(step, graph, recipe));
  return {
    result,
    outcome,
    resultLabel: recipe.resultLabel ?? "",
    hidesResult: recipe.hidesResult ?? false,
    steps,
    throws: [...graph.throws, ...throwsInTables(graph)],
    rounds: roundsOf(graph),
    inputs: graph.inputs,
    working: workingOf(recipe, graph),
  };
}

/**
 * For a project's own scripts. They expect a stat that is rolled at each use to be rolled too, and
 * they give null for a field that is blank.
 */
export function rollScript(recipe, inputs = new Map(), random = undefined) {
  const steps = recipe.steps.map((step) => ({ ...step, eachUse: false }));
  const given = new Map([...inputs].filter(([, value]) => value !== null));
  return rollRecipe({ ...recipe, steps }, given, random);
}

/** For a project's own scripts. */
export const fixedValue = constantOf;

/** The dice of each table that was called. The first of each says which `table` it was. */
function throwsInTables(outer) {
  const calls = (outer.draws ?? []).filter((draw) => draw.graph); // a project's own graph.js has none
  return calls.flatMap(({ graph, id, hasKey }) => {
    const table = id
      .replace(/[-_]/g, " ")
      .trim()
      .replace(/^./u, (first) => first.toUpperCase());
    const own = graph.throws.map((each, at) => (at || hasKey ? each : { ...each, table }));
    return [...own, ...throwsInTables(graph)];
  });
}

/** The step with its value, as a list of one, or an empty list if this roll gave it none. */
function knownStep({ name, label, value, hidden = false }, graph, recipe) {
  try {
    const isFixed = graph.isFixed(value);
    if (!isFixed && !graph.wasRolled(value)) return [];
    const isResult = "node" in value && value.node === recipe.result?.node;
    return [{ name, label, hidden, isFixed, isResult, value: graph.shown(value) }];
  } catch (error) {
    if (error instanceof Unrollable) return []; // an "if" kept the roll from needing it
    throw error;
  }
}
