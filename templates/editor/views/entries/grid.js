// A collection as a grid, to search, sort and edit in place.

import { dialog } from "../../dialogs.js";
import { countedEntries, fill, h, field as labelledInput, update } from "../../dom.js";
import { onFlush } from "../../drafts.js";
import { agGrid } from "../../libraries.js";
import { showPage } from "../../pane.js";
import { problemNotice } from "../../problems.js";
import { addressOf, go } from "../../router.js";
import { pasteRows } from "../import/paste.js";
import { addEntry } from "./actions.js";
import { columnsOf, isEditable } from "./columns.js";
import { addField } from "./declaring.js";
import { followListing, titleOf } from "./listing.js";
import { entryAddress, Saver } from "./saver.js";
import { isSame } from "./values.js";

const HELP = "Click a name to open it, or type in a cell.";
const UNREADABLE = "A file has a mistake, so this list may be short or out of date. See Problems.";
const THEME = {
  accentColor: "var(--accent)",
  backgroundColor: "var(--paper)",
  borderColor: "var(--line)",
  browserColorScheme: "inherit",
  cellHorizontalPadding: 10,
  fontFamily: "inherit",
  fontSize: 14,
  foregroundColor: "var(--ink)",
  headerBackgroundColor: "var(--panel)",
  headerFontSize: 13,
  headerFontWeight: 600,
  headerHeight: 36,
  rowHeight: 34,
};

const lastLooks = new Map(); // by collection: the search, the columns and the scrolling

export async function openGrid(element, collection, signal) {
  const [top, holder] = [h("header", {}), h("div", { class: "grid" })];
  const tools = h("div", { class: "row end" });
  const [notices, empty] = [h("div", { class: "stack", role: "alert" }), h("div", {})];
  const count = h("span", { role: "status" });
  const footer = h(
    "p",
    { class: "hint row", tabindex: -1, hidden: true },
    h("span", { class: "grow" }, HELP),
    count,
  );
  const search = h("input", { type: "search", placeholder: "Search", oninput: filter });
  const library = await agGrid();
  const saver = new Saver(collection, showSaved, signal);
  const rows = new Map(); // by name. AG Grid draws again only those that have been replaced.
  const dragged = lastLooks.get(collection)?.dragged ?? new Map(); // widths, by column
  let listing = null;
  let computed = {};
  let grid = null;
  let newField = null; // the key of one that has just been added
  let atEditing = null; // the row's values, as they were when one of its cells was opened

  function show(next) {
    if (next.name !== collection) return go(addressOf(["entries", next.name]), { replace: true });
    const before = listing;
    const keepsLast = before && !next.is_complete && next.entries.length < before.entries.length;
    listing = keepsLast ? { ...before, is_complete: false } : next;
    drawRows();
    if (!grid) start();
    const hasSameRows = before?.entries.length === listing.entries.length;
    if (!hasSameRows || !isSame(before.fields, listing.fields)) drawColumns();
    if (!before) restoreLook();
    showNewField();
  }

  /** Each is as wide as its cells need, unless it has been dragged to another width. */
  function drawColumns() {
    const columns = columnsOf(listing, [...rows.values()], type);
    grid.setGridOption("columnDefs", columns);
    const widths = columns
      .filter(({ colId, initialFlex }) => !initialFlex || dragged.has(colId))
      .map(({ colId, initialWidth }) => ({ colId, width: dragged.get(colId) ?? initialWidth }));
    grid.applyColumnState({ state: widths });
  }

  async function askForField() {
    newField = await addField(listing);
    showNewField();
  }

  /** Its column may come before or after the dialog has closed. */
  function showNewField() {
    if (!newField || !grid.getColumn(newField)) return;
    if (grid.getDisplayedRowCount()) {
      grid.ensureColumnVisible(newField);
      grid.setFocusedCell(grid.getFirstDisplayedRowIndex(), newField);
    }
    newField = null;
  }

  function drawRows() {
    const old = new Map(rows);
    const waiting = new Set(saver.waiting);
    rows.clear();
    for (const entry of listing.entries) {
      const { name } = entry;
      const changes = waiting.has(name) ? saver.changes(name) : {};
      const row = { ...entry, line: 0, changes, computed: computed[name] };
      rows.set(name, isSame(old.get(name), row) ? old.get(name) : row);
    }
    grid?.setGridOption("rowData", [...rows.values()]);
    for (const each of [holder, footer, search]) each.hidden = !rows.size;
    update(empty, !rows.size && listing.is_complete && nothingYet(listing));
    update(notices, [
      !listing.is_complete && h("p", { class: "notice warning" }, UNREADABLE),
      [...waiting].filter(isInTrouble).map(unsaved),
    ]);
  }

  const isInTrouble = (name) =>
    Object.keys(saver.changes(name)).some((key) => saver.trouble(name, key));

  function unsaved(name) {
    const link = h("a", { href: entryAddress(collection, name) }, `Open ${name} to see why`);
    return h("div", { class: "notice warning" }, h("p", {}, "A change is not saved. ", link));
  }

  function showSaved(name, values) {
    const entry = listing?.entries.find((each) => each.name === name);
    if (entry) entry.values = { ...entry.values, ...values };
    if (listing && !signal.aborted) drawRows();
  }

  function showComputed(next) {
    computed = next;
    drawRows();
  }

  function type(row, field, value) {
    saver.type(row.name, field.key, value, (atEditing ?? row.values)[field.key]);
    row.changes = saver.changes(row.name);
  }

  function filter() {
    grid.setGridOption("quickFilterText", search.value);
  }

  /** Enter opens the form at whatever cannot be edited here. */
  function openUnlessEditable({ data, column }) {
    const field = listing.fields.find(({ key }) => key === column.getColId());
    if (field && isEditable(data, field)) return;
    go(entryAddress(collection, data.name, { field: field?.key ?? "" }));
  }

  function start() {
    search.setAttribute("aria-label", `Search the ${listing.plural}`);
    const add = h("button", { class: "primary", onclick: () => addEntry(listing) });
    fill(top, h("h1", { class: "grow" }, listing.title), fill(add, `New ${listing.noun}`));
    fill(
      tools,
      search,
      h("button", { onclick: askForRows }, "Paste rows"),
      h("button", { onclick: askForField }, "New field"),
    );
    library.ModuleRegistry.registerModules([library.AllCommunityModule]);
    grid = library.createGrid(holder, {
      theme: library.themeQuartz.withParams(THEME),
      rowData: [...rows.values()],
      getRowId: ({ data }) => data.name,
      defaultColDef: { cellDataType: false },
      localeText: { noMatchingRows: "Nothing matches." },
      animateRows: false,
      ensureDomOrder: true,
      enableBrowserTooltips: true,
      stopEditingWhenCellsLoseFocus: true,
      suppressDragLeaveHidesColumns: true,
      suppressScrollOnNewData: true,
      onColumnResized: ({ column, source }) => {
        if (column && source.startsWith("ui")) dragged.set(column.getId(), column.getActualWidth());
      },
      onCellDoubleClicked: openUnlessEditable,
      onCellKeyDown: (cell) => cell.event.key === "Enter" && openUnlessEditable(cell),
      onCellEditingStarted: ({ data }) => {
        atEditing = data.values;
      },
      onCellEditingStopped: () => {
        atEditing = null;
      },
      onCellFocused: ({ rowIndex }) => {
        const row = rowIndex === null ? null : grid.getDisplayedRowAtIndex(rowIndex);
        if (row) showPage(row.data.page);
      },
      onModelUpdated: ({ api }) => {
        const [shown, all] = [api.getDisplayedRowCount(), countedEntries(rows.size, listing)];
        update(count, shown < rows.size ? `${shown.toLocaleString("en")} of ${all}` : all);
      },
    });
    grid.setGridAriaProperty("label", listing.title);
    showPage(rows.size ? `${listing.folder}/index.html` : "index.html");
    addEventListener("pagehide", () => grid.stopEditing(), { signal });
    onFlush(() => {
      grid.stopEditing();
      return saver.save();
    }, signal);
    signal.addEventListener("abort", () => {
      const columns = grid.getColumnState().map(({ width, flex, ...order }) => order);
      const look = { text: search.value, columns, dragged };
      lastLooks.set(collection, { ...look, top: grid.getVerticalPixelRange().top });
      grid.destroy();
    });
  }

  function restoreLook() {
    const { text = "", columns, top: scrolled = 0 } = lastLooks.get(collection) ?? {};
    search.value = text;
    filter();
    const applyOrder = columns?.length === grid.getColumns().length; // or a new one would go last
    if (columns) grid.applyColumnState({ state: columns, applyOrder });
    const index = Math.round(scrolled / THEME.rowHeight);
    if (index && index < grid.getDisplayedRowCount()) grid.ensureIndexVisible(index, "top");
  }

  /** The arrow keys move among the cells, so Tab need not pass through thousands of them. */
  function leaveByTab(event) {
    if (event.key !== "Tab" || grid.getEditingCells().length) return;
    event.stopPropagation();
    if (event.shiftKey) event.preventDefault();
    (event.shiftKey ? tools.lastChild : footer).focus(); // the browser goes on from the footer
  }

  function paste(text) {
    const order = grid.getAllDisplayedColumns().map((column) => column.getColId());
    return pasteRows(collection, text, order);
  }

  async function askForRows() {
    const box = h("textarea", { rows: 8, required: true, autofocus: true, wrap: "off" });
    const hint = "Copy some rows in a spreadsheet, with or without headings, and paste them here.";
    const content = labelledInput("Rows", box, hint);
    const text = await dialog({
      title: "Paste rows",
      content,
      action: "Next",
      submit: () => box.value,
    });
    if (text) await paste(text);
  }

  /** Several cells are new rows. One is the value of the cell that has the focus. */
  function onPaste(event) {
    const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
    const isTyping = document.activeElement.closest("input, textarea, dialog");
    if (!grid || !text || isTyping) return;
    event.preventDefault();
    const cell = holder.contains(document.activeElement) && grid.getFocusedCell();
    if (/[\t\n]/.test(text) || !cell) return paste(text);
    const node = grid.getDisplayedRowAtIndex(cell.rowIndex);
    if (cell.column.isCellEditable(node)) node.setDataValue(cell.column, text);
  }

  if (signal.aborted) return;
  element.classList.add("entry-grid");
  fill(element, top, tools, notices, empty, holder, footer);
  holder.addEventListener("keydown", leaveByTab, { capture: true });
  document.addEventListener("paste", onPaste, { signal });
  const fail = (error) => {
    if (!listing) fill(top, h("h1", {}, titleOf(collection)));
    update(notices, problemNotice(error));
  };
  const isOutdated = ({ revision }) => revision < saver.revision;
  await followListing({ collection }, { show, showComputed, fail, isOutdated }, signal);
  await saver.save();
}

function nothingYet({ name, noun, plural, fields }) {
  const toImport = h("a", { href: addressOf(["import", name]) }, "import a file");
  const ways = [`Press “New ${noun}”, paste rows from a spreadsheet, or `, toImport, "."];
  const labels = fields.filter((each) => each.is_declared).map((each) => each.label);
  const have = labels.length
    ? `Each will have: ${labels.join(", ")}.`
    : "To give them a stat, such as a level, press “New field”.";
  const lines = [ways, have].map((line) => h("p", {}, line));
  return h("div", { class: "empty stack" }, h("h2", {}, `No ${plural} yet`), lines);
}
