"""Every answer of a finder is the engine's own, and the work for them is limited."""

from itertools import product
from random import Random

import pytest
from srdgen.ask.cells import cell
from srdgen.ask.engine import is_chance
from srdgen.ask.tables import Tables
from srdgen.project import OpenProject
from srdgen.starter import example_names
from support import ROOT, make_project, shipped

MOST_COMPARED = 800  # of one table's answers; a full chart has 5,184
MECHANICS = """
mechanics:
  test:
    inputs: {skill: {min: -2, max: 9}, dc: }
    result: d6 + skill >= dc
"""


def places(printed, more):
    return {number: place for place, number in enumerate(printed)} | (more.places if more else {})


def answers(table):
    """By the two numbers, as the site's script reads them."""
    finder = table.finder
    texts = (finder and finder.answers) or [[each.text for each in row] for row in table.cells]
    rows = places(table.row_values, finder and finder.rows)
    columns = places(table.column_values, finder and finder.columns)
    found = {(r, c): texts[rows[r]][columns[c]] for r, c in product(rows, columns)}
    return {numbers: text for numbers, text in found.items() if text is not None}


def assert_agrees(project, table):
    spec = project.game.tables[table.id]
    formula = spec.columns[0].cell
    show = spec.show or ("percent" if is_chance(formula) else None)
    found = list(answers(table).items())
    for (row, column), text in Random(14).sample(found, min(len(found), MOST_COMPARED)):
        names = {spec.rows.name: int(row), spec.across.name: int(column)}
        value = project.engine.answer(formula, names)
        places = len(text.rstrip("%").partition(".")[2])
        assert places == (places if spec.digits is None else spec.digits)
        assert text == cell(value, show, places).text, (table.id, names)


def finder(folder, rows, columns, formula, more=""):
    table = f"tables:\n  t:\n    rows: x in {rows}\n    columns: y in {columns}\n"
    project = OpenProject(make_project(folder, f"{MECHANICS}{table}    cell: {formula}\n{more}"))
    return project, Tables(project.engine, finders=True).get("t")


def span(table, axis):
    numbers = sorted({pair[axis] for pair in answers(table)})
    return numbers[0], numbers[-1], len(numbers)


@pytest.mark.parametrize("name", ["shipped", *example_names()])
def test_every_finder_of_our_books_agrees_with_the_engine(name):
    project = shipped() if name == "shipped" else OpenProject(ROOT / "examples" / name)
    tables = Tables(project.engine, finders=True)
    for id, spec in project.game.tables.items():
        if spec.across:
            assert_agrees(project, table := tables.get(id))
            if id != "damage":  # its dice are picked from a menu
                for low, high, count in (span(table, 0), span(table, 1)):
                    assert count == high - low + 1, id


def test_the_books_charts_are_bands_and_its_dcs_are_not():
    tables = Tables(shipped().engine, finders=True)
    chart, by_dc = tables.get("full-chart"), answers(tables.get("dc-by-bonus"))
    assert span(chart, 0) == span(chart, 1) == (1, 72, 72)
    assert chart.finder.answers == ()
    assert (by_dc[11, 0], by_dc[15, 3], by_dc[15, -10]) == ("50%", "43%", "1%")


@pytest.mark.parametrize(
    "formula",
    [
        "chance(d20 + x >= y)",
        "chance(x - (d8 - y) < 2 * x)",
        "chance(d6 + x + x == y)",
        "chance(r + x >= y and r > 2) where r = d12",
        "chance(r + x >= y, given=r > ceil(x / 3)) where r = d12",
        "chance(r + x >= y + (if r > x then 1 else 0)) where r = d12",
        "chance(d6! + ceil(x / 3) > floor(y / 4))",
        "average(max(0, (ceil(x / 3))d4 - y))",
        "if x > 3 then chance(d12 > y) else 0",
        "chance((if d6 > 3 then average(d(y)) else 0) > ceil(x / 3))",
        "chance(d6 > 3) * x",
        "sum(n for n in 1..x) + y",
        'if x > y then "over" else "under"',
        "x / 3 + y / 4",
        "7",
    ],
)
def test_any_formula_is_answered_between_its_headings(tmp_path, formula):
    project, table = finder(tmp_path, "3..9 by 3", "[12, 4, 8]", formula)
    assert set(product(range(3, 10), range(4, 13))) <= answers(table).keys()
    assert_agrees(project, table)


@pytest.mark.parametrize("sort", ["-8", "-x", "name"])
@pytest.mark.parametrize("formula", ["chance(d20 + x >= y)", "chance(d12 + ceil(x / 3) >= y)"])
def test_a_sorted_grid_is_answered_from_the_right_rows(tmp_path, formula, sort):
    project, table = finder(tmp_path, "[6, 3, 9]", "[4, 8, 12]", formula, f"    sort: {sort}")
    assert table.row_values in ((9, 6, 3), (3, 6, 9))
    assert set(product(range(3, 10), range(4, 13))) <= answers(table).keys()
    assert_agrees(project, table)


def test_generated_formulas_are_never_given_a_band_that_they_lack(tmp_path):
    random = Random(14)

    def number(depth):
        if not depth:
            return random.choice(["x", "y", "r", "2", "ceil(x / 3)", "floor(y / 2)", "min(x, 4)"])
        form = random.choice(
            ["({} + {})", "({} - {})"] * 3
            + ["max({}, {})", "({} * {})", "(if {} > 3 then {} else 1)"]
        )
        return form.format(number(depth - 1), number(random.randrange(depth)))

    for at in range(40):
        formula = f"chance({number(2)} {random.choice(['>=', '<', '=='])} {number(1)}) where r = d6"
        project, table = finder(tmp_path / str(at), "[3, 6]", "[0, 4]", formula)
        assert len(answers(table)) >= 4 * 5
        assert_agrees(project, table)


def test_it_goes_past_the_headings_only_for_a_band_or_an_inputs_range(tmp_path):
    _, table = finder(tmp_path, "0..4 by 2", "[4, 6]", "chance(test(x, y))")
    assert (span(table, 0), span(table, 1)) == ((-2, 9, 12), (4, 6, 3))
    _, table = finder(tmp_path, "[3, 6]", "[0, 5]", "ceil(x / 3) * 10 + floor(y / 5)")
    assert (span(table, 0), span(table, 1)) == ((1, 6, 6), (0, 9, 10))


def test_a_number_that_the_table_or_its_formula_refuses_has_no_answer(tmp_path):
    project, table = finder(tmp_path, "1..3 if x != 2", "[1, 5]", "1 / (y - 3) + 1 / (x + y - 5)")
    assert answers(table).keys() == {(1, 1), (1, 2), (1, 5), (3, 1), (3, 4), (3, 5)}
    assert_agrees(project, table)


def test_headings_that_hide_their_numbers_are_only_picked(tmp_path):
    _, table = finder(tmp_path, "[1, 3]", "[1, 3]", "x * y", '    row_label: "{5 * x} ft"\n')
    assert (span(table, 0), span(table, 1)) == ((1, 3, 2), (1, 3, 3))


@pytest.mark.parametrize(
    ("rows", "formula"),
    [
        ("[1, 1000000000]", "x + y"),  # too many numbers
        ("[1, 900]", "x * y"),  # too many answers
        ("[1, 60]", "average(longest_run((x)d40) * y)"),  # too much work
    ],
)
def test_past_a_limit_only_the_headings_answer(tmp_path, rows, formula):
    project, table = finder(tmp_path, rows, "[1, 9]", formula)
    assert span(table, 0)[2] == 2
    assert_agrees(project, table)


def test_when_a_books_work_is_spent_proven_bands_still_answer(tmp_path, monkeypatch):
    monkeypatch.setattr("srdgen.ask.tables.BOOK_WORK", 0)
    _, table = finder(tmp_path, "[3, 6]", "[1, 9]", "chance(d12 <= ceil(x / 3) * y)")
    assert (span(table, 0), span(table, 1)) == ((1, 6, 6), (1, 9, 2))


def test_each_creature_has_its_own_answers_until_there_are_too_many(tmp_path):
    def table_of_last(count):
        creatures = "".join(f"  - {{name: Rat {n}, guard: {n}}}\n" for n in range(1, count + 1))
        data = f"""
stats: {{guard: 0}}
tables:
  t:
    for_each: creature
    rows: x in [0, 10]
    columns: y in [0, 10]
    cell: x * 100 + y + creature.guard
creatures:
{creatures}"""
        engine = OpenProject(make_project(tmp_path, data)).engine
        return Tables(engine, finders=True).get("t", f"Rat {count}")

    assert answers(table_of_last(3))[4, 5] == "408"
    assert len(answers(table_of_last(500))) == 4
