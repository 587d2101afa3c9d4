"""Arithmetic and comparison of outcomes, for exact numbers and for `Bounds` alike."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from math import inf

from ..problems import Mistake
from .bounds import (
    UNKNOWN,
    Bound,
    Bounds,
    Number,
    as_bounds,
    derived_bounds,
    ratio,
    shortfall_between,
    undecided,
)
from .budget import spend

Amount = Number | Bounds
"""A number, exact or not. A truth is one too: 1 if it is true, and 0 if it is false."""

Truth = bool | Bounds
"""True, false, or an unknown condition."""

Outcome = Amount | str
"""What a formula can come to."""

MAX_BITS = 200_000
GAP = "\0"
"""Stands for a stretch of text that a comparison has no need to know. See `sieves`."""

_NO_LETTER = re.compile(r"[^\w\0]")
_SHORT = 2**64  # below which a number needs no test of its length


def whole_number(value: Number, what: str) -> int:
    """`value` as a count. `what` names it in the message if it is not one."""
    if value < 0 or value.denominator != 1:
        raise Mistake(
            f"{what} can be {value}, but must be a whole number, 0 or more. "
            "Use floor(…) or max(0, …)."
        )
    return int(value)


def multiply(a: Amount, b: Amount) -> Amount:
    product = a * b
    return product if type(product) is int and abs(product) < _SHORT else _within_limit(product)


def divide(a: Amount, b: Amount) -> Amount:
    if isinstance(b, Bounds):
        if b.low <= 0 <= b.high:
            return derived_bounds(
                -inf, inf, b, moment_scale=inf, shortfall=shortfall_between(b, as_bounds(0))
            )
        low, high = (0 if isinstance(end, float) else ratio(1, end) for end in (b.high, b.low))
        return a * derived_bounds(low, high, b)
    if not b:
        raise Mistake('This can divide by zero. Guard it, as in "if n == 0 then 0 else 10 / n".')
    return a * ratio(1, b) if isinstance(a, Bounds) else _within_limit(ratio(a, b))


def _within_limit(value: Amount) -> Amount:
    """Refuse a huge number, since squaring a few times over can fill any memory."""
    if not isinstance(value, Bounds):
        numerator, denominator = value.as_integer_ratio()
        bits = numerator.bit_length() + denominator.bit_length()
        if bits > MAX_BITS:
            raise Mistake(f"This number passes the limit of {MAX_BITS * 3 // 10:,} digits.")
        if bits > 1000:
            spend(bits // 20, bits)
    return value


def _rounding(rule: Callable[[Number], int]) -> Callable[[Amount], Amount]:
    """`rule`, extended to `Bounds` by rounding both ends."""

    def end(bound: Bound) -> Bound:
        return bound if isinstance(bound, float) else rule(bound)

    def rounded(value: Amount) -> Amount:
        if isinstance(value, Bounds):
            return derived_bounds(end(value.low), end(value.high), value)
        return rule(value)

    return rounded


def _nearest(value: Number) -> int:
    numerator, denominator = value.as_integer_ratio()
    return (2 * numerator + denominator) // (2 * denominator)


floor = _rounding(math.floor)
ceil = _rounding(math.ceil)
round_half_up = _rounding(_nearest)


# These three round a quotient of integers without making a Fraction, which is 20 times slower.
def _floor_quotient(a: Amount, b: Amount) -> Amount:
    return a // b if type(a) is int and type(b) is int and b else floor(divide(a, b))


def _ceil_quotient(a: Amount, b: Amount) -> Amount:
    return -(-a // b) if type(a) is int and type(b) is int and b else ceil(divide(a, b))


def _round_quotient(a: Amount, b: Amount) -> Amount:
    if type(a) is int and type(b) is int and b:
        return (2 * a + b) // (2 * b)
    return round_half_up(divide(a, b))


def absolute(value: Amount) -> Amount:
    if not isinstance(value, Bounds):
        return max(value, -value)
    if value.low >= 0:
        return value
    if value.high <= 0:
        return -value
    return derived_bounds(
        0, max(-value.low, value.high), value, shortfall=shortfall_between(value, as_bounds(0))
    )


def maximum(a: Amount, b: Amount) -> Amount:
    if not isinstance(a, Bounds) and not isinstance(b, Bounds):
        return a if a >= b else b
    x, y = as_bounds(a), as_bounds(b)
    if x.low >= y.high:
        return a
    if y.low >= x.high:
        return b
    return derived_bounds(
        max(x.low, y.low), max(x.high, y.high), x, y, shortfall=shortfall_between(x, y)
    )


def minimum(a: Amount, b: Amount) -> Amount:
    if not isinstance(a, Bounds) and not isinstance(b, Bounds):
        return a if a <= b else b
    return -maximum(-a, -b)


def at_least(a: Amount, b: Amount) -> Truth:
    """Whether `a >= b`, or an unknown condition if their bounds allow both answers.

    >>> tail = Bounds.tail(7, moment_scale=12)
    >>> at_least(tail, 7), at_least(6, tail), at_least(tail, 10).is_condition
    (True, False, True)
    """
    if not isinstance(a, Bounds) and not isinstance(b, Bounds):
        return a >= b
    x, y = as_bounds(a), as_bounds(b)
    if x.low >= y.high:
        return True
    return False if x.high < y.low else undecided(x, y)


def equal(a: Outcome, b: Outcome) -> Truth:
    if not isinstance(a, Bounds) and not isinstance(b, Bounds):
        return bool(a == b)
    if isinstance(a, str) or isinstance(b, str):
        # Only an unknown value can be text: `either` gives one for a choice between texts.
        other = b if isinstance(a, str) else a
        if isinstance(other, Bounds) and other.is_unknown:
            return undecided(other, other)
        return False
    x, y = as_bounds(a), as_bounds(b)
    if x.low > y.high or y.low > x.high:
        return False
    return True if x.low == x.high == y.low == y.high else undecided(x, y)


def negation(value: Truth) -> Truth:
    return value if isinstance(value, Bounds) else not value


def truth(value: Amount) -> Truth:
    """A number used as a condition. Only 0 and 1 pass, so that `x == 1 or 2` is caught."""
    if isinstance(value, Bounds):
        return undecided(value, value)
    if value not in (0, 1):
        raise Mistake(f'This can be {value}, which is not true or false. Compare it: "… > 0".')
    return bool(value)


def between(value: Amount, low: Amount, high: Amount) -> Truth:
    above, below = at_least(value, low), at_least(high, value)
    if above is False or below is False:
        return False
    return below if above is True else above


def among(value: Outcome, *choices: Outcome) -> Truth:
    spend(len(choices))
    matches = [equal(value, choice) for choice in choices]
    if True in matches:
        return True
    return next((match for match in matches if isinstance(match, Bounds)), False)


def as_words(text: str) -> str:
    """`text` in lower case, with a space in place of each sign."""
    return _NO_LETTER.sub(" ", text.lower())


def mentions(text: Outcome, words: Outcome) -> Truth:
    """Whether `text` has these whole words in it, in any case.

    >>> mentions("A coil of rope.", "Rope"), mentions("17 coins", "7 coins")
    (True, False)
    """
    if isinstance(text, Bounds) or isinstance(words, Bounds):
        return equal(text if isinstance(text, Bounds) else words, "")
    return f" {as_words(str(words)).strip()} " in f" {as_words(str(text))} "


def either(condition: Bounds, *outcomes: Outcome) -> Outcome:
    """Bounds that cover all of `outcomes`, for an "if" whose `condition` is unknown.

    >>> chosen = either(Bounds.unknown_condition(), 2, 5)
    >>> chosen.low, chosen.high
    (2, 5)
    """
    first = outcomes[0]
    if not isinstance(first, Bounds) and all(outcome == first for outcome in outcomes):
        return first
    if any(isinstance(outcome, str) for outcome in outcomes):
        return replace(UNKNOWN, shortfall=condition.shortfall)
    if all(map(is_truth, outcomes)):
        return condition
    covered = [outcome for outcome in outcomes if isinstance(outcome, Bounds)]
    if numbers := [outcome for outcome in outcomes if not isinstance(outcome, Bounds | str)]:
        covered += [as_bounds(min(numbers)), as_bounds(max(numbers))]
    low, high = min(each.low for each in covered), max(each.high for each in covered)
    return derived_bounds(low, high, condition, *covered)


def is_truth(outcome: Outcome) -> bool:
    return type(outcome) is bool or (type(outcome) is Bounds and outcome.is_condition)


COMPARISONS: dict[str, Callable[..., Truth]] = {
    "==": equal,
    "!=": lambda a, b: negation(equal(a, b)),
    ">=": at_least,
    "<=": lambda a, b: at_least(b, a),
    ">": lambda a, b: negation(at_least(b, a)),
    "<": lambda a, b: negation(at_least(a, b)),
    "between": between,
    "among": among,
}
CONDITIONS: dict[str, Callable[..., Truth]] = COMPARISONS | {
    "not": negation,
    "truth": truth,
    "mentions": mentions,
}
OPERATIONS: dict[str, Callable[..., Amount]] = {
    **CONDITIONS,
    "+": operator.add,
    "-": operator.sub,
    "*": multiply,
    "/": divide,
    "negate": operator.neg,
    "abs": absolute,
    "min": minimum,
    "max": maximum,
    "floor": floor,
    "ceil": ceil,
    "round": round_half_up,
    "floor/": _floor_quotient,
    "ceil/": _ceil_quotient,
    "round/": _round_quotient,
}

_Integers = Iterable[int]

ON_INTEGERS: dict[str, Callable[[_Integers, _Integers], Iterable[int]]] = {
    "+": partial(map, operator.add),
    "-": partial(map, operator.sub),
    "==": partial(map, operator.eq),
    "!=": partial(map, operator.ne),
    ">=": partial(map, operator.ge),
    "<=": partial(map, operator.le),
    ">": partial(map, operator.gt),
    "<": partial(map, operator.lt),
    "min": lambda x, y: [a if a <= b else b for a, b in zip(x, y, strict=False)],
    "max": lambda x, y: [a if a >= b else b for a, b in zip(x, y, strict=False)],
    "floor/": partial(map, operator.floordiv),
    "ceil/": lambda x, y: [-(-a // b) for a, b in zip(x, y, strict=False)],
    "round/": lambda x, y: [(2 * a + b) // (2 * b) for a, b in zip(x, y, strict=False)],
}
"""Some of the `OPERATIONS`, done on many pairs of integers at once, with no call for each."""
