"""Which columns can give a number such as "+1", whose text differs from its value.

This is read from the cells as they are typed, since a table may ask before its graph is made.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from ..model.game import Game
from ..model.keyed_table import KeyedTable, formula_name
from ..syntax import tree


def spelt_columns(game: Game) -> dict[KeyedTable, set[str]]:
    """Each table's columns that have such a cell, or a cell that is just a roll on such a table."""
    pending: list[tuple[KeyedTable, str]] = []
    callers: dict[str, list[tuple[KeyedTable, str]]] = defaultdict(list)
    for table, column, cell in _cells(game):
        if cell.spelling:
            pending.append((table, column))
        elif cell.around == ("", ""):
            [slot] = cell.slots
            names = [each.name for each in slot.walk() if isinstance(each, tree.Call | tree.Name)]
            for name in (slot.at.text, *names):
                callers[formula_name(name)].append((table, column))
    found: dict[KeyedTable, set[str]] = {}
    while pending:
        table, column = pending.pop()
        found.setdefault(table, set()).add(column)
        pending += callers.pop(formula_name(table.id), [])
    return found


def _cells(game: Game) -> Iterator[tuple[KeyedTable, str, tree.Text]]:
    for table in game.keyed_tables.values():
        for row in table.rows:
            for column, cell in zip(table.cell_names, row.cells, strict=False):
                if isinstance(cell, tree.Text):
                    yield table, column, cell
