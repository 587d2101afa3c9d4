"""A game with creatures, spells and gear, in every output."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from browsers import axe_faults
from paper.reading_back import pages, text
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser
from srdgen.book.blocks import Catalogue
from srdgen.build import build, build_pages
from srdgen.problems import ProblemError
from srdgen.project import OpenProject
from support import ROOT, make_project, run

GAME = Path(__file__).with_name("spells_and_gear")
DATA = (GAME / "data/game.yaml").read_text(encoding="utf-8")
ROOK = "<b>Rook</b> & {{ 7*7 }}"


@pytest.fixture(scope="module")
def site(sites):
    return build(Path(shutil.copytree(GAME, sites / "collections")), strict=True)[0]


def found(path, selector):
    nodes = LexborHTMLParser(path.read_text(encoding="utf-8")).css(selector)
    return [" ".join(node.text().split()) for node in nodes]


def names(page, position=0):
    table = page.locator(".srd-creatures").nth(position)
    return table.locator("tbody th > a").all_text_contents()


def book_with(folder, **files):
    return OpenProject(make_project(folder, DATA, {"index.md": "# Home", **files})).book()


def test_a_stat_block_reads_as_its_game_writes_it(site):
    hag, ember = site / "bestiary/hag.html", site / "spells/ember.html"
    assert found(hag, ".srd-creature") == [
        "12 HP, 1 Armour, 2d1 teeth Knows Ember, Hush Attacks Claw. Deals d6."
    ]
    assert found(hag, ".srd-item strong") == ["Claw."]
    assert found(hag, 'a[href="../spells/hush.html"]') == ["Hush"]
    assert found(site / "bestiary/leech.html", ".srd-creature") == ["3 HP, d4"]
    assert found(ember, ".srd-line em") == ["Tier 1 Fire"]
    assert found(ember, ".srd-notes div") == ["Needs Tinder, Rope", "Sort quick", "Range Touch"]
    assert found(ember, ".srd-creature form, .srd-stats") == []
    assert found(ember, ".srd-table tbody td") == ["100.0%", "100.0%"]
    assert found(ember, ".srd-back, .srd-mentions li") == ["← Spells", "Marsh", "Hag"]


def test_what_is_hidden_or_unpublished_is_in_no_file(site):
    for path in filter(Path.is_file, site.rglob("*")):
        content = text(path) if path.suffix == ".pdf" else path.read_text("utf-8", "replace")
        if "assets" not in path.parts:
            for word in ("Prototype", "prototype", "Unspeakable", "3d17", "7771", "whisper"):
                assert word not in content or path.name.startswith(".srdgen"), (word, path)


def test_a_page_calls_entries_and_parts_of_collections(site):
    home = site / "index.html"
    assert found(home, "article > p") == ["Buy a club for 40. Ember burns."]
    assert found(home, 'p > a[href="gear/hush.html"]') == ["a club"]
    assert found(home, "tbody th > a") == ["Hush", "Sword", ROOK, "Ember"]


def test_a_list_with_no_filters_shows_short_fields_and_text(site):
    rows = found(site / "gear/index.html", "tbody :is(th > a, .srd-about, [data-number])")
    assert rows[3:8] == ["Rope", "Fifty feet of hemp.", "5", "Sword", "10 gp"]


def test_exports_search_and_sitemap_have_every_collection(site):
    hag, _ = json.loads((site / "data/creatures.json").read_bytes())
    assert hag["stats"]["attacks"] == [{"name": "Claw", "damage": "d6"}]
    with (site / "data/gear.csv").open(encoding="utf-8") as file:
        assert [row["cost"] for row in csv.DictReader(file)] == ["40", "5", "10 gp", "1"]
    tables = json.loads((site / "data/tables/casting.json").read_bytes())
    assert ["hush"] in [table["spells"] for table in tables]
    index = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    texts = {each["location"]: each["text"] for each in index}
    assert "smoulders" in texts["spells/ember.html"]
    assert "Claw. Deals d6." in texts["bestiary/hag.html"]
    sitemap = (site / "sitemap.xml").read_text(encoding="utf-8")
    assert sitemap.count("/hush.html") == 2
    assert found(site / "print.html", ".srd-downloads strong")[1:3] == [
        "Creature cards",
        "Cards: Spells",
    ]


def test_the_rulebook_and_the_decks(site):
    printed = pages(site / "pdf/rulebook.pdf")
    number = next(at for at, page in enumerate(printed, 1) if "Nobody speaks" in page)
    whole = " ".join(printed)
    assert f"Knows Ember (p. {number}), Hush (p. {number})" in whole
    assert "Rope. Fifty feet of hemp. 5" in whole
    assert whole.count("Calls a bird") == 1  # the part on the home page only points to it
    deck = text(site / "pdf/spells-cards.pdf")
    assert all(each in deck for each in (ROOK, "Tier 2 <i>Odd</i>", "Casting it"))
    assert "Hag" not in deck
    assert "Claw. Deals d6." in text(site / "pdf/cards.pdf")
    assert not (site / "pdf/gear-cards.pdf").exists()


def test_the_pdf_command_prints_a_deck_or_some_cards(site, tmp_path):
    options = ("--project", site.parent, "-o", tmp_path)
    run("pdf", "gear", *options)
    assert "Fifty feet" in text(tmp_path / "gear-cards.pdf")
    run("pdf", "spells/hush", "leech", *options)
    assert "Nobody speaks" in text(tmp_path / "cards.pdf")
    assert '"spells/Hush" or "gear/Hush"' in run("pdf", "hush", *options, status=1).output
    assert "published: false" in run("pdf", "Prototype bolt", *options, status=1).output


def test_the_list_filters_and_sorts_by_any_field_on_a_phone(site, visit):
    page = visit((site / "spells/index.html").as_uri())
    form = page.get_by_role("search", name="Spells")
    for column, order in {
        "Tier": ["Ember", ROOK, "Hush"],
        "School": ["Hush", "Ember", ROOK],
    }.items():
        page.get_by_role("button", name=column).click()
        assert names(page) == order
    form.get_by_label("Needs").select_option("Rope")
    assert names(page) == ["Hush", "Ember"]
    form.get_by_label("Tier").fill("<5")
    form.get_by_label("Sort").select_option("quick")
    assert names(page) == ["Ember"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert axe_faults(page, "main") == []
    page.get_by_role("link", name="Ember").click()
    page.get_by_text("← Spells").click()
    expect(page.locator(".srd-count")).to_have_text("1 of 3 · Tier < 5")
    page.reload()
    form.get_by_label("Tier").fill("lots")
    expect(page.locator(".srd-count")).to_contain_text("Tier was not understood")

    page.goto((site / "index.html").as_uri())
    page.get_by_role("button", name="Tier").click()
    page.reload()
    assert (names(page, 0), names(page, 1)) == (["Hush", "Sword"], ["Ember", ROOK])

    page.goto((site / "bestiary/hag.html").as_uri())
    page.get_by_role("button", name="2d1").click()
    expect(page.locator(".srd-line")).to_have_text("12 HP, 1 Armour, 2d12 (1, 1) teeth")
    assert axe_faults(page, "main") == []


def test_plain_pages_have_every_collection(tmp_path):
    build_pages(make_project(tmp_path / "game", DATA), tmp_path / "plain", pdf=False)
    assert "smoulders" in (tmp_path / "plain/docs/spells/ember.md").read_text(encoding="utf-8")
    assert "gear/rope.html" in (tmp_path / "plain/docs/gear/index.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("calls", "has_stock_page"),
    [
        ('{{ catalogue("spells") }}', False),
        ('{{ catalogue("spell", tier=[1, 2]) }} {{ catalogue("spells", school="mind") }}', False),
        ('{{ catalogue("spells", needs="rope") }}', True),
    ],
)
def test_a_list_is_added_only_for_entries_that_no_page_lists(tmp_path, calls, has_stock_page):
    book = book_with(tmp_path, **{"magic.md": calls})
    assert ("spells/index.md" in book.pages) == has_stock_page
    assert isinstance(book.pages["magic.md"].blocks[0], Catalogue)
    assert [each.title for each in book.nav][-2:] == ["Equipment", "Print"]


@pytest.mark.parametrize(
    ("path", "page", "message"),
    [
        ("a.md", '{{ entry("Embr") }}', 'There is no entry "Embr". Did you mean "Ember"?'),
        ("a.md", '{{ entry("Prototype bolt") }}', "is not published"),
        ("a.md", '{{ link("Hush") }}', '"Hush" is in both spells and gear'),
        ("a.md", '{{ catalogue("spels") }}', 'Did you mean "spells"?'),
        ("a.md", '{{ catalogue("spells", teir=1) }}', 'Did you mean "tier"?'),
        ("a.md", '{{ catalogue("spells", tier=7) }}', "No spell fits this"),
        ("a.md", '{{ catalogue("spells", "spell.tier") }}', "This needs a condition"),
        ("gear/index.md", '{{ entry("Rope") }}', '"Hush" is in no list and is not printed'),
        ("spells/ember.md", "# Ember", 'the address that "Ember" has in spells'),
    ],
)
def test_a_slip_in_a_page_is_told_at_its_line(tmp_path, path, page, message):
    try:
        problems = book_with(tmp_path, **{path: page}).problems
    except ProblemError as error:
        problems = error.problems
    [problem] = problems
    assert message in problem.message
    assert problem.place.document.name == f"templates/pages/{path}"


def test_a_screen_may_show_a_page_with_a_list(tmp_path):
    data = DATA + "screens: [{Foes: [index.md]}]"
    root = make_project(tmp_path, data, {"index.md": '{{ bestiary() }} {{ catalogue("gear") }}'})
    run("pdf", "screen", "--project", root, "-o", tmp_path)
    assert all(each in text(tmp_path / "screen.pdf") for each in ("Leech", "Fifty feet"))


def test_a_constant_hides_a_newer_function_of_its_name(tmp_path):
    data, page = "constants: {entry: 4, catalogue: 5}", "{{ entry + catalogue }}"
    book = OpenProject(make_project(tmp_path, data, {"index.md": page})).book()
    assert book.pages["index.md"].html == "<p>9</p>"


def test_theme_files_copied_from_the_release_still_work(tmp_path, visit):
    root = make_project(tmp_path, DATA)
    shutil.copytree(ROOT / "tests/site/released_theme", root / "templates/theme")
    site = build(root, pdf=False)[0]
    page = visit((site / "bestiary/index.html").as_uri() + "?name=lee")
    assert names(page) == ["Leech"]
    assert found(site / "spells/ember.html", ".srd-back") == ["← Spells"]
    assert "Tier" in found(site / "spells/ember.html", ".srd-stats dt")
    run("pdf", "rulebook", "--project", root, "-o", tmp_path)
    printed = text(tmp_path / "rulebook.pdf")
    assert [printed.count(each) for each in ("2d1 teeth", "smoulders", "Fifty feet")] == [1, 1, 1]


def test_a_phone_does_not_repeat_what_the_stat_line_says(tmp_path, visit):
    data = """
collections:
  songs:
    line: "{verses} verses, {reach}"
    fields: {verses: {filter: true}, mood: {type: text, filter: true}, reach: {type: text}}
songs: [{name: Hush, verses: 2, mood: Gentle, reach: Touch}]
"""
    site = build(make_project(tmp_path, data), pdf=False)[0]
    page = visit((site / "songs/index.html").as_uri())
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.locator(".srd-about")).to_have_text("2 verses, Touch")
    expect(page.locator(".srd-creatures td:visible")).to_have_text(["Gentle"])
    page.set_viewport_size({"width": 1200, "height": 800})
    expect(page.locator(".srd-creatures td:visible")).to_have_text(["2", "Gentle"])
