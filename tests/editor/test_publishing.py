"""The buttons of the Publish view, and an entry's card."""

import zipfile
from io import BytesIO

import pytest
from browsers import axe_faults
from editing import editor_of, fetch
from pypdfium2 import PdfDocument
from srdgen.editor.outputs import make, outputs_of
from srdgen.problems import Mistake
from srdgen.project import OpenProject
from srdgen.publish.paper import documents
from support import edit, eventually, make_project

DATA = """\
stats: {hp: 3}
creatures: [{name: Rat}, {name: Bat, published: false}]
collections: {spells: {cards: true}}
spells: [Hush]
lists: {gear: [Rope]}
"""


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    with editor_of(make_project(tmp_path_factory.mktemp("game"), DATA)) as editor:
        yield editor


def finished(editor):
    return eventually(lambda: (now := editor.get("publish"))["making"] is None and now, 120)


def text_of(pdf):
    return "".join(page.get_textpage().get_text_range() for page in PdfDocument(pdf))


def test_every_pdf_of_the_book_is_offered(editor):
    project = OpenProject(editor.root)
    offered = {each.name for each in outputs_of(project.game)}
    assert offered == {"site", "zip", "rulebook.epub", *documents(project.book())}


def test_a_pdf_is_cancelled_and_then_made(editor, browse):
    page = browse(editor, "#/publish")
    page.get_by_role("button", name="Make: Rulebook").wait_for()
    editor.post("publish/make", {"name": "rulebook.pdf"})
    editor.post("publish/make", {"name": "site"}, status=422)
    editor.post("publish/cancel")
    assert "rulebook.pdf" not in finished(editor)["results"]
    page.get_by_role("button", name="Make: Rulebook").click()
    page.get_by_role("progressbar", name="Making: Rulebook").wait_for()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download: Rulebook").click()
    assert download.value.suggested_filename == "rulebook.pdf"
    assert "Rat" in text_of(download.value.path().read_bytes())
    assert axe_faults(page) == []


def test_the_zip_comes_with_the_site(editor):
    editor.post("publish/make", {"name": "zip"})
    results, book = finished(editor)["results"], editor.settled()["book"]
    names = zipfile.ZipFile(BytesIO(fetch(book + results["zip"]["address"])[1])).namelist()
    assert {"index.html", "rulebook.epub", "pdf/cards.pdf"} <= set(names)
    home = book + results["site"]["address"]
    assert b"Rat" in fetch(home.replace("index.html", "bestiary/rat.html"))[1]
    assert fetch(home.replace("index.html", "..%2Fmkdocs.yml"))[0] == 404


def test_one_card(editor, browse):
    editor.post("publish/card", {"collection": "creatures", "name": "Bat"}, status=422)
    page = browse(editor, "#/publish")
    page.evaluate(
        '() => { import("./views/publish/card.js").then((e) => e.printCard("spells", "Hush")) }'
    )
    address = page.get_by_role("link", name="Open to print").get_attribute("href")
    assert axe_faults(page) == []
    text = text_of(fetch(address)[1])
    assert "Hush" in text
    assert "Rat" not in text


def test_a_mistake_is_told_at_its_line(editor):
    edit(editor.root / "data/game.yaml", "{name: Rat}", "{name: Rat, hp: 2d}")
    editor.post("publish/make", {"name": "rulebook.epub"})
    result = finished(editor)["results"]["rulebook.epub"]
    edit(editor.root / "data/game.yaml", ", hp: 2d", "")
    assert not result["address"]
    assert [(each["path"], each["line"]) for each in result["problems"]] == [("data/game.yaml", 2)]


def test_nothing_is_written_outside_the_project(tmp_path):
    root = make_project(tmp_path / "game", DATA)
    edit(root / "mkdocs.yml", "site_name:", "site_dir: ../out\nsite_name:")
    with pytest.raises(Mistake, match="only inside the project"):
        make(root, 1, "site")
    assert [each.name for each in tmp_path.iterdir()] == ["game"]
