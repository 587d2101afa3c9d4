"""Closed forms for the commonest questions about a pool: one rank, or the sum of the best."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, repeat
from math import comb, prod
from operator import add, mul, sub
from typing import cast

from ..bounds import Bounds, ratio, times
from ..budget import multiplication_cost, spend
from ..combine import from_polynomial
from ..distribution import Distribution
from ..operations import Amount
from ..polynomials import convolve


def ranked_die(die: Distribution[Amount], count: int, rank: int) -> Distribution[Amount]:
    """The die at `rank` among `count`, where the highest has rank 0: an order statistic.

    It shows a face or less when no more than `rank` dice are above that face, which is a sum of
    binomial terms. A tail counts as the highest face.

    >>> from ..distribution import die
    >>> ranked_die(die(2), 3, rank=1)
    Distribution({1: 4, 2: 4}, 8)
    """
    bits = count * die.total.bit_length()
    terms = min(rank + 1, count - rank)
    spend(len(die) * terms * (6 + bits // 100), bits)
    total = die.total**count
    choices = [comb(count, n) for n in range(terms)]
    weights: dict[Amount, int] = {}
    up_to = before = 0
    faces: list[Amount] = [*sorted(die.numbers), *die.inexact]
    for face in faces:
        up_to += die.weights[face]
        above = die.total - up_to
        if rank < terms:  # sum whichever end of the binomial has fewer terms
            so_far = _binomial_sum(choices, count, above, up_to)
        else:
            so_far = total - _binomial_sum(choices, count, up_to, above)
        weights[face], before = so_far - before, so_far
    return Distribution(weights, total)


def _binomial_sum(factors: Sequence[int], count: int, hit: int, miss: int) -> int:
    """The sum over n of `factors[n] * hit**n * miss**(count - n)`, by Horner's rule."""
    found, hits = 0, 1
    for factor in factors:
        found = found * miss + factor * hits
        hits *= hit
    return int(found * miss ** (count + 1 - len(factors)))


def best_sum(
    die: Distribution[Amount], count: int, kept: int, *, for_mean_only: bool = False
) -> Distribution[Amount]:
    """The sum of the `kept` highest of `count` dice with integer faces.

    Condition on the face of the lowest die that is kept. If n dice are above it, what they add is
    the n-th power of the polynomial of the higher faces. Horner's rule sums those powers over n.

    With `for_mean_only`, a die with a tail gives only `Bounds`, which are enough for the average.

    >>> from ..distribution import die
    >>> best_sum(die(2), 3, kept=2)
    Distribution({2: 1, 3: 3, 4: 4}, 8)
    """
    faces = cast("dict[int, int]", die.numbers)
    lowest = min(faces)
    weights = [faces.get(face, 0) for face in range(lowest, max(faces) + 1)]
    tail = next(iter(die.inexact), None)
    length = kept * (len(weights) - 1) + 1
    if tail:
        # With one die in its tail, the sum can be any from here up. So those are not listed.
        length = 0 if for_mean_only else int(tail.low) - lowest
    spend(length + kept * len(faces) * 10, count * die.total.bit_length())
    is_fair = not tail and die.total == len(weights) == len(faces)
    if is_fair and _suits_fair(len(faces), count, kept):
        sums = _best_of_fair(len(faces), count, kept)
    else:
        sums = _best_of_any(weights, count, kept, length)
    result = from_polynomial(sums, kept * lowest)
    if tail:
        beyond = Bounds.tail(
            kept * lowest + length,
            moment_scale=times(tail.moment_scale, kept),
            moment_degree=tail.moment_degree,
            shortfall=tail.shortfall,
        )
        # Most sums that are not listed have no die in the tail. Their mean is exact: it is what
        # the listed sums leave of the mean of all such rolls.
        without_tail = sum(weights) ** count
        if unlisted := without_tail - sum(sums):
            rest = _weighted_best(weights, count, kept) - sum(map(mul, sums, range(length)))
            result[replace(beyond, mean=kept * lowest + ratio(rest, unlisted))] = unlisted
        result[beyond] = die.total**count - without_tail
    return Distribution(result, die.total**count)


def _ways_above(weight: int, below: int, count: int, kept: int) -> Iterator[int]:
    """The ways for a face to be the lowest that is kept, with `kept` - 1 dice above it, then fewer.

    The face has this `weight`, and the lower ones weigh `below`. The higher ones count as 1.
    """
    dropped = count - kept
    # The ways for `rest` dice to show this face or less, at most `dropped` of them less.
    ways, too_low = (weight + below) ** dropped, below ** (dropped + 1)
    for rest in range(dropped + 1, count + 1):
        ways = (weight + below) * ways - comb(rest - 1, dropped) * too_low
        too_low *= weight
        yield comb(count, rest) * ways


def _best_of_any(weights: list[int], count: int, kept: int, length: int) -> list[int]:
    """The first `length` weights of `best_sum`, for a die whose faces count from 0."""
    sums, below = [0] * length, 0
    for face, weight in enumerate(weights):
        room = length - kept * face
        if weight and room > 0:
            above = weights[face + 1 : face + room]
            extras: list[int] = []
            for ways in _ways_above(weight, below, count, kept):
                extras = [ways, *(convolve(extras, above, room - 1) if extras and above else ())]
            totals = slice(kept * face, kept * face + len(extras))
            sums[totals] = map(add, sums[totals], extras)
        below += weight
    return sums


def _best_of_fair(sides: int, count: int, kept: int) -> list[int]:
    """As `_best_of_any`, for a fair die, where one run of Horner's rule serves all the faces.

    The m faces above any face are the polynomial (1 - x^m) * x / (1 - x). The powers of the first
    factor have few terms, and to multiply by the rest is to take running totals.
    """
    spend(_cost_of_fair(sides, count, kept))
    sums = [0] * (kept * (sides - 1) + 1)
    by_face = [_ways_above(1, face, count, kept) for face in range(sides)]
    powers = [[1]]  # of 1 - x
    while len(powers) < kept:
        powers.append(list(map(sub, [*powers[-1], 0], [0, *powers[-1]])))
    for power in reversed(powers):
        *lower_faces, top_face = map(next, by_face)
        sums = list(accumulate(sums[:-1], initial=0))
        for face, ways in enumerate(lower_faces):
            first, above = kept * face, sides - 1 - face
            terms = slice(first, first + above * len(power), above)
            sums[terms] = map(add, sums[terms], map(mul, power, repeat(ways)))
        if len(power) == 1:  # no die can be above the top face
            sums[-1] += top_face
    return sums


def _cost_of_fair(sides: int, count: int, kept: int) -> int:
    bits = count * sides.bit_length()
    return sides * kept * (5 + kept * (2 + bits // 200 + multiplication_cost(bits, kept)) // 2)


def _suits_fair(sides: int, count: int, kept: int) -> bool:
    """Whether `_best_of_fair` is the faster way. With few sides and many dice, it is not."""
    return _cost_of_fair(sides, count, kept) < sides * kept * (5 + sides * kept // 2)


def _weighted_best(weights: list[int], count: int, kept: int) -> int:
    """The sum of the `kept` highest dice, added up over every roll. The faces count from 0.

    Each face from 1 up adds 1 for every kept die that reaches it. That is all `kept` of them,
    less the number by which the dice that reach it fall short.
    """
    total, bits = sum(weights), count * sum(weights).bit_length()
    spend((len(weights) - weights.count(0)) * kept * (6 + bits // 100), bits)
    shortfalls = [(kept - n) * comb(count, n) for n in range(kept)]
    below = Counter(accumulate(weights[:-1]))
    missing = sum(
        faces * _binomial_sum(shortfalls, count, total - miss, miss)
        for miss, faces in below.items()
    )
    return int((len(weights) - 1) * kept * total**count - missing)


def best_of_unlike(
    dice: Sequence[tuple[Distribution[Amount], int]], kept: int, *, only_last: bool = False
) -> Distribution[Amount]:
    """The sum of the `kept` highest of unlike dice with integer faces, or only the last of those.

    Condition on the face of the last die that is kept: fewer than `kept` dice are above it, and at
    least `kept` reach it. Going through the dice one by one, those two counts are the state. What
    the higher dice add is a polynomial, packed into one integer.

    >>> from ..distribution import die
    >>> best_of_unlike([(die(2), 2), (die(3), 1)], kept=2)
    Distribution({2: 1, 3: 3, 4: 5, 5: 3}, 12)
    """
    total = prod(die.total**count for die, count in dice)
    width = 0 if only_last else total.bit_length()
    faces = sorted({cast(int, face) for die, _ in dice for face in die.numbers})
    sums: dict[Amount, int] = defaultdict(int)
    for face in faces:
        states = {(0, 0): 1}
        for die, count in dice:
            weights = cast("dict[int, int]", die.numbers)
            bits = width * (faces[-1] - face) + total.bit_length()
            spend(3 * len(weights), bits // 10)
            higher = sum(ways << width * (n - face) for n, ways in weights.items() if n > face)
            level, lower = weights.get(face, 0), sum(w for n, w in weights.items() if n < face)
            for _ in range(count):
                length = sum(ways.bit_length() for ways in states.values())
                spend(
                    12 * len(states)
                    + length // 300
                    + multiplication_cost(length, higher.bit_length())
                )
                following: dict[tuple[int, int], int] = defaultdict(int)
                for (above, reached), ways in states.items():
                    more = min(reached + 1, kept)
                    following[above, reached] += ways * lower
                    following[above, more] += ways * level
                    if above + 1 < kept:
                        following[above + 1, more] += ways * higher
                states = {counts: ways for counts, ways in following.items() if ways}
        packed = sum(ways for (_, reached), ways in states.items() if reached == kept)
        if only_last:
            sums[face] += packed
            continue
        for extra in range(packed.bit_length() // width + 1):
            spend(3, packed.bit_length() // 20)
            sums[kept * face + extra] += packed >> width * extra & (1 << width) - 1
    return Distribution({outcome: ways for outcome, ways in sums.items() if ways}, total)
