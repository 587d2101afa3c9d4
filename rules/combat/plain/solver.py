"""The exact odds of a plain fight.

A state is just how much damage each side has taken. A state repeats only when everyone misses, so
the states can be visited once each, in order, pushing whole units of probability forward. If the
starting amount divides evenly all the way, the answer is exact. If not, what is rounded away gives
its bounds.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from math import gcd, lcm, prod
from typing import NamedTuple

from ...dice.budget import spend
from ..results import MOST_EXACT_BITS, Ending, Solution
from .sides import Attack, Lineup, PlainFighter

_Turn = tuple[int, int, int, int, list[tuple[int, int]]]
"""A turn's number, the next turn's, and the attack's total, miss and hits."""


class _Round(NamedTuple):
    """Each side's attacks while the same fighters stand.

    Together they can fall in `ways`, and in `ways_to_hit` of those somebody hits.
    """

    first: list[Attack]
    second: list[Attack]
    ways: int
    ways_to_hit: int


def _round(lineup: Lineup, a: int, b: int) -> _Round:
    """A round in which the first side's fighter `a` and the second's `b` are in front."""
    ours = [fighter.attacks[b] for fighter in lineup.first[a:]]
    theirs = [fighter.attacks[a] for fighter in lineup.second[b:]]
    ways = prod(attack.total for attack in ours + theirs)
    return _Round(ours, theirs, ways, ways - prod(attack.miss for attack in ours + theirs))


def work(lineup: Lineup) -> int:
    """About how much work `solve` is, on small integers."""
    first, second = lineup
    states = sum(each.hit_points for each in first) * sum(each.hit_points for each in second)
    hits = max(len(attack.hits) for each in first + second for attack in each.attacks)
    return 200 + states * (20 + (len(first) + len(second) + 2) * (4 + hits // 2))


def exact_mass(lineup: Lineup) -> int | None:
    """A starting amount that every division leaves whole, unless that is too large to be useful."""
    first, second = lineup
    needed = [1] * (len(second) + 1)  # from the time when each of the second side is in front
    all_ways = 1
    for a in reversed(range(len(first))):
        for b in reversed(range(len(second))):
            attacks = _round(lineup, a, b)
            blows = _most_blows(attacks.first, second[b]) + _most_blows(attacks.second, first[a])
            if blows * (attacks.ways_to_hit.bit_length() - 1) > MOST_EXACT_BITS:
                return None
            needed[b] = max(1, attacks.ways_to_hit) ** blows * lcm(needed[b], needed[b + 1])
            all_ways = lcm(all_ways, attacks.ways)
            if needed[b].bit_length() > MOST_EXACT_BITS:
                return None
    return needed[0] * all_ways


def _most_blows(attacks: list[Attack], foe: PlainFighter) -> int:
    """How many hits it can take to put `foe` out."""
    least = min((attack.hits[0][0] for attack in attacks if attack.hits), default=0)
    return -(-foe.hit_points // least) if least else 0


def solve(lineup: Lineup, mass: int, starts: int) -> Solution:
    """Push `mass` units of probability from the start of the fight to its endings.

    `starts` is the number of the lineup's first side.
    """
    spend(work(lineup), mass.bit_length())
    ours, theirs = _fronts(lineup.first), _fronts(lineup.second)
    # grid[x][y] is the state in which the sides have taken x and y damage. Its mass is split by
    # whose turn is next. There is a slot for each fighter, and one after each side's last, which
    # means "whoever of the other side is first to be standing".
    side_changes, round_ends = len(lineup.first), len(lineup.first) + len(lineup.second) + 1
    grid = [[[0] * (round_ends + 1) for _ in range(len(theirs) + 1)] for _ in range(len(ours) + 1)]
    grid[0][0][round_ends] = mass
    round_of = cache(partial(_round, lineup))

    @cache
    def our_turns(a: int, b: int, points: int) -> list[_Turn]:
        return _turns(round_of(a, b).first, a, points)

    @cache
    def their_turns(a: int, b: int, points: int) -> list[_Turn]:
        return _turns(round_of(a, b).second, side_changes + 1 + b, points)

    def ending(x: int, y: int) -> Ending:
        side, fronts, taken, foes_are_out = (
            (lineup.first, ours, x, y == len(theirs))
            if starts == 1
            else (lineup.second, theirs, y, x == len(ours))
        )
        if taken == len(fronts):
            return Ending(2, len(side), 0, (0,))
        return Ending(int(foes_are_out), fronts[taken][0], 0, (len(fronts) - taken,))

    weights: dict[Ending, int] = defaultdict(int)
    rounds = longest_stay = 0
    for x, (a, our_points) in enumerate(ours):
        row = grid[x]
        for y, (b, their_points) in enumerate(theirs):
            waiting = row[y]
            _, _, ways, ways_to_hit = round_of(a, b)
            if not ways_to_hit:  # a stalemate
                weights[ending(x, y)] += sum(waiting)
                continue
            longest_stay = max(longest_stay, ways // ways_to_hit + 2)
            if not any(waiting):
                continue
            waiting[side_changes + 1 + b] += waiting[side_changes]
            dealt, taken = our_turns(a, b, their_points), their_turns(a, b, our_points)
            # Find the mass that begins a round here: what misses its way to the end of this one,
            # and then begins another whenever all miss, which is a geometric series.
            flow = 0
            for turn, _, total, miss, _ in dealt + taken:
                flow = (flow + waiting[turn]) * miss // total
            flow = (flow + waiting[round_ends]) * ways // ways_to_hit
            rounds += flow
            # Then pass it through the turns. At each, the hits leave for later states.
            for turn, next_turn, total, miss, hits in dealt:
                share = (flow + waiting[turn]) // total
                for damage, weight in hits:
                    row[y + damage][next_turn] += share * weight
                flow = share * miss
            for turn, next_turn, total, miss, hits in taken:
                share = (flow + waiting[turn]) // total
                for damage, weight in hits:
                    grid[x + damage][y][next_turn] += share * weight
                flow = share * miss
        weights[ending(x, len(theirs))] += sum(row[-1])
        row.clear()
    for y in range(len(theirs)):
        weights[ending(len(ours), y)] += sum(grid[-1][y])
    common = gcd(mass, rounds, *weights.values())
    return Solution(
        {each: weight // common for each, weight in weights.items() if weight},
        mass // common,
        rounds // common,
        longest_stay * (len(ours) + len(theirs)),
    )


def _turns(attacks: list[Attack], first_turn: int, points: int) -> list[_Turn]:
    """The attacks on a foe with `points` left."""
    turns: list[_Turn] = []
    last, wounds = None, []
    for turn, attack in enumerate(attacks, first_turn):
        if attack is not last:  # like creatures stand together
            last, wounds = attack, _wounds(attack, points)
        turns.append((turn, turn + 1, attack.total, attack.miss, wounds))
    return turns


def _wounds(attack: Attack, points: int) -> list[tuple[int, int]]:
    """Its hits on a foe with `points` left. Spare damage is lost."""
    wounds = [hit for hit in attack.hits if hit[0] < points]
    if len(wounds) < len(attack.hits):
        wounds.append((points, sum([weight for _, weight in attack.hits[len(wounds) :]])))
    return wounds


def _fronts(side: Sequence[PlainFighter]) -> list[tuple[int, int]]:
    """Who is in front and their hit points, after the side has taken 0, 1, 2… damage."""
    return [(at, left) for at, each in enumerate(side) for left in range(each.hit_points, 0, -1)]
