// The menu that slides in on a narrow screen, for those who use a keyboard.

import { onEach } from "./page.js";

const MENU = ".md-sidebar--primary";

onEach(".md-header__button[for=__drawer]", (label) => {
  const opener = label.querySelector("[role=button]") ?? label; // see access.js
  const toggle = document.getElementById(label.htmlFor);
  const close = () => {
    if (toggle.checked) toggle.click();
  };

  opener.setAttribute("aria-expanded", toggle.checked);
  toggle.addEventListener("change", () => {
    opener.setAttribute("aria-expanded", toggle.checked);
    if (toggle.checked) startingLink()?.focus();
  });
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !toggle.checked) return;
    close();
    opener.focus();
  });
  // The open menu hides the page, so it closes when the Tab key leaves it.
  document.addEventListener("focusin", ({ target }) => {
    if (!target.closest(MENU) && target.matches(":focus-visible")) close();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest(`${MENU} a`)) close();
  });
});

/** The link to this page, or else the first. */
function startingLink() {
  const link = (className) => document.querySelector(`${MENU} a.${className}`);
  return link("md-nav__link--active") ?? link("md-nav__link");
}
