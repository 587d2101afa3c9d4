"""Rules and Pages, in a browser."""

from io import BytesIO

import pytest
from browsers import axe_faults
from editing import editor_of, example
from PIL import Image
from playwright.sync_api import expect
from support import edit, eventually

GAME = "data/game.yaml"
SYNC = "**/texts/sync"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    root = example("blank", tmp_path_factory.mktemp("texts"))
    (root / "templates/pages/index.md").write_text("# Home\n\nSee [[odds]].\n", encoding="utf-8")
    (root / "templates/pages/odds.md").write_text(
        '# Odds\n\n{{ table("test-odds") }}\n', encoding="utf-8"
    )
    with editor_of(root) as editor:
        yield editor


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).last


def in_book(page):
    return page.frame_locator("iframe:not(.loading)")


def complete(page, typed, name):
    page.keyboard.type(typed)
    expect(page.locator("[aria-selected=true] .cm-completionLabel")).to_have_text(name)
    page.wait_for_timeout(100)  # a list ignores keys for a moment after it opens
    page.keyboard.press("Enter")


def type_at_end_of(page, line, text):
    page.locator(".cm-line", has_text=line).click()
    page.keyboard.press("End")
    page.keyboard.type(text)


def test_a_rule_is_found_completed_and_checked_beside_its_page(editor, browse):
    page, before = browse(editor, "#/rules"), editor.text(GAME)
    page.get_by_role("combobox").fill("test odds")
    expect(page.get_by_role("option")).to_contain_text("test-odds")
    assert axe_faults(page) == []
    page.keyboard.press("Enter")
    expect(in_book(page).locator("#table-test-odds")).to_be_visible()
    expect(page.locator(".code-rule").first).to_have_text("test")

    type_at_end_of(page, "digits: 0", "\n")
    complete(page, "no", "note")
    complete(page, "Mean {aver", "average")
    page.keyboard.type("2d(side")
    page.keyboard.press("Escape")
    expect(page.locator(".line-note")).to_contain_text('Did you mean "sides"?')
    expect(page.locator(".underlined")).to_have_text("side")
    expect(page.get_by_role("textbox", name="game.yaml")).to_be_focused()
    assert axe_faults(page) == []
    page.keyboard.type("s")
    expect(page.locator(".line-note")).to_have_count(0)
    expect(in_book(page).get_by_text("Mean 7")).to_be_visible()
    note = "digits: 0\n    note: Mean {average(2d(sides))}"
    assert editor.text(GAME) == before.replace("digits: 0", note)
    page.keyboard.press("Tab")
    expect(button(page, "Rename")).to_be_focused()


def test_typing_outlasts_a_reload_and_is_merged_with_another_programs(editor, browse):
    file = editor.root / "data/more.yaml"
    file.write_text("constants:\n  one: 1\n  two: 2\n", encoding="utf-8")
    page = browse(editor, "#/rules/data/more.yaml", color_scheme="dark")
    text = page.get_by_role("textbox", name="more.yaml")
    expect(text).to_be_focused()
    edit(file, "two: 2", "two: 20")
    expect(text).to_contain_text("two: 20")

    page.route(SYNC, lambda route: route.abort())
    type_at_end_of(page, "one", "1")
    edit(file, "two: 20", "two: 200")
    page.reload()
    expect(text).to_contain_text("one: 11")
    page.unroute(SYNC)
    page.keyboard.press("Control+s")
    expect(text).to_contain_text("two: 200")
    assert editor.text("data/more.yaml") == "constants:\n  one: 11\n  two: 200\n"

    page.route(SYNC, lambda route: route.abort())
    type_at_end_of(page, "two", "1")
    edit(file, "two: 200", "two: 5")
    page.unroute(SYNC)
    page.keyboard.press("Control+s")
    expect(page.locator(".clashes pre")).to_have_text(["two: 2001", "two: 5"])
    assert "two: 5" in editor.text("data/more.yaml")
    assert axe_faults(page) == []
    button(page, "Use mine").click()
    expect(page.locator("#saved")).to_have_text("Saved")
    assert "two: 2001" in editor.text("data/more.yaml")

    file.unlink()
    button(page, "Put it back").click()
    eventually(file.exists)


def test_a_page_is_added_written_renamed_and_deleted(editor, browse):
    page = browse(editor, "#/pages")
    button(page, "New page").click()
    page.get_by_label("Name", exact=True).fill("lore/magic")
    page.keyboard.press("Enter")
    expect(page.locator(".code-heading")).to_have_text("# Magic")
    expect(in_book(page).locator("h1")).to_contain_text("Magic")
    complete(page, "See [[od", "Odds")
    complete(page, ".\n\n{{ mec", "mechanic")
    complete(page, "", "test")
    Image.new("RGB", (8, 8), "teal").save(picture := BytesIO(), "png")
    chosen = {"name": "Old map.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    page.locator("input[type=file]").set_input_files(chosen)
    expect(in_book(page).get_by_alt_text("Old map")).to_have_js_property("naturalWidth", 8)
    written = editor.text("templates/pages/lore/magic.md")
    assert written.startswith(
        '# Magic\n\nSee [[Odds]].\n\n{{ mechanic("test") }}\n\n![Old map](../'
    )

    button(page, "Rename").click()
    page.get_by_label("Name", exact=True).fill("lore/spells")
    page.keyboard.press("Enter")
    expect(page.locator("#view h1")).to_have_text("Pages / lore/spells.md")
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.locator(".files .name")).to_have_text(["index.md", "odds.md"])
    button(page, "Undo").click()
    expect(page.get_by_role("link", name="lore/spells.md")).to_be_visible()
    assert editor.text("templates/pages/lore/spells.md") == written
