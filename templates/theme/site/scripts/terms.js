// Shows what a term means, beside its link, on hover, focus or tap.
// The listeners are on the document, so they also serve links that a script adds later.

import { DEFINITIONS } from "./definitions.js";
import { element } from "./page.js";

const MARGIN = 8; // in pixels, from the edges of the window
const GAP = 6; // in pixels, from the link
const HOVER_DELAY = 200; // in milliseconds; it also lets the pointer cross the gap

// In an address, the letters of an anchor such as "term--сглаз" are percent-encoded.
const BY_HASH = new Map(
  Object.entries(DEFINITIONS).map(([anchor, definition]) => [`#${encodeURI(anchor)}`, definition]),
);

const tip = element("div", "srd-tip md-typeset");
tip.id = "srd-tip";
tip.setAttribute("role", "tooltip");

let shownFor = null;
let timer;
let isTouch = false;

/** The link to a term that `target` is part of, if there is one. */
function termLink(target) {
  const link = target.closest?.("a[href*='#term--']");
  return link && definitionOf(link) && !link.closest(".md-search, .srd-tip-name") ? link : null;
}

function definitionOf(link) {
  return BY_HASH.get(link.hash);
}

/** A term in the tip itself takes the tip over, which stays beside the first link. */
function show(link) {
  const { name, html } = definitionOf(link);
  const glossary = link.href;
  const meaning = element("div", "");
  // Its addresses are relative to the glossary. A template loads no picture while we correct them.
  const parsed = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  for (const attribute of ["href", "src"]) {
    for (const each of parsed.querySelectorAll(`[${attribute}]`)) {
      const address = each.getAttribute(attribute);
      if (!/^\w+:/.test(address)) each.setAttribute(attribute, new URL(address, glossary));
    }
  }
  meaning.append(parsed);
  if (!tip.contains(link)) {
    hide();
    shownFor = link;
    link.setAttribute("aria-describedby", tip.id);
    (link.closest("dialog, main") ?? document.body).append(tip);
  }
  const heading = Object.assign(element("a", "srd-tip-name", name), { href: glossary });
  tip.replaceChildren(heading, meaning);
  tip.dir = "auto";
  place();
}

function hide() {
  clearTimeout(timer);
  shownFor?.removeAttribute("aria-describedby");
  shownFor = null;
  tip.remove();
}

/** Under the link if it fits there, or else on the side that has more room. */
function place() {
  if (!shownFor) return;
  const link = shownFor.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const top = Math.max(
    0,
    document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0,
  );
  if (!shownFor.isConnected || link.bottom < top || link.top > clientHeight) {
    hide();
    return;
  }
  const below = clientHeight - link.bottom - GAP - MARGIN;
  const above = link.top - top - GAP - MARGIN;
  const isBelow = tip.scrollHeight < below || below >= above;
  tip.style.maxHeight = `${isBelow ? below : above}px`;
  const left = Math.min(link.left, clientWidth - tip.offsetWidth - MARGIN);
  tip.style.left = `${Math.max(MARGIN, left)}px`;
  tip.style.top = `${isBelow ? link.bottom + GAP : link.top - GAP - tip.offsetHeight}px`;
}

function onPointerOver({ target, pointerType }) {
  if (pointerType !== "mouse") return;
  clearTimeout(timer);
  const link = termLink(target);
  if (tip.contains(target) || link === shownFor) return;
  if (link) timer = setTimeout(show, HOVER_DELAY, link);
  else if (shownFor !== document.activeElement) timer = setTimeout(hide, HOVER_DELAY);
}

/** A tap shows the meaning, and a second hides it. A click or Enter follows the link. */
function onClick(event) {
  const link = termLink(event.target);
  if (link && isTouch) {
    event.preventDefault();
    event.stopPropagation();
    if (link === shownFor) hide();
    else show(link);
  } else if (!tip.contains(event.target) || event.target.closest("a")) {
    setTimeout(hide); // a link that has left the page cannot be followed
  }
}

function onPointerDown({ target, pointerType }) {
  isTouch = pointerType !== "mouse";
  // Safari on a phone sends no click for a tap on plain text.
  if (!tip.contains(target) && !termLink(target)) hide();
}

function onFocus({ target }) {
  if (tip.contains(target) || isTouch) return;
  const link = termLink(target);
  if (link) show(link);
  else hide();
}

function onKey({ key }) {
  isTouch = false;
  if (key === "Escape") hide();
}

document.addEventListener("pointerover", onPointerOver);
document.addEventListener("pointerdown", onPointerDown);
document.addEventListener("click", onClick, true);
document.addEventListener("focusin", onFocus);
document.addEventListener("keydown", onKey, true);
document.addEventListener("scroll", place, { capture: true, passive: true });
window.addEventListener("resize", place);
