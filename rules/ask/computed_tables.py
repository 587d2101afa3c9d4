"""Computing a table from its formulas."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from .. import progress
from ..dice.bounds import Bounds
from ..dice.budget import TooMuchWorkInAll, blame
from ..formula.individuals import Chosen, Individual
from ..formula.loops import admits, items_of
from ..formula.meanings import Ladder, Meaning
from ..formula.scope import Scope
from ..formula.texts import SpeltNumber
from ..model.game import Column, TableSpec
from ..problems import Mistake, ProblemError
from ..syntax.tree import Axis, Formula, Label, ListOf
from .cells import Cell, cell, is_whole
from .engine import Engine, Fixed, Given, is_chance
from .plots import table_plot
from .results import Table
from .sorting import row_order, with_rows_in_order
from .values import answer_or_dash, filled_in

MAX_CELLS = 40_000
_MOST_INTERVALS = 4


class Heading(NamedTuple):
    """The heading of a row or a column. `names` are what its cells' formulas see."""

    label: str
    number: float | None
    names: Given


class ComputedTable(NamedTuple):
    """A table, and the headings of its rows and columns in the order that it prints them."""

    table: Table
    rows: Sequence[Heading]
    columns: Sequence[Heading]


def check_table(engine: Engine, spec: TableSpec, names: Sequence[str]) -> None:
    """Find the mistakes in all of a table's formulas at once. They can also see `names`."""
    axes = [(spec.rows, spec.row_label)]
    if spec.across:
        axes.append((spec.across, spec.column_label))
    titles = (*spec.title, *spec.note, *(part for each in spec.columns for part in each.title))
    parts: list[tuple[object, list[str]]] = [(part, []) for part in titles]
    for axis, label in axes:
        parts.append((axis.items, []))
        parts += [(part, [axis.name]) for part in (axis.condition, *(label or ()))]
    parts += [(column.cell, [axis.name for axis, _ in axes]) for column in spec.columns]
    engine.check({part: [*names, *more] for part, more in parts if isinstance(part, Formula)})


def compute_table(engine: Engine, spec: TableSpec, names: Given) -> ComputedTable:
    """Compute every cell of a table that has been checked. Its formulas can also see `names`."""
    rows = list(_headings(engine, spec.rows, spec.row_label, names))
    if spec.across:
        columns = list(_headings(engine, spec.across, spec.column_label, names))
    else:
        columns = [Heading(filled_in(engine, each.title, names), None, {}) for each in spec.columns]
    width = len(columns)
    if len(rows) * width > MAX_CELLS:
        message = f"This table is over the limit of {MAX_CELLS:,} cells. Use shorter ranges."
        raise Mistake(message, spec.place)
    if spec.across:
        cases = [{**names, **row.names, **column.names} for row in rows for column in columns]
        cells = _cells(engine, spec, spec.columns[0], cases)
        grid = [cells[at * width : (at + 1) * width] for at in range(len(rows))]
    else:
        cases = [{**names, **row.names} for row in rows]
        grid = list(zip(*(_cells(engine, spec, each, cases) for each in spec.columns), strict=True))
    table = Table(
        id=spec.id,
        title=filled_in(engine, spec.title, names),
        kind="grid" if spec.across else "columns",
        rows=tuple(row.label for row in rows),
        columns=tuple(column.label for column in columns),
        cells=tuple(grid),
        row_title=spec.row_title or _axis_title(spec.rows),
        column_title=spec.column_title or (_axis_title(spec.across) if spec.across else ""),
        note=filled_in(engine, spec.note, names),
        row_values=_numbers(rows),
        row_entries=_entries(rows),
        column_values=_numbers(columns),
        place=spec.place,
    )
    if spec.sort:
        order = row_order(table, spec.sort, engine.game.settings.language)
        table, rows = with_rows_in_order(table, order), [rows[at] for at in order]
    table = replace(
        table, note=" ".join(filter(None, [table.note, _note_on_estimates(engine, table)]))
    )
    if spec.plot:
        table = replace(table, plot=table_plot(table, spec.plot, engine.words))
    return ComputedTable(table, rows, columns)


def _headings(engine: Engine, axis: Axis, label: Label | None, names: Given) -> Iterator[Heading]:
    """A heading for each item of `axis` that its `if` admits."""
    whole = engine.meaning(axis.items, names)
    items = items_of(whole, axis)
    rungs = list(whole.rungs) if isinstance(whole, Ladder) else []
    for position, item in enumerate(engine.budget.paced(items)):
        seen = {**names, axis.name: item}
        if axis.condition:
            with engine.budgeted(axis.items):
                is_admitted = admits(engine.evaluator, axis, Scope(values=seen))
            if not isinstance(is_admitted, bool):
                raise axis.condition.at.mistake("This must be fixed, and not rolled.")
            if not is_admitted:
                continue
        written = axis.items.items[position] if isinstance(axis.items, ListOf) else axis.items
        if isinstance(item, str | int | Fraction | Bounds):
            own = cell(item, words=engine.words)
        elif isinstance(item, SpeltNumber) and isinstance(item.number, int | Fraction):
            own = replace(cell(item.number), text=str(item.spelling))
        else:
            own = Cell(item.text if isinstance(item, Chosen) else written.at.text)
        if label:
            text = filled_in(engine, label, seen)
        elif rungs:
            text = rungs[position]
        else:
            text = item.name if isinstance(item, Individual) else own.text
        yield Heading(text, own.value, {axis.name: item})


def _cells(
    engine: Engine, spec: TableSpec, column: Column, cases: Sequence[Given]
) -> tuple[Cell, ...]:
    """The column's cell for each of `cases`, all in one style."""
    values = []
    try:
        counted = progress.counted(f"Table {spec.id}", cases)
        for names, _ in zip(engine.budget.paced(cases), counted, strict=True):
            values.append(answer_or_dash(engine, column.cell, names))
    except TooMuchWorkInAll as mistake:
        raise blame(mistake, column.cell.at) from None
    except Mistake as mistake:
        context = _cell_context(spec, cases[len(values)])
        raise ProblemError([replace(mistake.problem, context=context)]) from None
    return in_one_style(engine, spec, column, values)


def in_one_style(
    engine: Engine, spec: TableSpec, column: Column, values: Sequence[Fixed]
) -> tuple[Cell, ...]:
    """The `values` of a column as cells, all shown in the same way and to the same places."""
    show = column.show or spec.show or ("percent" if is_chance(column.cell) else None)
    digits = spec.digits if column.digits is None else column.digits
    if show != "percent":
        # Figures in a column line up, and whole numbers have no places unless the column says so.
        if column.digits is None and not show and all(map(is_whole, values)):
            digits = 0
        elif digits is None:
            digits = 2
    return tuple(cell(value, show, digits, engine.words) for value in values)


def _note_on_estimates(engine: Engine, table: Table) -> str:
    """A note on the table's estimates: the interval of each if they are few, or else the widest."""
    estimates = [
        (f"{row}, {column}", each)
        for row, cells in zip(table.rows, table.cells, strict=True)
        for column, each in zip(table.columns, cells, strict=True)
        if each.is_estimate
    ]
    if not estimates:
        return ""
    words = engine.words
    ranged = [(place, each) for place, each in estimates if each.interval]
    lead = words["intervals"]
    if len(ranged) > _MOST_INTERVALS:
        chances = [pair for pair in ranged if pair[1].is_chance] or ranged
        ranged = [max(chances, key=lambda pair: (pair[1].high or 0) - (pair[1].low or 0))]
        lead = words["widest_interval"]
    intervals = "; ".join(f"{each.interval} ({place})" for place, each in ranged)
    return f"{words['estimate']} {lead} {intervals}." if ranged else words["estimate"]


def _cell_context(spec: TableSpec, names: Given) -> str:
    """A sentence that says in which cell a problem came up."""

    def told(name: str, meaning: Meaning) -> str:
        if isinstance(meaning, Individual):
            return meaning.name
        return f"{name} = {cell(meaning).text}" if isinstance(meaning, int | Fraction | str) else ""

    inputs = ", ".join(filter(None, map(told, names, names.values())))
    return f'In the table "{spec.id}", at {inputs}.' if inputs else f'In the table "{spec.id}".'


def _axis_title(axis: Axis) -> str:
    return axis.name if len(axis.name) <= 2 else axis.name.replace("_", " ").capitalize()


def _entries(axis: Sequence[Heading]) -> tuple[tuple[str, str], ...]:
    """The collection and name of each heading's entry. Empty unless all of them are entries."""
    items = [item for heading in axis for item in heading.names.values()]
    entries = [(each.collection.name, each.name) for each in items if isinstance(each, Individual)]
    return tuple(entries) if len(entries) == len(axis) else ()


def _numbers(axis: Sequence[Heading]) -> tuple[float, ...]:
    """The number behind each heading. Empty unless all of them have one."""
    numbers = tuple(heading.number for heading in axis if heading.number is not None)
    return numbers if len(numbers) == len(axis) else ()
