"""The grid of entries and an entry's form, in a browser."""

import re
from io import BytesIO

import pytest
from browsers import axe_faults
from editing import button
from PIL import Image
from playwright.sync_api import expect
from support import edit, eventually

PATH = "data/beasts.yaml"
BEASTS = """\
collections:
  spells: {}
stats:
  hd: {label: HD, type: hit dice}
  level: 1
  grit: 3 * level
  size: {type: choice, choices: [Small, Large], optional: true}
  knows: {type: entry, of: spells, many: true}
  attacks: {type: list, fields: {damage: d4, blast: false}}
spells:
  Hush: Nobody can speak.
creatures:
  - name: Wolf  # the usual
    hd: 10
    level: 2
    knows: [Hush]
    attacks: bite (d6) or howl (d4, blast)
  - &rat {name: Rat, hd: 1/2}
  - {<<: *rat, name: Rat king, hd: 2, description: "Eats a [[Wolf]]."}
"""

expect.set_options(timeout=30_000)


@pytest.fixture
def editor(running):
    def is_read():
        listed = running.get("entries", collection="creatures")["entries"]
        return [each["values"].get("level") for each in listed] == ["2", None, None]

    revision = running.get("project/state")["project"]["revision"]
    (running.root / PATH).write_text(BEASTS, encoding="utf-8")
    eventually(lambda: running.get("project/state")["project"]["revision"] > revision and is_read())
    return running


def field(within, label):
    return within.get_by_label(label, exact=True)


def cell(page, name, column):
    return page.locator(f'[row-id="{name}"] [col-id="{column}"]')


def type_in_turn(page, first, *others):
    """Tab leads from each control to the next."""
    page.keyboard.type(first)
    for text in others:
        page.keyboard.press("Tab")
        page.keyboard.type(text)


def comes_to_hold(editor, text):
    eventually(lambda: text in editor.text(PATH))


def test_a_new_creature_is_filled_in_given_a_picture_and_printed(editor, browse):
    page = browse(editor)
    button(page, "New creature").click()
    type_in_turn(page, "Marsh hag", "4+1\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Marsh hag")
    expect(field(page, "HD")).to_be_focused()
    field(page, "Level").fill("4")
    expect(field(page, "Grit")).to_have_accessible_description("Default, which comes to 12")
    field(page, "Size").select_option("Large")
    field(page, "Knows").press_sequentially("Hush\n")
    field(page, "Tags").press_sequentially("fey,no")
    button(page, "Add to Attacks").click()
    type_in_turn(page, "Hook", "d8", " ")
    field(page, "Description").fill("Says: no.\n# Teeth")
    picture = BytesIO()
    Image.new("RGB", (60, 40), "green").save(picture, "PNG")
    chosen = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}
    page.locator("[type=file]").set_input_files({**chosen, "buffer": b"no picture"})
    expect(page.locator("#toasts")).to_contain_text("Save it again as PNG")
    page.locator("[type=file]").set_input_files(chosen)
    expect(page.get_by_alt_text("The picture of Marsh hag")).to_have_js_property("naturalWidth", 60)
    assert editor.text(PATH).removeprefix(BEASTS) == (
        "  - name: Marsh hag\n    hd: 4+1\n    level: 4\n    size: Large\n    knows: [Hush]\n"
        "    attacks:\n    - name: Hook\n      damage: d8\n      blast: true\n    tags: [fey, no]\n"
        "    description: |-\n      Says: no.\n      # Teeth\n    image: art/marsh-hag.png\n"
    )
    expect(page.frame_locator("iframe:not(.loading)").locator("article")).to_contain_text("Hook")
    assert axe_faults(page) == []
    button(page, "Print card").click()
    expect(page.get_by_alt_text("The card for Marsh hag")).to_be_visible(timeout=90_000)


def test_the_grid_is_sorted_searched_edited_and_pasted_into(editor, browse):
    page = browse(editor, "#/entries/creatures")
    names = page.locator('.ag-row [col-id="name"]')
    expect(cell(page, "Wolf", "grit")).to_have_text("6")
    page.get_by_role("columnheader", name="HD").click()
    expect(names).to_have_text(["Rat", "Rat king", "Wolf"])
    cell(page, "Wolf", "hd").click()
    page.keyboard.press("ArrowRight")
    page.keyboard.type("2d\n", delay=50)
    comes_to_hold(editor, "level: 2d\n")
    expect(cell(page, "Wolf", "level")).to_have_class(re.compile("has-error"))
    assert axe_faults(page) == []
    button(page, "Undo").click()
    expect(cell(page, "Wolf", "level")).to_have_text("2")
    assert editor.text(PATH) == BEASTS

    page.get_by_role("searchbox").fill("howl")
    expect(names).to_have_text(["Wolf"])
    page.get_by_role("searchbox").fill("")
    button(page, "Paste rows").click()
    field(page, "Rows").fill("Elk\t3\nOwl\t1")
    button(page, "Next").click()
    page.get_by_role("button", name="Add 2").click()
    expect(names).to_have_text(["Rat", "Owl", "Rat king", "Elk", "Wolf"])
    button(page, "Undo").click()
    expect(names).to_have_count(3)
    cell(page, "Wolf", "hd").click()
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("Enter")
    expect(field(page, "HD")).to_have_value("10")


def test_a_problem_leads_to_its_field_which_gives_advice_for_a_form(editor, browse):
    edit(editor.root / PATH, "level: 2", "level: very high")
    page = browse(editor, "#/entries/spells")
    page.get_by_role("tab", name="Problems").click()
    problem = page.get_by_role("tabpanel").locator(".notice", has_text="very high")
    problem.get_by_role("link", name="Open Wolf").click()
    expect(field(page, "Level")).to_be_focused()
    expect(field(page, "Level")).to_have_accessible_description(re.compile("Put words in a note"))
    pasted = {"collection": "spells", "name": "Hush", "new_name": "Still\x02\x0cness"}
    assert editor.post("rename", pasted)["name"] == "Still ness"


def test_an_entry_is_renamed_copied_and_deleted(editor, browse):
    page = browse(editor, "#/entries/creatures/Wolf")
    title = page.get_by_role("heading", level=1)
    button(page, "Split into items").click()
    comes_to_hold(editor, "- bite (d6)\n")
    button(page, "Rename").click()
    field(page.get_by_role("dialog"), "Name").fill("Warg")
    page.keyboard.press("Enter")
    expect(title).to_have_text("Warg")
    assert "[[Warg]]" in editor.text(PATH)
    button(page, "Undo").click()
    expect(title).to_have_text("Wolf")
    button(page, "Delete").click()
    expect(page.get_by_role("dialog")).to_contain_text("Eats a [[Wolf]].")
    button(page, "Cancel").click()
    before = editor.text(PATH)
    button(page, "Copy").click()
    button(page.get_by_role("dialog"), "Copy").click()
    expect(title).to_have_text("Wolf 2")
    expect(field(page, "HD")).to_have_value("10")
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(title).to_have_text("Creatures")
    assert editor.text(PATH) == before
    offer = button(page.locator("#toasts"), "Undo")
    expect(offer).to_be_visible()
    editor.post("entries/add", {"collection": "spells", "name": "Ember", "values": {}})
    expect(offer).to_be_hidden(timeout=5000)  # or it would take back the wrong step
    page.get_by_role("link", name="Rat", exact=True).click()
    expect(field(page, "HD")).not_to_be_editable()
    link = page.get_by_role("link", name="Change it under Rules").first
    expect(link).to_have_attribute("href", re.compile(r"#/rules/data/beasts.yaml\?line=\d+"))


def test_typing_outlasts_a_stop_a_reload_and_a_mistake_and_overwrites_nothing(editor, browse):
    page = browse(editor, "#/entries/creatures/Wolf")
    page.route("**/entries/save", lambda route: route.abort())
    field(page, "HD").fill("11")
    field(page, "Description").fill("Grey.")
    page.reload()
    expect(field(page, "Description")).to_have_value("Grey.")
    edit(editor.root / PATH, "hd: 10\n    level: 2", "hd: 12\n    level: 2d")
    expect(field(page, "Level")).to_have_value("2d")
    expect(field(page, "Level")).to_have_accessible_description(re.compile('"d" is left over'))
    edit(editor.root / PATH, "level: 2d", "level: [")
    expect(page.get_by_text("Its file has a mistake.")).to_be_visible()
    page.unroute("**/entries/save")
    field(page, "Description").fill("Grey. ")
    expect(page.get_by_text("Mend this first").first).to_be_visible()
    edit(editor.root / PATH, "level: [", "level: 5")
    comes_to_hold(editor, "description: Grey.\n")
    expect(page.locator('[data-key="hd"] blockquote')).to_have_text("12")
    expect(field(page, "Description")).to_have_value("Grey. ")
    assert "hd: 12\n    level: 5" in editor.text(PATH)
    button(page, "Use mine").click()
    comes_to_hold(editor, "hd: 11\n    level: 5")
    expect(page.locator("#saved")).to_have_text("Saved")
