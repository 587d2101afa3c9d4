// The bar along the top: the game's title, whether all is saved, and undo.

import { post } from "./api.js";
import { toast } from "./dialogs.js";
import { h, update } from "./dom.js";
import { drafts, dropDraft, flush, onDrafts } from "./drafts.js";
import { latestRevision, onState, state, until } from "./state.js";

const OVERDUE_MS = 4000; // a draft that is still unsaved after this long is stuck
const OFFLINE = {
  off: 'The editor has stopped. Run "srdgen edit" again. What you type is kept in this browser.',
  moved: "The editor has been started again. Go on in its new tab, where your typing is waiting.",
};

const byId = (id) => document.getElementById(id);

export function startHeader() {
  byId("undo").addEventListener("click", undo);
  byId("redo").addEventListener("click", redo);
  addEventListener("keydown", onKey);
  onState(draw);
  onDrafts(draw);
  setInterval(draw, OVERDUE_MS / 2);
  draw();
}

/** Show a notice across the top until it is replaced. With no `content`, it is removed. */
function banner(name, content) {
  const old = byId(`banner-${name}`);
  const next =
    content && h("div", { id: `banner-${name}`, class: "banner", role: "status" }, content);
  if (!next) old?.remove();
  else if (!old) byId("banners").append(next);
  else if (!old.isEqualNode(next)) old.replaceWith(next);
}

/** Tell of a step that has just been taken, with an Undo button that can undo no other. */
export async function toastWithUndo(content) {
  const made = await latestRevision();
  const close = toast(content, { action: { label: "Undo", run: undo } });
  until(({ revision }) => revision > made).then(close);
}

const undo = () => travel("undo", "Undone");

const redo = () => travel("redo", "Done again");

async function travel(way, done) {
  await flush();
  toast(`${done}: ${await post(`project/${way}`)}`);
}

function onKey(event) {
  if (!(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  const hasOwnUndo = event.target.closest("input, textarea, [contenteditable], dialog");
  if (key === "s") flush().then(() => drafts().length || toast("All is saved as you type."));
  else if (hasOwnUndo || !["y", "z"].includes(key)) return;
  else byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
  event.preventDefault();
}

function draw() {
  const { project, outline, connection } = state;
  document.title = `${outline.title} · srdgen`;
  update(byId("game-title"), outline.title);
  byId("game-title").title = project.folder;
  for (const [way, word] of Object.entries({ undo: "Undo", redo: "Redo" })) {
    byId(way).disabled = !project[way] || connection !== "on";
    byId(way).title = project[way] ? `${word}: ${project[way]}` : "";
  }
  const waiting = drafts();
  const overdue = waiting.filter((draft) => Date.now() - draft.at > OVERDUE_MS);
  const isStuck = overdue.length > 0 || connection !== "on";
  update(byId("saved"), waiting.length ? (isStuck ? "Not saved" : "Saving…") : "Saved");
  byId("saved").className = waiting.length ? (isStuck ? "stuck" : "") : "done";
  banner("offline", OFFLINE[connection]);
  const elsewhere = overdue.filter((draft) => !location.hash.startsWith(draft.address));
  banner("drafts", connection === "on" && elsewhere.length > 0 && unsentNotice(elsewhere[0]));
}

function unsentNotice({ key, label, address }) {
  return [
    h("span", {}, `Some of your typing in ${label} is not saved yet.`),
    h("a", { href: address }, "Open it"),
    h("button", { class: "quiet", onclick: () => dropDraft(key) }, "Discard it"),
  ];
}
