"""The book that ships: its numbers, and that its words follow its data."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from srdgen.book.blocks import Claims, RulingNote
from srdgen.project import OpenProject
from srdgen.starter import example_names, start_project
from support import ROOT, agrees, ask, cases, edit, make_project, run, shipped


def cells(table):
    return [[cell.exact for cell in row] for row in table.cells]


def words_of(book, path):
    return " ".join(book.pages[path].markdown.split())


@pytest.fixture(scope="module")
def book():
    return shipped().book(strict=True)


@pytest.mark.parametrize("case", cases("book.json"), ids=lambda c: c.get("table") or c["formula"])
def test_case_is_exact(case):
    if "table" in case:
        assert cells(shipped().tables.get(case["table"])) == case["cells"]
    else:
        assert ask(case["formula"], shipped().engine) == Fraction(case["exact"])


@pytest.mark.parametrize(
    ("id", "die", "size"), [("small-chart", 12, 6), ("full-chart", 12, 24), ("d20-chart", 20, 24)]
)
def test_chart_matches_a_search_for_the_nearest_target(id, die, size):
    def nearest(a, b):
        return min(range(die, -1, -1), key=lambda n: abs(Fraction(n, die) - Fraction(a, a + b)))

    levels = range(1, size + 1)
    assert cells(shipped().tables.get(id)) == [[nearest(a, b) for b in levels] for a in levels]


def test_a_duel_has_the_same_odds_for_every_score_in_a_band():
    by_band = cells(shipped().tables.get("duel-by-score"))
    for yours, theirs in product(range(1, 19), (1, 8, 18)):
        duel = f"chance(melee(fighter({yours}), fighter({theirs})).win)"
        assert ask(duel, shipped().engine) == by_band[(yours - 1) // 3][(theirs - 1) // 3]


def test_median_roll_matches_every_roll_of_the_dice():
    ways = Counter(
        (sorted(dice)[1], 1 if 20 in dice else -1 if 1 in dice else 0)
        for dice in product(range(1, 21), repeat=3)
    )

    def burst_shows(total):
        return Fraction(1, 6 ** (total // 6 + 1)) if total > 0 and total % 6 else 0

    for total in range(-15, 46):
        expected = sum(
            Fraction(count, 8000)
            * (burst_shows(sign * (total - middle)) if sign else total == middle)
            for (middle, sign), count in ways.items()
        )
        assert ask(f"chance(check() == {total})", shipped().engine) == expected


def test_novus_and_troll():
    engine = shipped().engine
    assert ask("average(novus())", engine) == 11
    assert agrees(ask("chance(novus() >= 20)", engine), "1141/9900")
    assert ask("chance(troll_check() >= 20)", engine) == Fraction(1809, 32000)
    assert ask("average(troll_check(1))", engine) == Fraction(231197, 20000)


def test_every_claim_holds_and_every_table_and_ruling_is_shown(book):
    blocks = [block for page in book.pages.values() for block in page.blocks]
    shown = [
        verdict.verdict
        for block in blocks
        if isinstance(block, Claims)
        for verdict in block.verdicts
    ]
    assert shown == ["holds"] * len(shipped().game.claims)
    assert {id for id, table in book.tables.items() if table not in blocks} == {"dcs"}
    in_place = Counter(block.name for block in blocks if isinstance(block, RulingNote))
    assert in_place == dict.fromkeys(shipped().game.rulings, 2)
    assert "22 of the full chart's 576" in next(b.html for b in blocks if isinstance(b, RulingNote))


def test_tables_sentences_and_claims_follow_the_data(tmp_path):
    start_project(tmp_path)
    edit(tmp_path / "data/gothic.yaml", "sides: 12", "sides: 10")
    edit(tmp_path / "data/gothic.yaml", "lowest_target, round(", "lowest_target, floor(")
    edit(tmp_path / "data/median.yaml", "Tough: 15", "Tough: 16")
    edit(tmp_path / "data/creatures/town.yaml", "name: Puma\n    hd: 4", "name: Puma\n    hd: 2+3")
    edit(tmp_path / "data/creatures/town.yaml", "strength: 5 HD", 'strength: "?"')
    edit(tmp_path / "data/gothic.yaml", "step: 3", "step: 5")
    book = OpenProject(tmp_path).book()
    text = {path: " ".join(page.markdown.split()) for path, page in book.pages.items()}
    assert cells(book.tables["small-chart"])[1][0] == 6
    assert book.tables["small-chart"].rows[-1] == "16–20"
    assert "averages — in strength" in text["gothic/characters.md"]
    assert "Everyone has **5 hit points**" in text["gothic/rules.md"]
    assert not any("d12" in text[path] for path in text if "median" not in path)
    assert "A tough climb is DC 16" in text["median/rules.md"]
    assert "rolls 2d6 + 3 for strength" in text["gothic/characters.md"]
    assert "rounded down" in book.pages["gothic/rules.md"].blocks[2].html
    verdicts = [v.verdict for block in book.pages["figures.md"].blocks for v in block.verdicts]
    warned = [problem for problem in book.problems if "no longer holds" in problem.message]
    assert verdicts.count("fails") == len(warned) == len(book.problems) - 1 > 0


def test_on_a_d20_the_option_is_the_d12(tmp_path):
    start_project(tmp_path)
    edit(tmp_path / "data/gothic.yaml", "sides: 12", "sides: 20")
    book = OpenProject(tmp_path).book()
    assert book.pages["gothic/d20.md"].title == "The d12 option"
    assert "the d20 with 10 HP against the d12 with 6 HP" in words_of(book, "fights.md")
    assert book.tables["die-fit"].rows == ("d20", "d12")
    assert any("no longer holds" in problem.message for problem in book.problems)


def test_a_strict_build_stops_at_a_claim_that_fails_and_says_so(tmp_path):
    make_project(tmp_path, "claims: [{says: A d20 averages 10., holds: average(d20) == 10}]")
    failed = run("build", "--strict", "--no-pdf", "--project", tmp_path, status=1)
    assert "no longer holds" in failed.stderr
    assert failed.stderr.splitlines()[-1].startswith("No site was written. A strict build stops")
    assert not (tmp_path / "site/index.html").exists()


def test_the_worked_examples_and_the_summary_are_right(book):
    fight = words_of(book, "gothic/rules.md").partition("The deputy, with strength 8")[2]
    assert re.findall(r"\d+", fight)[:8] == ["3", "9", "4", "4", "2", "3", "10", "3"]
    characters = words_of(book, "gothic/characters.md")
    assert "targets are 4 to force a door and 5 to leap" in characters
    assert "strength reads 9, 7, 6, 5, 5, 4." in characters
    summary = words_of(book, "gothic/summary.md")
    assert "| 3 | 11 | Ghoul, Human, Orc |" in summary
    assert "Moss bear" not in summary


def test_a_correction_is_apart_from_the_claim(book):
    verdicts = [each for block in book.pages["figures.md"].blocks for each in block.verdicts]
    corrected = [each for each in verdicts if "Our correction" in each.exactly_html]
    assert len(corrected) == 6
    assert all(each.says_html.count(". ") == 0 for each in verdicts)


def test_init_copies_the_same_mkdocs_file():
    assert (ROOT / "templates/book-mkdocs.yml").read_bytes() == (ROOT / "mkdocs.yml").read_bytes()


@pytest.mark.parametrize("name", example_names())
def test_example_builds(tmp_path, name):
    assert name in run("init", "--help").stdout.replace("-\n                  ", "-")
    run("init", tmp_path, "--example", name)
    run("build", "--strict", "--project", tmp_path)
    pages = (tmp_path / "site").glob("*.html")
    assert any("<table" in page.read_text(encoding="utf-8") for page in pages)
    assert (tmp_path / "site/pdf/tables.pdf").read_bytes().startswith(b"%PDF")
