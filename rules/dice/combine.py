"""Operations on independent rolls. Sums, extremes and comparisons need not try every pair."""

from __future__ import annotations

import operator
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, chain, compress, product, repeat, starmap
from math import prod
from operator import mul, neg, sub
from typing import TypeVar, cast

from .bounds import Bounds, Number
from .budget import multiplication_cost, spend
from .distribution import Distribution, as_amounts, certain, merged, summed_weights, tally
from .operations import ON_INTEGERS, OPERATIONS, Amount
from .polynomials import convolve, power

_Result = TypeVar("_Result")
_Weighted = Iterable[tuple[Amount, int]]

_INTEGERS_AND_TAILS = {int, Bounds}

# The work of one operation on one pair of outcomes, in the budget's units.
_USUAL_COST = 8
_COSTS = {"/": 25, "*": 12}

# Whether each comparison holds when its left side is below, level with, or above its right.
_HOLDS = {
    "<": (True, False, False),
    "<=": (True, True, False),
    "==": (False, True, False),
    "!=": (True, False, True),
    ">=": (False, True, True),
    ">": (False, False, True),
}


def combine(operation: str, rolls: Sequence[Distribution[object]]) -> Distribution[Amount]:
    """The distribution of one of the `OPERATIONS` on independent rolls.

    >>> from .distribution import die
    >>> combine("max", [die(2), die(3)])
    Distribution({1: 1, 2: 3, 3: 2}, 6)
    """
    if len(rolls) == 2 and str not in rolls[0].kinds and str not in rolls[1].kinds:
        a, b = map(as_amounts, rolls)
        if operation in ("+", "-"):
            return add(a, b if operation == "+" else negated(b))
        if operation == "min":
            return negated(combine("max", [negated(a), negated(b)]))
        if operation == "max" or operation in _HOLDS:
            exact = _maxima(a, b) if operation == "max" else _comparisons(operation, a, b)
            inexact = _inexact_pairs(OPERATIONS[operation], a, b)
            return tally(chain(exact, inexact), a.total * b.total)
    return each_combination(OPERATIONS[operation], rolls, _COSTS.get(operation, _USUAL_COST))


def with_fixed(
    operation: str, roll: Distribution[object], fixed: object, *, roll_is_first: bool
) -> Distribution[Amount]:
    """The distribution of one of the `OPERATIONS` on a roll and a fixed value.

    >>> from .distribution import die
    >>> with_fixed("-", die(2), 10, roll_is_first=False)
    Distribution({9: 1, 8: 1}, 2)
    """
    roll.charge(29 if operation == "/" else 4)
    function, on_integers = OPERATIONS[operation], ON_INTEGERS.get(operation)
    results: list[Amount] = []
    others: Iterable[object] = roll.weights
    if on_integers and type(fixed) is int and roll.kinds <= _INTEGERS_AND_TAILS:
        integers, same = cast("Iterable[int]", roll.exact), repeat(fixed)
        try:
            results += on_integers(integers, same) if roll_is_first else on_integers(same, integers)
            others = roll.inexact
        except ZeroDivisionError:  # `function` has the message for it
            results = []
    for each in others:
        results.append(function(each, fixed) if roll_is_first else function(fixed, each))
    is_one_to_one = operation in ("+", "-") and others is roll.inexact and len(roll.inexact) < 2
    if is_one_to_one:
        return Distribution(dict(zip(results, roll.weights.values(), strict=True)), roll.total)
    return roll.turned_into(results)


def each_combination(
    function: Callable[..., _Result], rolls: Sequence[Distribution[object]], cost: int = _USUAL_COST
) -> Distribution[_Result]:
    """The distribution of any function of independent rolls, by trying every combination.

    `cost` is the work of one call of `function`.
    """
    total = prod(roll.total for roll in rolls)
    if any(Fraction in roll.kinds for roll in rolls):
        cost = 40
    spend(cost * prod(map(len, rolls)), total.bit_length())
    outcomes = product(*(roll.weights for roll in rolls))
    weights = product(*(roll.weights.values() for roll in rolls))
    return tally(((function(*o), prod(w)) for o, w in zip(outcomes, weights, strict=True)), total)


def negated(roll: Distribution[Amount]) -> Distribution[Amount]:
    return roll.map_with(neg)


def add(a: Distribution[Amount], b: Distribution[Amount]) -> Distribution[Amount]:
    """The sum of two rolls: by multiplying polynomials if it can be, and otherwise pair by pair."""
    total = a.total * b.total
    x, y = a.numbers, b.numbers
    if (dense_x := as_polynomial(x)) and (dense_y := as_polynomial(y)):
        weights = from_polynomial(convolve(dense_x, dense_y), int(min(x) + min(y)))
    else:
        each = 40 if Fraction in a.kinds | b.kinds else 3
        spend(len(x) * len(y) * (each + _cost_of_a_product(a, b)), total.bit_length())
        sums = starmap(operator.add, product(x, y))
        ways = starmap(mul, product(x.values(), y.values()))
        weights = summed_weights(zip(sums, ways, strict=True))
    inexact = chain(_inexact_sums(a.inexact, y, b.inexact), _inexact_sums(b.inexact, x, {}))
    for outcome, weight in inexact:
        weights[outcome] = weights.get(outcome, 0) + weight
    return Distribution(weights, total)


def sum_of(roll: Distribution[Amount], count: int) -> Distribution[Amount]:
    """The sum of `count` rolls: a power of a polynomial if it can be, and otherwise by doubling.

    >>> from .distribution import die
    >>> sum_of(die(2), 2)
    Distribution({2: 1, 3: 2, 4: 1}, 4)
    """
    if count <= 1:
        return roll if count else certain(0)
    if not roll.inexact:
        numbers = roll.numbers
        if len(numbers) == 1:
            return certain(count * min(numbers))
        if base := as_polynomial(numbers):
            weights = from_polynomial(power(base, count), int(count * min(numbers)))
            return Distribution(weights, roll.total**count)
    half = sum_of(roll, count // 2)
    double = add(half, half)
    return add(double, roll) if count % 2 else double


def as_polynomial(weights: Mapping[Number, int]) -> list[int] | None:
    """The weights from the lowest outcome up, if the outcomes are integers with few gaps.

    >>> as_polynomial({5: 1, 7: 2}), as_polynomial({5: 1, 700: 2})
    ([1, 0, 2], None)
    """
    if not weights or not set(map(type, weights)) <= {int, bool}:
        return None
    low, high = cast("tuple[int, int]", (min(weights), max(weights)))
    if high - low > 3 * len(weights):
        return None
    return list(map(weights.get, range(low, high + 1), repeat(0)))


def from_polynomial(coefficients: list[int], lowest: int) -> dict[Amount, int]:
    """The reverse of `as_polynomial`. The first coefficient is the weight of `lowest`."""
    return dict(compress(enumerate(coefficients, lowest), coefficients))


def _cost_of_a_product(a: Distribution[Amount], b: Distribution[Amount]) -> int:
    """The work of multiplying a weight of `a` by a weight of `b`."""
    return multiplication_cost(*sorted((a.total.bit_length(), b.total.bit_length()), reverse=True))


def _inexact_sums(
    ours: Mapping[Bounds, int], numbers: Mapping[Number, int], theirs: Mapping[Bounds, int]
) -> _Weighted:
    """Each of `ours` plus each outcome of the other roll, which are `numbers` and `theirs`."""
    for outcome, weight in ours.items():
        terms: list[tuple[Amount, int]]
        if numbers and outcome.is_open:
            # All of an open tail's sums would be merged into one, so merge the numbers first.
            terms = [(merged(numbers, {}), sum(numbers.values())), *theirs.items()]
        else:
            terms = [*numbers.items(), *theirs.items()]
        spend(30 * len(terms))
        for term, term_weight in terms:
            yield outcome + term, weight * term_weight


def _maxima(a: Distribution[Amount], b: Distribution[Amount]) -> _Weighted:
    """The larger of two exact outcomes, which is n or less when both rolls are."""
    a.charge(6)
    b.charge(6)
    x, y = a.numbers, b.numbers
    outcomes = sorted(x.keys() | y.keys())
    x_up_to, y_up_to = (accumulate(map(each.get, outcomes, repeat(0))) for each in (x, y))
    both_up_to = list(map(mul, x_up_to, y_up_to))
    weights = list(map(sub, both_up_to, [0, *both_up_to]))
    return compress(zip(outcomes, weights, strict=True), weights)


def _comparisons(operation: str, a: Distribution[Amount], b: Distribution[Amount]) -> _Weighted:
    """A comparison of two exact outcomes, by binary search in the running totals of `b`."""
    a.charge(6)
    b.charge(3)
    x, y = a.numbers, b.numbers
    outcomes = sorted(y)
    under = [0, *accumulate(map(y.__getitem__, outcomes))]
    below = map(under.__getitem__, map(bisect_left, repeat(outcomes), x))
    up_to = map(under.__getitem__, map(bisect_right, repeat(outcomes), x))
    above, not_below = sum(map(mul, x.values(), below)), sum(map(mul, x.values(), up_to))
    cases = (sum(x.values()) * under[-1] - not_below, not_below - above, above)
    return [(holds, w) for holds, w in zip(_HOLDS[operation], cases, strict=True) if w]


def _inexact_pairs(
    function: Callable[[Amount, Amount], Amount], a: Distribution[Amount], b: Distribution[Amount]
) -> _Weighted:
    """A maximum or a comparison, for the pairs of outcomes in which at least one is `Bounds`."""
    for outcome, weight in a.inexact.items():
        for other, other_weight in _rivals(outcome, b.numbers, b.inexact):
            yield function(outcome, other), weight * other_weight
    for outcome, weight in b.inexact.items():
        for other, other_weight in _rivals(outcome, a.numbers, {}):
            yield function(other, outcome), weight * other_weight


def _rivals(
    outcome: Bounds, numbers: Mapping[Number, int], inexact: Mapping[Bounds, int]
) -> _Weighted:
    """The outcomes of the other roll to set against `outcome`, with their weights.

    Its numbers that are wholly below `outcome` are given as one, since they all lose alike.
    """
    low = outcome.low
    reaching = {each: weight for each, weight in numbers.items() if each >= low}
    spend(2 * len(numbers) + 30 * (len(reaching) + len(inexact)))
    below = sum(numbers.values()) - sum(reaching.values())
    return [*reaching.items(), *inexact.items(), *([(min(numbers), below)] if below else [])]
