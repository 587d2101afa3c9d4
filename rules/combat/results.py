"""What a fight comes to, as side 1 sees it: one ending, or the odds of them all."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import lcm
from typing import NamedTuple

from ..dice.budget import spend

MOST_EXACT_BITS = 10_000  # past this, a solver gives close bounds in place of a fraction

RUNS = 20_000  # of a simulation, for a 95% interval of at most 0.7 points either way
FEWEST_RUNS = 1000
ENOUGH_WORK = 9_000_000  # a simulation may stop here, once it has had its fewest runs
SEED = 0


class Ending(NamedTuple):
    """How one fight ends. `winner` is 1 or 2, or 0 in a stalemate.

    The rest is about side 1: how many have `fallen` and `fled`, and each track's sum over those who
    are `left` standing.
    """

    winner: int
    fallen: int
    fled: int
    left: tuple[int, ...]


Simulation = Counter[tuple[Ending, int]]
"""How often each ending came up, with each number of rounds."""


class Solution(NamedTuple):
    """The weight of each ending, out of `total`.

    What the weights lack of `total` is unaccounted for: it was in a far tail, or was rounded away.
    `rounds` is the sum of weight times rounds. From any state, the fight goes on for no more than
    `longest` rounds on average.
    """

    weights: dict[Ending, int]
    total: int
    rounds: int
    longest: int

    def size(self) -> int:
        """About how many bytes it takes."""
        return 500 + len(self.weights) * (200 + self.total.bit_length() // 8)


def mix_solutions(solved: Sequence[tuple[Solution, int]]) -> Solution:
    """The solution of a fight that is one of several, each chosen by its weight."""
    if len(solved) == 1:
        return solved[0][0]
    common = lcm(*{solution.total for solution, _ in solved})
    spend(sum(5 + 3 * len(solution.weights) for solution, _ in solved), common.bit_length())
    weights: dict[Ending, int] = defaultdict(int)
    total = rounds = 0
    for solution, share in solved:
        scale = share * (common // solution.total)
        total += scale * solution.total
        rounds += scale * solution.rounds
        for ending, weight in solution.weights.items():
            weights[ending] += scale * weight
    return Solution(dict(weights), total, rounds, max(solution.longest for solution, _ in solved))
