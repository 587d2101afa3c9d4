"""Each feature of kept, mixed, rerolled and exploding dice, against brute force and icepool."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import icepool
import pytest
from dice_oracle import (
    MEANINGS,
    assert_covers,
    brute_force,
    chances,
    dice,
    exploding_die,
    fair,
    icepool_chances,
    plain_die,
    pooled,
    read,
    term,
)
from srdgen.dice.bounds import Bounds, as_bounds
from srdgen.dice.flat_graph import FlatGraph
from srdgen.dice.graph import Shape, Term, apply
from srdgen.dice.operations import COMPARISONS
from srdgen.dice.plan import JointPlan, Plan
from srdgen.dice.pools.feature_base import Feature
from srdgen.dice.pools.features import FEATURES, feature_named, measure
from srdgen.dice.questions import TOLERANCE, average
from srdgen.dice.tails import Depth
from srdgen.problems import Mistake

D3, D4 = plain_die(3), plain_die(4)
D4_REROLLED_ONCE = brute_force(lambda first, second: second if first == (1,) else first, D4, D4)
MOST = 14  # explosions of each die, in brute force
ERROR = Fraction(1, 1000)


def kept(pool, start, stop):
    return brute_force(lambda faces: faces[start:stop], pool)


def rerolled_after_keeping():
    def reroll(faces, *again):
        changed = [new if face == 1 else face for face, (new,) in zip(faces, again, strict=True)]
        return tuple(sorted(changed, reverse=True))

    return brute_force(reroll, kept(pooled(D3, D3, D3), 0, 2), D3, D3)


# Each pool's terms, and a function that lists the ways that it can fall.
FINITE = {
    "4d4": ([term(4, 4)], lambda: pooled(*[D4] * 4)),
    "4d4kh3": ([term(4, 4, ("kh", 3))], lambda: kept(pooled(*[D4] * 4), 0, 3)),
    "4d4kl2": ([term(4, 4, ("kl", 2))], lambda: kept(pooled(*[D4] * 4), 2, 4)),
    "5d3dh1dl1": ([term(5, 3, ("dh", 1), ("dl", 1))], lambda: kept(pooled(*[D3] * 5), 1, 4)),
    "3d4r1": ([term(3, 4, ("r", 1))], lambda: pooled(*[fair([(2,), (3,), (4,)])] * 3)),
    "3d4ro1": ([term(3, 4, ("ro", 1))], lambda: pooled(*[D4_REROLLED_ONCE] * 3)),
    "3d3kh2ro1": ([term(3, 3, ("kh", 2), ("ro", 1))], rerolled_after_keeping),
    "2d3, 2d4": ([term(2, 3), term(2, 4)], lambda: pooled(D3, D3, D4, D4)),
    "3d3kh1, 2d4": (
        [term(3, 3, ("kh", 1)), term(2, 4)],
        lambda: pooled(kept(pooled(D3, D3, D3), 0, 1), D4, D4),
    ),
}
BURST3, BURST4 = exploding_die(3, MOST), exploding_die(4, MOST)
ADDED3, ADDED4 = exploding_die(3, MOST, compounds=True), exploding_die(4, MOST, compounds=True)
EXPLODING = {
    "2d4!": ([term(2, 4, ("!",))], lambda: pooled(BURST4, BURST4)),
    "2d3!kh2": ([term(2, 3, ("!",), ("kh", 2))], lambda: kept(pooled(BURST3, BURST3), 0, 2)),
    "2d3!dl1": ([term(2, 3, ("!",), ("dl", 1))], lambda: kept(pooled(BURST3, BURST3), 0, -1)),
    "d5!>=4": ([term(1, 5, ("!", ">=", 4))], lambda: pooled(exploding_die(5, MOST, on=2))),
    "2d3!!": ([term(2, 3, ("!!",))], lambda: pooled(ADDED3, ADDED3)),
    "d3!, d4!": ([term(1, 3, ("!",)), term(1, 4, ("!",))], lambda: pooled(BURST3, BURST4)),
    "d3!!, d4!!, d3": (
        [term(1, 3, ("!!",)), term(1, 4, ("!!",)), term(1, 3)],
        lambda: pooled(ADDED3, ADDED4, D3),
    ),
}
POOLS = FINITE | EXPLODING


@cache
def ways(name):
    return POOLS[name][1]()


def distribution(value, reach=1, bits=0):
    return Plan(FlatGraph([value]), Depth(reach, bits)).distribution()


def test_every_feature_has_a_meaning_here():
    assert {name for name, *_ in MEANINGS} >= FEATURES.keys() - {"faces", *COMPARISONS}


@pytest.mark.parametrize("name", FINITE)
def test_each_feature_of_a_finite_pool(name):
    for feature, meaning in MEANINGS.items():
        found = distribution(read(FINITE[name][0], *feature))
        assert chances(found) == brute_force(meaning, ways(name)), feature
        for faces in ways(name):
            assert measure(feature_named(*feature), faces[::-1]) == meaning(faces)


@pytest.mark.parametrize("name", FINITE)
@pytest.mark.parametrize("features", [list(MEANINGS), [("sum",), (">=", 3), ("contains", 3)]])
def test_features_read_together(name, features):
    graph = FlatGraph([read(FINITE[name][0], *feature) for feature in features])
    expected = brute_force(lambda faces: tuple(MEANINGS[f](faces) for f in features), ways(name))
    assert chances(JointPlan(graph, Depth(1, 0)).distribution()) == expected


@pytest.mark.parametrize("name", EXPLODING)
def test_the_bounds_on_each_feature_of_an_exploding_pool_hold(name):
    for feature, meaning in MEANINGS.items():
        truth = brute_force(meaning, ways(name))
        for reach in (1, 7):
            assert_covers(distribution(read(EXPLODING[name][0], *feature), reach), truth, ERROR)


@pytest.mark.parametrize("name", EXPLODING)
def test_the_bounds_hold_for_features_read_together(name):
    terms = EXPLODING[name][0]
    value = apply("-", read(terms, "sum"), read(terms, "highest", 2))
    truth = brute_force(lambda faces: sum(faces[2:]), ways(name))
    assert_covers(distribution(value, 5), truth, ERROR)


def test_more_dice_can_lower_a_total():
    """The faces are -1, 1 and 2. Each -1 brings another die, and the highest die is dropped."""
    shape = Shape(3, (("!", "==", True), ("dh", "==", True)))
    value = read([Term((1, -1, 1, 2, -1, 1), None, shape)])
    truth = {-extra: Fraction(2, 3) / 3**extra for extra in range(MOST)}
    assert_covers(distribution(value), truth, ERROR)


@pytest.mark.parametrize(("count", "sides"), [(1, 1), (1, 6), (3, 30), (6, 6), (25, 4)])
def test_runs_agree_with_icepool_with_more_dice_than_faces_or_fewer(count, sides):
    theirs = icepool_chances(icepool.d(sides).pool(count).largest_straight())
    assert chances(distribution(read([term(count, sides)], "longest_run"))) == theirs


def test_large_pools_agree_with_icepool():
    pool = icepool.d10.pool(9)
    for name, theirs in ("longest_run", pool.largest_straight), ("largest_set", pool.largest_count):
        assert chances(distribution(read([term(9, 10)], name))) == icepool_chances(theirs())
    theirs = icepool.d10.explode(depth=3).highest(6, 3).probability(">=", 35)
    assert average(apply(">=", dice(6, 10, ("!!",), ("kh", 3)), 35)) == theirs


@dataclass(frozen=True)
class Pairs(Feature):
    """How many faces show exactly twice. It has only the four methods that a feature needs.

    Unlike the built-in features, it can fall as well as rise when a die is added.
    """

    def start(self):
        return 0

    def effect(self, face, copies):
        return 1 if copies == 2 else 0

    def advance(self, state, effect):
        return state + effect

    def finish(self, state):
        return state


@dataclass(frozen=True)
class OddSquares(Pairs):
    """The sum of the squares of the odd dice. It does arithmetic that a tail would not allow."""

    def effect(self, face, copies):
        return copies * face**2 * (face % 2)


NEW_FEATURES = {
    Pairs: lambda faces: sum(faces.count(face) == 2 for face in set(faces)),
    OddSquares: lambda faces: sum(face**2 for face in faces if face % 2),
}


@pytest.mark.parametrize("name", POOLS)
@pytest.mark.parametrize("feature", NEW_FEATURES)
def test_a_new_feature_needs_only_its_class_and_its_name(monkeypatch, name, feature):
    monkeypatch.setitem(FEATURES, "new", feature)
    value, truth = read(POOLS[name][0], "new"), brute_force(NEW_FEATURES[feature], ways(name))
    if name in FINITE:
        assert chances(distribution(value)) == truth
        return
    assert_covers(distribution(value), truth, ERROR)
    rare = distribution(apply(">=", value, 1), bits=16)
    assert sum(rare.inexact.values()) / rare.total < 2**-13
    assert_covers(rare, brute_force(lambda found: found >= 1, truth), ERROR)


def test_a_new_feature_gives_chances_within_the_tolerance(monkeypatch):
    monkeypatch.setitem(FEATURES, "pairs", Pairs)
    chance = as_bounds(average(apply("==", read([term(1, 6, ("!",))], "pairs"), 1)))
    assert chance.low <= Fraction(5, 216) <= chance.high <= chance.low + TOLERANCE


def test_a_feature_that_cannot_read_a_tail_is_unknown_there():
    tail = Bounds.tail(7, moment_scale=12)
    assert measure(OddSquares(), [3, tail]).is_unknown
    assert measure(feature_named("lowest", 1), [3, tail]) == 3


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (dice(-1, 6), "number of dice can be -1"),
        (dice(1, Fraction(5, 2)), "whole number of faces"),
        (dice(1, 10**30), "size limit"),
        (dice(2, 6, ("kh", -1)), "dice to keep can be -1"),
        (dice(1, 1, ("!",)), "Every face explodes"),
        (dice(1, 2, ("r", 1), ("r", 2)), "Every face is rerolled"),
        (read([term(0, 6)], "median"), "no median"),
    ],
)
def test_impossible_dice_are_a_mistake(value, message):
    with pytest.raises(Mistake, match=message):
        distribution(value)
