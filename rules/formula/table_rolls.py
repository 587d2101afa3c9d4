"""One roll on a table: `find()`, `find().roll`, and a column by its name."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..dice.graph import Draw, Part, Value
from ..dice.tables.source import ROLL
from ..model.field_types import ENTRY
from ..model.keyed_table import formula_name
from ..syntax import tree
from ..syntax.tree import Formula
from .cards import Drawable
from .individuals import AS_TYPED, Individual
from .lookups import TableRow, no_such_column
from .meanings import Compound, Meaning
from .picks import Picked
from .roll_tables import SPELT, RollTable
from .texts import SpeltNumber
from .totals import HasColumns


class TableRoll(HasColumns, Drawable):
    """One roll on a table. A `key` takes the place of the table's own dice."""

    def __init__(self, table: RollTable, call: Formula, key: Value | None = None) -> None:
        self.table = table
        self.draw = Draw(() if key is None else (key,), call.at, table)
        self._parts: dict[str, Part] = {}
        self._links: dict[str, _Link] = {}

    def whole(self, use: Formula) -> Meaning:
        return self._cell(self.table.columns[0])

    def has(self, column: str) -> bool:
        return self.table.has(column)

    def part(self, name: str, use: Formula) -> Meaning:
        table = self.table
        if not table.spec.source:
            prefix = AS_TYPED if name.startswith(AS_TYPED) else ""
            name = prefix + formula_name(name.removeprefix(prefix))
        if self._is_link(name):
            return self._link(name, use)
        if name == ROLL or table.has(name):
            return self._cell(name)
        if isinstance(entry := table.rows[0], Individual):
            raise use.at.mistake(entry.collection.no_such_field(name))
        raise use.at.mistake(no_such_column(table.spec, name))

    def _cell(self, name: str) -> Meaning:
        if name in self.table.spelt_columns:
            return SpeltNumber(self.column(name), self.column(SPELT + name))
        return self.column(name)

    def _is_link(self, name: str) -> bool:
        entry = self.table.rows[0]
        field = entry.collection.fields.get(name) if isinstance(entry, Individual) else None
        return field is not None and field.type is ENTRY and not field.many

    def _link(self, name: str, use: Formula) -> _Link:
        if name not in self._links:
            linked = [entry.part(name, use) for entry in self.table.entries()]
            picked = Picked(self.column(ROLL), linked, self.table.keys)
            self._links[name] = _Link(self.column(name), picked)
        return self._links[name]

    def cards(self, use: Formula) -> Sequence[tuple[Meaning, int]]:
        """Each row once.

        A row that has slots stays a roll on this table, with its key. To evaluate it here might
        never end, since it may roll on this table again.
        """
        table, spec = self.table, self.table.spec
        if spec.source:
            return [(entry, 1) for entry in table.entries()]
        is_even = table.is_even
        table.context.recorder.found |= table.rests_on
        if not is_even:
            raise use.at.mistake(
                f'The rows of "{spec.id}" have different chances, so they cannot be drawn like '
                f'cards. To roll on it several times, write "2 of {formula_name(spec.id)}()".'
            )
        keys = {each.position: each for each in reversed(table.keys.ranges)}
        cards: list[Meaning] = []
        for position, row in enumerate(spec.rows):
            if any(isinstance(cell, tree.Text) and cell.slots for cell in row.cells):
                key = next(end for end in keys[position][:2] if not isinstance(end, float))
                cards.append(TableRoll(table, use, key))
            else:
                card = TableRow(table.context, spec, row)
                cards.append(card if spec.columns else card.whole(use))
        return [(card, 1) for card in cards]

    def column(self, name: str) -> Part:
        if name not in self._parts:
            part = Part((self.draw,), self.draw.origin, name, kind=self.table.kind_of(name))
            self.table.check(part)
            self._parts[name] = part
        return self._parts[name]


@dataclass
class _Link(Compound):
    """The entry that a rolled entry links to, as in `backgrounds().weapon`."""

    name: Part
    entry: Picked

    def whole(self, use: Formula) -> Meaning:
        return self.name

    def part(self, name: str, use: Formula) -> Meaning:
        return self.entry.part(name, use)
