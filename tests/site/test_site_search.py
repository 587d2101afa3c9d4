"""The site's search, in a real browser."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from browsers import axe_faults
from playwright.sync_api import expect
from srdgen.build import build, build_pages

ROOK = "<b>Rook</b> | {{ 7*7 }} </title><script>alert(1)</script>"
FILLER = "Nothing happens here, and it goes on happening for a good while.\n\n" * 30
DATA = """
game: {title: Marsh}
creatures:
  - {name: Guard, description: Bored.}
  - {name: Guard dog, description: "Guards, guards and guards."}
  - {name: Wolf, notes: {Attack: "It attacks, and each attack is an attack."}}
  - {name: Werewolf}
  - {name: Harpies}
  - {name: Will, description: A light over water.}
lists:
  gear: [{Name: Rope, Use: Hauling a portcullis, Cost: 4321}]
roll_tables:
  weather: {title: Weather, roll: d6, rows: {1-3: Drizzle, 4-6: Storm}}
tables:
  odds: {title: Odds, rows: n in 1..2, columns: {Luck: n}, note: Roll at daybreak.}
"""
RULES = f"""# Rules
The guard will stop you. A guard will ask about the weather, and the weather again.

## Fighting
To attack, roll a die.

## Travel
{FILLER}
{{{{ table("gear") }}}}

{{{{ table("weather") }}}}

{{{{ table("odds") }}}}

Camp at dusk.

<details><summary>Spoiler</summary><p>The ferryman is a ghost.</p></details>

{FILLER}
## Secret {{ data-search-exclude }}
A hidden trapdoor.
"""


def write(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    return root


def marsh(root):
    shutil.copy(Path(__file__).parent / "project/mkdocs.yml", write(root, {"data/a.yaml": DATA}))
    unlisted = "---\nsearch: {exclude: true}\n---\n# Notes\nAnother trapdoor."
    return write(root, {"templates/pages/rules.md": RULES, "templates/pages/notes.md": unlisted})


@pytest.fixture(scope="module")
def marsh_site(sites):
    return build(marsh(sites / "marsh"))[0]


def search(page, words):
    """The links to the results."""
    dialog = page.get_by_role("dialog", name="Search")
    if not dialog.is_visible():
        page.get_by_role("button", name="Search", exact=True).click()
    dialog.get_by_role("searchbox").fill(words)
    expect(dialog.get_by_role("status")).not_to_be_empty()
    return dialog.get_by_role("link")


def titles(page, words):
    return search(page, words).locator("strong").all_inner_texts()


def first_titles(page, queries):
    return {words: next(iter(titles(page, words)), None) for words in queries}


@pytest.mark.parametrize("from_disk", [True, False])
def test_the_books_right_section_comes_first(visit, served, shipped_site, from_disk):
    start = shipped_site / "median/odds.html"
    page = visit(start.as_uri() if from_disk else served(start))
    best = {"full chart": "The full chart", "goblins": "Goblin", "elves": "Keebler elf"}
    best |= {"human": "Human", "convic": "Conviction", "hit dice": "Hit dice", "zzyzx": None}
    best |= {"attack": "Fighting", "attacks": "Fighting"}
    assert first_titles(page, best) == best
    assert max(map(len, search(page, "roll").locator("span").all_inner_texts())) < 140
    search(page, "goblins").first.click()
    expect(page.locator("h1")).to_have_text("Goblin")


def test_rules_come_before_creatures_unless_one_is_named(visit, marsh_site):
    page = visit((marsh_site / "index.html").as_uri())
    assert titles(page, "attack") == titles(page, "how do I attack") == ["Fighting", "Wolf"]
    assert titles(page, "guard") == titles(page, "GUARDS") == ["Guard", "Guard dog", "Rules"]
    assert titles(page, "will") == ["Will", "Rules"]
    assert titles(page, "wolf") == ["Wolf", "Werewolf"]
    best = {"wolves": "Wolf", "harpy": "Harpies", "dice": "Fighting", "weather": "Weather"}
    assert first_titles(page, best) == best


def test_every_cell_of_text_is_found_and_no_figure(visit, marsh_site):
    page = visit((marsh_site / "index.html").as_uri())
    best = {"portcullis": "Gear", "drizzle": "Weather", "daybreak": "Odds", "dusk": "Travel"}
    best |= {"booklet": "Print", "pdf": "Print", "csv": "Print", "4321": None, "trapdoor": None}
    assert first_titles(page, best) == best


@pytest.mark.parametrize("start", ["rules.html", "index.html"])
def test_a_result_leads_to_its_words(visit, marsh_site, start):
    for word in ("portcullis", "ferryman"):
        page = visit((marsh_site / start).as_uri())
        search(page, word).first.click()
        expect(page.locator("article mark")).to_have_text(word)
        expect(page.locator("article mark")).to_be_in_viewport(ratio=1)
        assert "?" not in page.url


def test_a_result_on_this_page_is_scrolled_to_without_a_reload(visit, served, shipped_site):
    page = visit(served(shipped_site / "median/rules.html"))
    page.evaluate("window.isSamePage = true")
    for _ in range(2):  # the second time, the address already names the section
        page.evaluate("scrollTo(0, 0)")
        page.keyboard.press("/")
        page.keyboard.type("conviction\n")
        expect(page.get_by_role("dialog")).to_be_hidden()
        assert 48 <= page.locator("#conviction").bounding_box()["y"] < 120
    assert page.evaluate("window.isSamePage")


def test_names_in_any_script_are_found_and_stay_text(visit, small_site):
    page = visit((small_site / "index.html").as_uri() + "?q=sly")
    expect(page.get_by_role("dialog").locator("strong")).to_have_text(ROOK)
    best = {
        "geant": "Loup-garou géant",
        "גמד": "גמד",
        "河童": "河童",
        "童": "河童",
        "леший": "Леший",
    }
    best |= {"sly <script>": ROOK}
    assert first_titles(page, best) == best


PLURALS = {
    "fr": {"chevaux": "Cheval", "oeil": "Œil", "épées": "Épée"},
    "de": {"Wölfe": "Wolf", "Riesen": "Riese", "strassen": "Straße"},
    "es": {"dragones": "Dragón", "luces": "Luz"},
    "it": {"lupi": "Lupo", "streghe": "Strega"},
    "pt-BR": {"dragões": "Dragão", "animais": "Animal"},
    "ru": {"волков": "Волк", "ведьмы": "Ведьма"},
}


def test_plurals_follow_the_pages_language(visit, tmp_path):
    creatures = [{"name": name} for plurals in PLURALS.values() for name in plurals.values()]
    game = json.dumps({"game": {"language": "fr-CA"}, "creatures": creatures})
    write(marsh(tmp_path), {"data/a.yaml": game, "templates/pages/rules.md": "# A"})
    write(tmp_path, {"templates/theme/words.yaml": "search: Search"})
    site = build(tmp_path, pdf=False)[0]
    french = (site / "index.html").read_text(encoding="utf-8")
    for language, plurals in PLURALS.items():
        write(site, {f"{language}.html": french.replace('lang="fr"', f'lang="{language}"')})
        page = visit((site / f"{language}.html").as_uri())
        assert first_titles(page, plurals) == plurals


def test_the_index_waits_until_it_is_wanted_and_keys_work(visit, served, shipped_site):
    page = visit(served(shipped_site / "index.html"), "desktop", color_scheme="dark")
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => each.name)")
    assert [name for name in fetched if "search" in name] == []
    results = search(page, "the")
    expect(results).to_have_count(20)
    assert axe_faults(page, "dialog") == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("n")  # Material's key for the next page
    expect(results.first).to_be_focused()
    page.get_by_role("button", name="More").press("Enter")
    expect(results.nth(20)).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Search", exact=True)).to_be_focused()


def with_plugins(root, plugins):
    config = f"site_name: Marsh\ndocs_dir: templates/pages\ntheme: material\nplugins: {plugins}"
    return (build(write(marsh(root), {"mkdocs.yml": config}), pdf=False)[0] / "index.html").as_uri()


def test_a_project_may_list_keep_or_turn_off_materials_search(visit, tmp_path):
    page = visit(with_plugins(tmp_path, "[search, srdgen]"))
    assert titles(page, "wolves") == ["Wolf"]

    page = visit(with_plugins(tmp_path, "[srdgen, search: {lang: en}]"))
    page.get_by_role("button", name="Search", exact=True).click()
    page.locator(".md-search__input").fill("portcullis")
    expect(page.locator(".md-search-result__item")).to_contain_text("Gear", timeout=15_000)

    page = visit(with_plugins(tmp_path, "[search: {enabled: false}, srdgen]"))
    expect(page.get_by_role("button", name="Search")).to_have_count(0)


def test_plain_pages_have_the_same_search(visit, tmp_path):
    build_pages(marsh(tmp_path / "book"), tmp_path / "plain", pdf=False)
    subprocess.run([sys.executable, "-m", "mkdocs", "build"], cwd=tmp_path / "plain", check=True)
    page = visit((tmp_path / "plain/site/index.html").as_uri())
    best = {"wolves": "Wolf", "portcullis": "Gear", "attack": "Fighting", "trapdoor": None}
    assert first_titles(page, best) == best
