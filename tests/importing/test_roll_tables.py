"""Roll tables and look-ups, in the shapes that books and sheets give them."""

import re
import shlex

import openpyxl
import pytest
from support import ROOT, run

INTO = ("--into", "roll_tables")
WEATHER = ("d6", {"1-3": "Rain", "4-5": "Fog", "6": "Sun"})
PAGE = """\
# Marsh

## Names (d6)

### Hags
|||||
|-|-|-|-|
|1|Agga|4|Dun|
|2|[Bryn](#bryn)|5|Ede|
|3|Cob {the elder}|6|Fen|

## Reactions
| | | |
|-|-|-|
| 2 | 3–11 | 12+ |
| Hostile | Wary | Kind |

## Prices
| Item | Cost |
|-|-|
| Rope | 5 |
| Pole | 2 |

## Making camp
1. Find dry ground.
2. Set a watch.

## Finds
| d% | Find | Worth |
|-|-|-|
| **01–95** | Mud | 0 |
| 96-00 | A ring | 40 |

## Omens (d4)
- 3 crows
- A light, which
  moves
- Bells
- Frost
"""


def tables(project):
    return {
        name: (
            table.key_title,
            {row.key: " / ".join(cell.at.source for cell in row.cells) for row in table.rows},
        )
        for name, table in project.game.keyed_tables.items()
    }


def test_a_page_of_many_tables(imported):
    project = imported("marsh.md", PAGE, *INTO)
    hags = ["Agga", "Bryn", r"Cob \{the elder}", "Dun", "Ede", "Fen"]
    assert tables(project) == {
        "hags": ("d6", dict(zip("123456", hags, strict=True))),
        "reactions": ("2d6", {"2": "Hostile", "3–11": "Wary", "12+": "Kind"}),
        "finds": ("d100", {"01–95": "Mud / 0", "96-00": "A ring / 40"}),
        "omens": ("d4", {"1": "3 crows", "2": "A light, which moves", "3": "Bells", "4": "Frost"}),
    }
    assert 'left out, under "Prices", "Making camp"' in project.warnings
    run("check", "--strict", "--no-pdf", "--project", project.root)
    assert "Nothing to add" in project.again(*INTO).output
    project.again("--into", "lookups", "--section", "Prices")
    assert tables(project)["prices"] == ("Item", {"Rope": "5", "Pole": "2"})


def test_the_example_in_the_manual(imported):
    manual = (ROOT / "docs/importing.md").read_text(encoding="utf-8")
    part = manual.partition("## Roll tables")[2]
    page, command, written = re.findall(r"```\w+\n(.*?)```", part, re.S)[:3]
    _, _, name, *options = shlex.split(command)
    file = imported(name, page, *options).root / "data/roll-tables/omens-weather.yaml"
    assert file.read_text(encoding="utf-8") == written


FOUNDRY = {
    "name": "Weather",
    "formula": "1d6",
    "results": [
        {"range": [1, 3], "text": "<p>Rain</p>"},
        {"range": [4, 5], "name": "Fog", "description": ""},
        {"range": [6, 6], "text": "Sun"},
    ],
}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("weather.csv", "1-3,Rain\n4-5,Fog\n6,Sun\n"),
        ("a.csv", "Weather;\n\nd6;Result\n1-3;Rain\n4-5;Fog\n6;Sun\n"),
        ("weather.csv", "Roll,1-3,4-5,6\nSky,Rain,Fog,Sun\n"),
        ("weather.tsv", "d6\tSky\td6\tSky\n1-3\tRain\t6\tSun\n4-5\tFog\n"),
        ("a.txt", "Weather (d6):\n1-3 Rain\n4-5: Fog\n6) Sun\n"),
        ("a.md", "**Weather**\n\nRoll 1d6.\n\n- 1-3: Rain\n- 4-5: Fog\n- 6: Sun\n"),
        ("weather.csv", "Sky,d6\nRain,1-3\nFog,4-5\nSun,6\n"),
        ("a.json", FOUNDRY),
    ],
)
def test_one_table_in_many_shapes(imported, name, content):
    project = imported(name, content, *INTO)
    assert (tables(project), project.warnings) == ({"weather": WEATHER}, "")


def test_a_workbook_has_a_table_to_a_sheet_or_to_a_column(imported):
    book = openpyxl.Workbook()
    book.active.title = "Weather"
    for row in WEATHER[1].items():
        book.active.append(row)
    sheet = book.create_sheet("People")
    for row in [("Trade", "Mood"), ("Smith", "Sour"), ("Cook", "Glad"), ("Spy",)]:
        sheet.append(row)
    assert tables(imported("a.xlsx", book, *INTO)) == {
        "weather": WEATHER,
        "trade": ("d3", {"1": "Smith", "2": "Cook", "3": "Spy"}),
        "mood": ("d2", {"1": "Sour", "2": "Glad"}),
    }


def test_columns_are_split_when_asked(imported):
    project = imported(
        "a.csv", "d2,Trade,Mood\n1,Smith,Sour\n2,Cook,Glad\n", *INTO, "--split-columns"
    )
    assert tables(project)["mood"] == ("d2", {"1": "Sour", "2": "Glad"})


def test_dice_with_digits_and_noughts(imported):
    square = "d66,1,2,3,4,5,6\n" + "".join(f"{n},a{n},b,c,d,e,f{n}\n" for n in range(1, 7))
    roll, rows = tables(imported("a.csv", square, *INTO))["a"]
    assert (roll, len(rows), rows["21"], rows["56"]) == ("d66", 36, "a2", "f5")
    project = imported("a.csv", "d100,Find\n00-49,Mud\n50-99,Gold\n", *INTO)
    assert tables(project)["a"] == ("d100 - 1", {"0-49": "Mud", "50-99": "Gold"})


def test_a_gap_and_an_overlap_are_told_at_their_lines(imported):
    project = imported("a.csv", "d6,Sky\n1-2,Rain\n5-6,Sun\n", *INTO)
    assert 'a.csv:3:1: warning: "A" has no row for 3-4' in project.warnings
    assert tables(project)["a"][1] == {"1-2": "Rain", "3-4": "—", "5-6": "Sun"}
    project = imported("a.csv", "d6,Sky\n1-3,Rain\n3-6,Sun\n", *INTO, status=1)
    assert 'a.csv:3:1: "3-6" overlaps "1-3"' in project.warnings
    assert tables(project) == {}


def test_a_range_that_a_spreadsheet_has_made_a_date(imported):
    project = imported("a.csv", "d6,Sky\n03-Jan,Rain\n4-5,Fog\n6,Sun\n7,Ash\n", *INTO)
    assert "turns 1-3 into a date" in project.warnings
    assert "A d6 never gives the row 7" in project.warnings


def test_a_roll_table_imported_as_creatures_gets_a_hint(imported):
    assert (
        "--into roll_tables" in imported("a.csv", "d6,Sky\n1-3,Rain\n4-6,Sun\n", status=1).warnings
    )
    assert "--into roll_tables" in imported("a.csv", "d2,Name\n1,Ann\n2,Bo\n").output
    assert "roll_tables" not in imported("a.csv", "No.,Name\n1,Ann\n2,Bo\n").output


@pytest.mark.parametrize("marker", ["", "- "])
def test_a_list_past_the_limit_is_refused(imported, monkeypatch, marker):
    monkeypatch.setattr("srdgen.importers.sources.grids.MAX_RECORDS", 10)
    project = imported("a.txt", f"{marker}Rain\n" * 50, *INTO, status=1)
    assert "over the limit of 10 rows" in project.warnings
