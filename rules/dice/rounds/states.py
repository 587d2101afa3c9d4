"""Finding every state that some rounds can reach, and the chance of each move between them."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf, log2
from typing import NamedTuple, cast

from ...problems import Mistake, Problem
from ..bounds import UNKNOWN, Bound, Bounds, Number, as_bounds, derived_bounds
from ..budget import Origin, TooMuchWork, can_afford, spend, work_in_parts
from ..cache import remember
from ..distribution import Distribution
from ..flat_graph import FlatGraph
from ..graph import Draw, Term, Value, nodes_under
from ..instructions import Result
from ..operations import Amount, Outcome, is_truth
from ..plan import Plan
from ..tails import Depth
from .chains import Chain, Moves
from .graphs import Rounds
from .plan import RoundPlan

START = 0
"""The state before anything is rolled. Its moves lead to the mechanic's first states."""

AT_START = {START: Fraction(1)}

_RARE_BITS = 100  # a state that grows without limit is followed until the rest is this rare
_FIRST_CHECK = 1000  # states, for whether the rest is that rare
_LEAST_FALL = 8  # by which the chance of the rest must fall between checks, to be worth following
_FAR = 20  # times the largest number in a mechanic
_STATE_BYTES = 600

Values = tuple[Result, ...]

Ending = tuple[Values, Fraction]
"""The names that are reported and then the tallies, with their chance."""


class Edge(NamedTuple):
    """A move, with what it adds to each tally."""

    to: int
    gains: tuple[Amount, ...]
    weight: int


class StateSpace(NamedTuple):
    """The states, by number, with the `edges` from each.

    A state with no edges is one of the `ends`, which gives the names that were asked for, or it
    was not followed. That is because it is very rare, or because an open tail leaves it undecided
    whether the rounds go on; and then unrolling by `shortfall` more would decide it.
    """

    values: list[Values]
    edges: list[list[Edge]]
    ends: dict[int, Values]
    shortfall: Bound
    width: int  # how many names an end gives

    def chain(self) -> Chain:
        return Chain([moves_along(edges) for edges in self.edges])

    def any_end(self) -> Values:
        """Bounds on each reported name, for a chance that is not known to come to any one end."""
        if self.shortfall:
            return (replace(UNKNOWN, shortfall=self.shortfall),) * self.width
        return tuple(map(_covering, zip(*self.ends.values(), strict=True)))


def _covering(values: Sequence[Result]) -> Result:
    """One value that stands for all of `values`: that value if they agree, or else bounds."""
    amounts = [each for each in values if isinstance(each, int | Fraction | Bounds)]
    if len(amounts) < len(values):
        return values[0] if len(set(values)) == 1 else UNKNOWN
    if all(map(is_truth, amounts)):
        return values[0] if len(set(values)) == 1 else Bounds.unknown_condition()
    tails = [each for each in amounts if isinstance(each, Bounds)]
    numbers = [each for each in amounts if not isinstance(each, Bounds)]
    covered = tails + [as_bounds(end(numbers)) for end in (min, max) if numbers]
    low, high = min(each.low for each in covered), max(each.high for each in covered)
    return derived_bounds(low, high, *covered, shortfall=inf)


def moves_along(edges: Sequence[Edge]) -> Moves | None:
    """A state's `edges` as a chain's moves, without their gains. None if it has none."""
    weights: dict[int, int] = {}
    for to, _, weight in edges:
        weights[to] = weights.get(to, 0) + weight
    return (weights, sum(weights.values())) if weights else None


class TooManyStates(TooMuchWork):
    def __init__(self, mechanic: str, states: int, unfinished: Fraction | None) -> None:
        chance = ""
        if unfinished and unfinished < 1:
            chance = f", and {percentage(unfinished)} of the time it goes past them"
        self.advice = (
            f"has over {states:,} states{chance}. If its state can grow without limit, it may "
            'never end: give it a limit in "until", such as "or rounds == 100". Otherwise use '
            "smaller numbers, or allow more with --budget 10."
        )
        self.mechanic = mechanic
        super().__init__()

    def point_at(self, origin: Origin) -> None:
        self.problems = (Problem(f'"{self.mechanic}" {self.advice}', origin.place),)


def percentage(chance: Fraction) -> str:
    """A chance for a message. One that is only near 0 or 1 never reads as 0% or 100%.

    >>> [percentage(Fraction(1, n)) for n in (1, 3, 10**9)], percentage(1 - Fraction(1, 10**9))
    (['100%', '33.3%', 'under 0.01%'], 'over 99.9%')
    """
    if chance < Fraction(1, 10_000):
        return "under 0.01%"
    return "over 99.9%" if Fraction(999, 1000) < chance < 1 else f"{100 * float(chance):.3g}%"


class Explorer:
    """The states of `rounds`, told apart only by what the `asked` names need.

    `names` are those that a state holds, `tallies` those that its edges add to, and `reported`
    those that an end gives. `key` is equal wherever the same rounds are written.
    """

    def __init__(
        self, rounds: Rounds, carried: Sequence[Result], asked: Sequence[str], depth: Depth
    ) -> None:
        self.names, self.tallies = rounds.needed_for(asked)
        self.reported = [name for name in asked if name not in self.tallies]
        variables = [rounds.variables[name] for name in (*self.names, *self.tallies)]
        self.rounds, self.carried = rounds, tuple(carried)
        self.given = [*rounds.carried, *(each.node for each in variables)]
        # A plan needs at least one value, and rounds such as "until: d6 == 1" have no state.
        self.starts = [each.start for each in variables] or [0]
        self.nexts = [each.next for each in variables] or [0]
        values = [*self.starts, *self.nexts, rounds.until]
        self.depth = Depth(depth.reach, depth.bits) if _may_have_tails(values) else Depth(1, 0)
        graph = FlatGraph(values, self.given)
        self.size = len(graph.instructions)
        written = (*graph.instructions, *graph.results, *self.names)
        self.key: Hashable = (written, self.carried, tuple(asked), self.depth)

    def space(self) -> StateSpace:
        return remember(
            (Explorer, self.key), self._explore, lambda space: _STATE_BYTES * len(space.edges)
        )

    def _explore(self) -> StateSpace:
        search = _Search(self)
        try:
            return search.run()
        except TooMuchWork:
            if search.followed < _FIRST_CHECK:
                raise
            raise TooManyStates(self.rounds.name, *search.progress()) from None


class _Search:
    """Finds the states breadth first, so that if it must stop, those left are the furthest."""

    def __init__(self, explorer: Explorer) -> None:
        rounds, depth = explorer.rounds, explorer.depth
        self._start = RoundPlan(explorer.starts, rounds.carried, depth)
        self._next = RoundPlan(explorer.nexts, explorer.given, depth)
        self._until = Plan(FlatGraph([rounds.until], explorer.given), depth)
        self._cost = 140 + 4 * explorer.size
        self._carried, self._size = explorer.carried, len(explorer.names)
        self._no_gains = (0,) * len(explorer.tallies)
        self._reported = [explorer.names.index(name) for name in explorer.reported]
        read = nodes_under(*explorer.nexts)
        nodes = [rounds.variables[name].node for name in explorer.names]
        self._read_by_next = [at for at, node in enumerate(nodes) if node in read]
        graphs = nodes_under(*explorer.starts, *explorer.nexts, rounds.until)
        operands = [value for node in graphs for value in node.inputs]
        self._written = [1, *explorer.carried, *explorer.starts, *operands]
        self._values: list[Values] = [()]
        self._edges: list[list[Edge]] = [[]]
        self._rarity = [0.0]  # in bits, of the way by which each state was first reached
        self._numbers: dict[Values, int] = {}
        self._alike: dict[Hashable, int] = {}
        self._until_odds: dict[int, Distribution[Outcome]] = {}  # of the states in the queue
        self._end_numbers: dict[Values, int] = {}
        self._queue: list[int] = []
        self._shortfall: Bound = 0
        self._last_check: tuple[int, Fraction] | None = None
        self.followed = 0

    def run(self) -> StateSpace:
        self._edges[START] = self._edges_to(self._start.distribution(self._carried), 0, 1)
        next_check, paid_before = _FIRST_CHECK, work_in_parts()
        for state in self._queue:  # which grows meanwhile
            if self.followed == next_check:
                next_check *= 4
                if self._is_rest_rare():
                    self._shortfall = self._shortfall or inf
                    break
            self._edges[state] = self._follow(state)
            # The cache keeps some of that work as parts, which have budgets of their own. Count
            # it here as well, or a state that grows without limit would use up all of them.
            if not can_afford(work_in_parts() - paid_before):
                raise TooMuchWork
            self.followed += 1
        if self._start.is_simulated or self._next.is_simulated or self._until.samples:
            raise Mistake("These rounds use a fight that is too big to work out exactly.")
        ends = {number: values for values, number in self._end_numbers.items()}
        return StateSpace(self._values, self._edges, ends, self._shortfall, len(self._reported))

    def progress(self) -> tuple[int, Fraction | None]:
        """A number of states, and the chance of going past them if that is known."""
        return self._last_check or (self.followed // 1000 * 1000, None)

    def _follow(self, state: int) -> list[Edge]:
        """The edges from a state: to an end if "until" holds, and to the next states if not."""
        spend(self._cost)
        values = self._values[state]
        given = (*self._carried, *values, *self._no_gains)
        until = self._until_odds.pop(state)
        stops, goes_on = until.weights.get(True, 0), until.weights.get(False, 0)
        edges, scale = [], 1
        if goes_on:
            following = self._next.distribution(given)
            rarity = self._rarity[state] + log2(until.total) - log2(goes_on)
            edges, scale = self._edges_to(following, rarity, goes_on), following.total
        if stops:
            end = tuple(values[at] for at in self._reported)
            if end not in self._end_numbers:
                self._end_numbers[end] = self._add(end, 0)
            edges.append(Edge(self._end_numbers[end], self._no_gains, stops * scale))
        for undecided, weight in until.inexact.items():
            self._shortfall = max(self._shortfall, undecided.shortfall or inf)
            edges.append(Edge(self._add(values, 0), self._no_gains, weight * scale))
        return edges

    def _edges_to(self, following: Distribution[Values], rarity: float, scale: int) -> list[Edge]:
        """An edge for each outcome of `following`, with its weight times `scale`."""
        following.charge(12)
        numbers, size, edges = self._numbers, self._size, []
        for outcome, weight in following.weights.items():
            values, gains = outcome[:size], outcome[size:] if self._no_gains else ()
            if (to := numbers.get(values)) is None:
                rarer = rarity + log2(following.total) - log2(weight)
                to = numbers[values] = self._state(values, rarer)
            if gains:
                _raise_mistakes(gains)
            edges.append(Edge(to, cast("tuple[Amount, ...]", gains), weight * scale))
        return edges

    def _state(self, values: Values, rarity: float) -> int:
        """The number of a state, which it shares with any that must go on and end as it does.

        So a name that only "until" reads, such as the last roll, does not multiply the states.
        """
        _raise_mistakes(values)
        spend(60)
        until = self._until.distribution((*self._carried, *values, *self._no_gains))
        matters = [
            *(self._read_by_next if False in until.weights else ()),
            *(self._reported if True in until.weights else ()),
        ]
        key = (tuple(until.weights.items()), *(values[at] for at in matters))
        if key not in self._alike:
            state = self._alike[key] = self._add(values, rarity)
            self._until_odds[state] = until
            self._queue.append(state)
        return self._alike[key]

    def _add(self, values: Values, rarity: float) -> int:
        self._values.append(values)
        self._edges.append([])
        self._rarity.append(rarity)
        return len(self._values) - 1

    def _is_rest_rare(self) -> bool:
        """Whether the states that are not yet followed are too rare to matter.

        It raises if their chance is hardly falling and their numbers have run away.
        """
        rest = self._queue[self.followed :]
        if min(self._rarity[state] for state in rest) < _RARE_BITS:
            return False
        chain = Chain([moves_along(edges) for edges in self._edges])
        ends = chain.rounded(lambda solver: solver.ends(AT_START))
        unfinished = 1 - sum(ends[end] for end in ends.keys() - rest)
        earlier, self._last_check = self._last_check, (self.followed, Fraction(unfinished))
        if unfinished * 2**_RARE_BITS < 1:
            return True
        if earlier and unfinished * _LEAST_FALL > earlier[1] and self._has_run_away(rest):
            raise TooMuchWork
        return False

    def _has_run_away(self, states: Sequence[int]) -> bool:
        """Whether each has a number far past all that are written, and so past any limit."""
        far = _FAR * _largest(self._written)
        return all(_largest(self._values[state]) > far for state in states)


def _largest(values: Iterable[object]) -> Number:
    numbers: list[Number] = [each for each in values if isinstance(each, Number)]
    return max([0, *numbers, *(-each for each in numbers)])


def _raise_mistakes(values: Values) -> None:
    for value in values:
        if isinstance(value, Mistake):
            raise value


def _may_have_tails(values: Sequence[Value]) -> bool:
    return any(
        isinstance(node, Draw)
        or any(isinstance(each, Bounds) for each in node.inputs)
        or (isinstance(node, Term) and node.explodes)
        for node in nodes_under(*values)
    )
