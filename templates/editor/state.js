// How things stand on the server. Every view reads `state`, and may listen for its changes.

import { get, oneAtATime } from "./api.js";

const RETRY_MS = 1000;
const RECENT_MS = 1500; // since a keystroke, within which a build is taken to be for that typing
const LONGEST_YIELD_MS = 2000;

export const state = {
  /** "on", "off" if the server does not answer, or "moved" if it has been started again. */
  connection: "on",
  /**
   * Null outside a project. Otherwise:
   * - id, folder, pages_folder
   * - revision: counts the changes to the files, by any program
   * - book, edition: the preview's address, and a count of its good builds
   * - is_building, progress
   * - problems, problems_revision: what the last build found, and in which revision
   * - tried: the constants that are being tried, by name
   * - undo, redo: the label of the step that each would take, or null
   */
  project: null,
  /** The game's title and collections. While a file cannot be read, it keeps the last ones. */
  outline: { title: "", collections: [] },
};

export const hasErrors = () => state.project.problems.some(({ severity }) => severity === "error");

const changes = new EventTarget();

/** Call `listener` after every change to `state`, until `signal` aborts. */
export function onState(listener, signal) {
  changes.addEventListener("change", () => listener(state), { signal });
}

/** Call `listener` whenever what `pick` takes from the state has changed. */
export function onChange(pick, listener, signal) {
  let last = JSON.stringify(pick(state));
  onState(() => {
    const before = last;
    last = JSON.stringify(pick(state));
    if (last !== before) listener(state);
  }, signal);
}

/** Call `listener` after any program has changed a file, and when the server is back. */
export function onFiles(listener, signal) {
  const pick = () => [state.project?.revision, state.connection];
  onChange(pick, () => state.connection === "on" && listener(state), signal);
}

/** The revision that a write has just made. `state` may not have heard of it yet. */
export const latestRevision = async () => (await get("project/state")).project.revision;

/** It settles as soon as `isTrue` of the project's state. */
export function until(isTrue) {
  const waiting = new AbortController();
  return new Promise((done) => {
    const check = () => isTrue(state.project) && done();
    onState(check, waiting.signal);
    check();
  }).finally(() => waiting.abort());
}

let typedAt = Number.NEGATIVE_INFINITY;
addEventListener("input", () => {
  typedAt = performance.now();
});

/**
 * Await this before a request that reads the whole game. While someone types, the preview is what
 * they are watching, so its build gets the processor first.
 */
export async function yieldToPreview() {
  if (performance.now() - typedAt > RECENT_MS) return;
  const timeout = new Promise((done) => setTimeout(done, LONGEST_YIELD_MS));
  await Promise.race([until((project) => !project.is_building), timeout]);
}

/** It settles when the state is first known, and then keeps it up to date. */
export async function followServer() {
  const news = await fetchState(-1);
  if (state.project) await fetchOutline();
  onFiles(refreshOutline);
  keepUp(news);
}

async function keepUp(seen) {
  for (;;) {
    await untilVisible(); // a browser allows only six waiting requests over all its tabs
    try {
      seen = await fetchState(seen);
    } catch (error) {
      seen = -1;
      update({ connection: error.hasMoved ? "moved" : "off" });
      await new Promise((done) => setTimeout(done, RETRY_MS));
    }
  }
}

async function fetchState(seen) {
  const { news, project } = await get("project/state", { seen });
  update({ project, connection: "on" });
  return news;
}

async function fetchOutline() {
  const outline = await get("project/outline");
  if (outline.is_complete || !state.outline.title) update({ outline });
}

const refreshOutline = oneAtATime(() => yieldToPreview().then(fetchOutline));

function untilVisible() {
  if (!document.hidden) return null;
  return new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));
}

function update(values) {
  Object.assign(state, values);
  changes.dispatchEvent(new Event("change"));
}
