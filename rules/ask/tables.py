"""A game's tables, by id. Each is computed when it is first asked for."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from ..cache.codec import digest
from ..model.collection import Collection, Entry
from ..model.game import TableSpec
from ..model.keyed_table import KeyedTable
from ..problems import Mistake, ProblemError, suggest
from .cells import NO_NUMBER
from .computed_tables import check_table, compute_table
from .engine import Engine
from .facts import essence
from .finders import BOOK_WORK, Allowance, allowances, table_with_finder
from .keyed_tables import keyed_table
from .results import Table
from .values import filled_in


class _Computed(NamedTuple):
    table: Table
    finder_work: int


class Tables:
    """Gives a game's tables. With `finders`, grids get those too, which only a book needs."""

    def __init__(self, engine: Engine, *, finders: bool = False) -> None:
        self.engine = engine
        self._has_finders, self._work_for_finders = finders, BOOK_WORK
        self.game = game = engine.game
        self.entry_ids = [id for id, spec in game.tables.items() if spec.for_each]
        """The ids of the tables that each entry of a collection has."""
        self.ids = [id for id in (*game.tables, *game.keyed_tables) if id not in self.entry_ids]
        """The ids of the rest."""
        self._done: dict[str, Table | ProblemError] = {}
        self._specs: dict[str, str] = {}  # a digest of each that has been checked
        self._placed: dict[Table, Table] = {}  # each shared table, and the same with its place

    def get(self, id: str, entry: str | None = None) -> Table:
        """The table with this id. `entry` names an entry, for a table that each entry has."""
        spec = self.game.tables.get(id)
        if spec and spec.for_each:
            collection = self.collection_of(id)
            if entry is None:
                noun = collection.noun
                raise Mistake(f'There is a table "{id}" for each {noun}. Say which {noun}.')
            if table := self.for_entry(id, collection.entry(entry)):
                return table
            raise Mistake(f'The {collection.field_noun}s of "{entry}" give no odds for this table.')
        if not spec and id not in self.game.keyed_tables:
            raise Mistake(f'There is no table "{id}".{suggest(id, self.ids + self.entry_ids)}')
        if id not in self._done:
            try:
                self._done[id] = (
                    self._computed(spec, None) if spec else self._keyed(self.game.keyed_tables[id])
                )
            except ProblemError as error:  # it may have taken long to find
                self._done[id] = error
        if isinstance(done := self._done[id], ProblemError):
            raise done
        return done

    def collection_of(self, id: str) -> Collection:
        """The collection whose entries each have this table, which is one of `entry_ids`."""
        return self.game.collections[self.game.tables[id].for_each or ""]

    def for_entry(self, id: str, entry: Entry) -> Table | None:
        """The entry's own table, or None if its fields give no odds.

        Entries that are alike in all that the table reads get the same object.
        """
        table = self._computed(self.game.tables[id], entry)
        return table if any(each.text != NO_NUMBER for row in table.cells for each in row) else None

    def title(self, id: str) -> str:
        """A table's title, without computing its cells if they are formulas."""
        if (spec := self.game.tables.get(id)) is None:
            return self.get(id).title
        if spec.for_each:
            return "".join(part if isinstance(part, str) else "…" for part in spec.title)
        return filled_in(self.engine, spec.title)

    def _keyed(self, spec: KeyedTable) -> Table:
        engine = self.engine
        if spec.kind in ("look-up", "roll table"):
            engine.check_definition(spec)
        shared = engine.shared.to((essence(spec), len(self.game.ladders) > 1), Table)
        table = shared.get(None, lambda: replace(keyed_table(engine, spec), place=None))
        return replace(table, place=spec.place)

    def _computed(self, spec: TableSpec, entry: Entry | None) -> Table:
        engine = self.engine
        collection = self.collection_of(spec.id) if entry else None
        if spec.id not in self._specs:
            check_table(engine, spec, [collection.singular] if collection else [])
            self._specs[spec.id] = digest(essence(spec))
        allowed: tuple[Allowance, ...] = ()
        if self._has_finders and spec.across:
            allowed = allowances(self._work_for_finders, len(collection) if collection else 1)

        def compute() -> _Computed:
            names = {}
            if collection and entry:
                names[collection.singular] = engine.subject(collection, entry)
            if allowed:
                table, work = table_with_finder(engine, spec, names, allowed)
            else:
                table, work = compute_table(engine, spec, names).table, 0
            return _Computed(replace(table, place=None), work)

        found = engine.shared.to((self._specs[spec.id], allowed), _Computed).get(entry, compute)
        if found.table not in self._placed:
            self._placed[found.table] = replace(found.table, place=spec.place)
            self._work_for_finders -= found.finder_work
        return self._placed[found.table]
