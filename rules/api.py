"""What a Python program may use. Only the names that `srdgen` exports are promised."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from pathlib import Path

from .ask.cells import Cell
from .ask.engine import Fixed
from .problems import raise_errors
from .project import OpenProject, project_root
from .syntax.parser import parse


@dataclass(frozen=True)
class Bounds:
    """A number that is proven to lie from `low` to `high`; or an estimate's 95% interval."""

    low: Fraction
    high: Fraction
    is_estimate: bool = False


Answer = Fraction | Bounds | bool | str


@dataclass(frozen=True)
class Table:
    """`cells[row][column]` is a value, and `texts[row][column]` is how the book shows it."""

    id: str
    title: str
    rows: tuple[str, ...]
    columns: tuple[str, ...]
    cells: tuple[tuple[Fraction | Bounds | str, ...], ...]
    texts: tuple[tuple[str, ...], ...]


class Project:
    """A game, as its files were when `load` read them."""

    def __init__(self, opened: OpenProject) -> None:
        self._opened = opened

    def ask(self, formula: str) -> Answer:
        """The value of a formula that is not random, such as `chance(d20 >= 15)`."""
        self._opened.engine.budget.renew()
        return _answer(self._opened.engine.answer(parse(formula)))

    def table(self, id: str, *, entry: str | None = None, creature: str | None = None) -> Table:
        """`entry` says whose, for a table that each entry has. `creature` is the same."""
        self._opened.engine.budget.renew()
        table = self._opened.tables.get(id, creature if entry is None else entry)
        cells = tuple(tuple(map(_value, row)) for row in table.cells)
        texts = tuple(tuple(cell.text for cell in row) for row in table.cells)
        return Table(table.id, table.title, table.rows, table.columns, cells, texts)

    def build(self, *, pdf: bool = True, strict: bool = False) -> Path:
        """Build the site from the files as they are now, and return its folder."""
        from .build import build

        opened = self._opened
        return build(opened.root, pdf=pdf, strict=strict, budget=opened.engine.budget.times)[0]


def load(path: str | PathLike[str] = ".", *, budget: int = 1) -> Project:
    """The project at or above `path`. Raises `ProblemError` if its data cannot be read."""
    opened = OpenProject(project_root(Path(path)), budget=budget)
    raise_errors(opened.problems)
    return Project(opened)


def _value(cell: Cell) -> Fraction | Bounds | str:
    if cell.low is not None and cell.high is not None:
        return Bounds(cell.low, cell.high, cell.is_estimate)
    return cell.text if cell.exact is None else cell.exact


def _answer(value: Fixed) -> Answer:
    if isinstance(value, bool | str):
        return value
    if isinstance(value, int | Fraction):
        return Fraction(value)
    return Bounds(Fraction(value.low), Fraction(value.high), value.is_estimate)
