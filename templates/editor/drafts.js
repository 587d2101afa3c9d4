// Typing that the server has not yet confirmed. A view keeps a draft at each keystroke, drops it
// when its write has succeeded, and looks for one whenever it opens.

import { store, stored, storedKeys } from "./storage.js";

const START = "draft/";
const changes = new EventTarget();
const unsafe = new Set(); // the keys of those that the browser would not store

/** `draft` has a `label` and the `address` of its view, besides whatever the view needs. */
export function keepDraft(key, draft) {
  const isSafe = store(START + key, draft && { ...draft, key, at: Date.now() });
  if (isSafe || !draft) unsafe.delete(key);
  else unsafe.add(key);
  changes.dispatchEvent(new Event("change"));
}

export const dropDraft = (key) => keepDraft(key, null);

export const draftOf = (key) => stored(START + key);

/** Those whose keys begin with `start`. Each has its `key`, and the time `at` which it was kept. */
export const drafts = (start = "") => storedKeys(START + start).map(stored);

export function onDrafts(listener) {
  changes.addEventListener("change", listener);
  addEventListener("storage", listener);
}

addEventListener("beforeunload", (event) => unsafe.size && event.preventDefault());

const savers = new Set();

/** `save` sends at once what its view is waiting to send, and settles when that is done. */
export function onFlush(save, signal) {
  savers.add(save);
  signal.addEventListener("abort", () => savers.delete(save));
}

/** Called before undoing, publishing or leaving a view, so that the files have all the typing. */
export const flush = () => Promise.allSettled([...savers].map((save) => save()));
