"""A keyed table as the book shows it. A roll table gains the chance of each row."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ..dice.text import markdown_of
from ..formula.lookups import TableRow
from ..formula.roll_tables import RollTable
from ..formula.table_rolls import TableRoll
from ..formula.texts import linked_name
from ..model.keyed_table import KeyedTable
from ..syntax.digit_dice import sides_notation
from ..syntax.tree import Formula, stand_in
from .browser import exported
from .cells import Cell, cell
from .engine import Engine
from .printed_cells import printed_cell
from .recipes import Recipe, table_recipe
from .results import Json, Table
from .values import loosely_filled_in, shown, try_slots


def keyed_table(engine: Engine, spec: KeyedTable) -> Table:
    """A ladder, list, look-up or roll table, laid out. Its definition must have been checked."""
    words = engine.words
    title = loosely_filled_in(engine, spec.title)
    table = Table(
        id=spec.id,
        title=title,
        kind="list",
        rows=tuple(row.key for row in spec.rows),
        columns=spec.columns,
        cells=(),
        row_title=spec.key_title or title,  # a list of bare items has no headings
        note=loosely_filled_in(engine, spec.note),
        place=spec.place,
    )
    if spec.kind in ("look-up", "roll table"):
        with engine.budgeted(use := stand_in(spec.place, spec.id)):
            if spec.kind == "look-up":
                return _lookup(engine, spec, table)
            return _roll_table(engine, spec, table, use)
    cells = tuple(
        tuple(Cell(each) if isinstance(each, str) else shown(engine, each) for each in row.cells)
        for row in spec.rows
    )
    if spec.kind == "list":
        return replace(table, cells=cells)
    name = f": {spec.id.replace('_', ' ')}" if len(engine.game.ladders) > 1 else ""
    return replace(
        table,
        kind="columns",
        title=words["difficulties"] + name,
        columns=(words["value"],),
        cells=cells,
        row_title=words["name"],
    )


def _lookup(engine: Engine, spec: KeyedTable, table: Table) -> Table:
    return replace(
        table,
        columns=spec.headings or (spec.column_title or engine.words["value"],),
        cells=_printed_rows(engine, spec),
        row_title=spec.key_title or engine.words["name" if spec.keys.texts else "number"],
    )


def _roll_table(engine: Engine, spec: KeyedTable, table: Table, use: Formula) -> Table:
    source, words = engine.evaluator.roll_tables[spec], engine.words
    chances = [cell(each, "percent", words=words) for each in source.chances]
    rows = _printed_rows(engine, spec)
    if spec.source:
        rows = tuple((Cell(markdown_of(linked_name(each))),) for each in source.entries())
        numbers = tuple(str(number) for number in range(1, len(rows) + 1))
        table = replace(table, rows=numbers, row_title=f"d{sides_notation(str(len(rows)))}")
    roller = _roller(engine, source, use)
    engine.rests_on(source.rests_on)  # another question may have made it
    return replace(
        table,
        kind="roll",
        columns=(*(spec.headings or [words["result"]]), words["chance"]),
        cells=tuple((*cells, chance) for cells, chance in zip(rows, chances, strict=True)),
        roller=roller,
        hides_chance=source.is_even if spec.shows_chance is None else not spec.shows_chance,
    )


def _printed_rows(engine: Engine, spec: KeyedTable) -> tuple[tuple[Cell, ...], ...]:
    rows = (TableRow(engine.evaluator, spec, row) for row in spec.rows)
    return tuple(tuple(printed_cell(engine, row, name) for name in row.cells) for row in rows)


def _roller(engine: Engine, table: RollTable, use: Formula) -> Json | None:
    """The table's roller for the browser, with the results that each row covers.

    If a row is all there is to a result, the page has its text, so the recipe is just the dice.
    """
    recipe = table_recipe(TableRoll(table, use))
    for name in table.columns:
        try_slots(table.cells(name))
    script = exported(Recipe(table.key) if recipe.text is None else recipe)
    rows: list[list[float | None]] = [[] for _ in table.rows]  # the ends of each range in turn
    for *ends, position in table.keys.ranges:
        rows[position] += [None if isinstance(end, float) else _as_json(end) for end in ends]
    return script and script | {"rows": rows}


def _as_json(number: int | Fraction) -> float:
    return number if isinstance(number, int) else float(number)
