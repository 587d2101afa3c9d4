"""The odds of a table's parts, through all the tables that it calls.

A table that calls itself is solved by iteration. Its inner calls are first taken as unknown, and
then as the odds last found, so each round leaves less unknown. Now and then the odds are tidied
into simple fractions. If those give themselves back, they are the exact answer: a table that ends
with certainty has only one such fixed point. Otherwise the rounds give proven bounds.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextvars import ContextVar
from fractions import Fraction
from itertools import count
from math import inf, isqrt, lcm
from typing import NamedTuple, cast

from ...problems import Mistake
from ..bounds import UNKNOWN, Bounds, as_bounds
from ..cache import remember
from ..distribution import Distribution, certain, tally
from ..flat_graph import FlatGraph
from ..graph import Draw, Part
from ..instructions import Result
from ..operations import Outcome
from ..plan import JointPlan
from ..questions import PRECISIONS
from ..tails import Depth
from .source import TableSource, tables_in_circles

_Parts = tuple[Result, ...]
_Odds = Distribution[_Parts]

_SPARE_BITS = 64  # long fractions are rounded down, this much more finely than the answer needs
# Numbers are listed as far as a question reaches, or as two rounds do if that is within this limit.
_LARGEST_UNASKED = 200
# In bits. Fractions double in length with each table whose rows call the next one twice.
_LONGEST_TOTAL = 100_000


class _Call(NamedTuple):
    table: TableSource
    inputs: tuple[Outcome, ...]
    parts: tuple[str, ...]

    def graph(self) -> FlatGraph:
        given = [self.table.key] if self.inputs else []
        return FlatGraph([self.table.part(name) for name in self.parts], given)

    def odds(self, graph: FlatGraph, depth: Depth) -> _Odds:
        return JointPlan(graph, depth).run_once(self.inputs)

    @property
    def unknown(self) -> _Parts:
        return (UNKNOWN,) * len(self.parts)


_iterating: ContextVar[_Iteration | None] = ContextVar("iterating", default=None)


def table_odds(
    table: TableSource, inputs: Sequence[Outcome], parts: tuple[str, ...], depth: Depth
) -> Distribution[tuple[Outcome, ...]]:
    """The joint distribution of some `parts` of one call of `table`."""
    call, depth = _Call(table, tuple(inputs), parts), Depth(depth.reach, depth.bits)

    def compute() -> _Odds:
        draw = Draw((), None, table)
        circles = tables_in_circles(*(Part((draw,), None, name) for name in parts))
        if circle := next((each for each in circles if table in each), None):
            fine = Depth(depth.reach, max(depth.bits, PRECISIONS[0]))
            return remember((call, fine, "iterated"), lambda: _Iteration(circle, fine).odds(call))
        odds = call.odds(call.graph(), depth)
        if odds.total.bit_length() > _LONGEST_TOTAL:
            raise Mistake(
                f'The table "{table.name}" leads to too many rolls for its odds to be worked out. '
                "Have its rows call fewer tables."
            )
        return odds

    if (outer := _iterating.get()) and table in outer.circle:
        found = outer.assumed(call)
    else:
        found = remember((call, depth), compute, Distribution.size)
    return cast("Distribution[tuple[Outcome, ...]]", found)


class _Iteration:
    """The calls among a `circle` of tables, and the odds that are assumed for each so far."""

    def __init__(self, circle: Collection[TableSource], depth: Depth) -> None:
        self.circle, self._depth = circle, depth
        self._grid: int = 2 ** (depth.bits + _SPARE_BITS)
        self._graphs: dict[_Call, FlatGraph] = {}
        self._assumed: Mapping[_Call, _Odds] = {}
        self._largest: int | None = None

    def assumed(self, call: _Call) -> _Odds:
        if call not in self._graphs:
            self._graphs[call] = call.graph()
        return self._assumed.get(call) or certain(call.unknown)

    def odds(self, call: _Call) -> _Odds:
        """The odds of `call`: iterate until they are exact, or what is unknown is rare enough."""
        self.assumed(call)
        last: dict[_Call, _Odds] = {}
        for done in count(1):
            found = {
                each: _on_grid(each, odds, self._grid) for each, odds in self._round(last).items()
            }
            if done == 2 * len(self.circle):
                largest = max(map(_largest_number, found.values()))
                self._largest = max(self._depth.reach, min(largest, _LARGEST_UNASKED))
            unknown = _unknown_share(found[call])
            is_close = unknown * 2**self._depth.bits < 1
            if not unknown or _are_same(found, last):
                return found[call]
            if (is_close or done.bit_count() == 1) and (exact := self._exact(found, last)):
                return exact[call]
            if is_close:
                break
            last = found
        return found[call]

    def _round(self, assumed: Mapping[_Call, _Odds]) -> dict[_Call, _Odds]:
        """The odds of every call, if their inner calls have the `assumed` odds."""
        self._assumed, token = assumed, _iterating.set(self)
        found: dict[_Call, _Odds] = {}
        try:
            while call := next((each for each in self._graphs if each not in found), None):
                odds = call.odds(self._graphs[call], self._depth)
                found[call] = odds.map(lambda parts: tuple(map(self._merged, parts)))
        finally:
            _iterating.reset(token)
        return found

    def _merged(self, part: Result) -> Result:
        """Large numbers as one tail, so that a sum has only so many outcomes."""
        if not isinstance(part, int | Fraction | Bounds) or isinstance(part, bool):
            return part
        if self._largest is not None:
            ends = as_bounds(part)
            if ends.low >= self._largest:
                return Bounds(self._largest, inf)
            if ends.high <= -self._largest:
                return Bounds(-inf, -self._largest)
        return UNKNOWN if isinstance(part, Bounds) else part

    def _exact(
        self, found: Mapping[_Call, _Odds], last: Mapping[_Call, _Odds]
    ) -> dict[_Call, _Odds] | None:
        """The exact odds, if a tidied guess at them is a fixed point. Otherwise None."""
        guesses = {call: _tidied(odds, last.get(call), self._grid) for call, odds in found.items()}
        guess = {call: odds for call, odds in guesses.items() if odds}
        return guess if len(guess) == len(found) and _are_same(self._round(guess), guess) else None


def _chances(odds: _Odds) -> dict[_Parts, Fraction]:
    return {parts: Fraction(weight, odds.total) for parts, weight in odds.weights.items()}


def _are_same(these: Mapping[_Call, _Odds], those: Mapping[_Call, _Odds]) -> bool:
    return these.keys() == those.keys() and all(
        odds.weights.keys() == (other := those[call]).weights.keys()
        and all(w * other.total == other.weights[o] * odds.total for o, w in odds.weights.items())
        for call, odds in these.items()
    )


def _unknown_share(odds: _Odds) -> Fraction:
    return Fraction(sum(w for parts, w in odds.weights.items() if UNKNOWN in parts), odds.total)


def _largest_number(odds: _Odds) -> int:
    numbers = (each for parts in odds.weights for each in parts if isinstance(each, int | Fraction))
    return max((abs(int(each)) + 1 for each in numbers), default=0)


def _on_grid(call: _Call, odds: _Odds, grid: int) -> _Odds:
    """`odds` with each chance rounded down if it has grown long. What is lost becomes unknown."""
    if odds.total <= grid:
        return odds
    weights = [(parts, weight * grid // odds.total) for parts, weight in odds.weights.items()]
    weights.append((call.unknown, grid - sum(weight for _, weight in weights)))
    return tally(((parts, weight) for parts, weight in weights if weight), grid)


def _tidied(odds: _Odds, earlier: _Odds | None, grid: int) -> _Odds | None:
    """A guess at where the known chances are heading: the simplest fractions that are near.

    The outcome that is changing the most takes whatever the others leave.
    """
    odds.charge(300)
    before = _chances(earlier) if earlier else {}
    known = {parts: chance for parts, chance in _chances(odds).items() if UNKNOWN not in parts}
    changes = {parts: abs(chance - before.get(parts, 0)) for parts, chance in known.items()}
    if not known:
        return None
    rounding = Fraction(2**16, grid)  # far more than rounding can have lost
    fastest = max(changes, key=changes.__getitem__)
    guess = {
        parts: chance.limit_denominator(1 + isqrt(int(1 / (changes[parts] + rounding))) // 16)
        for parts, chance in known.items()
        if parts != fastest
    }
    guess[fastest] = 1 - sum(guess.values(), Fraction(0))
    total = 1
    for chance in guess.values():
        if chance <= 0 or (total := lcm(total, chance.denominator)) > grid:
            return None
    return Distribution({parts: int(chance * total) for parts, chance in guess.items()}, total)
