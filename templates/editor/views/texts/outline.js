// The files of one kind, each with its landmarks: the rules or headings in it, with their lines.

import { get, oneAtATime } from "../../api.js";
import { addressOf } from "../../router.js";
import { onChange, onFiles, state } from "../../state.js";

/** It sends a "change" event when it has been fetched. `revision` is that of its lines. */
export class Outline extends EventTarget {
  files = [];
  revision = -1;

  constructor(kind, signal) {
    super();
    this.kind = kind;
    const refresh = oneAtATime(async () => {
      const found = await get("texts/outline", { kind: kind.view }, signal);
      // A half-typed file cannot be read, so it keeps the landmarks that it had.
      const isUnread = (file) => !found.is_complete && !file.landmarks.length;
      this.files = found.files.map((file) => (isUnread(file) && this.file(file.path)) || file);
      if (found.is_complete || this.revision < 0) this.revision = found.revision;
      this.dispatchEvent(new Event("change"));
    });
    onFiles(refresh, signal);
    onChange(() => state.project.edition, refresh, signal);
    this.ready = refresh();
  }

  file(path) {
    return this.files.find((file) => file.path === path);
  }

  /** Where the book shows what is at this line, or else nothing. */
  addressAt(path, line) {
    const { landmarks = [], address = "" } = this.file(path) ?? {};
    const above = landmarks.filter((landmark) => landmark.line <= line).reverse();
    const below = landmarks.filter((landmark) => landmark.line > line);
    const first = (some) => some.find((landmark) => landmark.address)?.address;
    return first(above) || address || first(below) || "";
  }
}

/** A file's path without the folder that all of its kind are in. */
export function shortName(kind, path) {
  const start = `${kind.folder()}/`;
  return path.startsWith(start) ? path.slice(start.length) : path;
}

export const addressOfFile = (kind, path, line) =>
  addressOf([kind.view, ...path.split("/")], line ? { line } : {});
