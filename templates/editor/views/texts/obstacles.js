// Why a text cannot be saved, and the ways out.

import { h } from "../../dom.js";
import { problemNotice } from "../../problems.js";
import { go } from "../../router.js";

/** `onChoice` is called when a button is pressed. `listing` is the address of all the files. */
export function obstacleNotice(text, listing, onChoice) {
  const { clashes, isGone, error } = text.obstacle;
  const button = (label, run) => h("button", { onclick: () => onChoice(run()) }, label);
  const choice = (label, whose) => button(label, () => text.choose(whose));
  const notice = (message, details, ...buttons) =>
    h(
      "div",
      { class: "notice warning" },
      h("p", {}, message),
      details,
      h("div", { class: "row" }, buttons),
    );
  if (error) {
    const retry = button("Try again", text.sync);
    return notice("This is not saved. The browser keeps your typing.", problemNotice(error), retry);
  }
  if (isGone) {
    const leave = () => {
      text.abandon();
      go(listing, { replace: true });
    };
    const buttons = [choice("Put it back", "mine"), button("Let it go", leave)];
    return notice("This file has been moved or deleted.", null, buttons);
  }
  return notice(
    "Another program or tab has changed the same lines as you. Nothing is saved until you choose.",
    h(
      "div",
      { class: "clashes", tabindex: 0, role: "group", "aria-label": "Both versions" },
      clashes.map(bothVersions),
    ),
    choice("Use mine", "mine"),
    choice("Use theirs", "theirs"),
    choice("Keep both", "both"),
  );
}

function bothVersions({ line, mine, theirs }) {
  const version = (title, lines) =>
    h("div", {}, h("b", {}, title), lines ? h("pre", {}, lines) : h("p", {}, "Deleted"));
  return [version(`Mine, at line ${line}`, mine), version("Theirs", theirs)];
}
