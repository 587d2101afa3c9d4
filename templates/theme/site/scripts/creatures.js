// Rolling up an individual from a stat block.

import { onEach, onSubmit } from "./page.js";
import { rollScript } from "./roller.js";
import { Tray } from "./tray.js";

onEach(".srd-roll-up", (form) => {
  const script = JSON.parse(form.dataset.script);
  const lines = form.closest(".srd-creature").querySelectorAll("[data-stat]:not([data-each-use])");
  const labels = new Map([...lines].map((line) => [line.dataset.stat, line.querySelector("dt")]));
  const steps = script.steps
    .filter(({ name, value }) => labels.has(name) && "node" in value)
    .map((step) => ({ ...step, name: labels.get(step.name).textContent }));
  form.querySelector("button").hidden = !steps.length;
  const tray = new Tray(form);
  onSubmit(form, () => {
    tray.show(() => ({ ...rollScript({ ...script, steps }), title: form.dataset.title }));
  });
});
