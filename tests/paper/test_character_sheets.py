"""Sheets to write on, blank and filled in."""

import pypdfium2
import pytest
from reading_back import pages, squeezed, text
from srdgen.project import OpenProject
from support import make_project, run, run_json

WORDS = [f"word{number}" for number in range(700)]
LABELS = [f"Skill{number}" for number in range(90)]
GAME = f"""
creatures: [{{name: Delver, description: A creature.}}]
roll_tables:
  tools: [Rope, "**Chalk**", "#1 lamp", "2 * 3 <b>"]
  story: [{" ".join(WORDS[:60])}]
  saga: [{" ".join(WORDS[60:])}]
mechanics:
  delver:
    steps:
      str: 3d6
      hp: {{label: Hit points, formula: 100 + d100}}
      kit: draw(tools, 4)
      past: story()
      future: saga()
    text: "{{str}} {{hp}} {{kit}}"
sheets:
  delver: {{from: delver, rows: [[str, hp], [kit], [Notes]]}}
  cards: {{from: delver, rows: [[past, str], [{", ".join(LABELS)}], [future]]}}
  plain: [[Name, Class], [STR, DEX, Gold: number], [Gear, Spells]]
"""


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return make_project(tmp_path_factory.mktemp("sheets"), GAME)


def printed(root, *arguments):
    run("pdf", *arguments, "--project", root, "-o", root / "out.pdf")
    return root / "out.pdf"


def test_a_build_offers_the_blank_sheets(root):
    run("build", "--strict", "--project", root)
    sheets = pages(root / "site/pdf/sheets.pdf")
    assert squeezed(sheets[0]) == "DelverSTRHITPOINTSKITNOTESRulebook"
    assert sheets[-1].startswith("Plain")
    downloads = root / "site/print.html"
    assert "Blank sheets to write on." in downloads.read_text(encoding="utf-8")


def test_a_seed_fills_in_what_it_rolls(root):
    sheets = pages(printed(root, "delver", "--times", 6, "--seed", 1))
    rolls = run_json("roll", "delver", "--times", 6, "--seed", 1, "--project", root)
    assert len(set(sheets)) == 6
    for sheet, roll in zip(sheets, rolls, strict=True):
        strength, hp, kit = roll["text"].split(" ", 2)
        assert f"STR{strength}HITPOINTS{hp}KIT{squeezed(kit)}" in squeezed(sheet)


@pytest.mark.parametrize("paper", ["a4", "letter", "a5"])
def test_the_page_is_filled_and_nothing_is_lost(root, paper):
    path = printed(root, "sheets", "--seed", 1, "--paper", paper)
    assert set(text(path).split()) >= {*WORDS, *map(str.upper, LABELS)}
    document = pypdfium2.PdfDocument(path.read_bytes())  # Windows cannot replace an open file
    for page in document:
        left, top, right, bottom = (
            page.render().to_pil().convert("L").point(lambda grey: grey < 250).getbbox()
        )
        assert min(left, top, page.get_width() - right, page.get_height() - bottom) > 15
    first = document[0].render().to_pil().convert("L")
    left_edge = first.crop((0, 0, first.width // 2, int(first.height * 0.92)))
    assert left_edge.point(lambda grey: grey < 250).getbbox()[3] == left_edge.height


def test_each_box_has_a_kind_to_suit_it(root):
    delver, _, plain = OpenProject(root).book().sheets
    kinds = [[box.kind for box in row] for row in (*delver.rows, *plain.rows)]
    assert kinds[:3] == [["number", "number"], ["lines"], ["lines"]]
    assert kinds[3:] == [["line", "line"], ["number"] * 3, ["lines", "lines"]]


def test_a_name_with_two_meanings(root):
    assert "A creature." in text(printed(root, "creatures/delver"))
    assert "A creature." in text(printed(root, "cards"))
    assert "SKILL1" in text(printed(root, "sheets/cards"))
    assert "word1" in text(printed(root, "cards", "--times", 1))
    assert "only for" in run("pdf", "rulebook", "--times", 2, "--project", root, status=2).output


@pytest.mark.parametrize(
    ("sheet", "told", "status"),
    [
        ("{from: hero, rows: [[strenght]]}", 'Did you mean "strength"?', 0),
        ("{from: heroe, rows: [[Name]]}", 'Did you mean "hero"?', 1),
        ("{from: needy, rows: [[Name]]}", "Give that a default.", 1),
        ("{from: hero}", 'Add "rows:"', 1),
        ("[[Gold: nubmer]]", 'Did you mean "number"?', 1),
    ],
)
def test_mistakes(tmp_path, sheet, told, status):
    data = f"""
        sheets:
          one: {sheet}
          two: {{from: hero, rows: [[XP, Strength, Notes, strengths: line]]}}
        mechanics:
          hero: {{steps: {{strength: d6, hp: d6}}, result: hp}}
          needy: {{inputs: {{level: }}, result: level}}
    """
    root = make_project(tmp_path, data)
    said = run("pdf", "one", "--project", root, "-o", root, status=status).output
    assert told in said and said.count("game.yaml:") == said.count("game.yaml:2:") == 1
    assert "game.yaml:3:" not in run("check", "--project", root, status=status).output


def test_the_shipped_book_has_one(shipped):
    assert [sheet.title for sheet in shipped.sheets] == ["Small Town Gothic"]
