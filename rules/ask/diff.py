"""What differs between two versions of a game: entries, texts, claims and table cells."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from ..model.collection import CREATURES
from .cells import NO_NUMBER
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
from .results import Json
from .table_changes import CellChange, table_changes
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
        """Each rating that the book shows, as text, by its creature's name."""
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
        """Whether each claim holds, fails or is undecided, by what it says."""
        engine = self.tables.engine
        return {" ".join(c.says.split()): try_claim(engine, c, []) for c in self.game.claims}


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
    changes.tables, changes.cells = table_changes(old.tables, new.tables)
    return changes
