"""New fields and new collections."""

import codecs

import pytest
from browsers import axe_faults
from playwright.sync_api import expect
from support import eventually

PATH = "data/beasts.yaml"
CREATURES = "creatures:\n  - name: Wolf  # the usual\n"

expect.set_options(timeout=30_000)


@pytest.fixture
def editor(running):
    """With only the blank book's own data."""
    for path in (running.root / "data").glob("*.yaml"):
        if path.name != "game.yaml":
            path.unlink()
    return running


def add_field(editor, label, kind="roll", collection="creatures", status=200, **rest):
    wanted = {"collection": collection, "label": label, "kind": kind, **rest}
    return editor.post("entries/add-field", wanted, status)


def data_of(editor):
    return {path.name: path.read_bytes() for path in (editor.root / "data").glob("*.yaml")}


def test_every_kind_of_field_is_one_step_and_leaves_the_book_sound(editor):
    (editor.root / PATH).write_text(f"stats:\n  bite: d(sides)  # d6\n\n{CREATURES}", "utf-8")
    add_field(editor, "Sides")  # which must not hide the constant from `bite`
    add_field(editor, "Armour class", default="10", filter=True)
    add_field(editor, "Größe: #1", "text")
    add_field(editor, "Size", "choice", choices=["no", " Large ", "large", "", "a, b"])
    add_field(editor, "Flies", "switch")
    add_field(editor, "Friends", "entry", of="creatures", many=True)
    add_field(editor, "HD", "hit dice")
    add_field(editor, "d6", "list")
    before = data_of(editor)
    add_field(editor, "Attacks", "attacks")
    assert editor.text(PATH) == (
        "stats:\n  bite: d(sides)  # d6\n"
        "  sides_2: {label: Sides, optional: true}\n"
        "  armour_class: {filter: true, default: 10}\n"
        "  grosse_1: {label: 'Größe: #1', type: text}\n"
        "  size: {type: choice, choices: [no, Large, 'a, b'], optional: true}\n"
        "  flies: {default: false}\n"
        "  friends: {type: entry, many: true, of: creatures}\n"
        "  hd: {type: hit dice, optional: true}\n"
        "  stat_d6: {label: d6, type: list}\n"
        "  attacks:\n    type: list\n    fields:\n      damage: {default: 0, rolled: each use}\n"
        f"\n{CREATURES}"
    )
    assert editor.settled()["problems"] == []
    assert editor.post("project/undo") == "Add the field Attacks"
    assert data_of(editor) == before


def test_a_field_does_not_hide_what_a_fight_keeps_count_of(editor):
    fight = "fights:\n  brawl: {tracks: {hp: 3}, damage: d2}\n"
    (editor.root / PATH).write_text(fight, "utf-8")
    assert add_field(editor, "HP left", "text") == "hp_left_2"


@pytest.mark.parametrize(
    ("declared", "expected"),
    [
        ("  spells: {}\n", "  spells: {fields: {tier: {default: 1}}}\n"),
        ("  spells: {fields: {a: 2}}\n", "  spells: {fields: {a: 2, tier: {default: 1}}}\n"),
        ("  Spells:\n", "  Spells:\n    fields:\n      tier:\n        default: 1\n"),
        (
            "  - spells:\n      fields:\n        - a: 2\n",
            "  - spells:\n      fields:\n        - a: 2\n          tier: {default: 1}\n",
        ),
        ("  spells: &both {cards: true}\n  songs: *both\n", None),
        ("  spells, songs\n", None),
    ],
)
def test_a_field_joins_its_collection_however_that_is_written(editor, declared, expected):
    """Where None is `expected`, the file cannot take it, so a new one does."""
    (editor.root / PATH).write_text(f"collections:\n{declared}", "utf-8")
    add_field(editor, "Tier", collection="spells", default="1")
    assert editor.text(PATH) == f"collections:\n{expected or declared}"
    fields = editor.get("entries", collection="spells")["fields"]
    assert [each["default"] for each in fields if each["key"] == "tier"] == ["1"]


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le"), (b"", "cp1252")],
)
def test_a_file_keeps_its_encoding_and_line_endings(editor, mark, encoding):
    typed = "stats:\r\n  hp: 3  # café\r\n"
    (editor.root / PATH).write_bytes(mark + typed.encode(encoding))
    add_field(editor, "Épée", "text")
    typed += "  epee: {label: Épée, type: text}\r\n"
    assert (editor.root / PATH).read_bytes() == mark + typed.encode(encoding)


def test_what_would_harm_the_game_is_refused(editor):
    (editor.root / PATH).write_text(
        f"stats:\n  hp: {{label: Life, default: 3}}\n{CREATURES}", "utf-8"
    )
    before = data_of(editor)
    fields = {
        "already": [{"label": each} for each in ("HP", "life", "Tags", "Name", "Published")],
        "a letter": [{"label": "?!"}],
        "not a number": [{"label": "Speed", "default": "fast"}],
        "Type the choices": [{"label": "Size", "kind": "choice", "choices": [" "]}],
        "no collection": [{"label": "Sings", "kind": "entry", "of": "songs"}],
    }
    for words, cases in fields.items():
        for case in cases:
            assert words in add_field(editor, status=422, **case)["problems"][0]["message"], case
    for title in ("Creature", "Tables", "Sides", "Tests", "Encounter builder", "con", " "):
        [problem] = editor.post("entries/add-collection", {"title": title}, 422)["problems"]
        assert problem["message"].endswith(("Choose another name.", "Type one.")), title
    assert data_of(editor) == before


def test_a_blank_book_gets_spells_and_a_stat_with_no_yaml(editor, browse):
    eventually(lambda: len(editor.get("project/outline")["collections"]) == 1)
    before, page = data_of(editor), browse(editor)

    def press(name):
        page.get_by_role("button", name=name, exact=True).click()

    press("New collection")
    page.keyboard.type("Creatures\n")
    expect(page.get_by_role("dialog")).to_contain_text('The game has "Creatures" already')
    assert axe_faults(page) == []
    page.get_by_label("Name", exact=True).fill("Spells")
    page.get_by_label("Print them as cards").check()
    press("Add")
    to_import = page.get_by_role("link", name="import a file")
    expect(to_import).to_have_attribute("href", "#/import/spells")
    press("New spell")
    page.keyboard.type("Ember of the last hearth\n")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ember")
    press("New field")
    page.keyboard.type("Tier\n")
    expect(page.get_by_label("Tier")).to_be_focused()
    page.get_by_role("link", name="‹ Spells").click()
    expect(page.get_by_role("searchbox")).to_be_visible()
    press("New field")
    page.keyboard.type("School")
    page.get_by_label("What it holds").select_option("choice")
    expect(page.get_by_label("Default")).to_be_hidden()
    page.get_by_label("Choices").fill("Fire, Mind")
    assert axe_faults(page) == []
    press("Add")
    expect(page.locator('.ag-row [col-id="school"]')).to_be_focused()
    name = page.locator('.ag-row [col-id="name"]')
    assert name.evaluate("cell => cell.scrollWidth <= cell.clientWidth")
    assert editor.text("data/spells.yaml").partition("\n")[2] == (
        "collections:\n  spells:\n    title: Spells\n    cards: true\n    fields:\n"
        "      tier: {optional: true}\n"
        "      school: {type: choice, choices: [Fire, Mind], optional: true}\n\n"
        "spells:\n  - name: Ember of the last hearth\n"
    )
    assert "Spell cards" in [each["title"] for each in editor.get("publish")["outputs"]]
    for step in (
        "Add the field School",
        "Add the field Tier",
        "Add Ember",
        "Add the collection Spells",
    ):
        press("Undo")
        expect(page.locator("#toasts")).to_contain_text(f"Undone: {step}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Creatures")
    assert data_of(editor) == before
