"""A table on a page, which may have no headings, and may run in two halves side by side."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...problems import Document, Place
from ..prose.tables import cells_of, table_end
from ..records import Record
from .context import Context
from .grids import Line, records_in
from .notes import plain_title

_NUMBER = re.compile(r"[\d.,/–-]+(?: ?[a-z]{1,3})?")


def table_at(document: Document, lines: Sequence[str], start: int) -> tuple[list[Line], int]:
    """The rows of the Markdown table that begins at `start`, and the line after it."""
    end = table_end(lines, start)
    numbers = (start, *range(start + 2, end))  # all but the line of dashes
    return [Line(Place(document, at + 1), cells_of(lines[at])) for at in numbers], end


def records_in_table(rows: list[Line], numbers_heading: str, context: Context) -> list[Record]:
    """The first row is the headings. A column of numbers that has none gets `numbers_heading`."""
    if not any(rows[0].cells) and rows[1:]:
        has_names_below = any(context.is_name(plain_title(cell)) for cell in rows[1].cells)
        rows = rows[1:] if has_names_below else rows
    top, headings = rows[0].place, rows[0].cells
    body = [(row.place, (row.cells + [""] * len(headings))[: len(headings)]) for row in rows[1:]]
    kinds = [_kind([cells[at] for _, cells in body]) for at in range(len(headings))]
    headings = [plain_title(heading) for heading in headings]
    width = _period(list(zip(headings, kinds, strict=True)))
    lines = [
        Line(place, cells[start : start + width])
        for start in range(0, len(headings), width)
        for place, cells in body
    ]
    headings, kinds = headings[:width], kinds[:width]
    names = next((at for at, heading in enumerate(headings) if context.is_name(heading)), None)
    if names is None:
        if (names := next((at for at, kind in enumerate(kinds) if kind != "number"), None)) is None:
            return []
        headings[names] = "Name"
    for at, kind in enumerate(kinds):
        unheaded = {"number": "No." if at < names else numbers_heading, "sentence": "Description"}
        headings[at] = headings[at] or unheaded.get(kind, f"Column {at + 1}")
    for line in lines:
        line.cells[names] = plain_title(line.cells[names])
    return records_in([Line(top, headings), *lines], context)


def _kind(cells: list[str]) -> str:
    filled = [plain_title(cell) for cell in cells if cell]
    if all(map(_NUMBER.fullmatch, filled)):
        return "number"
    ends_with_a_stop = 2 * sum(cell.endswith(".") for cell in filled) > len(filled)
    return "sentence" if ends_with_a_stop and sum(map(len, filled)) > 12 * len(filled) else "words"


def _period(columns: list[tuple[str, str]]) -> int:
    """After how many columns the table starts again."""
    count = len(columns)
    widths = (width for width in range(2, count) if columns == columns[:width] * (count // width))
    return next(widths, count)
