"""A graph of rolls: what is left of a formula once all that is fixed has been worked out.

With `x = 2d6`, the formula `x * x` is three nodes: a `Term` for the dice, a `Read` of their sum,
and an `Apply` whose two inputs are both that `Read`.

A node is one roll, however many others use it. The same graph gives exact odds (`plan`), is
rolled (`roller`), and is exported for the browser to roll.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import Literal, NamedTuple, Protocol, cast, runtime_checkable

from ..problems import Mistake
from .bounds import Bounds, Number
from .budget import Origin, blame
from .distribution import Distribution
from .operations import CONDITIONS, OPERATIONS, Outcome, either, is_truth
from .pools.terms import Dice, checked_dice
from .rows import RowKeys
from .sieves import Sieve
from .tails import Depth
from .text import Template

Kind = Literal["number", "condition", "text"]


@runtime_checkable
class Source(Protocol):
    """A roll that is not a formula: a fight, or a program in another language.

    It has named parts, such as `result`. An outcome is a tuple of the parts asked for.
    """

    def distribution(
        self, inputs: Sequence[Outcome], parts: tuple[str, ...], depth: Depth
    ) -> Distribution[tuple[Outcome, ...]]: ...

    def roll(self, inputs: Sequence[Outcome], random: Random) -> dict[str, Outcome]: ...


@dataclass(eq=False)
class Node:
    """Something random. `origin` is the text that it came from, and `kind` what it gives."""

    inputs: tuple[Value, ...]
    origin: Origin | None
    kind: Kind = field(default="number", kw_only=True)


Value = Node | Number | Bounds | str
"""Something random, or something fixed."""


@dataclass(eq=False)
class Apply(Node):
    """One of the `OPERATIONS`, on its inputs."""

    operation: str


@dataclass(eq=False)
class Choose(Node):
    """Its inputs are a condition and two branches. Only the branch taken is rolled."""


@dataclass(eq=False)
class Pick(Node):
    """Its inputs are a key and then the rows of a table. Only the row picked is rolled."""

    keys: RowKeys


@dataclass(eq=False)
class Join(Node):
    """The text of `template`, with its inputs in the slots.

    One with a `sieve` is made for a comparison, and its odds keep only what that needs to know.
    """

    template: Template
    sieve: Sieve | None = None


@dataclass(eq=False)
class Fail(Node):
    """A mistake that counts only if a roll can reach it."""

    mistake: Mistake


@dataclass(eq=False)
class Input(Node):
    """An input of a mechanic, whose value is supplied when the graph is rolled."""

    name: str


@dataclass(eq=False)
class State(Input):
    """A name of a repeating mechanic's state, as a round begins. For a pool, it is the faces."""


@dataclass(eq=False)
class LimitedInput(Input):
    """An input that allows only a few values, so that a question can be answered for each."""

    allowed: Sequence[Value]


class Shape(NamedTuple):
    """How a dice term's inputs are laid out: the count, the faces, then the modifiers' numbers.

    `faces` is how many are listed, or 0 for one input that is the number of sides. A modifier is
    its kind, its comparison, and whether it has a number. So `4d6kh3` has the inputs (4, 6, 3),
    no listed faces, and one modifier of the kind "kh" that has a number.
    """

    faces: int = 0
    modifiers: tuple[tuple[str, str, bool], ...] = ()

    @property
    def pools(self) -> tuple[int, ...]:
        """As for a `Making`. Thrown dice are made from no other pool."""
        return ()

    @property
    def input_count(self) -> int:
        return 1 + max(1, self.faces) + sum(has_number for _, _, has_number in self.modifiers)

    def dice(self, inputs: Iterator[Outcome]) -> Dice:
        """The dice, taking this term's values from the front of `inputs`."""
        values = cast("Iterator[Number]", inputs)  # a checked formula has no text here
        count = next(values)
        faces = tuple(islice(values, self.faces)) if self.faces else next(values)
        modifiers = []
        for kind, comparison, has_number in self.modifiers:
            modifiers.append((kind, comparison, next(values) if has_number else None))
        return checked_dice(count, faces, modifiers)


LOOSE = Shape(faces=1)
"""A die with one face: a number that has been put into a pool."""


@dataclass(frozen=True, eq=False)
class Making:
    """How a term gets its dice, if not by a throw. Its kinds are in `makings`.

    The term's first inputs are the terms of other `pools`: so many for each.
    """

    pools: tuple[int, ...]

    def copied(self, copy: Callable[[Value], Value]) -> Making:
        """The same, for a copy of its term."""
        return self


@dataclass(eq=False)
class Term(Node):
    """Some dice or cards, such as `4d6kh3` or `keep(p >= 5)`. `shape` says what its inputs mean.

    It stands for the dice themselves. To get a number from them takes a `Read`.
    """

    shape: Shape | Making
    label: str = field(default="", kw_only=True)  # of the step that it is, if made from other dice

    @property
    def explodes(self) -> bool:
        return isinstance(self.shape, Shape) and any(
            "!" in each[0] for each in self.shape.modifiers
        )


@dataclass(eq=False)
class Listed(Term):
    """Dice that were thrown earlier, such as a pool that is held. Its input gives their faces."""

    labels: Mapping[Number, str] = field(default_factory=dict)  # of the faces that stand for text


@dataclass(eq=False)
class Read(Node):
    """A number read from the dice of some terms, by one of the `FEATURES`.

    Its inputs are the feature's settings. `highest(pool(d6, d8), 2)` has two terms, the feature
    "highest" and the input 2.
    """

    terms: tuple[Term, ...]
    feature: str


@dataclass(eq=False)
class Draw(Node):
    """One roll of a source, such as one fight. To get a value from it takes a `Part`.

    `rolls_afresh` gives the nodes that the source rolls again for itself, as a fight does its
    creatures' stats. A formula may not use those beside it, since they would seem to be shared.
    """

    source: Source
    rolls_afresh: Callable[[], Iterable[Node]] = tuple


@dataclass(eq=False)
class Part(Node):
    """A named part of a `Draw`, which is its one input, such as a fight's `rounds`."""

    name: str


def kind_of(value: Value) -> Kind:
    if isinstance(value, Node):
        return value.kind
    if type(value) is not int and is_truth(value):
        return "condition"
    return "text" if isinstance(value, str) else "number"


def apply(operation: str, *inputs: Value, origin: Origin | None = None) -> Value:
    """An operation on values: a node if any is random, and otherwise the answer."""
    is_random = False
    for value in inputs:
        if type(value) is int:
            continue
        if isinstance(value, Node):
            is_random, is_text = True, value.kind == "text"
        else:
            is_text = isinstance(value, str)
        if is_text and (fault := _text_fault(operation, inputs)):
            raise blame(Mistake(fault), origin)
    if not is_random:
        try:
            result: Value = OPERATIONS[operation](*inputs)
        except Mistake as mistake:
            raise blame(mistake, origin) from None
        return int(result) if type(result) is bool and operation not in CONDITIONS else result
    first = inputs[0]
    # floor(a / b) becomes the one operation "floor/", which makes no fraction. So do the others.
    if isinstance(first, Apply) and first.operation == "/" and operation + "/" in OPERATIONS:
        return Apply(first.inputs, first.origin, operation + "/")
    return Apply(
        inputs, origin, operation, kind="condition" if operation in CONDITIONS else "number"
    )


def _text_fault(operation: str, inputs: Sequence[Value]) -> str | None:
    if operation not in ("==", "!=", "among", "mentions"):
        return 'Text can only be compared with "==". This needs a number.'
    rolls = (each for each in inputs if isinstance(each, Node) and not isinstance(each, Fail))
    if any(roll.kind != "text" for roll in rolls):
        return 'This roll is never text. Remove the quotes, or ask for a mechanic\'s ".outcome".'
    return None


def choose(condition: Value, then: Value, otherwise: Value, origin: Origin | None = None) -> Value:
    """An "if": the branch itself when the condition is fixed, and otherwise a node."""
    branches = (then, otherwise)
    if not isinstance(condition, Node | Bounds):
        return then if condition else otherwise
    if isinstance(condition, Bounds) and not (
        isinstance(then, Node) or isinstance(otherwise, Node)
    ):
        return either(condition, then, otherwise)
    return Choose((condition, *branches), origin, kind=_common_kind(branches))


def pick(
    key: Value, rows: Sequence[Value], keys: RowKeys | None = None, origin: Origin | None = None
) -> Value:
    """The row that `key` picks: itself when the key is fixed, and otherwise a node.

    By default the rows' keys are 1, 2, 3 and so on.
    """
    keys = keys or RowKeys.numbered(len(rows))
    if isinstance(key, Node | Bounds):
        return Pick((key, *rows), origin, keys, kind=_common_kind(rows))
    try:
        return rows[keys.position(key)]
    except Mistake as mistake:
        raise blame(mistake, origin) from None


def join(template: Template, values: Sequence[Value], origin: Origin | None = None) -> Value:
    """Text with `values` in its slots: a node if any is random, and otherwise the text."""
    fixed = [value for value in values if not isinstance(value, Node | Bounds)]
    if len(fixed) == len(values):
        return template.filled(fixed)
    return Join(tuple(values), origin, template, kind="text")


def _common_kind(branches: Sequence[Value]) -> Kind:
    kinds = {kind_of(branch) for branch in branches if not isinstance(branch, Fail)}
    if "text" in kinds:
        return "text"
    return "number" if "number" in kinds else "condition"


def nodes_used_by(node: Node) -> list[Node]:
    """The nodes that `node` uses directly."""
    used = [value for value in node.inputs if isinstance(value, Node)]
    return [*node.terms, *used] if type(node) is Read else used


def nodes_under(*values: Value, stop: Sequence[Node] = ()) -> list[Node]:
    """Every node that `values` use, each after those that it uses. Those in `stop` are leaves."""
    found: dict[Node, None] = dict.fromkeys(stop)
    _gather(values, found)
    return list(found)


def _gather(values: Sequence[Value], found: dict[Node, None]) -> None:
    for each in values:
        if isinstance(each, Node) and each not in found:
            # As `nodes_used_by`, which would double the time of a walk that every question makes.
            _gather(each.terms + each.inputs if type(each) is Read else each.inputs, found)
            found[each] = None
