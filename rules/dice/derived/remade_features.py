"""Features that read a derived pool straight from the dice that it was made from.

The sum of `keep(p >= 5)` is a sum over `p` in which low dice score nothing. The largest of
`sets(p)` is found as the faces of `p` go by. So neither pool has to be listed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import cast

from ...problems import Mistake
from ..bounds import UNKNOWN, Bound, Bounds, Number
from ..budget import spend
from ..distribution import Distribution, certain
from ..graph import Node
from ..operations import Amount, Outcome
from ..pools.feature_base import Feature, Measurement, MoreDice, SomeFeature
from ..pools.features import Faces, Total, measure
from ..pools.stages import FaceTest
from .makings import SKIPPED, Body, Each

Known = Mapping[Node, object]
RollBody = Callable[[Body, Known], Distribution[Outcome]]
"""The distribution of a body, given the values of its shared nodes and of any variable."""


class Turns:
    """What the body of a loop gives for each face."""

    def __init__(self, loop: Each, shared: Known, roll_body: RollBody) -> None:
        self._loop, self._shared, self._roll_body = loop, shared, roll_body
        self._by_face: dict[Amount, Distribution[Outcome]] = {}
        self._kinds: dict[Hashable, int] = {}
        self.rolls: list[Distribution[Outcome]] = []  # by their kinds
        self.rolls_dice = any(body.rolls_dice for body in loop.bodies.values())

    def roll(self, face: Amount) -> Distribution[Outcome]:
        if face not in self._by_face:
            variable = self._loop.variable
            known = {**self._shared, variable: face} if variable else self._shared
            if isinstance(face, Bounds) and not variable:
                return certain(UNKNOWN)
            self._by_face[face] = self._roll_body(self._loop.body_for(cast(Number, face)), known)
        return self._by_face[face]

    def new_face(self, face: Amount) -> Amount | None:
        """The new die's face, for a body with no dice of its own. None if it is left out."""
        [outcome] = self.roll(face).weights
        return None if outcome == SKIPPED else cast(Amount, outcome)

    def kind(self, face: Amount) -> int:
        """For a body with dice: the number of its roll in `rolls`. Equal rolls have one number."""
        roll = self.roll(face)
        spend(3 * len(roll))
        number = self._kinds.setdefault(frozenset(roll.weights.items()), len(self.rolls))
        if number == len(self.rolls):
            self.rolls.append(roll)
        return number


@dataclass(frozen=True)
class KeptScore:
    """What a die adds to a `total` of those that pass a `test`."""

    total: Total
    test: FaceTest

    def __call__(self, face: Amount) -> Amount:
        passes = self.test(face)
        return 0 if passes is False else self.total.score(face) * passes


@dataclass(frozen=True)
class LoopScore:
    """What a die adds to a `total` of what a loop makes of it."""

    total: Total
    turns: Turns

    def __call__(self, face: Amount) -> Amount:
        made = self.turns.new_face(face)
        return 0 if made is None else self.total.score(made)


_Dice = tuple[Number, ...]


@dataclass(frozen=True)
class Collected(Feature[_Dice, _Dice]):
    """A `feature` of new dice: one for each old die, or with no `new_face`, the sizes of the sets.

    Its state is the new dice so far, or only as many as the feature's first cut can keep.
    """

    feature: SomeFeature = field(default_factory=Faces)
    new_face: Callable[[Amount], Amount | None] | None = None

    def start(self) -> _Dice:
        return ()

    def effect(self, face: Number, copies: int) -> _Dice:
        if not copies or not self.new_face:
            return (copies,) if copies else ()
        if isinstance(made := self.new_face(face), Bounds):
            raise Mistake("This loop needs exact numbers, and these are known only within bounds.")
        return () if made is None else (made,) * copies

    def advance(self, state: _Dice, effect: _Dice) -> _Dice:
        if not effect:
            return state
        spend(10 + len(state) + len(effect))
        dice = sorted(state + effect, reverse=True)
        match self.feature.cuts:
            case (("kh", number), *_):
                return tuple(dice[:number])
            case (("kl", number), *_):
                return tuple(dice[max(0, len(dice) - number) :])
        return tuple(dice)

    def finish(self, state: _Dice) -> Measurement:
        if type(self.feature) is Faces:
            return state
        return measure(self.feature, state) if state or not self.feature.cuts else 0

    def with_more_dice(self, value: Measurement, more: MoreDice) -> Measurement:
        """No feature is more than the number of dice, times the largest of their new faces."""
        if type(self.feature) is Faces:
            return UNKNOWN
        scales: list[Bound] = [1]  # the sets add up to the number of dice
        if new_face := self.new_face:
            scales += [die.map(lambda f: new_face(f) or 0).hull().moment_scale for die in more.dice]
        return more.bounds(0, per_die=max(scales), never_falls=False)


@dataclass(frozen=True)
class SetsTotal(Feature[Amount, Amount]):
    """A `total` of the sizes of all the sets, which needs no list of them."""

    total: Total = field(default_factory=Total)

    def start(self) -> Amount:
        return self.total.start()

    def effect(self, face: Number, copies: int) -> Amount:
        return self.total.effect(copies, min(copies, 1))

    def advance(self, state: Amount, effect: Amount) -> Amount:
        return self.total.advance(state, effect)

    def finish(self, state: Amount) -> Amount:
        return self.total.finish(state)

    def with_more_dice(self, value: Measurement, more: MoreDice) -> Measurement:
        return more.bounds(0, per_die=1, never_falls=False)
