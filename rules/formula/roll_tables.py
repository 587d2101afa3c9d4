"""A game's roll tables, as graphs of rolls."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from typing import TypeVar

from ..dice.budget import new_question
from ..dice.distribution import Distribution
from ..dice.graph import (
    Apply,
    Draw,
    Fail,
    Kind,
    Node,
    Part,
    Pick,
    Shape,
    Term,
    Value,
    kind_of,
    pick,
)
from ..dice.operations import Amount, Outcome
from ..dice.rows import RowKeys
from ..dice.sieves import Sieve
from ..dice.tables.odds import table_odds
from ..dice.tables.sifting import sifted_part
from ..dice.tables.source import ROLL, TableSource, columns_reached
from ..dice.tables.termination import endless_row
from ..dice.tails import Depth
from ..model.collection import BUILT_IN_FIELDS
from ..model.keyed_table import KeyedTable
from ..problems import Mistake
from ..syntax import tree
from ..syntax.tree import Formula, has_names, stand_in
from .context import Context, deferred
from .dependencies import Dependency
from .individuals import AS_TYPED, Individual
from .lookups import TableRow
from .loops import admits, items_of
from .meanings import Compound, Meaning, Pool, as_value
from .row_chances import row_chances
from .scope import Scope
from .spelt_columns import spelt_columns
from .texts import as_cell, in_words
from .totals import holds_column

# Before a column's name, these name the parts that are its text.
_SHOWN = "shown "  # see `TableRow.shown`
SPELT = "spelt "  # see `SpeltNumber`

_Result = TypeVar("_Result")


class RollTables:
    """The game's roll tables, each made into a graph when it is first used."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.in_the_making = 0  # how many graphs are unfinished, one inside another
        self._tables: dict[KeyedTable, RollTable] = {}

    @cached_property
    def spelt_columns(self) -> Mapping[KeyedTable, Collection[str]]:
        return spelt_columns(self.context.game)

    def __getitem__(self, spec: KeyedTable) -> RollTable:
        if spec not in self._tables:
            self._tables[spec] = RollTable(self, spec)
        return self._tables[spec]


class RollTable(TableSource):
    """One roll table. Each of its *parts*, such as a column, is a graph that is made once."""

    def __init__(self, tables: RollTables, spec: KeyedTable) -> None:
        super().__init__(spec.id)
        self.spec = spec
        self.context, self._tables = tables.context, tables
        self._use = stand_in(spec.place, spec.id)
        self._parts: dict[str, Value] = {}
        self._unfinished: set[str] = set()
        self._sieves: dict[str, tuple[str, Sieve]] = {}
        self.rests_on: set[Dependency] = set()
        self._checked: dict[str, set[Dependency]] = {}

    @cached_property
    def rows(self) -> Sequence[Compound]:
        if not self.spec.source:
            return [TableRow(self.context, self.spec, row) for row in self.spec.rows]
        return self._kept_work(self.entries)

    def entries(self) -> list[Individual]:
        """A new individual of each entry that a table `from` a collection has for a row."""
        axis, context = self.spec.source, self.context
        assert axis
        entries = []
        for each in items_of(context.meaning(axis.items, Scope()), axis):
            if not isinstance(each, Individual):
                raise axis.items.at.mistake('"from" needs entries, as in "from: spells".')
            is_admitted = admits(context, axis, Scope(values={axis.name: each}))
            if not isinstance(is_admitted, bool):
                raise axis.items.at.mistake('What "from" takes must be fixed, and not rolled.')
            entries += [each.another()] if is_admitted else []
        if not entries:
            raise axis.items.at.mistake(f'The table "{self.name}" has no entries to roll for.')
        return entries

    @cached_property
    def keys(self) -> RowKeys:
        return RowKeys.numbered(len(self.rows), self.name) if self.spec.source else self.spec.keys

    @cached_property
    def key(self) -> Node:
        """The table's own roll, which picks the row."""
        roll, at = self.spec.roll, self._use.at
        if not roll:
            die = Term((1, len(self.rows)), None, Shape())
            value = Pool((die,)).read("sum", (), at)
        elif (
            kind_of(value := self._kept_work(lambda: self.context.value(roll, Scope()))) != "number"
        ):
            raise roll.at.mistake('A roll table needs a roll that gives a number, such as "2d6".')
        return value if isinstance(value, Node) else Apply((value, 0), at, "+")

    @cached_property
    def chances(self) -> Sequence[Amount]:
        """The chance of each row. A result with no row, or with two, is a mistake."""
        if self.spec.source:
            return [Fraction(1, len(self.rows))] * len(self.rows)
        key = self.key
        return self._kept_work(lambda: row_chances(self.spec, key))

    @property
    def is_even(self) -> bool:
        """Whether every row has the same chance."""
        return len(set(self.chances)) == 1

    @property
    def columns(self) -> tuple[str, ...]:
        """The parts that a roll on it shows. The first is its text."""
        return self.spec.cell_names

    def has(self, column: str) -> bool:
        """Whether it has this column, or can take it from something that its text rolls."""
        if self._has_its_own(column) or self.spec.source:
            return self._has_its_own(column)
        called = columns_reached(self.part(self.columns[0]))
        tables = [self, *(each for each in called if isinstance(each, RollTable))]
        return any(each._has_its_own(column) for each in tables) or any(
            holds_column(tuple(row.names.slots.values()), column)
            for table in tables
            for row in table.rows
            if isinstance(row, TableRow)
        )

    def _has_its_own(self, column: str) -> bool:
        if isinstance(entry := self.rows[0], Individual):
            return column.removeprefix(AS_TYPED) in (*entry.collection.fields, *BUILT_IN_FIELDS)
        return column.removeprefix(AS_TYPED) in self.spec.column_names

    def cells(self, column: str) -> Sequence[Value]:
        """What each row gives for a column."""
        picked = self.part(column)
        assert isinstance(picked, Pick)
        return picked.inputs[1:]

    def shown(self, column: str) -> str:
        """The name of the part that a roll shows for a column: see `TableRow.shown`."""
        has_blanks = any(isinstance(cell, Fail) for cell in self.cells(column))
        differs = has_blanks or self.spec.unit_of(column) or column in self.spelt_columns
        return _SHOWN + column if differs else column

    @property
    def spelt_columns(self) -> Collection[str]:
        return self._tables.spelt_columns.get(self.spec, ())

    def part(self, name: str) -> Value:
        """The graph of a part: the roll, a column, or a column as shown, spelt or sifted."""
        if name in self._unfinished:
            message = f'The table "{self.name}" needs its own odds or columns before it has them.'
            raise self._use.at.mistake(f"{message} Work that out in a mechanic.")
        if name not in self._parts:
            self._unfinished.add(name)
            try:
                self._parts[name] = self._kept_work(partial(self._graph_of, name))
            finally:
                self._unfinished.remove(name)
        return self._parts[name]

    def sifted(self, name: str, sieve: Sieve) -> str:
        self._sieves[sifted_name := f"{name} {sieve}"] = (name, sieve)
        return sifted_name

    def column_of(self, name: str) -> str:
        return self._sieves[name][0] if name in self._sieves else name

    def distribution(
        self, inputs: Sequence[Outcome], parts: tuple[str, ...], depth: Depth
    ) -> Distribution[tuple[Outcome, ...]]:
        return table_odds(self, inputs, parts, depth)

    def kind_of(self, name: str) -> Kind:
        """What a column gives. One that calls itself is taken to be like its other cells."""
        cells = [
            row.cells[name] for row in self.rows if isinstance(row, TableRow) and row.has(name)
        ]
        formulas = [_sole_formula(cell) for cell in cells if not cell.is_blank]
        # Where it is surely text, its graph need not be made now, inside that of its caller.
        if None in formulas or name.startswith(SPELT):
            return "text"
        if name not in self._unfinished:
            return kind_of(self.part(name))
        if any(each and not has_names(each) for each in formulas):
            return "number"
        return "text" if cells and name == self.columns[0] else "number"

    def check(self, call: Part) -> None:
        """Refuse a call that can come to a gap, or that may never end, in any table under it."""
        if self._tables.in_the_making:  # the outermost call will see to it
            return
        if call.name not in self._checked:
            self._kept_work(partial(self._check, call))
        self.context.recorder.found |= self._checked[call.name]

    def _check(self, call: Part) -> None:
        """Mark every column under the call as checked, with all that they rest on."""
        columns = columns_reached(call)
        tables = [each for each in columns if isinstance(each, RollTable)]
        for table in tables:
            table.chances  # noqa: B018 (working them out refuses a gap or an overlap)
        fresh = replace(call, inputs=(Draw((), call.origin, self),))
        if endless := endless_row(fresh):
            source, position = endless
            spec = next(table.spec for table in tables if table is source)
            raise Mistake(
                f'The table "{spec.id}" may never end: this row leads back to it too often. '
                "Make it rarer, or have it roll fewer times.",
                spec.rows[position].place if spec.rows else spec.place,
            )
        rests_on = set[Dependency]().union(*(table.rests_on for table in tables))
        for table in tables:
            for name in columns[table]:
                table._checked.setdefault(name, rests_on)

    def _graph_of(self, name: str) -> Value:
        if name == ROLL:
            return self.key
        if name in self._sieves:
            column, sieve = self._sieves[name]
            return sifted_part(self.part(column), sieve, self.context.show)
        context, use, column = self.context, self._use, name.removeprefix(_SHOWN)

        def cell(row: Compound) -> Meaning:
            if name != column and isinstance(row, TableRow):
                return row.shown(column, use)
            if name.startswith(SPELT):
                return in_words(context, row.part(name.removeprefix(SPELT), use), use)
            return as_cell(context, row.part(name, use) if name else row, use)

        cells = [as_value(deferred(partial(cell, row)), use) for row in self.rows]
        return pick(self.key, cells, self.keys)  # a key with no row is the caller's mistake

    def _kept_work(self, make: Callable[[], _Result]) -> _Result:
        """Do work that is kept for every later question, and so has a budget of its own."""
        self._tables.in_the_making += 1
        try:
            with new_question(is_metered=False):
                made, dependencies = self.context.recorder.record(make)
        finally:
            self._tables.in_the_making -= 1
        self.rests_on |= dependencies
        return made


def _sole_formula(cell: tree.Text) -> Formula | None:
    """The formula that is all of a cell. None for a cell that has words in it."""
    return cell.slots[0] if cell.around == ("", "") else cell.number
