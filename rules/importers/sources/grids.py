"""A grid of cells, from any source, to records: where its headings are, and which rows count."""

from __future__ import annotations

import re
from itertools import pairwise, zip_longest
from statistics import median
from typing import NamedTuple

from ...problems import Mistake, Place
from ..records import MAX_COLUMNS, MAX_RECORDS, Record, unused
from ..report import excerpt
from .context import Context

TITLE_LINES = 30

_TOTAL = re.compile(
    r"(?:(?:grand|sub)[- ]?)?(?:totals?|sum|average|mean|count|summe|gesamt|totale|totaal|somme)"
    r"(?: ?\(?\d+[\w ]*\)?)? ?:?",
    re.I,
)
_FIGURE = re.compile(r"[-+$€£]?[\d.,' \xa0]*\d ?(?:%|[a-z]{1,3})?|=.*|[-–—]", re.I)
_NO_NAME = re.compile(r"(?:#|//|[-=*_]{2}).*|[^:]*:(?: .*)?|(?:\S+ ){6,}\S+", re.S)


class Line(NamedTuple):
    """One row of a grid. It `is_banner` if its first cell is merged across the others."""

    place: Place
    cells: list[str]
    is_banner: bool = False

    @property
    def texts(self) -> list[str]:
        return [cell.strip() for cell in self.cells if cell.strip()]

    @property
    def filled(self) -> int:
        return len(self.texts)


def check_size(rows: int, last: Line) -> None:
    if rows > MAX_RECORDS + TITLE_LINES:
        raise Mistake(f"This is over the limit of {MAX_RECORDS:,} rows. Split it.", last.place)
    if len(last.cells) > MAX_COLUMNS:
        raise Mistake(f"This is over the limit of {MAX_COLUMNS:,} columns.", last.place)


def records_in(lines: list[Line], context: Context) -> list[Record]:
    """A record for each line under the headings, but for totals and stray lines."""
    lines = [line for line in lines if line.filled]
    if not lines:
        return []
    start = _header_at(lines, context)
    header, *body = lines[start:]
    if start:
        message = f"The headings are on line {header.place.line}. What is above them is left out."
        context.report.warn(message, lines[0].place)
    repeated = [header.cells]  # as at the top of each printed page
    if body and _continues(header, body[0], context):
        repeated.append(body[0].cells)
        pairs = zip_longest(header.cells, body[0].cells, fillvalue="")
        header = Line(header.place, [lower.strip() or upper for upper, lower in pairs])
    headings: dict[str, bool] = {}  # each heading, and whether it was in the file
    for number, cell in enumerate(header.cells, 1):
        heading = " ".join(cell.split())
        headings[unused(heading or f"Column {number}", headings)] = bool(heading)
    body = [line for line in body if line.cells not in repeated]
    usual = median([line.filled for line in body] or [0])
    names = next((at for at, cell in enumerate(header.cells) if context.is_name(cell)), 0)
    if body and _gives_units(body[0], names):
        message = "This row has no name and no numbers, like a row of units, so it is left out."
        context.report.warn(message, body.pop(0).place)
    is_grouped = usual > 2 and "tags" not in map(str.casefold, headings) and _is_grouped(body)
    records, group = [], ""
    for line in body:
        if is_grouped and line.filled == 1:
            group = line.texts[0]
            context.report.change("Headings among the rows", "now tags", group)
        elif _is_entry(line, names, usual, context):
            records.append(_record(headings, line, context))
            if group:
                records[-1].add("tags", [group])
    return records


def _is_grouped(body: list[Line]) -> bool:
    """Whether the rows come in groups, each under a row that has only a heading."""
    starts = [at for at, line in enumerate(body) if line.filled == 1]
    sizes = [end - start - 1 for start, end in pairwise([*starts, len(body)])]
    return len(starts) > 1 and starts[0] == 0 and min(sizes) > 1


def _header_at(lines: list[Line], context: Context) -> int:
    """Of the lines that could head the names, the one with the most known headings."""
    top = lines[:TITLE_LINES]
    widest = max(line.filled for line in top)
    wide = [line for line in top if line.filled >= min(2, widest)]
    if named := [line for line in wide if any(map(context.is_name, line.cells))]:

        def likeness(line: Line) -> tuple[int, bool]:
            is_a_title = line.filled == 2 and line.texts[0].casefold() == "title"
            return sum(map(context.is_heading, line.texts)), not is_a_title

        best = lines.index(max(named, key=likeness))
        return best - 1 if best and _continues(lines[best - 1], lines[best], context) else best
    return lines.index(next(line for line in wide if line.filled * 2 > widest))


def _continues(upper: Line, lower: Line, context: Context) -> bool:
    """Whether the headings take two lines, with that of the names merged down both."""
    pairs = zip(upper.cells, lower.cells, strict=False)
    return any(above == below and context.is_name(above) for above, below in pairs)


def _gives_units(line: Line, names: int) -> bool:
    name = "".join(line.cells[names : names + 1]).strip()
    are_units = all(len(text) < 15 and not re.search(r"\d", text) for text in line.texts)
    return are_units and (not name or all(text[0] in "([" for text in line.texts))


def _is_entry(line: Line, names: int, usual: float, context: Context) -> bool:
    """Whether the line is an entry, and not a total or a remark.

    `names` is the column of the names, and `usual` how many cells most lines fill.
    """
    first, *others = line.texts
    name = "".join(line.cells[names : names + 1]).strip()
    shown, warn = excerpt(first), context.report.warn
    if _TOTAL.fullmatch(first) and name in (first, "") and all(map(_FIGURE.fullmatch, others)):
        warn(f'The row "{shown}" sums up the others, so it is left out.', line.place, "total")
        return False
    if others or usual < 2:
        return True
    is_short = len(line.cells) == 1
    if line.is_banner or (_NO_NAME.fullmatch(first) and (is_short or usual > 2)):
        message = f'"{shown}" stands alone, as a heading or a remark does, so it is left out.'
        warn(message, line.place, "stray line")
        return False
    if name and (is_short or usual > 2):
        message = f'"{shown}" has only a name. If it is a heading, delete it from the source.'
        warn(message, line.place, "only a name")
    return True


def _record(headings: dict[str, bool], line: Line, context: Context) -> Record:
    if any(cell.strip() for cell in line.cells[len(headings) :]):
        message = (
            "This row has more cells than there are headings, so some may be in the wrong "
            "column. If a cell holds the separator, put that cell in quotes."
        )
        context.report.warn(message, line.place, "long row")
    record = Record(line.place, is_hand_written=True)
    for number, (heading, cell) in enumerate(zip_longest(headings, line.cells, fillvalue=""), 1):
        if headings.get(heading) or cell.strip():
            record.add(heading or f"Column {number}", cell)
    return record
