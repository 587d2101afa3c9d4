// The game's names and the format's keys, kept up to date for completion and highlighting.
//
// A word has a `name`, a `kind`, a short `detail`, some `help`, and says whether it `is_called`.
// - names: the words that any formula can use
// - inner_names: those of one mechanic, fight or table, by its name
// - attributes: those that can follow a dot
// - page_names: those that a page can use between {{ and }}
// - quoted: for a call such as table("…"), the names that can go in its quotes
// - linked: for a field that links to entries, as "creatures/spells", their call in `quoted`
// - links: the words that can go between [[ and ]]
// - keywords, dice: the formulas' own words, and a pattern for a roll such as 4d6kh3
// - schema: the JSON Schema of a data file

import { get, oneAtATime } from "../api.js";
import { onFiles } from "../state.js";

/** It sends a "change" event when it has new words. Until it is `ready`, it has none. */
export class Vocabulary extends EventTarget {
  names = [];
  inner_names = {};
  attributes = [];
  page_names = [];
  quoted = {};
  linked = {};
  links = [];
  keywords = [];
  schema = {};
  byName = new Map();
  die = /$^/;

  constructor(signal) {
    super();
    let hasWords = false;
    const refresh = oneAtATime(async () => {
      const { vocabulary, is_complete } = await get("texts/words", {}, signal);
      if (hasWords && !is_complete) return; // a half-typed file must not take its names away
      hasWords = true;
      Object.assign(this, vocabulary);
      this.byName = new Map(this.names.map((word) => [word.name, word]));
      this.die = new RegExp(`^\\d*(?:${vocabulary.dice}|d)$`, "i");
      this.dispatchEvent(new Event("change"));
    });
    onFiles(refresh, signal);
    this.ready = refresh();
  }

  innerNames(owner) {
    return Object.hasOwn(this.inner_names, owner) ? this.inner_names[owner] : [];
  }

  quotedIn(call) {
    const names = Object.hasOwn(this.quoted, call) ? this.quoted[call] : [];
    return names.map((name) => ({ name, kind: "link" }));
  }
}
