"""Decks, cards that are not numbers, and what is said about pools. The odds are worked by hand."""

from fractions import Fraction
from math import comb

import pytest
from srdgen.dice.budget import TooMuchWork
from srdgen.problems import ProblemError
from srdgen.project import OpenProject
from support import agrees, ask, make_project, run

TOOLS = ["Rope", *(f'"{{d6}} of tool {n}"' for n in range(9)), *(f"Tool {n}" for n in range(90))]
GAME = f"""
constants: {{of: 2, lands: 24}}
decks:
  library: {{land: lands, key: 4, other: 32, gone: 0}}
  omens: [Sun, "*Moon*", Tower, Tower]
  small: {{"−1": 1, +1: 2, 0.5: }}
  cards: {dict.fromkeys(range(1, 14), 4)}
collections:
  spells: {{fields: {{tier: 1, harm: 0}}}}
spells:
  - {{name: Secret, tier: 100, published: false}}
{"".join(f"  - {{name: S{n}, tier: {n % 4}, harm: {n % 2 + 1}d4}}{chr(10)}" for n in range(1000))}
roll_tables:
  tools: [{", ".join(TOOLS)}]
  gems: [Ruby, Opal]
mechanics:
  delver: {{steps: {{kit: "draw(tools, 3)"}}, text: "Carries {{kit}}."}}
tables:
  part: {{rows: n in 1..2, columns: {{Pairs: "average(pairs((n)d2 > d2))"}}}}
"""
TOTALS = "pool(d(n) + n for n in 1..10)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("decks"), GAME)


@pytest.fixture(scope="module")
def engine(folder):
    return OpenProject(folder).engine


@pytest.mark.parametrize(
    ("formula", "exact"),
    [
        ("average(of of d(of))", 3),
        ("average(3 of d6 + 1)", Fraction(23, 2)),
        ("chance(largest_set(3 of x) == 3) where x = d6", 1),
        ("average(2 of (if x == 0 then 0 else y)) where x = d2 - 1, y = 4 / x", 4),
        ("average((d6!) of 3d6)", Fraction(441, 10)),
        ("average(keep(3d6! >= 5))", Fraction(33, 5)),
        ("average(sum(d4 for x in 5d6! if x >= 5))", 5),
        ("average(size(pool(h, (12 - size(h))d10))) where h = matched(12d10)", 12),
        ("average(pairs(d2! == d2!))", Fraction(2, 3)),
        (f"chance(highest({TOTALS}, 3) == 54)", Fraction(1, 720)),
        ("size(library) + size(keep([1, 2, 3] > 3)) + sum(x for x in pool(1, 2))", 63),
        ("average(draw(small, 4))", Fraction(3, 2)),
        ("chance(largest_set(draw(cards, 13)) == 1)", Fraction(4**13, comb(52, 13))),
        ('average(count(draw(library, 7) != "land"))', Fraction(21, 5)),
        ('chance(count(2d(omens) == "Tower") == 2)', Fraction(1, 4)),
        ('chance(draw(omens, 2) == "Tower, Sun")', Fraction(1, 6)),
        ('chance(k == "Ruby, Opal" or k == "Opal, Ruby") where k = draw(gems, 2)', 1),
        ('chance(draw(gems, d3 - 1) == "Opal")', Fraction(1, 6)),
        ('chance(d["Sun", "Star"] in draw(omens, 2))', Fraction(1, 4)),
        ('average(size(cancel(draw(omens, 4), 2d["Tower", "Star"])))', 3),
        ('chance("Rope" in draw(tools, 5))', Fraction(1, 20)),
        ('chance("rope" in delver())', Fraction(3, 100)),
        ('average(count((d3 of gems()) == "Ruby"))', 1),
        ('chance(spell("S5") in draw(spells, 30))', Fraction(3, 100)),
        ("average(sum(s.tier for s in draw(spells, 10)))", 15),
        ("average(sum(s.harm for s in draw(spells, 2)))", Fraction(15, 2)),
        ("average(draw(spells).tier)", Fraction(3, 2)),
        (
            "chance(size(distinct(pool(s.tier for s in draw(spells, 2)))) == 1)",
            Fraction(249, 999),
        ),
        ("average(sum(chance(d4 > x) for x in 2d4))", Fraction(3, 4)),
        (
            "chance(sum(s.harm for s in h) == sum(s.harm for s in h)) where h = draw(two, 1), "
            'two = [spell("S0"), spell("S1")]',
            1,
        ),
    ],
)
def test_odds(engine, formula, exact):
    assert agrees(ask(formula, engine), exact)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("draw(omens, 5)", "can draw 5, and there are only 4"),
        ("size(draw(omens, d6))", "there are only 4"),
        ("draw(3d6, 2)", "nothing to draw from"),
        ("highest(draw(omens, 2))", "not all numbers"),
        ("draw(spells, 2).tier", "several cards"),
        ('pool(d6, d["a", "b"])', "One of these pools is numbers"),
        ('3d["a", "b"]kh2', "Only dice with numbers"),
        ("keep(5d6)", "not a condition"),
        ("pairs(3d6 in 2d6)", "compares two pools"),
        ("nth_highest(3d6, 0)", "1 or more"),
        ("median(matched(3d6))", "has no median"),
        ("(d4 - 2) of 3d6", "number of dice can be -1"),
        ("sum(n * x for n in 1..2 for x in 2d6)", 'Only the first "for"'),
    ],
)
def test_mistakes(engine, formula, message):
    with pytest.raises(ProblemError, match=message):
        ask(f"average({formula})", engine)


@pytest.mark.parametrize("formula", ["pairs(100d100 > 100d100)", "cancel(100000d6, 100000d6)"])
def test_too_many_dice_are_refused(formula):
    with pytest.raises(TooMuchWork):
        ask(f"average({formula})")


def test_what_the_commands_say(tmp_path, monkeypatch):
    monkeypatch.chdir(
        make_project(
            tmp_path, GAME[: GAME.index("collections")] + GAME[GAME.index("tables:\n  part") :]
        )
    )
    said = run("odds", 'count(keep(draw(library, 3) != "key") == "land")').output
    assert "draw 3 of 60, and put none back" in said
    assert "drop those that show key; count those that show land" in said
    assert 'Did you mean "land"' in run("odds", '"lnad" in draw(library, 7)').output
    assert (
        'Write "land" in hand' in run("odds", 'hand == "land" where hand = draw(library, 2)').output
    )
    assert run("roll", "cancel(3d1, 2 of d1)").stdout.endswith("[1, ~~1~~, ~~1~~] → **1**\n")
    assert run("roll", "draw(omens, 4)").stdout.count(r"\*Moon\*") == 2
    assert "0.38" in run("table", "part").stdout


@pytest.mark.parametrize(
    ("decks", "message"),
    [
        ("{a: }", "has no cards"),
        ("{a: {x: -1}}", "whole number, 0 or more"),
        ("{a: {x: d6}}", "must be a fixed number"),
        ("{a: {x: many}}", 'Nothing is called "many"'),
        ("{a: {1: 2, +1: 3}}", "twice"),
        ("{a: {x: 999999999999}}", "over the limit"),
    ],
)
def test_a_wrong_deck_is_a_problem_at_its_line(tmp_path, monkeypatch, decks, message):
    monkeypatch.chdir(make_project(tmp_path, f"game: {{}}\ndecks: {decks}"))
    said = run("check", "--no-pdf", status=1).output
    assert "data/game.yaml:2:" in said and message in said


@pytest.mark.parametrize(
    ("pool", "chance"),
    [
        ("2d[1, 1.5, 2]", Fraction(2, 9)),
        ("2d[0.5, 1, 1.5]", Fraction(2, 9)),
        ("3d[1, 1.5, 2]kh2", Fraction(3, 27)),
        ("keep(2d[1, 1.5, 2] > 0)", Fraction(2, 9)),
    ],
)
def test_a_run_steps_over_a_face_that_no_die_shows(pool, chance):
    assert ask(f"chance(longest_run({pool}) == 2)") == chance
