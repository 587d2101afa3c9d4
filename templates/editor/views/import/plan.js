// What an import would do, with the controls that change it. The server plans again at each choice.

import { post } from "../../api.js";
import { counted, countedEntries, fill, h } from "../../dom.js";
import { problemCard, problemNotice } from "../../problems.js";
import { checkbox, intoField, isTables, moreOptions, select } from "./options.js";

const MOST_PROBLEMS = 30;
const OURS = ""; // the menu's value for the importer's own proposal, such as a new field
const TAKE_MANY = ["tags", "description", "notes", "skip", "new:roll", "new:text"];

export class ImportPlan {
  #source;
  #choices;
  #button;
  #isPasted;
  #request = new AbortController();
  #isWriting = false;
  #outline = null;
  #own = new Map(); // by column, the last destination that was the importer's own
  #more = h("details", {});

  /** `button` is the one that will call `write`. Its label and state are kept up to date. */
  constructor(source, choices, button, { isPasted = false } = {}) {
    this.element = h(
      "div",
      { class: "stack import-plan" },
      h("progress", { "aria-label": "Reading" }),
    );
    this.#choices = choices;
    this.#button = fill(button, "Add");
    this.#isPasted = isPasted;
    this.read(source, choices.asked ?? {});
  }

  read({ batch, name }, asked) {
    this.#source = { batch, name };
    return this.#choose({ asked });
  }

  async refresh() {
    if (this.#isWriting) return;
    this.#request.abort();
    this.#request = new AbortController();
    this.#button.disabled = true;
    this.element.setAttribute("aria-busy", "true");
    try {
      const { outline, problems } = await post(
        "import/preview",
        this.#wanted(),
        this.#request.signal,
      );
      this.#outline = outline;
      this.#show(outline, problems);
    } catch (error) {
      if (error.name === "AbortError") return;
      const into = this.#outline && !this.#isPasted && this.#intoField(this.#outline);
      fill(this.element, into, problemNotice(error));
    }
    this.element.removeAttribute("aria-busy");
  }

  /** It settles with the outline of what was added. */
  async write() {
    this.#isWriting = this.#button.disabled = true;
    try {
      return await post("import/write", this.#wanted());
    } catch (error) {
      this.#isWriting = this.#button.disabled = false;
      throw error;
    }
  }

  #wanted = () => ({ ...this.#source, choices: this.#choices });

  #choose = (changes) => {
    this.#choices = { ...this.#choices, ...changes };
    return this.refresh();
  };

  #intoField = (outline) => intoField(outline, this.#choose);

  #show(outline, problems) {
    const focused =
      this.element.contains(document.activeElement) && document.activeElement.dataset.id;
    const errors = problems.filter((each) => each.severity === "error");
    const warnings = problems.filter((each) => each.severity !== "error");
    const more = moreOptions(this.#source.name, outline, this.#choices, this.#choose);
    fill(this.#more, h("summary", {}, "More options"), h("div", { class: "stack" }, more));
    fill(
      this.element,
      !this.#isPasted && this.#intoField(outline),
      h("div", { role: "alert", class: "stack" }, errors.slice(0, MOST_PROBLEMS).map(problemCard)),
      !errors.length && h("p", { role: "status" }, consequence(outline, warnings)),
      this.#switch(outline),
      this.#columns(outline),
      outline.samples.length > 0 && h("h3", {}, sampleHeading(outline)),
      outline.samples.map(sampleTable),
      warnings.slice(0, MOST_PROBLEMS).map(problemCard),
      changeList(outline.changes),
      !this.#isPasted && this.#more,
    );
    const controls = [...this.element.querySelectorAll("[data-id]")];
    controls.find((control) => control.dataset.id === focused)?.focus();
    this.#button.disabled = errors.length > 0 || !outline.count;
    this.#button.textContent = outline.count
      ? `Add ${countedEntries(outline.count, outline)}`
      : "Add";
  }

  #columns({ columns, destinations }) {
    if (!columns.length) return null;
    const row = (column) => {
      const { name, heading, samples, goes_to } = column;
      if (goes_to.value === OURS) this.#own.set(name, goes_to.label);
      else if (!(name in this.#choices.asked)) this.#own.delete(name);
      const hasNoLabel = /^Column \d+$/.test(heading); // for a new field to take
      const options = destinations
        .filter(({ value }) => !(hasNoLabel && value.startsWith("new:")))
        .map(({ value, label }) => [value, label]);
      if (this.#own.has(name)) options.unshift([OURS, this.#own.get(name)]);
      const send = (value) => this.#send(name, value);
      return h(
        "tr",
        {},
        h("th", { scope: "row" }, heading, h("p", { class: "hint" }, samples.join(" · "))),
        h("td", {}, select(`column ${name}`, options, goes_to.value, send, `${heading} goes to`)),
      );
    };
    return table("plain columns", ["Column", "Goes to"], columns.map(row));
  }

  /** A field holds one column, so any that was sent there before is free again. */
  #send(column, destination) {
    const others = Object.entries(this.#choices.asked).filter(
      ([other, its]) => other !== column && (its !== destination || TAKE_MANY.includes(its)),
    );
    const own = destination === OURS ? [] : [[column, destination]];
    this.#choose({ asked: Object.fromEntries([...others, ...own]) });
  }

  #switch({ into, columns, accepts_fields, samples }) {
    if (isTables(into)) {
      const isSplit = Boolean(this.#choices.split_columns);
      const hasColumns = into === "roll_tables" && samples.some((e) => e.headings.length > 2);
      const split = (split_columns) => this.#choose({ split_columns });
      return (isSplit || hasColumns) && checkbox("Roll for each column by itself", isSplit, split);
    }
    const hasNotes = columns.some((column) => column.goes_to.value === "notes");
    const isDescribed = columns.some((column) => column.goes_to.value === "description");
    const accept = (accept_fields) => this.#choose({ accept_fields });
    const label = "Give the game new fields, in place of notes";
    return (accepts_fields || hasNotes || isDescribed) && checkbox(label, accepts_fields, accept);
  }
}

export const added = (outline) =>
  `Added ${countedEntries(outline.count, outline)}. Undo takes the whole import back.`;

function sampleHeading({ into, count, samples }) {
  const shown = isTables(into) ? samples.length : samples[0].rows.length;
  return shown < count ? `The first ${shown} of ${count.toLocaleString("en")}` : "What is added";
}

function consequence({ count, target, pictures, already_there }, warnings) {
  if (!count) return "There is nothing to add: your game has all of these already.";
  const copies = pictures ? `, with ${counted(pictures, "picture")}` : "";
  const skipped = already_there ? ` Your game has ${already_there} more of them already.` : "";
  const see = warnings.length ? ` See ${counted(warnings.length, "warning")} below.` : "";
  return `They will go in a new file, ${target}${copies}.${skipped}${see}`;
}

function sampleTable({ title, headings, rows }) {
  const row = (cells) =>
    h(
      "tr",
      {},
      cells.map((cell) => h("td", {}, cell)),
    );
  const sample = table("plain", headings, rows.map(row));
  if (title) sample.prepend(h("caption", {}, title));
  return h(
    "div",
    { class: "sample", tabindex: 0, role: "group", "aria-label": title || "Sample" },
    sample,
  );
}

function changeList(changes) {
  if (!changes.length) return null;
  const list = h(
    "ul",
    {},
    changes.map((change) => h("li", {}, change)),
  );
  return h(
    "details",
    {},
    h("summary", {}, `${counted(changes.length, "change")} on the way`),
    list,
  );
}

function table(style, headings, rows) {
  const top = h(
    "tr",
    {},
    headings.map((heading) => h("th", { scope: "col" }, heading)),
  );
  return h("table", { class: style }, h("thead", {}, top), h("tbody", {}, rows));
}
