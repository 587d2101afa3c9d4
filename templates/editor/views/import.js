// Importing a file: choose it, see and change how it will be read, and only then add it.

import { toast } from "../dialogs.js";
import { counted, fill, h } from "../dom.js";
import { problemNotice } from "../problems.js";
import { addressOf, go } from "../router.js";
import { onFiles } from "../state.js";
import { chosen, dropped, send } from "./import/files.js";
import { pasteRows } from "./import/paste.js";
import { added, ImportPlan } from "./import/plan.js";

export function open(element, route, signal) {
  const [into] = route.parts;
  const body = h("div", { class: "stack" });
  let plan = null;

  function offer(failure) {
    plan = null;
    fill(body, failure && h("div", { role: "alert" }, problemNotice(failure)), dropZone(read));
  }
  async function read(files) {
    if (!files.length) return;
    const bar = h("progress", { max: files.length, value: 0, "aria-label": "Reading" });
    fill(body, h("p", {}, `Reading ${counted(files.length, "file")}…`), bar);
    try {
      review(await send(files, () => bar.value++, signal));
    } catch (error) {
      offer(error);
    }
  }
  function review(source) {
    const button = h("button", { class: "primary", onclick: add });
    const failure = h("div", { role: "alert" });
    const heading = h("h2", { tabindex: -1 }, source.name);
    const another = h("button", { onclick: () => offer() }, "Choose another file");
    plan = new ImportPlan(source, { into }, button);
    fill(body, heading, plan.element, failure, h("div", { class: "row decide" }, button, another));
    heading.focus();
    async function add() {
      try {
        const outline = await plan.write();
        toast(added(outline));
        const target = outline.columns.length ? ["entries", outline.into] : null;
        go(addressOf(target ?? ["rules", ...outline.target.split("/")]));
      } catch (error) {
        fill(failure, problemNotice(error));
      }
    }
  }

  fill(element, h("h1", {}, "Import"), body);
  offer();
  onFiles(() => plan?.refresh(), signal);
  element.addEventListener("dragover", (event) => {
    event.preventDefault();
    element.classList.add("is-dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("is-dropping"));
  element.addEventListener("drop", async (event) => {
    event.preventDefault();
    element.classList.remove("is-dropping");
    await read(await dropped(event.dataTransfer));
  });
  const onPaste = async (event) => {
    if (plan || document.querySelector("dialog[open]")) return;
    const collection = into ?? "creatures";
    const text = event.clipboardData.getData("text/plain");
    if (text && (await pasteRows(collection, text))) go(addressOf(["entries", collection]));
  };
  document.addEventListener("paste", onPaste, { signal });
}

function dropZone(read) {
  const chooser = (label, attributes, style) => {
    const input = h("input", { type: "file", hidden: true, ...attributes });
    input.addEventListener("change", () => read(chosen(input)));
    return [h("button", { class: style, onclick: () => input.click() }, label), input];
  };
  return [
    h(
      "div",
      { class: "drop-zone stack" },
      h("h2", {}, "Drop a file or a folder here"),
      h("p", {}, "You will see how it is read before anything is added to your game."),
      h(
        "div",
        { class: "row" },
        chooser("Choose a file", { multiple: true }, "primary"),
        chooser("Choose a folder", { webkitdirectory: true }),
      ),
      h("p", { class: "hint" }, "Or copy some rows in a spreadsheet, and paste them here."),
    ),
    h(
      "ul",
      { class: "kinds" },
      h(
        "li",
        {},
        h("b", {}, "Spreadsheets:"),
        " Excel (.xlsx), CSV or TSV, with a row for each entry.",
      ),
      h(
        "li",
        {},
        h("b", {}, "Notes:"),
        " a long Markdown page, or a folder of them, as in Obsidian.",
      ),
      h("li", {}, h("b", {}, "Other programs:"), " their JSON or YAML, such as Foundry's."),
      h("li", {}, h("b", {}, "Tables to roll on:"), " in any of these, or in plain text."),
    ),
  ];
}
