// Asking the server for odds, so that a slow formula does not keep the others waiting.

import { post } from "../../api.js";

const TYPING_MS = 120;
const PARTIAL_MS = 200; // an answer that lacks some formulas is shown if the rest take longer

export class Asker {
  constructor({ onAnswers, onFailure }, signal) {
    this.onAnswers = onAnswers;
    this.onFailure = onFailure;
    this.quick = new Set(); // the formulas that were last answered at once
    this.current = new AbortController();
    signal.addEventListener("abort", () => this.current.abort());
  }

  /** It takes the place of any earlier question. `edited` is the formula that is being typed. */
  async ask({ formulas, measure, digits }, edited) {
    this.current.abort();
    this.current = new AbortController();
    const { signal } = this.current;
    if (edited !== undefined) await new Promise((done) => setTimeout(done, TYPING_MS));
    let partial = null;
    try {
      const rounds = this.rounds(formulas, edited);
      for (const asked of rounds) {
        const waiting = formulas.filter((text) => !asked.includes(text));
        const question = { formulas: asked, waiting, measure, digits };
        const found = await post("calculator/answers", question, signal);
        const show = () => signal.aborted || this.onAnswers({ ...found, question });
        this.note(found.lines);
        clearTimeout(partial);
        if (asked === rounds.at(-1)) show();
        else partial = setTimeout(show, PARTIAL_MS);
      }
    } catch (error) {
      if (!signal.aborted && !error.isOffline) this.onFailure(error);
    }
  }

  /** First the quick ones and the one being typed, and then one more each time. */
  rounds(formulas, edited) {
    const all = formulas.filter((text) => text.trim());
    const slow = all.filter((text) => !this.quick.has(text) && text !== edited);
    const rounds = slow.map((_, at) => all.filter((text) => !slow.slice(at).includes(text)));
    return [...rounds.filter((round) => round.length > 0), all];
  }

  note(lines) {
    for (const { formula, is_slow } of lines) this.quick[is_slow ? "delete" : "add"](formula);
  }
}
