"""Where an absorbing Markov chain ends, and how often it visits each state on the way.

The states are taken one strongly connected part at a time. Inside a part they are eliminated one
by one, as in Gaussian elimination, until each leads only to later ones. A chance can then be
pushed from the start to the ends in a single pass.

It is all done in fractions, or, if those grow too long, in decimals that are always rounded down.
No chance is ever taken from another, so each decimal is a proven lower bound.

>>> ruin = Chain([None, ({0: 1, 2: 2}, 3), ({1: 1, 3: 2}, 3), None])
>>> ruin.solved(lambda solver: solver.ends({1: Fraction(1)}))
{0: Fraction(3, 7), 3: Fraction(4, 7)}
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from decimal import MAX_EMAX, MIN_EMIN, ROUND_FLOOR, Context, Decimal, localcontext
from fractions import Fraction
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from math import inf
from typing import Generic, TypeVar

from ..bounds import Bound
from ..budget import TooMuchWork, can_afford, portion, spend
from ..reachability import strongly_connected
from .long_fractions import fraction_cost, unreduced_sum

Moves = tuple[Mapping[int, int], int]
"""The weight of each state that can come next, and their total."""

Chances = Mapping[int, Fraction]
"""A chance, or any other amount, at each of some states."""

MOST_BITS = 12_000  # in an exact chance
_ROUNDING_DOWN = Context(prec=76, rounding=ROUND_FLOOR, Emin=MIN_EMIN, Emax=MAX_EMAX)
_NEGLIGIBLE = Decimal("1e-150")  # as a fraction, a smaller decimal would be long to no purpose

_Number = TypeVar("_Number", Fraction, Decimal)
_Result = TypeVar("_Result")


class Chain:
    """States are numbered from 0. One whose moves are None is an end.

    `traps` are the states from which there is no way out of their own part. They count as ends.
    """

    def __init__(self, moves: Sequence[Moves | None]) -> None:
        self.moves = {state: each for state, each in enumerate(moves) if each}
        spend(sum(15 + 2 * len(weights) for weights, _ in self.moves.values()))
        self.parts: list[list[int]] = []  # each comes before those that it leads to
        self.traps: list[int] = []
        leads = {state: weights for state, (weights, _) in self.moves.items()}
        for part in reversed(list(strongly_connected(leads))):
            inside = set(part)
            if all(inside.issuperset(self.moves[state][0]) for state in part):
                self.traps += part
            else:
                self.parts.append(part)
        for state in self.traps:
            del self.moves[state]

    def solved(
        self, task: Callable[[ExactSolver | RoundedSolver], _Result], percent: int = 72
    ) -> _Result:
        """`task`, done exactly if `percent` of the budget allows, or else by lower bounds."""
        with suppress(TooMuchWork), portion(percent):
            return task(ExactSolver(self))
        return self.rounded(task)

    def rounded(self, task: Callable[[RoundedSolver], _Result]) -> _Result:
        with localcontext(_ROUNDING_DOWN):
            return task(self._rounded_solver)

    @cached_property
    def _rounded_solver(self) -> RoundedSolver:
        return RoundedSolver(self)


class _Solver(ABC, Generic[_Number]):
    """A chain with its states eliminated, in the order of `_onward`.

    When its turn comes, a state has the chance `_leaving` of not coming straight back to itself.
    `_onward` is where it then goes, and `_backward` the chance that each later state leads to it.
    """

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        self._ratio: Callable[[int, int], _Number] = lru_cache(None)(self._divided)
        self._zero: _Number = self._ratio(0, 1)
        self._leaving: dict[int, _Number] = {}
        self._onward: dict[int, dict[int, _Number]] = {}
        self._backward: dict[int, dict[int, _Number]] = {}
        for part in chain.parts:
            if len(part) == 1:
                self._skip_repeats(part[0])
            else:
                self._eliminate(part)

    @abstractmethod
    def _divided(self, numerator: int, denominator: int) -> _Number: ...

    @abstractmethod
    def _cost(self, number: _Number, *, both_long: bool = False) -> int:
        """The work of multiplying `number` by another, and adding the product to a third."""

    @abstractmethod
    def _fractions(self, amounts: Mapping[int, _Number]) -> dict[int, Fraction]: ...

    @abstractmethod
    def _pushed(self, start: Chances, *, ends_only: bool) -> dict[int, _Number]:
        """How much of `start` arrives at each state, along the ways onward."""

    def ends(self, start: Chances) -> dict[int, Fraction]:
        """How much of `start` comes to each end."""
        return self._fractions(self._pushed(start, ends_only=True))

    def ends_and_visits(self, start: Chances) -> tuple[dict[int, Fraction], dict[int, Fraction]]:
        """`ends`, and the average number of moves that are made from each state."""
        arrived = self._pushed(start, ends_only=False)
        visits: dict[int, _Number] = {}
        for state in reversed(self._onward):
            amount = arrived.get(state, self._zero)
            if returns := self._backward.get(state):
                amount += sum((visits[later] * each for later, each in returns.items()), self._zero)
                spend(len(returns) * self._cost(amount, both_long=True))
            visits[state] = amount / self._leaving[state]
        ends = {state: amount for state, amount in arrived.items() if state not in visits}
        return self._fractions(ends), self._fractions(visits)

    def _skip_repeats(self, state: int) -> None:
        """Eliminate a state that is a part by itself: it only repeats until it leaves."""
        weights, total = self.chain.moves[state]
        leaving = total - weights.get(state, 0)
        spend(10 + 2 * len(weights))
        # A divisor is rounded up, by rounding its negative down.
        self._leaving[state] = -self._ratio(-leaving, total)
        self._onward[state] = {
            to: self._ratio(weight, leaving) for to, weight in weights.items() if to != state
        }

    def _eliminate(self, part: list[int]) -> None:
        """Eliminate each state of `part`, by rerouting the moves into it to where it leads."""
        rows: dict[int, dict[int, _Number]] = {}
        sources: dict[int, set[int]] = defaultdict(set)
        for state in part:
            weights, total = self.chain.moves[state]
            rows[state] = {to: self._ratio(weight, total) for to, weight in weights.items()}
            for to in weights:
                sources[to].add(state)

        def work(state: int) -> int:
            return len(sources[state]) * len(rows[state])

        # Taking the state with the least work first (Markowitz's rule) keeps the rows short.
        waiting = sorted((work(state), state) for state in part)
        while waiting:
            steps, state = heappop(waiting)
            if state not in rows or steps != work(state):
                continue
            row = rows.pop(state)
            leaving = self._leaving[state] = -(row.pop(state, self._zero) - 1)
            # Neither the work nor the numbers will shrink until the last rows, so look ahead.
            cost = steps * self._cost(max(row.values()), both_long=True)
            if not can_afford(cost * len(rows) // 3):
                raise TooMuchWork
            spend(100 + 15 * len(row) + cost)
            onward = self._onward[state] = {to: each / leaving for to, each in row.items()}
            later = sources.pop(state) - {state}
            backward = self._backward[state] = {each: rows[each].pop(state) for each in later}
            for source, chance in backward.items():
                _add_scaled(rows[source], onward, chance)
            for to in onward:
                sources[to] |= later
                sources[to].discard(state)
            for changed in later | (onward.keys() & rows.keys()):
                heappush(waiting, (work(changed), changed))


class ExactSolver(_Solver[Fraction]):
    def _divided(self, numerator: int, denominator: int) -> Fraction:
        return Fraction(numerator, denominator)

    def _cost(self, number: Fraction, *, both_long: bool = False) -> int:
        bits = number.denominator.bit_length()
        if bits > MOST_BITS:
            raise TooMuchWork
        return fraction_cost(bits) * (2 if both_long else 1)

    def _fractions(self, amounts: Mapping[int, Fraction]) -> dict[int, Fraction]:
        return dict(amounts)

    def _pushed(self, start: Chances, *, ends_only: bool) -> dict[int, Fraction]:
        """Fractions are left unreduced on the way, since reducing them is most of their cost."""
        arrived = {state: amount.as_integer_ratio() for state, amount in start.items()}
        for state, onward in self._onward.items():
            if state not in arrived:
                continue
            top, bottom = arrived.pop(state) if ends_only else arrived[state]
            if (bits := bottom.bit_length()) > MOST_BITS:
                raise TooMuchWork
            is_eliminated = state in self._backward  # then its chances are long, and much cancels
            spend(len(onward) * (2 * fraction_cost(bits) if is_eliminated else 8 + bits // 150))
            for to, chance in onward.items():
                share = top * chance.numerator, bottom * chance.denominator
                share = unreduced_sum(arrived[to], share) if to in arrived else share
                arrived[to] = Fraction(*share).as_integer_ratio() if is_eliminated else share
        spend(sum(fraction_cost(bottom.bit_length()) // 2 for _, bottom in arrived.values()))
        return {state: Fraction(*amount) for state, amount in arrived.items()}


class RoundedSolver(_Solver[Decimal]):
    def _divided(self, numerator: int, denominator: int) -> Decimal:
        return Decimal(numerator) / denominator

    def _cost(self, number: Decimal, *, both_long: bool = False) -> int:
        return 4

    def _fractions(self, amounts: Mapping[int, Decimal]) -> dict[int, Fraction]:
        spend(25 * len(amounts))
        return {at: Fraction(each) for at, each in amounts.items() if abs(each) > _NEGLIGIBLE}

    def _pushed(self, start: Chances, *, ends_only: bool) -> dict[int, Decimal]:
        arrived = {at: self._divided(*amount.as_integer_ratio()) for at, amount in start.items()}
        for state, onward in self._onward.items():
            if state in arrived:
                spend(5 + 4 * len(onward))
                _add_scaled(arrived, onward, arrived.pop(state) if ends_only else arrived[state])
        return arrived

    def most_moves(self) -> Mapping[int, Bound]:
        """From each state, an upper bound on the average number of moves to an end.

        If each move lowers an estimate by `least` or more on average, the moves still to come are
        at most the estimate over `least`. That proves it, however the estimate was rounded.
        """
        estimate = dict.fromkeys(self._onward, Decimal(1))
        zero = self._zero
        for state, leaving in self._leaving.items():
            estimate[state] /= leaving
            _add_scaled(estimate, self._backward.get(state, {}), estimate[state])
        for state, onward in reversed(self._onward.items()):
            spend(20 + 12 * len(onward))
            estimate[state] += sum((estimate.get(to, zero) * onward[to] for to in onward), zero)
        least = min(
            estimate[state]
            + sum((-w * estimate.get(to, zero) for to, w in to_each.items()), zero) / total
            for state, (to_each, total) in self.chain.moves.items()
        )
        if least <= 0:
            return dict.fromkeys(estimate, inf)
        return self._fractions({state: -(-each / least) for state, each in estimate.items()})


def _add_scaled(into: dict[int, _Number], amounts: Mapping[int, _Number], scale: _Number) -> None:
    for at, amount in amounts.items():
        into[at] = into[at] + amount * scale if at in into else amount * scale
