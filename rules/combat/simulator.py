"""Playing a fight many times, from a fixed seed, when it is too large to solve."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Hashable
from random import Random
from typing import TypeVar

from .. import progress
from .explorer import Explorer
from .results import ENOUGH_WORK, FEWEST_RUNS, Ending, Simulation
from .rolls import Builds, Opening, Roll, Rolls
from .rules import Player
from .state import State

_LONG_FIGHT_RUNS = 200  # the fewest, where `FEWEST_RUNS` would take more than `_MOST_WORK`
_MOST_WORK = 15_000_000
_PATIENCE = 6  # the quiet rounds in a row after which a stalemate is looked for

_Outcome = TypeVar("_Outcome")


class Simulator(Player):
    """A referee who draws each outcome at random. Floats only pick them: the counts are exact."""

    def __init__(
        self, rolls: Rolls, builds: Builds, openings: Roll[Opening], random: Random
    ) -> None:
        super().__init__(rolls)
        self._builds, self._openings, self._draw = builds, openings, random.random
        self._explorer = Explorer(rolls)
        self._stalemates: dict[Hashable, bool] = {}

    def roll(self, roll: Roll[_Outcome]) -> _Outcome:
        cumulative = roll.cumulative
        return roll.outcomes[bisect(cumulative, self._draw()) if cumulative else 0]

    def calls_stalemate(self, state: State) -> bool:
        if state.round - state.last_change <= _PATIENCE:
            return False
        if (key := state.key(self.rolls.has_morale)) not in self._stalemates:
            self._stalemates[key] = self._explorer.is_stalemate(state)
        return self._stalemates[key]

    def run(self) -> tuple[Ending, int]:
        """Roll the opening and each member's build, and then fight. Also gives the rounds."""
        roll = self.roll
        starts, numbers = roll(self._openings)
        counts = iter(numbers)
        ours, theirs = (
            [roll(builds) for builds in side for _ in range(next(counts))] for side in self._builds
        )
        rounds = self.play(state := State.at_start(ours, theirs, starts))
        return state.ending(), rounds

    def simulate(self, runs: int) -> Simulation:
        """Play `runs` times, or fewer if the fight is very long."""
        found: Simulation = Counter()
        for run in progress.counted("Simulating", range(runs)):
            enough = ENOUGH_WORK if run >= FEWEST_RUNS else _MOST_WORK
            if run >= _LONG_FIGHT_RUNS and self.work > enough:
                break
            found[self.run()] += 1
        return found
