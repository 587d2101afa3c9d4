// All the files of one kind, each with what it holds.

import { counted, fill, h, update } from "../../dom.js";
import { go } from "../../router.js";
import { onChange, state } from "../../state.js";
import { addFile } from "./file-actions.js";
import { jumpBox } from "./jump.js";
import { addressOfFile, shortName } from "./outline.js";

const MOST_LANDMARKS = 14;

export async function openListing(kind, element, outline, signal) {
  const list = h("ul", { class: "files" });
  const jump = jumpBox(outline, (path, line) => go(addressOfFile(kind, path, line)));
  const adder = h("button", { class: "primary", onclick: () => addFile(kind) }, `New ${kind.noun}`);
  const draw = () => {
    const none = h("li", { class: "empty" }, `There is no ${kind.noun} yet.`);
    const rows = outline.files.map((file) => fileRow(kind, file));
    update(list, rows.length ? rows : none);
  };
  const top = h("div", { class: "row file-top" }, h("h1", {}, kind.title), jump, adder);
  fill(element, top, h("p", { class: "hint" }, kind.about), list);
  await outline.ready;
  outline.addEventListener("change", draw);
  onChange(() => state.project.problems, draw, signal);
  draw();
}

function fileRow(kind, { path, landmarks }) {
  const problems = state.project.problems.filter((problem) => problem.path === path);
  const count = counted(problems.length, "problem");
  const isMinor = (landmark) => ["constant", "claim"].includes(landmark.kind);
  const ordered = [...landmarks].sort((a, b) => isMinor(a) - isMinor(b));
  const links = ordered.slice(0, MOST_LANDMARKS).map(({ name, kind: title, line }) => {
    const href = addressOfFile(kind, path, line);
    return h("a", { href, title, tabindex: -1 }, name); // the jump box is quicker by keyboard
  });
  const more = landmarks.length - links.length;
  return h(
    "li",
    {},
    h(
      "div",
      { class: "row" },
      h("a", { class: "name", href: addressOfFile(kind, path) }, shortName(kind, path)),
      problems.length > 0 && h("span", { class: `count ${problems[0].severity}` }, count),
    ),
    h("div", { class: "landmarks" }, links, more > 0 && h("span", {}, counted(more, "other"))),
  );
}
