"""Loops and recursion, which may go on for ever.

What cannot be summed exactly is followed only up to a horizon, and is unknown beyond it. So in
`accumulate x := d6 while x = 6` with a horizon of 4 rounds, the rolls that have four sixes or more
are unknown. `follow` moves the horizon out until the unknown part is rare enough.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from fractions import Fraction
from math import ceil, inf

from ..dice.budget import TooMuchWork, portion, spend
from ..dice.distribution import Distribution, as_amounts, certain, tally
from ..dice.tails import Depth, open_ended_sum
from ..problems import Mistake
from .distributions import united
from .trampoline import Task
from .values import Overflow, Value, is_unknown, unknown
from .views import View, adds_up

FINITE_CALLS = 200
"""Recursion that ends within this many nested calls is followed to its end."""

_DEEP_CALLS = 16  # too much work at this depth is taken as a sign of endless recursion
_ROUNDING_BITS = 64  # kept beyond the precision that was asked for, when weights are rounded
_ENDLESS_SUMMARIES = ("", "sum", "count", "minimal", "maximal")  # these can grow at every round
_SPARE_BITS = 6  # of precision, since one result may gather the unknown parts of many loops
_SUMS_PER_ROUND = 12  # a sum is this much cheaper than a collection, so it is followed further

_Work = Task[Distribution[Value], Distribution[Value]]


class _MayNotEnd(Exception):
    """Recursion has come back to the same call, or gone very deep."""


class Horizon:
    """How far one attempt at the odds follows loops and calls, and whether that was far enough.

    Loops are followed for `rounds` rounds. With `limits_calls`, so are nested calls, and
    `calls_left` counts down. Otherwise it is None, and recursion is expected to end by itself.
    """

    def __init__(self, depth: Depth, rounds: int, *, limits_calls: bool) -> None:
        self.depth, self.rounds = depth, rounds
        self.calls_left = rounds if limits_calls else None
        self.cut_a_call = self.cut_a_loop = False
        self._has_other_unknowns = False  # besides the calls past the horizon
        self._calls: set[Hashable] = set()

    def call(self, call: Hashable, body: _Work) -> _Work:
        """The odds of `body`, or unknown if it is past the horizon. `call` identifies it."""
        if self.calls_left is None:
            return (yield from self._finite_call(call, body))
        self._calls.add(call)
        if not self.calls_left:
            self.cut_a_call = True
            return certain(unknown())
        self.calls_left -= 1
        try:
            found = yield body
        finally:
            self.calls_left += 1
        # The shortest way to stop repeats no call. So if there was room to nest every different
        # call and still nothing stopped, nothing ever will.
        is_past_any_end = self.calls_left > len(self._calls) and not self._has_other_unknowns
        if is_past_any_end and all(map(is_unknown, found.weights)):
            raise Mistake("This calls itself without end. Give it a way to stop.")
        return self._rounded(found)

    def _rounded(self, found: Distribution[Value]) -> Distribution[Value]:
        """`found` with long weights rounded down. The chance that is lost becomes unknown.

        Otherwise their digits would double at each call. Exact odds are never rounded.
        """
        bits = self.depth.bits + _ROUNDING_BITS
        if found.total.bit_length() < 2 * bits or not any(map(is_unknown, found.inexact)):
            return found
        found.charge(8)
        weights = {each: (ways << bits) // found.total for each, ways in found.weights.items()}
        self._has_other_unknowns |= 0 in weights.values()
        weighted = [*weights.items(), (unknown(), (1 << bits) - sum(weights.values()))]
        return tally(((each, ways) for each, ways in weighted if ways), 1 << bits)

    def _finite_call(self, call: Hashable, body: _Work) -> _Work:
        """The odds of `body`, or `_MayNotEnd` on any sign that the recursion is endless."""
        if call in self._calls or len(self._calls) >= FINITE_CALLS:
            raise _MayNotEnd
        self._calls.add(call)
        is_deep = len(self._calls) == _DEEP_CALLS
        try:
            with portion(20) if is_deep else nullcontext():
                found = yield body
        except (TooMuchWork, Overflow):
            if is_deep:
                raise _MayNotEnd from None
            raise
        finally:
            self._calls.remove(call)
        return found

    def loop(self, form: str, rounds: Distribution[Value], view: View) -> Distribution[Value]:
        """The summary of a `repeat` or `accumulate` loop.

        `rounds` is the odds of one round, as pairs: whether the loop goes on, and its summary.
        """

        def summaries(goes_on: bool) -> Distribution[Value]:
            """The summaries of the rounds that go on, or of the rest. An unknown round stops."""
            found = rounds.given(lambda each: goes_on == (type(each) is tuple and each[0]))
            return found.map(lambda each: each[1] if type(each) is tuple else each)

        stop, again = summaries(False), summaries(True)
        if not stop:
            raise Mistake("This loop can never stop. Give its condition a way to end it.")
        if form == "repeat" or not again:
            return stop
        self._has_other_unknowns = True
        chance, bits = Fraction(again.total, rounds.total), self.depth.bits
        if not adds_up(view):
            earlier, was_cut = _continued_rounds(
                view, again, chance, self.rounds, bits + _SPARE_BITS
            )
            self.cut_a_loop |= was_cut
            return united(view, [earlier, stop])
        most = _SUMS_PER_ROUND * self.rounds
        spend(most, chance.denominator.bit_length() * 100)
        within_reach = int(chance**-most).bit_length() - 1
        self.cut_a_loop |= within_reach < bits
        depth = self.depth._replace(bits=min(bits, within_reach))
        return open_ended_sum(as_amounts(stop), as_amounts(again), chance, 1, depth)


def follow(attempt: Callable[[Horizon], Distribution[Value]], depth: Depth) -> Distribution[Value]:
    """Make `attempt`s with ever farther horizons, until one is as precise as `depth` asks.

    An attempt that is cut short still gives true bounds. So if the next is too much work, the last
    one is the answer.
    """
    rounds, limits_calls, reached = 4, False, 0
    best: Distribution[Value] | None = None
    while True:
        horizon = Horizon(depth, rounds, limits_calls=limits_calls)
        try:
            with portion(100 if best is None else 50):
                found = attempt(horizon)
                if best is not None:  # reducing long fractions to show them is work too
                    spend(len(found) * found.total.bit_length() ** 2 // 200_000)
        except _MayNotEnd:
            limits_calls = True
            continue
        except (TooMuchWork, Overflow) as mistake:
            if best is not None and (isinstance(mistake, TooMuchWork) or reached >= _DEEP_CALLS):
                return best
            if limits_calls and reached > FINITE_CALLS:
                message = f"This did not stop in {reached:,} nested calls. Give it a way to end."
                raise Mistake(message, mistake.problem.place) from None
            raise
        unfollowed = sum(weight for each, weight in found.inexact.items() if is_unknown(each))
        shortfall = max(
            (each.shortfall for each in found.inexact if each.shortfall != inf), default=0
        )
        best = found if unfollowed < found.total else None
        reached = rounds
        is_precise = best is not None and unfollowed << depth.bits <= found.total
        if shortfall:
            depth = depth._replace(reach=depth.reach + max(depth.reach, ceil(shortfall)))
        elif horizon.cut_a_loop or (horizon.cut_a_call and not is_precise):
            rounds += rounds // 2 if limits_calls else rounds
        else:
            return found


def _continued_rounds(
    view: View, again: Distribution[Value], chance: Fraction, rounds: int, bits: int
) -> tuple[Distribution[Value], bool]:
    """The summary of all a loop's rounds but the last, and whether `rounds` cut it short.

    Each round goes on with this `chance`, and then adds a roll of `again`. A roll that leaves the
    summary as it was need not be followed, so a summary with few values, such as the highest die,
    comes out exact. Any other is followed until going on is rarer than 2**-`bits`, and the rest is
    unknown.
    """
    hits, misses = chance.numerator, chance.denominator - chance.numerator

    def advance(state: tuple[bool, Value]) -> Distribution[tuple[bool, Value]]:
        goes_on, so_far = state
        spend(60 if goes_on else 20)
        if not goes_on:
            return certain(state)
        grown = again.map_with(view.merge, before=[so_far]).weights
        weights = {(True, each): hits * ways for each, ways in grown.items() if each != so_far}
        weights[False, so_far] = misses * again.total
        return Distribution(weights, sum(weights.values()))

    states = certain((True, view.summary.of(())))
    can_grow = any(chain.kind in _ENDLESS_SUMMARIES for chain in view.chains)
    is_cut_short = True
    for _ in range(rounds):
        states = states.bind(advance)
        going = sum(weight for (goes_on, _), weight in states.weights.items() if goes_on)
        if not going or (can_grow and going << bits <= states.total):
            is_cut_short = False
            break
    return states.map(lambda state: unknown() if state[0] else state[1]), is_cut_short
