// What Material leaves out for those who use a keyboard or a screen reader.

import { onEach } from "./page.js";

const FOCUS_MARGIN = 8; // in pixels, for the outline

// These two are for a project that keeps Material's search.
onEach(".md-search[role=dialog]", (dialog) => {
  dialog.setAttribute("aria-label", WORDS.search);
});

// It searches only when a key comes up, so it would miss words that are pasted or dictated.
onEach(".md-search__input", (field) => {
  field.addEventListener("input", () => field.dispatchEvent(new KeyboardEvent("keyup")));
});

// These two buttons are labels for hidden tick boxes. A label may have no role, so its icon does.
onEach(".md-header__button:is([for=__drawer], [for=__search]) > svg", (icon) => {
  const label = icon.parentElement;
  icon.tabIndex = 0;
  icon.setAttribute("role", "button");
  icon.setAttribute("aria-label", label.htmlFor === "__drawer" ? WORDS.menu : WORDS.search);
  icon.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation(); // or Material's own Enter would close it again
    label.click();
  });
});

// Light and dark are radio buttons. Unless one is checked, Shift+Tab stops on the one not shown.
onEach(".md-header__option label:not([hidden])", (label) => {
  label.previousElementSibling.checked = true;
});

onEach(".md-typeset pre > code, .md-typeset__scrollwrap", (frame) => {
  if (frame.scrollWidth > frame.clientWidth) frame.tabIndex = 0;
});

// A browser leaves a focused thing where it is, though the header or a table's headings cover it.
document.addEventListener("focusin", ({ target }) => {
  if (!target.closest(".md-content") || !target.matches(":focus-visible")) return;
  requestAnimationFrame(() => {
    const headings = target.closest("tbody")?.parentElement.querySelector("thead th");
    const covers = [document.querySelector(".md-header"), headings].filter(Boolean);
    const edge = Math.max(0, ...covers.map((cover) => cover.getBoundingClientRect().bottom));
    const hidden = edge - target.getBoundingClientRect().top;
    if (hidden > 0) window.scrollBy(0, -hidden - FOCUS_MARGIN);
  });
});
