"""The calculator's answers, as `srdgen odds` gives them. This runs in a worker."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from ..ask.cells import Cell
from ..ask.engine import Engine
from ..ask.odds import Answer, Measure, Spread, calculate, outcome_rows, spreads_plot
from ..model.game import Game
from ..problems import Problem, ProblemError
from ..publish.calculator import as_rows, exactness, summary, unlisted_note
from ..publish.text import as_csv
from ..syntax.parser import parse
from ..syntax.tree import has_names
from .game_now import GameNow

MOST_FORMULAS = 12
MOST_OUTCOMES = 200
_SLOW_SECONDS = 0.5

Kind = Literal["values", "conditions", "texts", "numbers"]
"""Answers of one kind can stand side by side: fixed values, and rolls of three kinds."""


@dataclass(frozen=True)
class Question:
    """`waiting` are the other formulas on the screen, which will be asked about next."""

    formulas: list[str]
    measure: Measure = "exactly"
    digits: int | None = None
    waiting: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Line:
    """What is said under one formula. It has no `kind` if it has no answer."""

    formula: str
    kind: Kind | None
    notes: list[str]
    problems: tuple[Problem, ...]
    is_slow: bool


@dataclass(frozen=True)
class Figure:
    text: str
    value: float | None
    exactness: str


@dataclass(frozen=True)
class Chart:
    """`cells[row][column]`, with a column for each formula. Fixed values have just one row."""

    kind: Kind
    formulas: list[str]
    rows: list[str]
    cells: list[list[Figure]]
    plot: str = ""  # SVG
    rows_left_out: int = 0


@dataclass(frozen=True)
class _Worked:
    result: Answer | Spread | None
    problems: tuple[Problem, ...]
    seconds: float


_cache: dict[tuple[GameNow, str, int | None], _Worked] = {}


def answer(now: GameNow, question: Question) -> tuple[list[Line], list[Chart]]:
    wanted = {(now, text, question.digits) for text in (*question.formulas, *question.waiting)}
    for key in _cache.keys() - wanted:  # one roll's odds can take a hundred megabytes
        del _cache[key]
    lines = [_line(text, _worked(now, text, question.digits)) for text in question.formulas]
    return lines, list(_charts(results(now, question), question.measure))


def results(now: GameNow, question: Question) -> list[Answer | Spread]:
    """Of the formulas that have one, each once."""
    found = (_worked(now, text, question.digits).result for text in question.formulas)
    return list({each.formula: each for each in found if each}.values())


def spreadsheet(now: GameNow, question: Question) -> str:
    return as_csv(as_rows(results(now, question)))


def kind_of(result: Answer | Spread) -> Kind:
    if isinstance(result, Answer):
        return "values"
    if not result.named:
        return "numbers"
    is_condition = all(isinstance(outcome, bool) for outcome in result.named)
    return "conditions" if is_condition else "texts"


def outcome_labels(spreads: Sequence[Spread]) -> dict[object, str]:
    """Each outcome that any of these rolls names."""
    return {outcome: label for each in spreads for outcome, (_, label) in each.named.items()}


def _worked(now: GameNow, text: str, digits: int | None) -> _Worked:
    if (now, text, digits) not in _cache:
        _cache[now, text, digits] = _work_out(now, text, digits)
    return _cache[now, text, digits]


def _work_out(now: GameNow, text: str, digits: int | None) -> _Worked:
    """Each formula has an engine of its own, so that none spends another's budget."""
    started = time.process_time()
    try:
        formula = parse(text)
        game = now.game() if has_names(formula) else Game()
        started = time.process_time()
        engine = Engine(game, now.budget)
        result, problems = calculate(engine, formula, digits), engine.warnings
    except ProblemError as error:
        result, problems = None, error.problems
    return _Worked(result, problems, time.process_time() - started)


def _line(text: str, worked: _Worked) -> Line:
    result, notes = worked.result, []
    if isinstance(result, Spread):
        figures = unlisted_note(result).strip() if result.named else summary(result)
        notes = [note[0].upper() + note[1:] for note in [figures] if note] + [*result.readings]
    elif result:
        notes = [f"= {result.value.text}"]
    kind = kind_of(result) if result else None
    return Line(text, kind, notes, worked.problems, worked.seconds > _SLOW_SECONDS)


def _charts(found: Sequence[Answer | Spread], measure: Measure) -> Iterator[Chart]:
    """The kinds that take least room come first."""
    for kind in get_args(Kind):
        if not (alike := [each for each in found if kind_of(each) == kind]):
            continue
        formulas = [each.formula for each in alike]
        spreads = [each for each in alike if isinstance(each, Spread)]
        if kind == "values":
            values = [_figure(each.value) for each in alike if isinstance(each, Answer)]
            yield Chart(kind, formulas, [""], [values])
        elif kind == "numbers":
            rows = outcome_rows(spreads)
            cells = [[_figure(s.figure(measure, r.low, r.high)) for s in spreads] for r in rows]
            plot = spreads_plot(spreads, measure)
            yield Chart(kind, formulas, [row.label for row in rows], cells, plot)
        else:
            labels = outcome_labels(spreads)
            shown = list(labels)[:MOST_OUTCOMES]
            cells = [[_figure(s.chance(outcome)) for s in spreads] for outcome in shown]
            names, left_out = [labels[outcome] for outcome in shown], len(labels) - len(shown)
            yield Chart(kind, formulas, names, cells, spreads_plot(spreads), left_out)


def _figure(cell: Cell) -> Figure:
    is_a_range = cell.low is not None and "–" in cell.text
    return Figure(cell.text, cell.value, "" if is_a_range else exactness(cell))
