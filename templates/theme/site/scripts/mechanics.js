// A mechanic's fields and its button.

import { orNull } from "./attempts.js";
import { valueText } from "./chat.js";
import { Field, markFault, rollWithFields } from "./fields.js";
import { Fraction } from "./fraction.js";
import { Generator } from "./generator.js";
import { Graph } from "./graph.js";
import { readDice, tidied, writtenDice } from "./notation.js";
import { exactText, localised, readNumber } from "./numbers.js";
import { onEach, onSubmit } from "./page.js";
import { recipeOf } from "./recipes.js";
import { rollRecipe } from "./roller.js";
import { savedFor, Tray } from "./tray.js";

class MechanicForm {
  constructor(form) {
    this.name = form.dataset.name;
    this.recipe = recipeOf(form);
    this.fields = [...form.querySelectorAll("[data-input]")].map((control) => {
      const input = this.recipe.inputs.find(({ name }) => name === control.dataset.input);
      return new Field(control, input);
    });
  }

  get texts() {
    return Object.fromEntries(this.fields.map(({ input, text }) => [input.name, text]));
  }

  set texts(texts) {
    for (const field of this.fields) field.text = texts[field.input.name] ?? field.text;
  }

  /** The title is the call that "srdgen roll" would take for this same roll. */
  roll() {
    const given = this.#given((field) => field.read());
    const usual = this.#defaults(given);
    const used = this.fields
      .map(({ input, text }) => {
        const value = given.get(input.name) ?? usual.get(input.name);
        return { input, argument: asArgument(value, text), shown: asShown(value, text) };
      })
      .filter(({ argument }) => argument);
    const call = used.map(({ input, argument }) => `${input.name}=${argument}`).join(", ");
    const caption = used.map(({ input, shown }) => `${input.label} ${shown}`).join(" · ");
    return { ...rollRecipe(this.recipe, given), title: `${this.name}(${call})`, caption };
  }

  /** Each blank field shows its default, which may follow the other fields. */
  showDefaults() {
    const defaults = this.#defaults(this.#given((field) => orNull(() => field.read())));
    for (const { control, input } of this.fields) {
      const usual = asShown(defaults.get(input.name), "");
      const other = this.recipe.inputs.find(({ name }) => name === input.defaultText);
      control.dataset.usual = usual;
      control.placeholder = usual || (input.default ? (other?.label ?? WORDS.as_usual) : "");
    }
  }

  #given(read) {
    const pairs = this.fields.map((field) => [field.input.name, read(field)]);
    return new Map(pairs.filter(([, value]) => value !== null));
  }

  /** Each input's default: a fixed value, or `{ dice }` as text, or null if it is neither. */
  #defaults(given) {
    const graph = new Graph(this.recipe, given);
    const worked = (value) => {
      if (graph.isFixed(value)) return graph.roll(value);
      const dice = writtenDice(graph, value);
      return dice && readDice(dice) ? { dice } : null;
    };
    const defaultOf = (input) => input.default && orNull(() => worked(input.default));
    return new Map(this.recipe.inputs.map((input) => [input.name, defaultOf(input)]));
  }
}

onEach(".srd-roller", (form) => {
  const mechanic = new MechanicForm(form);
  const saved = savedFor(form, "fields");
  for (const [at, field] of mechanic.fields.entries()) {
    if (field.control.type !== "text") continue;
    if (field.input.choices.length) {
      field.suggestChoices(`srd-choices-${[...document.forms].indexOf(form)}-${at}`);
    } else if (field.input.kind === "number") {
      field.addSteppers({ isPool: new Graph(mechanic.recipe).isPool(field.input) });
    }
  }
  mechanic.texts = saved.read() ?? {};
  mechanic.showDefaults();
  form.addEventListener("input", () => {
    saved.write(mechanic.texts);
    mechanic.showDefaults();
  });
  form.noValidate = true; // the tray says what is wrong, in the book's language
  onSubmit(form, (mechanic.recipe.text ? generating : rolling)(form, mechanic));
});

/** What the button of a mechanic does. */
function rolling(form, mechanic) {
  const tray = new Tray(form);
  return () => rollWithFields(tray, mechanic.fields, () => mechanic.roll());
}

/** What the button of a generator does. Reopening a result puts its inputs in the fields. */
function generating(form, mechanic) {
  const onOpen = (inputs) => {
    for (const field of mechanic.fields) field.text = inputs[field.input.name] ?? "";
    form.dispatchEvent(new Event("input"));
  };
  const generator = new Generator(form, mechanic.recipe, { onOpen });
  return () => markFault(mechanic.fields, generator.roll(mechanic.texts));
}

/** For a project's own scripts: what a field holds, or null if it is blank or no number. */
export function typedValue(field, kind) {
  if (!field.value.trim()) return null;
  if (kind === "condition") return field.value === "true";
  return kind === "number" ? readNumber(field.value) : field.value.trim();
}

/** A value as it is written in a formula. The reader's own dice stay as `typed`. */
function asArgument(value, typed) {
  if (value === null) return "";
  if (typeof value === "string") return value.includes('"') ? `'${value}'` : `"${value}"`;
  if (value instanceof Fraction) return exactText(value);
  if (typeof value === "boolean") return `${value}`;
  return value.dice ?? (readDice(typed) ? tidied(typed) : typed);
}

/** The same value in the book's language. */
function asShown(value, typed) {
  const isWords = ["string", "boolean"].includes(typeof value);
  return isWords ? valueText(value) : localised(asArgument(value, typed));
}
