"""What every feature of a pool has in common. The features themselves are in `features`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from ..bounds import UNKNOWN, Bound, Bounds, Number, as_bounds, plus, times
from ..distribution import Distribution
from ..operations import Amount
from .cuts import Cut

Measurement: TypeAlias = Amount | tuple["Measurement", ...]
"""The value of a feature, or a tuple of the values of several."""

_State = TypeVar("_State")
_Effect = TypeVar("_Effect")


@dataclass(frozen=True)
class Feature(ABC, Generic[_State, _Effect]):
    """Something that can be asked of a pool, such as its sum or its longest run.

    A feature reads the dice that `cuts` keep, one face at a time from the highest down. It begins
    in the state `start()`. For each face, `effect` says what some copies of it mean, and `advance`
    applies that to the state. `finish` turns the last state into the answer. Rolls that reach
    equal states are merged, so the fewer states there are, the faster it is. States and effects
    must be hashable, and must not be None.

    Those four methods are all that a feature needs, and it is then right for kept, mixed and
    exploding dice. The others have safe defaults, which take the rare rolls that explode very
    many times as unknown. That still gives every chance to within the tolerance. Overriding them
    can make a chance exact, and can prove an average of exploding dice.
    """

    cuts: tuple[Cut, ...] = ()

    ignores_order: ClassVar[bool] = False
    """Whether it may be given the dice one at a time, in any order."""

    ignores_repeats: ClassVar[bool] = False
    """Whether a second die with the same face never changes it."""

    @abstractmethod
    def start(self) -> _State: ...

    @abstractmethod
    def effect(self, face: Number, copies: int) -> _Effect:
        """What it means that `copies` dice show `face`. `copies` may be 0."""

    @abstractmethod
    def advance(self, state: _State, effect: _Effect) -> _State: ...

    @abstractmethod
    def finish(self, state: _State) -> Measurement: ...

    def tail_effect(self, tail: Bounds, copies: int) -> _Effect | None:
        """As `effect`, for dice known only to be in a tail. None makes the answer unknown.

        The dice need not be equal: two that are "13 or more" may be 13 and 20.
        """
        return None

    def ignores(self, faces: Collection[Amount]) -> bool:
        """Whether adding dice with these faces never changes it."""
        return False

    def gain_per_die(self, faces: Collection[Amount]) -> Number:
        """The least that it rises by, in the long run, for each added die with these faces."""
        return 0

    def with_more_dice(self, value: Measurement, more: MoreDice) -> Measurement:
        """Bounds on what `value` can become, when an unlimited number of dice may be added."""
        return UNKNOWN


SomeFeature: TypeAlias = Feature[Any, Any]
"""A feature of any kind. Python has no type for "a state that only the feature looks inside"."""


class MoreDice(NamedTuple):
    """A pool that has been read, but whose explosions may go on adding dice."""

    dice: Sequence[Distribution[Amount]]
    """Each kind of die that it has or may gain."""
    count_scale: Bound
    """The moment scale of how many dice it ends with, leaving out any other explosions."""
    has_other_explosions: bool
    keeps_added_dice: bool
    """Whether its cuts only drop a fixed number of dice, so that more dice mean more are kept."""
    gain: Number
    """The feature's `gain_per_die`."""

    def bounds(self, value: Measurement, *, per_die: Bound, never_falls: bool) -> Bounds:
        """Bounds on a feature that is now `value`, and is at most `per_die` for each die.

        `never_falls` says that keeping one more die never lowers it.
        """
        assert not isinstance(value, tuple)
        now = as_bounds(value)
        only_grows = never_falls and self.keeps_added_dice
        scale: Bound = inf
        if only_grows or not self.has_other_explosions:
            # The number of dice and their scores each have a moment bound of degree 1. By Hölder's
            # inequality their product has one of degree 2, with 4 times the product of the scales.
            scale = plus(times(self.count_scale, times(4, per_die)), times(now.moment_scale, 2))
        return Bounds.tail(
            now.low if only_grows else -inf,
            moment_scale=scale,
            moment_degree=2,
            shortfall=now.shortfall if only_grows and self.gain else inf,
        )


def effect_of(feature: Feature[_State, _Effect], face: Amount, copies: int) -> _Effect | None:
    """The effect of some copies of a face or a tail, or None if it is unknown."""
    if type(face) is not Bounds:
        return feature.effect(face, copies)
    effect = feature.tail_effect(face, copies)
    if effect is None and not copies:  # no die is in the tail, so any face can stand for it
        return feature.effect(0 if isinstance(face.low, float) else face.low, 0)
    return effect
