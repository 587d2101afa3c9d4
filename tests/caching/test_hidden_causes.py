"""Edits whose effect is easy to miss, since no formula reads what they change."""

import json

import pytest
from srdgen.project import OpenProject
from support import MKDOCS, edit, make_project, run

BUILDER = "{{ encounter_builder() }}"
WORTH = """{{ table("hoard") }}\n\n{{ value("average(hoard().worth)") }}"""
ATTACKS = """
stats: {attacks: {type: list, fields: {damage: d4}}}
creatures:
  - {name: Ant, attacks: "bite (d6) and claw (d4)"}
"""
FIGHT = """
constants: {lucky: 1}
stats: {hp: 3, mood: 1}
creatures: [{name: Ant}, {name: Bee}]
fights:
  duel:
    inputs: {luck: lucky}
    hit_points: creature.hp
    damage: if luck or defender.mood == defender.mood then 1 else d2
rating: {party: 2 Ants}
"""
HOARD = """
roll_tables:
  hoard: [{what: a purse, worth: 6}, "{coins} in {chest}"]
  coins: [{what: a penny, worth: 1}]
  chest: ["a box of {gems}"]
  gems: [{what: jet, size: 1}, {what: opal, size: 9}]
"""
MUSIC = """
collections: {spells: {fields: {tier: 1}}}
spells: [{name: Ember}]
roll_tables:
  music: {from: spells}
  hoard: [{what: a purse, worth: 6}, "{coins} in {music}"]
  coins: [{what: a penny, worth: 1}]
"""
AVERAGE = """
constants: {sides: 4, usual: average(pay())}
roll_tables:
  pay: ["{d(sides)}", 1]
  job: ["about {average(pay())} pence", nothing]
mechanics:
  work: {text: "It pays {job}."}
"""
LISTS = """
stats: {ways: {choices: [up, down], many: true}}
mechanics: {walk: {steps: {ways: '["up", "down"]'}, result: 1}}
"""


def site(root):
    run("build", "--no-pdf", "--project", root)
    files = (path for path in (root / "site").rglob("*") if path.is_file())
    return {path: path.read_bytes() for path in files}


def assert_change_shows(root, change, monkeypatch):
    before = site(root)
    change()
    after = site(root)
    monkeypatch.setenv("SRDGEN_CACHE", "0")
    assert after == site(root)
    assert after != before


@pytest.mark.parametrize(
    ("game", "page", "old", "new"),
    [
        (ATTACKS, "", ") and ", "), "),
        (ATTACKS, "", '"bite (d6) and claw (d4)"', "[{bite: d6}, {claw: d4}]"),
        (FIGHT, BUILDER, "lucky: 1", "lucky: true"),
        (FIGHT, BUILDER, "{name: Bee}", "{name: Bee}, {name: Ants, mood: true}"),
        (MUSIC, WORTH, "tier: 1", "worth: 5"),
        (HOARD, WORTH, "jet, size: 1}, {what: opal, size", "jet, worth: 1}, {what: opal, worth"),
        (AVERAGE, '{{ mechanic("work") }}', "sides: 4", "sides: 8"),
    ],
    ids=[
        *("words of a list", "form of a list", "kind of an input", "who the party is"),
        *("a new field", "a new column two tables down", "odds inside a table"),
    ],
)
def test_an_edit_to_the_data(tmp_path, monkeypatch, game, page, old, new):
    root = make_project(tmp_path, game, {"index.md": f"# Home\n\n{page}\n"})
    assert_change_shows(root, lambda: edit(root / "data/game.yaml", old, new), monkeypatch)


def test_entries_with_the_same_items_keep_their_own_words(tmp_path):
    root = make_project(tmp_path, ATTACKS + '  - {name: Bee, attacks: "bite (d6), claw (d4)"}')
    pages = site(root)
    assert b"bite (d6) and claw (d4)" in pages[root / "site/bestiary/ant.html"]
    assert b"bite (d6), claw (d4)" in pages[root / "site/bestiary/bee.html"]


def test_a_list_is_shown_only_while_a_field_has_its_name(tmp_path):
    root = make_project(tmp_path, LISTS, {"index.md": '# Home\n\n{{ value("walk().ways") }}\n'})
    assert b"up, down" in site(root)[root / "site/index.html"]
    edit(root / "data/game.yaml", "stats: {ways:", "stats: {roads:")
    assert "is a list" in run("build", "--no-pdf", "--project", root, status=1).output


def test_a_page_that_gets_a_file_gets_a_link_to_edit_it(tmp_path, monkeypatch):
    root = make_project(tmp_path, ATTACKS)
    (root / "mkdocs.yml").write_text(
        MKDOCS.replace("name: material", "name: material, features: [content.action.edit]")
        + "repo_url: https://example.org/game\nedit_uri: edit/\n",
        encoding="utf-8",
    )

    def add_page():
        (folder := root / "templates/pages/bestiary").mkdir()
        (folder / "index.md").write_bytes(b"# Bestiary\n\n{{ bestiary() }}\n")

    assert_change_shows(root, add_page, monkeypatch)


def test_a_tables_graph_is_the_same_whichever_table_called_it_first(tmp_path):
    game = """
    roll_tables:
      gems: [{what: jet, worth: d4}, {what: opal, worth: d6}]
      ring: [{what: "a ring with {gems}", worth: "{gems().worth}"}]
      fee: [{what: "{gems().worth} pence", seen: "{gems}"}]
    """
    root = make_project(tmp_path, game)

    def rollers(*ids):
        tables = OpenProject(root).tables
        return {id: json.dumps(tables.get(id).roller) for id in ids}

    assert rollers("ring", "fee") == rollers("fee", "ring")
