// Filtering and sorting the list of creatures.

import { Fraction } from "./fraction.js";
import { button, folded, onEach, onSubmit, recalled, remember } from "./page.js";

const FIRST_SHOWN = 200; // laying out thousands of rows would hold up each key that is pressed

onEach(".srd-bestiary", (bestiary) => {
  const form = bestiary.querySelector(".srd-filter");
  const table = bestiary.querySelector(".srd-creatures");
  const showAll = bestiary.querySelector(".srd-more");
  const fields = [...form.elements];
  const creatures = [...table.tBodies[0].rows].map(described);
  const choices = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));

  function show(most = FIRST_SHOWN) {
    const found = creatures.filter(matcher(choices()));
    const rows = document.createDocumentFragment();
    for (const { row } of found.slice(0, most)) rows.append(row);
    table.tBodies[0].replaceChildren(rows);
    showAll.hidden = found.length <= most;
    bestiary.querySelector(".srd-count").textContent = WORDS.shown_of
      .replace("{shown}", found.length)
      .replace("{all}", creatures.length);
  }

  function sortBy(heading) {
    const isDown = heading.getAttribute("aria-sort") === "ascending";
    for (const each of heading.parentElement.cells) each.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", isDown ? "descending" : "ascending");
    creatures.sort(order(heading.dataset.sort, isDown ? -1 : 1));
    show();
  }

  for (const heading of table.querySelectorAll("[data-sort]")) {
    heading.replaceChildren(button("srd-sort", heading.textContent, () => sortBy(heading)));
  }
  (table.querySelector("[data-sort=hd]") ?? table.querySelector("[data-sort]")).setAttribute(
    "aria-sort",
    "ascending",
  );
  for (const field of fields) field.value = recalled(field.name) || field.value;
  show();
  form.addEventListener("input", () => {
    show();
    remember(choices());
  });
  onSubmit(form, () => {});
  showAll.addEventListener("click", () => show(Infinity));
});

function described(row) {
  const name = row.cells[0].textContent;
  return {
    row,
    name,
    searched: folded(name),
    tags: [...row.querySelectorAll(".srd-tags span")].map((tag) => tag.textContent),
    dice: Number(row.dataset.dice),
    bonus: Number(row.dataset.bonus),
    written: folded(row.querySelector("td:not(.srd-tags)")?.textContent ?? ""),
  };
}

function matcher({ name, tag = "", hd = "" }) {
  const words = folded(name).split(/\s+/);
  const hasHitDice = hitDiceMatcher(folded(hd).replaceAll("⁄", "/"));
  return (creature) =>
    words.every((word) => creature.searched.includes(word)) &&
    (!tag || creature.tags.includes(tag)) &&
    hasHitDice(creature);
}

/** "3", "1/2", "2-4" and "5+" go by the number of dice; all else, such as "3+1", by its text. */
function hitDiceMatcher(text) {
  const [, first, open, last] = /^([\d./]+)\s*(?:(\+)|[-–]\s*([\d./]+)?)?$/.exec(text) ?? [];
  const [low, high] = [first, last ?? first].map((end) => {
    const number = Fraction.read(end ?? "");
    return number ? Number(number.top) / Number(number.bottom) : NaN;
  });
  const isRange = last ? low < high : low === high; // "1-1" is a die with a penalty
  if (isRange) return ({ dice }) => dice >= low && (open || dice <= high);
  return ({ written }) => written.replaceAll(" ", "").startsWith(text.replaceAll(" ", ""));
}

function order(column, direction) {
  const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const byColumn = {
    name: (a, b) => compare(a.name, b.name),
    tags: (a, b) => compare(a.tags.join(), b.tags.join()),
    hd: (a, b) => a.dice - b.dice || a.bonus - b.bonus,
  }[column];
  const isUnread = (creature) => column === "hd" && Number.isNaN(creature.dice);
  return (a, b) =>
    isUnread(a) - isUnread(b) || direction * byColumn(a, b) || compare(a.name, b.name);
}
