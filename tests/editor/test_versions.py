"""Which versions of the game "What changed" compares, and how it tells what has moved."""

import pytest
from srdgen.editor.change_report import MOST_ROWS
from srdgen.editor.versions import Versions
from support import edit, make_project

GAME = """
constants: {edge: 0}
stats: {might: d6}
creatures: [{name: Rat}, {name: Ogre, might: 2d6}]
tables:
  odds: {title: To hit, rows: bonus in 1..2, columns: {Chance: chance(d6 + edge * bonus >= 6)}}
  own: {for_each: creature, rows: n in 1..1, columns: {Might: average(creature.might)}}
claims:
  - {says: Some edge., holds: edge > 0}
  - {says: No edge., holds: edge == 0}
"""


class Editing:
    def __init__(self, root):
        self.file, self.versions = root / "data/game.yaml", Versions(root, 1)

    def edit(self, old, new, **tried):
        edit(self.file, old, new)
        self.versions.follow(tried)

    def rows(self, since="edit"):
        groups = self.versions.report(since).groups
        return {g.title: [(r.name, r.part, r.old, r.new) for r in g.rows] for g in groups}

    def chance(self, since="edit"):
        """With a bonus of 1, before and after."""
        return self.rows(since)["To hit"][-1][2:]


@pytest.fixture
def editing(tmp_path):
    editing = Editing(make_project(tmp_path, GAME))
    editing.versions.begin()
    return editing


def test_failed_claims_and_the_largest_changes_come_first(editing):
    assert editing.versions.report("edit").is_first
    editing.edit("edge: 0", "edge: 1")
    assert list(editing.rows().items()) == [
        (
            "Claims",
            [
                ("No edge.", "", "Holds", "Does not hold"),
                ("Some edge.", "", "Does not hold", "Holds"),
            ],
        ),
        (
            "To hit",
            [("Bonus 2", "Chance", "16.7%", "50.0%"), ("Bonus 1", "Chance", "16.7%", "33.3%")],
        ),
    ]
    claims = editing.versions.report("edit").groups[0].rows
    assert [row.is_alarming for row in claims] == [True, False]


def test_a_small_chance_that_becomes_a_dash_is_a_small_change(editing):
    cell = (
        'if bonus == 1 then chance(d6 > 3 + edge) else if edge > 0 then "—" else chance(d100 == 1)'
    )
    editing.edit("chance(d6 + edge * bonus >= 6)", cell)
    editing.edit("edge: 0", "edge: 1")
    assert [row[2:] for row in editing.rows()["To hit"]] == [("50.0%", "33.3%"), ("1.0%", "—")]


def test_since_the_last_edit_or_since_opening(editing):
    editing.edit("edge: 0", "edge: 1")
    editing.edit("might: 2d6", "might: 3d6")
    editing.versions.follow({})  # as after an edit to a page
    assert editing.rows() == {
        "Own": [("Ogre", "n 1, Might", "7", "10.50")],
        "Creatures": [("Ogre", "might", "2d6", "3d6")],
    }
    assert editing.rows("opening").keys() == {"Claims", "To hit", "Own", "Creatures"}
    assert editing.versions.report("edit").groups[0].rows[0].address == "bestiary/ogre.html"


@pytest.mark.parametrize("mistake", ["edge: [1", "edge: 1 +", "edge: 1 / 0"])
def test_a_mistake_between_two_edits_is_passed_over(editing, mistake):
    editing.edit("edge: 0", "edge: 1")
    editing.edit("edge: 1", mistake)
    assert editing.chance() == ("16.7%", "33.3%")
    editing.edit(mistake, "edge: 2")
    assert editing.chance() == ("33.3%", "50.0%")


@pytest.mark.parametrize("mistake", ["edge: [1", "edge: 1 / 0"])
def test_a_game_that_is_opened_with_a_mistake_starts_when_it_is_mended(tmp_path, mistake):
    editing = Editing(make_project(tmp_path, GAME.replace("edge: 0", mistake)))
    editing.versions.begin()
    editing.edit(mistake, "edge: 1")
    assert editing.rows("opening") == {}
    editing.edit("edge: 1", "edge: 2")
    assert editing.chance("opening") == ("33.3%", "50.0%")


def test_a_trial_is_always_set_beside_what_is_saved(editing):
    editing.edit("edge: 0", "edge: 1")
    for value in ("2", "3", "1 / 0"):
        editing.versions.follow({"edge": value})
    assert (editing.chance(), editing.chance("opening")) == (("33.3%", "66.7%"), ("16.7%", "66.7%"))
    editing.versions.follow({})  # it is put back
    assert editing.chance() == ("16.7%", "33.3%")
    editing.versions.follow({"edge": "2"})
    editing.edit("edge: 1", "edge: 2")  # it is kept
    assert editing.chance() == ("33.3%", "50.0%")


def test_a_long_group_is_counted_whole(editing):
    editing.edit("bonus in 1..2", "bonus in 1..150")
    editing.edit("edge: 0", "edge: 1")
    group = editing.versions.report("edit").groups[1]
    assert (len(group.rows), group.count) == (MOST_ROWS, 150)
