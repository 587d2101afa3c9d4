"""The commands that answer questions, and the Python API."""

import os
import subprocess
import sys
from fractions import Fraction

import pytest
import srdgen
from support import ROOT, edit, make_project, needs_git, run, run_json

BOOK = ("--project", ROOT)
MOVES = ("--project", ROOT / "examples/moves")
GAME = """
constants: {edge: 0}
stats: {might: d6}
creatures: [{name: Rat}, {name: Ogre, might: 2d6}]
tables:
  odds: {rows: n in 1..3, columns: {Chance: chance(d6 + edge * n >= 6)}}
  own: {for_each: creature, rows: n in 1..1, columns: {Might: average(creature.might)}}
claims: [{says: No edge., holds: edge == 0}]
"""


@pytest.fixture(autouse=True)
def outside_any_project(tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("empty"))


def test_odds_json():
    question, roll, tail = run_json("odds", "chance(check() >= 20)", "d2 / 2", "d6!", *BOOK)
    number = {"exact": "1809/32000", "float": 0.05653125, "text": "5.7%"}
    assert question == {"formula": "chance(check() >= 20)", "value": number}
    assert [(each["outcome"], each["chance"]["exact"]) for each in roll["outcomes"]] == [
        ("1/2", "1/2"),
        (1, "1/2"),
    ]
    assert (roll["average"]["exact"], roll["unlisted"]["exact"]) == ("3/4", "0")
    listed = sum(Fraction(each["chance"]["exact"]) for each in tail["outcomes"])
    assert listed + Fraction(tail["unlisted"]["exact"]) == 1 > listed
    assert tail["average"]["exact"] == "21/5"


def test_odds_of_tails_that_run_both_ways_are_bounds():
    [roll] = run_json("odds", "d6! - d6!")
    [zero] = [each["chance"] for each in roll["outcomes"] if each["outcome"] == 0]
    assert Fraction(zero["low"]) <= Fraction(1, 7) <= Fraction(zero["high"])
    assert roll["average"]["exact"] == "0"


def test_odds_lists_outcomes_in_their_written_order():
    [roll] = run_json("odds", "move(1).outcome", *MOVES)
    assert [each["outcome"] for each in roll["outcomes"]] == ["Strong hit", "Weak hit", "Miss"]


def test_odds_side_by_side_with_a_plot(tmp_path):
    text = run("odds", "2d6kh1", "d8", "--plot", tmp_path / "p.svg").stdout
    assert "2d6kh1: roll 2 dice with 6 sides; keep the highest 1" in text
    [six] = [line.split() for line in text.splitlines() if line.split()[:1] == ["6"]]
    assert [part for part in six if "%" in part] == [
        "30.6%",
        "30.6%",
        "100.0%",
        "12.5%",
        "37.5%",
        "75.0%",
    ]
    assert "d8: average 4.5, spread (standard deviation) 2.29." in text
    assert ">2d6kh1</text>" in (tmp_path / "p.svg").read_text(encoding="utf-8")


def test_odds_groups_a_long_list():
    lines = run("odds", "1000d6").stdout.splitlines()
    assert len(lines) < 60 and "or less" in lines[5] and "average 3500" in lines[-1]


def test_troll_on_the_command_line(tmp_path):
    (program := tmp_path / "p.t").write_text("(N ~ 1) d2", encoding="utf-8")
    [roll] = run_json("odds", "--troll", program, "--set", "N=2")
    assert [each["outcome"] for each in roll["outcomes"]] == ["1 1", "1 2", "2 2"]
    assert len(run_json("roll", "--troll", program, "--set", "N=3")["result"]["text"].split()) == 3
    program.write_text("\n2d6 + 1", encoding="utf-8")
    assert "p.t:2:" in run("odds", "--troll", program, status=1).stderr


def test_roll_shows_dice_and_steps_and_repeats_from_a_seed():
    rolls = run_json("roll", "check(3, 15)", "--times", 300, "--seed", 1, *BOOK)
    assert rolls[:5] == run_json("roll", "check(3, 15)", "--times", 5, "--seed", 1, *BOOK)
    for roll in rolls:
        dice, *burst = [[int(die[0]["text"]) for die in each["faces"]] for each in roll["dice"]]
        sign = 1 if 20 in dice else -1 if 1 in dice else 0
        assert len(burst) == abs(sign)
        assert int(roll["result"]["text"]) == sorted(dice)[1] + sign * sum(map(sum, burst)) + 3
        assert roll["steps"]["conviction"]["text"] == ("yes" if {1, 20} <= set(dice) else "no")


def test_roll_lines():
    assert (
        run("roll", "4d6r1kh3", "--seed", 4).stdout == "4d6r1kh3 [~~2~~, 3, ~~1~~ 4, 6] → **13**\n"
    )
    assert (
        run("roll", "2d2!!", "+", "1", "--seed", 5).stdout
        == "2d2!! + 1: 2d2!! [2!+1, 2!+2!+1] → **9**\n"
    )
    assert "[2, 5] → **7** → **Flat water." in run("roll", "crossing", "--seed", 1, *MOVES).stdout


def test_roll_a_creature_by_name():
    roll = run_json("roll", "angry", "dog", *BOOK)
    assert [each["dice"] for each in roll["dice"]] == ["1d6", "1d6"] and "speed" in roll["steps"]


def test_what_a_simulation_never_saw_is_not_called_impossible():
    found = run_json("fight", "9 goblin", "vs", "9 elephant", *BOOK)
    assert (found["win"]["text"], found["loss"]["text"]) == ("≈0.0%", "≈100.0%")


def test_table_in_each_format():
    assert {"id": "full-chart", "title": "Full chart (3–72)"} in run_json("table", *BOOK)
    table = run_json("table", "small-chart", "--set", "sides=20", *BOOK)
    assert (table["rows"][0], table["cells"][0][0]["exact"]) == ("1–3", "10")
    assert "\n4–6,8,6,5,4,3,3\n" in run("table", "small-chart", "--format", "csv", *BOOK).stdout
    assert "| 4–6 | 8 | 6 |" in run("table", "small-chart", "--format", "md", *BOOK).stdout
    assert "55%" in run("table", "creature-duel", "--creature", "orc", *BOOK).stdout


def test_fight():
    found = run_json("fight", "human", "strength=9", "vs", "human strength=9", *BOOK)
    assert (
        found["win"]["exact"]
        == found["going_second"]["loss"]["exact"]
        == "168229684501/297538935552"
    )
    assert found["stalemate"]["exact"] == "0" and 2 < found["rounds"]["float"] < 4
    crowd = run(
        "fight", "2", "humans", "puma", "vs", "6 angry dog", "--set", "foe_hp=1", *BOOK
    ).stdout
    assert crowd.startswith("2 humans, puma vs 6 angry dog") and "estimate" in crowd
    fair = run_json("fight", "5 human strength=11", "vs", "orc strength=14", "--fair", *BOOK)
    assert fair["fair"]["exact"] == "4"


def test_a_played_fight_adds_up():
    arguments = ("fight", "human", "vs", "2 goblin", "--play", "--seed", 3, *BOOK)
    story = run(*arguments).stdout
    assert story == run(*arguments).stdout
    assert story.count("**out**") >= (2 if "Winner: human" in story else 1)
    assert "Goblin 2 (Strength" in story and "**Round 1**\n- Human " in story


def test_diff_with_a_folder_and_with_a_setting(tmp_path):
    old, new = make_project(tmp_path / "old", GAME), make_project(tmp_path / "new", GAME)
    assert "No creature" in run("diff", old, "--project", new).stdout
    edit(
        new / "data/game.yaml", "{name: Rat}, {name: Ogre, might: 2d6}", "{name: Ogre, might: 3d6}"
    )
    found = run_json("diff", old, "--project", new, "--set", "edge=1")
    assert [tuple(each.values()) for each in found["creatures"]] == [
        ("Rat", "", "removed", None),
        ("Ogre", "might", "2d6", "3d6"),
    ]
    assert found["claims"] == [{"name": "No edge.", "field": "", "old": "holds", "new": "fails"}]
    cells = [
        (each["row"], each["new"]["text"]) for each in found["cells"] if each["table"] == "odds"
    ]
    assert cells == [("3", "66.7%"), ("2", "50.0%"), ("1", "33.3%")]
    assert [each["creature"] for each in found["cells"] if each["table"] == "own"] == ["Ogre"]
    assert "3 cells changed" in run("diff", "--project", old, "--set", "edge=1").stdout


def test_diff_with_a_rung_and_with_a_generators_text(tmp_path):
    data = """
        difficulties: {dcs: {Easy: 2, Very hard: 6}}
        tables: {tasks: {rows: dc in dcs, columns: {Pass: chance(d6 >= dc)}}}
        mechanics: {loot: {text: "You find {d6} coins."}}
    """
    old, new = make_project(tmp_path / "old", data), make_project(tmp_path / "new", data)
    edit(new / "data/game.yaml", "coins", "gems")
    found = run_json("diff", old, "--project", new, "--set", "dcs.very_hard=4")
    assert [tuple(each.values()) for each in found["generators"]] == [
        ("loot", "text", "You find {d6} coins.", "You find {d6} gems.")
    ]
    cells = {(each["table"], each["row"], each["new"]["text"]) for each in found["cells"]}
    assert cells == {("dcs", "Very hard", "4"), ("tasks", "Very hard", "50.0%")}
    assert "You find {d6} gems." in run("diff", old, "--project", new).stdout


@pytest.mark.parametrize(
    ("was", "now", "cells", "rows"),
    [
        ("Rope, Cost: 3", "Rope, Cost: 4", [("Tool", "3", "4")], []),
        ("Axe, Cost: 1", "Axe, Cost: 5", [("Weapon", "1", "5")], []),
        ("[{", "[{Kind: Weapon, Name: Club, Cost: 0}, {", [], [(None, "Weapon")]),
        ("{Kind: Weapon, Name: Axe, Cost: 1}, ", "", [], [("Weapon", None)]),
        ("x * y", "x * y + (if x + y == 2 then 1 else 0)", [("Any", "1", "2")], []),
    ],
)
def test_diff_tells_apart_rows_that_have_the_same_label(tmp_path, was, now, cells, rows):
    data = """
        lists:
          gear: [{Kind: Weapon, Name: Axe, Cost: 1}, {Kind: Weapon, Name: Bow, Cost: 2},
            {Kind: Tool, Name: Rope, Cost: 3}]
        tables:
          t: {rows: x in 1..2, columns: y in 1..2, cell: x * y, row_label: Any, column_label: Any}
    """
    old, new = make_project(tmp_path / "old", data), make_project(tmp_path / "new", data)
    edit(new / "data/game.yaml", was, now)
    found = run_json("diff", old, "--project", new)
    assert [(c["row"], c["old"]["text"], c["new"]["text"]) for c in found["cells"]] == cells
    assert [(each["old"], each["new"]) for each in found["tables"]] == rows


@needs_git
def test_diff_with_git_touches_nothing(tmp_path):
    def git(*arguments):
        who = [
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.org",
            "-c",
            "commit.gpgsign=0",
        ]
        return subprocess.run(
            ["git", *who, *arguments], cwd=tmp_path, check=True, capture_output=True
        ).stdout

    project = make_project(tmp_path / "in a folder", GAME)
    git("init")
    git("add", ".")
    git("commit", "-m", "Start")
    edit(project / "data/game.yaml", "edge: 0", "edge: 1")
    before = git("status", "--porcelain", "--ignored")
    assert len(run_json("diff", "--project", project)["cells"]) == 3
    assert (
        "no folder or git revision" in run("diff", "nowhere", "--project", project, status=1).stderr
    )
    assert git("status", "--porcelain", "--ignored") == before


def test_check_lists_problems_and_writes_nothing(tmp_path):
    make_project(tmp_path, GAME.replace("edge: 0", "edge: 1"))
    before = set(tmp_path.rglob("*"))
    [warning] = run_json("check", "--project", tmp_path)
    assert {key: warning[key] for key in ("file", "line", "severity")} == {
        "file": "data/game.yaml",
        "line": 7,
        "severity": "warning",
    }
    assert run("check", "--strict", "--project", tmp_path, status=1).stdout == ""
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("arguments", "status", "advice"),
    [
        (["odds"], 2, "Give a formula"),
        (["odds", "2d6", "+", "1"], 2, 'in quotes: "2d6 + 1"'),
        (["odds", "d6", "--set", "n"], 2, "--set step=2"),
        (["odds", "d6", "--set", "stp=2", *BOOK], 1, 'Did you mean "step"?'),
        (["odds", "d6", "--plot", "no/such/p.svg"], 1, "There is no folder"),
        (
            ["odds", "contest(9, 3)", "--set", "sides=d6", *BOOK],
            1,
            "--set:1:7: This must be a fixed",
        ),
        (["odds", "highest(move(0))", *MOVES], 1, "given a total"),
        (["odds", "chance(move(0) == 'Miss')", *MOVES], 1, ".outcome"),
        (["table"], 1, "srdgen init"),
        (["table", "ful-chart", *BOOK], 1, '"full-chart"'),
        (["fight", "human", *BOOK], 2, '"vs"'),
        (["fight", "human", "vs", "2", "gobin", *BOOK], 1, '"Goblin"'),
        (["fight", "a", "vs", "b", *MOVES], 1, '"fights"'),
        (["init", "x", "--example", "move"], 1, '"moves"'),
        (["init", ROOT], 1, "nothing was written"),
    ],
)
def test_wrong_calls(arguments, status, advice):
    result = run(*arguments, status=status)
    assert advice in result.stderr and not result.stdout


def test_plain_dice_need_no_heavy_import_and_no_utf8_locale():
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-X", "importtime", "-m", "srdgen", "odds", "3d6"]
    done = subprocess.run(
        command, capture_output=True, check=True, env=environment, encoding="utf-8"
    )
    assert "█" in done.stdout
    assert not any(
        name in done.stderr for name in ("yaml", "jinja2", "mkdocs", "typst", "markdown")
    )


def test_python_api():
    game = srdgen.load(ROOT / "data")
    assert game.ask("chance(d20 >= 15)") == Fraction(3, 10)
    assert game.ask("chance(d6! >= d6!)").low < Fraction(4, 7)
    assert game.table("small-chart").cells[0][:2] == (6, 4)
    assert game.table("creature-duel", creature="Orc").texts[0][0] == "55%"
    with pytest.raises(srdgen.ProblemError, match="still a roll"):
        game.ask("d6")


def test_importing_hit_dice_before_the_game_has_them(tmp_path):
    (source := tmp_path / "old.csv").write_text("Name,HD,Id\nRat,2,77\n", encoding="utf-8")
    project = ("--project", make_project(tmp_path / "game"))
    assert "type: hit dice" in run("import", source, "--map", "Id=skip", *project).stderr
    assert run_json("creatures", *project)[0]["notes"] == {"HD": "2"}
    (tmp_path / "game/data/game.yaml").write_text("stats: {hd: {type: hit dice}}", encoding="utf-8")
    assert "--force" in run("check", *project, status=1).stderr
    run("import", source, "--force", *project)
    assert run_json("creatures", *project)[0]["stats"] == {"hd": "2"}
