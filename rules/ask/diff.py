"""What differs between two versions of a game: entries, texts, claims and table cells."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from .. import progress
from ..model.collection import CREATURES
from .cells import NO_NUMBER, Cell
from .claims import try_claim
from .entry_changes import (
    Change,
    came_or_went,
    default_changes,
    differing,
    entry_changes,
    generator_changes,
    term_changes,
)
from .ratings import Rater, Rating
from .results import Json, Table
from .tables import Tables


class Version:
    """One version of a game. Its figures are computed once, however often it is compared."""

    def __init__(self, tables: Tables) -> None:
        self.tables, self.game = tables, tables.game

    def compute(self) -> None:
        """Work out now all that a comparison may need, or raise what is wrong."""
        _ = self.ratings, self.verdicts
        for id in self.tables.ids:
            self.tables.get(id)
        for id in self.tables.entry_ids:
            for entry in self.tables.collection_of(id).published:
                self.tables.for_entry(id, entry)

    @cached_property
    def ratings(self) -> dict[str, str]:
        """Those that the book shows, by their creatures' names."""
        if not (spec := self.game.rating):
            return {}
        entries = self.game.creatures.published if spec.in_bestiary else ()
        found = Rater(self.tables.engine, spec).rate_all(entries, [])
        return {
            entry.name: ", ".join(map(" ".join, each.bands().items()))
            if isinstance(each, Rating)
            else NO_NUMBER
            for entry, each in found.items()
        }

    @cached_property
    def verdicts(self) -> dict[str, str]:
        """By what each claim says."""
        engine = self.tables.engine
        return {" ".join(c.says.split()): try_claim(engine, c, []) for c in self.game.claims}


class CellChange(NamedTuple):
    """`size` is a chance's change, or another number's as a part of the largest in its column."""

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


@dataclass
class Changes:
    entries: dict[str, list[Change]] = field(default_factory=dict)  # by collection
    defaults: list[Change] = field(default_factory=list)
    glossary: list[Change] = field(default_factory=list)
    generators: list[Change] = field(default_factory=list)
    ratings: list[Change] = field(default_factory=list)
    claims: list[Change] = field(default_factory=list)
    tables: list[Change] = field(default_factory=list)  # tables, rows and columns that came or went
    cells: list[CellChange] = field(default_factory=list)  # largest first

    def __bool__(self) -> bool:
        texts = (*self.entries.values(), self.defaults, self.glossary, self.generators)
        return any((*texts, self.ratings, self.claims, self.tables, self.cells))

    def as_json(self) -> Json:
        entries = {name: _as_json(changes) for name, changes in self.entries.items()}
        return {
            "creatures": entries.pop(CREATURES.name),
            "collections": entries,
            "defaults": _as_json(self.defaults),
            "glossary": _as_json(self.glossary),
            "generators": _as_json(self.generators),
            "ratings": _as_json(self.ratings),
            "claims": _as_json(self.claims),
            "tables": _as_json(self.tables),
            "cells": [change.as_json() for change in self.cells],
        }


def _as_json(changes: list[Change]) -> list[dict[str, object]]:
    return [change._asdict() for change in changes]


def compare(old: Version, new: Version) -> Changes:
    changes = Changes(
        glossary=term_changes(old.game, new.game), generators=generator_changes(old.game, new.game)
    )
    before, after = old.game.collections, new.game.collections
    for name in {**after, **before}:
        changes.entries[name] = entry_changes(before.get(name), after.get(name))
        if name in before and name in after:
            changes.defaults += default_changes(before[name], after[name])
    if old.game.rating and new.game.rating:
        moved = differing(old.ratings, new.ratings)
        changes.ratings = [Change(name, "", *pair) for name, *pair in moved if all(pair)]
    elif old.game.rating or new.game.rating:
        changes.ratings = [came_or_went("rating", came=bool(new.game.rating))]
    changes.claims.extend(
        Change(says, "", *pair) for says, *pair in differing(old.verdicts, new.verdicts)
    )
    _compare_all_tables(changes, old.tables, new.tables)
    return changes


def _compare_all_tables(changes: Changes, old: Tables, new: Tables) -> None:
    for id in progress.counted("Tables", list(dict.fromkeys(old.ids + new.ids))):
        pair = [tables.get(id) if id in tables.ids else None for tables in (old, new)]
        _compare_tables(changes, id, "", *pair)
    for id in new.entry_ids:
        if id in old.entry_ids:
            _compare_entry_tables(changes, id, old, new)
    for id in sorted(set(old.entry_ids) ^ set(new.entry_ids)):
        changes.tables.append(came_or_went(id, came=id in new.entry_ids))
    changes.cells.sort(key=lambda change: -change.size)


def _compare_entry_tables(changes: Changes, id: str, old: Tables, new: Tables) -> None:
    before, after = old.collection_of(id), new.collection_of(id)
    if before.name != after.name:
        changes.tables.append(Change(id, "for_each", before.singular, after.singular))
        return
    for entry in progress.counted(after.plural.capitalize(), after.published):
        if (earlier := before.find(entry.name)) and earlier.published:
            pair = old.for_entry(id, earlier), new.for_entry(id, entry)
            _compare_tables(changes, id, entry.name, *pair)


def _compare_tables(
    changes: Changes, id: str, creature: str, old: Table | None, new: Table | None
) -> None:
    name = f"{id} ({creature})" if creature else id
    if not old or not new:
        if old or new:
            changes.tables.append(came_or_went(name, came=bool(new)))
        return
    if new.cells and old.cells is new.cells:  # the two versions share one answer
        return
    is_grid = new.kind == "grid"
    rows = _matched(old.rows, old.row_values, new.rows, new.row_values, is_grid)
    columns = _matched(old.columns, old.column_values, new.columns, new.column_values, is_grid)
    for part, pairs, was, now in (
        ("rows", rows, old.rows, new.rows),
        ("columns", columns, old.columns, new.columns),
    ):
        gone = [label for at, label in enumerate(was) if at not in pairs.values()]
        come = [label for at, label in enumerate(now) if at not in pairs]
        if gone or come:
            listed = (", ".join(labels) or None for labels in (gone, come))
            changes.tables.append(Change(name, part, *listed))
        elif len(was) != len(now):
            changes.tables.append(Change(name, part, str(len(was)), str(len(now))))
    for column, old_column in columns.items():
        compared = [
            (new.rows[row], old.cells[old_row][old_column], new.cells[row][column])
            for row, old_row in rows.items()
        ]
        scale = _largest(old, new, old_column, column)
        for label, was_cell, cell in compared:
            if was_cell.text != cell.text:
                size = _size(was_cell, cell, scale)
                changes.cells.append(
                    CellChange(id, creature, label, new.columns[column], was_cell, cell, size)
                )


def _size(old: Cell, new: Cell, scale: float) -> float:
    """Beside a chance, a dash stands for what cannot happen."""
    is_chance = old.is_chance or new.is_chance
    was, now = (0 if is_chance and each.text == NO_NUMBER else each.value for each in (old, new))
    if was is None or now is None:
        return 1
    return abs(now - was) / (1 if is_chance else scale)


def _matched(
    old: Sequence[str],
    old_values: Sequence[float],
    new: Sequence[str],
    values: Sequence[float],
    is_grid: bool,
) -> dict[int, int]:
    """The old position of each new heading: by its label, its number, or else its place."""
    by_label = {label: at for at, label in enumerate(old)}
    by_value = {value: at for at, value in enumerate(old_values)}
    pairs = {at: by_label[label] for at, label in enumerate(new) if label in by_label}
    # A grid that was cut into other bands is read as a referee would have: at or above.
    is_recut = is_grid and len(old) != len(new) and not set(old_values) <= set(values)
    for at, value in enumerate(values):
        band = (
            min((each for each in old_values if each >= value), default=None) if is_recut else value
        )
        if at not in pairs and band is not None and band in by_value:
            pairs[at] = by_value[band]
    if len(old) == len(new) and not values and not is_grid:  # titles with a constant in them
        pairs |= {
            at: at
            for at in range(len(new))
            if at not in pairs and at not in pairs.values() and _alike(old[at], new[at])
        }
    return dict(sorted(pairs.items()))


def _alike(old: str, new: str) -> bool:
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
