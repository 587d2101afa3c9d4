"""The search for how many of one foe bring a party's chance of winning down to some thresholds.

More foes are never easier. So it goes up in strides and then bisects, and it plays each number of
foes only as often as it takes to tell on which side of a threshold the chance lies.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ..dice.budget import new_question
from .graphs import GraphRolls
from .results import SEED
from .rolls import Opening, Roll
from .setup import Setup
from .simulator import Simulator

MOST_RATED = 30  # foes

_BATCH = 10  # runs
_FEWEST_RUNS, _MOST_RUNS = 200, 2000  # of a fight that stays too close to call
_ENOUGH_WORK = 100_000  # on one number of foes, once it has had its fewest runs
_DEVIATIONS = Fraction(5, 2)  # an estimate this many standard deviations from a threshold is clear
_WORTH_SOLVING = 100  # runs: a fight is solved if that is no more work than these
_BITS = 50


class Limits(NamedTuple):
    """For each threshold, the `most` foes against which the party's chance is at least that.

    `crossing` is the number of foes at which the chance meets the last threshold, interpolated
    between whole numbers. `is_stalemate` says that the party seldom beats even one foe, mostly
    through stalemates.
    """

    most: tuple[int, ...]
    crossing: float
    is_estimate: bool
    is_stalemate: bool


def limits(setup: Setup, thresholds: Sequence[Fraction]) -> Limits:
    """Rate the one kind of foe on side 2 of `setup`. `thresholds` go from the highest down."""
    search = _Search(setup)
    most = [search.most(thresholds[-1], MOST_RATED)]
    for threshold in thresholds[-2::-1]:
        most.insert(0, search.most(threshold, most[0]))
    chances, last = search.chances, most[-1]
    crossing = Fraction(last)
    if last < MOST_RATED:
        above, below = chances[last].value, chances[last + 1].value
        if above >= thresholds[-1] > below:  # more runs may since have moved one
            crossing += (above - thresholds[-1]) / (above - below)
    deciding = [chances[n] for each in most for n in (each, each + 1) if n in chances]
    is_estimate = any(each.simulator for each in deciding)
    return Limits(tuple(most), float(crossing), is_estimate, last == 0 and chances[1].is_stalemate)


class _Chance:
    """The party's chance against one number of foes: `wins` out of `total`.

    It is exact, or else it has a `simulator` with which to play more runs.
    """

    def __init__(
        self, wins: int, total: int, stalemates: int = 0, simulator: Simulator | None = None
    ) -> None:
        self.wins, self.total, self.stalemates, self.simulator = wins, total, stalemates, simulator

    @property
    def is_stalemate(self) -> bool:
        """Whether more fights end in a stalemate than are lost."""
        return self.stalemates > self.total - self.wins - self.stalemates

    @property
    def value(self) -> Fraction:
        return Fraction(self.wins, self.total)

    def reaches(self, threshold: Fraction) -> bool:
        """Whether the chance is at least `threshold`. An estimate plays on until that is clear."""
        while self.simulator and self._needs_more(threshold, self.simulator.work):
            winners = [self.simulator.run()[0].winner for _ in range(_BATCH)]
            self.wins += winners.count(1)
            self.stalemates += winners.count(0)
            self.total += _BATCH
        return self.value >= threshold

    def _needs_more(self, threshold: Fraction, work: int) -> bool:
        runs = self.total
        if runs >= _MOST_RUNS or (runs >= _FEWEST_RUNS and work > _ENOUGH_WORK):
            return False
        gap, variance = self.wins - runs * threshold, runs * threshold * (1 - threshold)
        # The half keeps one or two early losses from settling a threshold that is near 100%.
        return max(Fraction(0), abs(gap) - Fraction(1, 2)) ** 2 <= _DEVIATIONS**2 * variance


class _Search:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._rolls = setup, GraphRolls(setup.graphs)
        self._builds = self._rolls.builds()
        self._may_solve = True
        self.chances = {0: _Chance(1, 1)}

    def most(self, threshold: Fraction, limit: int) -> int:
        """The most foes, up to `limit`, against which the chance is at least `threshold`."""
        low, high = 0, limit + 1  # the first is known to reach it, and the second not to
        while high - low > 1:
            foes = self._next_to_try(low, high, threshold)
            with new_question():
                if foes not in self.chances:
                    self.chances[foes] = self._chance_against(foes)
                low, high = (foes, high) if self.chances[foes].reaches(threshold) else (low, foes)
        return low

    def _next_to_try(self, low: int, high: int, threshold: Fraction) -> int:
        """A number between two others. Large fights are slow, so it is at most twice the lower."""
        tried = [foes for foes in self.chances if low < foes < high]
        if above := [foes for foes in tried if self.chances[foes].value >= threshold]:
            return max(above)
        return min(tried) if tried else min(max(1, 2 * low), (low + high) // 2)

    def _chance_against(self, foes: int) -> _Chance:
        openings = {
            Opening(starts, (*numbers[:-1], foes)): weight
            for (starts, numbers), weight in self._setup.openings
        }
        if self._may_solve:
            fight = replace(self._setup, openings=tuple(openings.items()))
            if solution := fight.solve(_BITS, wants_exact=False, runs=_WORTH_SOLVING):
                # What was rounded away counts as won, so that exactly 75% is at least 75%.
                weights = solution.weights.items()
                stalemates = sum(n for ending, n in weights if ending.winner == 0)
                losses = sum(n for ending, n in weights if ending.winner == 2)
                return _Chance(solution.total - losses - stalemates, solution.total, stalemates)
            self._may_solve = False
        simulator = Simulator(self._rolls, self._builds, Roll.of(openings), Random(SEED))
        return _Chance(0, 0, simulator=simulator)
