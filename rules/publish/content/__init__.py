"""What paper and the e-book are both made from: any HTML, reduced to a few known kinds of content.

- `prose.py` does that, with `extensions.py` and the `html_` files. `nodes.py` lists the kinds.
- `surroundings.py` tells it where links lead, and `resources.py` records what a printing uses.
- `pictures.py`, `fonts.py` and `glyphs.py` say whether those can be printed.
"""
