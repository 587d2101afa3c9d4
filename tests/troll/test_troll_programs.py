"""What Troll programs mean, how far their odds reach, and how they are refused."""

import re
from collections import Counter
from fractions import Fraction
from math import comb, sqrt
from random import Random

import pytest
from srdgen.dice.bounds import as_bounds
from srdgen.dice.budget import TooMuchWork, portion
from srdgen.dice.graph import Draw, Part, apply
from srdgen.dice.odds import odds_of
from srdgen.dice.operations import at_least
from srdgen.dice.pools.features import Total
from srdgen.dice.pools.terms import Dice, Modifier, read_pool
from srdgen.dice.questions import average
from srdgen.dice.roller import Roller
from srdgen.dice.tails import Depth
from srdgen.problems import Document, Mistake
from srdgen.troll import order, parse_program, written
from support import ROOT

MEDIAN = (ROOT / "data/median.t").read_text(encoding="utf-8")
EXPLODING = "(sum accumulate x := d6 while x = 6)"


def program(text):
    return parse_program(Document("test.t", text))


def odds(text, **parameters):
    return odds_of(program(text).unroll(parameters))


def rolled(text, **parameters):
    return program(text).roll(parameters, Random(1))


def mechanic(text, **inputs):
    draw = Draw(tuple(inputs.values()), None, program(text).as_source(tuple(inputs)))
    return Part((draw,), None, "result")


def holds(bounds, truth, within=Fraction(1, 10**20)):
    found = as_bounds(bounds)
    return found.low <= truth <= found.high and found.high - found.low <= within


def test_the_median_roll_is_exact():
    found = odds(MEDIAN)
    assert found.between(20, float("inf")) == Fraction(1809, 32000)
    assert found.average == Fraction(211197, 20000)
    assert odds(MEDIAN, bonus=3).average == found.average + 3


def test_the_median_roll_is_exact_as_a_mechanic():
    assert average(apply(">=", mechanic(MEDIAN, bonus=2), 22)) == Fraction(1809, 32000)
    assert average(mechanic(MEDIAN)) == Fraction(211197, 20000)


def test_a_mechanic_takes_random_inputs_and_can_be_rolled():
    roll = mechanic("sum N d1 + 10", N=mechanic("d3"), unused=7)
    assert average(roll) == 12
    assert Roller(Random(1)).roll(roll) in (11, 12, 13)


@pytest.mark.parametrize(
    ("text", "inputs", "message"),
    [
        ("x := 2;\nx d6", {}, r'test.t:2:1: .*one number.*"sum"'),
        ('"hit"', {}, "one number, but this can be text"),
        ("d N", {"N": Fraction(3, 2)}, '"N" can be 3/2.*whole numbers'),
        ("d N", {"N": "six"}, '"N" must be a whole number'),
    ],
)
def test_a_mechanic_takes_whole_numbers_and_gives_one(text, inputs, message):
    with pytest.raises(Mistake, match=message):
        average(mechanic(text, **inputs))
    with pytest.raises(Mistake, match=message):
        Roller(Random(1)).roll(mechanic(text, **inputs))


def test_parameters_are_the_names_that_the_program_leaves_open():
    text = "function f(a) = a + hidden ~ 1\nx := N d (sides ~ 6); sum x + call f(N)"
    assert program(text).parameters == ("N", "sides")
    assert odds(text, N=2, sides=1).numbers == [5]
    with pytest.raises(Mistake, match=r'no parameter "side"\. Did you mean "sides"'):
        odds(text, N=2, side=1)


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("3..3", "3"),
        ("1..4 drop 2", "1 2 3 4"),
        ("1 + x := 2; x", "3"),
        ("2 * -1", "-2"),
        ("-1 < 5", "-5"),
        ("2d1#1", "1 1"),
        ("largest 1 -3", "-3"),
        ("0 # (1 / 0)", ""),
        ("x := {}; if x then median x else 7", "7"),
        ("x := 3d1; if {} then sum largest (0 - 1) x else sum x", "3"),
        ("x := [1, 2]; if {} then sum x else 7", "7"),
        ("if {} then call missing(nothing) else 7", "7"),
        ("function f(x) = 1 function f(x) = 2 call f(0)", "1"),
        ("compositional c(0, sgn, +) call c({-4, 2, 3})", "1"),
        ("'[1, {2, 3}]", "[1  , 2 3 ]\n"),
        ('"ab" <> "wxyz" |> 1', "  ab  \nwxyz1 \n"),
        ('1 |> "a"', "1 a\n"),
        ("\ufeff\\ from Notepad\r\nsum\u00a02d1 \u2212 1\r\n", "1"),
        ("“hit”", "hit\n"),
    ],
)
def test_odds_and_rolling_agree_on_what_a_form_means(text, outcome):
    found = odds(text)
    assert [written(each) for each in found.numbers + found.others] == [outcome]
    assert written(rolled(text)[0]) == outcome


def test_outcomes_sort_by_size_then_by_number():
    found = odds('if ?0.5 then z2 # (9 + z1) else if ?0.5 then "a" else [1, 2]')
    outcomes = sorted(found.numbers + found.others, key=order)
    assert list(map(written, outcomes)) == [
        "",
        "9",
        "10",
        "9 9",
        "9 10",
        "10 10",
        "[1 , 2 ]",
        "a\n",
    ]


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("sum 100d6", 350),
        ("count 7 < 30d10", 9),
        ("count 2 < 9 > 30d10", 18),
        ("sum largest 5 20d10 + sum least 15 20d10", 110),
        ("sum least 40 (5 < 30d10)", 120),
        ("min 50d10 + max 50d10", 11),
        ("median 31d20", Fraction(21, 2)),
        ("sum 20 # (d6 + d4)", 120),
        ("count different 20d20", 20 - 20 * Fraction(19, 20) ** 20),
        ("count 6 = {20d6, 20d8, d12}", Fraction(20, 6) + Fraction(20, 8) + Fraction(1, 12)),
        ("x := 30d10; target := 7; count target < x - count 1 = x", 6),
        ("x := 15d6; sum largest 5 x + sum least 10 x", Fraction(105, 2)),
        ("function over(n, pool) = count n < pool call over(7, 30d10)", 9),
        ("sum foreach x in 30d6 do if x = 6 then 2 else count 4 <= x", 20),
        ("a := sum 30d6; b := sum 30d6; c := sum 30d6; a + b + c", 315),
        ("count 4 >= ((1..52) pick 13)", 1),
        ("sum repeat x := 30d10 until 165 =/= (sum x)", 165),
    ],
)
def test_large_pools_are_read_without_listing_their_rolls(text, mean):
    with portion(10):
        assert odds(text).average == mean


def test_a_summed_accumulate_is_our_exploding_die():
    ours = read_pool((Dice(1, range(1, 7), (Modifier("!", "==", 6),)),), (Total(),), Depth(300, 0))
    assert (
        average(apply(">=", mechanic(EXPLODING), 300))
        == ours.map_with(at_least, after=[300]).mean()
    )
    assert (
        odds(f"if 300 <= {EXPLODING} then 1 else 0").chance(1)
        == ours.map_with(at_least, after=[300]).mean()
    )


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("count 7 < 9 # accumulate x := d10 while x = 10", 3),
        (f"sum {EXPLODING} d6", Fraction(147, 10)),
        (f"{EXPLODING} - {EXPLODING}", 0),
        ("max accumulate x := d3 while 1 < x", Fraction(13, 6)),
        (
            "function f(n) = if 0 < n & ?0.5 then 1 + call f(n - 1) else 0 call f(150)",
            1 - Fraction(1, 2**150),
        ),
        ("function f(n) = if n = 0 then 0 else 1 + call f(n - 1) call f(400)", 400),
    ],
)
def test_these_loops_and_recursions_have_exact_averages(text, mean):
    assert odds(text).average == mean


def test_endless_recursion_gives_bounds_and_no_average():
    text = "function e(n) = x := d n; if x = n then x + call e(n) else x call e(6)"
    found = odds(text)
    assert holds(found.chance(13), Fraction(1, 216))
    assert holds(found.unlisted, 1 - sum(Fraction(1, 6 ** (n // 6 + 1)) for n in found.numbers))
    assert found.average is None
    assert holds(average(apply(">=", mechanic(text), 13)), Fraction(1, 36))


def test_branching_recursion_gives_the_catalan_numbers():
    found = odds("function f(n) = if ?0.1 then call f(n) + call f(n) else 1 call f(0)")
    for splits in range(6):
        trees = comb(2 * splits, splits) // (splits + 1)
        assert holds(found.chance(splits + 1), trees * Fraction(9, 10) * Fraction(9, 100) ** splits)


def test_endless_collections_leave_their_far_tail_unlisted():
    found = odds("accumulate x := d6 while x = 6")
    assert holds(found.chance((1, 6, 6)), Fraction(1, 216))
    assert max(map(len, found.others)) == 9
    assert 0 < as_bounds(found.unlisted).low < 1e-7


def test_a_tail_that_counts_itself_is_not_taken_for_two():
    assert holds(odds(f"x := {EXPLODING}; sum x # x").average, Fraction(707, 25))


def test_two_open_tails_can_be_compared():
    found = odds(f"a := {EXPLODING}; b := {EXPLODING}; if a > b then 1 else 0")
    assert holds(found.average, Fraction(3, 7))


@pytest.mark.parametrize(
    "text",
    [
        f"sum largest {EXPLODING} 3d4",
        f"3d4 drop {EXPLODING}",
        f"{{{EXPLODING}, 2}} pick 1",
        f"d {EXPLODING} mod 2",
        f"'{EXPLODING}",
    ],
)
def test_an_open_tail_may_be_used_anywhere(text):
    assert odds(text).doubt <= 1e-20


@pytest.mark.parametrize(
    ("text", "outcome", "chance"),
    [
        ("accumulate x := d10 until x = 1", 1, Fraction(1, 10)),
        ("count accumulate x := d1000 until x = 1", 1, Fraction(1, 1000)),
        ("function f(n) = if n = 0 then 0 else call f(n + 2 * z1 - 1) call f(1)", 0, 1),
        ("function f(n) = if ?0.5 then call f(2 * n) else n call f(1)", 4, Fraction(1, 8)),
    ],
)
def test_what_cannot_be_followed_far_enough_gives_wider_bounds(text, outcome, chance):
    with portion(10):
        found = odds(text)
    assert holds(found.chance(outcome), chance, within=Fraction(3, 4))
    assert as_bounds(found.unlisted).high > 1e-20


@pytest.mark.parametrize(
    "text",
    [
        MEDIAN,
        "sum largest 3 4d6",
        "{1, 1, 2, 5} pick 2",
        "choose {1, 1, z2} @ ?0.3",
        "repeat x := 2d3 while 3 = x & ?0.5",
        "foreach n in 2d2 do d n",
        "max accumulate x := d5 until 2 >= x",
        "function f(n) = if ?0.25 then n + call f(n + 1) else 0 call f(1)",
    ],
)
def test_rolls_come_as_often_as_the_odds_say(text):
    rolls, random, parsed, found = 2500, Random(8), program(text), odds(text)
    counts = Counter(parsed.roll({}, random)[0] for _ in range(rolls))
    for outcome in {*counts, *found.numbers, *found.others}:
        expected = float(as_bounds(found.chance(outcome)).high) * rolls
        assert abs(counts[outcome] - expected) <= 4 * sqrt(expected) + 2 * bool(expected)


def test_a_roll_tells_its_dice_in_order():
    total, throws = rolled("sum 3d20 + z4 + sum 2d6")
    assert [(label, len(faces)) for label, faces in throws] == [("d20", 3), ("z4", 1), ("d6", 2)]
    assert total == sum(sum(faces) for _, faces in throws)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\\ only a comment", "1:1: There is nothing to roll"),
        ("1 +", "1:4: A number, a name or dice"),
        ("d\x1b6", "1:2: .*hidden character"),
        ("1 +\n  2d6", '2:3: This can be several numbers, such as .* Put "sum"'),
        ("sum nd6", '1:7: .*dice need a space: "N d6"'),
        ("x := d6 x", '1:9: ";" is missing before "x"'),
        ("if d6 then 1", '1:13: "else" is missing at the end'),
        ("d6 == 6", '1:5: .*compares with "="'),
        ("max := 3; max", '1:1: "max" already has a meaning'),
        ("sum 2'3", "1:6: Put brackets"),
        ("d6 * 0.5", "1:6: Numbers are whole"),
        ('"open', "1:1: This text has no closing quote"),
        ("d6)", "1:3: This bracket closes nothing"),
        ("9" * 5000, "1:1: Troll's numbers go up to"),
        ("4611686018427387903 + d2", "1:1: This can pass"),
        ("sum 2 # 4611686018427387903", "1:1: This can pass"),
        ("x := d0; 1", '1:[67]: This can be 0, but "d" needs 1'),
        ("median 0d6", "1:[18]: This pool can be empty"),
        ("{1, 2} pick -1", "1:13: This can be -1"),
        ('if "a" then 1 else 2', "1:4: This can be text"),
        ("repeat x := [1, 2] until 1", "1:13: This can be a pair"),
        ("function roll(n) = d n call rol(6)", '1:24: .*Did you mean "roll"'),
        ("repeat x := d6 until x = 7", "1:1: This loop (can never|did not) stop"),
        ("accumulate x := d6 while x", "1:1: This loop (can never|did not) stop"),
        ("function f(n) = call f(n) call f(1)", "1:17: This (calls itself without|did not stop)"),
        ("function f(n) = call f(n + 1) call f(1)", "1:17: This did not stop"),
        ("x := 1;" + "x := [x, x];" * 9 + "x", r"1:\d+: .*limit of 100 pairs"),
        (" " * 50_001, "1:1: This program is over the limit"),
    ],
    ids=lambda value: value[:30],
)
@pytest.mark.parametrize("use", [odds, rolled])
def test_a_mistake_has_its_place_and_cause(use, text, message):
    with pytest.raises(Mistake, match=f"^test.t:{message}"), portion(5):
        use(text)


@pytest.mark.parametrize(
    "text",
    [
        "sum 1000000000d6",
        "1..1000000000000",
        "1000000000 ' 1",
        "x := 1;" + "x := x @ x;" * 60 + "x",
        'x := "a";' + "x := x || x;" * 60 + "x",
    ],
    ids=lambda text: text[:20],
)
@pytest.mark.parametrize("use", [odds, rolled])
def test_the_impossible_is_refused(use, text):
    with pytest.raises(TooMuchWork, match=r"^test\.t:1:\d+: "), portion(2):
        use(text)


@pytest.mark.parametrize(
    "text",
    [
        "(" * 2000 + "1" + ")" * 2000,
        "- " * 2000 + "1",
        "x := 1;" * 2000 + "x",
        "1" + "*1" * 2000,
        "x := d2;" + "x := x * 1;" * 600 + "sgn x",
        "x ~ " * 1200 + "1",
        "1 & " * 1200 + "1",
    ],
    ids=lambda text: text[:8],
)
def test_deep_nesting_needs_no_deep_stack(text):
    assert odds(text).numbers == [1]
    assert rolled(text)[0] == 1


def test_the_programs_in_the_manual_give_what_it_says():
    page = (ROOT / "docs/troll.md").read_text(encoding="utf-8")
    examples = re.findall(r"^\| `(.+)` \| ([\d/]+) \|", page, re.MULTILINE)
    assert len(examples) >= 4
    for text, mean in examples:
        assert odds(text).average == Fraction(mean)
    [text] = re.findall(r"```troll\n(.*?)```", page, re.DOTALL)
    assert odds(text, N=5).average == Fraction(5, 3)
