"""Each run of Typst is kept between builds, until something that it rests on changes."""

import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image
from reading_back import text
from srdgen.cli import srdgen
from srdgen.printer import Printer
from srdgen.project import OpenProject
from srdgen.publish.epub import ebook
from srdgen.publish.typesetting import compiler


@pytest.fixture
def runs(monkeypatch):
    """The name of the theme's file, for each run of Typst."""
    names, run = [], compiler.run_typst

    def counted(request):
        names.append(Path(request["source"]).stem)
        return run(request)

    monkeypatch.setattr(compiler, "run_typst", counted)
    return names


def build():
    result = CliRunner().invoke(srdgen, ["build"])
    assert result.exit_code == 0, result.output
    files = [*Path("site/pdf").iterdir(), Path("site/rulebook.epub")]
    return result.output, {path.name: path.read_bytes() for path in files}


def picture(colour, kind):
    if kind == "svg":
        shape = f'<rect width="9" height="9" fill="{colour}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{shape}</svg>'
    Image.new("RGB", (9, 9), colour).save(content := io.BytesIO(), kind)
    return content.getvalue()


def test_only_what_shows_an_edit_is_set_again(game, runs):
    game("templates/pages/index.md", "# Start\n\n" + "Line.\n\n" * 400)
    game("data/more.yaml", "screens: {All: [index.md]}")
    said, files = build()
    assert "does not fit on one page" in said
    runs.clear()
    assert build() == (said, files)
    assert runs == []
    game("templates/pages/two.md", "# Two\n\nNews.\n")
    build()
    assert sorted(runs) == ["booklet", "rulebook", "rulebook"]


def project():
    return OpenProject(Path.cwd(), writes_cache=True)


@pytest.mark.parametrize("kind", ["webp", "svg"])
def test_a_changed_picture_is_seen(game, kind):
    game("templates/pages/index.md", f"# Start\n\n![A moth](moth.{kind})")
    made = []
    for colour in ("red", "blue"):
        game(f"templates/pages/moth.{kind}", picture(colour, kind))
        opened = project()
        content, _ = ebook(opened.book(), opened.root, store=opened.store)
        made += [content, Printer(opened).document("rulebook")[0]]
    assert len(set(made)) == 4
    assert content == ebook(opened.book(), opened.root)[0]


def test_a_change_to_any_file_that_a_theme_reads_is_seen(game, runs):
    game("templates/theme/paper/tables.typ", '#json("more/motto.json")')
    for motto in ("Before", "After", "Before"):
        game("templates/theme/paper/more/motto.json", json.dumps(motto))
        game("tables.pdf", Printer(project()).tables([])[0])
        assert text("tables.pdf").strip() == motto
    assert len(runs) == 2
