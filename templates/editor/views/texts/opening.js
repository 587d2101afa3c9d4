// What Rules and Pages share. Each is a `kind` of text: its address shows either all its files, or
// one of them in the editor.

import { openListing } from "./listing.js";
import { Outline } from "./outline.js";

export async function openTexts(kind, element, route, signal) {
  const outline = new Outline(kind, signal);
  if (!route.parts.length) return openListing(kind, element, outline, signal);
  const { openFile } = await import("./file.js"); // only this needs CodeMirror
  return openFile(kind, element, route, outline, signal);
}
