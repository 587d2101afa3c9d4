"""Starting a game, and then importing, pasting and renaming in it, as a new user would."""

import pytest
from browsers import axe_faults
from editing import editor_of, fetch
from srdgen.read.project import read_game
from support import eventually, run

MARSH = (
    "Beast;Guts;Lair\nMarsh hag;9;a sunken mill\nLeech;2;any pool\nEel;1d6;under [[Marsh hag]]\n"
)


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    """It has no project until the first test starts one."""
    folder = tmp_path_factory.mktemp("games")
    (folder / "fen-war-1").mkdir()
    with editor_of(folder) as editor:
        yield editor


@pytest.fixture
def game(editor):
    """The editor with a blank game, to which it is taken back afterwards."""
    if not editor.get("project/state")["project"]:
        editor.post("start/new", {"example": "blank", "title": "Fen: war #1"})
    editor.root = type(editor.root)(editor.get("project/state")["project"]["folder"])
    before = data_of(editor)
    yield editor
    while editor.get("project/state")["project"]["undo"]:
        editor.post("project/undo")
    assert data_of(editor) == before


def data_of(editor):
    return {path: path.read_bytes() for path in (editor.root / "data").rglob("*") if path.is_file()}


def creatures(editor):
    return {each.name: each for each in read_game(editor.root).game.creatures}


def uploaded(editor, name, text, status=200):
    address = f"{editor.url}api/import/upload?batch=0123abcd&name={name}"
    found = fetch(address, text.encode(), Content_Type="application/octet-stream")
    assert found[0] == status, found[1]
    return {"batch": "0123abcd", "name": name, "choices": {}}


def test_a_game_starts_in_a_new_folder(editor, browse):
    editor.post("start/new", {"example": "blank", "title": " "}, status=422)
    editor.post("start/open", {"name": "fen-war-1"}, status=422)
    page = browse(editor)
    page.get_by_label("What is your game called?").fill("Fen: war #1")
    page.get_by_label("A blank book").check()
    assert axe_faults(page) == []
    page.keyboard.press("Enter")
    page.locator("#game-title", has_text="Fen: war #1").wait_for()
    assert sorted(each.name for each in editor.root.iterdir()) == ["fen-war-1", "fen-war-1-2"]
    assert list((editor.root / "fen-war-1").iterdir()) == []
    editor.post("start/new", {"example": "blank", "title": "Another"}, status=422)


def test_a_file_is_shown_and_changed_before_it_is_written(game, browse):
    before, page = data_of(game), browse(game, "#/import")
    file = {"name": "marsh.csv", "mimeType": "text/csv", "buffer": MARSH.encode()}
    page.locator("input[type=file]").first.set_input_files(file)
    page.get_by_text("the column that holds the names").wait_for()
    page.get_by_label("Beast goes to").select_option("Name")
    page.get_by_role("button", name="Add 3 creatures").wait_for()
    assert "New field: a number" in page.get_by_label("Guts goes to").inner_text()
    page.get_by_label("Lair goes to").select_option("Description")
    page.get_by_role("columnheader", name="Description").wait_for()
    assert axe_faults(page) == []
    assert data_of(game) == before
    page.get_by_role("button", name="Add 3 creatures").click()
    leech = eventually(lambda: creatures(game).get("Leech"))
    assert (leech.values["guts"].text, leech.description) == ("2", "any pool")
    page.get_by_text("Added 3 creatures").wait_for()
    assert "up to date" in run("import", "--update", "--project", game.root).output
    assert game.post("project/undo") == "Import marsh.csv"
    assert [each.name for each in (game.root / "data").iterdir()] == ["game.yaml"]
    assert data_of(game) == before


def test_rows_are_pasted_with_or_without_headings(game, browse):
    page = browse(game, "#/import")
    page.get_by_text("Drop a file").wait_for()
    paste = """text => { import("./views/import/paste.js").then(
        (view) => view.pasteRows("creatures", text)) }"""
    page.evaluate(paste, "Name\tHP\r\nRat\t2\r\nBat\t1\r\n")
    page.get_by_role("button", name="Add 2 creatures").click()
    page.get_by_text("Added 2 creatures").wait_for()
    page.evaluate(paste, 'Cat, wild\t3\t\t"Two\nlines"')
    add = page.get_by_role("button", name="Add 1 creature")
    add.wait_for()
    assert not page.get_by_label("The first row has headings").is_checked()
    assert axe_faults(page) == []
    add.click()
    cat = eventually(lambda: creatures(game).get("Cat, wild"))
    assert (cat.values["hp"].text, cat.description.split()) == ("3", ["Two", "lines"])
    assert list(creatures(game)) == ["Cat, wild", "Rat", "Bat"]
    assert not list((game.root / "data").rglob("*.json"))


def test_a_rename_is_one_step_and_says_what_followed(game, browse):
    wanted = uploaded(game, "marsh.csv", MARSH.replace("Beast", "Name"))
    game.post("import/write", wanted)
    before, page = data_of(game), browse(game, "#/import")
    page.get_by_text("Drop a file").wait_for()
    rename = """import("./views/rename.js").then(
        (view) => view.renameEntry("creatures", "Marsh hag", " Crone "))"""
    assert page.evaluate(rename) == "Crone"
    page.get_by_text("Updated 1 link, in data/creatures/marsh.yaml.").wait_for()
    assert "under [[Crone]]" in game.text("data/creatures/marsh.yaml")
    assert game.post("project/undo") == "Rename Marsh hag to Crone"
    assert data_of(game) == before


def test_tables_are_known_for_what_they_are(game):
    wanted = uploaded(game, "sky.md", "## Weather (d6)\n| 1-3 | 4-6 |\n|---|---|\n| Rain | Sun |\n")
    [sample] = game.post("import/preview", wanted)["outline"]["samples"]
    assert sample["rows"] == [["1-3", "Rain"], ["4-6", "Sun"]]
    assert game.post("import/write", wanted)["target"] == "data/roll-tables/sky.yaml"
    assert "weather" in read_game(game.root).game.keyed_tables
    game.post("import/write", wanted, status=422)


def test_a_new_field_can_be_given_its_type(game):
    wanted = uploaded(game, "marsh.csv", MARSH)
    wanted["choices"] = {"accept_fields": False, "asked": {"Beast": "name", "Guts": "new:text"}}
    columns = game.post("import/write", wanted)["columns"]
    assert [each["goes_to"]["value"] for each in columns] == ["name", "new:text", "notes"]
    fields = read_game(game.root).game.creatures.fields
    assert {name: each.type.name for name, each in fields.items()} == {"guts": "text"}
    assert "up to date" in run("import", "--update", "--project", game.root).output


def test_a_bad_file_is_told_by_its_own_name(game):
    wanted = uploaded(game, "broken.json", '[{"name": "Rat",\n')
    [problem] = game.post("import/preview", wanted)["problems"]
    assert (problem["severity"], problem["path"]) == ("error", "broken.json")
    game.post("import/write", wanted, status=422)
    uploaded(game, "../../../mkdocs.yml", "site_name: Gone", status=422)


def test_a_new_collection_is_named_in_plain_words(game):
    assert game.get("import/new-collection", title="Potions & brews") == "potions_brews"
    wanted = uploaded(game, "marsh.csv", MARSH) | {"choices": {"into": "tables"}}
    [problem] = game.post("import/preview", wanted, status=422)["problems"]
    assert problem["message"].startswith('"tables" already has a meaning')
