// Two creatures, rolled up or typed in, set against each other.

import { rollWithFields } from "./fields.js";
import { readIndividual, writeIndividual } from "./individuals.js";
import { folded, onEach, onSubmit, replaceAddress } from "./page.js";
import { rollRecipe } from "./roller.js";
import { Saved } from "./storage.js";
import { Tray } from "./tray.js";
import { VersusSide } from "./versus-side.js";

onEach("[data-versus]", (form) => {
  const { script: recipe, kinds, creatures: listed } = JSON.parse(form.dataset.versus);
  const creatures = listed.map(([name, slug, kind]) => {
    return { name, slug, searched: folded(name), ...kinds[kind] };
  });
  const sides = [...form.querySelectorAll("[data-side]")].map((fieldset) => {
    return new VersusSide(fieldset, recipe, creatures);
  });
  const tray = new Tray(form);
  const panel = form.closest("details");
  const saved = new Saved("versus"); // each individual knows what it rests on

  function save() {
    const individuals = Object.fromEntries(sides.map((side) => [side.key, side.individual]));
    saved.write({ individuals, isOpen: panel?.open });
  }

  function changed() {
    save();
    putInAddress(sides);
  }

  const { individuals = {}, isOpen = false } = saved.read() ?? {};
  const isLinked = restore(sides, individuals);
  if (panel) panel.open ||= isLinked || isOpen;
  if (isLinked) changed();
  else if (saved.read()) save(); // new rules may have rolled someone up again
  panel?.addEventListener("toggle", save);

  const listNames = () => {
    for (const { name } of creatures) form.querySelector("datalist").append(new Option(name));
  };
  form.addEventListener("focusin", listNames, { once: true });
  form.addEventListener("input", changed);
  for (const each of form.querySelectorAll("[data-roll-up]"))
    each.addEventListener("click", changed);
  form.querySelector("[data-swap]").addEventListener("click", () => {
    [sides[0].individual, sides[1].individual] = [sides[1].individual, sides[0].individual];
    changed();
  });
  onSubmit(form, () => {
    const fields = sides.flatMap((side) => side.fields);
    rollWithFields(tray, fields, () => {
      const rolled = rollRecipe(recipe, new Map(sides.flatMap((side) => side.given())));
      const title = sides.map((side) => side.described(rolled.inputs)).join(` ${WORDS.against} `);
      return { ...rolled, title, caption: title };
    });
  });
});

/** Fill each side from the address, or else as it was `saved`. True if the address had any. */
function restore(sides, saved) {
  const linked = sides.map((side) => readIndividual(new URL(location.href), side.key));
  for (const [at, side] of sides.entries()) {
    const [link, own] = [linked[at], saved[side.key]];
    const onlyNamesIt = link?.creature === own?.creature && !Object.keys(link?.scores ?? {}).length;
    const individual = link && !onlyNamesIt ? link : own;
    if (individual) side.individual = individual;
  }
  return linked.some(Boolean);
}

/** So that the address can be shared, and so that Back finds these two. */
function putInAddress(sides) {
  const address = new URL(location.href);
  for (const side of sides) writeIndividual(address, side.key, side.individual);
  address.hash = "versus";
  replaceAddress(address);
}
