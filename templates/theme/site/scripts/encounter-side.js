// One side of the encounter builder: its groups, and a search for more creatures.

import { Field } from "./fields.js";
import { Fraction } from "./fraction.js";
import { InputFault } from "./inputs.js";
import { nearest } from "./near-names.js";
import { button, element, folded } from "./page.js";

const MOST_MATCHES = 60;

export class EncounterSide {
  #groups = [];
  #creatures;
  #list;
  #search;
  #matches;

  /** Each of the `creatures` has an `id`, a `name`, a `kind`, and the `address` of any page. */
  constructor(fieldset, creatures) {
    this.key = fieldset.dataset.side;
    this.#creatures = creatures;
    this.#list = fieldset.querySelector(".srd-groups");
    this.#search = fieldset.querySelector("[data-add]");
    this.#matches = fieldset.querySelector(".srd-matches");
    for (const name of ["input", "click"]) {
      this.#search.addEventListener(name, (event) => {
        event.stopPropagation(); // the encounter has not changed yet
        this.#showMatches();
      });
    }
    this.#search.addEventListener("keydown", (event) => this.#onKey(event));
    // Not on losing the focus, which would move the page under a tap that has only begun.
    document.addEventListener("click", () => this.#hideMatches());
  }

  /** Each group as text, such as "3*goblin". */
  get choices() {
    return this.#groups.map(({ field, creature }) => `${field.text.trim()}*${creature.id}`);
  }

  /** A creature that the book no longer has is dropped. */
  set choices(texts) {
    this.#groups = [];
    this.#list.replaceChildren();
    for (const text of texts) {
      const [, number = "1", id] = /^(?:([^*]*)\*)?(.*)$/s.exec(text);
      const creature = this.#creatures.find((each) => each.id === id);
      if (creature) this.#add(creature, number);
    }
  }

  get fields() {
    return this.#groups.map(({ field }) => field);
  }

  /** Its groups, as an `Encounter` takes them. It throws if a number cannot be read. */
  read() {
    return this.#groups.map(({ creature: { name, kind }, field }) => {
      const given = field.read();
      const isFixed = given instanceof Fraction;
      if (isFixed && !given.isWhole) throw new InputFault(field.input, WORDS.needs_value);
      return {
        name,
        kind,
        number: isFixed ? { nodes: [], result: { number: `${given}` } } : given,
      };
    });
  }

  #add(creature, number) {
    const { name, address, id } = creature;
    const control = Object.assign(element("input"), { value: number, autocomplete: "off" });
    control.setAttribute("autocapitalize", "none");
    control.setAttribute("aria-label", `${name}: ${WORDS.number}`);
    const title = element(address ? "a" : "span", "srd-who", name);
    if (address) title.href = address;
    const remove = button("srd-remove", "×", () => {
      this.#groups = this.#groups.filter((each) => each.field !== field);
      const neighbour = row.nextElementSibling ?? row.previousElementSibling;
      neighbour?.querySelector(".srd-remove").focus();
      row.remove();
      this.#changed();
    });
    remove.setAttribute("aria-label", `${name}: ${WORDS.remove}`);
    const row = element("li", "", element("label", "srd-field", control), title, remove);
    this.#list.append(row);
    const input = { name: `${this.key}*${id}`, label: name, choices: [], min: { number: "0" } };
    const field = new Field(control, input);
    field.addSteppers();
    this.#groups.push({ creature, field });
    return this.#groups.at(-1);
  }

  /** Add a group of this creature, or one more to the group that it has. */
  #pick(creature) {
    const known = this.#groups.find((each) => each.creature === creature);
    const { field } = known ?? this.#add(creature, "1");
    const [, more] = field.control.closest("li").querySelectorAll(".srd-step");
    if (known) more.click();
    this.#search.value = "";
    this.#hideMatches();
    more.focus(); // which puts a phone's keyboard away
    this.#changed();
  }

  #showMatches() {
    const typed = folded(this.#search.value);
    const rank = ({ searched }) => Number(searched !== typed) + Number(!searched.startsWith(typed));
    const found = this.#creatures
      .filter(({ searched }) => searched.includes(typed))
      .sort((a, b) => rank(a) - rank(b));
    const shown = found.length ? found.slice(0, MOST_MATCHES) : nearest(typed, this.#creatures);
    const buttons = shown.map((each) => button("", each.name, () => this.#pick(each)));
    const more = found.length > shown.length ? "…" : "";
    const note = shown.length ? more : WORDS.nothing_found;
    this.#matches.replaceChildren(...buttons, element("p", "srd-note", note));
    this.#matches.hidden = false;
  }

  #hideMatches() {
    this.#matches.hidden = true;
  }

  #onKey(event) {
    if (!["Escape", "Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    if (event.key === "Escape") {
      this.#search.value = "";
      this.#hideMatches();
      return;
    }
    this.#showMatches();
    const first = this.#matches.querySelector("button");
    if (event.key === "Enter" && this.#search.value.trim()) first?.click();
    else first?.focus();
  }

  #changed() {
    this.#list.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
