"""Putting a computed table's rows in the order of one column."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..model.game import Sort
from ..model.languages import alphabetical
from ..model.names import folded
from ..problems import Mistake, suggest
from .cells import NO_NUMBER, Cell
from .results import Table


def row_order(table: Table, sort: Sort, language: str) -> list[int]:
    """The positions of the rows, in the order that `sort` asks for.

    Rows that tie keep their order. In either direction, words follow numbers and blanks come last.
    """
    cells = _column(table, sort)
    numbers = {at: cell.value for at, cell in enumerate(cells) if cell.value is not None}
    words = {
        at: alphabetical(cell.text, language)
        for at, cell in enumerate(cells)
        if at not in numbers and cell.text not in ("", NO_NUMBER)
    }
    return [
        *sorted(numbers, key=numbers.__getitem__, reverse=sort.is_descending),
        *sorted(words, key=words.__getitem__, reverse=sort.is_descending),
        *(at for at in range(len(cells)) if at not in numbers and at not in words),
    ]


def with_rows_in_order(table: Table, order: Sequence[int]) -> Table:
    return replace(
        table,
        rows=tuple(table.rows[at] for at in order),
        cells=tuple(table.cells[at] for at in order),
        row_values=table.row_values and tuple(table.row_values[at] for at in order),
        row_entries=table.row_entries and tuple(table.row_entries[at] for at in order),
    )


def _column(table: Table, sort: Sort) -> list[Cell]:
    for at, heading in enumerate(table.columns):
        if folded(heading) == folded(sort.column):
            return [row[at] for row in table.cells]
    if folded(sort.column) in (folded(table.row_title), "name"):
        values = table.row_values or [None] * len(table.rows)
        return [Cell(label, value=value) for label, value in zip(table.rows, values, strict=True)]
    advice = suggest(sort.column, [table.row_title, *table.columns])
    raise Mistake(f'This table has no column "{sort.column}" to sort by.{advice}', sort.place)
