"""Troll's values: collections, pairs and text.

A collection is a sorted tuple, except that one number is a plain `int`, as the dice engine has it.
While odds are worked out, a value may also be `Bounds`: one number in an open tail, or an unknown
value, which stands for a roll that was not followed and could be anything.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf
from typing import TypeAlias, TypeGuard, cast, final

from ..dice.bounds import UNKNOWN, Bound, Bounds
from ..dice.budget import spend
from ..dice.operations import Amount, either
from ..problems import Mistake

LARGEST = 2**62 - 1
MAX_PAIRS = 100


@final
@dataclass(frozen=True, slots=True)
class Text:
    """Lines that are equally wide."""

    lines: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.lines[0]) if self.lines else 0


@final
@dataclass(frozen=True, slots=True)
class Pair:
    first: Value
    second: Value
    pairs: int
    """How many pairs it holds at any depth, counting itself."""
    bulk: int
    """The work of going through it once."""


Value: TypeAlias = Amount | Pair | Text | tuple["Value", ...]
"""A program's tuples hold only integers. The exact solver also makes tuples of other values."""

_SortKey: TypeAlias = tuple["Value | tuple[str, ...] | _SortKey", ...]


class Overflow(Mistake):
    def __init__(self) -> None:
        super().__init__(f"This can pass {LARGEST:,}, which is as far as Troll's numbers go.")


def pair(first: Value, second: Value) -> Pair:
    pairs = 1 + sum(part.pairs for part in (first, second) if type(part) is Pair)
    if pairs > MAX_PAIRS:
        raise Mistake(f"This holds more than the limit of {MAX_PAIRS} pairs. Use a collection.")
    made = Pair(first, second, pairs, 15 + bulk(first) + bulk(second))
    spend(made.bulk)
    return made


def bulk(value: object) -> int:
    """The work of going through `value` once."""
    if isinstance(value, tuple):
        return len(value)
    if type(value) is Text:
        return len(value.lines) * (2 + value.width // 10)
    return value.bulk if type(value) is Pair else 0


def collection(numbers: Iterable[int]) -> int | tuple[int, ...]:
    """The value that holds `numbers`.

    >>> collection([5, 2]), collection([5]), collection([])
    ((2, 5), 5, ())
    """
    ordered = sorted(numbers)
    return ordered[0] if len(ordered) == 1 else tuple(ordered)


def elements(value: Value) -> tuple[int, ...]:
    """The numbers in `value`, which has to be a collection."""
    if type(value) is int:
        return (value,)
    if type(value) is not tuple:
        raise Mistake(f"This can be {described(value)}, but numbers are needed here.")
    spend(2 * len(value))
    return cast("tuple[int, ...]", value)


def number(value: Value) -> int | Bounds:
    """`value`, which has to be one number."""
    if not isinstance(value, int | Bounds):
        advice = ' Put "sum" or "count" before it.' if type(value) is tuple else ""
        raise Mistake(f"This can be {described(value)}, but one number is needed here.{advice}")
    return value


def amount(value: Value) -> Amount:
    """`value`, where the solver itself has made sure that it is one number."""
    return cast("Amount", value)


def items(value: Value) -> tuple[Value, ...]:
    """`value`, where the solver itself has made it a tuple."""
    assert isinstance(value, tuple)
    return value


def either_amount(condition: Bounds, *values: Value) -> Amount:
    """Bounds that cover all these numbers, for a choice whose `condition` is unknown."""
    return cast("Amount", either(condition, *map(amount, values)))


def in_range(total: int) -> int:
    """`total`, or an `Overflow` if it is past Troll's limit."""
    if not -LARGEST - 1 <= total <= LARGEST:
        raise Overflow
    return total


def unknown(shortfall: Bound = inf) -> Bounds:
    """The value of a roll that was not followed.

    If its `shortfall` is finite, it would be known with the tails unrolled that much further.
    """
    return UNKNOWN if shortfall == inf else replace(UNKNOWN, shortfall=shortfall)


def is_unknown(value: object) -> TypeGuard[Bounds]:
    return type(value) is Bounds and value.is_unknown


def written(outcome: Value) -> str:
    """An outcome as Troll prints it, less the space at the end of a collection.

    >>> written((1, 2)), written(pair((1, 2), ()))
    ('1 2', '[1 2 , ]')
    """
    return printed(outcome) if type(outcome) in (Pair, Text) else printed(outcome)[:-1]


def printed(value: Value) -> str:
    """A value exactly as Troll prints it."""
    if type(value) is Pair:
        return f"[{printed(value.first)}, {printed(value.second)}]"
    if type(value) is Text:
        return "".join(line + "\n" for line in value.lines)
    return "".join(f"{each} " for each in (value if type(value) is tuple else (value,)))


def order(outcome: Value) -> _SortKey:
    """A key to sort outcomes by: collections from the smallest, then pairs, then text."""
    if type(outcome) is Pair:
        return 1, order(outcome.first), order(outcome.second)
    if type(outcome) is Text:
        return 2, outcome.lines
    numbers = outcome if type(outcome) is tuple else (outcome,)
    return 0, len(numbers), numbers


def described(value: Value) -> str:
    """A value that is not one number, in words for a message."""
    if type(value) is not tuple:
        return "a pair" if type(value) is Pair else "text"
    shown = ", ".join(map(str, value[:6]))
    if len(value) > 6:
        shown += ", …"
    return f"several numbers, such as {{{shown}}}" if value else "empty"
