// A box that finds a file, or something in one, by its name.

import { fill, h, newId } from "../../dom.js";
import { shortName } from "./outline.js";

const MOST_SHOWN = 50;

/** `onChoice` is given a path, and a line if there is one. What is in `ownPath` comes first. */
export function jumpBox(outline, onChoice, ownPath) {
  const label = outline.kind.jumpTo;
  const list = h("ul", { id: newId(), role: "listbox", "aria-label": label, hidden: true });
  const none = h("p", { class: "hint", role: "status" });
  const input = h("input", {
    role: "combobox",
    "aria-label": label,
    "aria-controls": list.id,
    "aria-expanded": "false",
    "aria-autocomplete": "list",
    autocomplete: "off",
    spellcheck: "false",
    placeholder: "Jump to…",
    title: label,
    oninput: search,
    onclick: search,
    onblur: () => {
      input.value = "";
      show([]);
    },
    onkeydown: onKey,
  });
  let found = [];
  let current = 0;

  function search() {
    show(matches(outline, input.value, ownPath));
    if (!found.length) fill(none, "Nothing has that name.");
  }

  function show(places) {
    found = places;
    const options = found.map((place) => {
      const onmousedown = (event) => event.preventDefault(); // the box keeps the focus
      const attributes = { id: newId(), role: "option", onmousedown, onclick: () => choose(place) };
      return h("li", attributes, h("span", {}, place.name), h("small", {}, place.detail));
    });
    fill(list, options).hidden = !found.length;
    fill(none);
    input.setAttribute("aria-expanded", found.length > 0);
    input.removeAttribute("aria-activedescendant");
    if (found.length) moveTo(0);
  }

  function moveTo(at) {
    current = (at + found.length) % found.length;
    for (const [each, option] of [...list.children].entries()) {
      option.setAttribute("aria-selected", each === current);
    }
    input.setAttribute("aria-activedescendant", list.children[current].id);
    list.children[current].scrollIntoView({ block: "nearest" });
  }

  function choose({ path, line }) {
    input.blur();
    onChoice(path, line);
  }

  function onKey(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length) moveTo(current + step);
    else if (step) search();
    else if (event.key === "Enter" && found.length) choose(found[current]);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  }

  outline.addEventListener("change", () => none.textContent && search());
  return h("div", { class: "jump" }, input, list, none);
}

/** With nothing typed: the files, after what is in the open one. */
function matches({ kind, files }, typed, ownPath) {
  const wanted = plain(typed);
  const landmarks = (file) =>
    file.landmarks.map(({ name, line, kind: what }) => {
      const detail = file.path === ownPath ? what : `${what} · ${shortName(kind, file.path)}`;
      return { name, line, detail, path: file.path };
    });
  const [own, others] = [true, false].map((is) => files.filter((f) => (f.path === ownPath) === is));
  const names = others.map(({ path }) => ({
    name: shortName(kind, path),
    detail: kind.noun,
    path,
  }));
  if (!wanted) return [...own.flatMap(landmarks).slice(0, MOST_SHOWN), ...names];
  const rank = (name) => (name === wanted ? 0 : name.startsWith(wanted) ? 1 : 2);
  return [...own.flatMap(landmarks), ...names, ...others.flatMap(landmarks)]
    .map((place) => ({ ...place, key: plain(place.name) }))
    .filter(({ key }) => key.includes(wanted))
    .sort((a, b) => rank(a.key) - rank(b.key))
    .slice(0, MOST_SHOWN);
}

/** Without capitals, accents, or the difference between a space, "-" and "_". */
const plain = (text) =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .replace(/[\s_-]+/g, " ")
    .trim()
    .toLowerCase();
