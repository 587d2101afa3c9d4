"""One plain fight between two given sides. Fights with equal numbers in them are equal."""

from __future__ import annotations

from dataclasses import replace
from math import inf, prod
from random import Random
from typing import NamedTuple

from ...dice.bounds import as_bounds
from ..results import Simulation, Solution
from ..rolls import Tracks
from ..setup import Unlisted
from .odds import solve_sides
from .sides import PlainSide
from .simulator import PlainSimulator


class PlainSetup(NamedTuple):
    """A `Fightable` for the fast path. `starts` is the side that goes first."""

    ours: PlainSide
    theirs: PlainSide
    starts: int

    def solve(self, bits: int, wants_exact: bool, runs: int) -> Solution | None:
        return solve_sides(*self._in_order(), self.starts, bits, wants_exact)

    def simulate(self, runs: int, random: Random) -> Simulation:
        return PlainSimulator(*self._in_order(), self.starts, random).simulate(runs)

    def unlisted(self) -> Unlisted | None:
        groups = self.ours.groups + self.theirs.groups
        if not any(group.unlisted for group in groups):
            return None
        total = prod(group.total**group.number for group in groups)
        listed = prod(sum(b.weight for b in group.builds) ** group.number for group in groups)
        start = as_bounds(self.upper_limits()[1][0])
        for group in self.ours.groups:
            start += (group.unlisted or 0) * group.number
        return Unlisted(total - listed, total, replace(start, low=0, mean=None, shortfall=inf))

    def upper_limits(self) -> tuple[int, Tracks]:
        groups = self.ours.groups
        hit_points = sum(g.number * max(build.hit_points for build in g.builds) for g in groups)
        return len(self.ours.members), (hit_points,)

    def _in_order(self) -> tuple[PlainSide, PlainSide]:
        """The side that strikes first, and then the other."""
        return (self.ours, self.theirs) if self.starts == 1 else (self.theirs, self.ours)
