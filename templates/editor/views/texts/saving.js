// Keeps the text in the editor and the text in the file the same.
//
// `base` is the last text that both had. The server is sent that and the editor's text, and merges
// the difference with whatever the file holds by then. Until it has, the browser keeps a draft.

import { get, oneAtATime, post } from "../../api.js";
import { draftOf, dropDraft, keepDraft, onFlush } from "../../drafts.js";
import { onFiles } from "../../state.js";

const PAUSE_MS = 200;

/** It sends a "change" event after each exchange with the server. */
export class SyncedText extends EventTarget {
  /** Why the text cannot be saved: null, or one of { clashes }, { isGone } and { error }. */
  obstacle = null;
  /** The project's revision in which the file last became `base`. */
  revision = -1;
  #editor;
  #sent = null; // it may or may not have reached the file
  #choice = {};
  #version = "";
  #hasDraft = false;
  #timer = null;

  /** The file with any draft of it, or null if there is neither. `about` is for its drafts. */
  static async open(path, about) {
    const saved = await get("texts/file", { path });
    const draft = draftOf(`text/${path}`);
    if (!draft) return saved === null ? null : new SyncedText(path, about, saved, saved);
    const hasArrived = draft.sent && saved === spliced(draft.base, draft.sent);
    const base = hasArrived ? saved : draft.base;
    const text = new SyncedText(path, about, base, spliced(draft.base, draft.typed));
    text.#hasDraft = true;
    return text;
  }

  constructor(path, about, base, text) {
    super();
    Object.assign(this, { path, about, base, text });
  }

  get isSaved() {
    return this.text === this.base;
  }

  /** `editor.change(changes, isChosen)` is to put changes from the file into its text. */
  connect(editor, signal) {
    this.#editor = editor;
    onFlush(() => this.#hasDraft && this.sync(), signal);
    onFiles(this.sync, signal);
    signal.addEventListener("abort", () => this.#disconnect());
    this.sync();
  }

  typed(text) {
    this.text = text;
    this.#keepDraft();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.sync, PAUSE_MS);
  }

  /** Settle the obstacle that is shown, with "mine", "theirs" or "both". */
  choose(choice) {
    this.#choice = { choice, seen: this.#version };
    return this.sync();
  }

  /** Give up what is not saved. */
  abandon() {
    this.#disconnect();
    dropDraft(`text/${this.path}`);
  }

  sync = oneAtATime(async () => {
    if (!this.#editor) return;
    clearTimeout(this.#timer);
    const { path, base, text } = this;
    const choice = this.#choice;
    this.#choice = {};
    this.#sent ??= text;
    this.#keepDraft();
    try {
      const answer = await post("texts/sync", { path, base, text, ...choice });
      if (this.#editor) this.#hear(answer, text, Boolean(choice.choice));
    } catch (error) {
      if (!error.problems) throw error;
      if (!error.isOffline) this.obstacle = { error };
    }
    this.dispatchEvent(new Event("change"));
  });

  #hear({ revision, version, changes, clashes, is_gone }, sent, isChosen) {
    this.#version = version;
    this.#sent = null;
    this.obstacle = is_gone ? { isGone: true } : clashes.length ? { clashes } : null;
    if (!this.obstacle) {
      if (changes.length || sent !== this.base) this.revision = revision;
      // If typing has gone on, the changes no longer fit. The next exchange brings them again.
      if (this.text === sent) this.base = this.text = this.#editor.change(changes, isChosen);
      else this.base = sent;
      if (changes.length && this.base === sent) this.sync();
    }
    this.#keepDraft();
  }

  #keepDraft() {
    const { base, text, path } = this;
    const isNeeded = !this.isSaved || (this.#sent ?? base) !== base;
    if (isNeeded) {
      const [typed, sent] = [text, this.#sent].map((each) => each !== null && splice(base, each));
      keepDraft(`text/${path}`, { ...this.about, base, typed, sent });
    } else if (this.#hasDraft) dropDraft(`text/${path}`); // any other is that of another tab
    this.#hasDraft = isNeeded;
  }

  #disconnect() {
    clearTimeout(this.#timer);
    this.#editor = null;
  }
}

/** `text` as one change to `base`, since a browser has no room for three copies of a large file. */
function splice(base, text) {
  const most = Math.min(base.length, text.length);
  let [start, end] = [0, 0];
  while (start < most && base.charCodeAt(start) === text.charCodeAt(start)) start++;
  const isSameFromEnd = (at) =>
    base.charCodeAt(base.length - at) === text.charCodeAt(text.length - at);
  while (end < most - start && isSameFromEnd(end + 1)) end++;
  return { from: start, to: base.length - end, insert: text.slice(start, text.length - end) };
}

const spliced = (base, { from, to, insert }) => base.slice(0, from) + insert + base.slice(to);
