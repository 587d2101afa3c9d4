// Calling the server. Addresses are relative, so each carries the token that the page's has.

const NO_SERVER = 0;
const NOT_LET_IN = 403;
const CONFLICT = 409;
const STOPPED = 410;

/** Each of its `problems` has a message and a severity, and may have a path, line and column. */
export class ApiError extends Error {
  constructor(status, problems) {
    super(problems.map((problem) => problem.message).join("\n"));
    this.problems = problems;
    this.isOffline = status === NO_SERVER || status === NOT_LET_IN;
    this.hasMoved = status === NOT_LET_IN;
    this.isConflict = status === CONFLICT;
    this.wasStopped = status === STOPPED;
  }
}

/** The address of a route, for a link or a picture. */
export function routeUrl(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  return `api/${path}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export const get = (path, query, signal) => call(routeUrl(path, query), { signal });

export function post(path, value = {}, signal = undefined) {
  const headers = { "Content-Type": "application/json" };
  return call(routeUrl(path), { method: "POST", headers, body: JSON.stringify(value), signal });
}

/** The route gets the file's bytes as its body. */
export function upload(path, query, file, signal) {
  const headers = { "Content-Type": "application/octet-stream" };
  return call(routeUrl(path, query), { method: "POST", headers, body: file, signal });
}

async function call(url, options) {
  let response;
  let text;
  try {
    response = await fetch(url, options);
    text = await response.text();
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw failure(NO_SERVER, 'The editor has stopped. Run "srdgen edit" again.');
  }
  if (response.headers.get("Content-Type") !== "application/json") {
    throw failure(response.status, text);
  }
  const value = JSON.parse(text);
  if (response.ok) return value;
  throw value.problems ? new ApiError(response.status, value.problems) : failure(500, text);
}

const failure = (status, message) => new ApiError(status, [{ message, severity: "error" }]);

/**
 * `work`, made so that two runs never overlap. Calls during a run share one more run after it,
 * and settle when that has ended.
 */
export function oneAtATime(work) {
  let running = Promise.resolve();
  let next = null;
  const start = () => {
    next = null;
    running = work();
    return running;
  };
  return () => (next ??= running.then(start, start));
}
