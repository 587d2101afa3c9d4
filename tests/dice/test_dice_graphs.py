"""Graphs of rolls: their exact odds, the questions asked of them, and rolling them once."""

import operator
from collections import Counter
from fractions import Fraction
from math import inf, sqrt
from random import Random

import pytest
from dice_oracle import (
    assert_covers,
    brute_force,
    chances,
    dice,
    exploding_die,
    fair,
    read,
    term,
)
from srdgen.dice.bounds import as_bounds
from srdgen.dice.budget import Budget
from srdgen.dice.cache import Cache
from srdgen.dice.distribution import Distribution, die
from srdgen.dice.flat_graph import FlatGraph
from srdgen.dice.graph import Draw, Fail, Input, Part, apply, choose
from srdgen.dice.odds import odds_of
from srdgen.dice.plan import Plan
from srdgen.dice.questions import TOLERANCE, average, estimate, is_settled, unrolling
from srdgen.dice.roller import Roller
from srdgen.dice.tails import Depth
from srdgen.problems import Mistake

PLAIN = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "min": min,
    "max": max,
    ">=": operator.ge,
    "==": operator.eq,
}


def distribution(value, reach=1):
    return unrolling(value)[0](Depth(reach, 0))


def some_graph(random, rolls, size):
    """A node that uses `rolls` any number of times, and its value as a function of theirs."""
    nodes = [(roll, operator.itemgetter(at)) for at, roll in enumerate(rolls)]
    for _ in range(size):
        (a, f), (b, g), (c, h) = nodes[-1], *random.choices([*nodes, (2, lambda x: 2)], k=2)
        name = random.choice([*PLAIN, "if"])
        if name == "if":
            node = choose(apply(">", b, c), a, c)
            nodes.append((node, lambda x, f=f, g=g, h=h: f(x) if g(x) > h(x) else h(x)))
        else:
            nodes.append((apply(name, a, b), lambda x, f=f, g=g, do=PLAIN[name]: do(f(x), g(x))))
    node, meaning = nodes[-1]
    return node, lambda *values: meaning(values)


def test_graphs_with_shared_rolls_agree_with_brute_force_whatever_is_cached():
    random, cache = Random(1), Cache()
    ways = [fair(range(1, 4)), fair(range(1, 5)), fair([2, 3, 3, 4])]
    for _ in range(200):
        node, meaning = some_graph(random, [dice(1, 3), dice(1, 4), dice(2, 2)], 5)
        expected = brute_force(meaning, *ways)
        assert chances(distribution(node)) == expected
        with Budget().question(), cache.in_use():
            assert chances(distribution(node)) == expected
    assert cache.results


def test_the_bounds_on_graphs_of_exploding_dice_hold():
    random = Random(2)
    ways = [brute_force(sum, exploding_die(sides, 10)) for sides in (3, 4)]
    for _ in range(25):
        node, meaning = some_graph(random, [dice(1, 3, ("!",)), dice(1, 4, ("!",))], 2)
        roll = distribution(node, random.choice([1, 6]))
        assert_covers(roll, brute_force(meaning, *ways), error=Fraction(1, 10))


def test_a_feature_may_depend_on_another_of_the_same_pool():
    pool = [term(3, 4)]
    value = read(pool, "==", read(pool, "highest", 1))
    expected = brute_force(lambda *faces: faces.count(max(faces)), *[fair(range(1, 5))] * 3)
    assert chances(distribution(value)) == expected


def test_given_nodes_are_not_rolled():
    pool, bonus = term(2, 6), Input((), None, "bonus")
    value = apply("+", apply("+", read([pool], "highest", 1), bonus), dice(1, 2))
    plan = Plan(FlatGraph([value], [pool, bonus]), Depth(1, 0))
    assert chances(plan.distribution([(5, 2), 10])) == fair([16, 17])
    assert chances(plan.distribution([(1, 1), 0])) == fair([2, 3])
    with pytest.raises(Mistake, match='depend on "bonus"'):
        distribution(value)


def test_a_mistake_counts_only_where_a_roll_reaches_it():
    roll, fail = dice(1, 6), Fail((), None, Mistake("Reached."))
    assert average(choose(apply(">", roll, 6), apply("+", fail, fail), roll)) == Fraction(7, 2)
    with pytest.raises(Mistake, match="Reached"):
        average(choose(apply(">", roll, 5), fail, roll))


class Twins:
    """A source whose two parts add up to its input."""

    def distribution(self, inputs, parts, depth):
        both = die(inputs[0]).map(lambda n: (("a", n), ("b", inputs[0] - n)))
        return both.map(lambda named: tuple(dict(named)[part] for part in parts))

    def roll(self, inputs, random):
        n = random.randint(1, inputs[0])
        return {"a": n, "b": inputs[0] - n}


def test_the_parts_of_a_source_come_from_one_roll():
    draw = Draw((9,), None, Twins())
    total = apply("+", Part((draw,), None, "b"), Part((draw,), None, "a"))
    assert chances(distribution(total)) == {9: 1}
    assert {Roller(Random(seed)).roll(total) for seed in range(9)} == {9}


def test_questions_about_exploding_dice_are_exact_where_they_can_be():
    roll = dice(1, 6, ("!",))
    assert average(roll) == Fraction(21, 5)
    assert average(apply(">", roll, 300)) == Fraction(1, 6**50)
    assert average(roll, given=apply("<", roll, 6)) == 3
    assert average(dice(roll, 4)) == Fraction(21, 2)
    with pytest.raises(Mistake, match="cannot happen"):
        average(roll, given=apply("==", roll, 6))


def test_other_questions_have_close_bounds_around_the_truth():
    a, b = dice(1, 6, ("!",)), dice(1, 6, ("!",))
    for value, truth in (
        (apply("==", a, b), Fraction(1, 7)),
        (apply("*", a, a), Fraction(707, 25)),
    ):
        found = average(value, bits=100)
        assert is_settled(found)
        assert found.low <= truth <= found.high <= found.low + TOLERANCE


def test_odds_list_all_but_the_far_tail():
    odds = odds_of(*unrolling(dice(1, 6, ("!",))))
    assert odds.numbers[:7] == [1, 2, 3, 4, 5, 7, 8]
    assert (odds.chance(6), odds.chance(13)) == (0, Fraction(1, 216))
    assert odds.between(7, inf) == Fraction(1, 6)
    assert 0 < odds.unlisted == 1 - sum(map(odds.chance, odds.numbers)) < 2e-7
    assert odds.average == Fraction(21, 5)
    assert float(odds.deviation) == pytest.approx(sqrt(10.64), abs=0.005)


def test_odds_of_text_have_no_average():
    odds = odds_of(*unrolling(choose(apply(">", dice(1, 6), 4), "hit", "miss")))
    assert (odds.numbers, sorted(odds.others), odds.average) == ([], ["hit", "miss"], None)
    assert odds.chance("hit") == Fraction(1, 3)


@pytest.mark.parametrize(
    ("counts", "low", "mean", "high"),
    [
        ({True: 10, False: 90}, 0.0552, 0.1, 0.1744),
        ({False: 100}, 0, 0, 0.0370),
        ({2: 50, 6: 50}, 3.608, 4, 4.392),
    ],
)
def test_an_estimate_has_its_95_percent_interval(counts, low, mean, high):
    found = estimate(Distribution(counts, 100, samples=100))
    assert found.is_estimate
    ours = [float(each) for each in (found.low, found.mean, found.high)]
    assert ours == pytest.approx([low, mean, high], abs=1e-4)


@pytest.mark.parametrize(
    "modifiers",
    [
        [("kh", 2)],
        [("r", 1), ("dl", 1)],
        [("kl", 2), ("ro", "<", 3)],
        [("!",), ("kh", 2)],
        [("ro", 1), ("!!",), ("dh", 1)],
    ],
    ids=str,
)
def test_rolling_agrees_with_the_odds(modifiers):
    value, random, runs = dice(3, 4, *modifiers), Random(1), 1500
    seen = Counter(Roller(random).roll(value) for _ in range(runs))
    odds = odds_of(*unrolling(value))
    for outcome in seen:
        expected = runs * as_bounds(odds.chance(outcome)).high
        assert expected > 0
        assert abs(seen[outcome] - expected) <= 4 * sqrt(expected) + 1


def test_a_roller_rolls_each_node_once_and_only_the_branch_taken():
    pool, unused = term(4, 6, ("kh", 3)), term(1, 20)
    total, roller = read([pool]), Roller(Random(1))
    assert roller.roll(choose(apply(">", total, 0), apply("-", total, total), read([unused]))) == 0
    assert list(roller.throws) == [pool]
    faces = sorted(each.value for each in roller.throws[pool])
    assert roller.roll(total) == sum(faces[1:])
