// What Material leaves out for those who use a keyboard or a screen reader.

import { onEach } from "./page.js";

onEach(".md-search[role=dialog]", (dialog) => {
  dialog.setAttribute("aria-label", WORDS.search);
});

// It searches only when a key comes up, so it would miss words that are pasted or dictated.
onEach(".md-search__input", (field) => {
  field.addEventListener("input", () => field.dispatchEvent(new KeyboardEvent("keyup")));
});

onEach(".md-header__button[for=__drawer], .md-header__button[for=__search]", (label) => {
  label.tabIndex = 0;
  label.setAttribute("role", "button");
  label.setAttribute("aria-label", label.htmlFor === "__drawer" ? WORDS.menu : WORDS.search);
  label.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation(); // or Material's own Enter would close it again
    label.click();
  });
});

onEach(".md-typeset pre > code, .md-typeset__scrollwrap", (frame) => {
  if (frame.scrollWidth > frame.clientWidth) frame.tabIndex = 0;
});
