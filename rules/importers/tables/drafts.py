"""A table as the source lays it out, and as a person would have typed it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ...model.keyed_table import Results
from ...problems import Place
from ...read.row_keys import is_results, results_of
from ..records import Tree, Value
from ..sources.grids import Line

ROLL_TABLES, LOOKUPS = "roll_tables", "lookups"

_LONGEST_KEY = 40


@dataclass(frozen=True)
class Grid:
    """A sheet, a Markdown table or a list, as the source has it. It may hold several tables.

    `titles` has its own title, and then those of the headings above that. `has_headings` is None
    where the source does not say, as in a sheet. `lead` is the line of text just before it.
    """

    titles: tuple[str, ...]
    lines: list[Line]
    has_headings: bool | None = None
    is_list: bool = False
    lead: str = ""
    note: str = ""


class RowDraft(NamedTuple):
    """`key` is empty in a table that has no numbers."""

    place: Place
    key: str
    cells: list[str]


@dataclass
class TableDraft:
    """`key_title` is the heading over the keys, and `columns` are the others."""

    grid: Grid
    title: str
    rows: list[RowDraft]
    key_title: str = ""
    columns: list[str] = field(default_factory=list)
    roll: str = ""
    name: str = ""

    @property
    def place(self) -> Place:
        return self.rows[0].place

    @property
    def is_keyed(self) -> bool:
        return bool(self.rows[0].key)

    def as_tree(self, section: str) -> Tree:
        tree: Tree = {"title": self.title, "note": self.grid.note, "roll": self.roll}
        if section == LOOKUPS:
            tree["row_title"] = self.key_title
            tree["column_title"] = self.columns[0] if len(self.columns) == 1 else ""
        values = [self._value(row) for row in self.rows]
        keyed = {row.key: value for row, value in zip(self.rows, values, strict=True)}
        tree["rows"] = keyed if self.is_keyed else values
        return {key: value for key, value in tree.items() if value}

    def _value(self, row: RowDraft) -> Value:
        if len(self.columns) < 2:
            return row.cells[0]
        return {name: cell for name, cell in zip(self.columns, row.cells, strict=True) if cell}


def as_key(cell: str) -> str:
    """The results that `cell` gives, without its marks. Empty if it gives none.

    >>> as_key("**01–05**"), as_key("3."), as_key("12+"), as_key("Rope")
    ('01–05', '3', '12+', '')
    """
    if len(cell) > _LONGEST_KEY:
        return ""
    key = re.sub(r"(?:[.,]0|[.):%])$", "", " ".join(cell.strip("*_` ").split()))
    return key if re.search(r"\d", key) and is_results(key) else ""


def results(key: str) -> tuple[Results, ...]:
    return results_of(key, is_percentile=True)


def lowest(key: str) -> float:
    return float(results(key)[0].ends[0])
