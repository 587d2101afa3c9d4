"""Numbers that are known only to lie in a range, and interval arithmetic on them.

They come from four places, each with its own constructor:

- `Bounds.tail`: the open tail of an exploding die, such as "37 or more".
- `Bounds.proven`: an answer that is proven to lie between two numbers.
- `Bounds.unknown_condition`: a comparison that could be either true or false.
- `Bounds.estimate`: the result of a simulation, with its 95% interval.

They share one class because a formula can add or multiply any of them together.

>>> doubled = 2 * Bounds.tail(7, mean=10, moment_scale=12) + 1
>>> doubled.low, doubled.high, doubled.mean
(15, inf, 21)
"""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from math import ceil, inf
from typing import final

Number = int | Fraction
Bound = int | Fraction | float  # the only floats are the two infinities


@final
@dataclass(slots=True)
class Bounds:
    """A number from `low` to `high`. Never changed once made; not frozen only for speed.

    `mean` is its exact average, or None if that is not known.

    `moment_scale` and `moment_degree` are the *moment bound*, which limits the average when
    `mean` is None and `high` is infinite. For every p from 1 up,

        average(|x| ** p) ** (1 / p)  <=  moment_scale * p ** moment_degree

    A geometric tail has such a bound with degree 1. Sums keep one by Minkowski's inequality and
    products by Hölder's, however their terms depend on each other. The bound is crude, but a
    tail's chance shrinks much faster than its bound grows.

    `shortfall` is 0 unless this came from a comparison that could not be decided. Then it is how
    much further the tails must be unrolled to decide it, or infinity if no unrolling would. To
    compare "7 or more" with 10, the shortfall is 4: the tail must start at 11.
    """

    low: Bound
    high: Bound
    _: KW_ONLY
    mean: Number | None = None
    moment_scale: Bound = inf
    moment_degree: int = 0
    shortfall: Bound = 0
    is_condition: bool = False
    is_estimate: bool = False

    @staticmethod
    def tail(
        low: Bound,
        *,
        moment_scale: Bound,
        moment_degree: int = 1,
        mean: Number | None = None,
        shortfall: Bound = 0,
    ) -> Bounds:
        """All the outcomes from `low` upwards, taken as one."""
        return Bounds(
            low,
            inf,
            mean=mean,
            moment_scale=moment_scale,
            moment_degree=moment_degree,
            shortfall=shortfall,
        )

    @staticmethod
    def proven(low: Bound, high: Bound) -> Number | Bounds:
        """A number proven to lie from `low` to `high`. If they are equal, it is that number."""
        return derived_bounds(low, high, shortfall=inf)

    @staticmethod
    def unknown_condition(shortfall: Bound = inf, *, is_estimate: bool = False) -> Bounds:
        """A condition that may be false (0) or true (1)."""
        return Bounds(
            0, 1, moment_scale=1, shortfall=shortfall, is_condition=True, is_estimate=is_estimate
        )

    @staticmethod
    def estimate(mean: Number, *, margin: Number = 0) -> Bounds:
        """A number found by simulation, which is probably within `margin` of `mean`."""
        return Bounds(
            mean - margin,
            mean + margin,
            mean=mean,
            moment_scale=ceil(max(mean, -mean) + margin),
            shortfall=inf if margin else 0,
            is_estimate=True,
        )

    def __hash__(self) -> int:
        return hash((self.low, self.high, self.shortfall))

    @property
    def is_open(self) -> bool:
        return type(self.low) is float or type(self.high) is float

    @property
    def is_unknown(self) -> bool:
        """Whether this stands for rolls that were not worked out, and may not even be numbers."""
        return self.moment_scale == inf

    def mean_bounds(self) -> tuple[Bound, Bound]:
        """The least and the most that its average can be."""
        if self.mean is not None and not self.is_estimate:
            return self.mean, self.mean
        return max(self.low, -self.moment_scale), min(self.high, self.moment_scale)

    def __neg__(self) -> Bounds:
        return Bounds(
            -self.high,
            -self.low,
            mean=None if self.mean is None else -self.mean,
            moment_scale=self.moment_scale,
            moment_degree=self.moment_degree,
            shortfall=self.shortfall,
            is_estimate=self.is_estimate,
        )

    def __add__(self, other: Number | Bounds) -> Bounds:
        other = as_bounds(other)
        return Bounds(
            plus(self.low, other.low),
            plus(self.high, other.high),
            mean=None if self.mean is None or other.mean is None else self.mean + other.mean,
            moment_scale=plus(self.moment_scale, other.moment_scale),
            moment_degree=max(self.moment_degree, other.moment_degree),
            shortfall=max(self.shortfall, other.shortfall),
            is_estimate=self.is_estimate or other.is_estimate,
        )

    __radd__ = __add__

    def __sub__(self, other: Number | Bounds) -> Bounds:
        return self + -other

    def __rsub__(self, other: Number) -> Bounds:
        return -self + other

    def __mul__(self, other: Number | Bounds) -> Number | Bounds:
        # Two tails may depend on each other, so the mean is kept only when the factor is exact.
        mean = None if isinstance(other, Bounds) or self.mean is None else self.mean * other
        other = as_bounds(other)
        corners = [times(a, b) for a in (self.low, self.high) for b in (other.low, other.high)]
        degree = self.moment_degree + other.moment_degree
        scale = times(self.moment_scale, other.moment_scale)
        if self.moment_degree and other.moment_degree:
            # Hölder's inequality bounds the product's p-th moment by the factors' 2p-th moments.
            scale = times(scale, 2**degree)
        low, high = min(corners), max(corners)
        return derived_bounds(
            low, high, self, other, mean=mean, moment_scale=scale, moment_degree=degree
        )

    __rmul__ = __mul__


UNKNOWN = Bounds(-inf, inf, shortfall=inf)
"""A value that could be anything."""


def as_bounds(value: Number | Bounds) -> Bounds:
    """`value` itself, or for an exact number the bounds that hold only that number."""
    if isinstance(value, Bounds):
        return value
    return Bounds(value, value, mean=value, moment_scale=ceil(max(value, -value)))


def derived_bounds(
    low: Bound,
    high: Bound,
    *parents: Bounds,
    mean: Number | None = None,
    moment_scale: Bound | None = None,
    moment_degree: int | None = None,
    shortfall: Bound = 0,
) -> Number | Bounds:
    """The result, from `low` to `high`, of an operation on `parents`.

    Unless a moment bound is given, the result must be no further from 0 than 1 plus the parents'
    absolute values. That is true of a maximum, an absolute value and a rounding.
    """
    summed_scales: Bound = 1 if parents else inf
    is_estimate, highest_degree = False, 0
    for parent in parents:
        is_estimate |= parent.is_estimate
        summed_scales = plus(summed_scales, parent.moment_scale)
        highest_degree = max(highest_degree, parent.moment_degree)
        shortfall = max(shortfall, parent.shortfall)
    if not isinstance(low, float) and not isinstance(high, float):
        if low == high and not is_estimate:
            return low
        moment_scale, moment_degree = ceil(max(-low, high)), 0
    return Bounds(
        low,
        high,
        mean=mean,
        moment_scale=summed_scales if moment_scale is None else moment_scale,
        moment_degree=highest_degree if moment_degree is None else moment_degree,
        shortfall=shortfall,
        is_estimate=is_estimate,
    )


def shortfall_between(a: Bounds, b: Bounds) -> Bound:
    """How much further the tails must be unrolled to tell which of `a` and `b` is greater.

    >>> shortfall_between(Bounds.tail(7, moment_scale=12), as_bounds(10))
    4
    """
    if a.low != a.high and b.low != b.high:
        return max(a.shortfall, b.shortfall) if a.shortfall and b.shortfall else inf
    tail, fixed = (a, b) if a.low != a.high else (b, a)
    if tail.low == tail.high:
        return inf
    if tail.shortfall:
        return tail.shortfall
    if (tail.low == -inf) == (tail.high == inf):  # it is not open at just one end
        return inf
    return (fixed.low - tail.low if tail.high == inf else tail.high - fixed.low) + 1


def undecided(a: Bounds, b: Bounds) -> Bounds:
    """A comparison of `a` and `b` that could go either way."""
    is_estimate = a.is_estimate or b.is_estimate
    return Bounds.unknown_condition(shortfall_between(a, b), is_estimate=is_estimate)


def plus(a: Bound, b: Bound) -> Bound:
    """`a + b`, without turning a huge integer into a float to add it to infinity."""
    if isinstance(a, float):
        return a
    return b if isinstance(b, float) else a + b


def times(a: Bound, b: Bound) -> Bound:
    """`a * b`, where 0 times infinity is 0."""
    if not a or not b:
        return 0
    if isinstance(a, float) or isinstance(b, float):
        return inf if (a > 0) == (b > 0) else -inf
    return a * b


def ratio(numerator: Number, denominator: Number) -> Number:
    """The exact quotient, as an integer where it is one."""
    if type(numerator) is int and type(denominator) is int:
        whole, left_over = divmod(numerator, denominator)
        return Fraction(numerator, denominator) if left_over else whole
    quotient = Fraction(numerator, denominator)
    return quotient.numerator if quotient.denominator == 1 else quotient
