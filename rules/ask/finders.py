"""A grid's answers for the whole numbers that it has no heading for.

Each is the engine's own answer, or is proven equal to one by `bands`. Work and size are limited:
past a limit the finder has fewer numbers, and the site says that it has no answer for the rest.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..dice.budget import Meter, TooMuchWork
from ..model.game import TableSpec
from ..problems import Mistake, ProblemError
from .bands import input_uses
from .cells import Cell, is_whole
from .computed_tables import MAX_CELLS, ComputedTable, compute_table, in_one_style
from .engine import Engine, Given
from .finder_axes import AxisLine, FinderAxis, Reach
from .results import Finder, Table
from .values import answer_or_dash

# Work is in the budget's units, of which a second does a few million.
BOOK_WORK = 10_000_000  # for all of a book's finders
TABLE_WORK = {Reach.BANDS: 100_000, Reach.BETWEEN: 2_500_000, Reach.ALLOWED: 1_000_000}
TABLE_ANSWERS = 5_000
COLLECTION_ANSWERS = 200_000  # for a table that each entry has, on all their pages

_Answers = list[list[Cell | None]]


class Allowance(NamedTuple):
    """The most work that a finder may take, and the most answers that it may hold."""

    work: int
    answers: int


def allowances(work_left: int, copies: int) -> tuple[Allowance, ...]:
    """One for each reach of a finder, when the book has `copies` of it: one for each entry."""
    copies = 2 ** (copies.bit_length() - 1)  # rounded down, so that one more entry seldom matters
    answers = min(TABLE_ANSWERS, COLLECTION_ANSWERS // copies)
    works = (min(TABLE_WORK[reach] // copies, max(0, work_left)) for reach in Reach)
    return tuple(Allowance(work, answers) for work in works)


def table_with_finder(
    engine: Engine, spec: TableSpec, names: Given, allowed: Sequence[Allowance]
) -> tuple[Table, int]:
    """A grid with the widest finder that can be afforded, and the work that the finder took."""
    budget, found = engine.budget, None
    with budget.metered() as meter:
        computed = compute_table(engine, spec, names)
        spent_before, metered_before = budget.spent, meter.units
        with suppress(ProblemError):
            grid = _Grid(engine, spec, names, computed, meter)
            for reach, allowance in zip(Reach, allowed, strict=True):
                found = grid.finder(reach, allowance) or found
    budget.spent = spent_before  # so that a finder never makes a build fail
    return replace(computed.table, finder=found), meter.units - metered_before


class _Grid:
    """A computed grid and its answers so far. Ask it for a finder of each reach in turn."""

    def __init__(
        self, engine: Engine, spec: TableSpec, names: Given, computed: ComputedTable, meter: Meter
    ) -> None:
        assert spec.across
        table, rows, columns = computed
        self._meter = meter
        self._engine, self._spec, self._names, self._table = engine, spec, names, table
        formula = spec.columns[0].cell
        uses = input_uses(engine, formula, names, [spec.rows.name, spec.across.name])
        row_use, column_use = uses or (None, None)
        self._rows = FinderAxis(engine, spec.rows, spec.row_label, rows, formula, names, row_use)
        self._columns = FinderAxis(
            engine, spec.across, spec.column_label, columns, formula, names, column_use
        )
        self._known: dict[Hashable, Cell | None] = {
            _case(row, column): cell
            for row, cells in zip(self._rows.printed, table.cells, strict=True)
            for column, cell in zip(self._columns.printed, cells, strict=True)
        }
        self._size_tried = len(table.rows), len(table.columns)
        # If the table prints "1.50", a whole answer is "2.00" as well.
        exact = (cell.exact for cells in table.cells for cell in cells)
        self._printed_decimal = [each for each in exact if each and not is_whole(each)][:1]

    def finder(self, reach: Reach, allowance: Allowance) -> Finder | None:
        """The finder of this reach, or None if it has no more numbers than the one before.

        Raises TooMuchWork if it would be past the allowance.
        """
        rows, columns = self._rows.lines(reach), self._columns.lines(reach)
        if (len(rows), len(columns)) == self._size_tried:
            return None
        self._size_tried = len(rows), len(columns)
        if len(rows) * len(columns) > MAX_CELLS:
            raise TooMuchWork
        answers = self._answers(rows, columns, allowance.work)
        values = [[cell and _value_of(cell) for cell in cells] for cells in answers]
        row_numbers, own_rows = self._rows.merged(rows, values)
        column_numbers, own_columns = self._columns.merged(columns, list(zip(*values, strict=True)))
        texts = tuple(self._texts(answers, own_rows, own_columns))
        if sum(map(len, texts)) > allowance.answers:
            raise TooMuchWork
        return Finder(row_numbers, column_numbers, texts)

    def _answers(
        self, rows: Sequence[AxisLine], columns: Sequence[AxisLine], work: int
    ) -> _Answers:
        """The answer at each row and column. Each case that is not yet known is computed once."""
        cases = [[_case(row, column) for column in columns] for row in rows]
        unknown = {
            case: (row, column)
            for row, across in zip(rows, cases, strict=True)
            for column, case in zip(columns, across, strict=True)
            if case not in self._known
        }
        start = self._meter.units
        for done, (case, (row, column)) in enumerate(unknown.items()):
            # Stop as soon as the pace is too slow. The first few may fill the cache for the rest.
            if self._meter.units - start >= work * max(0.2, done / len(unknown)):
                raise TooMuchWork
            self._known[case] = self._answer({**self._names, **row.names, **column.names})
        return [[self._known[case] for case in across] for across in cases]

    def _answer(self, names: Given) -> Cell | None:
        [column] = self._spec.columns
        try:
            value = answer_or_dash(self._engine, column.cell, names)
        except TooMuchWork:
            raise
        except Mistake:
            return None
        return in_one_style(self._engine, self._spec, column, [value, *self._printed_decimal])[0]

    def _texts(
        self, answers: _Answers, rows: Sequence[int], columns: Sequence[int]
    ) -> Iterator[tuple[str | None, ...]]:
        """The answers' texts in these rows and columns, or nothing if the table prints them all."""
        if (len(rows), len(columns)) != (len(self._table.rows), len(self._table.columns)):
            for row in rows:
                cells = (answers[row][column] for column in columns)
                yield tuple(cell.text if cell else None for cell in cells)


def _case(row: AxisLine, column: AxisLine) -> Hashable:
    """What a cell's answer rests on. Cells with the same case have the same answer."""
    if row.effect is None or column.effect is None:
        return row.position, column.position
    return row.effect.parts, column.effect.parts, row.effect.offset + column.effect.offset


def _value_of(cell: Cell) -> Hashable:
    return (cell.low, cell.high, cell.text) if cell.exact is None else cell.exact
