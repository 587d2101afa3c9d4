// The list of the game's parts.

import { fill, h } from "./dom.js";
import { addressOf, currentRoute } from "./router.js";
import { onChange, state } from "./state.js";
import { addCollection } from "./views/entries/declaring.js";

const GROUPS = {
  Game: { constants: "Constants", rules: "Rules", pages: "Pages" },
  Tools: { calculator: "Calculator", import: "Import", publish: "Publish" },
};

const sidebar = document.getElementById("sidebar");
const newCollection = h("button", { class: "quiet", onclick: addCollection }, "New collection");

export function startSidebar() {
  draw();
  onChange(() => state.outline.collections, draw);
  for (const event of ["hashchange", "viewopened"]) addEventListener(event, markCurrent);
}

function draw() {
  const collections = state.outline.collections.map(({ name, title, size }) =>
    link(["entries", name], title, h("span", { class: "count" }, size.toLocaleString("en"))),
  );
  const others = Object.entries(GROUPS).map(([name, views]) =>
    group(
      name,
      Object.entries(views).map(([view, title]) => link([view], title)),
    ),
  );
  const focused = sidebar.contains(document.activeElement) && document.activeElement;
  fill(sidebar, group("Collections", collections), newCollection, others);
  const twin = (each) => each.href === focused.href;
  if (focused) ([...sidebar.querySelectorAll("a")].find(twin) ?? newCollection).focus();
  markCurrent();
}

const link = (parts, title, count) =>
  h("li", {}, h("a", { href: addressOf(parts), title }, h("span", {}, title), count));

const group = (name, links) => [
  h("p", { "aria-hidden": "true" }, name),
  h("ul", { "aria-label": name }, links),
];

function markCurrent() {
  const { view, parts } = currentRoute();
  const current = addressOf(view === "entries" ? [view, parts[0]] : [view]);
  for (const each of sidebar.querySelectorAll("a")) {
    if (each.getAttribute("href") === current) each.setAttribute("aria-current", "page");
    else each.removeAttribute("aria-current");
  }
}
