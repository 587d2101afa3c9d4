// The server adds this to each previewed page. It tells the editor where the reader is, and opens
// the next edition of the page at the same spot, which the editor gives as the frame's name.

(() => {
  if (window.parent === window) return;
  const tell = (news) => parent.postMessage({ ...news, href: location.href, scrollY }, "*");
  const scrollToSpot = (spot) => {
    const heading = spot.heading && document.getElementById(spot.heading);
    if (heading) heading.scrollIntoView({ behavior: "instant" });
    else if (spot.scrollY !== undefined) scrollTo({ top: spot.scrollY, behavior: "instant" });
  };
  addEventListener("DOMContentLoaded", () => {
    if (window.name.startsWith("{")) scrollToSpot(JSON.parse(window.name));
    window.name = "";
    tell({ isReady: true });
  });
  addEventListener("scroll", () => tell({}), { passive: true });
  addEventListener("message", (event) => event.source === parent && scrollToSpot(event.data));
})();
