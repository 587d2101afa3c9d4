// The game's constants, rulings and ladders, each with a field in which to try another value.

import { get } from "../api.js";
import { fill, h, newId } from "../dom.js";
import { onReport } from "../pane/changes.js";
import { showPage } from "../pane.js";
import { addressOf } from "../router.js";
import { onChange, onFiles, state } from "../state.js";
import { onEnded } from "../trial.js";
import { constantRow } from "./constants/row.js";
import { settingsForm } from "./constants/settings.js";

const INTRODUCTION =
  "Type a new value to try it. The page and What changed follow, and nothing is saved until you keep it.";

export async function open(element, _route, signal) {
  const sections = h("div", { class: "stack" });
  const broken = h(
    "p",
    { class: "notice warning", hidden: true },
    "A file has a mistake, so some constants may be missing. See Problems.",
  );
  const settings = settingsForm(signal);
  let rows = [];
  let shape = null;
  let asking = new AbortController();

  async function refresh() {
    asking.abort();
    asking = new AbortController();
    const { signal: latest } = asking;
    const listing = await get("constants", {}, latest);
    if (signal.aborted) return;
    broken.hidden = listing.is_complete;
    if (listing.is_complete || shape === null) draw(listing);
    const values = await get("constants/values", {}, latest);
    for (const row of rows) row.showValues(values);
  }

  /** The fields are made again only if the list has changed, so typing is not disturbed. */
  function draw({ constants, settings: saved }) {
    const next = JSON.stringify(constants.map(({ name, kind, text }) => [name, kind, !text]));
    if (next !== shape) {
      shape = next;
      rows = constants.map((constant) => constantRow(constant, signal));
      fill(sections, grouped(constants, rows));
    }
    for (const [at, row] of rows.entries()) row.showSaved(constants[at]);
    settings.showSaved(saved);
  }

  const introduction = h("p", { class: "hint" }, INTRODUCTION);
  fill(element, h("h1", {}, "Constants"), introduction, broken, sections);
  element.append(section("The book", settings.element));
  showWhatMovesMost(signal);
  onFiles(refresh, signal);
  onChange(() => state.project.tried, refresh, signal);
  onEnded((names) => {
    for (const row of rows) row.ended(names);
    return refresh();
  }, signal);
  signal.addEventListener("abort", () => asking.abort());
  await refresh().catch((error) => {
    if (shape === null && error.name !== "AbortError") throw error;
  });
}

/** Once for each constant that is tried. After that, the page stays where its reader puts it. */
function showWhatMovesMost(signal) {
  let shownFor = "";
  onReport(({ groups, is_trial }) => {
    const names = is_trial ? String(Object.keys(state.project.tried)) : "";
    const rows = [...groups.filter(({ kind }) => kind === "cells"), ...groups].flatMap(
      (g) => g.rows,
    );
    const address = rows.find((row) => row.address)?.address;
    if (names && !address) return;
    if (names && names !== shownFor) showPage(address);
    shownFor = names;
  }, signal);
}

function grouped(constants, rows) {
  const listOf = (belongs) => {
    const items = rows.filter((_, at) => belongs(constants[at])).map((row) => row.element);
    return items.length > 0 && h("ul", { class: "constants" }, items);
  };
  const rulings = listOf(({ kind }) => kind === "ruling");
  const ladders = new Set(constants.map(({ ladder }) => ladder).filter(Boolean));
  return [
    listOf(({ kind }) => kind === "constant") || noConstants(),
    [...ladders].map((id) =>
      section(
        `Difficulties: ${id}`,
        listOf(({ ladder }) => ladder === id),
      ),
    ),
    rulings && section("Rulings", rulings),
  ];
}

function section(title, content) {
  const heading = h("h2", { id: newId() }, title);
  return h("section", { "aria-labelledby": heading.id }, heading, content);
}

function noConstants() {
  return h(
    "div",
    { class: "card stack" },
    h("p", {}, "This game has no constants yet. A constant is a number with a name."),
    h("p", {}, "Add lines like these under ", h("a", { href: addressOf(["rules"]) }, "Rules"), ":"),
    h("pre", {}, "constants:\n  sides: 12  # The die that everyone rolls."),
    h("p", {}, "Then write ", h("code", {}, "d(sides)"), " in a formula, and try other dice here."),
  );
}
