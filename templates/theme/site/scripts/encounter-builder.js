// The encounter builder: the reader picks two sides, and the browser plays them many times.

import { Encounter, Simulation } from "./encounter.js";
import { outlook, story } from "./encounter-report.js";
import { EncounterSide } from "./encounter-side.js";
import { Field } from "./fields.js";
import { constantOf, Unrollable } from "./fraction.js";
import { element, folded, onEach, replaceAddress } from "./page.js";
import { Saved } from "./storage.js";

const RUNS = 10_000;
const FEWEST_RUNS = 20;
const SLICE = 20; // milliseconds of work between two chances to draw
const REDRAW = 400; // milliseconds between two rough answers
const PATIENCE = 5000; // milliseconds in all

// The rules are in a script of their own, since a page on a disk may not fetch a file.
onEach(".srd-encounter", (box) => {
  const script = Object.assign(element("script"), { src: box.dataset.source });
  script.onload = () => new Builder(box, script.rules).start();
  script.onerror = () => box.querySelector(".srd-outlook").replaceChildren(WORDS.not_loaded);
  box.append(script);
});

class Builder {
  #box;
  #rules;
  #sides;
  #fields;
  #usual;
  #saved;
  #encounter = null;

  constructor(box, rules) {
    const creatures = rules.creatures.map(([name, slug, kind]) => {
      const address = slug && `${box.dataset.bestiary}${encodeURIComponent(slug)}.html`;
      return { id: slug || name, name, kind, address, searched: folded(name) };
    });
    this.#box = box;
    this.#rules = rules;
    this.#sides = [...box.querySelectorAll("[data-side]")].map((fieldset) => {
      return new EncounterSide(fieldset, creatures);
    });
    this.#fields = [...box.querySelectorAll("[data-input]")].map((control) => {
      const input = rules.opening.inputs.find(({ name }) => name === control.dataset.input);
      return inputField(control, input);
    });
    const idOf = (name) => creatures.find((each) => each.name === name).id;
    this.#usual = {
      party: rules.party.map(([number, name]) => `${number}*${idOf(name)}`),
      foe: [],
      ...Object.fromEntries(this.#fields.map(({ input, text }) => [input.name, [text]])),
    };
    this.#saved = new Saved("encounter", JSON.stringify(this.#usual));
  }

  /** A link that names only foes, as a creature's page has, keeps the reader's own party. */
  start() {
    const box = this.#box;
    const { searchParams } = new URL(location.href);
    const named = Object.keys(this.#usual).filter((key) => searchParams.has(key));
    const linked = Object.fromEntries(named.map((key) => [key, searchParams.getAll(key)]));
    this.#choose({ ...this.#usual, ...(linked.party ? {} : this.#saved.read()), ...linked });
    box.querySelector("form").addEventListener("input", () => this.#changed());
    box.querySelector("form").addEventListener("submit", (event) => event.preventDefault());
    box.querySelector("[data-reset]").addEventListener("click", () => this.#choose(this.#usual));
    box.querySelector("[data-play]").addEventListener("click", () => this.#play());
  }

  #choose(choices) {
    for (const side of this.#sides) side.choices = choices[side.key];
    for (const field of this.#fields) [field.text] = choices[field.input.name];
    this.#changed();
  }

  #changed() {
    this.#keep();
    this.#encounter = null;
    this.#box.querySelector(".srd-story").replaceChildren();
    this.#box.querySelector("[data-play]").disabled = true;
    this.#guarded(() => {
      const sides = this.#sides.map((side) => side.read());
      if (!sides.every((groups) => groups.length)) return this.#show(WORDS.pick_sides);
      const given = this.#fields.map((field) => [field.input.name, field.read()]);
      const typed = new Map(given.filter(([, value]) => value !== null));
      this.#encounter = new Encounter(this.#rules, sides, typed);
      this.#box.querySelector("[data-play]").disabled = false;
      return this.#simulate(this.#encounter);
    });
  }

  /** Save the choices for the next visit, and put them in the address so that it can be shared. */
  #keep() {
    const choices = Object.fromEntries([
      ...this.#sides.map((side) => [side.key, side.choices]),
      ...this.#fields.map(({ input, text }) => [input.name, [text]]),
    ]);
    this.#saved.write(choices);
    const address = new URL(location.href);
    for (const [key, texts] of Object.entries(choices)) {
      address.searchParams.delete(key);
      const isUsual = key.startsWith("set.") && texts[0] === this.#usual[key][0];
      for (const text of isUsual ? [] : texts) address.searchParams.append(key, text);
    }
    replaceAddress(address);
  }

  /** Works in short slices, so that the page stays responsive. A slow fight gets rough figures first. */
  async #simulate(encounter) {
    const [simulation, start] = [new Simulation(encounter), performance.now()];
    const figures = () => outlook(simulation, this.#rules.thresholds);
    const panel = this.#box.querySelector(".srd-outlook");
    let shownAt = start;
    panel.setAttribute("aria-busy", true); // so that only the last is read aloud
    for (const each of panel.children) each.classList.add("srd-stale");
    while (simulation.runs < RUNS && performance.now() - start < PATIENCE) {
      await new Promise((resume) => setTimeout(resume));
      if (encounter !== this.#encounter || !panel.isConnected) return;
      simulation.advance(RUNS, SLICE);
      if (performance.now() - shownAt > REDRAW && simulation.runs >= FEWEST_RUNS) {
        panel.replaceChildren(...figures());
        shownAt = performance.now();
      }
    }
    if (simulation.runs >= FEWEST_RUNS) this.#show(...figures());
    else this.#show(WORDS.fight_too_long);
  }

  #play() {
    const place = this.#box.querySelector(".srd-story");
    this.#guarded(() => {
      place.replaceChildren(...story(this.#encounter, this.#rules));
      this.#box.querySelector("[data-play]").scrollIntoView({ block: "start" });
    });
  }

  /** If the dice or a field cannot be rolled, say so and mark the field. */
  async #guarded(act) {
    try {
      await act();
    } catch (error) {
      if (!(error instanceof Unrollable)) throw error;
      const fields = [...this.#fields, ...this.#sides.flatMap((side) => side.fields)];
      for (const field of fields) field.mark(field.input.name === error.inputName);
      this.#show(element("p", "srd-refusal", error.message || WORDS.cannot_use));
    }
  }

  #show(...contents) {
    const panel = this.#box.querySelector(".srd-outlook");
    panel.removeAttribute("aria-busy");
    panel.replaceChildren(...contents);
  }
}

/** The field for an input of the fight. Its default is shown while it is blank. */
function inputField(control, input) {
  const field = new Field(control, input);
  if (control.type !== "text") return field;
  control.placeholder = "node" in input.default ? WORDS.as_usual : `${constantOf(input.default)}`;
  if ("number" in input.default) control.dataset.usual = input.default.number;
  if (input.kind === "number") field.addSteppers();
  return field;
}
