"""Rolling a graph once, and remembering what each die did."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from random import Random
from typing import cast

from ..problems import Mistake
from .bounds import Bounds, Number
from .budget import blame, spend
from .derived.dealing import dealt, kept_by, set_sizes
from .derived.makings import (
    IN_ORDER,
    NO_CARD,
    Body,
    Deal,
    Derived,
    Each,
    Repeat,
    checked_count,
    pools_of,
    settings_of,
)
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
    Term,
    Value,
)
from .operations import OPERATIONS, Outcome
from .pools.cuts import kept_ranks
from .pools.features import feature_named, measure
from .pools.terms import CUTS, Dice
from .tables.source import TableSource

MOST_TABLES_DEEP = 50
MOST_TABLE_CALLS = 10_000


@dataclass
class Die:
    """A die that has been rolled. Its `faces` add up to its value: "!!" can give it several."""

    faces: list[Number]
    rerolled: list[Number] = field(default_factory=list)
    exploded: bool = False
    kept: bool = True
    label: str = ""  # what its face stands for, if that is text

    @property
    def value(self) -> Number:
        return sum(self.faces)


class Roller:
    """Rolls nodes, each at most once, and remembers what came up.

    `values` holds the nodes that have been rolled, and `throws` the dice of each term, in order.
    Each call of a table gets a roller of its own, in `calls`, whose `depth` is one more. Each turn
    of a loop's body gets one too, in `turns`, which rolls only the body's own nodes and asks this
    roller for the rest. `draws` has what each other source gave.
    """

    def __init__(self, random: Random, inputs: Mapping[str, Outcome] | None = None) -> None:
        self.random = random
        self.inputs = inputs or {}
        self.values: dict[Node, Number | str] = {}
        self.throws: dict[Term, list[Die]] = {}
        self.calls: dict[Draw, Roller] = {}
        self.turns: dict[Term, list[Roller]] = {}
        self.depth = 0
        self._call_numbers = count(1)  # shared by all the rollers of one roll
        self._outer: Roller | None = None
        self._own: frozenset[Node] = frozenset()
        self.draws: dict[Draw, Mapping[str, Outcome]] = {}

    def roll(self, value: Value) -> Number | str:
        if isinstance(value, Bounds):
            raise Mistake(
                "This uses odds that are known only within bounds, so it cannot be rolled."
            )
        if not isinstance(value, Node):
            return value
        if self._outer and value not in self._own:
            return self._outer.roll(value)
        if value not in self.values:
            try:
                self.values[value] = cast("Number | str", self._roll(value))
            except Mistake as mistake:
                raise blame(mistake, value.origin) from None
        return self.values[value]

    def number(self, value: Value) -> Number:
        """As `roll`, for a value that is known not to be text."""
        rolled = self.roll(value)
        assert not isinstance(rolled, str)
        return rolled

    def dice_of(self, term: Term) -> list[Die]:
        """The dice of `term`, which are thrown now if they have not been."""
        if self._outer and term not in self._own:
            return self._outer.dice_of(term)
        if isinstance(term, Listed):
            faces = cast("tuple[Number, ...]", self.roll(term.inputs[0]))
            return [Die([face], label=term.labels.get(face, "")) for face in faces]
        if term not in self.throws:
            try:
                self.throws[term] = self._dice(term)
            except Mistake as mistake:
                raise blame(mistake, term.origin) from None
        return self.throws[term]

    def _kept(self, terms: Sequence[Term]) -> list[Die]:
        return [die for term in terms for die in self.dice_of(term) if die.kept]

    def _dice(self, term: Term) -> list[Die]:
        pools = list(map(self._kept, pools_of(term)))
        match shape := term.shape:
            case Shape():
                return self._throw(shape.dice(iter([self.roll(value) for value in term.inputs])))
            case Deal(faces=faces, labels=labels):
                drawn = dealt(shape, self.number(term.inputs[0]), self.random)
                return [Die([faces[at]], label=labels[at] if labels else "") for at in drawn]
            case Repeat():
                count = checked_count(self.number(term.inputs[0]))
                made = [self._turn(term, shape.body, {}) for _ in range(count)]
            case Each(variable=variable):
                made = [
                    self._turn(term, shape.body_for(face), {variable: face} if variable else {})
                    for face in (die.value for die in pools[0])
                ]
            case _:
                assert isinstance(shape, Derived)
                return _derived(shape, list(map(self.roll, settings_of(term))), *pools)
        numbers = [face for face in made if not isinstance(face, str)]  # the rest are skipped
        return [Die([face], label=shape.labels.get(face, "")) for face in numbers]

    def _turn(self, term: Term, body: Body, known: Mapping[Node, Number]) -> Number | str:
        """Roll `body` once more for `term`, with a roller of its own."""
        spend(120)
        inner = Roller(self.random, self.inputs)
        inner.depth, inner._outer, inner._own = self.depth, self, body.own
        inner._call_numbers = self._call_numbers
        inner.values |= known
        self.turns.setdefault(term, []).append(inner)
        return inner.roll(body.result)

    def _call(self, draw: Draw, table: TableSource) -> Roller:
        """The roller for one call of a table, which is made when it is first needed."""
        if draw not in self.calls:
            spend(100)
            if self.depth == MOST_TABLES_DEEP:
                raise Mistake(f"This roll went over {MOST_TABLES_DEEP} tables deep. Roll again.")
            if next(self._call_numbers) > MOST_TABLE_CALLS:
                raise Mistake(
                    f"This rolls on tables more than {MOST_TABLE_CALLS:,} times. "
                    "Have its rows call fewer."
                )
            inner = Roller(self.random)
            inner.depth, inner._call_numbers = self.depth + 1, self._call_numbers
            if draw.inputs:
                inner.values[table.key] = self.roll(draw.inputs[0])
            self.calls[draw] = inner
        return self.calls[draw]

    def _parts_of(self, draw: Draw) -> Mapping[str, Outcome]:
        if draw not in self.draws:
            try:
                inputs = [self.roll(value) for value in draw.inputs]
                self.draws[draw] = draw.source.roll(inputs, self.random)
            except Mistake as mistake:
                raise blame(mistake, draw.origin) from None
        return self.draws[draw]

    def _roll(self, node: Node) -> Outcome:
        match node:
            case Apply():
                return OPERATIONS[node.operation](*[self.roll(value) for value in node.inputs])
            case Read() if node.feature == IN_ORDER:
                drawn, place = self._kept(node.terms), int(self.number(node.inputs[0]))
                spend(len(drawn))
                return drawn[place].value if place < len(drawn) else NO_CARD
            case Read():
                dice = [die.value for die in self._kept(node.terms)]
                found = measure(feature_named(node.feature, *map(self.roll, node.inputs)), dice)
                return cast("Outcome", found)  # or the faces, for a `Listed`
            case Choose():
                condition, then, otherwise = node.inputs
                return self.roll(then if self.roll(condition) else otherwise)
            case Pick():
                return self.roll(node.inputs[1 + node.keys.position(self.roll(node.inputs[0]))])
            case Join():
                return node.template.filled([self.roll(value) for value in node.inputs])
            case Part(inputs=(Draw(source=TableSource() as table) as draw,)):
                return self._call(draw, table).roll(table.part(table.column_of(node.name)))
            case Part(inputs=(Draw() as draw,)):
                return self._parts_of(draw)[node.name]
            case Input():
                return self.inputs[node.name]
        assert isinstance(node, Fail)
        raise node.mistake

    def _throw(self, dice: Dice) -> list[Die]:
        """Throw the dice and apply their modifiers in order. Dropped dice stay, but not `kept`."""
        thrown = [self._fresh(dice, 0) for _ in range(dice.number)]
        for position, modifier in enumerate(dice.modifiers):
            kept = [die for die in thrown if die.kept]
            if modifier.kind in CUTS:
                ranks = kept_ranks([modifier.as_cut()], len(kept))
                for rank, die in enumerate(sorted(kept, key=lambda die: -die.value)):
                    die.kept = rank in ranks
            elif modifier.kind == "!":
                thrown = [each for die in thrown for each in self._explode(die, dice, position)]
            else:
                for die in kept:
                    self._change(die, dice, position)
        return thrown

    def _fresh(self, dice: Dice, upto: int) -> Die:
        """One more die, with the rerolls and "!!" that come before modifier `upto`."""
        spend(30)
        die = Die([cast("Number", dice.faces[self.random.randrange(len(dice.faces))])])
        for position, modifier in enumerate(dice.modifiers[:upto]):
            if modifier.kind in ("r", "ro", "!!"):
                self._change(die, dice, position)
        return die

    def _explode(self, die: Die, dice: Dice, position: int) -> list[Die]:
        """`die`, and the dice that it brings under the explosion at `position`."""
        run = [die]
        while run[-1].kept and dice.modifiers[position].matches(run[-1].value):
            run[-1].exploded = True
            run.append(self._fresh(dice, position))
        return run

    def _change(self, die: Die, dice: Dice, position: int) -> None:
        """Apply the reroll or the "!!" at `position` to `die`."""
        modifier = dice.modifiers[position]
        if modifier.kind == "!!":
            run = self._explode(die, dice, position)
            die.faces = [each.value for each in run]
            return
        while modifier.matches(die.value):
            fresh = self._fresh(dice, position)
            die.rerolled += [die.value, *fresh.rerolled]
            die.faces, die.exploded = fresh.faces, fresh.exploded
            if modifier.kind == "ro":
                break


def _derived(
    rule: Derived, targets: Sequence[Outcome], ours: Sequence[Die], theirs: Sequence[Die] = ()
) -> list[Die]:
    """The dice that `rule` makes. They are copies, so the first pool still shows as it fell."""
    if rule.operation == "sets":
        return [Die([size]) for size in set_sizes([die.value for die in ours])]
    if rule.operation == "pairs":
        ours, theirs = (sorted(pool, key=lambda die: -die.value) for pool in (ours, theirs))
    kept = kept_by(rule, targets, [die.value for die in ours], [die.value for die in theirs])
    return [Die([d.value], kept=k, label=d.label) for d, k in zip(ours, kept, strict=True)]
