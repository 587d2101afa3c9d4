// Pools that are not thrown: cards, separate rolls, loops, and dice that are kept or cancelled.
// They are the twins of dice/derived/makings.py, and draw numbers as dice/derived/dealing.py does.

import { Die, MOST_DICE } from "./dice.js";
import { constantOf, Fraction, Unrollable } from "./fraction.js";
import { total } from "./lists.js";
import { COMPARISONS, wholeNumber } from "./operations.js";

/** How many dice of one face are kept, given how many of the first and second pools show it. */
const FILTERS = {
  cancel: (ours, theirs) => Math.max(0, ours - theirs),
  in: (ours, theirs) => (theirs ? ours : 0),
  "not in": (ours, theirs) => (theirs ? 0 : ours),
  matched: (ours) => (ours > 1 ? ours : 0),
  distinct: (ours) => Math.min(ours, 1),
};

/**
 * The dice of a "make" node.
 *
 * `pools` are the dice that it is made from, and `values` the node's other inputs, not yet rolled.
 * `roller` can `roll` one of those, take a `turn` of a body, and give a `random` number.
 * It may have the places of the cards that are `exchanged` after a deal.
 */
export class MadePool {
  turns = []; // the throws of its bodies

  constructor(node, pools, values, roller) {
    this.notation = node.text;
    this.dice = (MAKINGS[node.how] ?? filtered)(node, pools, values, roller);
  }

  get kept() {
    return this.dice.filter((die) => die.kept);
  }
}

const MAKINGS = {
  deal(node, _, [count], { roll, random, exchanged = [] }) {
    const copies = [...node.copies];
    let left = total(copies);
    const length = checkedCount(roll(count));
    if (length > left && !node.putsBack) throw new Unrollable();
    const change = (position, by) => {
      if (node.putsBack) return;
      copies[position] += by;
      left += by;
    };
    const drawn = () => {
      let [card, position] = [left === 1 ? 0 : random(left), 0];
      for (; card >= copies[position]; position += 1) card -= copies[position];
      change(position, -1);
      return position;
    };
    const hand = Array.from({ length }, drawn);
    for (const place of exchanged.filter((each) => each < length && left)) {
      const [discarded] = hand.splice(place, 1, drawn());
      change(discarded, 1);
    }
    return hand.map((position) => labelled(node, constantOf({ number: node.cards[position] })));
  },

  repeat(node, _, [count, body], { roll, turn }) {
    return Array.from({ length: checkedCount(roll(count)) }, () => labelled(node, turn(body)));
  },

  each(node, [dice], bodies, { turn }) {
    const bodyFor = (face) => bodies[node.cases ? node.cases.indexOf(`${face}`) : 0];
    const made = dice.map((die) => turn(bodyFor(die.value), die.value));
    return made.filter((face) => typeof face !== "string").map((face) => labelled(node, face));
  },

  sets(_, [dice]) {
    const sizes = [...tally(dice).values()].sort((a, b) => b - a);
    return sizes.map((size) => new Die(Fraction.of(size)));
  },

  keep({ comparison, negated }, [dice], values, { roll }) {
    const targets = values.map(roll);
    return dice.map((die) => copy(die, COMPARISONS[comparison](die.value, ...targets) !== negated));
  },

  pairs({ comparison }, pools) {
    const [ours, theirs] = pools.map((dice) => [...dice].sort((a, b) => b.value.compare(a.value)));
    const passes = (die, rival) =>
      Boolean(rival) && COMPARISONS[comparison](die.value, rival.value);
    return ours.map((die, rank) => copy(die, passes(die, theirs[rank])));
  },
};

function filtered({ how }, [ours, theirs = []]) {
  const [room, rivals] = [tally(ours), tally(theirs)];
  for (const [face, count] of room) room.set(face, FILTERS[how](count, rivals.get(face) ?? 0));
  return ours.map((die) => {
    const left = room.get(`${die.value}`);
    room.set(`${die.value}`, left - 1);
    return copy(die, left > 0);
  });
}

function tally(dice) {
  const counts = new Map();
  for (const { value } of dice) counts.set(`${value}`, (counts.get(`${value}`) ?? 0) + 1);
  return counts;
}

function checkedCount(value) {
  if (wholeNumber(value) > MOST_DICE) throw new Unrollable();
  return wholeNumber(value);
}

function labelled({ labels }, value) {
  const face = Fraction.of(value);
  return Object.assign(new Die(face), { label: labels[face] ?? "" });
}

/** A new die, so that its source still shows as it fell. */
function copy({ value, label = "" }, kept) {
  return Object.assign(new Die(value), { label, kept });
}
