// What each kind of field is typed in.
//
// A control is made for one value, and made again if that changes elsewhere. It is given the
// `field`, the `value`, the `fallback` that stands if the field is left out, and `onChange`.
// It gives its `element`, and the `input` to be labelled unless it is a group.

import { get } from "../../api.js";
import { fill, h, newId, tick } from "../../dom.js";
import { holdsItems, holdsWords, isSame, truthOf } from "./values.js";

export function control(options) {
  const make = CONTROLS[options.field.kind] ?? line;
  return make(options);
}

/** Those that need the whole width of the form. */
export const isWide = (field, value) =>
  holdsItems(field) ||
  holdsWords(field) ||
  ["markdown", "picture"].includes(field.kind) ||
  (value ?? "").length > (field.kind === "text" ? 40 : 24);

/** A control under its label. `below` holds whatever describes it. */
export function labelled(label, { element, input }, below) {
  const id = newId();
  const target = input ?? element;
  if (below) {
    below.id ||= newId();
    target.setAttribute("aria-describedby", below.id);
  }
  if (input) input.id = id;
  else element.setAttribute("aria-labelledby", id);
  const caption = input ? h("label", { for: id }, label) : h("span", { id, class: "label" }, label);
  return [caption, element, below];
}

export function focusIn(element) {
  const first = (selector) => element.querySelector(selector);
  (first("input:not([hidden]), textarea, select") ?? first("button, a"))?.focus();
}

/** The lists from which tags and links are suggested. Controls find them by their ids. */
export async function suggestionLists(collection, signal) {
  const { tags, names } = await get("entries/suggestions", { collection }, signal);
  const list = (id, words) =>
    h(
      "datalist",
      { id },
      words.map((value) => h("option", { value })),
    );
  return [list("known-tags", tags), Object.entries(names).map(([of, e]) => list(`known-${of}`, e))];
}

const single = (input) => ({ element: input, input });

function line({ field, value, fallback, onChange }) {
  const input = h("input", {
    value: value?.replaceAll("\n", " "),
    placeholder: fallback || (field.of ? "Type a name" : false),
    list: field.of ? `known-${field.of}` : null,
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => onChange(input.value),
  });
  return single(input);
}

/** It grows with its text: an unseen copy of the text gives the box its height. */
function text({ field, value, fallback, onChange }) {
  const input = h("textarea", { rows: field.kind === "markdown" ? 4 : 1, placeholder: fallback });
  const element = h("div", { class: "growing" }, input);
  input.value = value ?? "";
  element.dataset.text = input.value;
  input.addEventListener("input", () => {
    element.dataset.text = input.value;
    onChange(input.value);
  });
  return { element, input };
}

function choice({ field, value, fallback, onChange }) {
  const choices = withAnyOthers(field.choices, value ? [value] : []);
  const none = fallback ? `${fallback} (default)` : field.is_required ? "Choose…" : "None";
  const input = h(
    "select",
    { onchange: () => onChange(input.value) },
    h("option", { value: "" }, none),
    choices.map((each) => h("option", { value: each, selected: isAlike(each, value) }, each)),
  );
  return single(input);
}

function choices({ field, value, fallback, onChange }) {
  let chosen = value ?? fallback ?? [];
  const box = (each) => {
    const onchange = ({ target }) => {
      chosen = target.checked ? [...chosen, each] : chosen.filter((e) => !isAlike(e, each));
      onChange(orNone(chosen, fallback));
    };
    const checked = chosen.some((one) => isAlike(one, each));
    return tick(each, h("input", { type: "checkbox", checked, onchange }));
  };
  const boxes = withAnyOthers(field.choices, chosen).map(box);
  return { element: h("div", { class: "row", role: "group" }, boxes) };
}

function toggle(options) {
  const { value, fallback, onChange } = options;
  if (truthOf(value ?? fallback) === undefined) return line(options);
  const onchange = () => onChange(input.checked === truthOf(fallback) ? null : `${input.checked}`);
  const input = h("input", { type: "checkbox", checked: truthOf(value ?? fallback), onchange });
  return { element: h("div", { class: "switch" }, input), input };
}

/** A tag counts as soon as it is typed. A link waits for its whole name, or it would be a mistake. */
function words({ field, value, fallback, onChange }) {
  const all = [...(value ?? fallback ?? [])];
  const chips = h("ul", {});
  const isLink = Boolean(field.of);
  const tell = () => onChange(orNone([...all, ...(isLink ? [] : parted(input.value))], fallback));
  const parted = (typed) =>
    (isLink ? [typed] : typed.split(",")).map((e) => e.trim()).filter(Boolean);
  const settle = () => {
    if (!input.value) return;
    all.push(...parted(input.value));
    input.value = "";
    draw();
    tell();
  };
  const remove = (at) => {
    all.splice(at, 1);
    draw();
    tell();
    input.focus();
  };
  const draw = () => {
    const chip = (word, at) =>
      h(
        "li",
        {},
        word,
        iconButton("×", `Remove ${word}`, () => remove(at)),
      );
    fill(chips, all.map(chip)).hidden = !all.length;
  };
  const input = h("input", {
    list: `known-${field.of || "tags"}`,
    placeholder: isLink ? "Type a name" : "Add a tag",
    autocomplete: "off",
    onblur: settle,
    oninput: ({ inputType = "insertReplacementText" }) => {
      const isPicked = inputType === "insertReplacementText";
      if (isPicked || (!isLink && input.value.includes(","))) settle();
      else if (!isLink) tell();
    },
    onkeydown: (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      settle();
    },
  });
  draw();
  return { element: h("div", { class: "words" }, chips, input), input };
}

/** A list that is typed on one line stays so, until its author asks for its items. */
function list(options) {
  const { field, value, fallback, onChange, collection } = options;
  if (typeof (value ?? (fallback || null)) !== "string") return items(options);
  const { element, input } = text(options);
  const split = async () => {
    const query = { collection, field: field.key, line: input.value || fallback };
    onChange(await get("entries/items", query), { redraw: true });
  };
  const button = collection && h("button", { onclick: split }, "Split into items");
  return { element: h("div", { class: "one-line" }, element, button), input };
}

function items({ field, value, fallback, onChange }) {
  const all = structuredClone(value ?? (fallback || []));
  const rows = h("ol", {});
  const noun = field.kind === "notes" ? "note" : "item";
  const tell = () => onChange(orNone(all, fallback));
  const rearrange = (change, focus) => {
    change();
    draw();
    tell();
    focus();
  };
  const move = (at, by) =>
    rearrange(
      () => all.splice(at + by, 0, ...all.splice(at, 1)),
      () => {
        const tools = rows.children[at + by].lastChild;
        (
          tools.querySelector(`[data-by="${by}"]:enabled`) ?? tools.querySelector(":enabled")
        ).focus();
      },
    );
  const row = (item, at) => {
    const name = `${noun} ${at + 1} of ${field.label}`;
    const mover = (sign, word, by) => {
      const button = iconButton(sign, `Move ${word} ${name}`, () => move(at, by));
      button.dataset.by = by;
      button.disabled = !all[at + by];
      return button;
    };
    const remove = () =>
      rearrange(
        () => all.splice(at, 1),
        () => add.focus(),
      );
    const parts = field.fields.map((part) => itemField(part, item, tell));
    const tools = [
      mover("↑", "up", -1),
      mover("↓", "down", 1),
      iconButton("×", `Remove ${name}`, remove),
    ];
    return h("li", {}, h("div", { class: "parts" }, parts), h("div", { class: "tools" }, tools));
  };
  const draw = () => {
    fill(rows, all.map(row)).hidden = !all.length;
  };
  const onclick = () => {
    all.push({});
    draw();
    focusIn(rows.lastChild);
  };
  const label = field.kind === "notes" ? "Add a note" : `Add to ${field.label}`;
  const add = h("button", { onclick }, label);
  draw();
  return { element: h("div", { class: `items ${field.kind}`, role: "group" }, rows, add) };
}

function itemField(field, item, tell) {
  const onChange = (value) => {
    item[field.key] = value;
    tell();
  };
  const made = control({ field, value: item[field.key], fallback: field.default, onChange });
  const kind = field.key === "name" ? "name" : field.kind.replace(" ", "-");
  return h("div", { class: `field part-${kind}` }, labelled(field.label, made));
}

const CONTROLS = {
  text,
  markdown: text,
  choice,
  choices,
  switch: toggle,
  tags: words,
  entries: words,
  list,
  notes: items,
};

const iconButton = (sign, label, onclick) =>
  h("button", { class: "quiet icon", "aria-label": label, title: label, onclick }, sign);

/** An empty list is written only where it has something to take the place of. */
const orNone = (list, fallback) =>
  isSame(list, fallback?.length ? fallback : []) ? null : structuredClone(list);

const isAlike = (a, b) => a.toLowerCase() === b?.toLowerCase();

/** What the file has stays in sight, even if it is none of the choices. */
const withAnyOthers = (choices, typed) => [
  ...choices,
  ...typed.filter((each) => !choices.some((one) => isAlike(one, each))),
];
