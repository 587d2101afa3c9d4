"""Two known lines of fighters trade blows until one is down: the chance of each ending.

A state is how much harm each side has taken. It repeats only when everyone misses, so no matrix
is needed: whole units of probability are pushed forward through the states. If the first mass
divides evenly all the way, the answer is exact. If not, what is rounded away is the bound.
"""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from math import gcd, lcm, prod
from typing import NamedTuple

from .work import spend

MOST_EXACT_BITS = 10_000


class Attack(NamedTuple):
    """The weights, out of `total`, of a miss and of each damage. A far tail may be left out."""

    total: int
    miss: int
    hits: tuple[tuple[int, int], ...]


class Fighter(NamedTuple):
    hit_points: int
    attacks: tuple[Attack, ...]  # on each foe


Line = tuple[Fighter, ...]


class Endings(NamedTuple):
    """Weights out of `total`, by the hit points that each side has left. The rest was lost.

    `rounds` is the sum of weight times rounds. From any state a fight lasts no more than
    `longest` rounds on average.
    """

    weights: dict[tuple[int, int], int]
    total: int
    rounds: int
    longest: int


class _Phase(NamedTuple):
    """One round while the same fighters stand. It has `ways`, and in `eventful` someone hits."""

    first: list[Attack]
    second: list[Attack]
    ways: int
    eventful: int


def _phase(first: Line, second: Line, a: int, b: int) -> _Phase:
    ours = [fighter.attacks[b] for fighter in first[a:]]
    theirs = [fighter.attacks[a] for fighter in second[b:]]
    ways = prod(attack.total for attack in ours + theirs)
    return _Phase(ours, theirs, ways, ways - prod(attack.miss for attack in ours + theirs))


def effort(first: Line, second: Line) -> int:
    """About how much work `fight_out` is, on small integers."""
    states = sum(each.hit_points for each in first) * sum(each.hit_points for each in second)
    hits = max(len(attack.hits) for each in first + second for attack in each.attacks)
    return 200 + states * (20 + (len(first) + len(second) + 2) * (4 + hits // 2))


@lru_cache(maxsize=4096)
def exact_mass(first: Line, second: Line) -> int | None:
    """A first mass that every division leaves whole, unless that is too large to be worth it."""
    after = [1] * (len(second) + 1)
    all_ways = 1
    for a in reversed(range(len(first))):
        for b in reversed(range(len(second))):
            phase = _phase(first, second, a, b)
            blows = _most_blows(phase.first, second[b]) + _most_blows(phase.second, first[a])
            if blows * (phase.eventful.bit_length() - 1) > MOST_EXACT_BITS:
                return None
            after[b] = max(1, phase.eventful) ** blows * lcm(after[b], after[b + 1])
            all_ways = lcm(all_ways, phase.ways)
            if after[b].bit_length() > MOST_EXACT_BITS:
                return None
    return after[0] * all_ways


def _most_blows(attacks: list[Attack], foe: Fighter) -> int:
    least = min((attack.hits[0][0] for attack in attacks if attack.hits), default=0)
    return -(-foe.hit_points // least) if least else 0


@lru_cache(maxsize=4096)
def fight_out(first: Line, second: Line, mass: int) -> Endings:
    """The first line strikes first. Every attack goes to the first foe still standing."""
    spend(effort(first, second), mass.bit_length())
    ours, theirs = _states(first), _states(second)
    # Mass waits in each state by whose turn is next: each of the first line, "the second line",
    # each of the second line, "a new round". The named two save finding who still stands.
    second_line, new_round = len(first), len(first) + len(second) + 1
    grid = [[[0] * (new_round + 1) for _ in range(len(theirs) + 1)] for _ in range(len(ours) + 1)]
    grid[0][0][new_round] = mass
    phases = {
        (a, b): _phase(first, second, a, b) for a in range(len(first)) for b in range(len(second))
    }
    weights: dict[tuple[int, int], int] = defaultdict(int)
    rounds = 0
    for x, (a, our_points) in enumerate(ours):
        row = grid[x]
        for y, (b, their_points) in enumerate(theirs):
            waiting = row[y]
            if not any(waiting):
                continue
            our_attacks, their_attacks, ways, eventful = phases[a, b]
            if not eventful:
                weights[len(ours) - x, len(theirs) - y] += sum(waiting)
                continue
            waiting[second_line + 1 + b] += waiting[second_line]
            turns = (enumerate(our_attacks, a), enumerate(their_attacks, second_line + 1 + b))
            our_turns, their_turns = map(list, turns)
            # What reaches a new round comes back to it whenever all miss: a geometric series.
            flow = 0
            for turn, (total, miss, _) in our_turns + their_turns:
                flow = (flow + waiting[turn]) * miss // total
            flow = (flow + waiting[new_round]) * ways // eventful
            rounds += flow
            for turn, (total, miss, hits) in our_turns:
                share = (flow + waiting[turn]) // total
                for damage, weight in hits:
                    row[y + (damage if damage < their_points else their_points)][turn + 1] += (
                        share * weight
                    )
                flow = share * miss
            for turn, (total, miss, hits) in their_turns:
                share = (flow + waiting[turn]) // total
                for damage, weight in hits:
                    grid[x + (damage if damage < our_points else our_points)][y][turn + 1] += (
                        share * weight
                    )
                flow = share * miss
        weights[len(ours) - x, 0] = sum(row[-1])
        row.clear()
    for y in range(len(theirs)):
        weights[0, len(theirs) - y] = sum(grid[-1][y])
    slowest = max((p.ways // p.eventful + 2 for p in phases.values() if p.eventful), default=0)
    common = gcd(mass, rounds, *weights.values())
    return Endings(
        {ending: weight // common for ending, weight in weights.items() if weight},
        mass // common,
        rounds // common,
        slowest * (len(ours) + len(theirs)),
    )


def _states(line: Line) -> list[tuple[int, int]]:
    """Who is in front and their hit points, after each amount of harm."""
    return [(at, left) for at, each in enumerate(line) for left in range(each.hit_points, 0, -1)]
