"""The ways that a term gets its dice, other than by a throw: each is the `shape` of a `Term`.

A term's inputs are the terms of the pools that it is made from, and then its other values. So
`cancel(2d6, pool(d6, d8))` is a term with three inputs, whose shape is `Derived((1, 2), "cancel")`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...problems import Mistake
from ..bounds import Number
from ..budget import spend
from ..graph import LOOSE, Draw, Input, Making, Node, Shape, Term, Value, nodes_under, nodes_used_by
from ..operations import whole_number
from ..pools.terms import MAX_DICE

SKIPPED = ""
"""What a body gives for a die that it leaves out, as the `if` of a loop does."""

IN_ORDER = "in_order"
"""A read of the card at one place in the order drawn. Its setting is fixed, and counts from 0."""

NO_CARD = -(2**64)
"""A face that no card has."""


@dataclass(frozen=True)
class Deal(Making):
    """Cards, with the number of `copies` of each face. Its one input is how many are drawn.

    Faces that stand for text have `labels`. A die with such faces is a deck whose cards are put
    back.
    """

    faces: tuple[Number, ...]
    copies: tuple[int, ...]
    labels: tuple[str, ...] = ()
    puts_back: bool = False

    def checked(self, count: Number) -> int:
        drawn, cards = checked_count(count), sum(self.copies)
        if drawn > cards and not self.puts_back:
            raise Mistake(
                f"This can draw {drawn:,}, and there are only {cards:,} to draw from. "
                f"Draw fewer, as in min(…, {cards})."
            )
        return drawn


class Body(NamedTuple):
    """A formula that is rolled many times. Its `own` nodes are rolled anew each time.

    `shared` are the nodes outside it that it uses, which are rolled once for all the times.
    """

    result: Value
    own: frozenset[Node] = frozenset()
    shared: tuple[Node, ...] = ()

    @staticmethod
    def of(result: Value, twin: Value, variable: Node | None = None) -> Body:
        """The body that gives `result`.

        `twin` is the same formula, evaluated a second time. Rolls that are written inside the
        formula are new nodes there, so any roll that both use must come from outside it.
        """
        outside, own = set(nodes_under(twin)), set[Node]()
        spend(50 + 30 * len(outside))
        for node in nodes_under(result, stop=[variable] if variable else []):
            is_own_roll = node not in outside and _is_roll(node)
            if node is variable or is_own_roll or not own.isdisjoint(nodes_used_by(node)):
                own.add(node)
        used = [result]
        for node in nodes_under(result):
            if node in own and node is not variable:
                used += nodes_used_by(node)
        shared = (each for each in used if isinstance(each, Node) and each not in own)
        return Body(result, frozenset(own), tuple(dict.fromkeys(shared)))

    def copied(self, copy: Callable[[Value], Value]) -> Body:
        def copies(nodes: Iterable[Node]) -> list[Node]:
            return [each for each in map(copy, nodes) if isinstance(each, Node)]

        return Body(copy(self.result), frozenset(copies(self.own)), tuple(copies(self.shared)))

    @property
    def rolls_dice(self) -> bool:
        # A number in a pool, or the variable of an inner loop, is a term with nothing to roll.
        return any(_is_roll(n) for n in self.own if not (isinstance(n, Term) and n.shape == LOOSE))


def _is_roll(node: Node) -> bool:
    return isinstance(node, Draw) or (isinstance(node, Term) and not node.shape.pools)


@dataclass(frozen=True, eq=False)
class Repeat(Making):
    """`12 of 3d6`. Its inputs are how many times to roll the `body`, and the body's result."""

    body: Body
    labels: Mapping[Number, str]  # of the results that stand for text

    def copied(self, copy: Callable[[Value], Value]) -> Repeat:
        return replace(self, body=self.body.copied(copy))


@dataclass(frozen=True, eq=False)
class Each(Making):
    """A loop over a pool, which gives a new die for each. Its last inputs are the bodies' results.

    It has a body for each face. Or it has one, under None, in which `variable` is the face.
    """

    bodies: Mapping[Number | None, Body]
    variable: Node | None = None
    labels: Mapping[Number, str] = field(default_factory=dict)

    def copied(self, copy: Callable[[Value], Value]) -> Each:
        return replace(self, bodies={face: body.copied(copy) for face, body in self.bodies.items()})

    @property
    def shared(self) -> tuple[Node, ...]:
        return tuple(dict.fromkeys(node for body in self.bodies.values() for node in body.shared))

    def body_for(self, face: Number) -> Body:
        """The body for `face`. A sweep may ask about another pool's face, which is skipped."""
        return self.bodies.get(None if self.variable else face, Body(SKIPPED))


@dataclass(frozen=True)
class Derived(Making):
    """Dice that follow from those of one pool or two.

    `operation` is "sets", "pairs", "keep" or one of the `FILTERS` in `stages`. The two that test
    dice have a `comparison`, and the last inputs of "keep" are what it compares them with.
    """

    operation: str
    comparison: str = ""
    is_negated: bool = False


def pools_of(term: Term) -> list[tuple[Term, ...]]:
    """The pools that `term` is made from."""
    terms = (each for each in term.inputs if isinstance(each, Term))
    return [tuple(next(terms) for _ in range(size)) for size in term.shape.pools]


def settings_of(term: Term) -> tuple[Value, ...]:
    """The inputs of `term` that are not its pools."""
    return term.inputs[sum(term.shape.pools) :]


def is_remade(term: Term) -> bool:
    """Whether its dice have other faces than those that they were made from."""
    shape = term.shape
    return isinstance(shape, Each) or (isinstance(shape, Derived) and shape.operation == "sets")


def fixed_size(term: Term) -> int | None:
    """How many dice `term` has, if that is plain to see."""
    shape, count = term.shape, term.inputs[0]
    if type(count) is not int or count < 0:
        return None
    if isinstance(shape, Shape):
        # The browser puts whatever dice a reader types in place of an input.
        may_be_several = shape == LOOSE and isinstance(term.inputs[1], Input)
        if may_be_several or any(kind not in ("r", "ro", "!!") for kind, _, _ in shape.modifiers):
            return None
    return count


def checked_count(count: Number) -> int:
    if count > MAX_DICE:
        raise Mistake(f"This is past the size limit of {MAX_DICE:,} dice.")
    return whole_number(count, "The number of dice")
