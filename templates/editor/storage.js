// What the browser keeps about the open project, across reloads and runs of the editor.

import { state } from "./state.js";

const prefix = () => `srdgen-editor/${state.project?.id}/`;

// A browser may refuse to store anything, or be full. The value then lasts until a reload.
const unstored = new Map();

export function stored(key) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(prefix() + key));
  } catch {
    return null;
  }
}

/** A value of null is forgotten. It gives whether the browser has taken it. */
export function store(key, value) {
  try {
    localStorage.removeItem(prefix() + key);
    if (value !== null) localStorage.setItem(prefix() + key, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}

/** The keys that begin with `start`. */
export function storedKeys(start) {
  const keys = [...unstored.keys()];
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
    keys.push(...ours.map((key) => key.slice(prefix().length)));
  } catch {
    // Then there are only those in `unstored`.
  }
  return [...new Set(keys)].filter((key) => key.startsWith(start) && stored(key) !== null);
}
