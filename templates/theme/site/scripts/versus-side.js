// One side of "versus": a creature or any other name, and a field for each of its stats.

import { orNull } from "./attempts.js";
import { valueText } from "./chat.js";
import { Field } from "./fields.js";
import { constantOf } from "./fraction.js";
import { rulesId, scoresOf, statRecipe } from "./individuals.js";
import { readInput } from "./inputs.js";
import { nearest } from "./near-names.js";
import { button, element, folded } from "./page.js";
import { rollRecipe } from "./roller.js";

export class VersusSide {
  #creatures;
  #name;
  #rollUpButton;
  #near = element("p", "srd-near");
  #creature = null;
  #scores = {}; // all that was rolled, whether or not it has a field

  constructor(fieldset, recipe, creatures) {
    this.key = fieldset.dataset.side;
    this.#creatures = creatures;
    this.#name = fieldset.querySelector("[data-creature]");
    this.fields = [...fieldset.querySelectorAll("[data-stat]")].map((control) => {
      const name = `${this.key}.${control.dataset.stat}`;
      const input = recipe.inputs.find((each) => each.name === name);
      return new Field(control, input ?? { name, isUnused: true });
    });
    this.#near.setAttribute("aria-live", "polite");
    this.#name.labels[0].after(this.#near);
    this.#name.addEventListener("input", () => this.#renamed());
    this.#rollUpButton = fieldset.querySelector("[data-roll-up]");
    this.#rollUpButton.addEventListener("click", () => {
      if (this.#creature) this.#rollUp();
      else this.#name.focus();
    });
  }

  /** Who stands here, as data that can be saved. `creature` is a slug, or else the name typed. */
  get individual() {
    const scores = { ...this.#scores };
    for (const { control, text } of this.fields) scores[control.dataset.stat] = text;
    const creature = this.#creature?.slug ?? this.#name.value.trim();
    return { creature, scores, rules: this.#rules };
  }

  /** If the rules have changed since its scores were rolled, it is rolled up again. */
  set individual({ creature, scores, rules }) {
    this.#creature = this.#creatures.find(({ slug }) => slug === creature) ?? null;
    this.#name.value = this.#creature?.name ?? creature;
    const holds = Object.keys(scores).length > 0 && (rules ?? this.#rules) === this.#rules;
    if (holds) this.#fillIn(scores);
    else this.#rollUp();
    this.#suggest();
  }

  /** Each input's name and value. A stat that is left blank is rolled for this one use. */
  given() {
    return this.#usedFields.map(({ control, input, text }) => {
      const { stat } = control.dataset;
      const rolled =
        !text.trim() && statRecipe(this.#creature?.roller, stat, this.individual.scores);
      const named = { ...input, label: `${this.#title}: ${input.label}` };
      return [input.name, rolled || readInput(named, text.trim() || control.placeholder)];
    });
  }

  /** Such as "Puma (Strength 9)". `used` has the values of the inputs that a roll used. */
  described(used) {
    const stats = this.#usedFields
      .filter(({ input }) => used.has(input.name) && used.get(input.name) !== "")
      .map(({ input }) => `${input.label} ${valueText(used.get(input.name))}`);
    return stats.length ? `${this.#title} (${stats.join(", ")})` : this.#title;
  }

  get #usedFields() {
    return this.fields.filter(({ input }) => !input.isUnused);
  }

  get #title() {
    return this.#creature?.name || this.#name.value.trim() || WORDS[this.key];
  }

  get #rules() {
    const creature = this.#creature;
    return creature ? rulesId(creature.roller ?? creature.stats) : "none";
  }

  /** A creature's scores go with its name. Those typed for any other name stay. */
  #renamed() {
    const typed = this.#name.value;
    const alike = this.#creatures.filter(({ searched }) => searched === folded(typed));
    const before = this.#creature;
    this.#creature = alike.find(({ name }) => name === typed) ?? alike[0] ?? null;
    if (this.#creature !== before) this.#rollUp();
    this.#suggest();
  }

  #suggest() {
    const near = this.#creature ? [] : nearest(folded(this.#name.value), this.#creatures);
    const choose = (name) => {
      this.#name.value = name;
      this.#name.dispatchEvent(new Event("input", { bubbles: true }));
      this.#rollUpButton.focus(); // since this button goes
    };
    const buttons = near.map(({ name }) => button("srd-button", name, () => choose(name)));
    const lead = near.length ? [element("small", "", WORDS.did_you_mean)] : [];
    this.#near.replaceChildren(...lead, ...buttons);
  }

  #rollUp() {
    const roller = this.#creature?.roller;
    const rolled = roller && orNull(() => rollRecipe(roller));
    this.#fillIn(rolled ? scoresOf(rolled) : {});
  }

  /** A stat that is rolled at each use is left blank until then. */
  #fillIn(scores) {
    this.#scores = scores;
    for (const field of this.fields) {
      const { stat } = field.control.dataset;
      const written = this.#creature?.stats[stat];
      field.control.placeholder = written?.text ?? "";
      field.text = scores[stat] ?? (written?.eachUse ? "" : this.#fixedText(stat));
    }
  }

  #fixedText(stat) {
    const { roller, stats } = this.#creature ?? {};
    const value = roller?.steps.find(({ name }) => name === stat)?.value;
    if (!value) return stats?.[stat]?.text ?? "";
    if ("node" in value) return "";
    return "truth" in value ? `${Number(value.truth)}` : `${constantOf(value)}`;
  }
}
