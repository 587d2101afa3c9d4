// Outside a project: start a game from an example, or open one that is in this folder.
// The page loads itself again as soon as the server has a game open.

import { get, post } from "../api.js";
import { field, fill, h } from "../dom.js";
import { problemNotice } from "../problems.js";

const ABOUT = {
  "whole-game": "A whole small game, to see all that a book can hold.",
  blank: "One roll and one page, and the rest is yours.",
};

export async function open(element, _route, signal) {
  const { folder, examples, games } = await get("start", {}, signal);
  const failure = h("div", { role: "alert" });
  const name = h("input", { required: true, maxlength: 200, autocomplete: "off" });
  const button = h("button", { type: "submit", class: "primary" }, "Start this game");
  const send = async (path, value) => {
    button.disabled = true;
    try {
      await post(path, value);
    } catch (error) {
      button.disabled = false;
      fill(failure, problemNotice(error));
    }
  };
  const onsubmit = (event) => {
    event.preventDefault();
    send("start/new", { example: new FormData(event.target).get("example"), title: name.value });
  };
  const openButton = (game) =>
    h("button", { onclick: () => send("start/open", { name: game }) }, `Open ${game}`);
  fill(
    element,
    h("h1", {}, games.length ? "Open a game, or start one" : "Start a game"),
    games.length > 0 && h("div", { class: "row" }, games.map(openButton)),
    h(
      "form",
      { class: "stack", onsubmit },
      field("What is your game called?", name, `It gets a new folder in ${folder}`),
      h(
        "fieldset",
        {},
        h("legend", {}, "Start from one of these. You can change all of it."),
        h("div", { class: "examples" }, examples.map(exampleCard)),
      ),
      failure,
      h("div", { class: "row" }, button),
    ),
  );
  if (!games.length) name.focus();
}

function exampleCard({ name, title, subtitle, holds }, position) {
  const counts = Object.entries(holds).map(([heading, size]) => `${heading}\u00a0(${size})`);
  return h(
    "label",
    { class: "card example" },
    h("input", { type: "radio", name: "example", value: name, checked: position === 0 }),
    h("b", {}, name === "blank" ? "A blank book" : title),
    h("span", {}, ABOUT[name] ?? `${subtitle}.`),
    h("span", { class: "hint" }, counts.join(", ")),
  );
}
