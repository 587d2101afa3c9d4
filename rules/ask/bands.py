"""Which inputs of a grid must give the same answer, found without computing any odds.

The cell's formula is evaluated once with both inputs left open. Its graph of rolls then shows all
that it reads of each. In `chance(d12 <= ceil(score / 3) + edge)` that is only `ceil(score / 3)`, so
the scores 4, 5 and 6 are a band. And since that number is only added to one side of the comparison,
one more of it is the same as one more `edge`.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ..dice.bounds import Number
from ..dice.budget import spend
from ..dice.graph import (
    Apply,
    Draw,
    Fail,
    Input,
    Node,
    Term,
    Value,
    kind_of,
    nodes_under,
    nodes_used_by,
)
from ..dice.roller import Roller
from ..formula.scope import Scope
from ..problems import Mistake
from ..syntax.tree import Call, Formula, Where
from .engine import Engine, Given

_COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")
_DICE = "the dice"  # no input has a space in its name


class Effect(NamedTuple):
    """All that one input's number does to a formula.

    `offset` is what the number adds to one side of a comparison, and `parts` are the values of
    everything else that is computed from it. Two cells are equal if their inputs have the same
    `parts`, and offsets with the same sum.
    """

    parts: Hashable
    offset: Number


@dataclass(frozen=True)
class InputUse:
    """The nodes that a formula computes from one input alone.

    `offsets` are those that are only added to or taken from a side of the comparison, each with its
    sign. `parts` are the rest.
    """

    name: str
    parts: Sequence[Node]
    offsets: Sequence[tuple[int, Node]]

    def effect(self, number: Number) -> Effect | None:
        """The nodes' values when the input is `number`. None if the formula may refuse it."""
        roller = Roller(Random(0), {self.name: number})  # these nodes have no dice
        try:
            parts = tuple(map(roller.roll, self.parts))
            terms = [(sign, roller.roll(node)) for sign, node in self.offsets]
        except Mistake:
            return None
        offset: Number = 0
        for sign, term in terms:
            assert isinstance(term, int | Fraction)
            offset += sign * term
        return Effect(parts, offset)


def input_uses(
    engine: Engine, formula: Formula, names: Given, inputs: Sequence[str]
) -> list[InputUse] | None:
    """How `formula` uses each of `inputs`. None if its graph does not show all that they do."""
    try:
        with engine.budgeted(formula):
            open_inputs = {name: Input((), formula.at, name) for name in inputs}
            return _uses(_asked_of(engine, formula, {**names, **open_inputs}), inputs)
    except Mistake:  # it needs a fixed number, as the size of a fight's side does
        return None


def _asked_of(engine: Engine, formula: Formula, names: Given) -> list[Value]:
    """The rolls whose `chance` or `average` the formula asks for, or else its own value."""
    scope = Scope(values=names)
    while isinstance(formula, Where):
        scope, formula = Scope(scope, formula.bindings), formula.body
    asked = [formula]
    questions = {"chance", "average"} - {*engine.game.mechanics, *engine.game.fights}
    if isinstance(formula, Call) and formula.name in questions:
        asked = [*formula.arguments, *formula.keywords.values()]
    return [engine.evaluator.value(each, scope) for each in asked]


def _uses(roots: Sequence[Value], inputs: Sequence[str]) -> list[InputUse] | None:
    rests_on: dict[Node, set[str]] = {}
    for node in nodes_under(*roots):
        if isinstance(node, Draw):  # a fight or a program may read an input out of sight
            return None
        own = {node.name} if isinstance(node, Input) else {_DICE} if type(node) is Term else set()
        rests_on[node] = own.union(*(rests_on[source] for source in nodes_used_by(node)))
    of_one_input = {
        node: name for node, found in rests_on.items() for name in inputs if found == {name}
    }
    terms = list(_compared_terms(roots, of_one_input))
    offsets = [(sign, term) for sign, term in terms if term in of_one_input]
    rest = [term for _, term in terms if term not in of_one_input] if terms else roots
    read = [root for root in rest if isinstance(root, Node)]
    for node in nodes_under(*read, stop=list(of_one_input)):
        if isinstance(node, Fail):  # it may stand for a branch that reads an input
            return None
        if node not in of_one_input:
            read += nodes_used_by(node)
    return [
        InputUse(
            name,
            [node for node in dict.fromkeys(read) if of_one_input.get(node) == name],
            [(sign, term) for sign, term in offsets if of_one_input[term] == name],
        )
        for name in inputs
    ]


def _compared_terms(roots: Sequence[Value], whole: dict[Node, str]) -> Iterator[tuple[int, Node]]:
    """The terms of `left - right` with their signs, if all that is asked is how two sums compare.

    Fixed numbers are left out, and the nodes in `whole` are not taken apart.
    """

    def terms(value: Value, sign: int) -> Iterator[tuple[int, Node]]:
        spend(10)
        if isinstance(value, Apply) and value.operation in ("+", "-") and value not in whole:
            left, right = value.inputs
            yield from terms(left, sign)
            yield from terms(right, sign if value.operation == "+" else -sign)
        elif isinstance(value, Node):
            yield sign, value

    match roots:
        case [Apply(inputs=(left, right), operation=operation)] if operation in _COMPARISONS:
            if "text" not in (kind_of(left), kind_of(right)):
                yield from terms(left, 1)
                yield from terms(right, -1)
