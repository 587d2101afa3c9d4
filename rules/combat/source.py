"""A fight as a roll in a graph: solved exactly, or within bounds, or else simulated."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from math import inf
from random import Random

from ..dice.bounds import Bounds, ratio
from ..dice.cache import SMALL, remember
from ..dice.distribution import Distribution, certain, mix, tally
from ..dice.operations import Outcome
from ..dice.tails import Depth
from .results import RUNS, SEED, Ending, Solution
from .setup import Fightable

CONDITIONS = ("win", "loss", "stalemate")
COUNTS = ("rounds", "fallen", "fled")

_LEAST_BITS = 128
_ROUGH_BITS = 50
_UNDECIDED = Bounds.unknown_condition()


@dataclass(frozen=True)
class FightSource:
    """A source for a graph of rolls. Its parts are the `CONDITIONS`, `COUNTS` and `tracks_left`.

    A search needs less than a published answer, so it may ask for rough bounds and fewer `runs`.
    """

    fight: Fightable
    tracks_left: tuple[str, ...]
    wants_exact: bool = True
    runs: int = RUNS

    def distribution(
        self, inputs: Sequence[Outcome], parts: tuple[str, ...], depth: Depth
    ) -> Distribution[tuple[Outcome, ...]]:
        bits = max(_LEAST_BITS, depth.bits + 50) if self.wants_exact else _ROUGH_BITS
        compute = partial(self._distribution, parts, bits)
        return remember((self, parts, bits), compute, Distribution.size)

    def _distribution(self, parts: tuple[str, ...], bits: int) -> Distribution[tuple[Outcome, ...]]:
        unlisted = self.fight.unlisted()
        # Nothing bounds how long a fight can last between builds that are not listed.
        if unlisted and "rounds" in parts:
            return self._simulated(parts)
        solution = solution_of(self.fight, bits, self.wants_exact, self.runs)
        if solution is None:
            return self._simulated(parts)
        solved = self._tallied(solution, parts)
        if not unlisted:
            return solved
        unknown = certain(self._unknown(parts, 0, [unlisted.hit_points]))
        return mix([(solved, unlisted.total - unlisted.weight), (unknown, unlisted.weight)])

    def roll(self, inputs: Sequence[Outcome], random: Random) -> dict[str, Outcome]:
        [played] = self.fight.simulate(1, random)
        return dict(zip(self._parts, _outcomes(*played), strict=True))

    @property
    def _parts(self) -> tuple[str, ...]:
        return CONDITIONS + COUNTS + self.tracks_left

    def _picker(self, parts: Sequence[str]) -> Callable[[Sequence[Outcome]], tuple[Outcome, ...]]:
        """A function that takes these parts from among them all."""
        places = list(map(self._parts.index, parts))
        return lambda outcomes: tuple([outcomes[at] for at in places])

    def _simulated(self, parts: tuple[str, ...]) -> Distribution[tuple[Outcome, ...]]:
        endings = remember(
            ("simulated", self.fight, self.runs),
            lambda: self.fight.simulate(self.runs, Random(SEED)),
            lambda found: 300 * len(found),
        )
        runs, picked = endings.total(), self._picker(parts)
        outcomes = ((picked(_outcomes(*each)), n) for each, n in endings.items())
        return Distribution(tally(outcomes, runs).weights, runs, runs)

    def _tallied(
        self, solution: Solution, parts: tuple[str, ...]
    ) -> Distribution[tuple[Outcome, ...]]:
        """The distribution of `parts`. Weight that the solution lacks goes to an unknown ending."""
        known, picked = sum(solution.weights.values()), self._picker(parts)
        # Only the average of the rounds is known, and only apart from how the fight ends.
        mean = ratio(solution.rounds, known) if known and parts == ("rounds",) else None
        rounds = Bounds.tail(0, mean=mean, moment_scale=solution.longest, shortfall=inf)
        outcomes = [
            (picked(_outcomes(ending, rounds)), weight)
            for ending, weight in solution.weights.items()
        ]
        if lost := solution.total - known:
            any_rounds = Bounds.tail(0, moment_scale=solution.longest, shortfall=inf)
            any_left = [Bounds.proven(0, most) for most in self.fight.upper_limits()[1]]
            outcomes.append((self._unknown(parts, any_rounds, any_left), lost))
        return tally(outcomes, solution.total)

    def _unknown(
        self, parts: Sequence[str], rounds: Outcome, left: Sequence[Outcome]
    ) -> tuple[Outcome, ...]:
        """The parts of a fight that could have ended in any way."""
        members = Bounds.proven(0, self.fight.upper_limits()[0])
        return self._picker(parts)([*[_UNDECIDED] * 3, rounds, members, members, *left])


def solution_of(fight: Fightable, bits: int, wants_exact: bool, runs: int) -> Solution | None:
    """`Fightable.solve`, cached."""
    return remember(
        ("solved", fight, bits, wants_exact, runs),
        partial(fight.solve, bits, wants_exact, runs),
        lambda solution: solution.size() if solution else SMALL,
    )


def _outcomes(ending: Ending, rounds: Outcome) -> tuple[Outcome, ...]:
    winner, fallen, fled, left = ending
    return winner == 1, winner == 2, winner == 0, rounds, fallen, fled, *left
