"""The average of a sum of tables' columns, such as a hoard's worth.

The average of a sum is the sum of the averages, so the totals need never be listed. Tables that
call themselves give linear equations, whose answer is exact though their totals have no end.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...problems import Mistake
from ..bounds import Bounds, Number
from ..derived.makings import Repeat
from ..graph import Apply, Choose, Node, Pick, Read, Term, Value, nodes_under, nodes_used_by
from ..questions import average
from ..reachability import reached
from ..substitution import Substitution
from .equations import Diverges, Equation, solved
from .source import TableSource, as_table_call, table_calls


class _Column(NamedTuple):
    table: TableSource
    name: str


class _Inexact(Exception):
    """Some average is known only within bounds, so it gives no exact equation."""


def with_table_means(value: Value) -> Value:
    """A value with the same average, in which the calls that are only added up are their means."""
    if not (calls := _added_calls(value)):
        return value
    equations: dict[_Column, Equation[_Column]] = {}

    def rests_on(column: _Column) -> Sequence[_Column]:
        equations[column] = _equation(column.table.part(column.name))
        return list(equations[column].shares)

    try:
        reached(calls.values(), rests_on)
        return _replaced(value, calls, solved(equations))
    except _Inexact:
        return value
    except Diverges as divergence:
        assert isinstance(divergence.unknown, _Column)
        table, name = divergence.unknown
        raise Mistake(
            f'"{name}" in the table "{table.name}" has no average: on average, each roll adds as '
            "much again. Make the row that rolls again rarer."
        ) from None


def _equation(value: Value) -> Equation[_Column]:
    """The average of `value`, as an equation in the means of the tables that it calls.

    It is linear in them, so it is found by trying them all as 0, and then each as 1.
    """
    calls = _added_calls(value)

    def average_with(means: Mapping[_Column, Number]) -> Number:
        if isinstance(mean := average(_replaced(value, calls, defaultdict(int, means))), Bounds):
            raise _Inexact
        return mean

    constant = average_with({})
    return Equation(constant, {each: average_with({each: 1}) - constant for each in calls.values()})


def _added_calls(value: Value) -> dict[Node, _Column]:
    """The parts of calls that nothing compares, or multiplies by each other, or reads otherwise."""
    if not isinstance(value, Node) or not any(table_calls(value)):
        return {}
    linear = reached([value], _linear_sources)
    others = []
    for node in linear:
        if not as_table_call(node):
            sources = nodes_used_by(node)
            for each in _linear_sources(node):
                sources.remove(each)
            others += sources
    read_otherwise = set(nodes_under(*others))
    return {
        call.part: _Column(call.table, call.part.name)
        for call in filter(None, map(as_table_call, linear))
        if call.draw not in read_otherwise and not call.draw.inputs and call.part.kind != "text"
    }


def _linear_sources(node: Node) -> list[Node]:
    """The inputs of `node` in which it is linear, while its other inputs stay the same."""
    inputs: Sequence[Value] = ()
    match node:
        case Apply(operation="+" | "-" | "negate"):
            inputs = node.inputs
        case Apply(operation="*") if not any(table_calls(node.inputs[0])):
            inputs = node.inputs[1:]
        case Apply(operation="*" | "/"):
            inputs = node.inputs[:1]
        case Choose() | Pick():
            inputs = node.inputs[1:]
        case Read(feature="sum"):
            inputs = node.terms
        case Term(shape=Repeat()):  # as in "d4 of gems().worth"
            inputs = node.inputs[1:]
    return [each for each in inputs if isinstance(each, Node)]


def _replaced(
    value: Value, calls: Mapping[Node, _Column], means: Mapping[_Column, Number]
) -> Value:
    return Substitution({part: means[column] for part, column in calls.items()})(value)
