// A mechanic that rolls again and again: the twin of dice/rounds/source.py and ask/rounds.py.

import { valueText } from "./chat.js";
import { constantOf, Fraction, Unrollable } from "./fraction.js";
import { filledIn } from "./page.js";

const MOST_ROUNDS = 100_000;
const MOST_MILLISECONDS = 2000;
// A long roll shows only its first rounds and its last.
const FIRST_SHOWN = 20;
const LAST_SHOWN = 5;
const NO_DICE = "—";

/** One roll of a "draw" node of `outer`, to its end. `carried` are the values of its inputs. */
export function play({ rounds: rule }, carried, outer) {
  const fixed = rule.carried.map((name, at) => [name, carried[at]]);
  const graphFor = (state) => outer.within(rule.nodes, new Map([...fixed, ...state]));
  const stateFrom = (graph, key) =>
    new Map(rule.variables.map((each) => [each.name, graph.roll(each[key])]));
  const first = graphFor([]);
  const kept = [{ number: 0, graph: first, state: stateFrom(first, "start") }];
  const deadline = performance.now() + MOST_MILLISECONDS;
  for (let number = 1; number <= MOST_ROUNDS && performance.now() < deadline; number++) {
    const { state } = kept.at(-1);
    const graph = graphFor(state);
    if (graph.roll(rule.until)) {
      if (hasDice(graph)) kept.push({ number, graph, state });
      return { rule, kept, part: (name) => state.get(name) };
    }
    kept.push({ number, graph, state: stateFrom(graph, "next") });
    for (const step of rule.steps) if (step.extra) graph.roll(step.value);
    kept.splice(1 + FIRST_SHOWN, kept.length - 1 - FIRST_SHOWN - LAST_SHOWN);
  }
  throw new Unrollable(WORDS.never_ended);
}

/** The answer to a question that a round asks, from those that the build worked out. */
export function lookUp({ answers }, inputs) {
  const keyOf = (value) => (typeof value === "boolean" ? `${Number(value)}` : `${value}`);
  const answer = answers[inputs.map(keyOf).join("|")];
  if (!answer) throw new Unrollable();
  return { part: () => constantOf(answer) };
}

/**
 * Each round that `graph` played, as a small roll of its own with a `title`.
 *
 * The rounds that are played `within` one come before it. Any within those are not shown.
 */
export function roundsOf(graph, within = "") {
  const plays = (graph.draws ?? []).filter((draw) => draw.kept); // a project's own graph.js has none
  return plays.flatMap(({ rule, kept }) =>
    kept.flatMap((round) => {
      const name = within || plays.length > 1 ? rule.name : "";
      const own = round.number ? filledIn(WORDS.round, { number: round.number }) : WORDS.start;
      const title = [within, name, own].filter(Boolean).join(" · ");
      const inner = within ? [] : roundsOf(round.graph, title);
      return round.number || hasDice(round.graph) ? [...inner, shown(rule, round, title)] : inner;
    }),
  );
}

function shown(rule, { graph, state }, title) {
  const rolled = rule.steps.filter(({ value }) => graph.wasRolled(value));
  const steps = [
    ...rolled.map((step) => ({ ...step, value: graph.shown(step.value) })),
    ...rule.state.map((each) => ({ ...each, value: held(graph.node(each.value), state) })),
  ];
  return { title, throws: graph.throws, steps, result: null, outcome: null };
}

function hasDice(graph) {
  return graph.throws.some(({ dice }) => dice.length);
}

function held({ name, kind }, state) {
  const value = state.get(name);
  if (value.length === 0) return NO_DICE;
  if (Array.isArray(value)) return value.map(valueText).join(", ");
  return kind === "number" ? Fraction.of(value) : value;
}
