"""Running Typst: for the PDFs, and to draw the e-book's SVG pictures.

- `compiler.py` is the way in. It gives Typst a folder to work in, and keeps each result.
- `theme.py` and `sizes.py` prepare the theme's files and the size of the page.
- `memory.py` says when a run may start, `launching.py` starts it, and `typst_process.py` is it.
- `culprits.py` finds what Typst refused.
"""
