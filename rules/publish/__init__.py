"""A Book to each output. Nothing here computes odds.

- `site/` is the website, `paper/` the PDFs, `press/` a printer's two files and `epub/` the e-book.
- The last three are made from `content/`, and `typesetting/` runs Typst for them.
- `own_files.py` reads a project's own theme files, and `cards.py` finds the cards for some names.
- `staging.py` replaces a folder of output, `ownership.py` knows which of its files are ours,
  `names.py` spells their names, and `archive.py` zips them.
- `text.py` has rows as plain text or CSV, and `chat.py` has rolls to paste. `calculator.py`,
  `generated.py`, `ratings.py` and `story.py` write one kind of answer each with those.
"""
