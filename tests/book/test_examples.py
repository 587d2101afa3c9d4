"""The rollers of our own books, over all that their fields allow."""

import re
from functools import cache
from itertools import product

import pytest
from srdgen.book.blocks import Roller
from srdgen.problems import ProblemError
from srdgen.project import OpenProject
from srdgen.starter import example_names
from support import ROOT, ask, run, shipped

FAR = 100  # stands for the end of a range that has none

# What is true of every roll `r` of each mechanic that has a roller.
ALWAYS = {
    ("armour", "strike"): 'r >= 0 and r <= 12 and (r.outcome == "Wound") == (r > 0)',
    ("blank", "test"): '(r.outcome == "Success") == (r.total >= r.target)',
    ("d20-attack", "attack"): 'if r.outcome == "Miss" then r == 0 else r >= 1 and r.die > 1',
    ("highest-die", "action"): 'r in 1..6 and (r.outcome != "Critical" or r == 6 and r.dice >= 2)',
    ("moves", "move"): 'r - r.stat in 2..12 and (r.outcome == "Miss") == (r <= 6)',
    ("success-pool", "test"): 'r >= 0 and (r.outcome == "Failure") == (r == 0)',
    ("whole-game", "save"): 'r.roll in 1..12 and (r.outcome == "Saved") == (r.roll <= r.score)',
    ("whole-game", "tide"): "r >= r.sides / 2 - 1",
    ("whole-game", "mudlark"): "r.brawn in 4..10 and r.breath in 3..6 and r.spell.verses == 1",
    ("whole-game", "encounter"): "r.foe.haunt == r.district and r.foe.number >= 1",
    ("shipped", "contest"): "r.target in 0..r.die and r.damage in 0..r.target and r.a >= 1",
    ("shipped", "check"): '(r.outcome == "Success") == (r.roll + r.bonus >= r.dc)',
    ("shipped", "character"): "r.speed in 3..18 and r.hp == 6 and r.strength_target in 2..6",
}


@cache
def opened(name):
    return shipped() if name == "shipped" else OpenProject(ROOT / "examples" / name)


def extremes(project, declared):
    """Every choice; or else both ends of the range, and the default."""
    if declared.choices:
        return [f'"{each}"' if each.isalpha() else each for each in declared.choices]
    assert declared.min, f"{declared.name} has no range"
    ends = filter(None, (declared.min, declared.default, declared.max))
    return {*map(project.engine.answer, ends), *([] if declared.max else [FAR])}


@pytest.mark.parametrize("name", ["shipped", *example_names()])
def test_every_roller_is_listed_here_and_gives_a_verdict(name):
    pages = opened(name).book(strict=True).pages.values()
    rollers = {block.name for page in pages for block in page.blocks if isinstance(block, Roller)}
    assert rollers == {mechanic for book, mechanic in ALWAYS if book == name}
    for each in map(opened(name).game.mechanics.get, rollers):
        if not (each.text or each.repetition):  # those give words, or a count of rounds
            assert list(each.outcomes.values())[-1] is None  # "otherwise"


@pytest.mark.parametrize(("name", "mechanic"), ALWAYS)
def test_no_roll_is_impossible(name, mechanic):
    project = opened(name)
    inputs = project.game.mechanics[mechanic].inputs.values()
    for values in product(*(extremes(project, each) for each in inputs)):
        call = f"{mechanic}({', '.join(map(str, values))})"
        formula = f"chance({ALWAYS[name, mechanic]}) where r = {call}"
        assert ask(formula, project.engine) == 1, call


@pytest.mark.parametrize("call", ["contest(0, 9)", "contest(-14, 9)", "contest(9, -5)"])
def test_a_score_below_one_is_refused(call):
    with pytest.raises(ProblemError, match="must be at least 1"):
        ask(f"{call}.target", shipped().engine)


def test_a_character_comes_with_their_rows_of_the_chart():
    rolled = run("roll", "character", "--seed", "1", "--times", "10", "--project", ROOT).stdout
    for character in rolled.split("\n---\n"):
        scores = re.search(r"Strength (\d+) .* speed (\d+) .*, 6 HP", character).groups()
        levels = [(int(score) + 2) // 3 for score in scores]
        # The world's score is level 7. Adding a half before rounding down takes halves up.
        targets = [[(24 * a + a + b) // (2 * (a + b)) for a in levels] for b in range(1, 8)]
        rows = re.findall(r"\| (\d+) \| (\d+) \|$", character, re.M)
        assert [list(map(int, row)) for row in rows] == targets
