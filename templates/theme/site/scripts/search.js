// The search button in the header, and the dialog that it opens.

import { button, element, filledIn, onEach, onSubmit, replaceAddress } from "./page.js";
import { SearchIndex } from "./search-index.js";
import { excerpt, marked, showMatch } from "./search-marks.js";
import { Query } from "./search-query.js";

const RESULTS_AT_ONCE = 20;
const FOUND = "found"; // in a result's address: the words to mark on arrival

// The build names the index only if the site is to have this search.
const indexAddress = document.querySelector('script[type="application/x-search-index"]')?.src;
const language = document.documentElement.lang;

class SearchDialog {
  #field = Object.assign(element("input"), { type: "search", placeholder: WORDS.search });
  #status = element("p", "srd-search-status");
  #list = element("ol");
  #more = button("srd-search-more", WORDS.more, () => this.#showMore().focus());
  #dialog = element("dialog", "srd-search");
  #index; // a promise, once the reader has asked for it
  #query;
  #found = [];

  constructor() {
    const close = button("srd-search-close", "×", () => this.#dialog.close());
    const form = element("form", "", this.#field, close);
    const results = element("div", "srd-search-results", this.#status, this.#list, this.#more);
    close.setAttribute("aria-label", WORDS.close);
    for (const each of [this.#dialog, this.#field]) each.setAttribute("aria-label", WORDS.search);
    this.#status.setAttribute("role", "status");
    this.#more.hidden = true;
    this.#dialog.append(form, results);
    document.body.append(this.#dialog);

    this.#field.addEventListener("input", () => this.#search());
    this.#dialog.addEventListener("keydown", (event) => this.#onKey(event));
    this.#dialog.addEventListener("click", ({ target }) => {
      if (target === this.#dialog) this.#dialog.close(); // its backdrop
    });
    onSubmit(form, async () => {
      await this.#search();
      this.#list.querySelector("a")?.click();
    });
  }

  open(typed = this.#field.value) {
    this.#dialog.showModal();
    this.#field.value = typed;
    this.#field.select();
    this.#search();
  }

  async #search() {
    this.#index ??= loadIndex();
    this.#status.setAttribute("aria-busy", true);
    let index;
    try {
      index = await this.#index;
    } catch {
      this.#index = undefined; // the next key tries again
      this.#status.textContent = WORDS.search_failed;
      return;
    } finally {
      this.#status.removeAttribute("aria-busy");
    }
    this.#query = new Query(this.#field.value, language);
    this.#found = index.find(this.#query);
    this.#list.replaceChildren();
    this.#list.parentElement.scrollTop = 0;
    this.#showMore();
  }

  /** Gives the first link that it adds. */
  #showMore() {
    const [before, all] = [this.#list.children.length, this.#found.length];
    const next = this.#found.slice(before, before + RESULTS_AT_ONCE);
    const links = next.map((section) => this.#link(section));
    this.#list.append(...links.map((link) => element("li", "", link)));
    const shown = before + links.length;
    const count = filledIn(WORDS.shown_of, { shown, all });
    const nothing = this.#query.terms.length ? WORDS.nothing_found : "";
    this.#status.textContent = all ? count : nothing;
    this.#more.hidden = shown === all;
    return links[0];
  }

  #link({ location, title, pageTitle, text }) {
    const query = this.#query;
    const lines = [
      element("strong", "", ...marked(title, query)),
      element("small", "", pageTitle),
      element("span", "", ...marked(excerpt(text, query), query)),
    ];
    for (const line of lines) line.dir = "auto";
    const address = new URL(`../${location}`, indexAddress);
    address.searchParams.set(FOUND, this.#field.value);
    const link = Object.assign(element("a", "", ...lines), { href: address });
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return; // for another tab or window
      this.#dialog.close();
      if (!isThisPage(address)) return;
      event.preventDefault(); // to load the page again would lose what has been rolled on it
      event.stopPropagation();
      window.location.hash = address.hash;
      arrive(query);
    });
    return link;
  }

  #onKey(event) {
    event.stopPropagation(); // Material takes some letters as orders to turn the page
    if (event.isComposing) return;
    if (event.key === "Escape") this.#dialog.close(); // at once: a search field would first clear
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const stops = [this.#field, ...this.#list.querySelectorAll("a")];
    stops[stops.indexOf(document.activeElement) + step]?.focus();
  }
}

/** As a script, since a page on disk may not fetch a file. */
async function loadIndex() {
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(element("script"), { src: indexAddress, onload, onerror }));
  });
  return new SearchIndex(window.__index.docs);
}

function isThisPage(address) {
  return address.pathname === location.pathname.replace(/\/$/, "/index.html");
}

/** Go to the section that the address names, and to the words in it. */
function arrive(query) {
  const section = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (section) section.scrollIntoView();
  else window.scrollTo(0, 0);
  showMatch(section ?? document.querySelector("article"), query);
}

/** A parameter of the address, which is taken out so that a reload does not act on it again. */
function taken(name) {
  const address = new URL(location.href);
  const value = address.searchParams.get(name);
  address.searchParams.delete(name);
  if (value) replaceAddress(address);
  return value;
}

function setUp(header) {
  const dialog = new SearchDialog();
  const opener = button("srd-search-button", element("span", "", WORDS.search), () =>
    dialog.open(),
  );
  header.insertBefore(opener, header.querySelector(".md-header__source"));
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target.closest("input, select, textarea, [contenteditable]");
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isTyping) return;
    event.preventDefault();
    dialog.open();
  });
  const asked = taken("q");
  if (asked) dialog.open(asked);
}

if (indexAddress) {
  onEach(".md-header__inner", setUp);
  onEach(".md-content article", () => {
    const typed = taken(FOUND);
    if (!typed) return;
    // Until the page has loaded, the browser may still scroll to the section's top.
    const show = () => requestAnimationFrame(() => arrive(new Query(typed, language)));
    if (document.readyState === "complete") show();
    else window.addEventListener("load", show);
  });
}
