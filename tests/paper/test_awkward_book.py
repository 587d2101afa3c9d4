"""Nothing is lost or clipped in a book that is made to be hard to lay out."""

import re
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest
from reading_back import MM, letters, pages, row_lines, squeezed, text
from srdgen.project import OpenProject
from srdgen.publish.paper import documents, shared_tables, write_all
from srdgen.publish.typesetting import memory


@pytest.mark.parametrize("name", ["tables", "screen", "rulebook"])
def test_all_text_keeps_clear_of_the_edges(awkward, name):
    for page in pypdfium2.PdfDocument(awkward[1] / f"{name}.pdf"):
        width, height = page.get_size()
        for letter in letters(page):
            left, bottom, right, top = letter.box
            assert min(left, bottom, width - right, height - top) > 7 * MM, letter


def test_no_text_crosses_the_frame_of_a_card(awkward):
    for page in pypdfium2.PdfDocument(awkward[1] / "cards.pdf"):
        for letter in letters(page):
            for x, y in (letter.box[:2], letter.box[2:]):
                assert 3 < (x / MM - 11.25) % 63 < 60, letter
                assert 3 < (y / MM - 17) % 88 < 85, letter


@pytest.mark.parametrize("name", ["tables", "rulebook"])
def test_a_huge_table_splits_with_its_headings_repeated(awkward, name):
    book, folder, _ = awkward
    table, printed = book.tables["huge"], pages(folder / f"{name}.pdf")
    for start in range(0, 72, 18):
        headings = " ".join(table.columns[start : start + 18])
        for row in row_lines(table, start, start + 18):
            assert any(row in page and headings in page for page in printed), row


def test_a_long_table_runs_on(awkward):
    book, folder, _ = awkward
    printed = [page for page in pages(folder / "tables.pdf") if "Square" in page]
    assert len(printed) > 1
    assert all(row in " ".join(printed) for row in row_lines(book.tables["long"]))
    assert "300 90000 300 The note comes last." in printed[-1]


def test_a_plot_is_printed_with_its_table(awkward):
    page = next(page for page in pages(awkward[1] / "tables.pdf") if "Bars" in page)
    assert "20%" in page  # on its axis
    assert "7 16.7% 8.3%" in page


@pytest.mark.parametrize("name", ["cards", "rulebook", "booklet"])
def test_long_names_and_descriptions_are_whole(awkward, name):
    book, folder, _ = awkward
    printed = text(folder / f"{name}.pdf")
    assert sorted(map(int, re.findall(r"word(\d+)", printed))) == list(range(2000))
    for entry in book.creatures:
        if entry.name != "גמד":  # PDFium gives it in the order that it is drawn
            assert squeezed(entry.name).replace("-", "") in squeezed(printed).replace("-", "")


def test_a_further_card_says_whose_it_is(awkward):
    assert text(awkward[1] / "cards.pdf").count("Bore (continued)") > 10


@pytest.mark.parametrize(
    "words",
    [
        '#panic("no") <script>x</script> \\u{41} @label // not a comment',
        '#panic("typed") $x$ @home',
        "½ ≈ − × – ≥ ≤ → ★",
        *("1. First • inner", "Term What it means.", "with one inside.", "The footnote's own"),
        *("A warning with a table. Left Middle Right", "or be lost: END", "The butler did it."),
        *("Spanning Third", "e f extra", "no headings", "Only headings", "unknown tag no link"),
        *("stray words", "Deep down", "A caption"),
        *("No longer holds", "These hit dice give no odds.", "Text before any heading"),
    ],
)
def test_the_rulebook_has(awkward, words):
    assert squeezed(words) in squeezed(text(awkward[1] / "rulebook.pdf"))


@pytest.mark.parametrize(
    "words", ["hidden", "Web only", "Deeper still", "Only a roller", "→ Roll", "[TOC]", "↩"]
)
def test_the_rulebook_leaves_out(awkward, words):
    assert words not in text(awkward[1] / "rulebook.pdf")


@pytest.mark.parametrize(
    ("link", "target"), [("the huge table", "A table of 72"), ("a marked spot", "A marked spot")]
)
def test_a_cross_reference_names_its_page(awkward, link, target):
    printed = pages(awkward[1] / "rulebook.pdf")
    number = int(re.search(rf"{link} \(p\. (\d+)\)", printed[2])[1])
    assert target in printed[number - 1]


def test_an_overfull_screen_runs_on_with_a_warning(awkward):
    _, folder, (warning,) = awkward
    assert "does not fit on one page" in warning.message
    assert "Too much" in warning.place.quoted()[0]
    assert "takes the roof off" in pages(folder / "screen.pdf")[-1]


def test_a_large_bestiary_reads_the_same_with_shared_tables(game, monkeypatch):
    book = OpenProject(Path()).book()
    write_all(book, Path(), Path("few"))
    monkeypatch.setattr(shared_tables, "MANY_CREATURES", 1)
    monkeypatch.setattr(memory, "IN_ONE_RUN", 1)
    write_all(book, Path(), Path("many"))
    for name in ("cards.pdf", "rulebook.pdf"):
        assert "Hits n 1 2 Chance 50.0% 0.0%" in text(f"many/{name}")
        assert text(f"many/{name}") == text(f"few/{name}")
        assert Path("many", name).read_bytes() != Path("few", name).read_bytes()


def test_a_book_has_only_the_documents_that_it_can_fill(game):
    game("data/game.yaml", "game: {title: Bare}")
    book = replace(OpenProject(Path()).book(), language="he")
    write_all(book, Path(), Path("pdf"))
    assert documents(book) == ["rulebook.pdf", "booklet.pdf"]
    assert {path.name for path in Path("pdf").iterdir()} == set(documents(book))
    assert "Hello" in text("pdf/booklet.pdf")


@pytest.mark.parametrize(("language", "is_right_to_left"), [("ckb", True), ("ar-Latn", False)])
def test_paper_runs_in_the_same_direction_as_the_site(game, pdf, language, is_right_to_left):
    game("data/game.yaml", f"game: {{title: Bare, language: {language}}}")
    assert pdf("booklet").exit_code == 0
    outside = pypdfium2.PdfDocument("booklet.pdf")[0]
    title = next(letter for letter in letters(outside) if letter.text == "B")
    assert (title.box[0] < outside.get_width() / 2) == is_right_to_left
    assert pdf("rulebook").exit_code == 0
    page = pypdfium2.PdfDocument("rulebook.pdf")[2]
    hello = next(letter for letter in letters(page) if letter.text == "H")
    assert (hello.box[0] > page.get_width() / 2) == is_right_to_left


def test_a_thick_booklet_comes_in_gatherings(game, pdf):
    game("templates/pages/index.md", "# Start\n\n" + "Line.\n\n" * 2200)
    pdf("booklet")
    numbers = [re.findall(r"\b\d+\b", side) for side in pages("booklet.pdf")[2:]]
    middles = [side for side in numbers if len(side) == 2 and int(side[0]) + 1 == int(side[1])]
    assert len(numbers) > 32
    assert len(middles) == 2
