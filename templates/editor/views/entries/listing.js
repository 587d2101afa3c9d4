// Keeps a collection, or one entry of it, as the server has it.

import { get, oneAtATime } from "../../api.js";
import { addressOf, go } from "../../router.js";
import { onChange, onFiles, state, yieldToPreview } from "../../state.js";

/** For when there is no listing to give it. */
export const titleOf = (collection) =>
  state.outline.collections.find(({ name }) => name === collection)?.title ?? collection;

/**
 * `show` is given each listing, and `showComputed` what its fields come to, which takes longer.
 * `fail` is told if there can be no listing. It settles after the first of these.
 */
export async function followListing(query, { show, showComputed, fail, isOutdated }, signal) {
  const compute = oneAtATime(async () =>
    showComputed(await get("entries/computed", query, signal)),
  );
  let isFirst = true;
  const load = async () => {
    if (!isFirst) await yieldToPreview();
    isFirst = false;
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
  // An Undo may take the whole collection away.
  const exists = () => state.outline.collections.some(({ name }) => name === query.collection);
  const leave = () => go(addressOf(["entries", "creatures"]), { replace: true });
  onChange(exists, () => exists() || leave(), signal);
  await refresh();
}
