// Formulas side by side, turned into bars and plots as they are typed.

import { field, fill, h, newId } from "../dom.js";
import { problemNotice } from "../problems.js";
import { hasErrors, onChange, onFiles, state } from "../state.js";
import { store, stored } from "../storage.js";
import { Asker } from "./calculator/asking.js";
import { chartSection } from "./calculator/chart.js";
import { exampleList } from "./calculator/examples.js";
import { formulaList } from "./calculator/formulas.js";

const FIRST = { formulas: ["3d6", "4d6kh3"], measure: "exactly", style: "bars", digits: null };
const MEASURES = { exactly: "Exactly", "at least": "At least", "at most": "At most" };
const STYLES = { bars: "Bars", plot: "Plot" };
const DOUBT = "The game has a mistake, so formulas that use its names may be wrong.";
const DIGITS = [0, 1, 2, 3, 4, 6];

export function open(element, _route, signal) {
  const choices = { ...FIRST, ...stored("calculator") };
  const charts = h("div", { class: "stack" });
  const failure = h("div", { role: "alert" });
  const doubt = h("p", { class: "notice warning", hidden: !hasErrors() }, DOUBT);
  const asker = new Asker({ onAnswers: draw, onFailure: drawFailure }, signal);
  let answers = null;

  const remember = (changes) => store("calculator", Object.assign(choices, changes));
  const formulas = formulaList(
    choices.formulas,
    (texts, edited) => {
      remember({ formulas: texts });
      ask(edited);
    },
    signal,
  );

  function ask(edited) {
    asker.ask(choices, edited);
  }

  function draw(found = answers) {
    answers = found;
    if (!answers) return;
    formulas.showAnswers(answers);
    const none = h("p", { class: "empty" }, "The odds show here as you type.");
    const sections = answers.charts.map((chart) => chartSection(chart, answers, choices.style));
    fill(charts, sections.length ? sections : none);
    fill(failure);
  }

  function drawFailure(error) {
    fill(failure, problemNotice(error), h("button", { onclick: () => ask() }, "Try again"));
  }

  const choose = (changes, then) => {
    remember(changes);
    then();
  };
  const tools = h(
    "div",
    { class: "row tools" },
    switcher("Chance", MEASURES, choices.measure, (measure) => choose({ measure }, ask)),
    switcher("Show as", STYLES, choices.style, (style) => choose({ style }, draw)),
    digitsField(choices.digits, (digits) => choose({ digits }, ask)),
  );
  const adder = h("button", { onclick: () => formulas.add("") }, "Add a formula");
  const more = h("div", { class: "row" }, adder, exampleList(formulas.add, signal));
  fill(
    element,
    h("h1", {}, "Calculator"),
    h(
      "div",
      { class: "calculator" },
      h("div", { class: "stack" }, formulas.element, more),
      h("div", { class: "stack" }, tools, doubt, failure, charts),
    ),
  );
  onChange(hasErrors, () => doubt.toggleAttribute("hidden", !hasErrors()), signal);
  onFiles(() => ask(), signal);
  onChange(
    () => state.project.tried,
    () => ask(),
    signal,
  );
  ask();
}

function switcher(label, options, chosen, onChoice) {
  const name = newId();
  const buttons = Object.entries(options).map(([value, text]) => {
    const onchange = () => onChoice(value);
    const input = h("input", { type: "radio", name, checked: value === chosen, onchange });
    return h("label", {}, input, h("span", {}, text));
  });
  return h("div", { class: "switcher", role: "radiogroup", "aria-label": label }, buttons);
}

/** 1 is sent as null, which means the book's usual rounding for each kind of number. */
function digitsField(chosen, onChoice) {
  const options = DIGITS.map((n) => h("option", { selected: n === (chosen ?? 1) }, n));
  const onchange = ({ target }) => onChoice(target.value === "1" ? null : Number(target.value));
  return field("Decimals", h("select", { onchange }, options));
}
