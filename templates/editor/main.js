// Starts the editor, and opens the view that the address names.
//
// A view is a module in views/, with its styles in styles/. Its `open(element, route, signal)`
// fills the element, and `signal` aborts when another takes its place. Opening changes no file,
// except to send what had been typed there.

import { toast } from "./dialogs.js";
import { addStyles, fill, h } from "./dom.js";
import { flush } from "./drafts.js";
import { startHeader } from "./header.js";
import { startPane } from "./pane.js";
import { problemNotice } from "./problems.js";
import { addressOf, currentRoute, readdress } from "./router.js";
import { startSidebar } from "./sidebar.js";
import { followServer, onChange, state } from "./state.js";
import { startTrialBanner } from "./trial.js";

const VIEWS = ["entries", "constants", "rules", "pages", "calculator", "import", "publish"];
const NO_SERVER = "This part needs the editor to be running.";

const main = document.getElementById("view");
let shown = new AbortController();

async function openView() {
  await flush();
  shown.abort();
  shown = new AbortController();
  const { signal } = shown;
  if (!state.project) readdress(addressOf(["start"]));
  else if (!VIEWS.includes(currentRoute().view)) readdress(addressOf(["entries", "creatures"]));
  const route = currentRoute();
  const element = h("div", { class: `view view-${route.view}` });
  try {
    const [view] = await Promise.all([import(`./views/${route.view}.js`), addStyles(route.view)]);
    if (signal.aborted) return;
    const hadFocus = main.contains(document.activeElement);
    fill(main, element);
    if (hadFocus) main.focus();
    await view.open(element, route, signal);
  } catch (error) {
    if (signal.aborted) return;
    const why = state.connection === "on" ? problemNotice(error) : h("p", {}, NO_SERVER);
    fill(main, fill(element, h("h1", {}, "This cannot be opened"), why));
  }
  dispatchEvent(new Event("viewopened"));
}

// A view need catch only the failures that it has a better place for.
addEventListener("unhandledrejection", (event) => {
  const error = event.reason;
  const isExpected = error.name === "AbortError" || error.wasStopped;
  if (isExpected || error.problems) event.preventDefault();
  if (!isExpected && !error.isOffline) toast(problemNotice(error), { isError: true });
});

async function start() {
  await followServer();
  document.body.classList.toggle("no-project", !state.project);
  if (state.project) {
    startHeader();
    startSidebar();
    startPane();
    startTrialBanner();
  }
  onChange(
    () => state.project?.id,
    () => location.reload(),
  );
  document.getElementById("skip").addEventListener("click", () => main.focus());
  addEventListener("hashchange", openView);
  await openView();
}

start();
