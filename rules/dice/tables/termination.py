"""Whether tables that call themselves come to an end.

Rolling them is a branching process: each row that comes up brings some more rows. By the theory of
Galton and Watson, it ends with certainty unless a row leads back to itself more than once on
average, or exactly once with no way out.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from typing import NamedTuple

from ..bounds import Number, as_bounds
from ..graph import Choose, Draw, Node, Part, Pick, Value, apply, choose, nodes_used_by, pick
from ..questions import average
from ..reachability import circles, reached
from .equations import Diverges, Equation, solved
from .source import ROLL, TableSource, table_calls, tables_in_circles


class _Call(NamedTuple):
    """A table, and the columns of it that are rolled."""

    table: TableSource
    columns: frozenset[str]

    def rolled(self, position: int | None = None) -> list[Value]:
        """The graphs of those columns, or of their cells in one row."""
        columns = [self.table.part(name) for name in sorted(self.columns)]
        if position is None:
            return columns
        return [each.inputs[1 + position] for each in columns if isinstance(each, Pick)]


class _Row(NamedTuple):
    """One row of a table, under one kind of call. These are the types of the branching process."""

    call: _Call
    position: int


def endless_row(value: Value) -> tuple[TableSource, int] | None:
    """A table that `value` leads to and that may never end, and the position of a row to blame."""
    if not (table_circles := tables_in_circles(value)):
        return None
    calls = reached(_calls([value]).values(), lambda call: _calls(call.rolled()).values())
    for tables in table_circles:
        rows = [row for call in calls if call.table in tables for row in _rows(call, tables)]
        brought = {row: _brought_by(row, tables) for row in rows}
        mean_counts = {
            row: {other: mean for other, count in counts.items() if (mean := _most(count))}
            for row, counts in brought.items()
        }
        for circle in circles(mean_counts):
            try:
                solved({row: Equation(0, _within(mean_counts[row], circle)) for row in circle})
            except Diverges as divergence:
                stops = (_may_stop(brought[row], circle) for row in circle)
                if not divergence.is_borderline or not any(stops):
                    return circle[0].call.table, circle[0].position
    return None


def _calls(values: Sequence[Value]) -> dict[Draw, _Call]:
    columns: dict[tuple[Draw, TableSource], set[str]] = defaultdict(set)
    for part, draw, table in table_calls(*values):
        columns[draw, table].add(table.column_of(part.name))
    return {draw: _Call(table, frozenset(names)) for (draw, table), names in columns.items()}


def _rows(call: _Call, tables: Collection[TableSource]) -> Iterator[_Row]:
    """Those of a call's rows that call one of `tables` in turn."""
    for position in range(call.table.keys.row_count):
        if _calls_any(tables, *call.rolled(position)):
            yield _Row(call, position)


def _calls_any(tables: Collection[TableSource], *values: Value) -> bool:
    return any(each.table in tables for each in table_calls(*values))


def _brought_by(row: _Row, tables: Collection[TableSource]) -> dict[_Row, Value]:
    """How many times each row comes up directly from this one."""
    cells = row.call.rolled(row.position)
    counts: dict[_Row, Value] = defaultdict(int)
    for draw, call in _calls(cells).items():
        if call.table not in tables:
            continue
        is_rolled, keys = _is_rolled(draw, cells, tables), call.table.keys
        for other in _rows(call, tables):
            comes_up: Value = 1  # at worst, which must do if the key's own odds are in question
            if not _calls_any(tables, *draw.inputs):
                is_other = [int(at == other.position) for at in range(keys.row_count)]
                comes_up = pick(Part((draw,), None, ROLL), is_other, keys)
            counts[other] = apply("+", counts[other], choose(is_rolled, comes_up, 0))
    return counts


def _is_rolled(draw: Draw, cells: Sequence[Value], tables: Collection[TableSource]) -> Value:
    """1 if rolling the cells makes this call, and 0 if an "if" or a look-up steers round it."""

    @cache
    def reaches(node: Node) -> Value:
        if node is draw:
            return 1
        if not isinstance(node, Choose | Pick) or _calls_any(tables, node.inputs[0]):
            return any_of(nodes_used_by(node))
        key, *branches = node.inputs
        taken = [any_of([each]) for each in branches]
        if all(each == 0 for each in taken):
            return 0
        return replace(node, inputs=(key, *taken), kind="number")

    def any_of(values: Sequence[Value]) -> Value:
        found = (reaches(each) for each in values if isinstance(each, Node))
        return _folded("max", [each for each in found if each != 0])

    return any_of(cells)


def _within(mean_counts: dict[_Row, Number], circle: Collection[_Row]) -> dict[_Row, Number]:
    return {row: count for row, count in mean_counts.items() if row in circle}


def _may_stop(counts: dict[_Row, Value], circle: Collection[_Row]) -> bool:
    """Whether a row may bring none of the rows in `circle`."""
    total = _folded("+", [counts[row] for row in counts if row in circle])
    return _most(apply(">", total, 0)) < 1


def _folded(operation: str, values: Sequence[Value]) -> Value:
    return reduce(partial(apply, operation), values or [0])


def _most(count: Value) -> Number:
    """The most that the average of a count can be."""
    most = as_bounds(average(count)).high
    assert not isinstance(most, float)
    return most
