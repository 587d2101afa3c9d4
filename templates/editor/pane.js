// The pane beside the view: its tabs, and how wide it is.
//
// A tab is a module in pane/. Its `start(panel, tab)` fills the panel once, and may call
// `tab.setCount(number)`, `tab.select()` and `tab.isShown()`.

import { fill, h } from "./dom.js";
import * as changes from "./pane/changes.js";
import * as page from "./pane/page.js";
import * as problems from "./pane/problems.js";
import { store, stored } from "./storage.js";

export { keepInSight, showPage } from "./pane/page.js";

const TABS = [
  ["page", "Page", page],
  ["changes", "What changed", changes],
  ["problems", "Problems", problems],
];
const KEY_STEP = 3; // in hundredths of the window's width

const pane = document.getElementById("pane");
const list = document.getElementById("tabs");
const divider = document.getElementById("divider");
const toggle = document.getElementById("toggle-pane");

export function startPane() {
  for (const [name, title, module] of TABS) addTab(name, title, module);
  list.addEventListener("keydown", moveBetweenTabs);
  toggle.addEventListener("click", () => setOpen(pane.hidden));
  startDivider();
  selectTab("page");
  setOpen(stored("pane-is-open") ?? innerWidth >= 1000);
}

/** Bring a tab into sight. The panel of the one that is selected gets a "shown" event. */
export function selectTab(name) {
  for (const tab of list.children) {
    const isSelected = tab.id === `tab-${name}`;
    tab.setAttribute("aria-selected", isSelected);
    tab.tabIndex = isSelected ? 0 : -1;
    const panel = document.getElementById(tab.getAttribute("aria-controls"));
    panel.hidden = !isSelected;
    if (isSelected) panel.dispatchEvent(new Event("shown"));
  }
  if (pane.hidden) setOpen(true);
}

function addTab(name, title, module) {
  const select = () => selectTab(name);
  const count = h("span", { class: "count" });
  const ids = { tab: `tab-${name}`, panel: `panel-${name}` };
  const panel = h("div", {
    id: ids.panel,
    role: "tabpanel",
    "aria-labelledby": ids.tab,
    tabindex: 0,
  });
  const attributes = { id: ids.tab, role: "tab", "aria-controls": ids.panel, onclick: select };
  list.append(h("button", attributes, title, count));
  pane.append(panel);
  module.start(panel, {
    select,
    isShown: () => !pane.hidden && !panel.hidden,
    setCount(number, kind = "") {
      fill(count, number ? number.toLocaleString("en") : null).className = `count ${kind}`;
    },
  });
}

function moveBetweenTabs(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const tabs = [...list.children];
  const next = tabs.at((tabs.indexOf(event.target) + step) % tabs.length);
  next.focus();
  next.click();
}

function setOpen(isOpen) {
  pane.hidden = !isOpen;
  toggle.setAttribute("aria-expanded", isOpen);
  fill(toggle, isOpen ? "Hide preview" : "Show preview");
  store("pane-is-open", isOpen);
}

function startDivider() {
  const limit = (name) => Number(divider.getAttribute(`aria-value${name}`));
  const setWidth = (wanted) => {
    const width = Math.round(Math.min(limit("max"), Math.max(limit("min"), wanted)));
    divider.setAttribute("aria-valuenow", width);
    pane.style.setProperty("--width", `${width}vw`);
    store("pane-width", width);
  };
  divider.addEventListener("pointerdown", (event) => {
    divider.setPointerCapture(event.pointerId);
    event.preventDefault();
  });
  divider.addEventListener("pointermove", (event) => {
    if (divider.hasPointerCapture(event.pointerId)) setWidth(100 - (100 * event.x) / innerWidth);
  });
  divider.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: KEY_STEP, ArrowRight: -KEY_STEP }[event.key];
    if (step) setWidth(limit("now") + step);
  });
  setWidth(stored("pane-width") ?? limit("now"));
}
