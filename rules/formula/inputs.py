"""The inputs of one call to a mechanic or a fight, held to their ranges and choices."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from ..dice.bounds import Number
from ..dice.graph import Apply, Fail, Node, Read, Shape, Value, apply, choose, kind_of
from ..model.mechanics import Input, Rule
from ..model.names import folded
from ..syntax.tree import Formula, Literal
from .context import Context, Names
from .meanings import PLAIN, Meaning, as_value, fixed_number, possible_texts
from .scope import Scope

_PLAIN_DICE = Shape()


class Inputs(Scope[Meaning]):
    """The inputs that were `given`, and the defaults of the rest.

    `call` is blamed for one that is not allowed.
    """

    def __init__(
        self, context: Context, rule: Rule, given: Mapping[str, Meaning], call: Formula
    ) -> None:
        self.context, self.rule, self.given, self.call = context, rule, given, call
        super().__init__(None, rule.defaults, given)
        for name in rule.limited:
            if name in given:
                self.values[name] = self._allowed(name, given[name], call)

    def afresh(self) -> Inputs:
        """The same inputs, with any dice in their defaults still to be rolled."""
        return Inputs(self.context, self.rule, self.given, self.call)

    def get(
        self, name: str, use: Formula, work_out: Callable[[Formula, Names], Meaning]
    ) -> Meaning:
        if name in self.values:
            return self.values[name]
        if name not in self.rule.limited:
            return super().get(name, use, work_out)
        return super().get(
            name, use, lambda formula, names: self._allowed(name, work_out(formula, names), formula)
        )

    def _allowed(self, name: str, meaning: Meaning, use: Formula) -> Meaning:
        """`meaning`, if this input allows it. A roll fails only where it is out of range."""
        declared = self.rule.inputs[name]
        if isinstance(meaning, Fail):
            return meaning
        value = as_value(meaning, self.call)
        if declared.type == "switch":
            return self._guarded(
                declared, meaning, use, self._among(value, [0, 1]), "true or false"
            )
        if declared.choices and (fixed := _fixed_choices(declared)):
            choices = _in_a_sentence(list(declared.choices))
            if type(value) is int and str(value) in fixed:  # a number among choices that are text
                meaning = value = str(value)
            if kind_of(value) == "text":
                meaning = value = self._as_spelt(value, fixed)
            meaning = self._guarded(declared, meaning, use, self._among(value, fixed), choices)
        return self._within_range(declared, meaning, value, use)

    def _within_range(
        self, declared: Input, meaning: Meaning, value: Value, use: Formula
    ) -> Meaning:
        low, high = range_of(self.context, declared)
        least, most = ends_of(value)
        tests = []
        if low is not None and not (isinstance(least, int | Fraction) and least >= low):
            tests.append((">=", low))
        if high is not None and not (isinstance(most, int | Fraction) and most <= high):
            tests.append(("<=", high))
        if not tests:
            return meaning
        holds: Value = kind_of(value) != "text"
        for comparison, limit in tests:
            if holds is not False:
                holds = choose(holds, apply(comparison, value, limit), False)
        return self._guarded(declared, meaning, use, holds, range_in_words(low, high))

    def _guarded(
        self, declared: Input, meaning: Meaning, use: Formula, holds: Value, allowed: str
    ) -> Meaning:
        """`meaning` where the test `holds`, and otherwise a mistake that says what is `allowed`."""

        def refuse() -> Meaning:
            value = as_value(meaning, self.call)
            found = f"is {_shown(value)}" if type(value) in PLAIN else "can be something else"
            message = f'"{declared.name}" in "{self.rule.name}" must be {allowed}, but {found}.'
            raise use.at.mistake(message)

        return self.context.choice(holds, lambda: meaning, refuse, self.call)

    def _among(self, value: Value, choices: Sequence[Value]) -> Value:
        alike = [each for each in choices if isinstance(each, str) == (kind_of(value) == "text")]
        return bool(alike) and apply("among", value, *alike, origin=self.call.at)

    def _as_spelt(self, text: Value, choices: Sequence[Value]) -> Value:
        """`text` as the choices spell it, so that "Bold" is "bold"."""
        spellings = {folded(each): each for each in choices if isinstance(each, str)}
        spelt = text
        for each in dict.fromkeys(possible_texts(text)):
            if (meant := spellings.get(folded(each), each)) != each:
                spelt = choose(apply("==", text, each), meant, spelt, self.call.at)
        return spelt


def _fixed_choices(declared: Input) -> list[Value]:
    """The input's choices, or none unless they are all written as plain values."""
    fixed: list[Value] = [each.value for each in declared.choices.values() if type(each) is Literal]
    return fixed if len(fixed) == len(declared.choices) else []


def given_inputs(
    rule: Rule, arguments: Sequence[Meaning], keywords: Mapping[str, Meaning]
) -> dict[str, Meaning]:
    """A call's arguments by their inputs' names, whether they were given by place or by name."""
    return {**dict(zip(rule.inputs, arguments, strict=False)), **keywords}


def range_of(context: Context, declared: Input) -> tuple[Number | None, Number | None]:
    """The input's `min` and `max`."""
    low, high = _limit(context, declared.min), _limit(context, declared.max)
    if declared.min and low is not None and high is not None and low > high:
        raise declared.min.at.mistake('"min" is above "max". Swap them.')
    return low, high


def _limit(context: Context, end: Formula | None) -> Number | None:
    return fixed_number(context.fixed(end), end, "This limit") if end else None


def range_in_words(low: Value | None, high: Value | None) -> str:
    """The limits of an input, for a message.

    >>> range_in_words(1, 10), range_in_words(None, 3)
    ('from 1 to 10', 'at most 3')
    """
    if low is None or high is None:
        return f"at most {high}" if low is None else f"at least {low}"
    return f"from {low} to {high}"


def ends_of(value: Value) -> tuple[Value | None, Value | None]:
    """The least and the most that a value can be, if that is plain to see, as for `2d6 + 1`.

    A roll that is surely in range needs no test, which would slow its odds down.
    """
    if not isinstance(value, Node):
        return value, value
    if isinstance(value, Read) and value.feature == "sum" and len(value.terms) == 1:
        [term] = value.terms
        count, sides = term.inputs[0], term.inputs[-1]
        if term.shape == _PLAIN_DICE and type(count) is int and type(sides) is int:
            return count, count * sides
    if isinstance(value, Apply) and value.operation in ("+", "max", "min"):
        low, high = (
            None if a is None or b is None else apply(value.operation, a, b)
            for a, b in zip(*map(ends_of, value.inputs), strict=True)
        )
        return low, high
    return None, None


def _shown(value: Value) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _in_a_sentence(choices: Sequence[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
