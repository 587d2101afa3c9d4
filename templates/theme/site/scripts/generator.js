// The tray of a generator, or of a table that calls others: its result, and the tools for it.

import { orNull } from "./attempts.js";
import { copied } from "./clipboard.js";
import { fairRandom } from "./dice.js";
import { Unrollable } from "./fraction.js";
import { button, element, unfold } from "./page.js";
import { isGenerator } from "./recipes.js";
import { addressedResult, addressOf, showInAddress } from "./result-address.js";
import { diceView } from "./result-dice.js";
import { plainText, printAlone } from "./result-export.js";
import { resultView } from "./result-view.js";
import { resultOf } from "./results.js";
import { Saved } from "./storage.js";

const MOST_KEPT = 21; // results
const LONGEST_KEPT = 5000; // characters of each
const LONGEST_LINE = 150; // characters, in the list of earlier results
const COPIED_FOR = 2000; // milliseconds

export class Generator {
  #latest = element("div", "srd-latest");
  #change = button("srd-button", WORDS.change_part, () => this.#toggleParts());
  #undo = button("srd-button", WORDS.undo, () => this.#takeBack());
  #tools = element("div", "srd-tools");
  #dice = element("details", "srd-history", element("summary", "", WORDS.the_dice), element("ul"));
  #history = element(
    "details",
    "srd-history",
    element("summary", "", WORDS.earlier),
    element("ol"),
  );
  #result = null;
  #records = []; // the newest first, each with its `text`, which outlasts a change to the book
  #box;
  #name;
  #recipe;
  #saved;
  #hooks;

  /**
   * `onShow` is given each result that is shown, or null. `onOpen` is given the inputs of a result
   * that is reopened, from the history or from an address.
   */
  constructor(form, recipe, { onShow = () => {}, onOpen = () => {} }) {
    this.#box = boxOf(form);
    this.#name = nameOf(form);
    this.#recipe = recipe;
    this.#hooks = { onShow, onOpen };
    this.#saved = new Saved(`results ${this.#name}`);
    this.#records = this.#saved.read() ?? [];
    this.#change.setAttribute("aria-pressed", "false");
    this.#dice.ontoggle = () => this.#drawDice();
    this.#tools.append(
      this.#change,
      this.#undo,
      this.#copyButton(WORDS.copy_text, () => plainText(this.#plainView())),
      this.#copyButton(WORDS.copy_link, () => addressOf(this.#name, this.#result.record).href),
      button("srd-button", WORDS.print_result, () => this.#print()),
    );
    const children = [this.#latest, this.#tools, this.#dice, this.#history];
    form.after(element("div", "srd-tray srd-generator", ...children));
    this.#start(form);
    this.#latest.setAttribute("role", "status"); // only now, so that an old result is not read out
  }

  /** `inputs` has the text of each field. If they cannot be rolled, this gives back the error. */
  roll(inputs = {}) {
    const filled = Object.fromEntries(Object.entries(inputs).filter(([, text]) => text.trim()));
    const seed = fairRandom(2 ** 32).toString(36);
    const trouble = this.#attempt(() =>
      resultOf(this.#recipe, { seed, inputs: filled, rerolls: [] }),
    );
    this.#latest.classList.add("srd-new");
    // As much of the result as fits comes into view, but the button stays there for the next roll.
    for (const each of [this.#latest.firstChild, this.#box.querySelector(".srd-main")]) {
      each?.scrollIntoView({ block: "nearest" });
    }
    return trouble;
  }

  /** Show the result that the address names, or else the last one that was saved. */
  #start(form) {
    const addressed = addressedResult();
    if (!addressed || formFor(addressed.name) !== form) {
      if (this.#records.length) this.#reopen(this.#records[0]);
      else this.#draw();
      return;
    }
    const record = addressed.name === this.#name ? addressed.record : null;
    const isSame = (each) =>
      `${addressOf(this.#name, each)}` === `${addressOf(this.#name, record)}`;
    const kept = record && this.#records.find(isSame);
    if (this.#reopen(kept ?? record ?? {})) {
      this.#keep();
      this.#hooks.onOpen(record.inputs);
    }
    const [visit] = performance.getEntriesByType("navigation");
    if (location.hash || ["reload", "back_forward"].includes(visit?.type)) return;
    unfold(this.#box);
    requestAnimationFrame(() => this.#box.scrollIntoView()); // once the tables above have settled
  }

  /** Whether the record still gives the result that it did. If not, the tray says so. */
  #reopen(record) {
    const result = record.seed && orNull(() => resultOf(this.#recipe, record));
    this.#result = result && result.record.check === record.check ? result : null;
    this.#draw();
    if (this.#result) return true;
    if (record.text) {
      const note = element("p", "srd-note", WORDS.old_result);
      this.#latest.append(element("p", "srd-old", record.text), note);
    } else {
      this.#say(WORDS.bad_address);
    }
    return false;
  }

  /** Show the result that `roll` gives. If it cannot, say why, and keep the result that there was. */
  #attempt(roll) {
    try {
      this.#result = roll();
    } catch (error) {
      if (!(error instanceof Unrollable)) throw error;
      this.#draw();
      this.#say(error.message || WORDS.cannot_use);
      return error;
    }
    this.#draw();
    this.#keep();
    showInAddress(this.#name, this.#result.record);
    return null;
  }

  #keep() {
    const { record } = this.#result;
    const text = plainText(this.#plainView()).slice(0, LONGEST_KEPT);
    const all = this.#saved.read() ?? this.#records; // another tab may have rolled
    const others = all.filter(({ seed }) => seed !== record.seed);
    this.#records = [{ ...record, text }, ...others].slice(0, MOST_KEPT);
    this.#saved.write(this.#records);
    this.#drawHistory();
  }

  #reroll(part) {
    this.#attempt(() => this.#result.rerolled(this.#result.parts.indexOf(part)));
    // The part may now be a larger or a smaller piece of the text.
    const buttons = [...this.#latest.querySelectorAll(".srd-again")];
    const near = ({ dataset: { place } }) =>
      place.startsWith(part.place) || part.place.startsWith(place);
    const again = buttons.find((each) => each.dataset.place === part.place) ?? buttons.find(near);
    again?.closest(".srd-piece")?.classList.add("srd-changed");
    (again ?? this.#change).focus({ preventScroll: true });
  }

  #takeBack() {
    const { record } = this.#result;
    this.#attempt(() =>
      resultOf(this.#recipe, { ...record, rerolls: record.rerolls.slice(0, -1) }),
    );
    if (this.#undo.hidden) this.#change.focus();
  }

  #toggleParts() {
    this.#change.setAttribute("aria-pressed", `${!this.#showsParts}`);
    this.#draw();
  }

  get #showsParts() {
    return this.#change.getAttribute("aria-pressed") === "true";
  }

  #draw() {
    const result = this.#result;
    const onReroll = this.#showsParts ? (part) => this.#reroll(part) : null;
    this.#latest.classList.remove("srd-new");
    this.#latest.classList.toggle("srd-changing", this.#showsParts);
    this.#latest.replaceChildren(...(result ? [resultView(result, onReroll)] : []));
    this.#tools.hidden = this.#dice.hidden = !result;
    this.#change.hidden = !result?.parts.length;
    this.#undo.hidden = !this.#showsParts || !result?.record.rerolls.length;
    this.#drawDice();
    this.#drawHistory();
    this.#hooks.onShow(result);
  }

  #drawDice() {
    if (!this.#dice.open || !this.#result) return;
    this.#dice.lastChild.replaceWith(diceView(this.#recipe, this.#result));
  }

  #drawHistory() {
    const earlier = this.#records.filter(({ seed }) => seed !== this.#result?.record.seed);
    const line = (record) =>
      button("srd-earlier", oneLine(record.text), () => this.#bringBack(record));
    this.#history.lastChild.replaceChildren(
      ...earlier.map((each) => element("li", "", line(each))),
    );
    this.#history.hidden = !earlier.length;
  }

  #bringBack(record) {
    if (this.#reopen(record)) {
      this.#keep();
      this.#hooks.onOpen(record.inputs);
    }
    showInAddress(this.#name, this.#result?.record);
    this.#latest.tabIndex = -1;
    this.#latest.focus();
  }

  #say(trouble) {
    this.#latest.prepend(element("p", "srd-trouble", trouble));
  }

  #plainView() {
    return resultView(this.#result);
  }

  #copyButton(words, text) {
    const made = button("srd-button", words, async () => {
      if (!(await copied(text(), this.#latest, made))) return;
      made.textContent = WORDS.copied;
      setTimeout(() => made.replaceChildren(words), COPIED_FOR);
    });
    return made;
  }

  #print() {
    printAlone(
      this.#box.querySelector(".srd-title, figcaption")?.textContent ?? "",
      this.#plainView(),
    );
  }
}

function oneLine(text) {
  return text.slice(0, LONGEST_LINE).replace(/^- /gm, "").replace(/\n+/g, " · ");
}

function boxOf(form) {
  return form.closest(".srd-table, .srd-panel") ?? form;
}

function nameOf(form) {
  return boxOf(form).id.replace(/^roll--/, "") || form.dataset.name;
}

/** The generator that an address names. Failing that, the page's first, to show the error. */
function formFor(name) {
  const forms = [...document.querySelectorAll("form[data-script]")].filter(isGenerator);
  return forms.find((form) => nameOf(form) === name) ?? forms[0];
}
