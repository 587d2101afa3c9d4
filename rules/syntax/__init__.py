"""A formula's text, parsed into a tree. Nothing here knows what a name means.

- `parser` turns a formula into the nodes of `tree`. It reads with a `scanner`, and leaves terms
  such as `4d6kh3` to `dice_terms` and `digit_dice`. `idioms` advises on other rollers' notation.
- `labels` and `text` read words that have formulas in curly brackets.
- `markup` and `wikilinks` know just enough Markdown to tell how such words read.
"""
