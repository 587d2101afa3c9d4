"""The rows of look-ups and roll tables, and looking one up by its key."""

from __future__ import annotations

from ..dice.bounds import Bounds
from ..dice.graph import Fail, Node, Value, choose, join, kind_of
from ..dice.tables.source import ROLL
from ..dice.text import Template
from ..model.hit_dice import HitDice
from ..model.keyed_table import KeyedTable, Row, formula_name
from ..problems import suggest
from ..syntax import tree
from ..syntax.tree import Formula, has_names
from .context import Context
from .individuals import AS_TYPED, NoOdds
from .meanings import Meaning, marked_up
from .picks import Picked, picked
from .texts import as_read, in_words
from .totals import HasColumns, RowNames, total_of


class TableRow(HasColumns):
    """One row as it comes up. Each cell is rolled once, and can use the others by their names."""

    def __init__(self, context: Context, table: KeyedTable, row: Row) -> None:
        self.context, self.table, self.row = context, table, row
        cells = [cell for cell in row.cells if isinstance(cell, tree.Text)]
        self.cells = dict(zip(table.cell_names, cells, strict=True))
        self.names = RowNames(self.cells)
        self._totals: dict[str, Value | None] = {}

    def whole(self, use: Formula) -> Meaning:
        table = self.table
        if table.kind == "look-up" and len(table.columns) > 1:
            example = f"{formula_name(table.id)}(…).{table.column_names[0]}"
            raise use.at.mistake(f'The look-up "{table.id}" has columns. Name one: "{example}".')
        return self.part(next(iter(self.cells)), use)

    def has(self, column: str) -> bool:
        return column in self.cells

    def part(self, name: str, use: Formula) -> Meaning:
        if name.startswith(AS_TYPED):
            return self._as_typed(formula_name(name.removeprefix(AS_TYPED)), use)
        table, name = self.table, formula_name(name)
        if name in self.cells and not self.cells[name].is_blank:
            return self.names.get(name, use, self.context.meaning)
        if (total := self._total(name, use)) is not None:
            return total
        if name not in self.cells and not may_have_column(table, name):
            raise use.at.mistake(no_such_column(table, name))
        if name in self.cells and not _has_numbers(table, list(self.cells).index(name)):
            return self.cells[name].at.source
        what = f'"{name}"' if name else "value"
        message = f'Row {self.row.key} of "{table.id}" has no {what}. Give it one, such as 0.'
        raise NoOdds(message, self.row.place)

    def shown(self, column: str, use: Formula) -> Value:
        """A cell as a roll shows it: with its unit, and empty if the row has no such value."""
        try:
            value = in_words(self.context, self.part(column, use), use)
        except NoOdds:
            return ""
        if not (unit := self.table.unit_of(column)):
            return value
        around = ("", f" {unit}")
        return join(Template(around, around, self.context.show), [value], use.at)

    def _as_typed(self, column: str, use: Formula) -> Value:
        cell = self.cells.get(column)
        if cell and cell.number and not has_names(cell.number):
            return marked_up(cell.at.source)
        return self.shown(column, use)

    def _total(self, column: str, use: Formula) -> Value | None:
        """A column that this row leaves out, added up from what its first cell rolls on."""
        if column not in self._totals:
            text = next(iter(self.cells.values()))
            self._totals[column] = total_of(self.context, column, self._rolls(use), text)
        return self._totals[column]

    def _rolls(self, use: Formula) -> tuple[Meaning, ...]:
        """What the slots of its first cell come to."""
        name, text = next(iter(self.cells.items()))
        if text.slots:
            self.names.get(name, use, self.context.meaning)
        return tuple(self.names.slots[slot] for slot in text.slots if slot in self.names.slots)


def look_up(context: Context, table: KeyedTable, key: Meaning, call: tree.Call) -> Meaning:
    """The row for a key, or its one cell."""
    value = _key_value(table, key, call)
    if isinstance(value, Fail):
        return value
    if isinstance(value, Node | Bounds):
        found = picked(
            value, [TableRow(context, table, row) for row in table.rows], call, table.keys
        )
    else:  # as in most of a table's cells, which need not pay for every row
        found = TableRow(context, table, table.rows[table.keys.position(value)])
    if table.columns:
        return found
    if isinstance(found, Picked):
        return found.each(lambda row: _only_cell(row, call), call)
    return _only_cell(found, call)


def may_have_column(table: KeyedTable, name: str) -> bool:
    """False only if it is plain without evaluating that `table` has no such column.

    A table also has the columns of any that its first cell rolls on.
    """
    if table.source or formula_name(name) in _parts(table):
        return True
    texts = (row.cells[0] for row in table.rows)
    return any(isinstance(text, tree.Text) and any(map(has_names, text.slots)) for text in texts)


def no_such_column(table: KeyedTable, name: str) -> str:
    advice = suggest(name, _parts(table)) or " Remove the dot and the name."
    return f'The {table.kind} "{table.id}" has no column "{name}".{advice}'


def _parts(table: KeyedTable) -> list[str]:
    return [*table.column_names, *([ROLL] if table.kind == "roll table" else [])]


def _only_cell(row: Meaning, use: Formula) -> Meaning:
    assert isinstance(row, TableRow)
    return row.whole(use)


def _key_value(table: KeyedTable, key: Meaning, call: tree.Call) -> Value:
    """The value to look a row up by.

    Hit dice of 3+1 pick the row "3+1" if there is one, and otherwise that of 3. A condition picks
    from the rows "yes" and "no", or "true" and "false".
    """
    if isinstance(key, HitDice) and (written := f"{key.dice}{key.bonus:+}") in table.keys.texts:
        return written
    value = as_read(key, call.arguments[0])
    if kind_of(value) == "condition":
        for yes, no in (("yes", "no"), ("true", "false")):
            if {yes, no} <= table.keys.texts.keys():
                return choose(value, yes, no, call.at)
    return value


def _has_numbers(table: KeyedTable, column: int) -> bool:
    """Whether a blank in this column is a missing number, and not just no words."""
    cells = (row.cells[column] for row in table.rows)
    numbers = (cell.number for cell in cells if isinstance(cell, tree.Text))
    return any(each and not isinstance(each, tree.Name) for each in numbers)
