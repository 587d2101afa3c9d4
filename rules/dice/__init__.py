"""Exact probability. It knows nothing of creatures, fights or formulas' text.

A question passes through these parts, from the top down:

- `rounds/` and `tables/` solve repeating mechanics and roll tables, each as a source of rolls.
  Both ask `reachability` what leads to what.
- `questions` and `odds` ask for an average or a list of chances, to ever greater depths.
- `graph` holds the rolls of a formula, `substitution` copies them, and `roller` rolls them once.
  `rows` picks a table's row, `text` joins text, and `sieves` compare text without listing it.
- `flat_graph` turns a graph into `instructions`, and `plan` turns those into `computations`,
  with the help of `sharing`.
- `derived/` reads the pools that are made from others or from cards, and `pools/` thrown dice.
- `combine` and `polynomials` do arithmetic on each `distribution`, `tails` on explosions, and
  `operations` and `bounds` on each outcome.
- All of them charge their work to the `budget`, and keep results in the `cache`.

These words are used throughout:

    weight    a chance's numerator. All of a distribution's have one denominator, its total
    term      some dice that are thrown or made together, such as `4d6kh3`
    pool      the dice of one or more terms, taken together
    feature   something to ask of a pool, such as its sum. A *read* is one feature of one pool
    cut       keeping or dropping dice by rank, as `kh3` does
    to list   to give each possible roll of a pool as its own outcome: slow, but always possible
    sweep     dynamic programming down a pool's faces, from the highest
    tail      an endless run of outcomes taken as one, such as "37 or more"
    unroll    to list more of a tail. A `Depth` says how much
    source    a roll that is no formula, such as a fight or a roll table. A `Draw` rolls one
"""
