// Copying text, wherever the page is.

import { element } from "./page.js";

/** Copy `text`, and say if that worked. If not, it is left in a field in `box`, to copy by hand. */
export async function copied(text, box, pressed) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // The clipboard is closed to plain http, and to a page in a frame, as on itch.io.
    const field = Object.assign(element("textarea"), { value: text, readOnly: true });
    box.append(field);
    field.select();
    if (!document.execCommand("copy")) return false;
    field.remove();
    pressed.focus();
  }
  return true;
}
