// The data files, as text.

import { openTexts } from "./texts/opening.js";

const RULES = {
  view: "rules",
  title: "Rules",
  noun: "file",
  about: "The files that hold your mechanics, tables and entries. Any section can go in any file.",
  jumpTo: "Jump to a rule, table or file",
  folder: () => "data",
  language: async () => (await import("../code/data.js")).data,
  newHint: "Such as magic, or monsters/undead for one in a folder.",
  whenEmpty: "Start with a section, such as “mechanics:”. Ctrl+Space lists them all.",
};

export const open = (element, route, signal) => openTexts(RULES, element, route, signal);
