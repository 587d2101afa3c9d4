// Constants that are being tried: the book follows them, but no file has them yet.

import { post } from "./api.js";
import { addStyles, fill, h } from "./dom.js";
import { flush } from "./drafts.js";
import { addressOf } from "./router.js";
import { onChange, state } from "./state.js";
import { store, stored } from "./storage.js";

const TYPED = "typed-constants";
const endings = new EventTarget();
const banner = h("section", { id: "trial", class: "banner", "aria-label": "Not saved" });
let queue = Promise.resolve();

/** What has been typed for each name, which the server may not have, or may have refused. */
export const typedValues = () => stored(TYPED) ?? {};

export const noteTyped = (name, text) => store(TYPED, { ...typedValues(), [name]: text });

export const tryValue = (name, text) => inTurn("constants/try", { name, text });

export const keep = (names) => end("constants/keep", names);

export const putBack = (names) => end("constants/put-back", names);

/** Call `listener` with the names whose trial this tab has ended, either way. */
export function onEnded(listener, signal) {
  endings.addEventListener("ended", (event) => listener(event.detail), { signal });
}

/** It is along the bottom, so that its coming moves no field from under the pointer. */
export function startTrialBanner() {
  addStyles("trial");
  document.getElementById("pane").after(banner);
  onChange(() => state.project.tried, drawBanner);
  drawBanner();
}

export function forgetTyped(names) {
  const rest = Object.entries(typedValues()).filter(([name]) => !names.includes(name));
  store(TYPED, Object.fromEntries(rest));
}

async function end(route, names) {
  await inTurn(route, { names });
  forgetTyped(names);
  endings.dispatchEvent(new CustomEvent("ended", { detail: names }));
}

/** The server must get these in the order that they were made. */
function inTurn(route, value) {
  const call = queue.then(() => post(route, value));
  queue = call.catch(() => null);
  return call;
}

function drawBanner() {
  const tried = Object.entries(state.project.tried);
  const values = tried.map(([name, text]) => `${name} = ${text}`).join(", ");
  const all = tried.length > 1 ? " all" : "";
  const words = [
    h("b", {}, "You are trying "),
    h("a", { href: addressOf(["constants"]), class: "mono" }, values),
    ". The preview follows it, but it is not saved or published.",
  ];
  document.body.classList.toggle("trying", tried.length > 0);
  banner.hidden = tried.length === 0;
  fill(
    banner,
    !banner.hidden && [
      h("span", { class: "grow" }, words),
      h("button", { class: "primary", onclick: () => endAll(keep) }, `Keep${all}`),
      h("button", { onclick: () => endAll(putBack) }, `Put${all} back`),
    ],
  );
}

async function endAll(way) {
  await flush();
  await way(Object.keys({ ...state.project.tried, ...typedValues() }));
  document.getElementById("view").focus();
}
