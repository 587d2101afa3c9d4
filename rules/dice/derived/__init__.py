"""Pools that are not simply thrown: `keep`, `cancel`, `sets`, `12 of 3d6`, loops and cards.

`makings` has the kinds of such terms in a graph, and `dealing` rolls them once. Their odds take
these steps. The first three see only the graph, and the rest are run once its values are known.

1. `splitting` parts the reads that need not be worked out together.
2. `groups` finds the reads that rest on the same dice.
3. `group_actions` makes each group one instruction, in which each term is a `Piece`.
4. `joint_pools` carries that out. It turns each piece into a `Made`, whose dice keep their faces,
   or a `Remade`, whose dice get new ones, as in a loop or `sets`.
5. `remade_pools` turns each read of a `Remade` into a read of the dice that it was made from, with
   one of the `remade_features`.
6. `made_pools` hands all the reads to the joint sweep in `pools/`.

Apart from these, `shuffles` gives the order in which cards were drawn.
"""
