"""The size of a page, as the theme is told it."""

from __future__ import annotations

from math import dist

from ...model.printing import PAGE_SIZES, PageSize
from ..content.data import Data

Paper = str | PageSize
"""The name of one of style.typ's papers, or any size."""

_THEME_PAPERS = ("a4", "letter", "a5", "half-letter")


def paper_data(paper: Paper) -> Data:
    """A copy of style.typ from release 1.0 knows only "paper", so that is the nearest to "size"."""
    if isinstance(paper, str):
        return {"paper": paper, "size": None}
    nearest = min(_THEME_PAPERS, key=lambda name: dist(PAGE_SIZES[name], paper))
    return {"paper": nearest, "size": list(paper)}
