"""Rolling a program once. This is also the plainest statement of what each form means."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import TypeAlias, TypeVar

from ..dice.budget import TooMuchWork, spend
from ..problems import Mistake
from .operators import (
    OPERATORS,
    STAGES,
    choices_in,
    faces_of,
    how_many,
    needs_numbers,
    operate,
    setting_for,
    union,
)
from .text import as_text, stacked
from .trampoline import Task
from .tree import Expression, Function, function_for, unbound
from .values import Value, collection, elements, number

MAX_CALLS = 5000

Throw = tuple[str, list[int]]
"""Dice of one kind, such as "d20", and the faces that they showed."""

Names = Mapping[str, Value]

_MANY_ROUNDS = 1000  # a loop that uses up the budget after this many is told that it does not stop

_Result = TypeVar("_Result")
_Rolling: TypeAlias = Task[Value, _Result]


class ProgramRoller:
    """Rolls expressions with `random`, and keeps the dice in `throws`."""

    def __init__(self, functions: dict[str, Function], random: Random) -> None:
        self.functions, self.random = functions, random
        self.throws: list[Throw] = []
        self._last_die: tuple[Expression, str] | None = None
        self._calls = 0

    def roll(self, expression: Expression, names: Names) -> _Rolling[Value]:
        """The value of `expression`."""
        try:
            spend(40 + len(names))
            return (yield from self._value(expression, names))
        except Mistake as mistake:
            raise expression.blamed(mistake) from None

    def _checked(
        self, expression: Expression, names: Names, check: Callable[[Value], _Result]
    ) -> _Rolling[_Result]:
        """The value of `expression` after `check`, whose mistakes point at `expression`."""
        value = yield self.roll(expression, names)
        try:
            return check(value)
        except Mistake as mistake:
            raise expression.blamed(mistake) from None

    def _all(
        self, parts: Sequence[Expression], names: Names, check: Callable[[Value], _Result]
    ) -> _Rolling[list[_Result]]:
        values = []
        for part in parts:
            values.append((yield from self._checked(part, names, check)))
        return values

    def _value(self, expression: Expression, names: Names) -> _Rolling[Value]:
        form, parts, name = expression.form, expression.parts, expression.name
        if form in OPERATORS:
            check = number if needs_numbers(form) else _unchecked
            return operate(form, *(yield from self._all(parts, names, check)))
        if form in STAGES:
            setting = None
            if len(parts) == 2:
                setting = yield from self._checked(parts[0], names, partial(setting_for, form))
            return STAGES[form](setting, (yield from self._checked(parts[-1], names, elements)))
        match form:
            case "constant":
                return expression.value
            case "name" | "~" if name in names:
                return names[name]
            case "name":
                raise unbound(name)
            case "~":
                return (yield self.roll(parts[0], names))
            case "let":
                value = yield self.roll(parts[0], names)
                return (yield self.roll(parts[1], {**names, name: value}))
            case "if":
                holds = yield self.roll(parts[0], names)
                return (yield self.roll(parts[1 if holds else 2], names))
            case "call":
                function = function_for(expression, self.functions)
                arguments = yield from self._all(parts, names, _unchecked)
                return (yield from self._call(function, arguments))
            case "@":
                return union(*(yield from self._all(parts, names, union)))
            case "#":
                return union(*(yield from self._repeated(expression, names, union)))
            case "stack":
                return stacked("<|", *(yield from self._repeated(expression, names, as_text)))
            case "foreach":
                results = []
                for each in (yield from self._checked(parts[0], names, elements)):
                    inside = {**names, name: each}
                    results.append((yield from self._checked(parts[1], inside, union)))
                return union(*results)
            case "repeat" | "accumulate":
                return (yield from self._loop(expression, names))
        return (yield from self._random_value(expression, names))

    def _count(self, expression: Expression, names: Names) -> _Rolling[int]:
        count = yield from self._checked(expression, names, how_many)
        assert isinstance(count, int)  # a rolled value is never `Bounds`
        return count

    def _repeated(
        self, expression: Expression, names: Names, check: Callable[[Value], _Result]
    ) -> _Rolling[list[_Result]]:
        """The second part of `expression`, rolled as many times as its first part says."""
        count, each = expression.parts
        results = []
        for _ in range((yield from self._count(count, names))):
            results.append((yield from self._checked(each, names, check)))
        return results

    def _random_value(self, expression: Expression, names: Names) -> _Rolling[Value]:
        """The forms that use the random numbers."""
        form, parts, random = expression.form, expression.parts, self.random
        match form:
            case "?":
                chance = expression.chance
                return 1 if random.randrange(chance.denominator) < chance.numerator else ()
            case "choose":
                return random.choice((yield from self._checked(parts[0], names, choices_in)))
            case "pick":
                cards = yield from self._checked(parts[0], names, elements)
                taken = min(len(cards), (yield from self._count(parts[1], names)))
                spend(8 * taken)
                return collection(random.sample(cards, taken))
        faces = yield from self._checked(parts[0], names, partial(_faces, form))
        label = f"{form}{faces[-1]}"
        if self._last_die != (expression, label):
            self._last_die = expression, label
            self.throws.append((label, []))
        face = random.randrange(faces.start, faces.stop)
        self.throws[-1][1].append(face)
        return face

    def _loop(self, loop: Expression, names: Names) -> _Rolling[Value]:
        roll, condition = loop.parts
        rounds: list[Value] = []
        try:
            while True:
                rounds.append((yield from self._checked(roll, names, union)))
                if (yield self.roll(condition, {**names, loop.name: rounds[-1]})) != loop.value:
                    return rounds[-1] if loop.form == "repeat" else union(*rounds)
        except TooMuchWork:
            if len(rounds) < _MANY_ROUNDS:
                raise
        raise Mistake(f"This loop did not stop in {len(rounds):,} rounds. Check its condition.")

    def _call(self, function: Function, values: list[Value]) -> _Rolling[Value]:
        self._calls += 1
        if self._calls > MAX_CALLS:
            raise Mistake(f"This did not stop in {MAX_CALLS:,} nested calls. Give it a way to end.")
        value = yield self.roll(function.body, dict(zip(function.parameters, values, strict=True)))
        self._calls -= 1
        return value


def _unchecked(value: Value) -> Value:
    return value


def _faces(form: str, highest: Value) -> range:
    sides = number(highest)
    assert isinstance(sides, int)  # a rolled value is never `Bounds`
    return faces_of(form, sides)
