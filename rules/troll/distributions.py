"""The odds of Troll's forms, from the odds of their independent parts."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from math import comb, inf

from ..dice.bounds import Bounds, derived_bounds
from ..dice.budget import spend
from ..dice.combine import add, combine, each_combination, sum_of
from ..dice.distribution import Distribution, as_amounts, certain, tally, uniform
from ..dice.operations import Amount
from ..dice.tails import sum_of_many
from .operators import choices_in, faces_of, operate
from .text import as_text, stacked
from .values import Text, Value, collection, elements, in_range, is_unknown, unknown
from .views import View, adds_up


def operator_odds(form: str, rolls: Sequence[Distribution[Value]]) -> Distribution[Value]:
    """One of the `OPERATORS`, on independent rolls."""
    if form not in ("+", "-") or len(rolls[0]) == len(rolls[1]) == 1:
        return each_combination(partial(operate, form), rolls, cost=14)
    return within_range(combine(form, rolls))


def within_range(totals: Distribution[Value]) -> Distribution[Value]:
    """`totals`, or an `Overflow` if one of them is past Troll's limit."""
    numbers = as_amounts(totals).numbers
    in_range(int(min(numbers, default=0)))
    in_range(int(max(numbers, default=0)))
    return totals


def chance_odds(chance: Fraction) -> Distribution[Value]:
    """The form `?0.25`, which is 1 with that chance and otherwise empty."""
    weights: dict[Value, int] = {1: chance.numerator, (): chance.denominator - chance.numerator}
    return tally(((value, ways) for value, ways in weights.items() if ways), chance.denominator)


def die_odds(form: str, sides: Distribution[Amount]) -> Distribution[Value]:
    """The odds of a `d` or a `z`, given the odds of its highest face."""

    def die(highest: Amount) -> Distribution[Value]:
        if type(highest) is not Bounds:
            return uniform(faces_of(form, int(highest)))
        if highest.low < 1 or is_unknown(highest):
            return certain(unknown())
        return certain(
            derived_bounds(faces_of(form, 1).start, highest.high, highest, shortfall=inf)
        )

    return sides.bind(die)


def choose_odds(pools: Distribution[Value]) -> Distribution[Value]:
    """The form `choose`: one element of the collection, at random."""
    return pools.bind(
        lambda dice: certain(dice) if type(dice) is Bounds else uniform(choices_in(dice))
    )


def stack_odds(
    counts: Distribution[int | Bounds], line: Distribution[Value]
) -> Distribution[Value]:
    """The form `n ' A`: the text of n rolls of A, one above another."""

    def one_above_another(top: Value, bottom: Value) -> Value:
        if Bounds in (type(top), type(bottom)):
            return unknown()
        return stacked("<|", as_text(top), as_text(bottom))

    def stack(count: int | Bounds) -> Distribution[Value]:
        if type(count) is Bounds:
            return certain(unknown())
        found: Distribution[Value] = certain(Text(()))
        for _ in range(count):
            found = each_combination(one_above_another, [found, line], cost=30)
        return found

    return counts.bind(stack)


def united(view: View, parts: Sequence[Distribution[Value]]) -> Distribution[Value]:
    """The summary of a union, from the summaries of its independent parts."""
    return reduce(partial(_merged, view), parts) if parts else certain(view.summary.of(()))


def _merged(view: View, a: Distribution[Value], b: Distribution[Value]) -> Distribution[Value]:
    spend(60)
    if adds_up(view):
        return add(as_amounts(a), as_amounts(b))
    return each_combination(view.merge, [a, b], cost=12)


def repeated(view: View, part: Distribution[Value], count: int | Bounds) -> Distribution[Value]:
    """The summary of `count` independent rolls of `part`."""
    if type(count) is Bounds:
        if not adds_up(view) or count.low < 0 or any(map(is_unknown, part.inexact)):
            return certain(unknown())
        total = sum_of_many(count, as_amounts(part).hull())
        # A tail in the part may be the count's own, and then their means do not multiply.
        return certain(replace(total, mean=None) if part.inexact else total)
    if adds_up(view):
        return sum_of(as_amounts(part), count)
    spend(count)
    return united(view, [part] * count)


def pick_odds(view: View, deck: Value, count: int | Bounds) -> Distribution[Value]:
    """The summary of `count` cards of the `deck`, drawn without putting any back.

    For each different card in turn, decide how many copies are drawn. Draws that hold as many
    cards and have the same summary are merged.
    """
    if type(deck) is Bounds or type(count) is Bounds:
        return certain(unknown())
    cards = elements(deck)
    count, left, summary = min(count, len(cards)), len(cards), view.summary
    spend(count * (1 + count // 100))
    total = comb(len(cards), count)
    draws = {(0, summary.of(())): 1}
    for card, copies in Counter(cards).items():
        left -= copies
        following: dict[tuple[int, Value], int] = defaultdict(int)
        for (held, so_far), ways in draws.items():
            for more in range(max(0, count - held - left), min(copies, count - held) + 1):
                spend(15 + more, total.bit_length())
                grown = (
                    view.merge(so_far, summary.of(collection([card] * more))) if more else so_far
                )
                following[held + more, grown] += ways * comb(copies, more)
        draws = following
    return tally(((so_far, ways) for (_, so_far), ways in draws.items()), total)
