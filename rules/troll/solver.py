"""What the parts of the exact solver share: its memo, and the ways to ask it for odds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple, TypeAlias, TypeVar

from ..dice.bounds import Bounds
from ..dice.budget import TooMuchWork, spend
from ..dice.distribution import Distribution, certain, mix
from ..problems import Mistake
from .horizon import Horizon
from .name_uses import NameUses
from .trampoline import Task
from .tree import Expression, Function
from .values import Pair, Text, Value, bulk, elements, is_unknown, number
from .views import WHOLE, View

_Result = TypeVar("_Result")

Solving: TypeAlias = Task[Distribution[Value], _Result]
"""A task that may ask for the odds of expressions."""

Work: TypeAlias = Solving[Distribution[Value]]
"""A task that gives odds."""

Names: TypeAlias = Mapping[str, Value | Distribution[Value]]
"""What each name stands for. One that is used only once stands for its whole distribution."""


class UsedValues(NamedTuple):
    """What a name stands for when its dice are not needed: the value of each of its uses."""

    values: tuple[Value, ...]


class Solver(ABC):
    """Remembers the odds of each expression, for each view and each value of its free names."""

    def __init__(self, functions: dict[str, Function], uses: NameUses, horizon: Horizon) -> None:
        self.functions, self.uses, self.horizon = functions, uses, horizon
        self._memo: dict[Hashable, Distribution[Value]] = {}

    @abstractmethod
    def solve(self, expression: Expression, names: Names, view: View) -> Work:
        """As `odds`, for odds that are not in the memo."""

    def odds(self, expression: Expression, names: Names, view: View = WHOLE) -> Work:
        """The distribution of `view` of `expression`."""
        try:
            values = tuple(map(names.get, expression.free))
            spend(20 + 2 * len(values) + sum(map(bulk, values)))
            key = (expression, view, values, self.horizon.calls_left)
            if (found := self._memo.get(key)) is None:
                spend(90)
                self._memo[key] = found = yield self.solve(expression, names, view)
                spend(len(found) * found.total.bit_length() // 200)  # for keeping it
            return found
        except Mistake as mistake:
            raise expression.blamed(mistake) from None

    def checked(
        self, expression: Expression, names: Names, check: Callable[[Value], _Result]
    ) -> Solving[Distribution[_Result]]:
        """The odds of `expression` after `check`, whose mistakes point at `expression`."""
        found = yield from self.odds(expression, names)
        return _after_check(expression, found, check)

    def numbers(self, expression: Expression, names: Names) -> Work:
        """The odds of `expression`, which must always be one number."""
        found = yield from self.odds(expression, names)
        return found if found.kinds <= {int, Bounds} else _after_check(expression, found, number)

    def collections(self, expression: Expression, names: Names, view: View) -> Work:
        """The odds of `view` of `expression`, which must always be a collection."""
        found = yield from self.odds(expression, names, view)
        if not found.kinds.isdisjoint((Pair, Text)):
            yield from self.checked(expression, names, _must_be_a_collection)
        return found

    def body(
        self, binder: Expression, names: Names, value: Value | Distribution[Value], view: View
    ) -> Work:
        """The odds of the second part of `binder`, when its name stands for `value`."""
        return self.odds(binder.parts[1], {**names, binder.name: value}, view)


def for_each(roll: Distribution[_Result], then: Callable[[_Result], Work]) -> Work:
    """As `Distribution.bind`. Whatever follows an unknown roll is unknown."""
    parts: list[tuple[Distribution[Value], int]] = []
    for outcome, weight in roll.weights.items():
        parts.append((certain(outcome) if is_unknown(outcome) else (yield then(outcome)), weight))
    return mix(parts)


def or_none_on_mistake(task: Solving[_Result]) -> Solving[_Result | None]:
    """The result of `task`, or None if it meets a mistake in the program."""
    try:
        return (yield from task)
    except TooMuchWork:
        raise
    except Mistake:
        return None


def _after_check(
    expression: Expression, found: Distribution[Value], check: Callable[[Value], _Result]
) -> Distribution[_Result]:
    try:
        return found.map(check)
    except Mistake as mistake:
        raise expression.blamed(mistake) from None


def _must_be_a_collection(value: Value) -> None:
    if type(value) is not Bounds:
        elements(value)
