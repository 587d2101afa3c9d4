"""Exploding dice. Their rare long runs are not cut off, but kept as one outcome: an open tail."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from math import ceil, inf
from typing import NamedTuple

from .bounds import Bounds, as_bounds
from .budget import multiplication_cost, spend
from .combine import add, sum_of
from .distribution import Distribution, certain, mix
from .operations import Amount, multiply


class Depth(NamedTuple):
    """How far to unroll a tail, which is to list its outcomes one by one.

    It is unrolled past the total `reach`, and until the rest is rarer than 2**-`bits`. With
    `for_mean_only`, outcomes may be merged so long as their average stays the same.
    """

    reach: int
    bits: int
    for_mean_only: bool = False


def extra_rolls(count: int, chance: Fraction, least: int, bits: int) -> Distribution[Amount]:
    """How many more dice `count` dice bring, if every die brings another with this `chance`.

    This is the negative binomial distribution. The numbers below `least` are listed, and more
    until the tail is rarer than 2**-`bits`. One d6! brings none, one, or "two or more":

    >>> list(extra_rolls(1, Fraction(1, 6), least=2, bits=0).weights.values())
    [30, 5, 1]
    """
    again, faces = chance.numerator, chance.denominator
    spend(count, count * faces.bit_length() // 100)
    # The chance of k extra dice is ways[k] / faces ** (count + k), and the tail's is rest / total.
    ways = [(faces - again) ** count]
    total = faces**count
    rest = total - ways[0]
    while len(ways) < least or rest << bits > total:
        spend(25, total.bit_length())
        ways.append(ways[-1] * again * (count + len(ways) - 1) // len(ways))
        total *= faces
        rest = rest * faces - ways[-1]
    spend(len(ways) * multiplication_cost(total.bit_length(), total.bit_length() // 4))
    scale, listed = 1, 0
    for extra in reversed(range(len(ways))):  # bring every weight over the same total
        ways[extra] *= scale
        listed += extra * ways[extra]
        scale *= faces
    # The tail's mean is what the listed numbers leave of the whole mean, count * p / (1 - p).
    mean = Fraction(count * again * total - listed * (faces - again), rest * (faces - again))
    # Rolls are memoryless, so the extra dice still to come are at most a fresh pool's. That bounds
    # the tail's moments.
    moment_scale = len(ways) + count * faces // (faces - again) + 1
    weights: dict[Amount, int] = dict(enumerate(ways))
    weights[Bounds.tail(len(ways), mean=mean, moment_scale=moment_scale)] = rest
    return Distribution(weights, total)


def open_ended_sum(
    stop: Distribution[Amount],
    again: Distribution[Amount],
    chance: Fraction,
    count: int,
    depth: Depth,
) -> Distribution[Amount]:
    """The sum of `count` exploding dice.

    With this `chance`, which is below 1, a roll is from `again` and brings another. Otherwise it
    is from `stop`. So the sum is `count` rolls of `stop`, plus `extra_rolls` rolls of `again`.

    >>> d2 = open_ended_sum(certain(1), certain(2), Fraction(1, 2), 1, Depth(reach=4, bits=0))
    >>> d2.exact, [tail.low for tail in d2.inexact], d2.mean()
    ({1: 2, 3: 1}, [5], 3)
    """
    last_rolls = sum_of(stop, count)
    if 0 in again.weights:  # skip the rolls that add nothing, or the tail would never leave 0
        nothing = chance * Fraction(again.weights[0], again.total)
        chance, again = (chance - nothing) / (1 - nothing), again.given(lambda face: face != 0)
    if not chance or not count:
        return last_rolls
    each = again.hull()
    least_gain = max(each.low, -each.high)
    least = ceil(depth.reach / Fraction(least_gain)) if least_gain > 0 else 1
    extra = extra_rolls(count, chance, least, depth.bits)
    if each.low == each.high:
        return add(last_rolls, extra.map_with(multiply, after=[each.low]))
    parts: list[tuple[Distribution[Amount], int]] = []
    so_far: Distribution[Amount] = certain(0)
    for rolls, weight in extra.weights.items():
        if isinstance(rolls, Bounds):
            parts.append((certain(sum_of_many(rolls, each)), weight))
        else:
            parts.append((so_far, weight))
            so_far = add(so_far, again)
    return add(last_rolls, mix(parts))


def sum_of_many(count: Bounds, each: Bounds) -> Bounds:
    """The sum of `count` rolls of `each`, which must be independent of `count`.

    By Wald's identity its mean is the product of theirs.
    """
    mean = None if count.mean is None or each.mean is None else count.mean * each.mean
    total = as_bounds(count * each)
    # Unrolling further decides a comparison only if every roll moves the sum the same way.
    moves_away = each.low > 0 or each.high < 0
    return replace(total, mean=mean, shortfall=total.shortfall if moves_away else inf)
