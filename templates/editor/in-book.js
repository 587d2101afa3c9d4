// The server adds this to each previewed page. It tells the editor where the reader is, and opens
// the next edition of the page at the same spot, which the editor gives as the frame's name.

(() => {
  if (window.parent === window) return;
  const tell = (news) => parent.postMessage({ ...news, href: location.href, scrollY }, "*");
  const LEAST_LETTERS = 12; // fewer could be anywhere
  const MARGIN = 70; // pixels, which the site's header may cover
  const letters = (text) => text.replace(/[^\p{L}\p{N}]/gu, "");
  const scrollUntil = (element, top) =>
    scrollBy({ top: element.getBoundingClientRect().top - top, behavior: "instant" });
  const scrollToWords = (words) => {
    const wanted = letters(words);
    if (wanted.length < LEAST_LETTERS) return;
    const blocks = [...document.querySelectorAll("article :is(p, li, tr)")];
    const found = blocks.filter((block) => letters(block.textContent).includes(wanted));
    const isInSight = (block) => {
      const { top, bottom } = block.getBoundingClientRect();
      return top >= MARGIN && bottom < innerHeight;
    };
    if (!found.length || found.some(isInSight)) return;
    scrollUntil(found[0], innerHeight / 3);
  };
  const scrollToSpot = (spot) => {
    const heading = spot.heading && document.getElementById(spot.heading);
    if (spot.words) scrollToWords(spot.words);
    else if (heading) scrollUntil(heading, MARGIN);
    else if (spot.scrollY !== undefined) scrollTo({ top: spot.scrollY, behavior: "instant" });
  };
  const start = () => {
    if (window.name.startsWith("{")) scrollToSpot(JSON.parse(window.name));
    window.name = "";
    tell({ isReady: true });
  };
  // A frame cannot be scrolled until it has a size, and it has none while the pane is hidden.
  addEventListener("DOMContentLoaded", () =>
    innerHeight ? start() : addEventListener("resize", start, { once: true }),
  );
  addEventListener("scroll", () => tell({}), { passive: true });
  addEventListener("message", (event) => event.source === parent && scrollToSpot(event.data));
})();
