"""Every state that a fight can reach, and the odds of moving between them.

Tracks never grow and the fallen never rise, so a fight only runs down. A *level* is all the states
that have run down equally far. No move leads to an earlier level, and the only way back to a state
is by a whole round in which nothing happens.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from math import lcm, prod

from ..dice.budget import spend
from .explorer import WOUNDED, Explorer
from .results import Ending
from .rolls import Builds, Fighter, Opening, Roll, Rolls
from .state import State

_MOVE_COST = 25
_LOOK_UPS_PER_MOVE = 8  # a wound that leads to a known vertex costs this much less than a move
_MOVES_PER_VERTEX = 2  # what a vertex costs to make and to solve, besides its own moves
_TRIAL = 20  # the size is forecast once 1/_TRIAL of the allowed moves have been made


class TooLarge(Exception):
    """The fight has too many states, and must be simulated."""


@dataclass(eq=False, slots=True)
class Vertex:
    """A state in the chain. The weights of its moves are out of `total`."""

    state: State
    level: int
    within: dict[Vertex, int] = field(default_factory=dict)  # moves that stay in its level
    onward: dict[Vertex | Ending, int] = field(default_factory=dict)  # moves that leave it
    total: int = 1


class Chain:
    """A fight's Markov chain. Making one with more than `most_moves` raises `TooLarge`.

    `levels` come in the order of the fight, and each one's vertices in the order of a round.
    `start` is the weight of each first state, out of `total`.
    """

    def __init__(
        self, rolls: Rolls, builds: Builds, openings: Roll[Opening], most_moves: int
    ) -> None:
        self._rolls, self._explorer = rolls, Explorer(rolls)
        self._most_moves, self._moves = most_moves, 0
        self._found: dict[Hashable, Vertex] = {}
        self._by_wound: dict[Hashable, dict[Fighter, Vertex]] = {}
        self._pending: dict[int, list[Vertex]] = {}
        self._due: list[int] = []  # a heap of the pending levels
        self.levels: list[list[Vertex]] = []
        self.start, self.total = self._first_states(builds, openings)
        self._explore()

    def _first_states(self, builds: Builds, openings: Roll[Opening]) -> tuple[Counter[Vertex], int]:
        weights, total = openings.odds()
        found = []
        for (starts, numbers), share in weights.items():
            ours, our_total = self._lineups(builds[0], numbers[: len(builds[0])])
            theirs, their_total = self._lineups(builds[1], numbers[len(builds[0]) :])
            self._count(10 * len(ours) * len(theirs), sum(numbers))
            found += [
                (self._vertex(State.at_start(a, b, starts)), share * m * n, our_total * their_total)
                for a, m in ours.items()
                for b, n in theirs.items()
            ]
        common = lcm(*{total for _, _, total in found})
        start: Counter[Vertex] = Counter()
        for vertex, weight, own_total in found:
            start[vertex] += weight * (common // own_total)
        return start, total * common

    def _lineups(
        self, builds: Sequence[Roll[Fighter]], numbers: Sequence[int]
    ) -> tuple[Counter[tuple[Fighter, ...]], int]:
        """Each way for a side's members to roll their builds, and the total of the weights."""
        members = [each.odds() for each, n in zip(builds, numbers, strict=True) for _ in range(n)]
        lineups: Counter[tuple[Fighter, ...]] = Counter({(): 1})
        for weights, _ in members:
            self._count(len(lineups) * len(weights), len(members))
            shorter, lineups = lineups, Counter()
            for lineup, share in shorter.items():
                for fighter, weight in weights.items():
                    lineups[*self._in_order((*lineup, fighter)),] += share * weight
        return lineups, prod(total for _, total in members)

    def _explore(self) -> None:
        """Find the moves of each level in turn, giving up early if the chain looks too large."""
        first, moves_at_start = self._due[0], self._moves
        # The forecast assumes that the fight spans this many levels. It ends when the weaker side
        # is gone, so most of a far stronger side's levels are never reached.
        state = self._pending[first][0].state
        strengths = _strength(state.side.standing), _strength(state.foes.standing)
        span = min(sum(strengths), 3 * min(strengths))
        while self._due:
            level = self._pending[number := heappop(self._due)]
            for vertex in level:  # which grows as states are found
                self._find_moves(vertex)
            self.levels.append(sorted(self._pending.pop(number), key=_place_in_round))
            moves = self._moves - moves_at_start
            forecast = moves_at_start + moves * span // (number - first + 2)
            if moves * _TRIAL > self._most_moves and forecast > 1.5 * self._most_moves:
                raise TooLarge

    def _find_moves(self, vertex: Vertex) -> None:
        state = vertex.state
        size = len(state.side.standing) + len(state.foes.standing)
        while True:  # A step that can go only one way needs no vertex of its own.
            ways, vertex.total, wounded = self._explorer.ways(state)
            self._count(len(ways), size)
            state, weight = ways[0]
            if wounded or weight < vertex.total or state.is_new_round or state.is_over:
                break
        for after, weight in ways:
            if wounded and (WOUNDED in after.foes.standing or WOUNDED in after.side.standing):
                self._add_wounds(vertex, after, wounded, size)
                continue
            target = after.ending() if after.is_over else self._vertex(after)
            if isinstance(target, Vertex) and target.level == vertex.level:
                vertex.within[target] = vertex.within.get(target, 0) + weight
            else:
                vertex.onward[target] = vertex.onward.get(target, 0) + weight

    def _add_wounds(
        self, vertex: Vertex, after: State, wounded: Mapping[Fighter, int], size: int
    ) -> None:
        """A move to `after` with each of `wounded` in place of `WOUNDED`.

        Most are known already, from states that differ only in the defender's earlier wounds.
        """
        targets = self._by_wound.setdefault(after.key(self._rolls.has_morale), {})
        new = [fighter for fighter in wounded if fighter not in targets]
        self._count(len(new) + len(wounded) // _LOOK_UPS_PER_MOVE, size)
        for fighter in new:
            state = after.copy()
            members = (state.foes if WOUNDED in state.foes.standing else state.side).standing
            members[members.index(WOUNDED)] = fighter
            targets[fighter] = self._vertex(state)
        vertex.onward |= {targets[fighter]: weight for fighter, weight in wounded.items()}

    def _vertex(self, state: State) -> Vertex:
        """The vertex for `state`. A new one waits its turn to be explored."""
        if self._rolls.interchangeable and not state.blows:
            for side in (state.side, state.foes):
                side.standing = self._in_order(side.standing)
        if (vertex := self._found.get(key := state.key(self._rolls.has_morale))) is None:
            self._count(_MOVES_PER_VERTEX, 0)
            vertex = self._found[key] = Vertex(state, _level(state))
            if vertex.level not in self._pending:
                heappush(self._due, vertex.level)
            self._pending.setdefault(vertex.level, []).append(vertex)
        return vertex

    def _in_order(self, members: Iterable[Fighter]) -> list[Fighter]:
        """Like creatures in one fixed order, so that it does not matter which has which wounds."""
        alike = self._rolls.interchangeable
        return sorted(members, key=lambda each: (each.kind, each.kind in alike and each.tracks))

    def _count(self, moves: int, members: int) -> None:
        """Charge for `moves` between states that hold this many `members`."""
        self._moves += (work := moves * (1 + members // 20))
        if self._moves > self._most_moves:
            raise TooLarge
        spend(_MOVE_COST * work)


def _strength(members: list[Fighter]) -> int:
    """Twice the members and their tracks, which leaves `_level` the odd numbers for morale."""
    return 2 * sum([1 + sum(each.tracks) for each in members])


def _level(state: State) -> int:
    """A number that rises whenever anything happens: a wound, a loss, or a test of morale."""
    morale_is_due = state.foes.is_shaken or state.wavering > 0
    return -_strength(state.side.standing + state.foes.standing) - morale_is_due


def _place_in_round(vertex: Vertex) -> tuple[int, ...]:
    """A key to sort a level by, so that every move in it goes forward or starts a new round."""
    state = vertex.state
    is_second_turn = state.side.number != state.starts
    attacks = (-state.waiting, bool(state.attacks), -len(state.attacks))
    return not state.is_new_round, is_second_turn, -state.wavering, *attacks, -len(state.blows)
