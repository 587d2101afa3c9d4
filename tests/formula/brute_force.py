"""Dice worked out the slow and obvious way, sharing nothing with the engine.

A roll is a dict from outcome to chance. Explosions stop after `DEPTH` extra dice, so the chances
may add up to less than 1: what is missing could be anything.
"""

import operator
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import prod

DEPTH = 5
COMPARE = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def gather(entries):
    roll = defaultdict(Fraction)
    for outcome, chance in entries:
        roll[outcome] += chance
    return dict(roll)


def together(function, *rolls):
    return gather(
        (function(*(outcome for outcome, _ in each)), prod(chance for _, chance in each))
        for each in product(*(roll.items() for roll in rolls))
    )


def then(roll, following):
    return gather((b, p * q) for a, p in roll.items() for b, q in following(a).items())


def merge(*pools):
    return tuple(sorted(die for pool in pools for die in pool))


def each_die(pools, change):
    """`change` gives the pools that one die can become."""

    def changed(pool):
        result = {(): Fraction(1)}
        for die in pool:
            result = together(merge, result, change(die))
        return result

    return then(pools, changed)


def pools_of(count, faces, modifiers):
    """The sorted dice that a term can leave. A modifier is (kind, comparison, number)."""
    fresh = gather(((face,), Fraction(1, len(faces))) for face in faces)
    pools = each_die({(0,) * count: Fraction(1)}, lambda _: fresh)
    for kind, comparison, number in modifiers:
        if kind in ("kh", "kl", "dh", "dl"):
            pools = together(lambda pool, k=kind, n=number: cut(pool, k, n), pools)
            continue
        change = changer(kind, lambda die, c=comparison, n=number: COMPARE[c](die, n), fresh)
        pools = each_die(pools, change)
        if kind != "!":
            fresh = each_die(fresh, change)
    return pools


def cut(pool, kind, number):
    number = min(number, len(pool))
    rest = len(pool) - number
    return {"kh": pool[rest:], "kl": pool[:number], "dh": pool[:rest], "dl": pool[number:]}[kind]


def changer(kind, matches, fresh):
    def run(die, depth):
        if not matches(die):
            return {(die,): Fraction(1)}
        if not depth:
            return {}
        more = then(fresh, lambda new: run(new[0], depth - 1))
        return together(lambda rest: merge([die], rest), more)

    def change(die):
        if kind == "!":
            return run(die, DEPTH)
        if kind == "!!":
            return together(lambda dice: (sum(dice),), run(die, DEPTH))
        if not matches(die):
            return {(die,): Fraction(1)}
        if kind == "ro":
            return fresh
        allowed = {new: chance for new, chance in fresh.items() if not matches(new[0])}
        return {new: chance / sum(allowed.values()) for new, chance in allowed.items()}

    return change


def longest_run(pool):
    return max(
        (
            n
            for low in pool
            for n in range(1, len(pool) + 1)
            if set(range(low, low + n)) <= set(pool)
        ),
        default=0,
    )


def largest_set(pool):
    return max(Counter(pool).values(), default=0)
