"""Cells and keys as designers type them: what each counts as, and how it is shown."""

from fractions import Fraction

import pytest
from srdgen.project import OpenProject
from srdgen.publish.text import table_rows
from support import ask, make_project, run

SPELT = {
    "+1": 1,
    "5%": Fraction(1, 20),
    "10/20": Fraction(1, 2),
    "1,200": 1200,
    "10 000": 10000,
    "007": 7,
    "3+1": 4,
}
GAME = rf"""
collections:
  gear: {{fields: {{cost: 1, kind: {{type: choice, choices: [Tool, Armor], default: Tool}}}}}}
gear:
  - {{name: "Plate (3 Armor, bulky)", cost: 60, kind: Armor}}
  - {{name: Rope (50 ft), cost: 5}}
  - {{name: Rope, cost: 1}}
lookups:
  spelt: {list(SPELT)}
  mod: {{1: +1, 2: +2, 3: +3}}
  weight: ["0,5 kg", "1,250 kg"]
  feast: [2024-01-02]
  level:
    0-1,499: 1
    1,500-2,999: 2
    3 000+: 3
  xp:
    less than 0,5: 1
    1/2: 5
    1: 10
    over 1: 50
  words: {{"[[Rope]]": 1, "**Bold**": 2, O’Neil: 3, "yes": 4, "no": 5}}
roll_tables:
  plus: [+1, +2, +3]
  magic: ["{{plus}}", cursed]
  blades: [{{name: Saber, bonus: +1}}, {{name: Kris, bonus: cursed twice}}]
  again: ["{{plus}}", "{{mod(2)}}"]
  mace: ["Mace {{again}}"]
  sword: ["Sword {{magic}}"]
  arms: [{{name: Axe, damage: d8, cost: 10 gp}}, {{name: Bow, damage: d6, cost: 20 gp}}]
  pair: ["{{draw(arms, 2)}}"]
  kit: ["{{draw(gear, 3)}}", '{{gear("Rope")}}']
  bag: ["{{kit}}"]
  tools: {{from: gear}}
  ends: ['\{{x}}', '{{d["Axe", "Mace"]}}', "{{d[plus, arms]}}", "{{d4 of arms}}", "[[Plate]]"]
  coins: [1, "{{coins() + 1}}"]
mechanics:
  says: {{inputs: {{n: 1}}, text: "({{spelt(n)}})"}}
  typed: {{steps: {{arm: arms(1)}}, text: "{{as_typed(arm.damage)}} for {{as_typed(arm.cost)}}"}}
  attack: {{steps: {{bonus: mod(2)}}, result: d1 + bonus}}
tables:
  by-bonus: {{rows: "n in [mod(1), mod(2)]", columns: {{Twice: 2 * n}}}}
"""
PAGE = '# Home\n\n[[Plate]], [[plates]], [[Rope]]\n\n{{ table("plus") }}\n\n{{ table("arms") }}\n'


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return OpenProject(make_project(tmp_path_factory.mktemp("typed"), GAME, {"index.md": PAGE}))


def test_a_number_counts_as_one_and_is_shown_as_typed(project):
    for n, (typed, number) in enumerate(SPELT.items(), 1):
        assert ask(f"spelt({n})", project.engine) == number
        assert ask(f"says({n})", project.engine) == f"({typed})"


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ('chance(sword() == "Sword +2")', Fraction(1, 6)),
        ('chance("cursed" in blades().bonus)', Fraction(1, 2)),
        ("average(plus()) + average(again())", 4),
        ('chance(mace() == "Mace +3")', Fraction(1, 6)),
        ("average((mod(2))d6)", 7),
        ("average(sum(draw(plus, 2)))", 4),
        ("average(sum(draw([mod(1), mod(2), mod(3)], 2)))", 4),
        ("weight(1) + weight(2)", Fraction(7, 4)),
        ("feast(1)", "2024-01-02"),
        ("100 * level(1499) + 10 * level(1500) + level(3000)", 123),
        ('xp(0.49) + xp("1/2") + xp(1) + xp(1.01)', 66),
        ('words(gear("Rope")) + words("bold") + words("O\'Neil")', 6),
        ("average(words(d4 == 1))", Fraction(19, 4)),
        ('chance(typed() == "d8 for 10 gp")', 1),
        ("average(pair().cost)", 30),
        ("average(bag().cost)", Fraction(67, 2)),
    ],
)
def test_answers(project, formula, expected):
    assert ask(formula, project.engine) == expected


def test_a_row_is_printed_in_words(project):
    tables = project.book().tables
    printed = [row[1] for row in table_rows(tables["ends"])[1:]]
    assert printed == ["{x}", "Axe / Mace", "Plus / Arms", "d4 × Arms", "Plate"]
    assert table_rows(tables["by-bonus"])[1:] == [["+1", "2"], ["+2", "4"]]


def test_a_link_may_leave_out_the_brackets_that_end_a_name(project):
    html = project.book().pages["index.md"].html
    assert (html.count("plate-3-armor-bulky"), html.count("rope-50-ft")) == (2, 0)


def test_what_the_commands_say(project):
    def said(*arguments, status=0):
        return run(*arguments, "--project", project.root, status=status).output

    assert "bonus 2" in said("roll", "attack")
    assert "warning" not in said("odds", 'chance(tools().kind == "armor")')
    assert "A table that rolls itself again" in said("odds", "average(max(coins(), 3))", status=1)


def test_a_key_with_a_point_for_its_thousands_is_doubted(tmp_path):
    root = make_project(tmp_path, "lookups: {level: {0-1.499: 1, 1.500+: 2}}")
    assert "If it is a large number, write 1500." in run("check", "--project", root).output


def test_a_text_may_be_longer_than_a_formula(tmp_path):
    story = "It was so. " * 1000
    data = f"""
        constants: {{rats: 7}}
        mechanics:
          tale: {{text: "{{rats}} rats. {story}{{rats + 1}} cats."}}
        roll_tables:
          rumour: ["{story}{{rats * 2}} bats."]
        """
    engine = OpenProject(make_project(tmp_path, data)).engine
    assert ask('"7 rats" in tale().text and "8 cats" in tale().text', engine) is True
    assert ask('chance("14 bats" in rumour())', engine) == 1


def test_drawn_rows_add_up_a_column_that_starts_with_a_digit(tmp_path):
    data = """
        roll_tables:
          gems:
            roll: d2
            rows: {1: {name: ruby, 1st offer: 3}, 2: {name: opal, 1st offer: 5}}
          hoard:
            roll: d2
            rows:
              1: {name: "{draw(gems, 2)}"}
              2: {name: dust, 1st offer: 0}
        """
    rolled = run("roll", "hoard(1)", "--project", make_project(tmp_path, data))
    assert "1st offer: 8" in rolled.output
