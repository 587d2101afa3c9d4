// The ways to get at something that has been made.

import { h } from "../../dom.js";
import { state } from "../../state.js";

/** A browser can open a site or a PDF, and can download any file. */
export function resultLinks({ address, size }, title, openLabel = "Open") {
  const href = state.project.book + address;
  const link = (label, attributes) =>
    h("a", { class: "button", "aria-label": `${label}: ${title}`, ...attributes }, label);
  const opens = size === null || address.endsWith(".pdf");
  return [
    opens && link(openLabel, { href, target: "_blank", rel: "noopener" }),
    size !== null && link("Download", { href: `${href}?download` }),
  ];
}

export function sizeOf({ size }) {
  return size < 1e6 ? `${Math.ceil(size / 1e3)} kB` : `${(size / 1e6).toFixed(1)} MB`;
}
