"""A game as its files describe it. Everything here is frozen, and nothing is evaluated.

- `game` is all the data, and `manuscript` the written pages.
- The game's sections: `mechanics`, `fights`, `keyed_table`, `decks`, `glossary`, `rating`, `sheets`
  and `printing`. `constants` tries a game with other values.
- A `collection` has `fields`, and `field_types` parses what people type for them, with the help of
  `hit_dice`, `worded_rolls` and `attack_lines`. `stat_line` is the template that prints them.
- `names` says when two spellings are one name, and `languages` how names sort and form plurals.
"""
