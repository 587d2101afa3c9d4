// Keeps a collection, or one entry of it, as the server has it.

import { get } from "../../api.js";
import { onChange, onFiles, state } from "../../state.js";

/**
 * `show` is given each listing, and `showComputed` what its fields come to, which takes longer.
 * `fail` is told if there can be no listing. It settles after the first of these.
 */
export async function followListing(query, { show, showComputed, fail, isOutdated }, signal) {
  const compute = oneAtATime(async () =>
    showComputed(await get("entries/computed", query, signal)),
  );
  const load = async () => {
    const listing = await get("entries", query, signal);
    if (isOutdated(listing)) return;
    await show(listing);
    compute();
  };
  const refresh = oneAtATime(() =>
    load().catch((error) => {
      if (!error.problems || error.isOffline) throw error;
      fail(error);
    }),
  );
  onFiles(refresh, signal);
  onChange(() => state.project.problems, refresh, signal);
  onChange(() => state.project.tried, compute, signal);
  await refresh();
}

/** Calls that come while `work` is under way make it run once more, afterwards. */
export function oneAtATime(work) {
  let running = null;
  let isDue = false;
  const run = async () => {
    try {
      while (isDue) {
        isDue = false;
        await work();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    isDue = true;
    running ??= run();
    return running;
  };
}
