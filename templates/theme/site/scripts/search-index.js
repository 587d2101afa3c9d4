// The book's sections, ranked by how well they answer a query.

import { total } from "./lists.js";
import { OTHER_FORM, wordsOf } from "./search-query.js";

// A word in the text scores between 1 and 2, more if it is there often. These are added to that.
const IN_TITLE = 10;
const WHOLE_TITLE = 100;
const PHRASE_FACTOR = 2;
const FULL_WORD_LENGTH = 6; // shorter terms weigh less, as in "how do I attack"
const LEAST_COVERAGE = 0.6; // of that of the section that has most of the query

export class SearchIndex {
  #sections;
  #uses = new Map(); // by word, the section of each use of it

  /** `entries` are the `docs` of search_index.json. */
  constructor(entries) {
    const titles = new Map(entries.map(({ location, title }) => [location, unescaped(title)]));
    this.#sections = entries.map(({ location, text, boost = 1 }, order) => {
      const [title, page] = [titles.get(location), location.split("#")[0]];
      const pageTitle = page === location ? "" : titles.get(page);
      const section = { location, title, pageTitle, text: unescaped(text), boost, order };
      const words = wordsOf(`${pageTitle} ${title} ${section.text}`);
      for (const word of words) {
        if (!this.#uses.has(word)) this.#uses.set(word, []);
        this.#uses.get(word).push(section);
      }
      return Object.assign(section, { titleWords: wordsOf(title), words: words.join(" ") });
    });
  }

  /** The best first. Of two that are as good, the one that is earlier in the book. */
  find(query) {
    const terms = this.#weighed(query);
    const found = [...new Set(terms.flatMap(({ scores }) => [...scores.keys()]))].map((section) => {
      const present = terms.filter(({ scores }) => scores.has(section));
      const coverage = total(present.map(({ weight }) => weight));
      return { section, coverage, score: coverage * score(section, present, query) };
    });
    const most = found.reduce((best, { coverage }) => Math.max(best, coverage), 0);
    return found
      .filter(({ coverage }) => coverage >= LEAST_COVERAGE * most)
      .sort((a, b) => b.score - a.score || a.section.order - b.section.order)
      .map(({ section }) => section);
  }

  /** Each term, with its score in each section. Weights add up to 1, and rare terms weigh more. */
  #weighed(query) {
    const terms = query.terms.map((term) => {
      const scores = this.#textScores(query, term);
      const rarity = Math.log(1 + this.#sections.length / (1 + scores.size));
      return { term, scores, weight: rarity * Math.min(term.length, FULL_WORD_LENGTH) };
    });
    const weights = total(terms.map(({ weight }) => weight));
    return terms.map((each) => ({ ...each, weight: each.weight / weights }));
  }

  #textScores(query, term) {
    const tallies = new Map();
    for (const [word, sections] of this.#uses) {
      const exactly = query.closeness(word, term);
      if (!exactly) continue;
      const closeness = exactly < OTHER_FORM ? exactly : 1; // in text, a plural is as good
      for (const section of sections) {
        const { closest, count } = tallies.get(section) ?? { closest: 0, count: 0 };
        tallies.set(section, { closest: Math.max(closest, closeness), count: count + 1 });
      }
    }
    const scored = ([section, { closest, count }]) => [section, closest * (2 - 1 / count)];
    return new Map([...tallies].map(scored));
  }
}

/** `present` are the terms that the section has. */
function score(section, present, query) {
  const { titleWords } = section;
  const inTitle = (term) => Math.max(0, ...titleWords.map((word) => query.closeness(word, term)));
  const termScores = present.map(({ term, weight, scores }) => {
    return weight * (scores.get(section) + IN_TITLE * inTitle(term));
  });
  const isAskedFor = (word) =>
    query.terms.some((term) => query.closeness(word, term) >= OTHER_FORM);
  const shareOfTitle = titleWords.filter(isAskedFor).length / (titleWords.length || 1);
  const isWholeTitle = shareOfTitle === 1 && titleWords.length >= query.terms.length;
  const titleScore = isWholeTitle ? WHOLE_TITLE : IN_TITLE * shareOfTitle ** 2;
  const hasPhrase = query.terms.length > 1 && section.words.includes(query.phrase);
  return section.boost * (hasPhrase ? PHRASE_FACTOR : 1) * (total(termScores) + titleScore);
}

function unescaped(html) {
  return html.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}
