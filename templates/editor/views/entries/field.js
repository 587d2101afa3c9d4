// One field of the form: its control, what it comes to, its problems, and any clash.

import { fill, h, update } from "../../dom.js";
import { addressOfLine, problemNotice } from "../../problems.js";
import { control, focusIn, isWide, labelled } from "./controls.js";
import { pictureControl } from "./picture.js";
import { fallbackOf, holdsItems, holdsWords, isSame, textOf } from "./values.js";

const LOCKED = {
  shared: "Something else is copied from this, and would change with it.",
  shape: "This is written in a way that the form cannot show.",
};
const MARKDOWN = "Write *italic*, **bold**, or [[a name]] to link to an entry or a term.";

export class FormField {
  #field;
  #collection;
  #saver;
  #entry = null;
  #saved = null; // the value in the file, as this field's author has last seen it
  #drawn = null; // what the control was made for, or has since been given
  #computed = null;
  #input = null;
  #below = h("div", { class: "below" });
  #trouble = h("div", { role: "alert" });

  constructor(field, collection, saver) {
    this.#field = field;
    this.#collection = collection;
    this.#saver = saver;
    this.element = h("div", { class: "field", "data-key": field.key });
  }

  show(entry) {
    const { key } = this.#field;
    const saved = entry.values[key] ?? null;
    const before = this.#entry;
    const isAsBefore = (part) => isSame(before[part][key], entry[part][key]);
    const isDrawn = before && isAsBefore("inherited") && isAsBefore("locked");
    const isUnchanged = this.#change
      ? isSame(this.#change.value, this.#drawn)
      : isSame(saved, this.#saved);
    [this.#entry, this.#saved] = [entry, saved];
    if (!isDrawn || !isUnchanged) this.#draw();
    else this.#describe();
  }

  /** After a save, which leaves what is typed as it is, even to a space at its end. */
  showSaved(values, sent) {
    const { key } = this.#field;
    if (key in values) this.#saved = values[key];
    const isFromAnotherTab =
      key in values && !this.#change && !isSame(sent[key].value, this.#drawn);
    if (isFromAnotherTab) this.#draw();
    else this.#describe();
  }

  showComputed(computed) {
    this.#computed = computed;
    this.#describe();
  }

  get #change() {
    return this.#saver.changes(this.#entry?.name)[this.#field.key];
  }

  #draw() {
    const [field, { name, locked }] = [this.#field, this.#entry];
    const value = this.#change ? this.#change.value : this.#saved;
    const fallback = fallbackOf(field, this.#entry);
    const onChange = (next, { redraw } = {}) => {
      this.#drawn = next;
      this.#saver.type(name, field.key, next, this.#saved);
      if (redraw) this.#draw();
    };
    const make = locked[field.key] ? readOnly : field.kind === "picture" ? pictureControl : control;
    const made = make({ field, value, fallback, onChange, collection: this.#collection, name });
    const hadFocus = this.element.contains(document.activeElement);
    [this.#drawn, this.#input] = [value, made.input];
    fill(this.element, labelled(field.label, made, this.#below), this.#trouble);
    this.element.classList.toggle("wide", isWide(field, value) || Boolean(locked[field.key]));
    this.#describe();
    if (hadFocus) focusIn(this.element);
  }

  #describe() {
    if (!this.#entry) return;
    const problems = this.#entry.problems[this.#field.key] ?? [];
    const notices = problems.map(({ message, severity }) =>
      h("p", { class: `problem ${severity}` }, message),
    );
    const hint = !problems.length || this.#entry.locked[this.#field.key] ? this.#hint() : null;
    update(this.#below, [hint && h("p", { class: "hint" }, hint), notices]);
    this.#input?.setAttribute(
      "aria-invalid",
      problems.some((e) => e.severity === "error"),
    );
    const trouble = this.#saver.trouble(this.#entry.name, this.#field.key);
    this.element.classList.toggle("unsaved", Boolean(trouble));
    update(this.#trouble, trouble && (trouble.isClash ? this.#clash() : this.#refusal(trouble)));
  }

  #hint() {
    const [field, { locked, inherited, path, line }] = [this.#field, this.#entry];
    const inRules = (label) => h("a", { href: addressOfLine(path, line) }, label);
    if (locked[field.key])
      return [LOCKED[locked[field.key]], " ", inRules("Change it under Rules")];
    if (field.kind === "markdown" && !inherited[field.key]) return MARKDOWN;
    const isLeftOut = this.#saved === null;
    const shown = this.#saved ?? fallbackOf(field, this.#entry);
    const comesTo = field.kind === "switch" ? "" : computedText(this.#computed, shown);
    if (isLeftOut && field.key in inherited)
      return [inRules("Inherited"), comesTo && `, and ${comesTo}`];
    if (isLeftOut && shown?.length && !["switch", "choice"].includes(field.kind)) {
      return comesTo ? `Default, which ${comesTo}` : "Default";
    }
    if (isLeftOut && ["roll", "hit dice"].includes(field.kind)) return `Such as ${field.example}`;
    return comesTo ? comesTo[0].toUpperCase() + comesTo.slice(1) : null;
  }

  #clash() {
    const [{ name }, { key }] = [this.#entry, this.#field];
    const theirs = textOf(this.#field, this.#saved);
    const useMine = () => {
      focusIn(this.element);
      return this.#saver.insist(name, key, this.#saved);
    };
    return h(
      "div",
      { class: "notice warning" },
      h("p", {}, `Another program or tab has ${theirs ? "changed this to:" : "emptied this."}`),
      theirs ? h("blockquote", {}, theirs) : null,
      h(
        "div",
        { class: "row" },
        h("button", { onclick: useMine }, "Use mine"),
        h("button", { onclick: () => this.#discard() }, "Use theirs"),
      ),
    );
  }

  #refusal({ error }) {
    const discard = h("button", { onclick: () => this.#discard() }, "Discard my change");
    return h("div", { class: "stack" }, problemNotice(error), h("div", {}, discard));
  }

  #discard() {
    this.#saver.discard(this.#entry.name, this.#field.key);
    this.#draw();
  }
}

function readOnly({ field, value, fallback }) {
  const isLong = holdsItems(field) || holdsWords(field) || field.kind === "markdown";
  const input = h(
    "textarea",
    { readonly: true, rows: isLong ? 2 : 1 },
    textOf(field, value ?? fallback),
  );
  return { element: input, input };
}

/** "comes to 2d6, which averages 7", less whatever `typed` says already. */
function computedText(computed, typed) {
  if (!computed || typeof typed !== "string") return "";
  const { text, dice, average } = computed;
  const bare = (roll) => roll.replaceAll(" ", "").replace(/\b1d/g, "d");
  const roll = dice || text;
  const parts = [
    bare(roll) !== bare(typed) && `comes to ${roll}`,
    average && average !== roll && `averages ${average}`,
  ];
  return parts.filter(Boolean).join(" and ");
}
