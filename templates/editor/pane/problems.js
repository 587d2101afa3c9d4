// The tab that lists every problem in the game.

import { get, oneAtATime } from "../api.js";
import { h, update } from "../dom.js";
import { problemCard } from "../problems.js";
import { addressOf } from "../router.js";
import { onChange, state } from "../state.js";

const placeOf = ({ path, line, column }) => `${path}:${line}:${column}`;

export function start(panel, tab) {
  let fields = new Map(); // by the places of their problems

  function draw() {
    const { problems } = state.project;
    tab.setCount(problems.length, problems[0]?.severity);
    const none = h("p", { class: "empty" }, "The game has no problems.");
    const cards = problems.map((problem) => cardOf(problem, fields.get(placeOf(problem))));
    update(panel, cards.length ? h("div", { class: "stack" }, cards) : none);
  }

  const findFields = oneAtATime(async () => {
    if (!tab.isShown() || !state.project.problems.length) return;
    fields = new Map((await get("entries/problem-fields")).map((each) => [placeOf(each), each]));
    draw();
  });

  onChange(() => state.project.problems, draw);
  onChange(() => state.project.problems, findFields);
  panel.addEventListener("shown", findFields);
  draw();
}

/** One that is in an entry leads to its form too, where it can be mended with no YAML. */
function cardOf(problem, inEntry) {
  const card = problemCard(problem);
  if (inEntry) {
    const { collection, name, field } = inEntry;
    const href = addressOf(["entries", collection, name], { field });
    card.lastChild.prepend(h("a", { href }, `Open ${name}`), " · ");
  }
  return card;
}
