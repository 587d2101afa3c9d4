// One group of changes, such as the cells of a table.

import { counted, fill, h, newId } from "../dom.js";
import { selectTab, showPage } from "../pane.js";

const FIRST_ROWS = 6;
const LONGEST_SHORT_TEXT = 24;
const WORDS_AROUND = 8;
const ARROWS = { 1: ["▲", "up"], [-1]: ["▼", "down"] };

export function changeGroup({ kind, title, rows, count }) {
  const heading = h("h2", { id: newId() }, title, " ", h("span", { class: "count" }, count));
  const list = h("ul", {}, rows.slice(0, FIRST_ROWS).map(changeRow));
  const rest = rows.slice(FIRST_ROWS);
  const footer = h("div");
  const showAll = () => {
    const added = rest.map(changeRow);
    list.append(...added);
    const leftOut = count - rows.length;
    const note = `And ${counted(leftOut, "more change")}. "srdgen diff --all" lists every one.`;
    fill(footer, leftOut > 0 && h("p", { class: "hint" }, note));
    added[0].tabIndex = -1;
    added[0].focus();
  };
  const more = h("button", { class: "quiet", onclick: showAll }, `Show ${rest.length} more`);
  fill(footer, rest.length > 0 && more);
  const attributes = { class: `changes ${kind}`, role: "group", "aria-labelledby": heading.id };
  return h("div", attributes, heading, list, footer);
}

function changeRow(row) {
  const { name, part, address, is_alarming } = row;
  const words = [name, part && h("span", { class: "part" }, ` · ${part}`)].filter(Boolean);
  const onclick = () => {
    showPage(address);
    selectTab("page");
    document.getElementById("tab-page").focus();
  };
  const what = address
    ? h("button", { class: "link", title: "Show its page", onclick }, h("span", {}, words))
    : h("span", {}, words);
  const isLong = [row.old, row.new].some((text) => text?.length > LONGEST_SHORT_TEXT);
  const classes = [isLong && "long", is_alarming && "alarming"].filter(Boolean).join(" ");
  return h("li", { class: classes }, what, h("span", { class: "move" }, move(row, isLong)));
}

function move({ old, new: now, part, direction }, isLong) {
  if (!part && (old === "removed" || now === "added")) return h("ins", {}, old ?? now);
  const [before, after] = isLong && old && now ? marked(old, now) : [old ?? "—", now ?? "—"];
  const [arrow, word] = ARROWS[direction] ?? [];
  return [
    h("span", { class: "old" }, before),
    h("span", { class: "to", role: "img", "aria-label": "is now" }, "→"),
    h("span", { class: "new" }, after),
    arrow && h("span", { class: word, role: "img", "aria-label": word }, arrow),
  ];
}

/** Both texts, with the words that differ marked, and only a few of the others. */
function marked(old, now) {
  const texts = [old.split(" "), now.split(" ")];
  const [first, second] = texts;
  const shortest = Math.min(first.length, second.length);
  let start = 0;
  while (start < shortest && first[start] === second[start]) start++;
  let end = 0;
  while (start + end < shortest && first.at(-1 - end) === second.at(-1 - end)) end++;
  return texts.map((words, at) => {
    const stop = words.length - end;
    return [
      start > WORDS_AROUND && "… ",
      `${words.slice(Math.max(0, start - WORDS_AROUND), start).join(" ")} `,
      h(at ? "ins" : "del", {}, words.slice(start, stop).join(" ")),
      ` ${words.slice(stop, stop + WORDS_AROUND).join(" ")}`,
      end > WORDS_AROUND && " …",
    ];
  });
}
