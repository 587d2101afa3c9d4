// The tab with the real page. Each new edition loads out of sight, and then takes the old one's
// place, so nothing flickers. A page may hold any script: what it says is only an address in the
// book and a number.

import { counted, fill, h } from "../dom.js";
import { onChange, onState, state } from "../state.js";

const SANDBOX = "allow-scripts allow-same-origin allow-forms allow-downloads allow-popups";
const SLOW_MS = 700; // a shorter build is not worth a word

const stage = h("div", { class: "stage" });
const status = h("div", { class: "page-status", role: "status" });
const outside = h(
  "a",
  { target: "_blank", rel: "noopener noreferrer", class: "open-page" },
  "Open in a tab",
);
let spot = { address: "index.html" };
let shown = null;
let loading = null;
let inSight;

/** `address` is from the top of the site, as in "bestiary/wolf.html", and may end in "#heading". */
export function showPage(address) {
  const [page, anchor] = address.split("#");
  const next = { address: normal(page), heading: anchor && decodeURIComponent(anchor) };
  const isSamePage = next.address === spot.address;
  if (isSamePage && !next.heading) return;
  spot = next;
  if (isSamePage && shown && !loading) shown.contentWindow.postMessage(next, "*");
  else load();
}

/** Keep the paragraph that has these words in sight, in this edition and the next ones. */
export function keepInSight(words) {
  if (words === inSight) return;
  inSight = words;
  if (!loading) shown?.contentWindow.postMessage({ words }, "*");
}

export function start(panel) {
  fill(panel, status, stage, outside);
  addEventListener("message", onMessage);
  onChange(() => state.project.edition, load);
  onState(drawStatus);
  drawStatus();
  load();
}

function load() {
  if (!state.project.edition) return;
  loading?.remove();
  const src = state.project.book + spot.address;
  const name = JSON.stringify({ heading: spot.heading, scrollY: spot.scrollY });
  const frame = h("iframe", {
    src,
    name,
    title: "The page in the book",
    sandbox: SANDBOX,
    class: "loading",
  });
  frame.addEventListener("load", () => reveal(frame));
  loading = frame;
  stage.append(frame);
  outside.href = src;
}

function reveal(frame) {
  if (frame !== loading) return;
  shown?.remove();
  [shown, loading] = [frame, null];
  frame.classList.remove("loading");
  frame.contentWindow.postMessage({ words: inSight }, "*");
}

function onMessage({ source, data }) {
  const frame = loading ?? shown;
  if (!frame || source !== frame.contentWindow) return;
  const { book } = state.project;
  if (typeof data?.href !== "string" || !data.href.startsWith(book)) return;
  spot = { address: normal(data.href.slice(book.length)), scrollY: Number(data.scrollY) };
  outside.href = book + spot.address;
  if (data.isReady) reveal(frame);
}

/** One spelling of an address, with no way out of the book. */
const normal = (address) =>
  new URL(`./${address}`, "http://book/").pathname.slice(1) || "index.html";

let slowTimer = null;

function drawStatus() {
  const { is_building, edition, problems, progress } = state.project;
  const errors = problems.filter((problem) => problem.severity === "error");
  const say = (...content) => {
    const next = h("div", {}, content);
    if (!status.firstChild?.isEqualNode(next)) fill(status, content.length > 0 && next);
  };
  const sayBuilding = () => {
    const { task, done, total } = state.project.progress ?? progress ?? {};
    say(h("progress", total ? { value: done, max: total } : {}), `${task ?? "Making the book"}…`);
    status.querySelector("progress").setAttribute("aria-label", "Progress");
  };
  stage.classList.toggle("outdated", errors.length > 0);
  status.classList.toggle("error", errors.length > 0);
  status.classList.toggle("alone", !edition);
  if (!is_building || errors.length) {
    clearTimeout(slowTimer);
    slowTimer = null;
  }
  if (errors.length) {
    const wait = edition ? "This page is from before it." : "The book shows when it is mended.";
    const onclick = () => document.getElementById("tab-problems").click();
    say(
      h("span", {}, h("b", {}, errors[0].message), ` ${wait}`),
      h("button", { onclick }, `See ${counted(errors.length, "problem")}`),
    );
  } else if (!is_building) say();
  else if (!edition || status.querySelector("progress")) sayBuilding();
  else slowTimer ??= setTimeout(sayBuilding, SLOW_MS);
}
