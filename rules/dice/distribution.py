"""The chance of each outcome of a roll, as integer weights over one total."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import compress, repeat
from math import ceil, inf, lcm
from operator import is_, mul
from typing import Generic, TypeVar, cast, final

from .bounds import Bound, Bounds, Number, plus, ratio, times
from .budget import spend
from .operations import Amount

_NEGLIGIBLE_BITS = 75

_Outcome_co = TypeVar("_Outcome_co", covariant=True)
_Outcome = TypeVar("_Outcome")


@final
class Distribution(Generic[_Outcome_co]):
    """Each outcome's chance is its weight divided by `total`. Never changed once made.

    No weight is 0, and together they come to `total`. `weights` has two parts: `inexact` holds
    the outcomes that are `Bounds`, such as an open tail, and `exact` holds the rest. `kinds` is
    the outcomes' types. `samples` is the number of runs if the weights come from a simulation.

    >>> roll = Distribution({1: 2, Bounds.tail(3, moment_scale=5): 1, 2: 2}, 5)
    >>> roll.exact, [tail.low for tail in roll.inexact]
    ({1: 2, 2: 2}, [3])
    """

    __slots__ = ("exact", "inexact", "kinds", "samples", "total", "weights")

    def __init__(self, weights: dict[_Outcome_co, int], total: int, samples: int = 0) -> None:
        self.total = total
        self.samples = samples
        self.kinds: set[type] = set(map(type, weights))
        self.weights = self.exact = weights
        self.inexact: dict[Bounds, int] = {}
        if Bounds in self.kinds:
            self._set_bounds_apart()

    def _set_bounds_apart(self) -> None:
        """Move the outcomes that are `Bounds` to `inexact`, and to the end of `weights`."""
        self.exact = exact = self.weights.copy()
        found = list(compress(exact, map(is_, map(type, exact), repeat(Bounds))))
        inexact = cast("dict[Bounds, int]", {each: exact.pop(each) for each in found})
        self.inexact = _merge_tails(inexact) if len(found) > 1 else inexact
        self.weights = exact | cast("dict[_Outcome_co, int]", self.inexact)

    def __len__(self) -> int:
        return len(self.weights)

    def __repr__(self) -> str:
        return f"Distribution({self.weights}, {self.total})"

    @property
    def numbers(self: Distribution[Amount]) -> dict[Number, int]:
        """`exact`, for a roll of amounts, where every outcome that is not `Bounds` is a number."""
        return cast("dict[Number, int]", self.exact)

    def size(self) -> int:
        """About how many bytes it takes."""
        return 500 + len(self.weights) * (100 + self.total.bit_length() // 8)

    def charge(self, units: int) -> None:
        """Charge the budget `units` for each outcome."""
        slowness = 10 if Fraction in self.kinds else 1
        spend(20 + units * slowness * len(self.weights), self.total.bit_length() // 4)

    def map(self, function: Callable[[_Outcome_co], _Outcome]) -> Distribution[_Outcome]:
        """The distribution of `function(outcome)`.

        >>> die(6).map(lambda face: face >= 5)
        Distribution({False: 4, True: 2}, 6)
        """
        self.charge(4)
        return self.turned_into(map(function, self.weights))

    def turned_into(self, outcomes: Iterable[_Outcome]) -> Distribution[_Outcome]:
        """The distribution of `outcomes`, which has a new outcome for each in `weights`."""
        weighted = zip(outcomes, self.weights.values(), strict=False)
        return Distribution(summed_weights(weighted), self.total)

    def map_with(
        self,
        function: Callable[..., _Outcome],
        before: Sequence[object] = (),
        after: Sequence[object] = (),
    ) -> Distribution[_Outcome]:
        """The distribution of `function(*before, outcome, *after)`, faster than by a lambda.

        >>> die(3).map_with(pow, before=[10])
        Distribution({10: 1, 100: 1, 1000: 1}, 3)
        """
        self.charge(4)
        columns = *map(repeat, before), self.weights, *map(repeat, after)
        return self.turned_into(map(function, *columns))

    def bind(self, roll: Callable[[_Outcome_co], Distribution[_Outcome]]) -> Distribution[_Outcome]:
        """Roll this, and then make the roll that `roll` gives for the outcome.

        >>> die(2).bind(die)
        Distribution({1: 3, 2: 1}, 4)
        """
        if len(self.weights) == 1:
            return roll(*self.weights)
        return mix([(roll(outcome), weight) for outcome, weight in self.weights.items()])

    def given(self, keep: Callable[[_Outcome_co], object]) -> Distribution[_Outcome_co]:
        """Only the outcomes that `keep` accepts. It is empty if there are none.

        >>> die(6).given(lambda face: face > 4)
        Distribution({5: 1, 6: 1}, 2)
        """
        self.charge(3)
        weights = {outcome: weight for outcome, weight in self.weights.items() if keep(outcome)}
        return Distribution(weights, sum(weights.values()))

    def parted_by(
        self, test: Callable[[_Outcome_co], object]
    ) -> tuple[Distribution[_Outcome_co], Distribution[_Outcome_co]]:
        """The outcomes that pass `test` and those that fail it, each as `given` would be."""
        self.charge(4)
        passed: dict[_Outcome_co, int] = {}
        failed: dict[_Outcome_co, int] = {}
        for outcome, weight in self.weights.items():
            (passed if test(outcome) else failed)[outcome] = weight
        share = sum(passed.values())
        return Distribution(passed, share), Distribution(failed, self.total - share)

    def mean(self: Distribution[Amount]) -> Amount:
        """The exact average, or bounds on it whose `shortfall` tells how to narrow them."""
        self.charge(2)
        numbers = self.numbers
        summed = sum(map(mul, numbers, numbers.values()))
        if not self.inexact:
            return ratio(summed, self.total)
        low: Bound = summed
        high: Bound = summed
        shortfall: Bound = 0
        for outcome, weight in self.inexact.items():
            least, most = outcome.mean_bounds()
            low, high = plus(low, times(least, weight)), plus(high, times(most, weight))
            # What no unrolling would decide need not stop the rest, if it is too rare to matter.
            is_negligible = outcome.shortfall == inf and weight << _NEGLIGIBLE_BITS < self.total
            if least != most and not is_negligible:
                shortfall = max(shortfall, outcome.shortfall or inf)
        share = Fraction(1, self.total)
        mean = Bounds.proven(times(low, share), times(high, share))
        if not isinstance(mean, Bounds):
            return ratio(mean, 1)
        is_estimate = any(outcome.is_estimate for outcome in self.inexact)
        return replace(mean, shortfall=shortfall or inf, is_estimate=is_estimate)

    def hull(self: Distribution[Amount]) -> Bounds:
        """Bounds that stand for the whole roll.

        >>> whole = die(6).hull()
        >>> whole.low, whole.high, whole.mean
        (1, 6, Fraction(7, 2))
        """
        return merged(self.numbers, self.inexact)


def certain(outcome: _Outcome) -> Distribution[_Outcome]:
    return Distribution({outcome: 1}, 1)


def die(sides: int) -> Distribution[int]:
    spend(10 * sides)
    return Distribution(dict.fromkeys(range(1, sides + 1), 1), sides)


def uniform(faces: Sequence[_Outcome]) -> Distribution[_Outcome]:
    """A die with these faces, which may repeat."""
    spend(10 * len(faces))
    weights = dict.fromkeys(faces, 1)
    return Distribution(weights if len(weights) == len(faces) else dict(Counter(faces)), len(faces))


def tally(weighted: Iterable[tuple[_Outcome, int]], total: int) -> Distribution[_Outcome]:
    """A distribution from outcomes and weights, where an outcome may come more than once."""
    return Distribution(summed_weights(weighted), total)


def summed_weights(weighted: Iterable[tuple[_Outcome, int]]) -> dict[_Outcome, int]:
    weights: dict[_Outcome, int] = defaultdict(int)
    for outcome, weight in weighted:
        weights[outcome] += weight
    return dict(weights)


def mix(parts: Sequence[tuple[Distribution[_Outcome], int]]) -> Distribution[_Outcome]:
    """One of several rolls, chosen by weight.

    >>> mix([(certain(0), 3), (die(2), 1)])
    Distribution({0: 6, 1: 1, 2: 1}, 8)
    """
    if len(parts) == 1:
        return parts[0][0]
    # A cached roll often comes many times, and need be scaled only once.
    shares: dict[Distribution[_Outcome], int] = {}
    for part, share in parts:
        shares[part] = shares.get(part, 0) + share
    common = lcm(*{part.total for part in shares})
    total = common * sum(shares.values())
    spend(sum([5 + 3 * len(part.weights) for part in shares]), total.bit_length())
    weights: dict[_Outcome, int] = defaultdict(int)
    for part, share in shares.items():
        scale = share * (common // part.total)
        for outcome, weight in part.weights.items():
            weights[outcome] += weight * scale
    return Distribution(dict(weights), total)


def as_amounts(roll: Distribution[object]) -> Distribution[Amount]:
    """`roll`, for a caller that knows from the checked formula that it gives only amounts."""
    return cast("Distribution[Amount]", roll)


def merged(numbers: Mapping[Number, int], inexact: Mapping[Bounds, int]) -> Bounds:
    """Bounds that cover all these weighted outcomes, with their mean if each has one."""
    spend(len(numbers) * 3 + len(inexact) * 30)
    low, high = (min(numbers), max(numbers)) if numbers else (inf, -inf)
    scale: Bound = ceil(max(-low, high)) if numbers else 0
    shortfall: Bound = 0
    degree, is_estimate = 0, False
    for each in inexact:
        low, high = min(low, each.low), max(high, each.high)
        scale, degree = max(scale, each.moment_scale), max(degree, each.moment_degree)
        shortfall = max(shortfall, each.shortfall)
        is_estimate |= each.is_estimate
    return Bounds(
        low,
        high,
        mean=_mean_of(numbers, inexact),
        moment_scale=scale,
        moment_degree=degree,
        shortfall=shortfall,
        is_estimate=is_estimate,
    )


def _mean_of(numbers: Mapping[Number, int], inexact: Mapping[Bounds, int]) -> Number | None:
    """The means are brought over one denominator, since each sum of fractions takes a gcd."""
    means = [(each.mean, weight) for each, weight in inexact.items() if each.mean is not None]
    if len(means) < len(inexact):
        return None
    common = lcm(*{mean.denominator for mean, _ in means})
    summed = common * sum(map(mul, numbers, numbers.values()))
    for mean, weight in means:
        summed += mean.numerator * (common // mean.denominator) * weight
    return ratio(summed, common * (sum(numbers.values()) + sum(inexact.values())))


def _merge_tails(inexact: dict[Bounds, int]) -> dict[Bounds, int]:
    """Keep one open tail of each kind, or each sum of rolls would multiply their number."""
    kinds: dict[object, dict[Bounds, int]] = {}
    for each, weight in inexact.items():
        kind = (each.low == -inf, each.high == inf, each.mean is None) if each.is_open else each
        kinds.setdefault(kind, {})[each] = weight
    return {
        merged({}, alike) if len(alike) > 1 else next(iter(alike)): sum(alike.values())
        for alike in kinds.values()
    }
