"""What the table template needs to know of a Table, beyond its text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from itertools import zip_longest
from typing import Any, NamedTuple

from markupsafe import Markup

from ...ask.cells import Cell
from ...ask.finder_axes import is_typed
from ...ask.results import Table
from ..text import is_figures

_SHADES = 10


class Shown(NamedTuple):
    text: str  # `Markup`, if it has Markdown in it
    shade: int
    style: str  # a class


def laid_out(table: Table) -> dict[str, Any]:
    """The values that table.html is given."""
    table = table.as_shown()
    columns = zip(*table.cells, strict=True)
    figures = [table.kind == "grid" or is_figures([c.text for c in cells]) for cells in columns]
    has_diagonal = table.has_diagonal

    def shown(row: int, column: int, cell: Cell) -> Shown:
        style = "srd-even" if has_diagonal and row == column else ""
        return Shown(
            Markup(cell.html) or cell.text, shade(cell), style if figures[column] else "srd-text"
        )

    labels = [
        Markup(html) or text
        for text, html in zip_longest(table.rows, table.rows_html, fillvalue="")
    ]
    rows = [
        (label, [shown(row, column, cell) for column, cell in enumerate(cells)])
        for row, (label, cells) in enumerate(zip(labels, table.cells, strict=True))
    ]
    headings = zip(table.columns, figures or [False] * len(table.columns), strict=True)
    axes = [
        _axis(table.row_title, table.rows, table.row_values),
        _axis(table.column_title, table.columns, table.column_values),
    ]
    return {
        "table": table,
        "rows": rows,
        "headings": list(headings),
        "axes": axes,
        "finder": asdict(table.finder) if table.finder else None,
    }


def shade(cell: Cell) -> int:
    """From 0 to 10. Only a cell that is no chance, or no chance at all, is left unshaded.

    >>> [shade(Cell("", value=chance, is_chance=True)) for chance in (0, 0.001, 0.5, 1)]
    [0, 1, 5, 10]
    """
    return max(1, round(cell.value * _SHADES)) if cell.is_chance and cell.value else 0


def _axis(title: str, labels: Sequence[str], values: Sequence[float]) -> dict[str, Any]:
    """One input of the finder. With `numbers` the reader types it in, and otherwise picks it."""
    numbers = list(values) if is_typed(labels, values) else []
    return {"title": title, "labels": labels, "numbers": numbers}
