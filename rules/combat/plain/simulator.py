"""Playing a plain fight many times, when it is too large to solve."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from functools import cache
from random import Random

from ... import progress
from ...dice.budget import spend
from ..results import ENOUGH_WORK, FEWEST_RUNS, Ending, Simulation
from ..rolls import cumulative_chances
from .sides import Attack, PlainSide

_Damages = tuple[list[float], list[int]]
"""An attack's `cumulative_chances`, and the damage of each outcome."""


class PlainSimulator:
    """`starts` is the number of the `first` side. Members are numbered from 0, its own first."""

    def __init__(self, first: PlainSide, second: PlainSide, starts: int, random: Random) -> None:
        self._split, self._starts, self._draw = len(first.members), starts, random.random
        # For each member, its builds: their cumulative chances, and hit points, profile, attacks.
        self._members: list[tuple[list[float], list[tuple[int, int, list[_Damages]]]]] = []
        damages = cache(_damages)
        for side in (first, second):
            attacks = [list(map(damages, row)) for row in side.attacks]
            for group in side.groups:
                cumulative = cumulative_chances(build.weight for build in group.builds)
                builds = [(b.hit_points, b.profile, attacks[b.profile]) for b in group.builds]
                self._members += [(cumulative, builds)] * group.number
        self._round_cost = 15 + 2 * len(self._members)

    def simulate(self, runs: int) -> Simulation:
        """Play `runs` times, or fewer if the fight is very long."""
        found: Simulation = Counter()
        work = 0
        for run in progress.counted("Simulating", range(runs)):
            if run >= FEWEST_RUNS and work > ENOUGH_WORK:
                break
            ending, rounds = self._run()
            found[ending, rounds] += 1
            work += rounds * self._round_cost
        return found

    def _run(self) -> tuple[Ending, int]:
        draw, split, size = self._draw, self._split, len(self._members)
        rolled = [builds[bisect(cumulative, draw())] for cumulative, builds in self._members]
        starting, profiles, attacks = zip(*rolled, strict=True)
        points, first, second = [*starting], [*range(split)], [*range(split, size)]
        turns = (first, second), (second, first)
        rounds, is_quiet = 0, True

        def is_stalemate() -> bool:
            blows = (attacks[each][profiles[foes[0]]] for side, foes in turns for each in side)
            return all(len(damages) == 1 for _, damages in blows)

        while not (is_quiet and is_stalemate()):
            spend(self._round_cost)
            rounds, is_quiet = rounds + 1, True
            for side, foes in turns:
                for attacker in side:
                    cumulative, damages = attacks[attacker][profiles[foe := foes[0]]]
                    if damage := damages[bisect(cumulative, draw())]:
                        is_quiet = False
                        if damage < points[foe]:
                            points[foe] -= damage
                        else:
                            points[foes.pop(0)] = 0
                            if not foes:
                                return self._ending(points), rounds
        return self._ending(points), max(0, rounds - 1)

    def _ending(self, points: list[int]) -> Ending:
        sides = points[: self._split], points[self._split :]
        ours, theirs = sides if self._starts == 1 else sides[::-1]
        winner = 2 if not any(ours) else 0 if any(theirs) else 1
        return Ending(winner, ours.count(0), 0, (sum(ours),))


def _damages(attack: Attack) -> _Damages:
    spend(2 * len(attack.hits))
    cumulative = cumulative_chances([attack.miss, *(weight for _, weight in attack.hits)])
    return cumulative, [0, *(damage for damage, _ in attack.hits)]
