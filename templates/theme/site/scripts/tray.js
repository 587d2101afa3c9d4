// The tray under a form: the last roll, a button to copy it, and earlier rolls. All are saved.

import { copied } from "./clipboard.js";
import { Unrollable } from "./fraction.js";
import { button, element } from "./page.js";
import { lineView, reportOf, reportView } from "./report.js";
import { Saved } from "./storage.js";

const MOST_EARLIER = 20;

export class Tray {
  #latest = element("div", "srd-latest");
  #earlier = element("ol");
  #history = element("details", "srd-history", element("summary", "", WORDS.earlier));
  #copy = button("srd-button srd-copy", WORDS.copy, () => this.#copyLine());
  #rolls = { latest: null, earlier: [] };
  #saved;
  #onShow;

  /**
   * The rolls are forgotten when the form's rules or the `basis` change.
   * `onShow` is given the `detail` of each roll that is shown, whether new or saved.
   */
  constructor(form, { basis = "", onShow = () => {} } = {}) {
    this.#saved = savedFor(form, "rolls", basis);
    this.#onShow = onShow;
    this.#history.append(this.#earlier);
    form.after(element("div", "srd-tray", this.#latest, this.#copy, this.#history));
    this.#rolls = this.#saved.read() ?? this.#rolls;
    this.#draw();
    this.#latest.setAttribute("role", "status"); // only now, so that an old roll is not read out
  }

  /**
   * `roll` gives a roll as `rollRecipe` does, with a `title` for chat. It may have a `caption` that
   * says what was rolled, since the fields may change later, and a `detail` to save.
   * If it cannot, the tray says why and gives back the error.
   */
  show(roll) {
    const { latest, earlier } = this.#saved.read() ?? this.#rolls; // another tab may have rolled
    const lines = [latest?.line, ...earlier].filter(Boolean).slice(0, MOST_EARLIER);
    let trouble = null;
    try {
      const rolled = roll();
      this.#rolls = { latest: { ...reportOf(rolled), detail: rolled.detail }, earlier: lines };
    } catch (error) {
      if (!(error instanceof Unrollable)) throw error;
      this.#rolls = { latest: null, earlier: lines };
      trouble = error;
    }
    this.#saved.write(this.#rolls);
    this.#draw();
    if (trouble)
      this.#latest.append(element("p", "srd-trouble", trouble.message || WORDS.cannot_use));
    this.#latest.classList.add("srd-new");
    this.#reveal();
    return trouble;
  }

  #draw() {
    const { latest, earlier } = this.#rolls;
    this.#latest.replaceChildren(...(latest ? reportView(latest) : []));
    this.#earlier.replaceChildren(...earlier.map(lineView));
    this.#history.hidden = !earlier.length;
    this.#copy.textContent = WORDS.copy;
    this.#copy.hidden = !latest;
    if (latest) this.#onShow(latest.detail);
  }

  /** Scroll to the roll, but never so far that the keyboard's focus leaves the screen. */
  #reveal() {
    this.#latest.scrollIntoView({ block: "nearest" });
    document.querySelector(":focus-visible")?.scrollIntoView({ block: "nearest" });
  }

  async #copyLine() {
    if (await copied(this.#rolls.latest.line, this.#latest, this.#copy)) {
      this.#copy.textContent = WORDS.copied;
    }
  }
}

/** Where to save `what` a form holds. The same form on another page shares it. */
export function savedFor(form, what, basis = "") {
  const nameOf = (each) => {
    const name = each.closest(".srd-table")?.id ?? each.dataset.name ?? each.dataset.title;
    return `${each.className} ${name ?? ""}`;
  };
  const twins = [...document.forms].filter((each) => nameOf(each) === nameOf(form));
  const rules = form.dataset.script ?? form.dataset.versus;
  return new Saved(`${what} ${nameOf(form)} ${twins.indexOf(form)}`, `${rules} ${basis}`);
}
