"""Roll tables, which may call each other and themselves.

- `source` makes a table a roll in another graph, and `termination` proves that it ends.
- `means` gets averages from `equations`, and `odds` gets everything else.
- `sifting` compares rolled text without listing it.
"""
