"""A graph of rolls, flattened into a list of numbered instructions.

All the reads of one pool become a single instruction that gives their joint distribution. With
`p = 3d6`, `highest(p) - lowest(p)` becomes, leaving out the constants:

    0. RollPool: the tuple (highest, lowest) of 3d6
    1. Select item 0 of instruction 0
    2. Select item 1 of instruction 0
    3. Operation "-" on instructions 1 and 2
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from ..problems import Mistake
from .budget import Origin, blame, spend
from .derived.group_actions import group_action
from .derived.groups import Group, Output, PoolGroups
from .derived.makings import IN_ORDER
from .derived.shuffles import Shuffle
from .derived.splitting import splitting
from .graph import (
    Apply,
    Choose,
    Draw,
    Fail,
    Input,
    Join,
    Listed,
    Node,
    Part,
    Pick,
    Read,
    Shape,
    State,
    Term,
    Value,
    nodes_under,
)
from .instructions import (
    Branch,
    Constant,
    Given,
    Instruction,
    JoinText,
    Measure,
    Operation,
    PickRow,
    Raise,
    RollPool,
    RollSource,
    Select,
)


class InputNotKnown(Mistake):
    """Odds were asked of a roll that has an open input."""


class FlatGraph:
    """The `instructions` that compute some values, and the `origins` of each in the user's text.

    `results` has the number of each value's instruction. The nodes in `given` are not rolled,
    and are the first instructions.
    """

    def __init__(self, values: Sequence[Value], given: Sequence[Node] = ()) -> None:
        self.instructions = [Instruction(Given()) for _ in given]
        self.origins: list[Origin | None] = [node.origin for node in given]
        self._numbers: dict[object, int] = {node: number for number, node in enumerate(given)}
        self._reads: dict[Term, list[Read]] = {}
        self._parts: dict[Value, list[str]] = {}
        nodes = nodes_under(*values, stop=given)[len(given) :]
        if split := splitting(nodes, given):
            values = list(map(split, values))
            nodes = nodes_under(*values, stop=given)[len(given) :]
        spend(150 * len(nodes))
        self._listed = {term for term in (*given, *values) if isinstance(term, Term)}
        for node in nodes:
            if type(node) is Read:
                for term in node.terms:
                    self._reads.setdefault(term, []).append(node)
            elif type(node) is Part:
                self._parts.setdefault(node.inputs[0], []).append(node.name)
            elif type(node) is Listed:
                self._listed.add(node)
            elif type(node) is Draw and not set(node.rolls_afresh()).isdisjoint(nodes):
                message = (
                    "A fight rolls its own stats and numbers, so they cannot be used beside it. "
                    "Fix them, as in 3 * creature(…, STAT=9)."
                )
                raise blame(Mistake(message), node.origin)
        self._groups = PoolGroups(nodes, values, self._listed)
        self.results = self._numbers_of(values)

    def _add(self, instruction: Instruction, origin: Origin | None) -> int:
        self.instructions.append(instruction)
        self.origins.append(origin)
        return len(self.instructions) - 1

    def _number_of(self, value: Value) -> int:
        """The number of the instruction for `value`, which is added if it is new."""
        if not isinstance(value, Node):
            return self._add(Instruction(Constant(value)), None)
        if (number := self._numbers.get(value)) is None:
            if type(value) is Listed:
                return self._number_of(value.inputs[0])
            number = self._numbers[value] = self._add(self._instruction(value), value.origin)
        return number

    def _numbers_of(self, values: Sequence[Value]) -> tuple[int, ...]:
        return tuple(map(self._number_of, values))

    def _instruction(self, node: Node) -> Instruction:
        match node:
            case Apply():
                return Instruction(Operation(node.operation), self._numbers_of(node.inputs))
            case Read() | Term() if node in self._groups.groups:
                return self._output(node, self._groups.groups[node])
            case Read() if node.feature == IN_ORDER:
                return self._in_order(node)
            case Read():
                return self._read(node)
            case Choose():
                return Instruction(Branch(), self._numbers_of(node.inputs))
            case Pick():
                return Instruction(PickRow(node.keys), self._numbers_of(node.inputs))
            case Join():
                action = JoinText(node.template, node.sieve)
                return Instruction(action, self._numbers_of(node.inputs))
            case Term(shape=Shape() as shape):
                faces = RollPool((shape,), (("faces", 0),))
                return Instruction(faces, self._numbers_of(node.inputs))
            case Draw():
                parts = tuple(sorted(set(self._parts[node])))
                return Instruction(RollSource(node.source, parts), self._numbers_of(node.inputs))
            case Part():
                position = sorted(set(self._parts[node.inputs[0]])).index(node.name)
                return Instruction(Select(position), self._numbers_of(node.inputs))
            case Fail():
                return Instruction(Raise(node.mistake))
            case State():
                name = node.name.split()[0]
                message = (
                    f'"{name}" changes from round to round, and something fixed is needed here. '
                    f'For a range, write "for i in 1..10 if i <= {name}".'
                )
                raise Mistake(message)
        assert isinstance(node, Input)
        raise blame(
            InputNotKnown(f'These odds depend on "{node.name}", which is not known.'), node.origin
        )

    def _output(self, output: Output, group: Group) -> Instruction:
        """Select `output` from its group's instruction, which is added if it is new."""
        if group not in self._numbers:
            action, inputs = group_action(group, self._groups)
            instruction = Instruction(action, self._numbers_of(inputs))
            self._numbers[group] = self._add(instruction, output.origin)
        return Instruction(Select(group.outputs.index(output)), (self._numbers[group],))

    def _in_order(self, read: Read) -> Instruction:
        """Select one card from a shuffle that all the reads of this draw's order share."""
        key = IN_ORDER, read.terms
        if key not in self._numbers:
            places = [each for each in self._reads[read.terms[0]] if each.feature == IN_ORDER]
            shuffle = Shuffle(1 + max(cast(int, each.inputs[0]) for each in places))
            instruction = Instruction(shuffle, self._numbers_of(read.terms))
            self._numbers[key] = self._add(instruction, read.origin)
        return Instruction(Select(cast(int, read.inputs[0])), (self._numbers[key],))

    def _read(self, read: Read) -> Instruction:
        """The instruction for a read of plain thrown dice."""
        reads = self._reads[read.terms[0]]
        if not self._can_read_together(read.terms):
            listed = Measure(read.feature, len(read.inputs))
            return Instruction(listed, self._numbers_of([*read.inputs, *read.terms]))
        if len(reads) == 1:
            return self._pool(reads)
        if read.terms not in self._numbers:
            self._numbers[read.terms] = self._add(self._pool(reads), read.terms[0].origin)
        return Instruction(Select(reads.index(read)), (self._numbers[read.terms],))

    def _pool(self, reads: Sequence[Read]) -> Instruction:
        """One instruction that rolls a pool and gives all these `reads` of it."""
        shapes: list[Shape] = []
        features: list[tuple[str, int]] = []
        inputs: list[Value] = []
        for term in reads[0].terms:
            assert isinstance(term.shape, Shape)
            shapes.append(term.shape)
            inputs += term.inputs
        for read in reads:
            features.append((read.feature, len(read.inputs)))
            inputs += read.inputs
        fixed = [each for each in inputs if type(each) is int]
        if len(fixed) == len(inputs):
            return Instruction(RollPool(tuple(shapes), tuple(features), tuple(fixed)))
        return Instruction(RollPool(tuple(shapes), tuple(features)), self._numbers_of(inputs))

    def _can_read_together(self, terms: tuple[Term, ...]) -> bool:
        """Whether one `RollPool` can give every read of these terms.

        They must always be read as the same pool, by features that are known before it is
        rolled. In `count(p == highest(p))` one feature depends on another, so the faces of `p`
        have to be listed, and then measured.
        """
        reads = [read for term in terms for read in self._reads[term]]
        if not self._listed.isdisjoint(terms):
            return False
        if len(reads) == 1:
            return True
        if len(set(terms)) < len(terms) or any(read.terms != terms for read in reads):
            return False
        settings = nodes_under(*(value for read in reads for value in read.inputs))
        if any(len(self._reads.get(node, ())) > 1 for node in settings if isinstance(node, Term)):
            return False
        return set(terms).isdisjoint(nodes_under(*(v for term in terms for v in term.inputs)))
