// Sends what is typed in a collection's entries. Until the server has it, it is kept as a draft.
//
// An entry's draft has `changes`: for each field, its new `value` and the one that it `replaces`.
// The server writes a field only if the file still has that one, so nobody's change is lost.

import { oneAtATime, post } from "../../api.js";
import { draftOf, drafts, dropDraft, keepDraft, onFlush } from "../../drafts.js";
import { addressOf } from "../../router.js";
import { onFiles } from "../../state.js";
import { isSame } from "./values.js";

const PAUSE_MS = 200;

export const entryAddress = (collection, name, query) =>
  addressOf(["entries", collection, name], query);

export class Saver {
  /** Of the files, after the last save. An earlier listing lacks what was saved. */
  revision = -1;
  #collection;
  #onAnswer;
  #ours; // the entries whose drafts this tab sends. Another tab sends what is being typed there.
  #timer = null;
  #troubles = new Map(); // by entry, and then by field
  #sendAll = oneAtATime(async () => {
    for (const name of this.waiting) await this.#send(name);
  });

  /** `onAnswer` is given an entry's name, the values that some fields now have, and what was sent. */
  constructor(collection, onAnswer, signal) {
    this.#collection = collection;
    this.#onAnswer = onAnswer;
    this.#ours = new Set(drafts(this.#key("")).map(({ name }) => name));
    onFlush(() => this.save(), signal);
    onFiles(() => this.#timer || this.save(), signal); // a mistake may be mended, or the server back
  }

  /** Those that are not saved yet, by field. */
  changes(name) {
    return (this.#ours.has(name) && draftOf(this.#key(name))?.changes) || {};
  }

  /** The names of the entries that have any. */
  get waiting() {
    return [...this.#ours];
  }

  /** Why a field is not saved, if it is not: it `isClash`, or else there is an `error`. */
  trouble(name, key) {
    const trouble = this.#troubles.get(name)?.[key];
    const change = this.changes(name)[key];
    return change && trouble && isSame(trouble.replaces, change.replaces) ? trouble : null;
  }

  /** `seen` is the value that the field had in the file when its author last saw it. */
  type(name, key, value, seen) {
    this.#ours.add(name);
    const changes = this.changes(name);
    const replaces = key in changes ? changes[key].replaces : (seen ?? null);
    this.#keep(name, { ...changes, [key]: { value, replaces } });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), PAUSE_MS);
  }

  /** Write what was typed, in place of `theirs`. */
  insist(name, key, theirs) {
    const changes = this.changes(name);
    this.#keep(name, { ...changes, [key]: { ...changes[key], replaces: theirs ?? null } });
    return this.save();
  }

  /** With no `key`, all that was typed in the entry. */
  discard(name, key) {
    const rest = Object.entries(this.changes(name)).filter(([each]) => key && each !== key);
    this.#keep(name, Object.fromEntries(rest));
  }

  follow(name, newName) {
    const changes = this.changes(name);
    this.discard(name);
    this.#keep(newName, changes);
  }

  save() {
    clearTimeout(this.#timer);
    this.#timer = null;
    return this.#sendAll();
  }

  async #send(name) {
    const sent = this.changes(name);
    if (!Object.keys(sent).length) return;
    const troubles = {};
    let answer = { values: {} };
    try {
      answer = await post("entries/save", { collection: this.#collection, name, changes: sent });
      this.revision = answer.revision;
      const changes = this.changes(name);
      for (const [key, { value, replaces }] of Object.entries(sent)) {
        if (answer.clashes.includes(key)) troubles[key] = { replaces, isClash: true };
        else if (key in answer.refusals) {
          troubles[key] = { replaces, error: new Error(answer.refusals[key]) };
        } else if (isSame(changes[key]?.value, value)) delete changes[key];
        else if (key in changes) changes[key].replaces = answer.values[key];
      }
      if (!isSame(changes, this.changes(name))) this.#keep(name, changes);
    } catch (error) {
      if (error.isOffline) return; // the banner tells of it
      for (const [key, { replaces }] of Object.entries(sent)) troubles[key] = { replaces, error };
    }
    this.#troubles.set(name, troubles);
    this.#onAnswer(name, answer.values, sent);
  }

  #keep(name, changes) {
    const address = entryAddress(this.#collection, name);
    if (Object.keys(changes).length) {
      this.#ours.add(name);
      keepDraft(this.#key(name), { label: name, address, name, changes });
    } else if (this.#ours.delete(name)) dropDraft(this.#key(name));
  }

  #key(name) {
    return `entry/${this.#collection}/${name}`;
  }
}
