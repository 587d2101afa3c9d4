"""The functions of numbers."""

from __future__ import annotations

from collections.abc import Sequence

from ...dice.graph import Value, apply, kind_of
from ...syntax.tree import Call, Formula
from ..context import Context, Names
from ..meanings import Meaning, as_value, listed
from .function import ANY_NUMBER, Function


def fold(operation: str, values: Sequence[Value], use: Formula) -> Value:
    """`operation` over one or more values, in halves so that the graph stays shallow."""
    numbers = [
        value if kind_of(value) == "number" else apply("+", value, 0, origin=use.at)
        for value in values
    ]
    return _in_halves(operation, numbers, use)


def _in_halves(operation: str, numbers: Sequence[Value], use: Formula) -> Value:
    if len(numbers) <= 2:
        return numbers[0] if len(numbers) == 1 else apply(operation, *numbers, origin=use.at)
    half = len(numbers) // 2
    first = _in_halves(operation, numbers[:half], use)
    return apply(operation, first, _in_halves(operation, numbers[half:], use), origin=use.at)


def _values(call: Call, meanings: Sequence[Meaning]) -> list[Value]:
    """The arguments' values, where a list counts as its items."""
    values = []
    for argument, meaning in zip(call.arguments, meanings, strict=True):
        if (items := listed(meaning, argument.at)) is None:
            values.append(as_value(meaning, argument))
        else:
            values += [as_value(item, argument) for item in items]
    return values


def _operation(context: Context, call: Call, names: Names) -> Meaning:
    return apply(call.name, context.value(call.arguments[0], names), origin=call.at)


def _sum(context: Context, call: Call, names: Names) -> Meaning:
    meanings = [context.meaning(argument, names) for argument in call.arguments]
    return fold("+", _values(call, meanings) or [0], call)


def _extreme(context: Context, call: Call, names: Names) -> Meaning:
    meanings = [context.meaning(argument, names) for argument in call.arguments]
    first = call.arguments[0]
    if len(meanings) == 1 and listed(meanings[0], first.at) is None:
        instead = "highest" if call.name == "max" else "lowest"
        raise call.at.mistake(
            f'"{call.name}" compares two or more values. '
            f'For the {instead} die of a pool, write "{instead}({first.at.text})".'
        )
    if not (values := _values(call, meanings)):
        raise call.at.mistake("There is nothing to choose from here.")
    return fold(call.name, values, call)


def _clamp(context: Context, call: Call, names: Names) -> Meaning:
    value, low, high = (context.value(argument, names) for argument in call.arguments)
    return apply("min", apply("max", value, low, origin=call.at), high, origin=call.at)


FUNCTIONS = (
    Function("floor", "floor(d6 / 2)", "a number rounded down", _operation),
    Function("ceil", "ceil(d6 / 2)", "a number rounded up", _operation),
    Function("round", "round(d6 / 2)", "the nearest whole number", _operation),
    Function("abs", "abs(d6 - d6)", "a number without its sign", _operation),
    Function("min", "min(d6, 4)", "the least of some values", _extreme, most=ANY_NUMBER),
    Function("max", "max(1, d6 - 2)", "the greatest of some values", _extreme, most=ANY_NUMBER),
    Function("clamp", "clamp(d20, 5, 15)", "a number kept within two ends", _clamp, 3, 3),
    Function("sum", "sum(n for n in 1..6)", "the total of some values", _sum, most=ANY_NUMBER),
)
