"""After a rename, the book has no new problem and the same numbers."""

import shutil

import pytest
from srdgen.editor.edits.renaming import rename
from srdgen.importers.editing.saving import saved
from srdgen.problems import ProblemError
from srdgen.project import OpenProject
from srdgen.read.project import read_game
from support import ROOT, edit, make_project, run

DATA = """\
# The Goblin is first.
collections:
  spells: {fields: {school: {type: choice, choices: [Fire, Mind]}}}
stats:
  hp: 3
  boss: {type: entry, of: creatures}
  friends: {type: entry, of: creatures, many: true}
  calls: {type: list, fields: {whom: {type: entry, of: creatures, default: Goblin}}}
creatures:
  - name: Goblin   # small
    hp: 2
    tags: [goblin]
    description: A Goblin fears [[Goblins]] and [the orc](bestiary/orc.md).
  - {name: Orc, boss: goblin, friends: [Orc, Goblin], description: "Eats \\"a\\" [[goblin]]."}
  - name: Goblin king
    friends: Goblin king, Goblin
    calls: [{name: Whistle, whom: 'Goblin'}, Shout]
    description: >
      Rules each [[creatures/Goblin|subject]], and is no
      [Goblin](bestiary/goblin.md#top). He is [[Dazed]].
spells:
  Fire: {school: Fire}
  Hush: {school: Mind}
glossary:
  Dazed: Hit by a [[Goblin]].
constants:
  least: '"Goblin"'
mechanics:
  tough: {inputs: {who: }, result: creature(who).hp}
fights:
  brawl: {hit_points: creature.hp, damage: d2}
rating:
  party: 2 goblins, 1 orc
  in_bestiary: false
lookups:
  xp: {Goblin: 10, Orc: 25, Goblin king: 50}
lists:
  pets: [{Name: Goblin, Owner: Orc}, {Name: Rat, Owner: Goblin}]
roll_tables:
  who: [Goblin, Goblin tracks, '{creature("Goblin").hp} teeth', "{d4} [[Goblin]]s"]
tables:
  odds:
    rows: foe in ["goblin", "2 goblins hp=1", "Goblin king"]
    columns:
      Win: chance(brawl("orc", foe).win)
      Met: chance(who() == "Goblin")
      Weak: creature(least).hp + tough('goblin') + xp("goblin")
  kin:
    rows: c in creatures
    columns:
      XP: xp(c.name)
      Is: if c.name == "Goblin" then 1 else 0
      Slug: if c.slug == "goblin" then 1 else 0
      Tagged: if "goblin" in c.tags then 1 else 0
      Friend: if "Goblin" in c.friends then 1 else 0
  burning:
    rows: s in spells if s.school == "Fire"
    columns: {One: 1}
  own: {for_each: creature, rows: n in 1..2, columns: {HP: creature.hp * n}}
"""
PAGE = """\
# Caves

A Goblin, `[[Goblin]]`, [[Goblin]]s, [[Goblin king]] and [one](../bestiary/goblin.md).
{{ link("Goblin", "goblin") }} has {{ stat('Goblin', "hp") }} HP. It is [[Dazed]].
Odds: {{ value("chance(brawl('2 goblin', \\"Orc\\").win)") }}.

{% for each in ["Goblin", "Orc"] %}{{ creature(each) }}{% endfor %}

{{ table("own", creature="Goblin") }}

{{ catalogue("creatures", boss="Goblin") }}

{{ catalogue("creatures", tag="goblin") }}
"""


@pytest.fixture
def root(tmp_path):
    return make_project(tmp_path, DATA, {"places/caves.md": PAGE})


def renamed(root, collection, old, new):
    renaming = rename(root, read_game(root), collection, old, new)
    for document, edits in renaming.edits.items():
        path = root / document.name
        path.write_bytes(saved(path.read_bytes(), document, edits))
    for name, content in renaming.receipts.items():
        (root / name).write_bytes(content)
    return renaming


def findings(root):
    """The book's problems, and the numbers of each table, whose rows may be in another order."""
    book = OpenProject(root).book()
    numbers = {
        id: sorted(str([cell.value for cell in row]) for row in table.cells)
        for id, table in book.tables.items()
    }
    return [problem.message for problem in book.problems], numbers


def text_of(root):
    files = [*(root / "data").glob("*.yaml"), root / "templates/pages/places/caves.md"]
    return "".join(path.read_text(encoding="utf-8") for path in files)


def test_only_references_change(root):
    before = text_of(root)
    renaming = renamed(root, "creatures", "Goblin", "Wolf")
    kept = ("The Goblin is", "[goblin]\n", "A Goblin", "Goblin king", "Goblin tracks")
    kept += ('"goblin" in c.tags', "`[[Goblin]]`", 'tag="goblin"')
    expected = before.replace("[[Goblins]]", "[[Wolves]]").replace("[[Goblin]]s", "[[Wolves]]")
    for number, words in enumerate(kept):
        expected = expected.replace(words, f"<{number}>")
    for old, new in (("goblins", "wolves"), ("goblin", "wolf"), ("Goblin", "Wolf")):
        expected = expected.replace(old, new)
    for number, words in enumerate(kept):
        expected = expected.replace(f"<{number}>", words)
    assert text_of(root) == expected
    assert not renaming.left
    kinds = {kind for kind, _ in renaming.updated}
    assert kinds == {"field", "link", "formula", "party", "row", "page"}


@pytest.mark.parametrize(
    "name",
    ["Will o' wisp", "Dragon, red: #2", 'The "Old" One', "Dazed", "Hush", "Леший", "GOBLIN"],
)
def test_any_name_gives_the_same_book(root, name):
    before = findings(root)
    renaming = renamed(root, "creatures", "Goblin", name)
    assert not renaming.left
    assert findings(root) == before
    assert read_game(root).game.creatures.entries[0].name == name


def test_a_choice_with_the_same_name_stays(root):
    before = findings(root)
    renamed(root, "spells", "Fire", "Blaze")
    assert "Blaze: {school: Fire}" in text_of(root)
    assert findings(root) == before


def test_what_is_not_clear_is_left_and_told(root):
    edit(root / "templates/pages/places/caves.md", "# Caves", '{% set it = "goblin" %}')
    with (root / "mkdocs.yml").open("a", encoding="utf-8") as settings:
        settings.write("nav: [bestiary/goblin.md]\n")
    left = renamed(root, "creatures", "Goblin", "Imp").left
    assert [str(each.place) for each in left] == [
        "templates/pages/places/caves.md:1:14",
        "mkdocs.yml:5:7",
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [(" ", "needs a name"), ("orc", "Another creature"), ("x" * 201, "200"), ('"Al\'s"', "both")],
)
def test_a_bad_name_is_refused(root, name, message):
    with pytest.raises(ProblemError, match=message):
        renamed(root, "creatures", "Goblin", name)


def test_the_choices_of_an_input_are_left_and_told(tmp_path):
    data = """\
creatures: [Goblin]
mechanics:
  pick: {inputs: {who: {default: Goblin, choices: [Goblin]}}, result: creature(who).name}
  again: pick("Goblin")
"""
    left = renamed(make_project(tmp_path, data), "creatures", "Goblin", "Imp").left
    assert [each.place.line for each in left] == [3, 4]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_anchors_encoding_and_line_endings_stay(tmp_path, encoding):
    data = """\
stats: {over: {type: entry, of: gear}}  # é
collections: {gear: {}}
gear: [&plate Plate (3 Armor)]
creatures:
  - {name: Knight, over: *plate, description: 'Has [[plates]].'}
""".replace("\n", "\r\n")
    file = make_project(tmp_path) / "data/game.yaml"
    file.write_bytes(data.encode(encoding))
    renamed(tmp_path, "gear", "Plate (3 Armor)", "Coat (1, warm)")
    expected = data.replace("Plate (3 Armor)", '"Coat (1, warm)"').replace("plates", "coats")
    assert file.read_bytes() == expected.encode(encoding)


def test_it_waits_for_a_broken_file(root):
    (root / "data/more.yaml").write_text("creatures: [", encoding="utf-8")
    with pytest.raises(ProblemError, match="Mend that first"):
        renamed(root, "creatures", "Goblin", "Imp")


def test_an_import_still_knows_the_entry(tmp_path):
    root, source = make_project(tmp_path / "game", "stats: {hp: 1}"), tmp_path / "rats.csv"
    source.write_text("Name,HP\nRat,2\n", encoding="utf-8")
    run("import", source, "--project", root)
    renamed(root, "creatures", "Rat", "Mouse")
    source.write_text("Name,HP\nRat,3\n", encoding="utf-8")
    run("import", "--update", "--project", root)
    [mouse] = read_game(root).game.creatures
    assert (mouse.name, mouse.values["hp"].text) == ("Mouse", "3")


def test_a_whole_game(tmp_path):
    root = shutil.copytree(ROOT / "examples/whole-game", tmp_path / "game")
    edit(root / "data/balance.yaml", "party_name:", "in_bestiary: false\n  party_name:")  # quicker
    before = findings(root)
    for each in (("creatures", "Mudlark"), ("creatures", "Wrecker"), ("gear", "Spade")):
        assert not renamed(root, *each, f"Old {each[1].lower()}, the 2nd").left
    assert findings(root) == before


@pytest.mark.parametrize("space", [r"\xA0", r"\u2009", r"\_", r"\x20", r"\t"])
def test_spaces_that_are_written_as_escapes_shift_nothing(root, space):
    edit(next((root / "data").glob("*.yaml")), r"Eats \"a\" ", f"Eats{space}a{space}")
    before = read_game(root).game.creatures.entry("Orc").description
    renamed(root, "creatures", "Goblin", "Imp")
    after = read_game(root).game.creatures.entry("Orc").description
    assert after == before.replace("goblin", "imp") != before
