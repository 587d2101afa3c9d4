"""The exact odds of a fight, found by pushing whole units of probability along its chain.

The chain is an absorbing Markov chain whose levels can be visited once each, in order. If the
starting amount divides evenly all the way, the answer is exact. If not, what is rounded away gives
its bounds.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from math import ceil, gcd, lcm

from ..dice.budget import spend
from .chain import Chain, Vertex
from .results import MOST_EXACT_BITS, Ending, Solution

_Repeats = dict[Vertex, Fraction | None]
"""For each state that begins a round, how many rounds on average are begun from it in a row.

It is None for a stalemate.
"""

_Masses = dict[Vertex | Ending, int]
"""How many units of probability are now at each state or ending."""


def solve(chain: Chain, bits: int, wants_exact: bool) -> Solution:
    """The odds of each ending of `chain`: exact if wanted and affordable, or else to `bits`."""
    repeats = [_repeats(level) for level in chain.levels]
    scale = (wants_exact and _exact_scale(chain, repeats)) or 1 << bits
    total = scale * chain.total
    masses: _Masses = defaultdict(int, {each: scale * n for each, n in chain.start.items()})
    rounds = longest = 0
    for level, round_starts in zip(chain.levels, repeats, strict=True):
        spend(sum(4 * len(each.onward) + 10 for each in level), total.bit_length())
        # First finish the rounds that were under way when the fight came down to this level.
        _push(masses, (vertex for vertex in level if vertex not in round_starts))
        for vertex, times in round_starts.items():
            if times is None:
                masses[vertex.state.ending()] += masses.pop(vertex, 0)
            else:
                masses[vertex] = masses[vertex] * times.numerator // times.denominator
                rounds += masses[vertex]
        # Then play all the rounds that begin here at once. What comes back is counted already.
        _push(masses, level)
        for vertex in round_starts:
            masses.pop(vertex, 0)
        longest += 1 + max((ceil(times) for times in round_starts.values() if times), default=0)
    common = gcd(total, rounds, *masses.values())
    weights = {end: n // common for end, n in masses.items() if isinstance(end, Ending) and n}
    return Solution(weights, total // common, rounds // common, longest)


def _push(masses: _Masses, vertices: Iterable[Vertex]) -> None:
    """Move the mass at each of `vertices` in turn along its moves."""
    for vertex in vertices:
        if share := masses.pop(vertex, 0) // vertex.total:
            for moves in (vertex.within, vertex.onward):
                for target, weight in moves.items():
                    masses[target] += share * weight


def _repeats(level: list[Vertex]) -> _Repeats:
    """How often a round repeats. One in which nothing happens begins again: a geometric series."""
    quiet: dict[Vertex, tuple[int, int]] = {}  # the chance that the rest of the round is quiet
    can_leave: set[Vertex] = set()
    for vertex in reversed(level):
        chances = [
            (weight, *((1, 1) if each.state.is_new_round else quiet[each]))
            for each, weight in vertex.within.items()
        ]
        common = lcm(*[total for _, _, total in chances])
        ways = sum([weight * ways * (common // total) for weight, ways, total in chances])
        quiet[vertex] = ways, common * vertex.total
        rest = (each for each in vertex.within if not each.state.is_new_round)
        if vertex.onward or not can_leave.isdisjoint(rest):
            can_leave.add(vertex)
    spend(30 * len(level))
    return {
        vertex: Fraction(total, total - ways) if vertex in can_leave else None
        for vertex, (ways, total) in quiet.items()
        if vertex.state.is_new_round
    }


def _exact_scale(chain: Chain, repeats: list[_Repeats]) -> int | None:
    """An amount that every division leaves whole, unless that is too large to be useful."""
    needed: dict[Vertex | Ending, int] = {}  # what the mass at each vertex must be a multiple of

    def need(vertex: Vertex) -> int:
        targets = (*vertex.within, *vertex.onward)
        return vertex.total * lcm(*{needed.get(each, 1) for each in targets})

    for level, round_starts in zip(reversed(chain.levels), reversed(repeats), strict=True):
        under_way = [vertex for vertex in reversed(level) if vertex not in round_starts]
        # This mirrors the two pushes of `solve`, the later one first.
        for vertex in under_way:
            needed[vertex] = need(vertex)
        needed |= {each: need(each) * n.denominator for each, n in round_starts.items() if n}
        for vertex in under_way:
            needed[vertex] = need(vertex)
        bits = max(needed.get(vertex, 1) for vertex in level).bit_length()
        if bits > MOST_EXACT_BITS:
            return None
        spend(sum(5 * len(each.onward) + 10 for each in level), bits)
    scale = lcm(*{needed.get(vertex, 1) for vertex in chain.start})
    return scale if scale.bit_length() <= MOST_EXACT_BITS else None
