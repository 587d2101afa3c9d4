"""A table written out row by row, each under its key: a ladder, list, look-up or roll table."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple

from ..dice.bounds import Bound, Number
from ..dice.rows import KeyRange, RowKeys, text_key
from ..problems import Place
from ..syntax.markup import reading_of
from ..syntax.tree import Axis, Excerpt, Formula, Label, Name
from .collection import Collection
from .names import readable

ONLY_COLUMN = ""
"""The name of a row's one cell, in a table whose rows do not name theirs."""


class Results(NamedTuple):
    """The numbers from `low` to `high`. An open end, as in `12+`, is None."""

    low: Number | None
    high: Number | None

    @property
    def ends(self) -> tuple[Bound, Bound]:
        return -inf if self.low is None else self.low, inf if self.high is None else self.high


@dataclass(frozen=True)
class Row:
    """`key` is as typed, and `results` are the numbers that it stands for, if it is no word."""

    key: str
    cells: tuple[str | Formula, ...]
    place: Place
    results: tuple[Results, ...] = ()


@dataclass(frozen=True, eq=False)
class KeyedTable:
    """Rows under keys. A ladder's one cell is a formula, and a list's cells are plain text.

    The cells of a look-up or a roll table are `tree.Text`. A roll table with a `source` has no rows
    or roll of its own: each entry that the source gives is a row.
    """

    id: str
    kind: Literal["ladder", "list", "look-up", "roll table"]
    rows: tuple[Row, ...]
    place: Place
    title: Label = ()
    note: Label = ()
    key_title: str = ""  # the first heading; in a roll table, its dice as typed
    columns: tuple[str, ...] = ()  # the other headings, if the rows name their cells
    column_title: str = ""  # the heading of a look-up's one cell
    units: tuple[str, ...] = ()  # for each column, the word after all its numbers, such as "gp"
    roll: Formula | None = None
    source: Axis | None = None
    shows_chance: bool | None = None  # None shows each row's chance unless all are equal

    def formulas(self) -> dict[str, Formula]:
        """Each row's formula by its key, as a ladder has them."""
        return {
            row.key: cell for row in self.rows for cell in row.cells if isinstance(cell, Formula)
        }

    @cached_property
    def column_names(self) -> tuple[str, ...]:
        """What formulas call the columns."""
        return tuple(map(formula_name, self.columns))

    @property
    def cell_names(self) -> tuple[str, ...]:
        """The name of each cell in a row: `column_names`, or else just `ONLY_COLUMN`."""
        return self.column_names or (ONLY_COLUMN,)

    @property
    def headings(self) -> tuple[str, ...]:
        """The columns as the book heads them."""
        return tuple(readable(each) if each.islower() else each for each in self.columns)

    def unit_of(self, column: str) -> str:
        return dict(zip(self.cell_names, self.units, strict=False)).get(column, "")

    @cached_property
    def keys(self) -> RowKeys:
        """The rows' keys, in the form in which the dice look them up."""
        ranges = [
            KeyRange(*each.ends, at) for at, row in enumerate(self.rows) for each in row.results
        ]
        texts = {
            text_key(reading_of(row.key)): at for at, row in enumerate(self.rows) if not row.results
        }
        return RowKeys(self.id, sorted(ranges), texts)


def every_entry(collection: Collection, at: Excerpt) -> Axis:
    """The source of a roll table that has a row for each published entry."""
    return Axis(collection.singular, Name(at, collection.name), None)


def rung_spelling(label: str) -> str:
    """What follows a ladder's name and a dot, for the rung with this label.

    >>> rung_spelling("Very Hard")
    'very_hard'
    """
    return label.casefold().replace(" ", "_")


def formula_name(typed: str) -> str:
    """A table's id or a column's heading, in the one spelling by which formulas find it.

    >>> formula_name("road-hazard"), formula_name("Cost (gp)")
    ('road_hazard', 'cost_gp')
    """
    return re.sub(r"[\W_]+", "_", typed.casefold()).strip("_")
