"""What `srdgen diff` finds, in groups for a person to read."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Literal, TypeVar

from ..ask.diff import Changes, Version
from ..ask.entry_changes import Change
from ..ask.results import Table
from ..ask.table_changes import CellChange
from ..model.collection import Collection
from ..model.manuscript import site_path
from ..model.names import readable
from ..syntax.wikilinks import without_links

MOST_ROWS = 100  # of each group

_VERDICTS = {"holds": "Holds", "fails": "Does not hold", "undecided": "Undecided", None: None}
_Change = TypeVar("_Change", Change, CellChange)


@dataclass(frozen=True)
class Row:
    """`old` is None for what was added, and `new` for what was removed."""

    name: str
    part: str
    old: str | None
    new: str | None
    address: str = ""  # in the book, if it is an entry's
    subject: str = ""  # or else a key of `Contents.addresses`
    direction: int = 0  # of a number: 1 is up, and -1 down
    is_alarming: bool = False


@dataclass(frozen=True)
class Group:
    """`rows` are the first of `count`."""

    kind: Literal["claims", "ratings", "cells", "texts"]
    title: str
    rows: list[Row]
    count: int


@dataclass(frozen=True)
class Report:
    """With nothing to compare yet, it `is_first`."""

    groups: list[Group] = field(default_factory=list)
    is_first: bool = True
    is_trial: bool = False


def report(changes: Changes, old: Version, new: Version, *, is_trial: bool) -> Report:
    claims = sorted(changes.claims, key=lambda change: change.new in ("holds", None))
    ratings = sorted(changes.ratings, key=_rating_shift, reverse=True)
    groups = [
        _group("claims", "Claims", claims, _claim_row),
        *_cell_groups(changes.cells, new),
        _group("ratings", "Ratings", ratings, _entry_rows(new.game.creatures)),
        _group("texts", "Tables, rows and columns", changes.tables, _table_rows(new)),
    ]
    for name, collection in {**old.game.collections, **new.game.collections}.items():
        rows = _entry_rows(new.game.collections.get(name))
        groups.append(_group("texts", collection.heading, changes.entries[name], rows))
    groups += [
        _group("texts", "Defaults", changes.defaults, _row),
        _group("texts", "Glossary", changes.glossary, lambda c: _row(c, f"term:{c.name}")),
        _group("texts", "Generators", changes.generators, _generator_row),
    ]
    return Report([group for group in groups if group.count], is_first=False, is_trial=is_trial)


def _group(
    kind: Literal["claims", "ratings", "cells", "texts"],
    title: str,
    changes: Sequence[_Change],
    row: Callable[[_Change], Row],
) -> Group:
    return Group(kind, title, list(map(row, changes[:MOST_ROWS])), len(changes))


def _row(change: Change, subject: str = "") -> Row:
    return Row(change.name, change.field, change.old, change.new, subject=subject)


def _claim_row(change: Change) -> Row:
    old, new = _VERDICTS[change.old], _VERDICTS[change.new]
    subject, is_alarming = f"claim:{change.name}", change.new not in ("holds", None)
    return Row(without_links(change.name), "", old, new, subject=subject, is_alarming=is_alarming)


def _generator_row(change: Change) -> Row:
    return replace(_row(change, f"mechanic:{change.name}"), name=readable(change.name))


def _entry_rows(collection: Collection | None) -> Callable[[Change], Row]:
    return lambda change: replace(_row(change), address=_address(collection, change.name))


def _table_rows(new: Version) -> Callable[[Change], Row]:
    def row(change: Change) -> Row:
        if change.name not in new.tables.ids:
            return _row(change)
        title = without_links(new.tables.title(change.name))
        return replace(_row(change, f"table:{change.name}"), name=title)

    return row


def _address(collection: Collection | None, name: str) -> str:
    entry = None if collection is None else collection.find(name)
    return site_path(collection.path_of(entry)) if collection and entry and entry.published else ""


def _rating_shift(change: Change) -> int:
    """How far its bands have moved, in all, counted in foes."""
    old, new = ([*map(int, re.findall(r"\d+", text or ""))] for text in (change.old, change.new))
    return sum(abs(was - now) for was, now in zip_longest(old, new, fillvalue=0))


def _cell_groups(cells: Sequence[CellChange], new: Version) -> Iterator[Group]:
    """One for each table. The cells come largest first, and so the groups do."""
    by_table: dict[str, list[CellChange]] = defaultdict(list)
    for change in cells:
        by_table[change.table].append(change)
    for id, changes in by_table.items():
        title = without_links(new.tables.title(id))
        yield _group("cells", title, changes, lambda change: _cell_row(change, new))


def _cell_row(change: CellChange, new: Version) -> Row:
    table = new.tables.get(change.table, change.creature or None)
    name, part = _headings(table, change)
    was, now = change.old.value, change.new.value
    direction = 0 if was is None or now is None else (now > was) - (now < was)
    row = Row(name, part, without_links(change.old.text), without_links(change.new.text))
    if not change.creature:
        return replace(row, subject=f"table:{change.table}", direction=direction)
    address = _address(new.tables.collection_of(change.table), change.creature)
    part = ", ".join(filter(None, (name, part)))
    return replace(row, name=change.creature, part=part, address=address, direction=direction)


def _headings(table: Table, change: CellChange) -> tuple[str, str]:
    """A bare number is told with what it counts, as "Bonus 2" is."""

    def told(title: str, label: str) -> str:
        return without_links(label if re.search(r"[^\W\d]", label) else f"{title} {label}".strip())

    return told(table.row_title, change.row), told(table.column_title, change.column)
