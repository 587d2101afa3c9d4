// Questions, and messages that pass.

import { field, fill, firstInput, h, newId } from "./dom.js";
import { problemNotice } from "./problems.js";

const TOAST_MS = 6000;

/**
 * A modal dialog. `submit` runs when its main button is pressed; if that throws, the dialog stays
 * and shows why. It settles with what `submit` gave, or with undefined if it was cancelled.
 */
export function dialog({ title, content, action, submit = () => true, isDanger, isWide }) {
  const heading = h("h2", { id: newId() }, title);
  const failure = h("div", { role: "alert" });
  const main =
    action && h("button", { type: "submit", class: isDanger ? "danger" : "primary" }, action);
  const cancel = h("button", { onclick: () => element.close() }, action ? "Cancel" : "Close");
  let result;
  let isBusy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      result = await submit();
      element.close();
    } catch (error) {
      fill(failure, problemNotice(error));
    } finally {
      isBusy = false;
    }
  };
  const form = h("form", { onsubmit, class: "stack" }, heading, content, failure);
  form.append(h("div", { class: "row end" }, cancel, main));
  const element = h("dialog", { class: isWide && "wide", "aria-labelledby": heading.id }, form);
  element.addEventListener("click", ({ target }) => {
    if (target.closest('a[href^="#"]')) element.close(); // it leads to a view behind the dialog
  });
  document.body.append(element);
  element.showModal();
  return new Promise((done) => {
    element.addEventListener("close", () => {
      element.remove();
      done(result);
    });
  });
}

/** Ask for one line of text. `submit` is given it. */
export function ask({ title, label, value = "", hint, action, submit = (text) => text }) {
  const input = firstInput(value);
  const content = field(label, input, hint);
  return dialog({ title, content, action, submit: () => submit(input.value.trim()) });
}

/**
 * A message that goes by itself, unless it `isError`. An `action` is a button: its `label`, and
 * what to `run`. It gives the function that closes it.
 */
export function toast(content, { action, isError } = {}) {
  const close = () => element.remove();
  const run = () => {
    close();
    return action.run();
  };
  const element = h(
    "div",
    { class: isError ? "toast error" : "toast" },
    h("div", {}, content),
    action && h("button", { class: "quiet", onclick: run }, action.label),
    h("button", { class: "quiet", "aria-label": "Close this message", onclick: close }, "×"),
  );
  fill(document.getElementById("toasts"), element);
  const closeUnlessInUse = () =>
    element.matches(":hover, :focus-within") ? setTimeout(closeUnlessInUse, TOAST_MS) : close();
  if (!isError) setTimeout(closeUnlessInUse, action ? 2 * TOAST_MS : TOAST_MS);
  return close;
}
