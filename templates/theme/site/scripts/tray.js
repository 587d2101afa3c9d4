// The tray under a form: the last roll's outcome, dice and steps, and a few earlier rolls.

import { chatLine, facesOf, MOST_DICE_SHOWN, valueText } from "./chat.js";
import { Unrollable } from "./fraction.js";
import { button, element } from "./page.js";

const MOST_EARLIER = 8;

export class Tray {
  #latest = element("div", "srd-latest");
  #earlier = element("ol");
  #history = element("details", "srd-history", element("summary", "", WORDS.earlier));
  #copy = button("srd-button srd-copy", WORDS.copy, () => this.#copyLine());
  #line = "";

  constructor(form) {
    this.#latest.setAttribute("role", "status");
    this.#history.append(this.#earlier);
    this.#history.hidden = this.#copy.hidden = true;
    form.after(element("div", "srd-tray", this.#latest, this.#copy, this.#history));
  }

  /** `roll` gives a roll, as `rollScript` does, with a `title`. */
  show(roll) {
    let rolled;
    try {
      rolled = roll();
    } catch (error) {
      if (!(error instanceof Unrollable)) throw error;
      this.#replace("", element("p", "srd-trouble", error.message || WORDS.cannot_use));
      return;
    }
    const dice = element("div", "srd-throws", ...rolled.throws.map(throwView));
    this.#replace(chatLine(rolled.title, rolled), ...outcomeView(rolled), dice, stepsView(rolled));
  }

  #replace(line, ...view) {
    if (this.#line) {
      this.#earlier.prepend(lineView(this.#line));
      this.#earlier.children[MOST_EARLIER]?.remove();
      this.#history.hidden = false;
    }
    this.#line = line;
    this.#latest.replaceChildren(...view);
    this.#copy.textContent = WORDS.copy;
    this.#copy.hidden = !line;
    this.#latest.scrollIntoView({ block: "nearest" });
  }

  async #copyLine() {
    try {
      await navigator.clipboard.writeText(this.#line);
    } catch {
      // The clipboard is closed to plain http, and to a page in a frame, as on itch.io.
      const field = Object.assign(element("textarea"), { value: this.#line, readOnly: true });
      this.#latest.append(field);
      field.select();
      if (!document.execCommand("copy")) return; // it stays, to be copied by hand
      field.remove();
      this.#copy.focus();
    }
    this.#copy.textContent = WORDS.copied;
  }
}

function outcomeView({ result, outcome, steps }) {
  if (result === null) return [];
  const name = steps.find((step) => step.isResult)?.name ?? WORDS.result;
  const value = element("strong", result === false ? "srd-no" : "", valueText(result));
  const view = element("p", "srd-outcome", element("span", "srd-name", spaced(name)), " ", value);
  if (outcome) view.append(" ", element("b", "", valueText(outcome)));
  return [view];
}

function throwView({ notation, dice }) {
  const faces = dice.slice(0, MOST_DICE_SHOWN).flatMap(facesOf);
  const tiles = faces.flatMap(({ text, exploded, counts }) => [
    " ",
    element(counts ? "span" : "del", "srd-die", exploded ? `${text}!` : text),
  ]);
  const more = dice.length > MOST_DICE_SHOWN ? " …" : "";
  return element("p", "", element("small", "", notation), ...tiles, more);
}

function stepsView({ steps, result }) {
  const headline = steps.find((step) => step.isResult);
  const views = steps
    .filter((step) => step !== headline)
    .map(({ name, value }) => {
      const parts = [element("dt", "", spaced(name)), element("dd", "", valueText(value))];
      return element("div", value === true ? "srd-yes" : "", ...parts);
    });
  return element("dl", result === null ? "srd-steps srd-large" : "srd-steps", ...views);
}

/** A chat line as the chat would show it. */
function lineView(line) {
  const plain = (text) => text.replace(/\\(.)/g, "$1");
  const parts = line.split(/(~~(?:\\.|[^~])+~~|\*\*(?:\\.|[^*])+\*\*)/).map((part, at) => {
    if (at % 2 === 0) return plain(part);
    return element(part[0] === "~" ? "del" : "strong", "", plain(part.slice(2, -2)));
  });
  return element("li", "", ...parts);
}

function spaced(name) {
  return name.replaceAll("_", " ");
}
