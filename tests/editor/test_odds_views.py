"""The calculator, the constants and "What changed", in a browser."""

import pytest
from browsers import axe_faults
from editing import button, editor_of, example
from playwright.sync_api import expect
from support import edit, eventually

GAME = "data/game.yaml"
MORE = """\
difficulties:
  dcs: {Easy: 5, Hard: 9}
claims:
  - {says: Most tests fail., holds: chance(test()) < 50%}
"""
SLOW = "count(chance(n + 200d100 > 9000) > 0 for n in 1..9000)"

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    root = example("blank", tmp_path_factory.mktemp("odds"))
    (root / "data/more.yaml").write_text(MORE, encoding="utf-8")
    (root / "templates/pages/index.md").write_text(
        '# Home\n\n{{ table("test-odds") }}\n\n{{ claims() }}\n', encoding="utf-8"
    )
    with editor_of(root) as editor:
        yield editor


def in_book(page):
    return page.frame_locator("iframe:not(.loading)")


def row_of(within, label):
    """The cells of a table's row."""
    return within.locator(f'tr:has(> :first-child:text-is("{label}")) > :not(:first-child)')


def test_a_constant_is_tried_put_back_and_kept(editor, browse):
    page, before = browse(editor, "#/constants"), editor.text(GAME)
    sides, banner = page.get_by_label("Sides", exact=True), page.locator("#trial")
    expect(sides).to_have_accessible_description("How many sides each of the two dice has.")
    sides.fill("8 +")
    expect(sides).to_have_attribute("aria-invalid", "true")
    sides.fill("7")
    sides.press("ArrowUp")
    expect(banner).to_contain_text("sides = 8")
    expect(row_of(in_book(page), "8").first).to_have_text("67%")
    page.get_by_role("tab", name="What changed").click()
    expect(page.locator(".changes .alarming")).to_contain_text("Most tests fail.")
    expect(page.locator(".changes.cells li").first).to_contain_text("→")
    assert axe_faults(page) == []
    page.locator(".changes .alarming button").click()
    expect(page.locator("#panel-page")).to_be_visible()
    assert editor.text(GAME) == before

    button(banner, "Put back").click()
    expect(sides).to_have_value("6")
    expect(row_of(in_book(page), "8").first).to_have_text("42%")

    sides.fill("10")
    page.get_by_label("Hard", exact=True).fill("11")
    page.reload()
    expect(banner).to_contain_text("dcs.hard = 11")
    expect(banner).to_contain_text("sides = 10")
    button(banner, "Keep all").click()
    expect(banner).to_be_hidden()
    assert editor.text(GAME) == before.replace("sides: 6", "sides: 10")
    assert editor.text("data/more.yaml") == MORE.replace("9", "11")
    button(page, "Undo").click()
    expect(sides).to_have_value("6")
    assert (editor.text(GAME), editor.text("data/more.yaml")) == (before, MORE)

    page.get_by_label("Author").fill("A: B")
    eventually(lambda: "author: 'A: B'" in editor.text(GAME))


def test_a_title_that_another_program_has_changed_is_not_overwritten(editor):
    setting = {"key": "title", "text": "Mine", "replaces": "An older title"}
    refusal = editor.post("constants/setting", setting, status=409)
    assert '"My Game"' in refusal["problems"][0]["message"]


def test_the_calculator_follows_typing_and_keeps_a_table(editor, browse):
    page = browse(editor, "#/calculator", color_scheme="dark")
    view = page.locator("#view")
    first, second = (view.get_by_label(f"Formula {n}", exact=True) for n in (1, 2))
    first.fill("2d(side)")
    expect(view.locator(".notice.error")).to_contain_text('Did you mean "sides"?')
    expect(view.locator("mark")).to_have_text("side")
    first.fill(SLOW)
    expect(view.get_by_text("Working…")).to_be_visible()
    second.fill("d4 + 1")
    expect(row_of(view, "2")).to_have_text(["25.0%"])
    expect(view.get_by_text("Working…")).to_be_visible()
    first.fill("2d(sides)")
    view.get_by_label("At least").check()
    page.reload()
    expect(row_of(view, "4")).to_have_text(["91.7%", "50.0%"])
    expect(view).to_contain_text("Average 7, spread (standard deviation) 2.42.")
    assert axe_faults(page) == []

    text = editor.text("templates/pages/index.md")
    button(view, "Keep as a table…").click()
    page.get_by_label("Title", exact=True).fill("Two ways")
    page.keyboard.press("Enter")
    kept = in_book(page).locator("#table-two-ways")
    expect(row_of(kept, "4")).to_have_text(["91.7%", "50.0%"])
    expect(kept).to_be_in_viewport()

    edit(editor.root / GAME, "sides: 6", "sides: 4")  # as another program would
    expect(row_of(view, "4")).to_have_text(["81.3%", "50.0%"])
    page.get_by_role("tab", name="What changed").click()
    expect(page.locator(".changes.cells", has_text="Two ways")).to_contain_text("58.3%→18.8%")

    editor.post("project/undo")
    assert not (editor.root / "data/tables.yaml").exists()
    assert editor.text("templates/pages/index.md") == text
