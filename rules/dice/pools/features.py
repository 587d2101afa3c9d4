"""What a formula can ask of a pool.

To add a pool function, write its `Feature` here and give it a name in `FEATURES`.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import groupby
from math import inf

from ...problems import Mistake
from ..bounds import UNKNOWN, Bounds, Number, as_bounds
from ..budget import spend
from ..operations import COMPARISONS, Amount, Outcome, at_least, maximum, minimum, whole_number
from .cuts import Cut, kept_ranks
from .feature_base import Feature, Measurement, MoreDice, SomeFeature, effect_of


@dataclass(frozen=True)
class Total(Feature[Amount, Amount]):
    """The sum of the dice. With a `comparison` and its `targets`, it is how many dice pass.

    >>> measure(Total(), [6, 5, 2]), measure(Total(comparison=">=", targets=(5,)), [6, 5, 2])
    (13, 2)
    """

    comparison: str = ""
    targets: tuple[Outcome, ...] = ()
    scoring: Callable[[Amount], Amount] | None = None  # in place of both, as for a loop

    ignores_order = True

    @property
    def has_scores(self) -> bool:
        """Whether a die adds anything other than its face."""
        return bool(self.comparison or self.scoring)

    def score(self, face: Amount) -> Amount:
        """What one die adds."""
        if self.scoring:
            return self.scoring(face)
        if not self.comparison:
            return face
        return COMPARISONS[self.comparison](face, *self.targets) + 0  # from a truth to a number

    def start(self) -> Amount:
        return 0

    def effect(self, face: Amount, copies: int) -> Amount:
        return copies * self.score(face) if copies else 0

    def advance(self, state: Amount, effect: Amount) -> Amount:
        return state + effect

    def finish(self, state: Amount) -> Amount:
        return state

    def tail_effect(self, tail: Bounds, copies: int) -> Amount:
        return self.effect(tail, copies)

    def ignores(self, faces: Collection[Amount]) -> bool:
        return not any(map(self.score, faces))

    def gain_per_die(self, faces: Collection[Amount]) -> Number:
        least = min(as_bounds(self.score(face)).low for face in faces)
        return 0 if isinstance(least, float) else max(0, least)

    def with_more_dice(self, value: Measurement, more: MoreDice) -> Measurement:
        scores = [die.map(self.score).hull() for die in more.dice]
        return more.bounds(
            value,
            per_die=max([1, *(score.moment_scale for score in scores)]),
            never_falls=all(score.low >= 0 for score in scores),
        )


@dataclass(frozen=True)
class Contains(Total):
    """Whether any die passes the comparison."""

    ignores_repeats = True

    def effect(self, face: Amount, copies: int) -> Amount:
        return self.score(face) if copies else 0

    def advance(self, state: Amount, effect: Amount) -> Amount:
        return maximum(state, effect)

    def finish(self, state: Amount) -> Amount:
        return at_least(state, 1)

    def gain_per_die(self, faces: Collection[Amount]) -> Number:
        return 0

    def with_more_dice(self, value: Measurement, more: MoreDice) -> Measurement:
        return True if value is True and more.keeps_added_dice else Bounds.unknown_condition()


_Sets = tuple[int, int]
"""The largest set that is certain, and how many dice are in a tail and so might match."""


@dataclass(frozen=True)
class LargestSet(Feature[_Sets, _Sets]):
    """The most dice that show the same face.

    >>> measure(LargestSet(), [6, 2, 2, 2, 1])
    3
    """

    def start(self) -> _Sets:
        return 0, 0

    def effect(self, face: Number, copies: int) -> _Sets:
        return copies, 0

    def advance(self, state: _Sets, effect: _Sets) -> _Sets:
        return max(state[0], effect[0]), state[1] + effect[1]

    def finish(self, state: _Sets) -> Amount:
        largest, in_tail = state
        return Bounds.proven(largest, largest + in_tail)

    def tail_effect(self, tail: Bounds, copies: int) -> _Sets:
        return min(1, copies), copies

    def gain_per_die(self, faces: Collection[Amount]) -> Number:
        return Fraction(1, len(faces))  # at worst, the dice are spread evenly over the faces

    def with_more_dice(self, value: Measurement, more: MoreDice) -> Measurement:
        return more.bounds(value, per_die=1, never_falls=True)


_Runs = tuple[int, int, Number | None, int]
"""The longest run so far, the current run's length and last face, and the dice in a tail."""

_RunEffect = tuple[Number | None, bool, int]
"""The face if any die shows it, whether it is a whole number, and how many dice are in a tail."""


@dataclass(frozen=True)
class LongestRun(Feature[_Runs, _RunEffect]):
    """The most consecutive faces that the dice show.

    >>> measure(LongestRun(), [6, 4, 3, 3, 2])
    3
    """

    ignores_repeats = True

    def start(self) -> _Runs:
        return 0, 0, None, 0

    def effect(self, face: Number, copies: int) -> _RunEffect:
        return (face if copies else None), type(face) is int, 0

    def advance(self, state: _Runs, effect: _RunEffect) -> _Runs:
        longest, length, last, in_tail = state
        face, is_whole, more_in_tail = effect
        if face is None:
            # A missing whole number ends a run of whole numbers, and forgetting that run lets
            # states merge. But a run can step over any other face, as 2, 1 does over 1.5.
            if is_whole and type(last) is int:
                length, last = 0, None
            return longest, length, last, in_tail + more_in_tail
        length = length + 1 if last == face + 1 else 1
        return max(longest, length), length, face, in_tail

    def finish(self, state: _Runs) -> Amount:
        longest, _, _, in_tail = state
        if not in_tail:
            return longest
        most = longest * (in_tail + 1) + in_tail  # each die in a tail might join two runs
        return Bounds.tail(longest, moment_scale=most, moment_degree=0, shortfall=inf)

    def tail_effect(self, tail: Bounds, copies: int) -> _RunEffect:
        return None, False, copies

    def with_more_dice(self, value: Measurement, more: MoreDice) -> Measurement:
        return more.bounds(value, per_die=1, never_falls=True)


_Dice = tuple[Amount, ...]


@dataclass(frozen=True)
class Faces(Feature[_Dice, _Dice]):
    """The dice themselves, highest first. No states merge, so this lists every roll."""

    def start(self) -> _Dice:
        return ()

    def effect(self, face: Amount, copies: int) -> _Dice:
        return (face,) * copies

    def advance(self, state: _Dice, effect: _Dice) -> _Dice:
        spend(10 + len(state) + len(effect))
        return state + effect

    def finish(self, state: _Dice) -> _Dice:
        return state

    def tail_effect(self, tail: Bounds, copies: int) -> _Dice:
        return self.effect(tail, copies)


def _sum_of_kept(cut: str, number: Number) -> Total:
    return Total((Cut(cut, whole_number(number, "The number of dice to take")),))


def _one_die(drop: str, keep: str, place: Number) -> Total:
    if place < 1 or place.denominator != 1:
        raise Mistake(f"The place of a die can be {place}, but must be a whole number, 1 or more.")
    return Total((Cut(drop, int(place) - 1), Cut(keep, 1)))


def _contains(*faces: Outcome) -> Contains:
    comparison = "==" if len(faces) == 1 else "among"  # which would do for one too, but is slower
    return Contains(comparison=comparison, targets=faces)


def _count(comparison: str, *targets: Outcome) -> Total:
    return Total(comparison=comparison, targets=targets)


FEATURES: dict[str, Callable[..., SomeFeature]] = {
    "sum": Total,
    "highest": partial(_sum_of_kept, "kh"),
    "lowest": partial(_sum_of_kept, "kl"),
    "nth_highest": partial(_one_die, "dh", "kh"),
    "nth_lowest": partial(_one_die, "dl", "kl"),
    "size": partial(_count, "!=", ""),  # every die passes, since none is text
    "median": partial(Total, (Cut("median"),)),
    "contains": _contains,
    "largest_set": LargestSet,
    "longest_run": LongestRun,
    "faces": Faces,
    **{comparison: partial(_count, comparison) for comparison in COMPARISONS},
}
"""Each name that a graph of rolls can read, with what makes its feature from the settings."""


def feature_named(name: str, *settings: Outcome) -> SomeFeature:
    """The feature for a function's name, or for a comparison's to count the dice that pass."""
    return FEATURES[name](*settings)


def measure(feature: SomeFeature, *pools: Sequence[Amount] | Bounds) -> Measurement:
    """A feature of dice that have been rolled. A pool that is `Bounds` is unknown.

    >>> measure(feature_named("median"), [20, 3], [11])
    11
    """
    dice: list[Amount] = []
    for pool in pools:
        if isinstance(pool, Bounds):
            return UNKNOWN
        dice += pool
    spend(20 + 10 * len(dice))
    ranks = kept_ranks(feature.cuts, len(dice))
    state = feature.start()
    for face, copies in groupby(_highest_first(dice)[ranks.start : ranks.stop]):
        if (effect := effect_of(feature, face, len(list(copies)))) is None:
            return UNKNOWN
        state = feature.advance(state, effect)
    return feature.finish(state)


def _highest_first(dice: list[Amount]) -> list[Amount]:
    """`Bounds` cannot be sorted, so each is inserted with `maximum` and `minimum`."""
    ranked: list[Amount] = [*sorted((d for d in dice if not isinstance(d, Bounds)), reverse=True)]
    for inexact in (face for face in dice if isinstance(face, Bounds)):
        spend(60 * len(ranked))
        carried: Amount = inexact
        for rank, face in enumerate(ranked):
            ranked[rank], carried = maximum(face, carried), minimum(face, carried)
        ranked.append(carried)
    return ranked
