// Two creatures, rolled up or typed in, set against each other.

import { valueText } from "./chat.js";
import { Fraction, Unrollable } from "./fraction.js";
import { typedValue } from "./mechanics.js";
import { folded, onEach, onSubmit, recalled, remember } from "./page.js";
import { rollScript } from "./roller.js";
import { Tray } from "./tray.js";

class Side {
  constructor(fieldset, creatures) {
    this.key = fieldset.dataset.side;
    this.name = fieldset.querySelector("[data-creature]");
    this.stats = [...fieldset.querySelectorAll("[data-stat]")];
    this.creatures = creatures;
    fieldset.querySelector("[data-roll-up]").addEventListener("click", () => this.rollUp());
    this.name.addEventListener("input", () => this.rollUp());
  }

  get creature() {
    const typed = folded(this.name.value);
    const alike = this.creatures.filter(({ searched }) => searched === typed);
    return alike.find(({ name }) => name === this.name.value) ?? alike[0];
  }

  get title() {
    return this.name.value.trim() || WORDS[this.key];
  }

  /** A new individual. A stat that is rolled at each use is left blank until then. */
  rollUp() {
    const { creature } = this;
    const rolled = creature ? rolledStats(creature) : new Map();
    for (const field of this.stats) {
      const stat = creature?.stats[field.dataset.stat];
      field.placeholder = stat?.text ?? "";
      field.setCustomValidity("");
      if (creature) field.value = stat?.eachUse ? "" : (rolled.get(field.dataset.stat) ?? "");
    }
  }

  /** Add this side's stats to `inputs`, and mark each field that lacks one. */
  give(script, inputs) {
    const afresh = this.creature ? rolledStats(this.creature) : new Map();
    for (const field of this.stats) {
      const input = script.inputs.find(({ name }) => name === `${this.key}.${field.dataset.stat}`);
      if (!input) continue;
      const text = field.value || (afresh.get(field.dataset.stat) ?? "");
      const value = typedValue({ value: text }, input.kind) ?? (input.kind === "text" ? "" : null);
      field.setCustomValidity(value === null ? WORDS.needs_number : "");
      inputs.set(input.name, value);
    }
  }

  swapWith(other) {
    const [mine, theirs] = [this, other].map((side) => [side.name, ...side.stats]);
    for (const [at, field] of mine.entries()) {
      for (const part of ["value", "placeholder"]) {
        [field[part], theirs[at][part]] = [theirs[at][part], field[part]];
      }
    }
  }
}

onEach("[data-versus]", (form) => {
  const { script, kinds, creatures: listed } = JSON.parse(form.dataset.versus);
  const creatures = listed.map(([name, slug, kind]) => {
    return { name, slug, searched: folded(name), ...kinds[kind] };
  });
  const sides = [...form.querySelectorAll("[data-side]")].map((each) => new Side(each, creatures));
  const tray = new Tray(form);
  const rememberSides = () => {
    remember(Object.fromEntries(sides.map((side) => [side.key, side.creature?.slug])), "versus");
  };

  const suggest = () => {
    for (const { name } of creatures) form.querySelector("datalist").append(new Option(name));
  };
  form.addEventListener("focusin", suggest, { once: true });
  for (const side of sides) {
    const chosen = creatures.find(({ slug }) => slug === recalled(side.key));
    if (chosen) {
      side.name.value = chosen.name;
      side.rollUp();
      form.closest("details").open = true;
    }
    side.name.addEventListener("change", rememberSides);
  }
  form.querySelector("[data-swap]").addEventListener("click", () => {
    sides[0].swapWith(sides[1]);
    rememberSides();
  });
  form.noValidate = true; // the fields are judged afresh at each roll
  onSubmit(form, () => {
    const inputs = new Map();
    for (const side of sides) side.give(script, inputs);
    if (!form.reportValidity()) return;
    const title = sides.map((side) => described(side, inputs)).join(` ${WORDS.against} `);
    tray.show(() => ({ ...rollScript(script, inputs), title }));
  });
});

/** Each stat as text: rolled if the creature has dice, and otherwise as it is written. */
function rolledStats({ roller, stats }) {
  const texts = new Map(Object.entries(stats).map(([name, { text }]) => [name, text]));
  try {
    for (const { name, value } of roller ? rollScript(roller).steps : []) {
      texts.set(name, `${typeof value === "boolean" ? Fraction.of(value) : value}`);
    }
  } catch (error) {
    if (!(error instanceof Unrollable)) throw error;
  }
  return texts;
}

function described(side, inputs) {
  const used = side.stats.flatMap((field) => {
    const value = inputs.get(`${side.key}.${field.dataset.stat}`);
    return value ? [`${field.labels[0].textContent.trim()} ${valueText(value)}`] : [];
  });
  return used.length ? `${side.title} (${used.join(", ")})` : side.title;
}
