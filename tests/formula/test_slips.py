"""Formulas and stats that read one way to their writer and another to the engine."""

import re
from fractions import Fraction

import pytest
from srdgen.ask.engine import Engine
from srdgen.model.game import Game
from srdgen.problems import ProblemError
from srdgen.project import OpenProject
from support import ask, make_project, run, run_json


def answer_and_warnings(formula):
    engine = Engine(Game())
    return ask(formula, engine), [warning.message for warning in engine.warnings]


def offered(message):
    """The formulas that a message tells the user to write."""
    return re.findall(r'[Ww]rite "([^"]+)"', message)


@pytest.mark.parametrize(
    ("roll", "average"),
    [
        ("d66", Fraction(77, 2)),
        ("d(66)", Fraction(67, 2)),
        ("d666", Fraction(777, 2)),
        ("2d66", 77),
        ("2d20d1", Fraction(553, 40)),
        ("4d6d1", Fraction(15869, 1296)),
    ],
)
def test_dice_as_tables_and_other_rollers_write_them(roll, average):
    assert answer_and_warnings(f"average({roll})") == (average, [])


@pytest.mark.parametrize(
    ("roll", "average"),
    [
        ("4(d4+1)", 14),
        ("6d4xo4", Fraction(75, 4)),
        ("d4xo", Fraction(25, 8)),
        ("2d6!=3", Fraction(42, 5)),
        ("2d6!!=3", Fraction(42, 5)),
        ("2d6x", Fraction(42, 5)),
        ("2d6x>=5", Fraction(21, 2)),
        ("2d6e6", Fraction(42, 5)),
        ("4d6rr1", 16),
        ("6d6cs>4", 2),
        ("2d6min2", Fraction(22, 3)),
        ("3d6sd", Fraction(21, 2)),
        ("2d6!=3+1", Fraction(42, 5)),
        ("2d2rr1kh1", 2),
        ("2(n where n = d4)", 5),
    ],
)
@pytest.mark.parametrize("setting", ["{}", "average({})"])
def test_advice_gives_the_roll_that_was_meant(roll, average, setting):
    with pytest.raises(ProblemError) as raised:
        ask(setting.format(roll))
    assert ask(f"average({offered(raised.value.problems[0].message)[0]})") == average


@pytest.mark.parametrize(
    ("roll", "meant"),
    [
        ("highest(d6, d8)", Fraction(251, 48)),
        ("lowest(d20, d20)", Fraction(287, 40)),
        ("highest(d6, 3)", 4),
        ("highest(3, 5)", 5),
        ("highest(2d2, d4)", Fraction(53, 16)),
        ("5d[d6]", Fraction(35, 2)),
        ("2d[d4, d6]", 6),
    ],
)
def test_a_warning_offers_the_likely_formula(roll, meant):
    _, [warning] = answer_and_warnings(f"average({roll})")
    assert answer_and_warnings(f"average({offered(warning)[0]})") == (meant, [])


@pytest.mark.parametrize(
    ("formula", "meant"),
    [
        ("sum([1,000, 2,000])", "write 1000"),
        ("sum([1,500, 2,500, 900])", "write 1500"),
        ("max(1,000)", "write 1000"),
        ("sum([0,5, 1,5])", "write 0.5"),
        ("1.000 + 1", "write 1000"),
        ("average(d[1-6])", '"1..6"'),
        ("sum(n for n in [1-3, 7])", '"1..3"'),
        ("chance(d20 == 1–5)", '"1..5"'),
    ],
)
def test_commas_points_and_dashes_in_numbers(formula, meant):
    _, [warning] = answer_and_warnings(formula)
    assert meant in warning


@pytest.mark.parametrize(
    "formula",
    [
        "sum([100,200,300])",
        "max(1,500)",
        "average(d[1,1, 2,2])",
        "max(min(1,500), 2)",
        "average(highest(4d6, 3))",
        "average(highest(5d6, n=d4))",
        "average(highest(4d6, d4))",
        "average(highest((n)d6, n - 1)) where n = d3 + 1",
        "average(clamp(d100, 10,100))",
        "average(clamp(d6, 1,5))",
        "chance(d20 == 20-1)",
        "average(d[d4, d6])",
        "average(2d[x, 0]) where x = d6",
        "average(2d6x10)",
        "average(if 2d6>7and 1 == 1 then 2d6else 0)",
        "average(x - average(x)) where x = d6",
        "chance(x > d6) where x = d6",
    ],
)
def test_what_is_meant_as_written_gets_no_warning(formula):
    assert answer_and_warnings(formula)[1] == []


REROLL = "average(if chance(d6 > have{}) >= 50% then d6 else have where have = d6)"


def test_a_question_that_forgets_a_roll_is_warned_of():
    answer, [warning] = answer_and_warnings(REROLL.format(""))
    assert (answer, "knowing=have" in warning) == (Fraction(7, 2), True)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (REROLL.format(", knowing=have"), Fraction(17, 4)),
        ("average(chance(d6 > a + b, knowing=[a, b])) where a = d2, b = d2", Fraction(1, 2)),
        ("chance(chance(d6 > highest(p), knowing=p) == 0) where p = 2d6", Fraction(11, 36)),
        ("chance(chance(d6 > lowest(p), knowing=p) == 0) where p = 3d6", Fraction(1, 216)),
        ("chance(average(p, knowing=highest(p)) == 2) where p = 2d6", Fraction(1, 36)),
        (
            'chance(chance(t == "a" and d2 == 1, knowing=t) > 0) '
            'where t = if d3 == 1 then "a" else "b"',
            Fraction(1, 3),
        ),
        ("chance(d6 > x, knowing=x) where x = 4", Fraction(1, 3)),
        ("chance(chance(d6 > x, knowing=x) == 0) where x = min(d6!, 30)", Fraction(1, 6)),
        ("chance(average(p, knowing=p) == p) where p = 30d6", 1),
        ("chance(average(highest(p), knowing=p) == highest(p)) where p = (d3)d6", 1),
        (
            "chance(average(highest(p), knowing=p) == highest(p)) "
            "where p = if d2 == 1 then 2d6 else 3d4",
            1,
        ),
        ("chance(average(count(p >= d2), knowing=p) == 1) where p = 2d2", Fraction(1, 4)),
        ("average(if x == 1 then 0 else average(d3 / (x - 1), knowing=x)) where x = d2", 1),
    ],
)
def test_a_question_can_know_a_roll(formula, expected):
    assert answer_and_warnings(formula) == (expected, [])


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("chance(d6 > x, knowing=x) where x = d6!", "has no end"),
        ('chance(d6 > x, knowing="x") where x = d6', "with no quotes"),
        ("chance(d6 > x, knowing=[x, d6]) where x = d6", "the name of a roll"),
        ("average(count(x > d6), knowing=x) where x = 10000d6", "one by one"),
        ("average(d6 / (x - 1), knowing=x) where x = d2", "divide by zero"),
    ],
)
def test_what_cannot_be_known(formula, message):
    with pytest.raises(ProblemError, match=message):
        ask(f"average({formula})")


@pytest.mark.parametrize(
    ("names", "have", "again"),
    [
        ('foe = creature("Orc")', "foe.luck", "d6"),
        ("roll = blow()", "roll.luck", "d6"),
        ("first = d6, second = d6", "first", "second"),
    ],
)
def test_the_advice_on_a_forgotten_roll_gives_the_answer(tmp_path, names, have, again):
    data = "stats: {luck: d6}\ncreatures: [{name: Orc}]\n"
    data += "mechanics: {blow: {steps: {luck: d6}, result: luck + d4}}"
    engine = OpenProject(make_project(tmp_path, data)).engine
    formula = "average(if chance({0} > {1}{2}) >= 50% then {0} else {1}) where {3}"
    ask(formula.format(again, have, "", names), engine)
    [warning] = engine.warnings
    advice = re.findall(r'"(knowing=[^"]+)"', warning.message)[0]
    assert ask(formula.format(again, have, f", {advice}", names), engine) == Fraction(17, 4)
    assert engine.warnings == (warning,)


@pytest.mark.parametrize(
    ("option", "stalemates", "warnings"),
    [("", 0, 1), (", knowing=attacker.luck", Fraction(1, 2), 0)],
)
def test_a_fight_can_know_a_stat(tmp_path, option, stalemates, warnings):
    damage = f"if side == 1 and chance(attacker.luck > d2{option}) > 0 then attacker.luck else 0"
    data = "stats: {luck: d2}\ncreatures: [{name: Orc}]\n"
    data += f"fights: {{f: {{hit_points: 1, damage: '{damage}'}}}}"
    engine = OpenProject(make_project(tmp_path, data)).engine
    assert ask('chance(f("orc", "orc").stalemate)', engine) == stalemates
    assert len(engine.warnings) == warnings


@pytest.mark.parametrize("have", ["steps: {have: d6}", "inputs: {have: d6}"])
def test_a_book_warns_of_a_forgotten_roll_at_its_line(tmp_path, have):
    result = "if chance(d6 > have) >= 50% then d6 else have"
    make_project(tmp_path, f"mechanics:\n  keep:\n    {have}\n    result: {result}")
    [warning] = run_json("check", "--no-pdf", "--project", tmp_path)
    assert (warning["line"], warning["severity"]) == (4, "warning")


def test_the_command_line_tells_warnings_and_strict_fails_on_them():
    assert "pool(d6, d8)" in run("odds", "highest(d6, d8)").stderr
    assert "5d6" in run("roll", "5d[d6]", "--strict", status=1).stderr


def stats(tmp_path, typed):
    data = f"stats: {{bite: 1}}\ncreatures:\n  - name: Bear\n    bite: {typed}\n"
    data += "fights:\n  f: {hit_points: creature.bite, damage: 1}"
    return OpenProject(make_project(tmp_path, data))


@pytest.mark.parametrize(
    "typed", ["1d4/1d4/1d8", "d4 / d6", "30/60/90", "1-4/1-4/2-8", "d4/1–6", "d6/d6!", "d4+d6/d8"]
)
def test_several_values_in_a_stat_are_not_divided(tmp_path, typed):
    project = stats(tmp_path, typed)
    [warning] = project.problems
    assert "several values" in warning.message
    [line] = project.book().creatures[0].stats
    assert (line.text, line.average) == (typed, "")


@pytest.mark.parametrize(
    ("typed", "warnings"), [("120/40", 1), ("3/2", 0), ("2d6/2", 0), ("2d6/2-3", 0)]
)
def test_a_stat_that_divides(tmp_path, typed, warnings):
    assert len(stats(tmp_path, typed).problems) == warnings


@pytest.mark.parametrize(
    ("typed", "average"), [("2-8", 5), ("2-7", 4.5), ("1-66", 33.5), ("1-4+1", 3.5), ("2-5 x2", 7)]
)
def test_a_range_in_a_stat_is_offered_its_dice(tmp_path, typed, average):
    [problem] = stats(tmp_path, typed).problems
    [dice] = offered(problem.message.replace("dice: ", ""))
    assert ask(f"average({dice})") == average


def test_a_d66_cannot_explode_on_a_face_that_it_lacks():
    with pytest.raises(ProblemError, match="has none of them"):
        ask("average(d66!>=70)")


@pytest.mark.parametrize("roll", ["d66", "d66 + 1", "d66!", "(1)d66", "highest(d66)"])
def test_a_roll_table_takes_a_d66_in_any_formula(tmp_path, roll):
    make_project(tmp_path, f"roll_tables: {{t: {{roll: {roll}, rows: {{1-30: A, 31+: B}}}}}}")
    assert run_json("table", "t", "--project", tmp_path)["cells"][0][1]["exact"] == "1/3"


def test_a_side_reads_a_stat_as_a_file_does(tmp_path):
    engine = stats(tmp_path, "3").engine
    wins = [
        ask(f'chance(f("bear bite={bite}", "bear").win)', engine) for bite in ("7 (2d6)", "2d6")
    ]
    assert wins == [Fraction(35, 36)] * 2
    [in_file] = stats(tmp_path, "12-14").problems
    with pytest.raises(ProblemError) as raised:
        ask('chance(f("bear bite=12-14", "bear").win)', engine)
    assert offered(in_file.message.replace("dice: ", "")) == ["d3+11"]
    assert in_file.message.partition(": ")[2] in str(raised.value)


def test_a_side_only_warns_where_a_file_does_and_has_odds(tmp_path):
    engine = stats(tmp_path, "3").engine
    assert ask('average(f("bear bite=8/2", "bear").hp_left)', engine) == 2
    [warning] = engine.warnings
    assert "8 divided by 2" in warning.message
    with pytest.raises(ProblemError) as raised:
        ask('chance(f("bear bite=24/3/2", "bear").win)', engine)
    assert ask(offered(raised.value.problems[0].message)[0]) == 4


def test_a_tag_is_one_tag_in_any_case(tmp_path):
    data = "creatures: [{name: Wolf, tags: [Wild]}, {name: Boar, tags: [wild, WILD]}, {name: Cat}]"
    page = "{% for each in creatures if 'wild' in each.tags %}{{ each.name }}, {% endfor %}"
    project = OpenProject(make_project(tmp_path, data, {"index.md": page}))
    book = project.book()
    assert [each.tags for each in book.creatures] == [("Wild",), (), ("Wild",)]
    assert "Boar, Wolf," in book.pages["index.md"].html
    assert ask('any(tag == "wild" for tag in creature("Boar").tags)', project.engine) is True
    assert ask('count("wild" in foe.tags for foe in creatures)', project.engine) == 2
    either = '(if d2 == 1 then "wILD" else "tame")'
    assert ask(f'chance({either} in creature("Wolf").tags)', project.engine) == Fraction(1, 2)
    either = '(if d2 == 1 then creature("Wolf") else creature("Cat"))'
    assert ask(f'chance("wild" in {either}.tags)', project.engine) == Fraction(1, 2)


@pytest.mark.parametrize(
    "rows",
    [
        "\n      1,2: Rain\n      3,4: Sun",
        "\n      1, 3: Rain\n      2 or 4: Sun",
        "\n      1; 4+: Rain\n      2-3: Sun",
        "{1,2: Rain, 3,4: Sun}",
    ],
)
def test_a_row_may_list_its_results(tmp_path, rows):
    make_project(tmp_path, f"roll_tables:\n  t:\n    roll: d4\n    rows: {rows}")
    cells = run_json("table", "t", "--project", tmp_path)["cells"]
    assert [(text["text"], chance["exact"]) for text, chance in cells] == [
        ("Rain", "1/2"),
        ("Sun", "1/2"),
    ]


@pytest.mark.parametrize(
    ("title", "shown", "warnings"),
    [
        ("Loot {n}", "Loot 3", 0),
        ("Loot { rare }", "Loot { rare }", 1),
        ("Loot {", "Loot {", 0),
        ("Loot {1-3}", "Loot {1-3}", 0),
        ("Loot {2 of 3}", "Loot {2 of 3}", 0),
    ],
)
@pytest.mark.parametrize(
    "section",
    ["lists: {t: {title: %s, rows: [A]}}", "roll_tables: {t: {title: %s, roll: d1, rows: [A]}}"],
)
def test_a_title_is_filled_in(tmp_path, section, title, shown, warnings):
    make_project(tmp_path, "constants: {n: 3}\n" + section % f'"{title}"')
    book = OpenProject(tmp_path).book()
    assert (book.tables["t"].title, len(book.problems)) == (shown, warnings)


def test_thirty_six_bare_rows_fill_a_d66(tmp_path):
    rows = [f"Row {number}" for number in range(36)]
    make_project(tmp_path, f"roll_tables:\n  t:\n    roll: d66\n    rows: {rows}")
    table = run_json("table", "t", "--project", tmp_path)
    assert table["rows"][5:7] == ["16", "21"]
    assert {chance["exact"] for _, chance in table["cells"]} == {"1/36"}


@pytest.mark.parametrize(
    ("default", "shown"),
    [
        ("max(2d4 + 1, 1)", "2d4 + 1"),
        ("max(d4 - 2, 1)", "1d4 − 2, at least 1"),
        ("max(-2 + d4, 1)", "-2 + 1d4, at least 1"),
        ("max(4dF, 1)", "4dF, at least 1"),
        ("d6 + max(d4 - 2, 1)", "2–8"),
    ],
)
def test_a_stat_block_shows_a_roll_that_is_the_same_as_its_formula(tmp_path, default, shown):
    data = f"stats: {{bite: '{default}'}}\ncreatures: [{{name: Bear}}]"
    [line] = OpenProject(make_project(tmp_path, data)).book().creatures[0].stats
    assert line.text == shown
