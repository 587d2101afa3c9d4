"""The formula language: checking a tree, and evaluating it to a value or a graph of rolls.

Start with `meanings`, which is all that a formula can stand for, and then `evaluate`.

- Names: `scope` has the local ones, and `resolve` the game's.
- Checking: `check` goes through a game's definitions, and `check_formula` through one tree. They
  use `arguments` for calls, `unknown_names` for advice, and `slips` for what was likely not meant.
- Evaluation: `evaluate`, which the files below know only as a `context`. `caching` keeps its
  answers, and `dependencies` records what each rests on. Built-in functions are in `functions/`.
- Mechanics: `mechanics` and their `inputs`. `repeating` has rounds, and `held` their state.
- Entries: `individuals`, and `choices` for their choice fields.
- Pools: `pools` and `cards`, with `pool_sizes`. `loops` go through lists, and `pool_loops` dice.
- Questions: `knowing` asks one after a roll.
- Tables: `lookups` has rows, and `cells` what is in them. `roll_tables` makes a table a graph, with
  `row_chances` and `spelt_columns`, and `table_rolls` is one roll on it. `totals` adds up a column,
  and `picks` is a row that a roll will choose.
- Text: `texts` shows a meaning in words, and `wording` says what a roll is.
- Fights: `fights` is a call, between `sides` made of `creature_groups`. `fight_names` checks a
  fight's rules, and `fight_formulas` and `attacks` evaluate them for `combat`. `open_fights` and
  `open_defender` do so for a browser, which picks the foes later.
- Warnings that show only in evaluation: `card_slips`, `forgotten_rolls` and `unlikely_text`.

Throughout, `use` is the node of the tree that needs a thing, and takes the blame for a mistake.
"""
