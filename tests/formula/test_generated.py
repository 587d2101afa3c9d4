"""Generated formulas, held to brute force, to icepool, and to their own rolls."""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import NamedTuple

import brute_force as brute
import icepool
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from srdgen.ask.engine import Engine
from srdgen.ask.odds import calculate
from srdgen.ask.rolls import roll_formula
from srdgen.dice.bounds import as_bounds
from srdgen.dice.questions import unrolling
from srdgen.dice.roller import Roller
from srdgen.dice.tails import Depth
from srdgen.model.game import Game
from srdgen.problems import ProblemError
from srdgen.syntax.parser import parse
from support import agrees, ask


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


class Term(NamedTuple):
    text: str
    pools: dict


class Expression(NamedTuple):
    """`roll` gives the chances, once the named pools `p` and `q` have been rolled."""

    text: str
    roll: Callable


@st.composite
def terms(draw, explodes=False):
    count = draw(st.integers(1, 2 if explodes else 3))
    faces = draw(st.sampled_from([(1, 2, 3), (1, 2, 3, 4), (-1, 0, 1), (1, 1, 2, 5)]))
    top = max(faces)
    cuts = st.tuples(st.sampled_from(["kh", "kl", "dh", "dl"]), st.just("=="), st.integers(0, 3))
    rerolls = st.tuples(st.sampled_from(["r", "ro"]), st.sampled_from(["==", "<"]), st.just(1))
    modifiers = draw(st.lists(rerolls, max_size=1))
    if explodes:
        modifiers += draw(st.lists(cuts, max_size=1)) if draw(st.integers(0, 4)) == 0 else []
        on = draw(st.sampled_from([("==", top), ("==", top), (">=", max(1, top - 1))]))
        modifiers.append((draw(st.sampled_from(["!", "!!"])), *on))
        assume(not (modifiers[0][0] == "r" and len(faces) == 3 and (on[0] == ">=" or top == 1)))
    modifiers += draw(st.lists(cuts, max_size=2))
    if not explodes and not any(kind[0] == "r" for kind, _, _ in modifiers):
        modifiers += draw(st.lists(rerolls, max_size=1))
    text = "".join(f"{kind}{sign.replace('==', '')}{number}" for kind, sign, number in modifiers)
    return Term(f"{count}d{list(faces)}{text}", brute.pools_of(count, faces, modifiers))


FEATURES = {
    "{}": sum,
    "highest({})": lambda pool: sum(pool[-1:]),
    "highest({}, 2)": lambda pool: sum(pool[-2:]),
    "lowest({}, 2)": lambda pool: sum(pool[:2]),
    "median(pool({}, 2))": lambda pool: sorted([*pool, 2])[(len(pool) + 1) // 2],
    "count({} >= 2)": lambda pool: sum(die >= 2 for die in pool),
    "count({} in 1..2)": lambda pool: sum(1 <= die <= 2 for die in pool),
    "(1 in {})": lambda pool: 1 in pool,
    "largest_set({})": brute.largest_set,
    "longest_run({})": brute.longest_run,
}
OPERATIONS = {
    "({} + {})": lambda a, b: a + b,
    "({} - {})": lambda a, b: a - b,
    "({} * {})": lambda a, b: a * b,
    "max({}, {})": max,
    "min({}, {})": min,
    "abs({} - {})": lambda a, b: abs(a - b),
    "round({} / (1 + abs({})))": lambda a, b: math.floor(Fraction(a, 1 + abs(b)) + Fraction(1, 2)),
    "({} / 2 + {})": lambda a, b: Fraction(a, 2) + b,
} | {f"({{}} {sign} {{}})": compare for sign, compare in brute.COMPARE.items()}


@st.composite
def expressions(draw, depth=3):
    kind = draw(st.integers(0, 9 if depth else 4))
    if kind == 0:
        number = draw(st.integers(0, 5))
        return Expression(str(number), lambda p, q: {number: 1})
    if kind <= 4:
        form, feature = draw(st.sampled_from(list(FEATURES.items())))
        if kind == 1:
            term = draw(terms())
            return Expression(
                form.format(term.text), lambda p, q: brute.together(feature, term.pools)
            )
        name = draw(st.sampled_from(["p", "p", "p", "q", "pool(p, q)"]))
        return Expression(
            form.format(name),
            lambda p, q: {feature({"p": p, "q": q}.get(name, brute.merge(p, q))): 1},
        )
    a, b = draw(expressions(depth - 1)), draw(expressions(depth - 1))
    if kind == 5:
        return Expression(
            f"count(p >= {a.text})",
            lambda p, q: brute.together(lambda n: sum(die >= n for die in p), a.roll(p, q)),
        )
    if kind == 6:
        c = draw(expressions(depth - 1))
        return Expression(
            f"(if {a.text} > 2 then {b.text} else {c.text})",
            lambda p, q: brute.then(a.roll(p, q), lambda n: (b if n > 2 else c).roll(p, q)),
        )
    form, operation = draw(st.sampled_from(list(OPERATIONS.items())))
    return Expression(
        form.format(a.text, b.text),
        lambda p, q: brute.together(operation, a.roll(p, q), b.roll(p, q)),
    )


def whole(expression, p, q):
    text = f"({expression.text} + 0 * d2 where p = {p.text}, q = {q.text})"
    return text, brute.then(
        brute.together(lambda *both: both, p.pools, q.pools), lambda both: expression.roll(*both)
    )


def engine_odds(text):
    roll = unrolling(Engine(Game()).value(parse(text)))[0](Depth(1, 0))
    return {outcome: Fraction(weight, roll.total) for outcome, weight in roll.weights.items()}


@seeded(250)
@given(expressions(), terms(), terms())
def test_finite_formulas_match_brute_force(expression, p, q):
    text, expected = whole(expression, p, q)
    assert engine_odds(text) == expected


@seeded(150)
@given(expressions(depth=1), terms(explodes=True), st.integers(0, 9))
def test_exploding_formulas_lie_within_brute_force(expression, p, threshold):
    assume(
        "pool(" not in expression.text
        and "count(p >= " not in expression.text.replace("p >= 2", "")
    )
    text, partial = whole(expression, p, Term("d1", {(1,): 1}))
    least = sum(chance for outcome, chance in partial.items() if outcome >= threshold)
    most = least + 1 - sum(partial.values())
    answer = as_bounds(ask(f"chance({text} >= {threshold})"))
    assert least <= answer.high and answer.low <= most


@seeded(60)
@given(
    st.integers(2, 12),
    st.sampled_from([4, 6, 10, 20]),
    st.integers(1, 12),
    st.sampled_from(["sum", "kh", "kl", "middle", "median", "count", "largest_set", "longest_run"]),
)
def test_large_pools_match_icepool(count, sides, number, reading):
    assume(number < count and (sides <= 10 or "_" not in reading))
    dice, pool = f"{count}d{sides}", icepool.d(sides).pool(count)
    text, theirs = {
        "sum": (dice, pool.sum),
        "kh": (f"{dice}kh{number}", pool.highest(number).sum),
        "kl": (f"{dice}kl{number}", pool.lowest(number).sum),
        "middle": (f"{dice}dl1dh{number}", pool[1 : count - number].sum),
        "median": (f"median({dice})", lambda: pool[count // 2]),
        "count": (f"count({dice} > 3)", pool.keep_outcomes(lambda face: face > 3).size),
        "largest_set": (f"largest_set({dice})", pool.largest_count),
        "longest_run": (f"longest_run({dice})", pool.largest_straight),
    }[reading]
    die = theirs()
    assert engine_odds(text) == {
        outcome: die.probability(outcome) for outcome in die if die.quantity(outcome)
    }


@seeded(40)
@given(st.integers(1, 4), st.sampled_from([4, 6, 10]), st.integers(1, 4), st.integers(1, 30))
def test_exploding_thresholds_are_exact_and_match_icepool(count, sides, kept, threshold):
    # Past the threshold, it does not matter where icepool stops.
    die = icepool.d(sides).explode(depth=threshold // sides + 1)
    theirs = die.pool(count).highest(kept).sum().probability(">=", threshold)
    assert ask(f"chance({count}d{sides}!!kh{kept} >= {threshold})") == theirs
    assert ask(f"chance({count}d{sides}! >= {threshold})") == (count @ die).probability(
        ">=", threshold
    )


@pytest.mark.parametrize(
    ("formula", "exact"),
    [
        ("average(x * x) where x = d6!", "707/25"),
        ("average(d6! * d6!)", "441/25"),
        ("average(abs(d2! - d2!))", "8/3"),
        ("average((d2!)d6)", "21/2"),
        ("average(2d2!dl1)", "5"),
        ("chance(x / (x + 1) >= 1/2) where x = d6!", "1"),
        ("chance(x - x == 0) where x = d6!", "1"),
        ("1000000000000 * chance(d6! >= d6!)", "4000000000000/7"),
        ("chance(x >= 9, given=x > d6!) where x = d[0, 9]", "1"),
        ("average(highest(pool(d8!!, d6!!)))", "21494566/3317755"),
        ("average(highest(pool(a, b)) + 0 * a) where a = d8!!, b = d6!!", "21494566/3317755"),
    ],
)
def test_bounds_enclose_values_worked_out_by_hand(formula, exact):
    assert agrees(ask(formula), exact)


def test_the_average_of_the_best_exploding_dice_is_that_of_their_ranks():
    ranks = " + ".join(f"average(10d10!!dh{above}kh1)" for above in range(5))
    assert agrees(ask(f"average(10d10!!kh5) - ({ranks})"), 0)


@pytest.mark.parametrize(
    "text",
    [
        "4d6r1kh3",
        "3d4kh2!",
        "3d4!kl2",
        "2d4ro<3!!dl1",
        "3d4!r1",
        "count(3d6!>=5 >= 4)",
        "(d3)d(d4) + 2dF",
        "median(p) + (1 in p) - largest_set(p) where p = pool(2d4, d6!)",
        "if d2 == 1 then longest_run(4d4) else sum(d4 for n in 1..d2)",
    ],
)
def test_rolls_come_up_as_often_as_the_odds_say(text):
    engine, random, runs = Engine(Game()), Random(1), 3000
    roll = engine.value(parse(text))
    odds = calculate(engine, parse(text)).odds
    seen = Counter(Roller(random).roll(roll) for _ in range(runs))
    assert set(seen) <= set(odds.roll.exact)
    for outcome in odds.numbers:
        chance = float(as_bounds(odds.chance(outcome)).low)
        assert abs(seen[outcome] - runs * chance) <= 4 * math.sqrt(runs * chance) + 1, outcome


PIECES = """
    d6 2d4 d 3 0 1 .5 % ! !! kh r ro < >= == = ( ( ) ) [ ] , .. by + - * / x if then else and or not
    in for where p . "a" " true chance( average( count( median( highest( pool( max( sum( hit_dice(
    creature( creatures given= by= dF − ½
    """


@seeded(1500)
@given(
    st.text(max_size=20)
    | st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=12).map("".join)
)
def test_any_text_gives_an_answer_or_our_own_error(text):
    engine = Engine(Game())
    try:
        assert calculate(engine, parse(text)).as_json()["formula"] == text.strip()
        roll_formula(engine, parse(text), Random(0))
    except ProblemError as error:
        assert all(problem.place and problem.message for problem in error.problems)
