"""A fight whose first side is rolled for, solved as the two fights that it can be."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from .results import Simulation, Solution, mix_solutions
from .rolls import Tracks
from .setup import Fightable, Setup
from .source import solution_of


@dataclass(frozen=True)
class RolledStart:
    """A `Fightable`. `cases` has the fight with each side going first, and that start's weight.

    Each has half the states of the `whole`, may suit the plain solver, and is often cached already.
    """

    whole: Setup
    cases: tuple[tuple[Fightable, int], ...]

    def solve(self, bits: int, wants_exact: bool, runs: int) -> Solution | None:
        solved = []
        for fight, weight in self.cases:
            if fight.unlisted() or not (solution := solution_of(fight, bits, wants_exact, runs)):
                return None
            solved.append((solution, weight))
        return mix_solutions(solved)

    def simulate(self, runs: int, random: Random) -> Simulation:
        return self.whole.simulate(runs, random)

    def unlisted(self) -> None:
        """None, as for a `Setup`."""

    def upper_limits(self) -> tuple[int, Tracks]:
        return self.whole.upper_limits()
