// The tab that lists every problem in the game.

import { fill, h } from "../dom.js";
import { problemCard } from "../problems.js";
import { onChange, state } from "../state.js";

export function start(panel, tab) {
  const draw = () => {
    const { problems } = state.project;
    tab.setCount(problems.length, problems[0]?.severity);
    const none = h("p", { class: "empty" }, "The game has no problems.");
    fill(panel, problems.length ? h("div", { class: "stack" }, problems.map(problemCard)) : none);
  };
  onChange(() => state.project.problems, draw);
  draw();
}
