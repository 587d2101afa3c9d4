"""Derived pools, decks and loops, against brute force and against icepool.

A generated part is its text, and a function that works it out from the dice of `a`, `b` and `t`.
"""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import icepool
import pytest
from brute_force import COMPARE, largest_set, longest_run
from srdgen.ask.engine import Engine
from srdgen.dice.graph import Node
from srdgen.dice.questions import unrolling
from srdgen.dice.roller import Roller
from srdgen.dice.tails import Depth
from srdgen.model.game import Game
from srdgen.syntax.parser import parse


def rolls(*dice, then=lambda faces: faces):
    return Counter(tuple(sorted(then(sorted(faces)))) for faces in product(*dice))


D2, D3, D4 = ([*range(1, sides + 1)] for sides in (2, 3, 4))
ONES_REROLLED_ONCE = [1, *[2, 3] * 4]
SOURCES = {
    "3d3": rolls(D3, D3, D3),
    "2d4": rolls(D4, D4),
    "0d4": rolls(),
    "4d2": rolls(D2, D2, D2, D2),
    "2d[-1, 0, 2]": rolls([-1, 0, 2], [-1, 0, 2]),
    "4d3kh2": rolls(D3, D3, D3, D3, then=lambda faces: faces[2:]),
    "3d3dh1": rolls(D3, D3, D3, then=lambda faces: faces[:2]),
    "2d3ro1": rolls(ONES_REROLLED_ONCE, ONES_REROLLED_ONCE),
    "3d3kl2r1": Counter(
        tuple(sorted(new if old == 1 else old for old, new in zip(sorted(first)[:2], again)))  # noqa: B905
        for first in product(D3, D3, D3)
        for again in product([2, 3], [2, 3])
    ),
    "pool(d2, d4, 3)": rolls(D2, D4, [3]),
    "pool(d2 + 1, d3 - 1, 2 * d2)": rolls([2, 3], [0, 1, 2], [2, 4]),
    "(d2)d3": rolls(D3) + rolls(D3) + rolls(D3) + rolls(D3, D3),
    "3 of 2d2": rolls(*[[2, 3, 3, 4]] * 3),
    "draw([1, 1, 2, 3, 3, 4], 3)": Counter(combinations([1, 1, 2, 3, 3, 4], 3)),
}


def top(dice):
    return sorted(dice, reverse=True)


# In each, P and Q are pools, N is a number from 1 up, and ? is a comparison.
POOLS = {
    "keep(P ? N)": lambda p, n, holds, **_: [x for x in p if holds(x, n)],
    "keep(P in 2..N)": lambda p, n, **_: [x for x in p if 2 <= x <= n],
    "keep(P not in [1, N])": lambda p, n, **_: [x for x in p if x not in (1, n)],
    "keep(P in Q)": lambda p, q, **_: [x for x in p if x in q],
    "keep(P not in Q)": lambda p, q, **_: [x for x in p if x not in q],
    "cancel(P, Q)": lambda p, q, **_: [*(Counter(p) - Counter(q)).elements()],
    "sets(P)": lambda p, **_: [*Counter(p).values()],
    "matched(P)": lambda p, **_: [x for x in p if p.count(x) > 1],
    "distinct(P)": lambda p, **_: [*{*p}],
    "pool(P, Q)": lambda p, q, **_: [*p, *q],
    "pool(P, (size(Q))d1)": lambda p, q, **_: [*p, *[1] * len(q)],
    "pool(abs(x - N) for x in P if x != 1)": lambda p, n, **_: [abs(x - n) for x in p if x != 1],
}
READS = {
    "sum(P)": lambda p, **_: sum(p),
    "size(P)": lambda p, **_: len(p),
    "highest(P, n=N)": lambda p, n, **_: sum(top(p)[:n]),
    "lowest(P, n=N)": lambda p, n, **_: sum(sorted(p)[:n]),
    "nth_highest(P, N)": lambda p, n, **_: sum(top(p)[n - 1 : n]),
    "nth_lowest(P, N)": lambda p, n, **_: sum(sorted(p)[n - 1 : n]),
    "(if size(m) > 0 then median(m) else 9 where m = P)": (
        lambda p, **_: top(p)[(len(p) - 1) // 2] if p else 9
    ),
    "count(P ? N)": lambda p, n, holds, **_: sum(holds(x, n) for x in p),
    "count(P not in Q)": lambda p, q, **_: sum(x not in q for x in p),
    "(N in P)": lambda p, n, **_: n in p,
    "largest_set(P)": lambda p, **_: largest_set(p),
    "longest_run(P)": lambda p, **_: longest_run(p),
    "pairs(P ? Q)": lambda p, q, holds, **_: sum(map(holds, top(p), top(q))),
    "sum(x * x - N for x in P)": lambda p, n, **_: sum(x * x - n for x in p),
    "count(x in Q for x in P)": lambda p, q, **_: sum(x in q for x in p),
    "min(-x for x in P if x ? N)": (
        lambda p, n, holds, **_: min((-x for x in p if holds(x, n)), default=0)
    ),
    "all(x ? N for x in P)": lambda p, n, holds, **_: all(holds(x, n) for x in p),
}


def filled(random, forms, depth):
    form, rule = random.choice(list(forms.items()))
    (p_text, p), (q_text, q) = pool(random, depth), pool(random, depth)
    n_text, n = number(random, depth)
    sign, holds = random.choice(list(COMPARE.items()))
    text = form.translate(str.maketrans({"P": p_text, "Q": q_text, "N": n_text, "?": sign}))
    return text, lambda dice: rule(p=p(dice), q=q(dice), n=n(dice), holds=holds)


def pool(random, depth):
    if depth and random.random() < 0.7:
        return filled(random, POOLS, depth - 1)
    name = random.choice("ab")
    return name, lambda dice: list(dice[name])


def number(random, depth):
    if depth and random.random() < 0.15:
        text, rule = filled(random, READS, 0)
        return f"(1 + abs({text}))", lambda dice: 1 + abs(rule(dice))
    fixed = random.randint(1, 4)
    return ("t", lambda dice: dice["t"]) if fixed == 4 else (str(fixed), lambda _: fixed)


def generated(seed):
    """A formula that reads two pools that may share dice, and its odds by brute force."""
    random = Random(seed)
    a, b = random.choices(list(SOURCES), k=2)
    (one, first), (other, second) = (filled(random, READS, random.randint(1, 2)) for _ in "12")
    weights = Counter()
    for (x, x_ways), (y, y_ways), t in product(SOURCES[a].items(), SOURCES[b].items(), D2):
        dice = {"a": x, "b": y, "t": t}
        weights[100 * first(dice) + second(dice)] += x_ways * y_ways
    odds = {outcome: Fraction(weight, weights.total()) for outcome, weight in weights.items()}
    return f"100 * {one} + {other} where a = {a}, b = {b}, t = d2", odds


def value_of(text):
    return Engine(Game()).value(parse(text))


def odds_of(text):
    if not isinstance(value := value_of(text), Node):
        return {value: 1}
    found = unrolling(value)[0](Depth(1, 0))
    return {outcome: Fraction(weight, found.total) for outcome, weight in found.weights.items()}


@pytest.mark.parametrize("batch", range(4))
def test_generated_formulas_match_brute_force_and_roll_only_what_can_come_up(batch):
    for seed in range(50 * batch, 50 * batch + 50):
        text, odds = generated(seed)
        assert odds_of(text) == odds, text
        value, random = value_of(text), Random(seed)
        assert {Roller(random).roll(value) for _ in range(5)} <= odds.keys(), text


D6 = icepool.d6
TOTALS = [2 @ icepool.d(sides) + sides % 3 for sides in range(2, 9)]
MIXED = f"pool({', '.join(f'2d{sides} + {sides % 3}' for sides in range(2, 9))})"
DECK = icepool.Deck(range(1, 14), times=4)
CARDS = f"draw({[*range(1, 14)] * 4}, 6)"
LARGE = {
    "pairs(7d6 > 6d6)": lambda: D6.pool(7).sort_pair(">", D6.pool(6), extra="drop").size(),
    "cancel(7d6, 6d6)": lambda: (D6.pool(7) - D6.pool(6)).sum(),
    "lowest(cancel(6d6, 5d6), 2)": lambda: (D6.pool(6) - D6.pool(5)).lowest(2).sum(),
    "size(keep(7d6 not in 4d6))": lambda: D6.pool(7).drop_outcomes(D6.pool(4)).size(),
    "distinct(9d10)": lambda: icepool.d10.pool(9).unique().sum(),
    "matched(9d6kh7)": lambda: D6.pool(9).highest(7).keep_counts(">=", 2).sum(),
    "count(sets(12d8) >= 3)": lambda: icepool.d8.pool(12).keep_counts(">=", 3).unique().size(),
    "highest(8 of 3d6, 4)": lambda: (3 @ D6).highest(8, 4),
    f"highest({MIXED}, 3)": lambda: icepool.highest(*TOTALS, keep=3),
    f"lowest({MIXED}, 4)": lambda: icepool.lowest(*TOTALS, keep=4),
    f"median({MIXED})": lambda: icepool.middle(*TOTALS),
    f"largest_set({MIXED})": lambda: icepool.Pool(TOTALS).largest_count(),
    f"longest_run({CARDS})": lambda: DECK.deal(6).largest_straight(),
    f"highest({CARDS}, 2)": lambda: DECK.deal(6).highest(2).sum(),
    "sum(d(x) for x in 6d6)": lambda: 6 @ D6.map(icepool.d, star=False),
    "sum(d(x) for x in 4d6kh2)": lambda: (
        D6.pool(4).highest(2).expand().map(lambda x, y: icepool.d(x) + icepool.d(y), star=True)
    ),
    "max(d(x) for x in 4d6 if x > 2)": lambda: D6.map(
        lambda x: icepool.d(x) if x > 2 else 0
    ).highest(4),
    "count(d6 >= 4 for x in keep(20d6 >= 3))": lambda: (20 @ (D6 >= 3)) @ (D6 >= 4),
}


@pytest.mark.parametrize("text", LARGE, ids=lambda text: text[:30])
def test_large_pools_match_icepool(text):
    theirs = LARGE[text]()
    assert odds_of(text) == {x: theirs.probability(x) for x in theirs if theirs.quantity(x)}


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("average(pairs(2d4!! > 2d4!!))", lambda a: a.sort_pair(">", a).size()),
        ("average(cancel(2d4!!, 2d4!!))", lambda a: (a - a).sum()),
        ("average(size(sets(2d4!!)))", lambda a: a.unique().size()),
    ],
)
def test_bounds_on_exploding_dice_hold_what_icepool_finds(text, theirs):
    ours, nearly = value_of(text), theirs(icepool.d4.explode(depth=16).pool(2)).mean()
    assert ours.high - ours.low < Fraction(1, 10**18)
    assert abs(ours.low - nearly) < Fraction(1, 10**7)
