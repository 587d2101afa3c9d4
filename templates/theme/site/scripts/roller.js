// Rolling a script that book/rollers.py exported. The browser rolls dice, and never works out odds.

import { fairRandom, Throw } from "./dice.js";
import { Fraction, Unrollable } from "./fraction.js";
import { measure, OPERATIONS } from "./operations.js";

/**
 * Roll once. An input that is not in `inputs` takes its default.
 *
 * A step that this roll had no use for, such as the damage dice of a miss, is left out.
 */
export function rollScript(script, inputs = new Map(), random = fairRandom) {
  const rolled = new Map(); // each node is rolled once, however many others use it

  function roll(value) {
    if (!("node" in value)) return fixedValue(value);
    if (!rolled.has(value.node)) rolled.set(value.node, rollNode(script.nodes[value.node]));
    return rolled.get(value.node);
  }

  function rollNode(node) {
    switch (node.do) {
      case "apply":
        return OPERATIONS[node.operation](...node.inputs.map(roll));
      case "choose":
        return roll(node.inputs[OPERATIONS.not(roll(node.inputs[0])) ? 2 : 1]);
      case "throw":
        return new Throw(node, node.inputs.map(roll), random);
      case "read": {
        const dice = node.terms.flatMap((term) => roll({ node: term }).kept);
        const faces = dice.map((die) => die.value);
        return measure(node.feature, faces, node.inputs.map(roll));
      }
      case "input":
        return inputs.get(node.name) ?? roll(defaultOf(node.name));
      default:
        throw new Unrollable(node.message);
    }
  }

  function defaultOf(name) {
    const usual = script.inputs.find((input) => input.name === name).default;
    if (!usual) throw new Unrollable();
    return usual;
  }

  function shown(value) {
    const isNumber = script.nodes[value.node]?.kind === "number";
    return isNumber ? Fraction.of(roll(value)) : roll(value);
  }

  const result = script.result && shown(script.result);
  const outcome = script.outcome && shown(script.outcome);
  for (const step of script.steps) if (step.extra) roll(step.value);
  const isResult = ({ value }) => "node" in value && value.node === script.result?.node;
  const steps = script.steps
    .filter(({ value }) => !("node" in value) || rolled.has(value.node))
    .map((step) => ({ name: step.name, value: shown(step.value), isResult: isResult(step) }));
  const used = [...rolled].map(([position, value]) => [script.nodes[position], value]);
  return {
    result,
    outcome,
    steps,
    throws: [...rolled.values()].filter((each) => each instanceof Throw && !each.isLoose),
    inputs: new Map(used.filter(([node]) => node.do === "input").map(([n, v]) => [n.name, v])),
  };
}

export function fixedValue(value) {
  return "number" in value ? Fraction.read(value.number) : (value.truth ?? value.text);
}
