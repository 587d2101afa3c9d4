"""The last state of some rounds, together with its tallies, such as the number of rounds.

A tally may have no limit. It is listed value by value as far as the depth asks, and the rest is an
open tail, as for an exploding die. There is one tail for each way of ending, each with its own
mean, so that a tally and the last state are right together.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import inf

from ..bounds import Bound, Bounds, Number
from ..budget import spend
from ..operations import Amount
from ..tails import Depth
from .chains import Chain, Chances, ExactSolver, RoundedSolver
from .long_fractions import common_total, exact_sum, fraction_cost
from .states import START, Ending, StateSpace
from .tally_lists import Listing, Tally, TallyLists

_NEARLY_ALL = 1 - Fraction(1, 10**72)


class Tallies:
    def __init__(self, space: StateSpace, chain: Chain) -> None:
        self.space, self.chain = space, chain
        count = len(space.edges[START][0].gains)
        self.tallies = [Tally(space, chain, position) for position in range(count)]

    def endings(self, depth: Depth) -> list[Ending]:
        """Each ending with its chance: the listed ones, their tails, and whatever is left over."""
        lists = TallyLists(self.space, self.chain, self.tallies)
        going = lists.still_going(listed := lists.to_depth(depth))
        rest = exact_sum(going.values())
        ends = self.space.ends
        found = [((*ends[end], *at), chance) for (end, at), chance in listed.items() if end in ends]
        known = rest + exact_sum(chance for _, chance in found)
        firsts = [[Bounds(*each.first)] for each in self.tallies]
        return [*found, *self._tails(going, rest), *self._unaccounted(1 - known, firsts)]

    def _tails(self, going: Listing, rest: Fraction) -> list[Ending]:
        """How the rounds end for the chances that are still `going`, which come to `rest`."""
        if not going:
            return []
        totals = [{at[each.position] for _, at in going} for each in self.tallies]
        start = _by_state((state, chance) for (state, _), chance in going.items())

        most_moves = self._most_moves

        def solve(solver: ExactSolver | RoundedSolver) -> list[Ending]:
            ends, visits = solver.ends_and_visits(start)
            # If the means are rounded, some chance must be left over to carry their error.
            is_rounded = isinstance(solver, RoundedSolver)
            kept = _NEARLY_ALL if is_rounded else 1
            ends = {end: kept * chance for end, chance in ends.items() if end in self.space.ends}
            left_over = rest - exact_sum(ends.values())
            columns, errors = [], []
            for each, so_far in zip(self.tallies, totals, strict=True):
                sums, error = self._sums(each, going, visits, solver)
                shift = each.shift(so_far, left_over, error) if is_rounded else 0
                errors.append(error + (len(ends) + 1) * max(shift, -shift))
                means = {
                    end: None if sums is None else (sums.get(end, 0) + shift) / ends[end]
                    for end in ends
                }
                columns.append(
                    [
                        replace(each.rest(so_far, ends[end], most_moves), mean=means[end])
                        for end in ends
                    ]
                )
            rows = zip(ends, zip(*columns, strict=True), strict=True)
            found = [((*self.space.ends[end], *tails), ends[end]) for end, tails in rows]
            return [*found, *self._unaccounted(left_over, totals, max(errors))]

        return self.chain.solved(solve, percent=55)

    def _sums(
        self,
        each: Tally,
        going: Listing,
        visits: Chances,
        solver: ExactSolver | RoundedSolver,
    ) -> tuple[Chances | None, Number]:
        """The tally times its chance, summed for each end; and the most that they are out by.

        Whatever is added on a move comes to each end as a chance would from the state moved to.
        """
        if not each.has_mean:
            return None, 0
        gains, losses = self._added(each, going, visits)
        # Rounding down gives bounds only on what is positive, so gains and losses go apart.
        gained, lost = solver.ends(gains), solver.ends(losses)
        sums = {end: gained.get(end, 0) - lost.get(end, Fraction(0)) for end in {*gained, *lost}}
        if isinstance(solver, ExactSolver):
            return sums, 0
        sent = exact_sum([*gains.values(), *losses.values()])
        rounded_away = sent - exact_sum([*gained.values(), *lost.values()])
        if inf in (self._most_moves, each.largest):
            return None, 0
        most = sum(chance * self._moves_from.get(state, 0) for (state, _), chance in going.items())
        moves_not_counted = Fraction(most) - exact_sum(visits.values())
        return sums, rounded_away + moves_not_counted * Fraction(each.largest)

    def _added(self, each: Tally, going: Listing, visits: Chances) -> tuple[Chances, Chances]:
        """What the tally gains and loses on arriving at each state, times the chance of that."""
        edges = self.space.edges
        weights = {state: sum(edge.weight for edge in edges[state]) for state in visits}
        total = common_total(
            [chance.denominator for chance in going.values()]
            + [count.denominator * weights[state] for state, count in visits.items()]
        )
        gains: dict[int, Number] = defaultdict(int)
        losses: dict[int, Number] = defaultdict(int)

        def arrive(state: int, share: int, gain: Amount) -> None:
            if mean := _mean(gain):
                (gains if mean > 0 else losses)[state] += share * max(mean, -mean)

        for (state, totals), chance in going.items():
            arrive(state, chance.numerator * (total // chance.denominator), totals[each.position])
        for state, count in visits.items():
            spend(8 * len(edges[state]), total.bit_length())
            share = count.numerator * (total // (count.denominator * weights[state]))
            for edge in edges[state]:
                arrive(edge.to, share * edge.weight, edge.gains[each.position])
        spend((len(gains) + len(losses)) * fraction_cost(total.bit_length()) // 2)
        gained, lost = ({at: Fraction(sums[at], total) for at in sums} for sums in (gains, losses))
        return gained, lost

    def _unaccounted(
        self, chance: Fraction, totals: Sequence[Iterable[Amount]], error: Bound = 0
    ) -> list[Ending]:
        """An ending for what was rounded away or not followed. It covers the means' `error`."""
        if not chance:
            return []
        most_moves = inf if self.space.shortfall else self._most_moves + error / chance
        tails = [
            replace(each.rest(so_far, chance, most_moves), shortfall=self.space.shortfall)
            for each, so_far in zip(self.tallies, totals, strict=True)
        ]
        return [((*self.space.any_end(), *tails), chance)]

    @cached_property
    def _moves_from(self) -> Mapping[int, Bound]:
        return self.chain.rounded(RoundedSolver.most_moves)

    @cached_property
    def _most_moves(self) -> Bound:
        return max(self._moves_from.values())


def _mean(amount: Amount) -> Number:
    return (amount.mean or 0) if isinstance(amount, Bounds) else amount


def _by_state(amounts: Iterable[tuple[int, Fraction]]) -> dict[int, Fraction]:
    summed: dict[int, Fraction] = {}
    for state, amount in amounts:
        summed[state] = summed[state] + amount if state in summed else amount
    return summed
