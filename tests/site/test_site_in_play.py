"""What a player does with the site, in a real browser."""

import re

import pytest
from browsers import axe_faults
from playwright.sync_api import expect
from rolling import load_dice

ROOK = "<b>Rook</b> | {{ 7*7 }} </title><script>alert(1)</script>"
SIDEWAYS = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


def open_afresh(page):
    """As somebody would who was sent the address."""
    shared = page.evaluate("location.href")
    page.goto("about:blank")
    page.goto(shared)


def names(page):
    return page.locator(".srd-creatures tbody th").all_inner_texts()


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_grid_is_looked_up_and_the_address_keeps_it(visit, shipped_site, size):
    page = visit((shipped_site / "gothic/charts.html").as_uri(), size)
    chart = page.locator("#table-full-chart")
    chart.get_by_label("Acting score").first.fill("14")
    chart.get_by_label("Reacting score").fill("70")
    expect(chart.locator("output strong")).to_have_text("2")  # 12 × 5 / (5 + 24)
    assert chart.locator("th.srd-lit").all_inner_texts() == ["72", "13–15"]
    open_afresh(page)
    expect(chart.locator("output strong")).to_have_text("2")
    expect(chart.locator(".srd-found")).to_be_in_viewport(ratio=0.9)
    chart.get_by_label("Reacting score").fill("73")
    expect(chart.locator("output")).to_have_text("Past the end of the table")
    chart.locator("tbody tr").last.locator("td").nth(22).click()
    expect(chart.get_by_label("Reacting score")).to_have_value("69")
    for heading in chart.locator("th.srd-lit").all():
        expect(heading).to_be_in_viewport(ratio=0.9)


def test_a_link_lands_on_its_heading_below_a_long_table(visit, shipped_site):
    page = visit((shipped_site / "median/odds.html").as_uri() + "#beside-other-rolls", "desktop")
    expect(page.locator("#table-check-distribution .srd-fits")).to_be_attached()
    assert 48 <= page.locator("#beside-other-rolls").bounding_box()["y"] < 120


def test_names_are_picked_and_numbers_may_be_negative(visit, small_site):
    page = visit((small_site / "rules.html").as_uri())
    odds = page.locator("#table-odds")
    odds.locator("select").select_option("Hard, very")
    odds.locator("input").fill("-1")
    open_afresh(page)
    expect(odds.locator("output strong")).to_have_text("16.7%")


def test_home_leads_to_a_roll_that_can_be_copied(visit, served, shipped_site):
    page = visit(served(shipped_site) + "/", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("link", name="Roll a check").click()
    page.wait_for_load_state()
    for _ in range(3):
        page.get_by_role("button", name="bonus: More").click()
    load_dice(page, 5, 6, 7, 1, 12, 20, 6, 2)
    page.get_by_role("button", name="Roll", exact=True).click()
    page.get_by_role("spinbutton", name="dc").last.press("Enter")
    assert page.locator(".srd-die").all_inner_texts() == ["1", "12", "20", "6!", "2"]
    expect(page.locator(".srd-outcome strong")).to_have_text("23")
    expect(page.locator(".srd-yes").last).to_contain_text("Conviction Point")
    expect(page.locator(".srd-history li")).to_contain_text(["3d20 [5, 6, 7]"])
    page.get_by_role("button", name="Copy for chat").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    line = page.evaluate("navigator.clipboard.readText()")
    assert line.startswith("check(bonus=3, dc=10): 3d20 [1, 12, 20] ")
    assert re.search(r"→ Total \*\*23\*\*.*Success", line)


def test_a_users_own_mechanics_and_roll_table(visit, small_site):
    page = visit((small_site / "rules.html").as_uri())
    duel, share = page.locator(".srd-panel:has(.srd-roller)").all()
    duel.get_by_role("button", name="Roll", exact=True).click()
    expect(duel.locator(".srd-latest")).to_contain_text("Blow needs a number")
    duel.get_by_role("spinbutton", name="blow").fill("3")
    duel.get_by_label("bold").check()
    load_dice(page, 2, 5, 6, 5)
    duel.get_by_role("button", name="Roll", exact=True).click()
    expect(duel.locator(".srd-outcome")).to_have_text("Wound Result 6.5")
    expect(duel.locator("del")).to_have_text("2")
    page.get_by_role("button", name="Roll 2d6").click()
    expect(page.locator("#table-weather .srd-lit")).to_have_text(["10-12", "Storm", "16.7%"])
    load_dice(page, 1)
    share.get_by_role("button", name="Roll", exact=True).click()
    expect(share.locator(".srd-latest")).to_have_text("These numbers cannot be rolled.")


def test_a_creature_is_rolled_up_and_set_against_another(visit, small_site):
    page = visit((small_site / "bestiary/леший.html").as_uri())
    load_dice(page, 5)
    page.get_by_role("button", name="Roll one up").click()
    assert page.locator(".srd-steps :is(dt, dd)").all_text_contents() == ["Might", "3"]
    page.get_by_role("link", name="Set against another").click()
    page.wait_for_load_state()
    first, second = page.locator("[data-side]").all()
    expect(first.get_by_label("Might")).to_have_value(re.compile("^[123]$"))
    expect(first.get_by_label("Weapon")).to_have_value("")  # it is rolled at each use
    first.get_by_label("Might").fill("10")
    second.get_by_label("Reacts").fill("河童")
    expect(second.get_by_label("Guard")).to_have_value("5")
    load_dice(page, *[2] * 40)
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator(".srd-outcome")).to_have_text("Wound Result 9")  # 2 + 10 + 2 - 5
    page.get_by_role("button", name="Swap").click()
    open_afresh(page)
    expect(first.get_by_label("Acts")).to_have_value("河童")


def test_the_bestiary_filters_and_sorts(visit, small_site):
    page = visit((small_site / "bestiary/index.html").as_uri())
    form = page.get_by_role("search", name="Bestiary")
    assert names(page) == ["Леший", ROOK, "גמד", "Loup-garou géant", "河童"]
    page.get_by_role("button", name="HD").click()
    assert names(page)[:2] == ["河童", "Loup-garou géant"]
    form.get_by_label("Tag").select_option("night")
    form.get_by_label("Name").fill("GEANT loup")
    open_afresh(page)
    assert names(page) == ["Loup-garou géant"]
    page.get_by_role("link", name="Loup-garou géant").click()
    page.get_by_role("link", name="night").click()
    expect(page.locator(".srd-count")).to_have_text("2 of 5")


def test_names_stay_text(visit, small_site):
    page = visit((small_site / "bestiary/index.html").as_uri())
    page.get_by_role("link", name=ROOK).click()
    expect(page).to_have_title(f'{ROOK} - Rooks & "Ravens" <i>')
    expect(page.locator("h1")).to_have_text(ROOK)
    expect(page.locator(".srd-notes dd")).to_have_text("<img src=x onerror=alert(3)>")
    page.goto((small_site / "rules.html").as_uri())
    assert page.title().startswith('Rules of Rooks & "Ravens" <i> </title>')


def test_without_javascript_the_tables_are_there(visit, shipped_site):
    page = visit((shipped_site / "gothic/charts.html").as_uri(), java_script_enabled=False)
    expect(page.locator("#table-full-chart tbody td")).to_have_count(24 * 24)
    expect(page.locator("#table-full-chart tbody td").first).to_be_visible()
    expect(page.locator("#table-full-chart form")).to_be_hidden()
    page.goto((shipped_site / "bestiary/index.html").as_uri())
    expect(page.get_by_role("link", name="Puma")).to_be_visible()


def test_no_chapter_scrolls_sideways_on_a_phone(visit, shipped_site, small_site):
    pages = [path for path in shipped_site.rglob("*.html") if path.parent.name != "bestiary"]
    pages += [shipped_site / "bestiary/index.html", *small_site.glob("bestiary/b*.html")]
    page = visit("about:blank")
    for path in pages:
        if path.name != "404.html":  # it is made to be served, from any depth
            page.goto(path.as_uri())
            assert page.evaluate(SIDEWAYS) == 0, path.name


@pytest.mark.parametrize(
    ("book", "path", "size", "scheme"),
    [
        ("shipped_site", "median/rules.html?dc-by-bonus.row=5&dc-by-bonus.column=4", *look)
        for look in (("phone", "dark"), ("desktop", "light"))
    ]
    + [
        ("shipped_site", "bestiary/index.html?first=puma&second=troll", "phone", "light"),
        ("shipped_site", "figures.html", "desktop", "dark"),
        ("small_site", "rules.html", "desktop", "light"),
        ("small_site", "bestiary/леший.html", "phone", "dark"),
    ],
)
def test_axe_finds_nothing(request, visit, served, book, path, size, scheme):
    address = f"{served(request.getfixturevalue(book))}/{path}"
    page = visit(address, size, color_scheme=scheme, reduced_motion="reduce")
    for button in page.locator("form .srd-main").all():
        button.click()
    # On a wide screen, Material leaves the sections of its menu without names.
    assert [each for each in axe_faults(page) if each[0] != "landmark-unique"] == []
