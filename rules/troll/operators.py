"""What Troll's operators do once the dice are down. Rolling and exact odds share these."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Callable
from functools import partial
from math import inf
from typing import TypeAlias

from ..dice.bounds import Bounds, derived_bounds
from ..dice.budget import spend
from ..dice.operations import OPERATIONS, Amount, maximum, minimum
from ..problems import Mistake
from .text import above, as_text, beside
from .values import Pair, Value, collection, elements, in_range, is_unknown, number, pair, unknown

Numbers = tuple[int, ...]

Setting: TypeAlias = int | Bounds | frozenset[int] | None
"""What a stage has besides its collection: the 3 of `largest 3 A`, or the set of `A keep B`."""

FILTERS: dict[str, Callable[..., bool]] = {
    "=": operator.eq,
    "=/=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "keep": operator.contains,
    "drop": lambda dropped, each: each not in dropped,
}


def _filtered(passes: Callable[..., bool], setting: Setting, dice: Numbers) -> Value:
    return collection([each for each in dice if passes(setting, each)])


def _median(_: None, dice: Numbers) -> int:
    if not dice:
        raise Mistake("This pool can be empty, and then it has no median.")
    return dice[len(dice) // 2]


STAGES: dict[str, Callable[..., Value]] = {
    **{form: partial(_filtered, passes) for form, passes in FILTERS.items()},
    "sum": lambda _, dice: in_range(sum(dice)),
    "count": lambda _, dice: len(dice),
    "any": lambda _, dice: 1 if dice else 0,
    "median": _median,
    "min": lambda _, dice: dice[0] if dice else (),
    "max": lambda _, dice: dice[-1] if dice else (),
    "least": lambda kept, dice: collection(dice[:kept]),
    "largest": lambda kept, dice: collection(dice[max(0, len(dice) - kept) :]),
    "minimal": lambda _, dice: collection(each for each in dice if each == dice[0]),
    "maximal": lambda _, dice: collection(each for each in dice if each == dice[-1]),
    "different": lambda _, dice: collection(set(dice)),
}
"""The forms that take one collection, so that they can follow each other as stages of a chain.

Each is a function of its setting and its collection.
"""

SCORES = frozenset(("sum", "count", "any", "median"))
"""The stages that always give one number."""

GIVES_ONE_NUMBER = SCORES | {"d", "z", "+", "-", "*", "/", "mod", "negate", "choose"}
"""The forms that are known to give one number, without working them out."""


def setting_for(form: str, value: Value) -> Setting:
    """`value` as the setting of a stage. Only a comparison can make use of an open tail."""
    if form not in ("keep", "drop", "least", "largest"):
        return number(value)
    if type(value) is Bounds:
        return unknown()
    return frozenset(elements(value)) if form in FILTERS else how_many(value)


def how_many(value: Value) -> int | Bounds:
    """`value`, which has to be a count."""
    count = number(value)
    if isinstance(count, int) and count < 0:
        raise Mistake(f'This can be {value}, but a count must be 0 or more. Use "max {{0, …}}".')
    return count


def faces_of(form: str, highest: int) -> range:
    """The faces of a `d`, which start at 1, or of a `z`, which start at 0."""
    lowest = 1 if form == "d" else 0
    if highest < lowest:
        raise Mistake(f'This can be {highest}, but "{form}" needs {lowest} or more.')
    return range(lowest, highest + 1)


def choices_in(value: Value) -> Numbers:
    """The numbers that `choose` picks from."""
    if not (choices := elements(value)):
        raise Mistake("This can be empty, and then there is nothing to choose.")
    return choices


def union(*values: Value) -> Value:
    return collection([each for value in values for each in elements(value)])


def _divisor(value: Amount) -> Amount:
    if value == 0:
        raise Mistake('This can divide by zero. Guard it, as in "if n = 0 then 0 else 10 / n".')
    return value


def _remainder(a: Amount, b: Amount) -> Amount:
    _divisor(b)
    if type(b) is Bounds:
        return unknown()
    return (
        derived_bounds(min(0, b + 1), max(0, b - 1), a, shortfall=inf)
        if type(a) is Bounds
        else a % b
    )


def _range(low: int, high: int) -> Value:
    spend(5 * max(0, high - low))
    return collection(range(low, high + 1))


def _without(dice: Value, taken: Value) -> Value:
    spend(60 + 4 * len(elements(dice)))
    return collection((Counter(elements(dice)) - Counter(elements(taken))).elements())


def _as_pair(value: Value) -> Pair:
    if type(value) is not Pair:
        raise Mistake('This needs a pair, such as "[1, 2]".')
    return value


ARITHMETIC: dict[str, Callable[..., Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: OPERATIONS["floor/"](a, _divisor(b)),
    "mod": _remainder,
    "negate": operator.neg,
    "sgn": lambda a: minimum(1, maximum(-1, a)),
}
"""From numbers to a number. These can take an open tail."""

OPERATORS: dict[str, Callable[..., Value]] = {
    **ARITHMETIC,
    "..": _range,
    "--": _without,
    "pair": pair,
    "%1": lambda value: _as_pair(value).first,
    "%2": lambda value: _as_pair(value).second,
    "'": as_text,
    "||": beside,
    **{join: partial(above, join) for join in ("|>", "<|", "<>")},
}
"""The forms that are plain functions of their parts' values."""


def needs_numbers(form: str) -> bool:
    return form in ARITHMETIC or form == ".."


def operate(form: str, *values: Value) -> Value:
    """One of the `OPERATORS`, on these values.

    >>> operate("/", -7, 2), operate("--", (1, 1, 5), 1)
    (-4, (1, 5))
    """
    for value in values:
        if type(value) is Bounds and (form not in ARITHMETIC or is_unknown(value)):
            return unknown(value.shortfall or inf)
    result = OPERATORS[form](*values)
    return in_range(result) if type(result) is int else result
