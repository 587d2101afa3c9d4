// The website, the PDFs and the e-book: a button for each, its progress, and then its result.

import { get, post } from "../api.js";
import { counted, fill, h } from "../dom.js";
import { flush } from "../drafts.js";
import { problemCard } from "../problems.js";
import { onFiles, state } from "../state.js";
import { resultLinks, sizeOf } from "./publish/results.js";

const POLL_MS = 300;
const MOST_PROBLEMS = 20;
const GROUPS = [
  ["For the web", (name) => !name.includes(".")],
  ["For paper", (name) => name.endsWith(".pdf")],
  ["For e-readers", (name) => name.endsWith(".epub")],
];

export async function open(element, _route, signal) {
  const list = h("div", { class: "stack" });
  const said = h("p", { class: "unseen", role: "status" });
  let rows = [];
  let wasMaking = null;
  let timer;

  const refresh = async () => show(await get("publish", {}, signal));
  const press = async (name) => {
    if (name === wasMaking) return post("publish/cancel").then(refresh);
    await flush();
    return show(await post("publish/make", { name }, signal));
  };
  function show(publishing) {
    const { outputs, making, results } = publishing;
    if (String(outputs.map((each) => each.name)) !== String(rows.map((row) => row.name))) {
      rows = outputs.map((output) => outputRow(output, press));
      fill(list, GROUPS.map(group));
    }
    for (const row of rows) row.show(publishing);
    if (making !== wasMaking) {
      const end = results[wasMaking]?.address ? "It is ready." : "It was not made.";
      said.textContent = making ? "Making it." : end;
    }
    wasMaking = making;
    clearTimeout(timer);
    if (making) timer = setTimeout(refresh, POLL_MS);
  }
  const group = ([title, has]) =>
    h(
      "section",
      { class: "outputs" },
      h("h2", {}, title),
      h(
        "ul",
        {},
        rows.filter((row) => has(row.name)).map((row) => row.element),
      ),
    );

  fill(element, h("h1", {}, "Publish"), list, said);
  onFiles(refresh, signal);
  signal.addEventListener("abort", () => clearTimeout(timer));
  await refresh();
}

/** Its one button makes it or cancels that, and so keeps the focus. */
function outputRow({ name, title, about }, press) {
  const button = h("button", { onclick: () => press(name) });
  const bar = h("progress", { "aria-label": `Making: ${title}` });
  const task = h("span", { class: "hint" });
  const working = h("div", { class: "working" }, bar, task);
  const outcome = h("div", { class: "stack" });
  const words = h("div", { class: "grow" }, h("h3", {}, title), h("p", { class: "hint" }, about));
  const element = h("li", { class: "stack" }, h("div", { class: "row" }, words, button));
  element.append(working, outcome);
  let shown;

  function show({ making, progress, results }) {
    const isMaking = making === name;
    const result = isMaking ? undefined : results[name];
    const label = isMaking ? "Cancel" : result?.address ? "Make again" : "Make";
    button.textContent = label;
    button.setAttribute("aria-label", `${label}: ${title}`);
    button.disabled = Boolean(making) && !isMaking;
    working.hidden = !isMaking;
    if (isMaking) showProgress(progress);
    const isOld = result?.revision !== state.project.revision;
    const now = JSON.stringify([result, isOld]);
    if (now !== shown) fill(outcome, result && resultOf(result, title, isOld));
    shown = now;
  }
  function showProgress({ task: what, done, total }) {
    if (total > 1) Object.assign(bar, { max: total, value: done });
    else bar.removeAttribute("value");
    const [some, all] = [done, total].map((number) => number.toLocaleString("en"));
    task.textContent = total > 1 ? `${what}: ${some} of ${all}` : `${what}…`;
  }
  return { name, element, show };
}

function resultOf(result, title, isOld) {
  const cards = result.problems.slice(0, MOST_PROBLEMS).map(problemCard);
  if (!result.address) {
    if (isOld) return null; // its problems may have been mended
    return [h("p", {}, h("b", {}, "It was not made."), " Mend this, and try again."), cards];
  }
  const isFolder = result.size === null;
  const about = isOld ? "Made before your last change." : "Ready.";
  return [
    h(
      "div",
      { class: isOld ? "notice made warning" : "notice made success" },
      h("span", { class: "grow" }, about, !isFolder && ` ${sizeOf(result)}`),
      resultLinks(result, title),
      isFolder && h("p", { class: "hint" }, `To put it online, upload the folder ${result.path}`),
    ),
    cards.length > 0 &&
      h(
        "details",
        {},
        h("summary", {}, counted(result.problems.length, "warning")),
        h("div", { class: "stack" }, cards),
      ),
  ];
}
