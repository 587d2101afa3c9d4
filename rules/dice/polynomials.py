"""Polynomials with integer coefficients, lowest power first.

A roll's weights are the coefficients of a polynomial, with its outcomes as the powers: a d3 is
x + x² + x³. The sum of two rolls is then the product of their polynomials.
"""

from __future__ import annotations

from itertools import accumulate, repeat
from operator import add, mul, sub

from .budget import multiplication_cost, spend

_RECURRENCE_LENGTH = 12  # past this, squaring beats the power recurrence


def convolve(a: list[int], b: list[int], length: int | None = None) -> list[int]:
    """The product of two polynomials, or its first `length` terms, by the cheapest method.

    >>> convolve([1, 1, 1], [1, 1]), convolve([1, 1, 1], [1, 1], length=2)
    ([1, 2, 2, 1], [1, 2])
    """
    if len(a) < len(b):
        a, b = b, a
    whole = len(a) + len(b) - 1
    length = whole if length is None else min(length, whole)
    bits = max(a).bit_length() + max(b).bit_length() + len(b).bit_length()
    if b.count(b[0]) == len(b):
        spend((len(a) + len(b)) * (2 + bits // 70) + 10)
        scaled = a if b[0] == 1 else [weight * b[0] for weight in a]
        return _sliding_sums(scaled, len(b))[:length]
    # Where `b` has long runs of one weight, as an exploding die does, it has few differences.
    # Those are `b` times 1 - x, and running totals divide the product by that again.
    differences = list(map(sub, [*b, 0], [0, *b]))
    rows, difference_rows = len(b) - b.count(0), len(differences) - differences.count(0) + 1
    by_rows = len(a) * min(rows, difference_rows) * (1 + multiplication_cost(bits // 2, bits // 2))
    packed = 4 * (len(a) + len(b)) + multiplication_cost(len(a) * bits, len(b) * bits)
    spend(min(by_rows, packed) + (len(a) + len(b)) * bits // 80)
    if packed <= by_rows:
        return _packed(a, b, bits // 8 + 1)[:length]
    if rows <= difference_rows:
        return _by_rows(a, b, length)
    return list(accumulate(_by_rows(a, differences, length)))


def power(base: list[int], count: int) -> list[int]:
    """`base` to the power `count`, which is at least 1. Its first coefficient is not 0.

    >>> power([1, 1, 1], 2)
    [1, 2, 3, 2, 1]
    """
    if count == 1:
        return base
    length, bits = (len(base) - 1) * count + 1, sum(base).bit_length() * count
    if base.count(1) == len(base):
        spend(length * (4 + bits // 150))
        return _fair_power(len(base), count)
    if len(base) <= _RECURRENCE_LENGTH:
        spend(length * (3 * len(base) + bits // 80), bits // 2)
        return _power_by_recurrence(base, count)
    half = power(base, count // 2)
    square = convolve(half, half)
    return convolve(square, base) if count % 2 else square


def _sliding_sums(weights: list[int], window: int) -> list[int]:
    """The product with `window` ones, which is a fair die, as differences of running totals."""
    padding = [0] * (window - 1)
    sums = list(accumulate(weights + padding))
    return list(map(sub, sums, [0, *padding, *sums]))


def _by_rows(a: list[int], b: list[int], length: int) -> list[int]:
    """Long multiplication, as far as `length` terms."""
    product = [0] * length
    for shift, weight in enumerate(b):
        if weight:
            row = slice(shift, shift + len(a))
            product[row] = map(add, product[row], map(mul, a, repeat(weight)))
    return product


def _packed(a: list[int], b: list[int], width: int) -> list[int]:
    """Kronecker substitution: one big multiplication, with `width` bytes to a coefficient."""
    x, y = (int.from_bytes(b"".join(w.to_bytes(width) for w in each)) for each in (a, b))
    product = (x * y).to_bytes(width * (len(a) + len(b) - 1))
    return [int.from_bytes(product[at : at + width]) for at in range(0, len(product), width)]


def _fair_power(sides: int, count: int) -> list[int]:
    """The weights of the sum of `count` fair dice.

    Differentiating ((1 - x^sides) / (1 - x))^count gives each weight from three earlier ones.
    They are symmetric, so only the first half is worked out.
    """
    top = (sides - 1) * count
    weights = [0] * sides + [1]  # padded, so that looking back needs no test
    for total in range(top // 2):
        back = total - sides
        weights.append(
            (
                (total + count) * weights[-1]
                + (back + 1 - count * sides) * weights[-sides]
                + (top - back) * weights[-sides - 1]
            )
            // (total + 1)
        )
    half = weights[sides:]
    return half + half[: top + 1 - len(half)][::-1]


def _power_by_recurrence(base: list[int], count: int) -> list[int]:
    """J. C. P. Miller's recurrence for P = base^count, from P' * base = count * base' * P."""
    weights = [base[0] ** count]
    terms = [(shift, weight) for shift, weight in enumerate(base) if shift and weight]
    for total in range(1, (len(base) - 1) * count + 1):
        scaled = 0
        for shift, weight in terms:
            if shift <= total:
                scaled += ((count + 1) * shift - total) * weight * weights[-shift]
        weights.append(scaled // (total * base[0]))
    return weights
