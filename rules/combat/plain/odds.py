"""The odds between sides that roll their stats: each lineup is solved, and the results mixed."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from math import lcm, prod

from ... import progress
from ...dice.budget import spend
from ...dice.cache import remember
from ..results import MOST_EXACT_BITS, Solution, mix_solutions
from . import solver
from .sides import Lineup, PlainSide, lineups
from .steps import solve_by_steps

# Past these limits, which are for all of a fight's lineups together, it is simulated.
MOST_PAIRINGS = 160_000  # lineups, times the square of their members
MOST_FAST_WORK = 12_000_000


def solve_sides(
    first: PlainSide, second: PlainSide, starts: int, bits: int, wants_exact: bool
) -> Solution | None:
    """The solution, given that every member rolls a listed build. None if it is too much work.

    `starts` is the number of the `first` side. Unless it is exact, it is worked to these `bits`.
    """
    groups = first.groups + second.groups
    count = prod(len(group.builds) ** group.number for group in groups)
    pairings = count * sum(group.number for group in groups) ** 2
    if pairings > MOST_PAIRINGS:
        return None
    spend(8 * pairings)
    weights: dict[Lineup, int] = {}
    work = 0
    for lineup, weight in lineups(first, second):
        if (earlier := weights.get(lineup, 0)) == 0:
            work += solver.work(lineup)
        weights[lineup] = earlier + weight
        if work > MOST_FAST_WORK:
            return solve_by_steps(first, second, starts, bits)
    masses = _exact_masses(weights, work) if wants_exact else None
    solved = []
    for at, (lineup, weight) in enumerate(progress.counted("Fighting", weights.items())):
        mass = masses[at] if masses else 1 << bits
        arguments = lineup, mass, starts
        solution = remember(arguments, partial(solver.solve, *arguments), Solution.size)
        solved.append((solution, weight))
    return mix_solutions(solved)


def _exact_masses(each_lineup: Collection[Lineup], work: int) -> list[int] | None:
    """The mass that solves each lineup exactly, unless the fractions would be too long."""
    masses, common = [], 1
    for lineup in each_lineup:
        mass = remember((solver.exact_mass, lineup), partial(solver.exact_mass, lineup))
        if mass is None:
            return None
        common = lcm(common, mass)
        bits = common.bit_length()
        if bits > MOST_EXACT_BITS or work * (1000 + bits) > MOST_FAST_WORK * 1500:
            return None
        masses.append(mass)
    return masses
