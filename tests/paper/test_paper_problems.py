"""Characters and theme files that cannot be printed."""

import io
from pathlib import Path
from socketserver import TCPServer
from threading import Thread

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reading_back import text
from srdgen.project import OpenProject
from srdgen.publish.paper import paper_problems, shared_tables
from srdgen.shipped import SHIPPED
from support import link

KAPPA = "creatures:\n  - name: Kappa\n    hd: 2\n    description: Or 河童.\n"
CURSED = "creatures:\n- {name: Hex, hd: 1, notes: {A: curse}}"


def problems(**options):
    return paper_problems(OpenProject(Path()).book(), Path(), **options)


def font_of_triangles(characters):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 700))
    pen.lineTo((900, 0))
    pen.closePath()
    names = {ord(each): f"uni{ord(each):X}" for each in characters}
    glyphs = dict.fromkeys([".notdef", *names.values()], pen.glyph())
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "T"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("data/more.yaml", KAPPA, "data/more.yaml:4:21"),
        ("data/more.yaml", "lists:\n  gear:\n    - {Name: 河}\n", "data/more.yaml:3:14"),
        ("data/game.yaml", "game:\n  title: A 河\n", "data/game.yaml:2:12"),
        ("templates/pages/index.md", "# Start\n\nA 河\n", "templates/pages/index.md:3:3"),
        ("templates/theme/words.yaml", "contents: 河\n", "templates/theme/words.yaml:1:11"),
    ],
)
def test_a_missing_glyph_is_told_where_it_was_typed(game, name, content, place):
    game(name, content)
    (problem,) = problems()
    assert str(problem.place) == place
    assert '"河" (U+6CB3' in problem.message
    assert 'into a folder "fonts"' in problem.message


def test_signs_and_other_alphabets_need_no_font(game):
    game(
        "templates/pages/index.md",
        "½ ⅓ ≈ − × – — ≥ ≤ … “” † ★ ♠ ✓ Леший גמד Ωμέγα ő ệ e\u0301\u200d",
    )
    assert problems() == []


def test_a_font_in_the_project_prints_it(game, pdf):
    game("data/more.yaml", KAPPA)
    assert pdf("kappa").exit_code == 1
    assert pdf("rook").exit_code == 0
    game("fonts/triangles.ttf", font_of_triangles("河童"))
    assert problems() == []
    assert pdf("kappa").exit_code == 0
    assert "河童" in text("kappa.pdf")


def test_a_project_can_replace_one_theme_file(game, pdf):
    ours = (SHIPPED / "templates/theme/paper/style.typ").read_text(encoding="utf-8")
    game("templates/theme/paper/style.typ", ours + "\n#let sheet-footer = [House rules]\n")
    assert pdf("sums").exit_code == 0
    assert "House rules" in text("sums.pdf")


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("#missing", "2:2: Typst cannot print this: unknown variable"),
        ('#read("../../mkdocs.yml")', "2:7: Typst cannot print this"),
        ('#read("/mkdocs.yml")', "2:7: Typst cannot print this: file not found"),
        ('#import "@local/any:1.0.0"', "2:9: Typst packages are not fetched"),
    ],
)
def test_a_mistake_in_a_theme_file_is_told_at_its_line(game, pdf, source, told):
    game("templates/theme/paper/tables.typ", f"// Mine\n{source}\n")
    assert pdf().stderr.startswith(f"templates/theme/paper/tables.typ:{told}")
    assert not Path("tables.pdf").exists()


@pytest.mark.parametrize("name", ["templates/theme/paper/extra.typ", "fonts/extra.ttf"])
def test_a_link_out_of_the_project_is_refused(game, pdf, tmp_path_factory, name):
    (outside := tmp_path_factory.mktemp("outside") / "file").write_bytes(b"")
    Path(name).parent.mkdir(parents=True)
    link(Path(name), outside)
    assert pdf().stderr.startswith(f"{name}:1:1: This is a link to a file outside the project.")


@pytest.mark.parametrize("name", ["shared-tables.typ", "plates.typ"])
def test_a_theme_file_is_replaced_under_its_former_name_too(game, pdf, monkeypatch, name):
    monkeypatch.setattr(shared_tables, "MANY_CREATURES", 1)
    game(f"templates/theme/paper/{name}", "#missing")
    assert pdf("cards").stderr.startswith(f"templates/theme/paper/{name}:1:2: Typst cannot")


@pytest.mark.parametrize(
    ("document", "name", "content", "place"),
    [
        ("rulebook", "templates/pages/two.md", "# Two\n\nA curse.", "templates/pages/two.md:1:1"),
        (
            "booklet",
            "data/more.yaml",
            CURSED,
            "more.yaml:2:",
        ),
        (
            "cards",
            "data/more.yaml",
            CURSED,
            "more.yaml:2:",
        ),
        ("tables", "data/more.yaml", "lists:\n\n  hexes: [{Name: curse}]", "data/more.yaml:3:"),
    ],
)
def test_what_typst_refuses_is_told_with_its_page_or_entry(
    game, pdf, document, name, content, place
):
    ours = (SHIPPED / "templates/theme/paper/style.typ").read_text(encoding="utf-8")
    refusing = ours.replace("  show raw:", '  show "curse": _ => panic("cursed")\n  show raw:')
    game("templates/theme/paper/style.typ", refusing)
    game(name, content)
    told = pdf(document).stderr
    assert "Typst cannot print this: panicked with" in told
    assert place in told
    (foreseen,) = problems()
    assert place in str(foreseen)


def test_a_strict_check_foresees_an_overfull_screen(game):
    game("templates/pages/index.md", "# Start\n\n" + "Line.\n\n" * 400)
    game("data/more.yaml", "screens: {All: [index.md]}")
    (warning,) = problems(strict=True)
    assert "does not fit on one page" in warning.message


def test_a_theme_file_cannot_start_a_download(game, pdf, monkeypatch):
    game("templates/theme/paper/tables.typ", '#let name = "@pre" + "view/a:1.0.0"\n#include name')
    asked = []
    with TCPServer(("127.0.0.1", 0), lambda *request: asked.append(request)) as proxy:
        Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        for name in ("https_proxy", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{proxy.server_address[1]}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        told = pdf().stderr
        proxy.shutdown()
    assert not asked
    assert told.startswith("templates/theme/paper/tables.typ:2:10: Typst packages are not fetched")
