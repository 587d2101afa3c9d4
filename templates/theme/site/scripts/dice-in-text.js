// Dice that are written in a stat block, as in "2d6 bite", roll where they stand when tapped.

import { facesOf, valueText } from "./chat.js";
import { Unrollable } from "./fraction.js";
import { readDice } from "./notation.js";
import { button, element, onEach } from "./page.js";
import { rollRecipe } from "./roller.js";

const TERM = String.raw`\d{0,3}d(?:\d{1,4}|%)(?:[kd][hl]\d*|!)?`;
const SUM = `${TERM}(?: ?[-+−] ?(?:${TERM}|\\d+))*`;
const DICE = new RegExp(
  String.raw`(^|[^\p{L}\d])(${SUM})(?![\p{L}\d])((?:[).,;:](?![\dd]))*)`,
  "gu",
);
const MOST_FACES = 10; // more would push the sentence apart
const NOT_ROLLED = "a, button, code, dt, small, form, .srd-tray, .srd-title, [data-hit-dice]";

onEach(".srd-creature", (block) => {
  const walker = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) if (!text.parentElement.closest(NOT_ROLLED)) markDice(text);
});

/** A line may break on either side of a button, so any bracket or full stop is tied to it. */
function markDice(text) {
  for (const found of [...text.data.matchAll(DICE)].reverse()) {
    const [, before, written, closing] = found;
    const recipe = readDice(written);
    if (!recipe || /d66+\b/.test(written)) continue; // a d66 is read as two digits
    const opening = before === "(" ? before : "";
    const word = text.splitText(found.index + before.length - opening.length);
    word.splitText(opening.length + written.length + closing.length);
    const result = element("output", "srd-rolled");
    const roll = button("srd-dice", written, () => showRoll(recipe, result));
    roll.title = WORDS.roll;
    word.replaceWith(element("span", "srd-dice-word", opening, roll, result, closing));
  }
}

function showRoll(recipe, output) {
  try {
    const { result, throws } = rollRecipe({ ...recipe, outcome: null, steps: [], inputs: [] });
    const faces = throws.flatMap(({ dice }) => dice.flatMap(facesOf)).map(({ text }) => text);
    const showsFaces = faces.length > 1 && faces.length <= MOST_FACES;
    const each = showsFaces ? [" ", element("small", "", `(${faces.join(", ")})`)] : [];
    output.replaceChildren(element("span", "", element("b", "", valueText(result)), ...each));
  } catch (error) {
    if (!(error instanceof Unrollable)) throw error;
    output.replaceChildren(element("span", "", WORDS.cannot_use));
  }
}
