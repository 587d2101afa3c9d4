"""A table's cells as JSON, with the longest texts of each column for Typst to measure."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...problems import width
from ..text import is_figures
from .data import Data

PICTURE = " [image]"  # stands in a cell's text for the room that a picture takes
_SHORT_CELL = 300  # characters
_MEASURED = 3  # texts measured in each column, since the longest is not always the widest
UNBROKEN_WORD = re.compile(r"[\u2e80-\U0010ffff]|[^ \u200b\u2e80-\U0010ffff]+")
"""Text in which no line can break. In Chinese or Japanese, that is each letter."""


def bare_table(
    cells: Sequence[Sequence[object]], texts: Sequence[Sequence[str]], aligns: Sequence[str] = ()
) -> Data:
    """`cells` may be prose, and `texts` are their words. The first row is the headings."""
    columns = [_column(heading, rest) for heading, *rest in zip(*texts, strict=True)]
    for column, align in zip(columns, aligns, strict=False):
        column["align"] = align or column["align"]
    return {
        "kind": "table",
        "head": cells[0] if any(texts[0]) else [],
        "rows": cells[1:],
        "columns": columns,
        "has-short-rows": all(_is_short(text) for row in texts for text in row),
        **dict.fromkeys(("title", "note", "across", "plot", "dice"), ""),
        **dict.fromkeys(("labelled", "grid", "diagonal", "compact", "is-form"), False),
    }


def _is_short(text: str) -> bool:
    """Whether a cell takes only a few lines, so that its row need never be cut by a page's end."""
    return len(text) <= _SHORT_CELL and PICTURE not in text


def _column(heading: str, cells: Sequence[str]) -> Data:
    are_figures = is_figures(cells) and max(map(len, cells)) <= 24
    return {
        "figures": are_figures,
        "align": "right" if are_figures else "start",
        "heading": heading,
        "heading-words": _longest(UNBROKEN_WORD.findall(heading)),
        "cells": [text[:200] for text in _longest(cells)],
        "words": [] if are_figures else _longest(UNBROKEN_WORD.findall(" ".join(cells))),
    }


def _longest(texts: Sequence[str]) -> list[str]:
    # All digits have the same width, so one number stands for all of its length.
    shapes = dict.fromkeys(re.sub(r"[1-9]", "0", text) for text in dict.fromkeys(texts))
    return sorted(shapes, key=width, reverse=True)[:_MEASURED]
