"""Polynomials, distributions and operations on independent rolls, against brute force."""

import operator
from fractions import Fraction
from functools import reduce
from math import ceil, floor
from random import Random

import icepool
import pytest
from dice_oracle import brute_force, chances, icepool_chances
from srdgen.dice.combine import combine, sum_of
from srdgen.dice.distribution import certain, die, mix, uniform
from srdgen.dice.operations import OPERATIONS
from srdgen.dice.polynomials import convolve, power
from srdgen.dice.pools.ranks import best_sum, ranked_die
from srdgen.problems import Mistake

PLAIN = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "min": min,
    "max": max,
    "<": operator.lt,
    "<=": operator.le,
    "==": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
    "floor/": lambda a, b: floor(Fraction(a, b)),
    "ceil/": lambda a, b: ceil(Fraction(a, b)),
    "round/": lambda a, b: floor(Fraction(a, b) + Fraction(1, 2)),
}
DENSE = [-3, -2, -1, 1, 2, 3, 4]
FACE_SETS = [DENSE, [-40, 1, 2, 90], [Fraction(1, 2), 1, Fraction(-7, 3), 2]]


def some_die(random, faces):
    return uniform(random.choices(faces, k=random.randint(1, 6)))


def long_multiplication(a, b):
    product = [0] * (len(a) + len(b) - 1)
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            product[i + j] += x * y
    return product


@pytest.mark.parametrize("length", [1, 3, 13, 60])
@pytest.mark.parametrize("largest", [1, 9, 10**30])
def test_every_way_to_multiply_polynomials_agrees(length, largest):
    random = Random(length)
    a = [random.randint(1, largest) for _ in range(length)]
    in_runs, dense = [9] * 8 + [0] + [2] * 8, [random.randint(1, largest) for _ in range(40)]
    for b in ([1] * 5, [7] * 4, [2, 0, 0, 3], in_runs, dense):
        assert convolve(a, b) == convolve(b, a) == long_multiplication(a, b)
        assert convolve(a, b, length=7) == long_multiplication(a, b)[:7]
    for count in (1, 2, 5):
        assert power(a, count) == reduce(long_multiplication, [a] * count)


@pytest.mark.parametrize("operation", PLAIN)
def test_an_operation_on_two_rolls(operation):
    random = Random(1)
    for _ in range(40):
        a, b = (some_die(random, random.choice(FACE_SETS)) for _ in range(2))
        expected = brute_force(PLAIN[operation], chances(a), chances(b))
        assert chances(combine(operation, [a, b])) == expected


def test_text_can_be_compared():
    found = combine("==", [uniform(["hit", "hit", "miss"]), certain("hit")])
    assert chances(found) == {True: Fraction(2, 3), False: Fraction(1, 3)}


@pytest.mark.parametrize("faces", FACE_SETS)
@pytest.mark.parametrize("count", range(5))
def test_a_sum_of_like_rolls(faces, count):
    roll = some_die(Random(count), faces)
    assert chances(sum_of(roll, count)) == brute_force(lambda *x: sum(x), *[chances(roll)] * count)


def test_a_large_sum_agrees_with_icepool():
    assert chances(sum_of(die(12), 41)) == icepool_chances(41 @ icepool.d12)


@pytest.mark.parametrize("seed", range(12))
def test_each_rank_and_each_sum_of_the_best(seed):
    roll, count = some_die(Random(seed), DENSE), 1 + seed % 4
    pools = brute_force(lambda *x: tuple(sorted(x, reverse=True)), *[chances(roll)] * count)
    for rank in range(count):
        expected = brute_force(operator.itemgetter(rank), pools)
        assert chances(ranked_die(roll, count, rank)) == expected
        expected = brute_force(lambda dice, kept=rank + 1: sum(dice[:kept]), pools)
        assert chances(best_sum(roll, count, rank + 1)) == expected


@pytest.mark.parametrize("faces", [[4], [1, 2], [-1, 0, 1], range(1, 7), range(3, 15)])
def test_each_sum_of_the_best_of_fair_dice(faces):
    for kept in range(1, 7):
        expected = icepool_chances(icepool.Die(faces).highest(6, kept))
        assert chances(best_sum(uniform(faces), 6, kept)) == expected


def test_the_best_of_a_large_pool_agree_with_icepool():
    assert chances(best_sum(die(10), 20, 7)) == icepool_chances(icepool.d10.highest(20, 7))
    assert chances(ranked_die(die(20), 15, 7)) == icepool_chances(icepool.d20.middle(15))


def test_mixing_and_conditioning():
    d4 = die(4)
    mixed = mix([(d4, 1), (die(6), 2), (d4, 1)])
    assert chances(mixed) == {n: Fraction(5 if n <= 4 else 2, 24) for n in range(1, 7)}
    assert mixed.mean() == 3
    assert mixed.map(lambda face: face >= 5).mean() == Fraction(1, 6)
    assert chances(mixed.given(lambda n: n >= 4)) == {
        4: Fraction(5, 9),
        5: Fraction(2, 9),
        6: Fraction(2, 9),
    }
    assert chances(die(6).bind(die)) == icepool_chances(icepool.d6.map(icepool.d, star=False))


@pytest.mark.parametrize(
    ("operation", "inputs", "message"),
    [
        ("/", (1, 0), "divide by zero"),
        ("floor/", (1, 0), "divide by zero"),
        ("*", (2**150_000, 2**150_000), "passes the limit"),
        ("truth", (2,), "not true or false"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_impossible_arithmetic_is_a_mistake(operation, inputs, message):
    with pytest.raises(Mistake, match=message):
        OPERATIONS[operation](*inputs)
