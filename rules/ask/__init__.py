"""The one door for questions about a game. Each module asks its own of `engine.py`.

- **Keeping answers.** `sharing.py` reuses an answer for as long as all that it read is unchanged.
  `facts.py` tells whether it is, and `kept.py` holds the answers in memory and on disk.
- **Values.** `values.py` has single ones, and `cells.py` rounds them. `claims.py` tests a claim,
  and `checks.py` and `fight_trials.py` try every definition.
- **Tables.** `tables.py` gives each by its id, as in `results.py`: one of `computed_tables.py`,
  with `sorting.py` and `plots.py`, or of `keyed_tables.py`, with `printed_cells.py`. A grid's
  finder is made by `finders.py`, `finder_axes.py` and `bands.py`.
- **Entries.** `entries.py` and `roll_text.py` give the lines of a stat block.
- **Odds and rolls.** `odds.py` lists outcomes. `recipes.py` says what to roll, and `rolls.py`,
  `rounds.py` and `sheets.py` roll it. `troll.py` does both for a program by itself.
- **Rollers.** `open_recipes.py` and `open_inputs.py` leave a recipe's inputs to the reader,
  `questions_ahead.py` works out its odds, and `rollers.py` puts those together. `browser.py` and
  `browser_pools.py` export any recipe as JSON.
- **Fights.** `fights.py` has the odds of one, and `stories.py` plays one. `ratings.py`,
  `rated_bestiary.py` and `outliers.py` rate creatures. `encounters.py` and `packing.py` export the
  encounter builder's fight.
- **Differences.** `diff.py` compares two versions of a game, with `entry_changes.py` and
  `table_changes.py`.
- **The editor.** `formula_words.py` lists the names that a formula can use.
"""
