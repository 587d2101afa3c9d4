// The columns of a collection's list: what each row has in one, and how to filter and sort by it.

import { hitDiceFilter } from "./hit-dice.js";
import { element, filledIn, folded } from "./page.js";

/** By the name that each has in the page's address. */
export function columnsOf(table) {
  const headings = [...table.querySelectorAll("[data-sort]")];
  return new Map(headings.map((heading) => [heading.dataset.sort, new Column(heading)]));
}

class Column {
  #cells = new Map();
  #order;

  constructor(heading) {
    this.heading = heading;
    this.isHitDice = heading.dataset.sort === "hd";
    this.isNumbers = this.isHitDice || "numbers" in heading.dataset;
    this.#order = JSON.parse(heading.dataset.order ?? "null");
  }

  /** A cell is read when it is first needed. Its number is in `dice`, as hit-dice.js takes it. */
  of(row) {
    if (!this.#cells.has(row)) this.#cells.set(row, this.#read(row));
    return this.#cells.get(row);
  }

  #read(row) {
    const cell = row.cells[this.heading.cellIndex];
    const values = [...cell.querySelectorAll(":scope > span")].map((each) => each.textContent);
    const written = (cell.querySelector(":scope > a") ?? cell).textContent.trim();
    const place = this.#order?.indexOf(values[0]);
    const dice = Number(this.isHitDice ? row.dataset.dice : (place ?? cell.dataset.number));
    const bonus = this.isHitDice ? Number(row.dataset.bonus) : 0;
    const isEmpty = !written || (this.isNumbers && Number.isNaN(dice));
    return { values, written, searched: folded(cell.textContent), dice, bonus, isEmpty };
  }
}

/** The filter for a `field`: `matches(row)`, and a `note` on how it was read. Null if it is blank. */
export function filterOf(field, columns, entries) {
  field.removeAttribute("aria-invalid");
  const column = columns.get(field.name === "tag" ? "tags" : field.name);
  if (!column || !field.value.trim()) return null;
  if (field.matches("select")) {
    return { matches: (row) => column.of(row).values.includes(field.value) };
  }
  if (column.isNumbers) return numberFilter(field, column, entries);
  const words = folded(field.value).split(/\s+/);
  return { matches: (row) => words.every((word) => column.of(row).searched.includes(word)) };
}

function numberFilter(field, column, entries) {
  const label = field.labels[0].textContent;
  const cells = entries.map(({ row }) => column.of(row));
  const filter = hitDiceFilter(field.value, label, cells);
  if (filter) {
    return { matches: (row) => filter.matches(column.of(row)), note: `${label} ${filter.meaning}` };
  }
  field.setAttribute("aria-invalid", true);
  const words = column.isHitDice ? WORDS.hd_unread : WORDS.number_unread;
  const note = element("span", "srd-refusal", filledIn(words, { field: label }));
  return { matches: () => true, note };
}

/** Compares two rows. Whichever the `direction`, an empty cell is last, and ties go by name. */
export function orderOf(column, direction, names) {
  const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const byValue = (a, b) =>
    a.dice - b.dice || a.bonus - b.bonus || (column.isNumbers ? 0 : compare(a.written, b.written));
  return (first, second) => {
    const [a, b] = [column.of(first), column.of(second)];
    return (
      a.isEmpty - b.isEmpty ||
      direction * byValue(a, b) ||
      compare(names.of(first).written, names.of(second).written)
    );
  };
}
