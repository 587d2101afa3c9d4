"""Listing the values of some rounds' tallies one by one, as far as a depth asks."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import ceil, inf, lcm
from operator import add

from ..bounds import Bound, Bounds, Number, as_bounds, times
from ..budget import TooMuchWork, multiplication_cost, spend
from ..operations import Amount
from ..tails import Depth
from .chains import Chain, Moves
from .long_fractions import exact_sum, fraction_cost
from .states import AT_START, START, StateSpace

_MOST_EXACT_BITS, _ROUNDED_BITS = 4000, 400  # in the chances of a round

Totals = tuple[Amount, ...]
"""The value of each tally."""

Listing = Mapping[tuple[int, Totals], Fraction]
"""The chance of some states, each with its totals."""


class TooManyRounds(TooMuchWork):
    def __init__(self, *, is_endless: bool) -> None:
        self.advice = (
            'has a state that can grow without limit. Give it one in "until", such as '
            '"or rounds == 100", or ask for a chance, as in "chance(….rounds <= 20)".'
            if is_endless
            else "goes on too long to list every way that it can end. Ask for an average, or a "
            'chance such as "chance(….rounds <= 20)", or allow more with --budget 10.'
        )
        super().__init__()


class Tally:
    """What the moves of a chain do to one tally, which is at `position` in each edge's gains.

    The first move gives its starting value, whose least and most are in `first`. `largest` and
    `degree` are a moment bound on any one gain. It `counts_rounds` if it is just the number of
    rounds, and `has_limit` if no move that can come round again changes it.
    """

    def __init__(self, space: StateSpace, chain: Chain, position: int) -> None:
        gains = [
            as_bounds(gain)
            for gain in {edge.gains[position] for edges in space.edges[1:] for edge in edges}
        ]
        starts = [as_bounds(edge.gains[position]) for edge in space.edges[START]]
        self.position = position
        self.can_rise = any(gain.high > 0 for gain in gains)
        self.can_fall = any(gain.low < 0 for gain in gains)
        self.first = min(each.low for each in starts), max(each.high for each in starts)
        self.largest = max(each.moment_scale for each in (*gains, *starts))
        self.degree = max(each.moment_degree for each in (*gains, *starts))
        self.has_mean = all(each.mean is not None for each in (*gains, *starts))
        self.counts_rounds = self.first == (0, 0) and all(
            edge.gains[position] == bool(space.edges[edge.to])
            for edges in space.edges[1:]
            for edge in edges
            if space.edges[edge.to] or edge.to in space.ends
        )
        self.has_limit = not any(
            edge.gains[position] != 0 and edge.to in inside
            for inside in map(set, chain.parts)
            for state in inside
            for edge in space.edges[state]
        )

    def is_past(self, total: Amount, limit: Bound) -> bool:
        if isinstance(total, Bounds):
            return True
        return (self.can_rise and total >= limit) or (self.can_fall and -total >= limit)

    def shift(self, totals: Iterable[Amount], left_over: Fraction, error: Number) -> Number:
        """How far to move a sum that may be out by `error`, so that it errs on the closed side.

        The chance that is `left_over` is counted there too, and may be in the sum already.
        """
        if self.can_rise and self.can_fall:
            return 0
        ends = (end for total in map(as_bounds, totals) for end in (total.low, total.high))
        slack = error + left_over * max(
            [0, *(max(e, -e) for e in ends if not isinstance(e, float))]
        )
        return slack if self.can_fall else -slack

    def rest(self, totals: Iterable[Amount], chance: Fraction, most_moves: Bound) -> Bounds:
        """Bounds on where it can go from `totals`, given some event that has this `chance`.

        From any state, the rounds end within twice `most_moves` at least half the time. So they
        have a geometric tail, which an event can push back only by the logarithm of its chance.
        """
        known = [as_bounds(total) for total in totals]
        rarity = ceil(1 / chance)
        spans = 3 * rarity if self.degree else rarity.bit_length() + 2
        scale = times(times(2 * spans, most_moves), self.largest)
        return Bounds(
            -inf if self.can_fall else min(each.low for each in known),
            inf if self.can_rise else max(each.high for each in known),
            moment_scale=scale if isinstance(scale, float) else ceil(scale),
            moment_degree=self.degree + 1,
        )


class TallyLists:
    """Runs a chain with the tallies as part of its state, until they pass a limit."""

    def __init__(self, space: StateSpace, chain: Chain, tallies: Sequence[Tally]) -> None:
        self.space, self.chain, self.tallies = space, chain, tallies

    def to_depth(self, depth: Depth) -> Listing:
        """Each state and totals at which the rounds end, or are still going when the list stops."""
        is_count = len(self.tallies) == 1 and self.tallies[0].counts_rounds
        try:
            return self._round_by_round(depth) if is_count else self._far_enough(depth)
        except TooMuchWork:
            raise TooManyRounds(is_endless=self.space.shortfall == inf) from None

    def still_going(self, listed: Listing) -> Listing:
        return {node: chance for node, chance in listed.items() if self.space.edges[node[0]]}

    def _lists_all(self, depth: Depth) -> bool:
        return bool(depth.bits) and all(each.has_limit for each in self.tallies)

    def _round_by_round(self, depth: Depth) -> Listing:
        """As `_far_enough`, but quicker, for a tally that is the number of rounds.

        The chances are integer weights over one total. If they grow long, they are rounded down.
        """
        edges, chain = self.space.edges, self.chain
        common = lcm(*{total for _, total in chain.moves.values()})
        listed: dict[tuple[int, Totals], Fraction] = {}
        going, total, done, is_rounded = {START: 1}, 1, -1, False
        while going and (
            done < depth.reach
            or self._lists_all(depth)
            or sum(going.values()) << depth.bits > total
        ):
            earlier, going = going, defaultdict(int)
            ended: dict[int, int] = defaultdict(int)
            each_move = 2 + multiplication_cost(total.bit_length() + 100, common.bit_length() + 30)
            for state, weight in earlier.items():
                moves, own_total = chain.moves[state]
                spend(3 + len(moves) * each_move)
                scaled = weight * (common // own_total)
                for to, share in moves.items():
                    (going if edges[to] else ended)[to] += scaled * share
            total *= common
            spend(50 + len(ended) * fraction_cost(total.bit_length()))
            listed |= {(end, (done,)): Fraction(weight, total) for end, weight in ended.items()}
            done += 1
            if is_rounded := is_rounded or total.bit_length() > _MOST_EXACT_BITS:
                rounded = {at: (weight << _ROUNDED_BITS) // total for at, weight in going.items()}
                going = {at: each for at, each in rounded.items() if each}
                total = 1 << _ROUNDED_BITS
        return listed | {(state, (done,)): Fraction(going[state], total) for state in going}

    def _far_enough(self, depth: Depth) -> Listing:
        """`_listed`, with a limit that is past the depth's reach and leaves the rest rare."""
        limit = inf if self._lists_all(depth) else depth.reach
        while True:
            going = self.still_going(listed := self._listed(limit))
            rest = exact_sum(going.values())
            rarity = rest.denominator.bit_length() - rest.numerator.bit_length() - 1
            if not rest or not depth.bits or rarity >= depth.bits or limit == inf:
                return listed
            if all(Bounds in map(type, totals) for _, totals in going):
                return listed  # all that is left is the dice's own tails
            # Chances fall off geometrically, so aim straight for the rarity that is wanted.
            limit = ceil(limit * min(4, max(1.2, 1.05 * depth.bits / max(1, rarity)))) + 1

    def _listed(self, limit: Bound) -> Listing:
        """The chance of each state and totals where the rounds end, or a tally passes `limit`."""
        nodes: list[tuple[int, Totals]] = [(START, (0,) * len(self.tallies))]
        numbers: dict[tuple[int, Totals], int] = {}
        moves: list[Moves | None] = []
        for state, totals in nodes:  # which grows meanwhile
            edges = self.space.edges[state]
            is_past = any(each.is_past(totals[each.position], limit) for each in self.tallies)
            if not edges or (is_past and state != START):
                moves.append(None)
                continue
            spend(30 + 10 * len(edges))
            weights: dict[int, int] = defaultdict(int)
            for to, gains, weight in edges:
                node = to, tuple(map(add, totals, gains))
                if node not in numbers:
                    numbers[node] = len(nodes)
                    nodes.append(node)
                weights[numbers[node]] += weight
            moves.append((weights, sum(weights.values())))
        ends = Chain(moves).solved(lambda solver: solver.ends(AT_START))
        return {nodes[end]: chance for end, chance in ends.items()}
