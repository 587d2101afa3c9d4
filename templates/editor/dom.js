// Making elements. Text always goes in as text, never as HTML.

/**
 * h("button", { class: "primary", onclick: add, disabled: isFull }, "Add")
 *
 * A function is a listener. A child or an attribute that is null, undefined or false is left out.
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (isGiven(value)) element.setAttribute(name, value === true ? "" : value);
  }
  if (tag === "button" && !attributes.type) element.type = "button";
  return fill(element, ...children);
}

/** Put `children` in place of all that `element` holds. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Number.POSITIVE_INFINITY).filter(isGiven));
  return element;
}

/** As `fill`, but what has not changed stays, so it keeps the focus and is not read out again. */
export function update(element, ...children) {
  const next = fill(element.cloneNode(), children);
  if (!next.isEqualNode(element)) fill(element, [...next.childNodes]);
}

let ids = 0;

export const newId = () => `id-${++ids}`;

/** A control under its label, with any hint below it. */
export function field(label, control, hint) {
  control.id ||= newId();
  const below = hint && h("p", { class: "hint", id: newId() }, hint);
  if (below) control.setAttribute("aria-describedby", below.id);
  return h(
    "div",
    { class: "field" },
    h("label", { for: control.id }, label),
    control,
    below || null,
  );
}

/** A checkbox with its label beside it. */
export const tick = (label, checkbox) => h("label", { class: "tick" }, checkbox, label);

/** The first box of a dialog. Typing replaces the `value` that it offers. */
export function firstInput(value = "") {
  const input = h("input", { value, required: true, autocomplete: "off", autofocus: true });
  input.addEventListener("focus", () => input.select(), { once: true });
  return input;
}

/** counted(3, "problem") is "3 problems". */
export function counted(number, noun, plural = `${noun}s`) {
  return `${number.toLocaleString("en")} ${number === 1 ? noun : plural}`;
}

/** "3 spells"; but "3 entries" for a collection such as the gear, whose name cannot be counted. */
export function countedEntries(number, { noun, plural }) {
  return noun === plural ? counted(number, "entry", "entries") : counted(number, noun, plural);
}

export function addStyles(name) {
  const href = `styles/${name}.css`;
  if (document.querySelector(`link[href="${href}"]`)) return Promise.resolve();
  return new Promise((done) => {
    document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}

const isGiven = (value) => value !== null && value !== undefined && value !== false;
