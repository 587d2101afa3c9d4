"""The search for how many foes make a fight closest to even. More foes are never easier."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from ..dice.bounds import Bound, Bounds, Number, as_bounds
from .results import RUNS

MOST_FOES = 100

_EVEN = Fraction(1, 2)
_FAR_FROM_EVEN = Fraction(45, 100)
_TRIAL_RUNS = (100, 1000)


def fair_number(chance_to_win: Callable[[int, int], Number | Bounds]) -> int | Bounds | None:
    """The number of foes that is closest to an even fight, or None if it is over `MOST_FOES`.

    It is marked as an estimate if it rests on a simulation. `chance_to_win` takes a number of foes,
    and how many runs to play if it has to simulate.
    """
    estimated: set[tuple[int, int]] = set()

    @cache
    def edge(number: int, runs: int) -> Bound:
        """How much better than even the chance is."""
        win = as_bounds(chance_to_win(number, runs))
        if win.is_estimate:
            estimated.add((number, runs))
        return (win.low if win.mean is None else win.mean) - _EVEN

    def rough_edge(number: int) -> Bound:
        """The edge, from only as many runs as leave no doubt about its sign."""
        for runs in _TRIAL_RUNS:
            # An even fight's edge has a deviation of 1 / (2 √runs), and this is four of those.
            if edge(number, runs) ** 2 * runs > 4:
                return edge(number, runs)
        return edge(number, RUNS)

    # Large fights are slow, so avoid overshooting: go up in strides that shorten as the fight
    # nears even. Then bisect.
    low, high = 1, 1
    while rough_edge(high) > 0:
        if high == MOST_FOES:
            return None
        stride = (high + 1) // 2 if rough_edge(high) > _FAR_FROM_EVEN else 1 + high // 10
        low, high = high, min(MOST_FOES, high + stride)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if rough_edge(middle) > 0 else (low, middle)
    best = low if edge(low, RUNS) <= -edge(high, RUNS) else high
    # Exact chances on either side of even prove the answer, whatever trials led to them.
    is_proven = edge(high, RUNS) <= 0 and (low == high or edge(low, RUNS) > 0)
    is_exact = is_proven and estimated.isdisjoint([(low, RUNS), (high, RUNS)])
    return best if is_exact else Bounds.estimate(best)
