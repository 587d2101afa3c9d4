"""Everything that `srdgen odds` shows of one roll: its outcomes, their chances, its average."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from fractions import Fraction
from itertools import accumulate
from math import inf

from ..problems import Mistake
from .distribution import Distribution
from .operations import Amount, Outcome, multiply
from .questions import PRECISIONS, TOLERANCE, Unroll, estimate, is_settled, settle, square_root
from .spans import Bound, Span, as_span, bounds, ratio
from .tails import Depth

MOST_LISTED = 10_000

_FAR_TAIL = 10**7  # what is rarer than one in this many, at either end, is not listed
_FIRST_BITS = 40


class Odds:
    """`numbers` are the listed outcomes in order, and `others` those that are not numbers.

    A roll with few enough outcomes lists them all. Otherwise the far tails are `unlisted`.
    """

    def __init__(self, roll: Distribution) -> None:
        self.roll = roll
        exact = roll.exact
        self.others = [outcome for outcome in exact if not isinstance(outcome, int | Fraction)]
        self._sorted = sorted(outcome for outcome in exact if isinstance(outcome, int | Fraction))
        self._under = [0, *accumulate(map(exact.__getitem__, self._sorted))]
        self._spans = roll.spans
        self.numbers = self._sorted
        if len(exact) > MOST_LISTED or any(span.is_open for span in self._spans):
            far = roll.total // _FAR_TAIL
            endless = len(exact) > MOST_LISTED
            trim_low = endless or any(span.low == -inf for span in self._spans)
            trim_high = endless or any(span.high == inf for span in self._spans)
            first = bisect_right(self._under, far) - 1 if trim_low else 0
            last = bisect_left(self._under, self._under[-1] - far) if trim_high else len(exact)
            self.numbers = self._sorted[first:last]
        self.average: Amount | None = None

    def chance(self, outcome: Outcome) -> Amount:
        if isinstance(outcome, int | Fraction):
            return self.between(outcome, outcome)
        unsure = sum(weight for span, weight in self._spans.items() if span.size == inf)
        return self._share(self.roll.weights.get(outcome, 0), unsure)

    def between(self, low: Bound, high: Bound) -> Amount:
        """The chance of an outcome from `low` to `high`."""
        return self._share(*self._weight_between(low, high))

    @property
    def unlisted(self) -> Amount:
        sure, unsure = self._weight_between(*self._ends) if self.numbers else (0, 0)
        sure += sum(self.roll.weights[outcome] for outcome in self.others)
        if self.others:
            unsure = max(unsure, sum(w for span, w in self._spans.items() if span.size == inf))
        return self._share(self.roll.total - sure - unsure, unsure)

    @property
    def spread(self) -> Fraction | None:
        """The standard deviation, good to the two decimals that are shown."""
        if self.average is None:
            return None
        square = as_span(self.roll.map(lambda outcome: multiply(outcome, outcome)).mean())
        low, mean = square.mean_bounds()[0], as_span(self.average)
        centre = mean.low if mean.mean is None else mean.mean
        if isinstance(low, float) or isinstance(centre, float):
            return None
        return square_root(max(0, low - centre**2))

    @property
    def doubt(self) -> Fraction:
        """The most that the chance of a listed outcome could be out by."""
        reaching = sum(
            weight
            for span, weight in self._spans.items()
            if not self.numbers or (span.low <= self._ends[1] and span.high >= self._ends[0])
        )
        return Fraction(reaching, self.roll.total)

    @property
    def _ends(self) -> tuple[Bound, Bound]:
        return self.numbers[0], self.numbers[-1]

    def _weight_between(self, low: Bound, high: Bound) -> tuple[int, int]:
        """The weight that is surely from `low` to `high`, and the weight that may be."""
        first, last = bisect_left(self._sorted, low), bisect_right(self._sorted, high)
        sure, unsure = self._under[last] - self._under[first], 0
        for span, weight in self._spans.items():
            if low <= span.low and span.high <= high:
                sure += weight
            elif span.low <= high and low <= span.high:
                unsure += weight
        return sure, unsure

    def _share(self, sure: int, unsure: int) -> Amount:
        total = self.roll.total
        if self.roll.samples:
            weights = {True: sure, False: total - sure}
            return estimate(Distribution(weights, total, self.roll.samples))
        low = ratio(sure, total)
        return bounds(low, ratio(sure + unsure, total)) if unsure else low


def odds_of(unroll: Unroll, reach: int = 1) -> Odds:
    """Unroll until no tail can reach a listed outcome, or those that can are too rare to matter."""
    for bits in (_FIRST_BITS, *PRECISIONS):
        odds = Odds(unroll(Depth(reach, bits)))
        if odds.doubt <= TOLERANCE and sum(odds.roll.spans.values()) * _FAR_TAIL <= odds.roll.total:
            break
    else:
        raise Mistake(
            "The outcomes of this cannot be listed. Ask for its average(…) or a chance(…) instead."
        )
    if not odds.others:
        is_open = Span in odds.roll.kinds or odds.roll.samples
        mean = settle(unroll, reach, PRECISIONS[0])[1] if is_open else odds.roll.mean()
        if not is_settled(mean):
            mean = settle(unroll, reach, PRECISIONS[1])[1]
        odds.average = mean if is_settled(mean) else None
    return odds
