"""The formula language, case by case."""

from fractions import Fraction

import pytest
from srdgen.ask.engine import Engine
from srdgen.ask.odds import calculate
from srdgen.dice.budget import TooMuchWork
from srdgen.model.game import Game
from srdgen.problems import ProblemError
from srdgen.syntax.parser import parse
from support import agrees, ask, cases

CASES = cases("formulas.json")
ADVICE = {
    "2d6 fire": "left over",
    "d6!=3": '"d6! == 3" to compare, or "d6 != 3"',
    "d0": "at least 1",
    "d1!": "never stops",
    "d6r<7": "never stops",
    "10 / (d6 - 1)": "divide by zero",
    "chance(d6 == 1, given=1 == 2)": "cannot happen",
    "chance(2d6 >= 10, given=d6 == 6)": '"where"',
    "count(5d10!>=8)": '"5d10! >= 8"',
    "mediun(3d20)": 'Did you mean "median"?',
    "999999999d999999999": "size limit",
}


def refusal(formula):
    with pytest.raises(ProblemError) as caught:
        calculate(Engine(Game()), parse(formula))
    return caught.value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["formula"])
def test_case(case):
    if "exact" in case:
        assert agrees(ask(case["formula"]), case["exact"])
    else:
        assert ADVICE[case["formula"]] in str(refusal(case["formula"]))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1 + 2 * 3 - -4", 11),
        ("0.25 + 50% + 1/4", 1),
        ("round(5/2) + round(-5/2) + floor(-1/2) + ceil(1/3)", 1),
        ("clamp(9, 1, 6) + min(3, 2, 4) + max([1, 7])", 15),
        ("3 ≥ 2 and 2 ≤ 2 and not 1 ≠ 1 or false", True),
        ("(1 < 2) + (2 < 1) + true", 2),
        ("if 1 > 2 then 1 / 0 else “—”", "—"),
        (
            "average(if n > 0 then 1 + x else 0) where n = d2 - 1, x = 4 / n",
            Fraction(5, 2),
        ),
        (
            "average((if n then x else 0) + (if n then x else 1)) where n = d2 - 1, x = 4 / n",
            Fraction(9, 2),
        ),
        ("chance(x == x) + chance(d2 == d2) where x = d2", Fraction(3, 2)),
        ("chance(a > b where a = d6, b = d6)", Fraction(5, 12)),
        ("(x where x = x + 1) where x = 1", 2),
        ("average(median) where median = median(3d6)", Fraction(7, 2)),
        ("average(highest(if d2 == 1 then 2d2 else 1d2))", Fraction(13, 8)),
        ("average(count(p == highest(p))) where p = 2d6", Fraction(7, 6)),
        ("average(count(30d10 >= d10))", Fraction(33, 2)),
        ("median([4, 12, 20, 1])", 12),
        ('count(["a", 1, 1] == 1) + 10 * count(["a", 1, 1] != 1)', 12),
        ('average(count(["a", 1] in ["a", 1, if d2 == 1 then "a" else "b"]))', 2),
        ("7 in 1..9 by 3 and 8 not in [1, 2]", True),
        ("sum(a * b for a in 1..3 for b in a..3 if a != b)", 11),
        (
            "count(n > 2 for n in 5..1 by -1) + all(n for n in [1]) + any(0 for n in 1..2)",
            4,
        ),
        ("max(n for n in 1..6, by=min(n, 4))", 4),
        ("average(sum(d6 for n in 1..d4))", Fraction(35, 4)),
        ("average(sum(n for n in 6..d4 by -1))", Fraction(21 + 20 + 18 + 15, 4)),
        ("average(count(true for n in 3..d6! by -2))", Fraction(2 + 1 + 1, 6)),
        ("average(d(3..5)) + average(2d(1 + 1))", 7),
        ("average(d6, given=true) + (average(x, given=x > 4) where x = d6)", 9),
        ("average(hit_dice(1/2, 8))", Fraction(5, 2)),
        ('average(hit_dice("1-1", 6))', Fraction(8, 3)),
        ("chance(d6! >= 300)", Fraction(1, 6**50)),
        ("chance(-d6! <= -300)", Fraction(1, 6**50)),
        ("chance(ceil(d6! / 3) + d2 >= 102)", Fraction(2, 6**50)),
        ("average(3 * d6! - d4! + 1)", Fraction(154, 15)),
        ("average(count(3d10! >= 8))", 1),
        ("average(min(d2!, 5))", Fraction(5, 2)),
        ("average(d6r6!)", 3),
        ("chance(6 in 2d6!)", Fraction(11, 36)),
    ],
)
def test_exact_value(formula, expected):
    answer = ask(formula)
    assert answer == expected
    assert isinstance(answer, bool) == isinstance(expected, bool)


@pytest.mark.parametrize(
    ("formula", "column", "advice"),
    [
        ("1 < 2 < 3", 7, "do not chain"),
        ("chance(d6 = 3)", 11, '"=="'),
        ("chance(2d6)", 8, "not a condition"),
        ("count(5d10)", 7, "not a condition"),
        ("keep(discount) where discount = 3d6", 6, '"discount >= 5"'),
        ("keep(p == 1 or p == 6) where p = 3d6", 6, '"keep(5d6 in [1, 6])"'),
        ("sum(n for n in 6..-d4! by -1)", 16, '"max(…, 1)"'),
        ("count(8 <= 5d10)", 1, "on the left"),
        ("if d6 == 1 or 2 then 1 else 0", 15, "not true or false"),
        ("if d6 > 3 then 1", 17, '"else"'),
        ("if true then 1 else mediun(3d6)", 21, '"median"'),
        ("2d6!>=8", 1, '"2d6! >= 8"'),
        ("chance(2d6 in 7–9)", 15, '"in 7..9"'),
        ("chance(2d6 in [2, 7-9])", 19, '"in 7..9"'),
        ("chance(2d6 in 7)", 8, '"=="'),
        ("highest(if d2 == 1 then 3d6 + 1 else 3d6)", 1, "given a total"),
        ('chance(d6 == "6")', 8, "never text"),
        ("count(p == 1 or p == 6) where p = 3d6", 7, "in [1, 6]"),
        ("max(2d20)", 1, '"highest(2d20)"'),
        ("highest(2d6 + 1)", 1, "given a total"),
        ("a where a = b, b = a", 20, "a → b → a"),
        ("1 where d6 = 2", 9, "read as dice"),
        ('"a" + 1', 1, "Text can only"),
        ("(d2 - 2)d6", 1, "whole number"),
        ("median((0)d6)", 1, "no median"),
        ("1..6", 1, "is a list"),
        ("sum(n for n in 1..1000000000)", 16, "limit"),
        ("(" * 500 + "1" + ")" * 500, 41, "limit of 40"),
        ("+".join(["d2"] * 3000), 1, "too many steps"),
        ("chance(d6! >= d6!) == 4/7", 1, "cannot be decided"),
        ("average(d(d6!))", 1, "no close bounds"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_slip_names_its_place_and_fix(formula, column, advice):
    [problem] = refusal(formula).problems
    assert advice in problem.message
    assert problem.place.column == column


def test_names_that_overlap_do_not_multiply_the_work():
    steps = ", ".join(
        f"s{n} = max(s{n - 1}, s{n - 2}) + d2 - min(s{n - 1}, s{n - 2})" for n in range(2, 14)
    )
    assert 1 < ask(f"average(s13) where s0 = d2, s1 = d2, {steps}") < 5


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("average(1000d6)", 3500),
        ("average(1000d100)", 50500),
        ("average(100d20kh50) + average(100d20kl50)", 1050),
    ],
)
def test_stated_sizes_work(formula, expected):
    assert ask(formula) == expected


def test_too_much_work_names_the_part_and_the_option():
    error = refusal("1 + longest_run(300d300)")
    assert isinstance(error, TooMuchWork)
    assert '"longest_run(300d300)"' in str(error) and "--budget" in str(error)


@pytest.mark.parametrize("formula", ["sum(a * b for a in 1..9000 for b in 1..9000)", "d1000!!>2"])
def test_other_long_work_is_refused_too(formula):
    assert isinstance(refusal(formula), TooMuchWork)


def test_a_larger_budget_allows_more():
    formula = "chance(d1000000 + d1000000 > 1)"
    assert isinstance(refusal(formula), TooMuchWork)
    assert ask(formula, Engine(Game(), budget=4)) == 1
