// The part of the address after "#" names a view, and what that is to show.

/** addressOf(["entries", "creatures", "Wolf"], { line: 3 }) */
export function addressOf(parts, query = {}) {
  const search = String(new URLSearchParams(query));
  return `#/${parts.map(encodeURIComponent).join("/")}${search && `?${search}`}`;
}

/** `parts` are those after the view's name. `query` is a URLSearchParams. */
export function currentRoute() {
  const [path, search] = location.hash.slice(2).split("?");
  const [view, ...parts] = path.split("/").map(decoded);
  return { view, parts: parts.filter(Boolean), query: new URLSearchParams(search) };
}

/** Open an address, even the one that is open. With `replace`, Back skips the present one. */
export function go(address, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", address);
  dispatchEvent(new Event("hashchange"));
}

/** Change the address to suit what the view now shows, without opening it again. */
export const readdress = (address) => history.replaceState(null, "", address);

function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}
