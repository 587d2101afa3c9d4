// Showing problems, each with a link to where it can be mended.

import { h } from "./dom.js";
import { addressOf } from "./router.js";
import { state } from "./state.js";

/** The view that edits a file, at a line; or null if the editor does not edit that file. */
export function addressOfLine(path, line) {
  const query = line ? { line } : {};
  if (/^data\/.*\.ya?ml$/i.test(path)) return addressOf(["rules", ...path.split("/")], query);
  const isPage =
    path.startsWith(`${state.project.pages_folder}/`) && /\.m(ark|k)?d\w*$/i.test(path);
  return isPage ? addressOf(["pages", ...path.split("/")], query) : null;
}

export function problemCard({ message, severity, path, line, quoted }) {
  const isTried = path === "--set";
  const href = isTried ? addressOf(["constants"]) : path && addressOfLine(path, line);
  const place = isTried ? "A value that you are trying" : `${path}, line ${line}`;
  const where = path ? h(href ? "a" : "span", { href }, place) : null;
  return h(
    "div",
    { class: `notice ${severity}` },
    h("p", {}, severity === "warning" && h("b", {}, "Warning: "), message),
    quoted ? h("pre", { tabindex: 0 }, quoted) : null,
    where && h("p", { class: "hint" }, where),
  );
}

/** What went wrong in a call to the server, or anywhere else. */
export function problemNotice(error) {
  const problems = error.problems ?? [{ message: error.message, severity: "error" }];
  return h("div", { class: "stack" }, problems.slice(0, 5).map(problemCard));
}
