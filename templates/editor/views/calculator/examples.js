// Formulas to start from: the game's own rolls, and the usual ways of throwing dice.

import { get } from "../../api.js";
import { fill, h } from "../../dom.js";

const USUAL = [
  ["2d6 + 1", "Two dice and a bonus"],
  ["2d20kh1", "Keep the higher of two"],
  ["4d6dl1", "Drop the lowest of four"],
  ["d6!", "Roll again on a 6, and add"],
  ["count(5d10 >= 8)", "Count the successes"],
  ["4dF", "Fate dice"],
  ["chance(d20 + 5 >= 15)", "One chance"],
  ["average(3d6)", "An average"],
  ['if 2d6 >= 7 then "Hit" else "Miss"', "Outcomes in words"],
].map(([formula, title]) => ({ formula, title }));

export function exampleList(onChoice, signal) {
  const list = h("ul");
  const item = ({ formula, title }) => {
    const words = [h("code", {}, formula), h("span", { class: "hint" }, title)];
    return h("li", {}, h("button", { class: "quiet", onclick: () => onChoice(formula) }, words));
  };
  const ontoggle = async ({ target }) => {
    if (!target.open) return;
    fill(list, [...(await get("calculator/examples", {}, signal)), ...USUAL].map(item));
  };
  return h("details", { class: "examples", ontoggle }, h("summary", {}, "Examples"), list);
}
