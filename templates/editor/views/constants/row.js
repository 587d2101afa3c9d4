// One constant, rung or ruling.

import { fill, h, newId, update } from "../../dom.js";
import { onFlush } from "../../drafts.js";
import { addressOfLine } from "../../problems.js";
import { state } from "../../state.js";
import { forgetTyped, keep, noteTyped, putBack, tryValue, typedValues } from "../../trial.js";

const PAUSE_MS = 350;
const LONGEST_SHORT_VALUE = 8;
const LONGEST_LINE = 54;
const WHOLE_NUMBER = /^-?\d{1,15}$/;

export const constantRow = (constant, signal) =>
  constant.text === null ? plainRuling(constant) : new ValueRow(constant, signal);

function plainRuling({ name, label }) {
  const says = h("p");
  const link = h("a", { "aria-label": `Edit ${label}` }, "Edit");
  const words = h("div", {}, h("b", {}, label), says);
  return {
    element: h("li", {}, words, link),
    showSaved: ({ path, line }) => link.setAttribute("href", addressOfLine(path, line)),
    showValues: (values) => fill(says, values.says[name]),
    ended: () => null,
  };
}

class ValueRow {
  constructor(constant, signal) {
    const { name, label } = constant;
    this.name = name;
    this.timer = null;
    this.refusal = null; // why the server would not try what is typed
    this.problems = []; // in working out its value
    this.help = h("p", { class: "hint", id: newId() });
    this.says = h("p");
    this.worth = h("p", { class: "hint worth" });
    this.failure = h("div", { role: "alert", id: newId() });
    this.was = h("span", { class: "grow" });
    this.input = h(constant.text.length > LONGEST_LINE ? "textarea" : "input", {
      id: newId(),
      class: "mono",
      autocomplete: "off",
      spellcheck: "false",
      "aria-describedby": `${this.help.id} ${this.failure.id}`,
      oninput: () => this.typed(),
      onkeydown: (event) => this.onKey(event),
    });
    this.steppers = [-1, 1].map((step) => this.stepper(step, label));
    this.keeper = h("button", { class: "primary", onclick: () => this.end(keep) }, "Keep");
    const returner = h("button", { onclick: () => this.end(putBack) }, "Put back");
    this.trial = h("div", { class: "row trial" }, this.was, this.keeper, returner);
    const title = h("label", { for: this.input.id }, label);
    this.element = h(
      "li",
      {},
      h("div", {}, title, " ", h("code", { class: "hint" }, name), this.help, this.says),
      h("div", { class: "value" }, this.steppers[0], this.input, this.steppers[1]),
      [this.worth, this.failure, this.trial],
    );
    onFlush(() => this.timer && this.send(), signal);
  }

  showSaved({ text, help }) {
    const isFirst = this.saved === undefined;
    const wasTried = this.tried;
    this.saved = text;
    this.tried = state.project.tried[this.name];
    const hasEndedElsewhere = wasTried !== undefined && this.tried === undefined;
    if (hasEndedElsewhere && !this.timer && this.text === wasTried) forgetTyped([this.name]);
    const wanted = typedValues()[this.name] ?? this.tried ?? text;
    if (this.input.value !== wanted && !this.timer) this.input.value = wanted;
    fill(this.help, help);
    if (isFirst && this.text !== (this.tried ?? text)) this.send(); // the server has not got it
    this.draw();
  }

  showValues({ values, says, problems }) {
    const value = values[this.name];
    const isPlain = value === undefined || value === (this.tried ?? this.saved);
    fill(this.worth, !isPlain && `This comes to: ${value}`);
    fill(this.says, says[this.name]);
    this.problems = problems[this.name] ?? [];
    this.draw();
  }

  ended(names) {
    if (!names.includes(this.name)) return;
    this.refusal = null;
    this.draw();
  }

  get text() {
    return this.input.value.trim().replace(/\s*\n\s*/g, " ");
  }

  stepper(step, label) {
    const name = `${step > 0 ? "Raise" : "Lower"} ${label}`;
    // The arrow keys do the same, so Tab can go straight from field to field.
    const attributes = { "aria-label": name, tabindex: -1, onclick: () => this.step(step) };
    return h("button", attributes, step > 0 ? "+" : "−");
  }

  step(step) {
    this.input.value = Number(this.text) + step;
    this.typed();
  }

  onKey(event) {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (step && WHOLE_NUMBER.test(this.text)) this.step(step);
    else if (event.key === "Escape") this.end(putBack);
    else if (event.key === "Enter") this.send();
    else return;
    event.preventDefault();
  }

  typed() {
    noteTyped(this.name, this.input.value);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), PAUSE_MS);
    this.draw();
  }

  async send() {
    clearTimeout(this.timer);
    this.timer = null;
    try {
      await (this.isChanged ? tryValue(this.name, this.text) : putBack([this.name]));
      this.refusal = null;
    } catch (error) {
      this.refusal = error.message;
    }
    this.draw();
  }

  async end(way) {
    if (way === keep) await this.send();
    if (way === keep && this.refusal) return;
    clearTimeout(this.timer);
    this.timer = null;
    this.input.focus();
    await way([this.name]);
  }

  get isChanged() {
    return this.text !== this.saved.replace(/\s*\n\s*/g, " ");
  }

  draw() {
    const message = this.refusal ?? this.problems[0]?.message ?? "";
    update(this.failure, message ? h("p", { class: "notice error" }, message) : null);
    this.input.setAttribute("aria-invalid", Boolean(message));
    this.keeper.disabled = Boolean(message) && !this.timer;
    this.trial.hidden = !this.isChanged;
    const length = Math.max(this.saved.length, this.text.length);
    this.element.classList.toggle("long", length > LONGEST_SHORT_VALUE);
    this.element.classList.toggle("tried", this.isChanged);
    fill(this.was, "Not saved. It was ", h("code", {}, this.saved), ".");
    for (const each of this.steppers) each.disabled = !WHOLE_NUMBER.test(this.text);
  }
}
