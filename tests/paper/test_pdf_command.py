"""`srdgen pdf`."""

import re
import shlex
from pathlib import Path

import pypdfium2
import pytest
from reading_back import text

REPOSITORY = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("arguments", "file", "has", "lacks"),
    [
        ([], "tables.pdf", ["Sums", "Squares"], "Rook"),
        (["sums"], "sums.pdf", ["3 301 302 303"], "Squares"),
        (["squares", "sums", "-o", "both"], "both.pdf", ["13 169", "Sums"], "Rook"),
        (["cards"], "cards.pdf", ["Rook", "Cave bear"], "Sums"),
        (["CAVE BEAR"], "cave-bear.pdf", ["Cave bear HD 5 Strength 5d6", "Hits"], "Rook"),
        (["rulebook.pdf", "-o", "data"], "data/rulebook.pdf", ["Hello.", "Rook"], "Sums"),
    ],
)
def test_it_prints_what_is_chosen(pdf, arguments, file, has, lacks):
    result = pdf(*arguments)
    assert result.output == f"Wrote {Path(file)}.\n"
    assert all(words in text(file) for words in has)
    assert lacks not in text(file)


def test_a_creature_named_twice_gets_two_cards(pdf):
    pdf("rook", "rook", "--paper", "Letter")
    assert text("cards.pdf").count("Rook") == 2
    assert pypdfium2.PdfDocument("cards.pdf")[0].get_size() == (612, 792)


def test_a_table_wins_over_a_document_of_its_name(game, pdf):
    game("data/more.yaml", "lists: {cards: [{Suit: Cups}]}")
    pdf("cards")
    assert "Cups" in text("cards.pdf")


def test_a_chosen_table_needs_no_other_table_or_page(game, pdf):
    game("data/more.yaml", "tables: {bad: {rows: n in 0..1, columns: {A: 1 / n}}}")
    game("templates/pages/index.md", "{{ missing }}")
    assert pdf("sums").exit_code == 0
    assert pdf().exit_code == 1


def test_strict_stops_at_a_warning(game, pdf):
    game("data/more.yaml", "claims: [{says: Wrong., holds: 1 == 2}]")
    assert pdf("rulebook", "--strict").exit_code == 1
    assert not Path("rulebook.pdf").exists()


@pytest.mark.parametrize(
    ("arguments", "code", "told"),
    [
        (["sumz"], 1, 'Did you mean "sums"?'),
        (["hits"], 1, "Name a creature"),
        (["screen"], 1, "This game has no screens."),
        (["sums", "rook"], 2, "separate PDFs"),
        (["rulebook", "cards"], 2, "one at a time"),
        (["-o", "data/game.yaml"], 1, "is not a PDF"),
        (["-o", "nowhere/a.pdf"], 1, 'There is no folder "nowhere"'),
    ],
)
def test_a_wrong_call_says_what_to_do(pdf, arguments, code, told):
    result = pdf(*arguments)
    assert (result.exit_code, told in result.stderr) == (code, True)
    assert not list(Path().glob("*.pdf"))


def test_a_read_only_file_is_left_alone(game, pdf):
    game("sums.pdf", "old")
    Path("sums.pdf").chmod(0o444)
    assert "is read-only" in pdf("sums").stderr
    assert Path("sums.pdf").read_bytes() == b"old"


def test_a_file_that_is_open_in_a_viewer_is_left_whole(game, pdf, monkeypatch):
    def as_on_windows(*_):
        raise PermissionError(13, "Access is denied")

    game("sums.pdf", "old")
    before = set(Path().iterdir())
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert '"sums.pdf" is open in another program' in pdf("sums").stderr
    assert Path("sums.pdf").read_bytes() == b"old"
    assert set(Path().iterdir()) - before <= {Path(".srdgen")}


def test_the_manual_s_examples_run(pdf):
    manual = (REPOSITORY / "docs/printing.md").read_text(encoding="utf-8")
    examples = re.findall(r"^srdgen pdf (.+?) +# (\S+\.pdf)", manual, re.MULTILINE)
    assert len(examples) >= 3
    for arguments, file in examples:
        assert pdf(*shlex.split(arguments), "--project", str(REPOSITORY)).exit_code == 0
        assert Path(file).is_file()
