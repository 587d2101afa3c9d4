// Short tables that follow each other stand side by side, and long narrow ones fold into columns.

import { total } from "./lists.js";
import { element, onEach } from "./page.js";

const MOST_ROWS_ABREAST = 24;
const WIDEST_ABREAST = 0.48; // of the text's width, on the widest screen
const WIDEST_TEXT = 700; // pixels
const FEWEST_ROWS = 5; // in a fold
const MOST_ROWS = 400; // past this, a reader scrolls too far back for the next fold
const MOST_FOLDS = 5;
const GAP = 12; // pixels between folds, as in packing.css

const TABLES = ".srd-table:not(.srd-kind-grid) table, table:not([class])";

onEach(".md-content .md-typeset", (article) => {
  const tables = [...article.querySelectorAll(TABLES)].filter(isPlain);
  const widths = columnWidths(tables);
  for (const run of runs(article, widths)) standAbreast(run);
  for (const [table, columns] of widths) if (mayFold(table)) foldToFit(table, columns);
});

/** Whether it is on view, and is only rows of short cells. */
function isPlain(table) {
  const odd = "[colspan], [rowspan], img, table, tfoot, caption, tbody ~ tbody";
  const hasPlot = table.closest(".srd-table")?.querySelector(".srd-plot");
  return (
    table.offsetParent && table.tBodies[0]?.rows.length && !table.querySelector(odd) && !hasPlot
  );
}

/** For each table, the width of each column with no text wrapped. They take one layout in all. */
function columnWidths(tables) {
  for (const table of tables) table.dataset.measured = "";
  const widthsOf = (table) =>
    [...table.tBodies[0].rows[0].cells].map((cell) => cell.offsetWidth + 1);
  const widths = new Map(tables.map((table) => [table, widthsOf(table)]));
  for (const table of tables) delete table.dataset.measured;
  return widths;
}

/** The article's runs of two or more short tables. Each has its `nodes`, `level` and `width`. */
function runs(article, widths) {
  const short = new Map(); // by the child of the article that holds it
  for (const [table, columns] of widths) {
    const node = table.closest(".srd-table, .md-typeset__scrollwrap") ?? table;
    const isShort = table.tBodies[0].rows.length <= MOST_ROWS_ABREAST;
    const isNarrow = total(columns) <= WIDEST_ABREAST * WIDEST_TEXT;
    if (node.parentElement === article && isShort && isNarrow) short.set(node, total(columns));
  }
  const found = [];
  for (const [node, width] of short) {
    const heading = ownHeading(node);
    const unit = { nodes: heading ? [heading, node] : [node], level: heading?.tagName, width };
    const last = found.at(-1)?.at(-1);
    const follows = last?.nodes.at(-1).nextElementSibling === unit.nodes[0];
    if (follows && last.level === unit.level) found.at(-1).push(unit);
    else found.push([unit]);
  }
  return found.filter((run) => run.length > 1);
}

/** A heading that has several tables under it belongs to none of them. */
function ownHeading(node) {
  const [before, after] = [node.previousElementSibling, node.nextElementSibling];
  const isShared = after?.matches("table, .srd-table, .md-typeset__scrollwrap");
  return before?.matches("h2, h3, h4, h5, h6") && !isShared ? before : undefined;
}

function standAbreast(run) {
  const pack = element("div", "srd-pack");
  run[0].nodes[0].before(pack);
  for (const { nodes, width } of run) {
    const item = element("div", "", ...nodes);
    item.style.setProperty("--width", `${width}px`);
    pack.append(item);
  }
}

function mayFold(table) {
  const rows = table.tBodies[0].rows.length;
  return rows >= 2 * FEWEST_ROWS && rows <= MOST_ROWS;
}

/** The table keeps its rows in their order, for whatever reads or lights them. CSS moves them. */
function foldToFit(table, columns) {
  const rows = table.tBodies[0].rows.length;
  const room = table.closest(".srd-table, .md-typeset__scrollwrap") ?? table.parentElement;
  let folds = 1;
  const fit = () => {
    const fitting = Math.floor((room.clientWidth + GAP) / (total(columns) + GAP));
    const most = Math.max(1, Math.min(fitting, Math.floor(rows / FEWEST_ROWS), MOST_FOLDS));
    const count = Math.ceil(rows / Math.ceil(rows / most));
    if (count !== folds) fold(table, columns, count);
    folds = count;
  };
  fit();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(room);
}

function fold(table, columns, count) {
  for (const copy of table.querySelectorAll("thead tr[aria-hidden]")) copy.remove();
  table.toggleAttribute("data-folded", count > 1);
  if (count === 1) return;
  nameRoles(table);
  const [first, ...rest] = columns;
  const tracks = [`${first}px`, ...rest.map((width) => `${width}fr`)];
  table.style.setProperty("--columns", rest.length ? tracks.join(" ") : "1fr");
  table.style.setProperty("--folds", count);
  table.style.setProperty("--rows", Math.ceil(table.tBodies[0].rows.length / count));
  const head = table.tHead?.rows[0];
  for (let more = 1; head && more < count; more++) {
    const copy = head.cloneNode(true);
    copy.setAttribute("aria-hidden", "true");
    copy.inert = true;
    head.after(copy);
  }
}

/** Safari stops treating a table as one when CSS lays it out as a grid. */
function nameRoles(table) {
  const roles = {
    "thead, tbody": "rowgroup",
    tr: "row",
    td: "cell",
    "thead th": "columnheader",
    "tbody th": "rowheader",
  };
  table.setAttribute("role", "table");
  for (const [selector, role] of Object.entries(roles)) {
    for (const each of table.querySelectorAll(selector)) each.setAttribute("role", role);
  }
}
