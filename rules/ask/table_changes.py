"""What differs between two versions of a game's tables."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from .. import progress
from .cells import NO_NUMBER, Cell
from .entry_changes import (
    Change,
    came_or_went,
)
from .results import Json, Table
from .tables import Tables


class CellChange(NamedTuple):
    """A cell whose text changed. `creature` names the entry, in a table that each entry has.

    `size` orders the changes. It is how far a chance moved, or how far another number did as a part
    of the largest in its column.
    """

    table: str
    creature: str
    row: str
    column: str
    old: Cell
    new: Cell
    size: float

    def as_json(self) -> Json:
        place = {"table": self.table, "creature": self.creature, "row": self.row}
        return {
            **place,
            "column": self.column,
            "old": self.old.as_json(),
            "new": self.new.as_json(),
        }


class _Axis(NamedTuple):
    """A table's rows or its columns. `values` are the numbers behind the `labels`, if any.

    `identities` tell apart those that have the same label: by their numbers, or else their cells.
    """

    labels: Sequence[str]
    values: Sequence[float]
    identities: Sequence[Hashable]


def table_changes(old: Tables, new: Tables) -> tuple[list[Change], list[CellChange]]:
    """The tables, rows and columns that came or went, and the cells that changed, largest first."""
    found = list(_all_changes(old, new))
    cells = [each for each in found if isinstance(each, CellChange)]
    cells.sort(key=lambda change: -change.size)
    return [each for each in found if isinstance(each, Change)], cells


def _all_changes(old: Tables, new: Tables) -> Iterator[Change | CellChange]:
    for id in progress.counted("Tables", list(dict.fromkeys(old.ids + new.ids))):
        pair = [tables.get(id) if id in tables.ids else None for tables in (old, new)]
        yield from _changes_in(id, "", *pair)
    for id in new.entry_ids:
        if id in old.entry_ids:
            yield from _changes_for_each_entry(id, old, new)
    for id in sorted(set(old.entry_ids) ^ set(new.entry_ids)):
        yield came_or_went(id, came=id in new.entry_ids)


def _changes_for_each_entry(id: str, old: Tables, new: Tables) -> Iterator[Change | CellChange]:
    before, after = old.collection_of(id), new.collection_of(id)
    if before.name != after.name:
        yield Change(id, "for_each", before.singular, after.singular)
        return
    for entry in progress.counted(after.plural.capitalize(), after.published):
        if (earlier := before.find(entry.name)) and earlier.published:
            pair = old.for_entry(id, earlier), new.for_entry(id, entry)
            yield from _changes_in(id, entry.name, *pair)


def _changes_in(
    id: str, entry: str, old: Table | None, new: Table | None
) -> Iterator[Change | CellChange]:
    """The changes in one table. `entry` names whose it is, if each entry has its own."""
    name = f"{id} ({entry})" if entry else id
    if not old or not new:
        if old or new:
            yield came_or_went(name, came=bool(new))
        return
    if new.cells and old.cells is new.cells:  # the two versions share one answer
        return
    is_grid = new.kind == "grid"
    rows = _matched(_rows(old), _rows(new), is_grid)
    columns = _matched(_columns(old), _columns(new), is_grid)
    for part, pairs, was, now in (
        ("rows", rows, old.rows, new.rows),
        ("columns", columns, old.columns, new.columns),
    ):
        kept = set(pairs.values())
        gone = [label for at, label in enumerate(was) if at not in kept]
        come = [label for at, label in enumerate(now) if at not in pairs]
        if gone or come:
            yield Change(name, part, ", ".join(gone) or None, ", ".join(come) or None)
        elif len(was) != len(now):
            yield Change(name, part, str(len(was)), str(len(now)))
    for column, old_column in columns.items():
        scale = _largest(old, new, old_column, column)
        for row, old_row in rows.items():
            before, after = old.cells[old_row][old_column], new.cells[row][column]
            if before.text != after.text:
                size = _size(before, after, scale)
                yield CellChange(id, entry, new.rows[row], new.columns[column], before, after, size)


def _rows(table: Table) -> _Axis:
    texts = [tuple(cell.text for cell in row) for row in table.cells]
    return _Axis(table.rows, table.row_values, table.row_values or texts)


def _columns(table: Table) -> _Axis:
    texts = [tuple(row[at].text for row in table.cells) for at in range(len(table.columns))]
    return _Axis(table.columns, table.column_values, table.column_values or texts)


def _matched(old: _Axis, new: _Axis, is_grid: bool) -> dict[int, int]:
    """The old position of each new heading: by its label, its number, or else its place."""
    pairs = _matched_by_label(old, new)
    by_value = {value: at for at, value in enumerate(old.values)}
    is_same_size = len(old.labels) == len(new.labels)
    # If a grid was cut into other bands, a number is looked up as a referee would have done: under
    # the old heading that is at or above it.
    is_recut = is_grid and not is_same_size and not set(old.values) <= set(new.values)
    for at, value in enumerate(new.values):
        above = (each for each in old.values if each >= value)
        band = min(above, default=None) if is_recut else value
        if at not in pairs and band is not None and band in by_value:
            pairs[at] = by_value[band]
    if is_same_size and not new.values and not is_grid:  # titles with a constant in them
        for at, labels in enumerate(zip(old.labels, new.labels, strict=True)):
            if at not in pairs and at not in pairs.values() and _differ_only_in_numbers(*labels):
                pairs[at] = at
    return dict(sorted(pairs.items()))


def _matched_by_label(old: _Axis, new: _Axis) -> dict[int, int]:
    """Where a label repeats, those with the same identity pair up first, and the rest in turn."""
    pairs: dict[int, int] = {}

    def pair_up(old_keys: Iterable[Hashable], new_keys: Iterable[Hashable]) -> None:
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for at, key in enumerate(old_keys):
            if at not in taken:
                waiting[key].append(at)
        for at, key in enumerate(new_keys):
            if at not in pairs and waiting[key]:
                pairs[at] = waiting[key].popleft()

    pair_up(*(zip(axis.labels, axis.identities, strict=True) for axis in (old, new)))
    pair_up(old.labels, new.labels)
    return pairs


def _differ_only_in_numbers(old: str, new: str) -> bool:
    return re.sub(r"[\d.,]+", "", old) == re.sub(r"[\d.,]+", "", new)


def _largest(old: Table, new: Table, old_column: int, column: int) -> float:
    """The largest number in a column, or in the whole of a grid."""
    cells = [
        cell
        for table, at in ((old, old_column), (new, column))
        for row in table.cells
        for cell in (row if table.kind == "grid" else [row[at]])
    ]
    return max((abs(cell.value) for cell in cells if cell.value), default=1)


def _size(old: Cell, new: Cell, scale: float) -> float:
    """See `CellChange.size`. Beside a chance, a dash counts as 0: it is what cannot happen."""
    is_chance = old.is_chance or new.is_chance
    was, now = (0 if is_chance and each.text == NO_NUMBER else each.value for each in (old, new))
    if was is None or now is None:
        return 1
    return abs(now - was) / (1 if is_chance else scale)
