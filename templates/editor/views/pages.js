// The book's pages, as text.

import { state } from "../state.js";
import { openTexts } from "./texts/opening.js";

const PAGES = {
  view: "pages",
  title: "Pages",
  noun: "page",
  about:
    "The chapters of your book, in Markdown. Type {{ for a table or a number, and [[ for a link.",
  jumpTo: "Jump to a heading, table or page",
  folder: () => state.project.pages_folder,
  language: async () => (await import("../code/page.js")).page,
  newHint:
    "Such as Magic. If mkdocs.yml has a “nav”, list the page there with a text editor, or the menu and the printed book will leave it out.",
  renameHint: "The page gets a new address. Links to the old one will show under Problems.",
  whenEmpty: "Start with a title, such as “# Magic”.",
  takesPictures: true,
  wordsShown,
};

/** The longest part of a line that the page will show as it is typed. */
function wordsShown(line) {
  const parts = line.split(/\{[{%#].*?[#%}]\}|!?\[\[.*?\]\]|\]\(.*?\)|<.*?>|^\s*(?:!!!|\d+[.)])/);
  return parts.sort((a, b) => b.length - a.length)[0];
}

export const open = (element, route, signal) => openTexts(PAGES, element, route, signal);
