// The rolls that one kind of creature makes in a fight, from what ask/encounters.py exported.

import { Fraction, Unrollable } from "./fraction.js";
import { Graph } from "./graph.js";
import { MemoRoll } from "./memo-roll.js";
import { wholeNumber } from "./operations.js";

const MOST_ATTACKS = 100;
const TARGETS = ["first", "weakest", "random", "all"];
const NUMBERS = ["side", "attack", "damage", "fallen", "size"];

/** A graph that asks for the value of an input only if the roll comes to need it. */
class AskingGraph extends Graph {
  answer = null;

  roll(value) {
    const node = this.node(value);
    return node?.isAsked ? this.answer(node.name) : super.roll(value);
  }
}

/**
 * Each roll takes a situation, with the members and numbers that its rule sees, such as
 * `{ side, attacker, attack, defender }`. A member has a `kind`, `tracks` and `lasting` rolls.
 */
export class Kind {
  #fight;
  #inputs;
  #graph;
  #nodesInPlay; // in which each lasting roll is an input
  #damage = new Map(); // by the defender's kind

  /** `inputs` has the value of each of the fight's own, by name. */
  constructor(fight, position, inputs) {
    const [shape, ...slots] = fight.kinds[position];
    const filled = (_, value) => (Number.isInteger(value?.slot) ? slots[value.slot] : value);
    this.#graph = JSON.parse(JSON.stringify(fight.shapes[shape]), filled);
    this.#fight = fight;
    this.#inputs = inputs;
    const { nodes } = this.#graph;
    const loopVariables = new Set(nodes.map((node) => node.variable));
    for (const [at, node] of nodes.entries()) {
      node.isAsked = node.do === "input" && !loopVariables.has(at);
    }
    this.#nodesInPlay = [...nodes];
    for (const [at, { node }] of this.#graph.rules.lasting.entries()) {
      this.#nodesInPlay[node] = { do: "input", name: `lasting:${at}`, inputs: [], isAsked: true };
    }
    this.enter = new MemoRoll((random, ask) => this.#entered(random, ask));
    this.attacks = this.#rule("attacks", "attacker", readAttacks);
    this.target = this.#rule("target", "attacker", readTarget);
    this.harm = this.#rule("harm", "defender", (values) => values.map(wholeNumber));
    this.out = this.#rule("out", "defender", readCondition);
    this.flees = this.#rule("flees", "creature", readCondition);
  }

  damageTo(foe) {
    if (!this.#damage.has(foe)) {
      const readDamage = ([value]) => wholeNumber(value);
      this.#damage.set(foe, this.#rule("damage", "attacker", readDamage, foe));
    }
    return this.#damage.get(foe);
  }

  /** Empty unless the attack is an item of a list. */
  attackName(number) {
    return this.#graph.attackNames[number - 1]?.text ?? "";
  }

  #rule(name, role, read, foe = null) {
    return new MemoRoll((random, ask) => {
      const foesGraph = foe?.#inPlay("defender", random, ask);
      const graph = this.#inPlay(role, random, ask, (probe) => {
        const value = foesGraph.roll(foe.#graph.rules[probe][0]);
        return probe.startsWith("faces:") && !Array.isArray(value) ? [Fraction.of(value)] : value;
      });
      return read(this.#graph.rules[name].map((value) => graph.roll(value)));
    });
  }

  /** A graph for one use of a rule, by the member in this `role`. */
  #inPlay(role, random, ask, askFoe = null) {
    return this.#asking(this.#nodesInPlay, random, (name) => {
      if (!name.includes(":")) return this.#known(name, ask);
      if (!name.startsWith("lasting:")) return askFoe(name);
      const at = Number(name.split(":")[1]);
      const { value, failure } = ask((situation) => situation[role].lasting[at]);
      if (failure) throw failure;
      return value;
    });
  }

  /** The value of an input such as "side" or "defender.hp_left". */
  #known(name, ask) {
    if (this.#inputs.has(name)) return this.#inputs.get(name);
    if (NUMBERS.includes(name)) return Fraction.of(ask((situation) => situation[name]));
    const [role, part] = name.split(".");
    const at = this.#fight.tracks.indexOf(role === "lost" ? part : part.replace(/_left$/, ""));
    const fact = role === "lost" ? (each) => each.lost[at] : (each) => each[role].tracks[at];
    return Fraction.of(ask(fact));
  }

  #entered(random, ask) {
    const { nodes, rules } = this.#graph;
    const graph = this.#asking(nodes, random, (name) => this.#known(name, ask));
    const tracks = rules.tracks.map((value) => wholeNumber(graph.roll(value)));
    if (this.#fight.endsAtZero && !tracks[0]) throw new Unrollable();
    return { tracks, lasting: rules.lasting.map((value) => lastingRoll(graph, value)) };
  }

  #asking(nodes, random, answer) {
    const recipe = { nodes, inputs: [], tables: this.#graph.tables };
    return Object.assign(new AskingGraph(recipe, undefined, random), { answer });
  }
}

/** A roll that a member keeps for the whole fight. If it fails, that is told when it is needed. */
function lastingRoll(graph, node) {
  try {
    const value = graph.roll(node);
    return { value, key: `${value.kept?.map((die) => die.value) ?? value}` };
  } catch (failure) {
    if (failure instanceof Unrollable) return { failure, key: null };
    throw failure;
  }
}

/** The number of each attack in a turn. */
function readAttacks(values) {
  const [first, count] = values.map(wholeNumber);
  if (count > MOST_ATTACKS) throw new Unrollable();
  return Array.from({ length: count }, (_, at) => first + at);
}

function readTarget([value]) {
  const target = `${value}`.toLowerCase();
  if (!TARGETS.includes(target)) throw new Unrollable();
  return target;
}

function readCondition([value]) {
  return wholeNumber(value) > 0;
}
