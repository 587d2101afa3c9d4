// One file in the editor, with its problems in it and its page beside it.

import { isCompleting } from "../../code/language.js";
import { goToNextProblem, markProblems, marksOf } from "../../code/marks.js";
import { counted, fill, h } from "../../dom.js";
import { keepInSight, showPage } from "../../pane.js";
import { addressOf, go, readdress } from "../../router.js";
import { onState, state } from "../../state.js";
import { store, stored } from "../../storage.js";
import { textEditor } from "./editor.js";
import { deleteFile, renameFile } from "./file-actions.js";
import { jumpBox } from "./jump.js";
import { obstacleNotice } from "./obstacles.js";
import { addressOfFile, shortName } from "./outline.js";
import { pictureButton } from "./pictures.js";
import { SyncedText } from "./saving.js";

const QUIET_MS = 1200; // new problems wait for so long a pause in the typing

const setTyping = (isOn) => document.body.classList.toggle("is-typing", isOn);
const isTyping = () => document.body.classList.contains("is-typing");

export async function openFile(kind, element, route, outline, signal) {
  const path = route.parts.join("/");
  const [name, address] = [shortName(kind, path), addressOfFile(kind, path)];
  const listing = addressOf([kind.view]);
  const heading = h("h1", { title: path }, h("a", { href: listing }, kind.title), " / ", name);
  const text = await SyncedText.open(path, { label: name, address });
  if (!text) {
    fill(element, heading, h("p", { class: "empty" }, `There is no ${kind.noun} “${name}” now.`));
    return;
  }

  const obstacle = h("div", { role: "alert" });
  const problemCount = h("button", { onclick: () => goToNextProblem(editor.view), hidden: true });
  let [quietTimer, marked, followed, shownObstacle] = [null, null, null, null];

  function onType(typed) {
    text.typed(typed);
    waitForQuiet();
  }

  function waitForQuiet() {
    setTyping(true);
    clearTimeout(quietTimer);
    quietTimer = setTimeout(() => {
      if (isCompleting(editor.view)) return waitForQuiet();
      setTyping(false);
      showProblems();
    }, QUIET_MS);
  }

  function onUpdate(update) {
    const marks = marksOf(update.state);
    if (marks !== marksOf(update.startState)) drawCount(problemCount, marks);
    if (!update.selectionSet) return;
    store(`line/${path}`, editor.line());
    follow();
  }

  /** Only those of the text as it is now. Until then the old marks move along with it. */
  function showProblems() {
    const { problems, problems_revision } = state.project;
    const isCurrent = text.isSaved && problems_revision >= text.revision;
    if (!isCurrent || isTyping() || signal.aborted) return;
    const own = problems.filter((problem) => problem.path === path);
    const key = JSON.stringify([own, text.revision]);
    if (key === marked && own.length === marksOf(editor.view.state).length) return;
    marked = key;
    markProblems(editor.view, own);
  }

  function follow() {
    if (!text.isSaved || outline.revision < text.revision || signal.aborted) return;
    const wanted = outline.addressAt(path, editor.line());
    if (wanted && wanted !== followed) showPage(wanted);
    followed = wanted;
    keepInSight(kind.wordsShown?.(editor.view.state.doc.line(editor.line()).text));
  }

  function showObstacle() {
    const key = JSON.stringify(text.obstacle);
    if (key === shownObstacle) return;
    shownObstacle = key;
    fill(obstacle, text.obstacle && obstacleNotice(text, listing, () => editor.view.focus()));
  }

  const editor = await textEditor({ kind, label: name, text: text.text, onType, onUpdate }, signal);
  if (signal.aborted) return;
  const jumpTo = (to, line) =>
    to === path ? editor.goTo(line) : go(addressOfFile(kind, to, line));
  const action = (label, run) => h("button", { class: "quiet", onclick: run }, label);
  fill(
    element,
    h("div", { class: "row file-top" }, heading, jumpBox(outline, jumpTo, path)),
    obstacle,
    editor.view.dom,
    h(
      "div",
      { class: "row file-bottom" },
      problemCount,
      h("span", { class: "hint grow" }, "Ctrl+Space lists what fits."),
      kind.takesPictures && pictureButton(element, editor, path),
      action("Rename", () => renameFile(kind, text)),
      action("Delete", () => deleteFile(kind, text)),
    ),
  ).classList.add("text-file");
  for (const listener of [showObstacle, showProblems, follow]) {
    text.addEventListener("change", listener);
  }
  outline.addEventListener("change", follow);
  onState(showProblems, signal);
  signal.addEventListener("abort", () => {
    clearTimeout(quietTimer);
    setTyping(false);
    keepInSight();
  });
  text.connect(editor, signal);
  editor.goTo(Number(route.query.get("line")) || (stored(`line/${path}`) ?? 1));
  readdress(address); // so that a link to the same line leads there again
  showProblems();
}

function drawCount(button, marks) {
  const severity = marks.some((mark) => mark.severity === "error") ? "error" : "warning";
  fill(button, counted(marks.length, "problem"));
  Object.assign(button, {
    className: severity,
    hidden: !marks.length,
    title: "Go to the next (F8)",
  });
}
