"""Tables for a narrow page that cannot scroll. A wide one is cut into groups of columns."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...problems import width
from ..content.columns import UNBROKEN_WORD
from .markup import tag

_LETTERS_ACROSS = 38  # on a phone, in the type of a table
_PADDING = 1  # letter, in each column
_NARROWEST_PROSE = 11  # letters
_LONGEST_WHOLE_WORD = 16
_MOST_ROWS = 300  # in one table, so that a longer one can run on into the next file
_ALIGNED = {"right": "figures", "center": "centred"}
_RANGE = re.compile(r"\d{1,6}[-–]\d{1,6}")


class Cell(NamedTuple):
    """`xhtml` is called each time that the cell is repeated, so that its ids appear only once."""

    words: str
    xhtml: Callable[[], str]


@dataclass(frozen=True)
class Grid:
    """`caption`, `continued` and `across` are XHTML. `across` stands over all but the labels."""

    head: Sequence[Cell]
    rows: Sequence[Sequence[Cell]]
    aligns: Sequence[str]
    has_labels: bool = False  # whether the first column names the rows
    caption: str = ""
    continued: str = ""
    across: str = ""
    has_diagonal: bool = False


def tables_of(grid: Grid) -> Iterator[str]:
    """`grid` as one table or several, each with the headings and the first column."""
    caption = grid.caption
    groups = column_groups([_room(grid, at) for at in range(len(grid.aligns))])
    for start in range(0, len(grid.rows) or 1, _MOST_ROWS):
        for columns in groups:
            numbers = range(start, min(start + _MOST_ROWS, len(grid.rows)))
            body = "\n".join(_row(grid, number, columns) for number in numbers)
            parts = {"caption": caption, "thead": _head(grid, columns), "tbody": body}
            yield tag("table", "".join(tag(name, each) for name, each in parts.items() if each))
            caption = grid.continued


def column_groups(rooms: Sequence[int]) -> list[list[int]]:
    """As few groups as fit across, and as even as can be. `rooms` are the columns' widths.

    >>> column_groups([10, 10, 10]), column_groups([9] * 6)
    ([[0, 1, 2]], [[0, 1, 2, 3], [0, 4, 5]])
    """

    def filled(limit: int) -> list[list[int]]:
        groups, used = [[0]], rooms[0]
        for at, room in enumerate(rooms[1:], 1):
            if used + room > limit and len(groups[-1]) > 1:
                groups.append([0])
                used = rooms[0]
            groups[-1].append(at)
            used += room
        return groups

    fewest = len(filled(_LETTERS_ACROSS))
    trials = map(filled, range(_LETTERS_ACROSS // 2, _LETTERS_ACROSS + 1))
    return next(groups for groups in trials if len(groups) == fewest)


def _room(grid: Grid, column: int) -> int:
    """The fewest letters across in which a column can be read."""
    texts = {row[column].words for row in grid.rows}
    heading = grid.head[column].words if grid.head else ""
    longest_word = max(map(width, UNBROKEN_WORD.findall(" ".join([heading, *texts]))), default=0)
    longest_text = max(map(width, texts), default=0)
    needs = min(longest_word, _LONGEST_WHOLE_WORD), min(longest_text, _NARROWEST_PROSE)
    return max(needs) + _PADDING


def _head(grid: Grid, columns: Sequence[int]) -> str:
    if not grid.head:
        return ""
    cells = (_cell(grid.head[at], _ALIGNED.get(grid.aligns[at], ""), "col") for at in columns)
    over = ""
    if grid.across and len(columns) > 1:
        over = (
            f'<tr><td></td><th class="across" colspan="{len(columns) - 1}">{grid.across}</th></tr>'
        )
    return over + tag("tr", "".join(cells))


def _row(grid: Grid, number: int, columns: Sequence[int]) -> str:
    cells = []
    for at in columns:
        style = _ALIGNED.get(grid.aligns[at], "")
        if grid.has_diagonal and at == number + 1:
            style = f"{style} even".strip()
        cells.append(_cell(grid.rows[number][at], style, "row" * (grid.has_labels and at == 0)))
    return tag("tr", "".join(cells))


def _cell(cell: Cell, style: str, scope: str) -> str:
    """It is a header if it has a `scope`, and something to say."""
    if len(cell.words) > _LONGEST_WHOLE_WORD and _has_long_word(cell.words):
        style = f"{style} long".strip()
    elif _RANGE.fullmatch(cell.words):
        style = f"{style} range".strip()
    if not (xhtml := cell.xhtml()) or not scope:
        return tag("td", xhtml, style)
    return f'<th scope="{scope}"' + tag("th", xhtml, style).removeprefix("<th")


def _has_long_word(words: str) -> bool:
    return any(len(word) > _LONGEST_WHOLE_WORD for word in words.split())
