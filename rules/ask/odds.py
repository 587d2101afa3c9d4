"""What `srdgen odds` reports: a formula's value, or the chance of each of its outcomes."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil, inf
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..dice.bounds import Bound, Number, as_bounds
from ..dice.budget import TooMuchWork
from ..dice.graph import Node
from ..dice.odds import Odds, odds_of
from ..dice.questions import average, is_settled, unrolling
from ..dice.tables.means import with_table_means
from ..dice.tables.source import table_calls
from ..formula.meanings import possible_texts
from ..formula.wording import readings
from ..problems import Mistake
from ..syntax.tree import Formula
from .cells import Cell, cell, fraction_text
from .engine import Engine, is_chance

if TYPE_CHECKING:
    from .results import Json

MOST_ROWS = 100  # so that a d100 has a row for each face
_GROUPED_ROWS = 40
_TOO_RARE_TO_SHOW = Fraction(1, 2000)


Measure = Literal["exactly", "at least", "at most"]
MEASURES: tuple[Measure, ...] = ("exactly", "at least", "at most")


class Chance(NamedTuple):
    """The chance of one outcome. `outcome` is as JSON has it, and `label` as a person reads it."""

    outcome: int | bool | str
    label: str
    chance: Cell


@dataclass(frozen=True)
class Answer:
    """The value of a formula that has no roll left in it."""

    formula: str
    value: Cell

    def as_json(self) -> Json:
        return {"formula": self.formula, "value": self.value.as_json()}


@dataclass(frozen=True)
class Spread:
    """A roll's outcomes and their chances.

    Unless the outcomes are plain numbers, `named` holds them all in order, each with its JSON form
    and its label. `readings` say in words how the formula's dice were understood.
    """

    formula: str
    odds: Odds[object]
    digits: int | None
    readings: Sequence[str] = ()
    named: dict[object, tuple[bool | str, str]] = field(default_factory=dict)

    @property
    def average(self) -> Cell | None:
        return None if self.odds.average is None else cell(self.odds.average)

    @property
    def deviation(self) -> Cell | None:
        deviation = self.odds.deviation
        return None if deviation is None else cell(deviation, digits=2)

    @property
    def unlisted(self) -> Cell:
        return cell(self.odds.unlisted, "percent", self.digits)

    def chance(self, outcome: object) -> Cell:
        return cell(self.odds.chance(outcome), "percent", self.digits)

    def chances(self) -> Iterator[Chance]:
        if self.named:
            for outcome, names in self.named.items():
                yield Chance(*names, self.chance(outcome))
        else:
            for number in self.odds.numbers:
                text = fraction_text(number)
                outcome = int(number) if number.denominator == 1 else text
                yield Chance(outcome, text, self.chance(number))

    def between(self, low: Bound, high: Bound) -> Cell:
        return cell(self.odds.between(low, high), "percent", self.digits)

    def figures(self, low: Bound, high: Bound) -> list[Cell]:
        """The chances of exactly these outcomes, of at least them, and of at most them."""
        return [self.figure(measure, low, high) for measure in MEASURES]

    def figure(self, measure: Measure, low: Bound, high: Bound) -> Cell:
        return self.between(
            -inf if measure == "at most" else low, inf if measure == "at least" else high
        )

    def as_json(self) -> Json:
        outcomes = [{"outcome": c.outcome, "chance": c.chance.as_json()} for c in self.chances()]
        return {
            "formula": self.formula,
            **({"average": mean.as_json()} if (mean := self.average) else {}),
            "outcomes": outcomes,
            "unlisted": self.unlisted.as_json(),
        }


class OutcomeRow(NamedTuple):
    """A row of the calculator's table: the outcomes from `low` to `high`."""

    label: str
    low: Bound
    high: Bound


def calculate(engine: Engine, formula: Formula, digits: int | None = None) -> Answer | Spread:
    """A formula's value if it is fixed, or else its outcomes. `digits` is for percentages."""
    text = formula.at.source.strip()
    value = engine.value(formula)
    if not isinstance(value, Node):
        return Answer(text, cell(value, "percent" if is_chance(formula) else None, digits))
    with engine.budgeted(formula):
        odds = _listed_odds(value, formula)
    named: dict[object, tuple[bool | str, str]] = {}
    if value.kind == "condition":
        named = {holds: (holds, cell(holds).text) for holds in (True, False)}
    elif odds.others:
        written = dict.fromkeys([*possible_texts(value), *map(str, odds.others)])
        texts = [text for text in written if text in odds.others]
        named = {number: (fraction_text(number),) * 2 for number in odds.numbers}
        named |= {text: (text, text) for text in texts}
    return Spread(text, odds, digits, list(readings(value)), named)


def _listed_odds(value: Node, formula: Formula) -> Odds[object]:
    try:
        odds: Odds[object] = odds_of(*unrolling(value))
    except TooMuchWork:
        if value.kind != "text":
            raise
        raise formula.at.mistake(
            "This can give too many texts to list. Ask for the chance of one, as in "
            f'chance({formula.at.text} == "…"), or of some words in it: '
            f'chance("…" in {formula.at.text}).'
        ) from None
    if odds.is_numeric and odds.average is None and any(table_calls(value)):
        with suppress(Mistake):  # a table that calls itself may have an average, though no end
            mean = average(with_table_means(value))
            odds.average = mean if is_settled(mean) else None
    return odds


def outcome_rows(spreads: Sequence[Spread]) -> list[OutcomeRow]:
    """Rows for rolls of numbers. Too many outcomes are grouped, and the far tails go in one row."""
    numbers = sorted({number for spread in spreads for number in spread.odds.numbers})
    is_endless = any(spread.odds.roll.inexact for spread in spreads)
    shown = numbers
    if is_endless or len(numbers) > MOST_ROWS:
        ranges = [_likely_range(spread.odds, len(numbers) > MOST_ROWS) for spread in spreads]
        first, last = min(low for low, _ in ranges), max(high for _, high in ranges)
        shown = [number for number in numbers if first <= number <= last]
    if not shown:
        return []
    size = 1 if len(shown) <= MOST_ROWS else _round_size(len(shown) / _GROUPED_ROWS)
    groups = [shown[start : start + size] for start in range(0, len(shown), size)]
    rows = [OutcomeRow(_range_label(group[0], group[-1]), group[0], group[-1]) for group in groups]
    if below := [number for number in numbers if number < shown[0]]:
        rows.insert(0, OutcomeRow(f"{fraction_text(below[-1])} or less", -inf, below[-1]))
    if above := [number for number in numbers if number > shown[-1]]:
        rows.append(OutcomeRow(f"{fraction_text(above[0])} or more", above[0], inf))
    return rows


def spreads_plot(spreads: Sequence[Spread], measure: Measure = "exactly") -> str:
    from .plots import Axes, Series, plot  # not at the top, so that plain odds start at once

    title = ", ".join(spread.formula for spread in spreads)
    if any(spread.named for spread in spreads):
        chances = [{each.label: each.chance.value for each in s.chances()} for s in spreads]
        labels = list(dict.fromkeys(label for each in chances for label in each))[:MOST_ROWS]
        values = [[each.get(label, 0.0) for label in labels] for each in chances]
        positions: list[float] = []
    else:
        rows = [row for row in outcome_rows(spreads) if inf not in (-row.low, row.high)]
        labels, positions = [row.label for row in rows], []
        with suppress(OverflowError):  # such numbers are spaced evenly
            positions = [float(row.low) for row in rows]
        values = [[s.figure(measure, row.low, row.high).value for row in rows] for s in spreads]
    series = [Series(spread.formula, each) for spread, each in zip(spreads, values, strict=True)]
    y_title = "Chance" if measure == "exactly" else f"Chance of {measure} this"
    axes = Axes(labels, title if len(spreads) == 1 else "Result", y_title, True, positions)
    return plot(title, axes, series, "line" if positions and len(spreads) > 1 else "bar")


def _likely_range(odds: Odds[object], trims_both: bool) -> tuple[Bound, Bound]:
    """The least and greatest outcomes that are worth a row of their own.

    An endless tail is trimmed where it becomes too rare to show. With `trims_both`, so is any end.
    """
    numbers, tails = odds.numbers, odds.roll.inexact
    if not numbers:
        return inf, -inf

    def is_likely(low: Bound, high: Bound) -> bool:
        return as_bounds(odds.between(low, high)).high >= _TOO_RARE_TO_SHOW

    first, last = 0, len(numbers)
    if trims_both or any(tail.low == -inf for tail in tails):
        first = bisect_left(numbers, True, key=lambda number: is_likely(-inf, number))
    if trims_both or any(tail.high == inf for tail in tails):
        last = bisect_left(numbers, True, key=lambda number: not is_likely(number, inf))
    return numbers[min(first, len(numbers) - 1)], numbers[last - 1]


def _round_size(rough: float) -> int:
    """The least of 1, 2, 5, 10, 20, 50 and so on that is at least `rough`."""
    unit = 10 ** (len(str(ceil(rough))) - 1)
    return next(int(unit * times) for times in (1, 2, 5, 10) if unit * times >= rough)


def _range_label(low: Number, high: Number) -> str:
    joint = " to " if low < 0 else "–"
    return fraction_text(low) + ("" if low == high else joint + fraction_text(high))
