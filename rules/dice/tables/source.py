"""A roll table, as a source of rolls.

A table has a graph of its own, which is made once however often it is called. A call is a `Draw`,
whose one optional input is a number to use in place of the table's roll. So tables can call each
other to any depth, or call themselves.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from ..distribution import Distribution
from ..graph import Draw, Node, Part, Value, nodes_under
from ..operations import Outcome
from ..reachability import circles, reached
from ..rows import RowKeys
from ..sieves import Sieve
from ..tails import Depth

ROLL = "roll"
"""The part of a call that is the number rolled."""


class TableSource(ABC):
    """Its parts are its columns, and any of those that has been sifted for a comparison."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._columns_used: dict[str, list[tuple[TableSource, str]]] = {}

    @property
    @abstractmethod
    def keys(self) -> RowKeys: ...

    @property
    @abstractmethod
    def key(self) -> Node:
        """The table's roll, which picks the row in every part."""

    @abstractmethod
    def part(self, name: str) -> Value: ...

    @abstractmethod
    def sifted(self, name: str, sieve: Sieve) -> str:
        """The name of a new part, which is the part `name` with its odds sifted."""

    @abstractmethod
    def column_of(self, name: str) -> str:
        """The column that a part is, or is sifted from."""

    @abstractmethod
    def distribution(
        self, inputs: Sequence[Outcome], parts: tuple[str, ...], depth: Depth
    ) -> Distribution[tuple[Outcome, ...]]: ...

    def columns_used(self, name: str) -> list[tuple[TableSource, str]]:
        """The columns of tables that one of its own calls directly."""
        if name not in self._columns_used:
            self._columns_used[name] = _columns_in(self.part(name))
        return self._columns_used[name]

    def roll(self, inputs: Sequence[Outcome], random: Random) -> dict[str, Outcome]:
        raise NotImplementedError("A Roller rolls a table's graph itself, to keep its dice.")


class TableCall(NamedTuple):
    """One part of one call of a table."""

    part: Part
    draw: Draw
    table: TableSource


def as_table_call(value: Value) -> TableCall | None:
    match value:
        case Part(inputs=(Draw(source=TableSource() as table) as draw,)):
            return TableCall(value, draw, table)
    return None


def table_calls(*values: Value) -> Iterator[TableCall]:
    """The calls that these values make directly."""
    parts = [node for node in nodes_under(*values) if type(node) is Part]
    return filter(None, map(as_table_call, parts))


def columns_reached(*values: Value) -> dict[TableSource, dict[str, Value]]:
    """The columns that these values use, through any number of tables."""
    found: dict[TableSource, dict[str, Value]] = {}
    for table, name in reached(_columns_in(*values), lambda each: each[0].columns_used(each[1])):
        found.setdefault(table, {})[name] = table.part(name)
    return found


def tables_in_circles(*values: Value) -> list[list[TableSource]]:
    """Each group of tables under these values that call each other, or that calls itself."""
    calls = {
        table: [other for name in columns for other, _ in table.columns_used(name)]
        for table, columns in columns_reached(*values).items()
    }
    return circles(calls)


def _columns_in(*values: Value) -> list[tuple[TableSource, str]]:
    columns = ((table, table.column_of(part.name)) for part, _, table in table_calls(*values))
    return list(dict.fromkeys(columns))
