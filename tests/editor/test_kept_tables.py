"""A chart of the calculator, kept as a table, gives the book the same numbers."""

import pytest
from srdgen.ask.engine import Engine
from srdgen.ask.tables import Tables
from srdgen.editor.calculator import Question, answer
from srdgen.editor.edits.new_table import TABLES_FILE
from srdgen.editor.game_now import GameNow
from srdgen.editor.kept_table import Keeping, kept_table
from srdgen.importers.editing.saving import saved
from srdgen.problems import Document, ProblemError
from srdgen.read.project import read_game
from support import make_project

GAME = """
constants: {n: 3}
mechanics:
  move:
    result: 2d6
    outcomes: [Hit: result >= 10, "It's a mess: half": result >= 7, Miss: otherwise]
tables: {odds: {rows: x in 1..2, columns: {Twice: 2 * x}}}
"""


@pytest.fixture(scope="module")
def now(tmp_path_factory):
    return GameNow(make_project(tmp_path_factory.mktemp("game"), GAME))


def keep(now, question, text="", headings=None):
    """The table as the book computes it, and the file's new text."""
    file = Document(TABLES_FILE, text)
    keeping = Keeping(question, headings or question.formulas, "Odds", "", has_plot=True)
    id, edits = kept_table(now, keeping, file)
    written = saved(text.encode(), file, edits).decode()
    return Tables(Engine(read_game(now.root, {TABLES_FILE: written}).game)).get(id), written


def texts(chart):
    return [[cell.text for cell in row] for row in chart.cells]


@pytest.mark.parametrize(
    "formulas",
    [
        ["3d6", "4d6kh3 + 1"],
        ["d(n) + n", "x + x where x = d4", "if d2 == 1 then 1 else d4"],
        ["2 * d4 - 6"],
        ["d4 * d4"],
        ["d6!"],
        ["d6! - d4!"],
        ["d20 * d20"],
        ["30d20 - 300"],
        ["move().outcome", 'if d4 > 1 then "Miss" else 3'],
        ["2d6 >= 8", "d6 > d6"],
    ],
    ids=str,
)
def test_rolls(now, formulas):
    question = Question(formulas)
    _, [chart] = answer(now, question)
    table, _ = keep(now, question)
    assert (list(table.rows), texts(table)) == (chart.rows, texts(chart))
    assert (table.id, list(table.columns)) == ("odds-2", formulas)
    assert table.plot


@pytest.mark.parametrize(("measure", "certain"), [("at least", 0), ("at most", -1)])
def test_at_least_and_at_most_leave_out_the_tail_that_is_certain(now, measure, certain):
    question = Question(["d6! - d4!", "d8"], measure, digits=2)
    _, [chart] = answer(now, question)
    expected = texts(chart)
    assert expected.pop(certain) == ["100.00%", "100.00%"]
    assert texts(keep(now, question)[0]) == expected


def test_the_book_heads_rows_with_decimals(now):
    table, _ = keep(now, Question(["d3 / 2"]))
    assert (table.rows, texts(table)) == (("0.5", "1", "1.5"), [["33.3%"]] * 3)


def test_numbers_too_large_for_a_float_are_drawn(now):
    _, [chart] = answer(now, Question(["d2 * 1" + "0" * 400]))
    assert texts(chart) == [["50.0%"]] * 2
    assert chart.plot.startswith("<svg")


def test_fixed_values(now):
    question = Question(["chance(d6 > n)", "average(d6)", "average(4d6kh3)", "n", "n > 2"])
    _, [chart] = answer(now, question)
    assert texts(chart) == [["50.0%", "3.5", "12.24", "3", "yes"]]
    assert texts(keep(now, question)[0]) == [["50.0%", "3.50", "12.24", "3", "yes"]]


@pytest.mark.parametrize(
    "text",
    [
        "# Mine\ntables:\n    a: {rows: x in 1..2, columns: {X: x}}  # kept\nlists: {}\n",
        "constants:\n  other: 1",
        "tables:\n",
    ],
)
def test_the_file_keeps_every_line(now, text):
    table, written = keep(now, Question(["d4"]), text)
    assert texts(table) == [["25.0%"]] * 4
    lines = iter(written.splitlines())
    assert all(line in lines for line in text.splitlines())


@pytest.mark.parametrize(
    ("formulas", "headings", "message"),
    [
        (["d4", "d6"], ["Die", "die"], "a heading of its own"),
        (["d4"], ["{nothing}"], "nothing"),
        (["d4", "3"], None, "other answers"),
    ],
)
def test_what_would_break_the_book_is_refused(now, formulas, headings, message):
    with pytest.raises(ProblemError, match=message):
        keep(now, Question(formulas), headings=headings)
