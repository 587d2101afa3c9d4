// The tab that shows what an edit has moved, old beside new.

import { oneAtATime, post } from "../api.js";
import { addStyles, fill, h, newId } from "../dom.js";
import { problemNotice } from "../problems.js";
import { hasErrors, onChange, state } from "../state.js";
import { store, stored } from "../storage.js";
import { changeGroup } from "./change-group.js";

const SINCE = { edit: "Before the last edit", opening: "When the editor was opened" };

const reports = new EventTarget();

/** Call `listener` with each report that differs from the last. */
export function onReport(listener, signal) {
  reports.addEventListener("report", (event) => listener(event.detail), { signal });
}

export function start(panel, tab) {
  const options = Object.entries(SINCE).map(([value, text]) => h("option", { value }, text));
  const since = h("select", { id: newId(), onchange: () => refresh() }, options);
  const status = h("p", { class: "hint", role: "status" });
  const body = h("div", { class: "stack" });
  let drawn = null;
  let isAsking = false;

  const refresh = oneAtATime(async () => {
    store("changes-since", since.value);
    isAsking = true;
    drawStatus();
    await post("changes", { since: since.value }).then(draw, drawFailure);
    isAsking = false;
    drawStatus();
  });

  function draw(report) {
    const count = report.groups.reduce((sum, group) => sum + group.count, 0);
    const isAlarming = report.groups.some(({ rows }) => rows.some((row) => row.is_alarming));
    tab.setCount(count, isAlarming ? "error" : "");
    fill(since.options[0], report.is_trial ? "The saved values" : SINCE.edit);
    const next = JSON.stringify(report);
    if (next === drawn) return;
    drawn = next;
    fill(body, count ? report.groups.map(changeGroup) : nothing(report));
    reports.dispatchEvent(new CustomEvent("report", { detail: report }));
  }

  function drawFailure(error) {
    if (error.isOffline) return;
    drawn = null;
    fill(body, problemNotice(error));
  }

  function drawStatus() {
    const isBusy = isAsking || state.project.is_building;
    const waiting = hasErrors() ? "This is from before the mistake under Problems." : "";
    fill(status, isBusy ? "Working…" : waiting);
    body.setAttribute("aria-busy", isBusy);
  }

  since.value = stored("changes-since") ?? "edit";
  addStyles("changes");
  const label = h("label", { for: since.id }, "Compare with");
  fill(panel, h("div", { class: "stack" }, h("div", { class: "row" }, label, since, status), body));
  onChange(
    () => [state.project.edition, state.project.is_building, state.connection],
    () => (state.project.is_building || hasErrors() ? drawStatus() : refresh()),
  );
  refresh();
}

function nothing({ is_first }) {
  const invitation = "Change a constant, a rule or an entry, and every number it moves shows here.";
  return h("p", { class: "empty" }, is_first ? invitation : "No table, claim or rating has moved.");
}
