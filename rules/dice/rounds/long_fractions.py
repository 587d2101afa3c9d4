"""Adding fractions that have thousands of digits, and what that costs."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import gcd, lcm

from ..budget import spend


def fraction_cost(bits: int) -> int:
    """The work of multiplying and adding fractions of this length, which is mostly their gcd."""
    return 22 + bits // 40 + bits * bits // 80_000


def exact_sum(chances: Iterable[Fraction]) -> Fraction:
    """Quicker than `sum`, since it reduces the fraction only once."""
    ratios = [chance.as_integer_ratio() for chance in chances]
    total = common_total(denominator for _, denominator in ratios)
    return Fraction(sum(top * (total // bottom) for top, bottom in ratios), total)


def common_total(denominators: Iterable[int]) -> int:
    """The least common multiple, charged to the budget."""
    distinct = set(denominators)
    total = lcm(*distinct)
    spend(len(distinct) * fraction_cost(total.bit_length()) // 2)
    return total


def unreduced_sum(a: tuple[int, int], b: tuple[int, int]) -> tuple[int, int]:
    """The sum of two fractions, each a numerator and a denominator, not in lowest terms.

    The denominators have nearly all their factors in common, so their gcd is quick.
    """
    common = gcd(a[1], b[1])
    a_scale, b_scale = b[1] // common, a[1] // common
    return a[0] * a_scale + b[0] * b_scale, a[1] * a_scale
