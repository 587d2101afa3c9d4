"""What the features of a sweep have seen so far, kept in the form that is quickest to advance."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from functools import partial
from itertools import repeat
from operator import call
from typing import Generic, TypeVar, cast

from ...problems import Mistake
from ..bounds import UNKNOWN, Number
from ..budget import spend
from ..operations import Amount
from .feature_base import Measurement, SomeFeature, effect_of
from .features import Total

Weights = dict[int, int]
"""The weight of each state, by its number."""

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

_MOST_PACKED_SCORE = 100


class LazyTable(dict[_Key, _Value], Generic[_Key, _Value]):
    """A table of a function's results, each worked out when it is first looked up."""

    def __init__(self, function: Callable[[_Key], _Value]) -> None:
        self._function = function

    def __missing__(self, key: _Key) -> _Value:
        self[key] = value = self._function(key)
        return value


class FeatureStates:
    """The states of all the features together, each known by its number. The first is 0.

    A feature's own state is None once its answer has become unknown.

    One feature that adds up small whole numbers is left out of the states, and *packed* into their
    weights. A weight is then a polynomial with a coefficient of `width` bits for each sum, held as
    one integer of up to `most_bits`. So adding to the sum is one shift, however many values it has.
    """

    def __init__(
        self,
        features: Sequence[SomeFeature],
        most_dice: Sequence[int],
        faces: Collection[Number],
        width: int,
        most_bits: int,
    ) -> None:
        self.features, self._width = features, width
        sums = [
            _highest_score(feature, faces) * dice if dice * width <= most_bits else 0
            for feature, dice in zip(features, most_dice, strict=True)
        ]
        highest = max([each if each * width <= most_bits else 0 for each in sums])
        self._packed = sums.index(highest) if highest else None
        self.cost_bits = width * (1 + highest // 3)  # a long integer is cheap, bit for bit
        self._advances = [feature.advance for feature in features]
        self._states: list[tuple[Hashable, ...]] = [tuple([each.start() for each in features])]
        self._numbers = {self._states[0]: 0}
        self.transitions: LazyTable[Sequence[Hashable], LazyTable[int, int]]
        self.transitions = LazyTable(lambda effects: LazyTable(partial(self._advance, effects)))

    def effects(self, face: Amount, seen: Sequence[int]) -> tuple[Sequence[Hashable], int]:
        """A key of `transitions`, and the shift of each weight, when so many dice show `face`.

        `seen` has the number of those dice that each feature sees.
        """
        effects = list(map(effect_of, self.features, repeat(face), seen))
        shift = 0
        if self._packed is not None:
            shift, effects[self._packed] = cast(int, effects[self._packed]) * self._width, 0
        return tuple(effects), shift

    def transition(self, face: Amount, seen: Sequence[int]) -> tuple[Mapping[int, int], int]:
        """As `effects`, but with the state that each state goes to."""
        spend(10 * len(seen))
        effects, shift = self.effects(face, seen)
        return self.transitions[effects], shift

    def _advance(self, effects: Sequence[Hashable], number: int) -> int:
        spend(14 * len(effects))
        parts = self._states[number]
        if None in parts or None in effects:
            state = tuple(map(_advance_if_known, self._advances, parts, effects))
        else:
            state = tuple(map(call, self._advances, parts, effects))
        if (found := self._numbers.setdefault(state, len(self._states))) == len(self._states):
            self._states.append(state)
        return found

    def outcomes(self, weights: Weights) -> Iterator[tuple[tuple[Measurement, ...], int]]:
        """The features' values in these last states, each with its weight."""
        spend(10 * len(self.features) * len(weights))
        width, mask = self._width, (1 << self._width) - 1
        for number, weight in weights.items():
            values = list(map(_finish_if_known, self.features, self._states[number]))
            if self._packed is None:
                yield tuple(values), weight
                continue
            length = weight.bit_length() // width + 1
            spend(length, weight.bit_length() // 5)
            for total in range(length):
                if ways := weight >> total * width & mask:
                    values[self._packed] = total
                    yield tuple(values), ways


def _advance_if_known(
    advance: Callable[[Hashable, Hashable], Hashable], state: Hashable, effect: Hashable
) -> Hashable:
    return None if state is None or effect is None else advance(state, effect)


def _finish_if_known(feature: SomeFeature, state: Hashable) -> Measurement:
    return UNKNOWN if state is None else feature.finish(state)


def _highest_score(feature: SomeFeature, faces: Collection[Number]) -> int:
    """The most that one die adds to a feature that can be packed. For any other, 0."""
    if type(feature) is not Total:
        return 0
    spend(5 * len(faces))
    try:
        scores = set(map(feature.score, faces))
    except Mistake:  # it is raised again if the feature comes to see that face
        return 0
    small = [score for score in scores if type(score) is int and 0 <= score <= _MOST_PACKED_SCORE]
    return max(small, default=0) if len(small) == len(scores) else 0
