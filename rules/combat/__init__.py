"""Fights: their rules, and a solver, a simulator and a narrator that all follow them.

- `rules` is one step from a `state` to the next. Read it first. All that it knows of a game is
  `rolls`, and what a fight comes to is in `results`.
- `formulas` says what this package needs of a game's formulas. `questions` asks them for each
  roll, and `graphs` works out its odds. `traits` finds which of a creature's stats matter.
- `explorer` finds every way that one step can go, `chain` every state that a fight can reach, and
  `solver` the exact odds.
- `simulator` plays a fight many times, and `narrator` plays it once with real dice.
- `setup` is a whole fight between two sides. `plain/` and `rolled_start` are quicker ways to solve
  some fights, and `source` makes any of them a roll in a formula.
- `fair` and `rating` search over the number of foes.
"""
