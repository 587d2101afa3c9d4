"""The tip that shows what a term means, and terms in the search."""

import json

import pytest
from browsers import axe_faults
from srdgen.build import build, build_pages
from support import make_project

DATA = f"""
    glossary:
      Dazed: Loses its turn, as a [[Wolf]] does when [[prone]]. <script>alert(1)</script>
      Prone: Lying down.
      Сглаз: An evil eye.
      Saga: {"It goes on and on. " * 150}
    creatures:
      - {{name: Wolf}}
    """ + "".join(f'  - {{name: Cub {at}, description: "A [[Wolf]]."}}\n    ' for at in range(13))
RULES = """
    # Rules

    You are [[Dazed]], by a [[Сглаз]].

    | Blow | Effect |
    |---|---:|
    | A very heavy blow | [[Saga]] |
    """


@pytest.fixture(scope="module")
def root(sites):
    return make_project(sites / "terms", DATA, {"index.md": "# Home", "play/rules.md": RULES})


@pytest.fixture(scope="module")
def site(root):
    return build(root, pdf=False, strict=True)[0]


def is_inside_the_window(page):
    box, window = page.locator(".srd-tip").bounding_box(), page.viewport_size
    return (
        0 <= box["x"] <= window["width"] - box["width"]
        and 0 <= box["y"] <= window["height"] - box["height"]
    )


def test_a_tap_shows_the_meaning_and_stays_on_the_page(site, visit):
    page = visit((site / "play/rules.html").as_uri(), has_touch=True)
    tip = page.locator(".srd-tip")
    page.tap("td a")
    assert "It goes on" in tip.inner_text() and is_inside_the_window(page)
    page.tap("h1")
    assert tip.count() == 0
    page.tap("p a[href*=dazed]")
    assert "<script>" in tip.inner_text() and page.url.endswith("rules.html")
    assert tip.get_by_text("Wolf").get_attribute("href") == (site / "bestiary/wolf.html").as_uri()
    assert axe_faults(page, "main") == []
    tip.get_by_text("prone").tap()
    assert "Lying down." in tip.inner_text()
    tip.get_by_text("Prone").tap()
    page.wait_for_url("**/glossary.html#term--prone")
    assert page.locator(":target dt").inner_text() == "Prone"


def test_a_term_in_another_alphabet_has_its_tip(site, visit):
    page = visit((site / "play/rules.html").as_uri(), "desktop")
    page.get_by_role("link", name="Сглаз").focus()
    assert page.locator(".srd-tip p").all_inner_texts() == ["An evil eye."]


def test_the_keyboard_and_the_mouse_show_it_even_for_a_link_added_later(site, visit):
    page = visit((site / "play/rules.html").as_uri(), "desktop")
    tip, link = page.locator(".srd-tip"), page.locator("p a[href*=dazed]")
    link.focus()
    assert link.get_attribute("aria-describedby") == tip.get_attribute("id")
    page.keyboard.press("Escape")
    assert tip.count() == 0
    later = '<a id="later" href="../glossary.html#term--prone">prone</a>'
    page.locator("article").evaluate(
        "(at, html) => at.insertAdjacentHTML('beforeend', html)", later
    )
    page.hover("#later")
    assert "Lying down." in tip.inner_text()
    page.hover("h1")
    tip.wait_for(state="detached")
    link.press("Enter")
    page.wait_for_url("**/glossary.html#term--dazed")
    page.goto((site / "bestiary/wolf.html").as_uri())
    assert page.locator(".srd-mentions summary").inner_text() == "Bestiary (13)"
    assert axe_faults(page, "main") == []


def test_each_term_is_a_search_result_of_its_own(site):
    found = json.loads((site / "search/search_index.json").read_bytes())["docs"]
    assert [each for each in found if "Lying" in each["text"]] == [
        {"location": "glossary.html#term--prone", "title": "Prone", "text": "Lying down."}
    ]
    assert not any("[[" in each["text"] for each in found)


def test_exported_files_have_a_links_words(site):
    for name in ("creatures.csv", "creatures.json"):
        assert "A Wolf." in (site / "data" / name).read_text("utf-8")


def test_plain_pages_have_plain_links(root, tmp_path):
    build_pages(root, tmp_path / "plain", pdf=False, strict=True)
    docs = tmp_path / "plain/docs"
    assert "[Dazed](../glossary.md#term--dazed)" in (docs / "play/rules.md").read_text("utf-8")
    glossary = (docs / "glossary.md").read_text("utf-8")
    assert 'id="term--dazed"' in glossary and 'href="bestiary/wolf.html"' in glossary
