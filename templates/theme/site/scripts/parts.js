// Which pieces of a result can be rolled again by themselves, and which dice are their own.
//
// In "{background}, with {gear}" the gear may rest on the background's die and on one more. Only
// that one is the gear's own. So a new background brings new gear, but new gear leaves the
// background alone. A total has no dice of its own, so it only follows.

/**
 * The parts among `pieces` and all that is inside them, in the order that they are read.
 *
 * Each has its `piece`, its `own` sources, and a `place` that a reroll does not change, such as
 * "0.2.". It `isGroup` if it has other parts in it. No part rolls the `kept` sources again.
 */
export function partsOf(pieces, kept) {
  const all = pieces.flatMap((piece, at) => flattened(piece, `${at}.`));
  const users = new Map();
  for (const [order, each] of all.entries()) {
    each.order = order;
    for (const source of each.piece.sources) {
      if (!users.has(source)) users.set(source, []);
      users.get(source).push(each);
    }
  }
  for (const each of all) {
    const isTaken = (source) => users.get(source).some((other) => comesFirst(other, each));
    each.own = [...each.piece.sources].filter((source) => !kept.has(source) && !isTaken(source));
  }
  for (const each of [...all].reverse()) settle(each);
  return all.filter((each) => each.isPart);
}

function flattened(piece, place) {
  const inside = piece.inner.map((each, at) => flattened(each, `${place}${at}.`));
  const children = inside.map(([child]) => child);
  return [{ piece, place, children, label: piece.label }, ...inside.flat()];
}

/** Whether the dice that two pieces share are the first's. Two uses of one step both own them. */
function comesFirst(first, second) {
  if (first.place.startsWith(second.place) || second.place.startsWith(first.place)) return false;
  const [ours, theirs] = [first.piece.sources, second.piece.sources];
  if (ours.size < theirs.size && isWithin(ours, theirs)) return true;
  if (!isWithin(theirs, ours)) return first.order < second.order;
  const isSame = `${first.piece.value}` === `${second.piece.value}`;
  return ours.size === theirs.size && !isSame && first.order < second.order;
}

function isWithin(some, all) {
  return some.size <= all.size && [...some].every((each) => all.has(each));
}

/** Decide if a piece is a part. If one part inside it has all its dice, that takes its label. */
function settle(each) {
  const inside = each.children.flatMap((child) => child.outermost);
  const same = inside.find(({ own }) => isWithin(new Set(each.own), new Set(own)));
  each.isPart = each.own.length > 0 && !same;
  each.isGroup = inside.length > 0;
  each.outermost = each.isPart ? [each] : inside;
  const [only] = inside;
  const isWrapped = each.isPart && only?.isGroup && only.piece.value === each.piece.value;
  if (isWrapped && !only.label) only.isPart = false; // or the same words would have two buttons
  if (same && each.own.length) same.label = each.label ?? same.label;
}
