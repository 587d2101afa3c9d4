"""Every way that a step can go, found by running it again for each way that its rolls can fall."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cache
from math import gcd, lcm
from typing import NamedTuple, TypeVar

from ..dice.budget import spend
from .rolls import Fighter, Roll, Rolls
from .rules import Referee
from .state import Blow, State

_WAY_COST = 25

_Outcome = TypeVar("_Outcome")

WOUNDED = Fighter(-1, (), ())
"""Stands in for a defender who is hurt and still up.

The rest of the step is the same whatever the wound, so it is run once for them all.
"""


class Ways(NamedTuple):
    """Each state that one step can lead to, with its weight out of `total`.

    One of them may have `WOUNDED` in it. `wounded` then shares out its weight among the fighters
    that can stand there.
    """

    states: list[tuple[State, int]]
    total: int
    wounded: Mapping[Fighter, int]


_Taken = tuple[int, int, int]
"""For a roll that has been made: its number of outcomes, the chosen one's weight, and the total."""


class Explorer(Referee):
    """A referee who tries every outcome of every roll.

    In each run it follows a script, which has the number of the outcome to take at each roll in
    turn.
    """

    def __init__(self, rolls: Rolls) -> None:
        super().__init__(rolls)
        self._script: list[int] = []
        self._taken: list[_Taken] = []
        self._wounded: Mapping[Fighter, int] = {}
        self._listed = cache(_listed)
        self._highest = cache(_highest)
        self._strikes = cache(self._strike_as_one_roll)

    def ways(self, state: State) -> Ways:
        def stepped() -> State:
            self.step(after := state.copy())
            return after

        self._wounded = {}
        members = len(state.side.standing) + len(state.foes.standing)
        states, total = self._each_way(stepped, _WAY_COST + members)
        return Ways(states, total, self._wounded)

    def is_stalemate(self, state: State) -> bool:
        """Whether the round that is beginning is sure to change nothing, and so every later one."""
        pending, seen = [state], set()
        while pending:
            for after, _ in self.ways(pending.pop()).states:
                if after.last_change == state.round:
                    return False
                if not after.is_new_round and (key := after.key(True)) not in seen:
                    seen.add(key)
                    pending.append(after)
        return True

    def roll(self, roll: Roll[_Outcome]) -> _Outcome:
        listed, total = self._listed(roll)
        if len(self._script) == len(self._taken):
            self._script.append(0)
        outcome, weight = listed[self._script[len(self._taken)]]
        self._taken.append((len(listed), weight, total))
        return outcome  # type: ignore[no-any-return]

    def highest(self, blow: Blow) -> int:
        return self.roll(self._highest(blow))

    def strike(self, blow: Blow, defender: Fighter) -> Fighter | None:
        roll, self._wounded = self._strikes(blow, defender)
        return self.roll(roll)

    def _strike_as_one_roll(
        self, blow: Blow, defender: Fighter
    ) -> tuple[Roll[Fighter | None], Mapping[Fighter, int]]:
        """The defender is unhurt, out or `WOUNDED`. Also gives what `WOUNDED` stands for."""
        ways, total = self._each_way(lambda: Referee.strike(self, blow, defender), _WAY_COST)
        weights: Counter[Fighter | None] = Counter()
        for after, weight in ways:
            weights[after] += weight
        common = gcd(total, *weights.values())
        results = {after: n // common for after, n in weights.items()}
        hurt = [after for after in results if after and after is not defender]
        wounded = {after: results.pop(after) for after in hurt} if len(hurt) > 1 else {}
        if wounded:
            results[WOUNDED] = sum(wounded.values())
        return Roll.of(results, total // common), wounded

    def _each_way(
        self, run: Callable[[], _Outcome], cost: int
    ) -> tuple[list[tuple[_Outcome, int]], int]:
        """Each result of `run` with its weight, and the total of the weights.

        It goes through every script as an odometer does: the last roll turns fastest.
        """
        outer = self._script, self._taken
        script: list[int] = []
        found = []
        while True:
            spend(cost)
            taken: list[_Taken] = []
            self._script, self._taken = script, taken
            result, weight, total = run(), 1, 1
            for _, own_weight, own_total in taken:
                weight, total = weight * own_weight, total * own_total
            found.append((result, weight, total))
            while script and script[-1] + 1 == taken[len(script) - 1][0]:
                script.pop()
            if not script:
                break
            script[-1] += 1
        self._script, self._taken = outer
        common = lcm(*{total for _, _, total in found})
        return [(result, weight * (common // total)) for result, weight, total in found], common


def _listed(roll: Roll[_Outcome]) -> tuple[list[tuple[_Outcome, int]], int]:
    weights, total = roll.odds()
    return list(weights.items()), total


def _highest(blow: Blow) -> Roll[int]:
    """The highest damage in a blow. It is at most n just when each of the rolls is."""
    if len(blow) == 1:
        return blow[0]
    copies = Counter(blow)
    damages = sorted({damage for roll in copies for damage in roll.outcomes})
    at_most, total = [1] * len(damages), 1
    for roll, number in copies.items():
        weights, own_total = roll.odds()
        total *= own_total**number
        spend(10 * len(damages), total.bit_length())
        so_far = 0
        for at, damage in enumerate(damages):
            so_far += weights.get(damage, 0)
            at_most[at] *= so_far**number
    exactly = zip(damages, at_most, [0, *at_most], strict=False)
    return Roll.of({damage: n - below for damage, n, below in exactly if n > below}, total)
