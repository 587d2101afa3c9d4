"""Everything that `srdgen odds` shows of one roll: its outcomes, their chances, its average."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from math import inf
from typing import Generic, TypeVar

from ..problems import Mistake
from .bounds import Bound, Bounds, Number, as_bounds, ratio
from .budget import TooMuchWork, portion
from .distribution import Distribution, as_amounts
from .operations import Amount, multiply
from .questions import PRECISIONS, TOLERANCE, Unroll, estimate, is_settled, settle, square_root
from .tails import Depth

MOST_LISTED = 10_000

_FAR_TAIL = 10**7  # what is rarer than one in this many, at either end, is not listed
_FIRST_BITS = 40

_Outcome = TypeVar("_Outcome")
_Outcome_co = TypeVar("_Outcome_co", covariant=True)


class Odds(Generic[_Outcome_co]):
    """A distribution, ready to be listed and to be asked for the chance of any range.

    `numbers` are the listed outcomes in order, and `others` those that are not numbers. A roll with
    few enough outcomes lists them all. Otherwise the far tails are `unlisted`.

    >>> from .distribution import die
    >>> odds = Odds(die(4))
    >>> odds.numbers, odds.chance(2), odds.between(2, 4)
    ([1, 2, 3, 4], Fraction(1, 4), Fraction(3, 4))
    """

    def __init__(self, roll: Distribution[_Outcome_co]) -> None:
        self.roll = roll
        exact = roll.exact
        self.others = [outcome for outcome in exact if not isinstance(outcome, int | Fraction)]
        self._sorted: list[Number] = sorted(
            each for each in exact if isinstance(each, int | Fraction)
        )
        # The weight of all the numbers before each place in `_sorted`.
        self._under = [0, *accumulate(map(as_amounts(roll).exact.__getitem__, self._sorted))]
        self._inexact = roll.inexact
        self._unknown = sum(weight for each, weight in self._inexact.items() if each.is_unknown)
        self.is_numeric = not self.others
        self.numbers = self._sorted
        if len(exact) > MOST_LISTED or any(each.is_open for each in self._inexact):
            far = roll.total // _FAR_TAIL
            is_long = len(exact) > MOST_LISTED
            trim_low = is_long or any(each.low == -inf for each in self._inexact)
            trim_high = is_long or any(each.high == inf for each in self._inexact)
            first = bisect_right(self._under, far) - 1 if trim_low else 0
            last = bisect_left(self._under, self._under[-1] - far) if trim_high else len(exact)
            self.numbers = self._sorted[first:last]
        if len(exact) > MOST_LISTED or self._unknown:
            self.others = self._without_rarest(self.others)
        self.average: Amount | None = None

    def chance(self, outcome: object) -> Amount:
        if self._inexact and isinstance(outcome, int | Fraction):
            return self.between(outcome, outcome)
        roll: Distribution[object] = self.roll
        return self._share(roll.weights.get(outcome, 0), self._unknown)

    def between(self, low: Bound, high: Bound) -> Amount:
        """The chance of an outcome from `low` to `high`."""
        return self._share(*self._weight_between(low, high))

    @property
    def unlisted(self) -> Amount:
        """The chance of an outcome that is in neither `numbers` nor `others`."""
        if not self._inexact and len(self.numbers) + len(self.others) == len(self.roll):
            return 0
        sure, unsure = self._weight_between(*self._ends) if self.numbers else (0, 0)
        sure += sum(self.roll.weights[outcome] for outcome in self.others)
        if self.others:
            unsure = max(unsure, self._unknown)
        return self._share(self.roll.total - sure - unsure, unsure)

    @property
    def deviation(self) -> Fraction | None:
        """The standard deviation, good to the two decimals that are shown."""
        if self.average is None or not self.has_rare_tails:
            return None
        square = as_bounds(as_amounts(self.roll).map(lambda each: multiply(each, each)).mean())
        low, mean = square.mean_bounds()[0], as_bounds(self.average)
        centre = mean.low if mean.mean is None else mean.mean
        if isinstance(low, float) or isinstance(centre, float):
            return None
        return square_root(max(0, low - centre**2))

    @property
    def doubt(self) -> Fraction:
        """The most that the chance of a listed outcome could be out by."""
        reaching = sum(
            weight
            for each, weight in self._inexact.items()
            if not self.numbers or (each.low <= self._ends[1] and each.high >= self._ends[0])
        )
        return Fraction(max(reaching, self._unknown if self.others else 0), self.roll.total)

    @property
    def has_rare_tails(self) -> bool:
        """Whether the inexact outcomes, all together, are too rare to be listed."""
        return sum(self._inexact.values()) * _FAR_TAIL <= self.roll.total

    def _without_rarest(self, outcomes: list[_Outcome_co]) -> list[_Outcome_co]:
        """`outcomes` without the rarest, which together are a far tail."""
        weights = self.roll.weights
        rarest_first = sorted(outcomes, key=weights.__getitem__)
        rare = list(accumulate(map(weights.__getitem__, rarest_first)))
        dropped = set(rarest_first[: bisect_right(rare, self.roll.total // _FAR_TAIL)])
        return [outcome for outcome in outcomes if outcome not in dropped]

    @property
    def _ends(self) -> tuple[Bound, Bound]:
        return self.numbers[0], self.numbers[-1]

    def _weight_between(self, low: Bound, high: Bound) -> tuple[int, int]:
        """The weight that is surely from `low` to `high`, and the weight that may be."""
        first, last = bisect_left(self._sorted, low), bisect_right(self._sorted, high)
        sure, unsure = self._under[last] - self._under[first], 0
        for each, weight in self._inexact.items():
            if low <= each.low and each.high <= high:
                sure += weight
            elif each.low <= high and low <= each.high:
                unsure += weight
        return sure, unsure

    def _share(self, sure: int, unsure: int) -> Amount:
        """The chance of something that has the weight `sure`, and perhaps `unsure` more."""
        total = self.roll.total
        if self.roll.samples:
            weights: dict[Amount, int] = {True: sure, False: total - sure}
            return estimate(Distribution(weights, total, self.roll.samples))
        low = ratio(sure, total)
        return Bounds.proven(low, ratio(sure + unsure, total)) if unsure else low


def odds_of(unroll: Unroll[_Outcome], reach: int = 1) -> Odds[_Outcome]:
    """Unroll until no tail can reach a listed outcome, or those that can are too rare to matter.

    If that is too much work, the chances are wider bounds, and more is `unlisted`.
    """
    odds = Odds(unroll(Depth(reach, _FIRST_BITS)))
    with suppress(TooMuchWork), portion():
        for bits in PRECISIONS:
            if (odds.doubt <= TOLERANCE and odds.has_rare_tails) or _has_stalled(odds):
                break
            odds = min(Odds(unroll(Depth(reach, bits))), odds, key=_inexact_share)
    if not odds.numbers and not odds.others:
        raise Mistake(
            "The outcomes of this cannot be listed. Ask for its average(…) or a chance(…) instead."
        )
    if odds.is_numeric:
        odds.average = _average(as_amounts(odds.roll), unroll, reach)
    return odds


def _has_stalled(odds: Odds[_Outcome]) -> bool:
    """Whether too much is unknown for a reason that no further unrolling would change."""
    return not odds.has_rare_tails and any(
        each.is_unknown and each.shortfall == inf for each in odds.roll.inexact
    )


def _inexact_share(odds: Odds[_Outcome]) -> Fraction:
    return Fraction(sum(odds.roll.inexact.values()), odds.roll.total)


def _average(roll: Distribution[Amount], unroll: Unroll[object], reach: int) -> Amount | None:
    """The average of `roll`, unrolled further if need be. None if it has no close bounds."""
    if roll.samples:
        return estimate(roll)
    mean = roll.mean()
    if isinstance(mean, Bounds) and not (mean.is_open and mean.shortfall == inf):
        with suppress(TooMuchWork), portion():
            for bits in PRECISIONS[:2]:
                mean = settle(unroll, reach, bits, for_mean_only=True)[1]
                if is_settled(mean):
                    break
    return mean if is_settled(mean) else None
