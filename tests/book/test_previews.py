"""A preview keeps tables between builds, and must still give what a clean build would."""

import pytest
from srdgen.previews import Previews
from srdgen.problems import ProblemError
from support import edit, make_project

GAME = """
constants: {edge: 1}
stats: {might: d6}
mechanics:
  program: {troll: roll.t}
creatures:
  - {name: Hero, might: 2d6}
  - {name: Rat, might: d4}
tables:
  fixed:
    rows: n in 1..2
    columns:
      A: average(creature("Hero").might + edge + program())
  own:
    for_each: creature
    rows: n in 1..2
    columns:
      A: chance(creature.might > creature("hero").might)
"""
ROLL_CALL = "  all:\n    rows: foe in creatures\n    columns:\n      A: average(foe.might)\n"


def project(folder, game=GAME):
    make_project(folder, game, {"index.md": '{{ table("fixed") }}'})
    (folder / "data/roll.t").write_text("d4", encoding="utf-8")
    return folder


def files(previews, folder):
    previews.build(folder).site.write_all()
    return {
        path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def test_an_edit_to_a_creature_that_no_formula_names_keeps_the_tables(tmp_path):
    previews = Previews(project(tmp_path))
    before = previews.website().book
    edit(tmp_path / "data/game.yaml", "might: d4", "might: d8")
    after = previews.website().book
    assert after.tables["fixed"].cells is before.tables["fixed"].cells
    assert after.creatures[0].tables[0].cells == before.creatures[0].tables[0].cells
    assert after.creatures[1].tables[0].cells != before.creatures[1].tables[0].cells


@pytest.mark.parametrize(
    ("more", "file", "old", "new"),
    [
        ("", "game.yaml", "might: d4", "might: d8"),
        ("", "game.yaml", "might: 2d6", "might: 3d6"),
        ("", "game.yaml", "edge: 1", "edge: 2"),
        ("", "game.yaml", "might > creature", "might >= creature"),
        ("", "roll.t", "d4", "d6"),
        (ROLL_CALL, "game.yaml", "might: d4", "might: d8"),
    ],
)
def test_the_same_bytes_as_a_clean_build(tmp_path, more, file, old, new):
    previews = Previews(root := project(tmp_path / "game", GAME + more))
    previews.website()
    previews.website()
    edit(root / "data" / file, old, new)
    assert files(previews, tmp_path / "warm") == files(Previews(root), tmp_path / "clean")


def test_a_file_is_written_when_it_is_asked_for(tmp_path):
    site = Previews(project(tmp_path / "game")).build(tmp_path / "site").site
    for path, text in {"bestiary/rat.html": b"Rat", "data/creatures.csv": b"Hero"}.items():
        assert not (site.folder / path).exists()
        assert text in site.read(path)
    assert site.read("../game/mkdocs.yml") is site.read("bestiary") is None


def test_a_hook_finds_the_whole_site(tmp_path):
    root = project(tmp_path / "game")
    edit(root / "mkdocs.yml", "plugins:", "hooks: [hook.py]\nplugins:")
    hook = """
from pathlib import Path
def on_post_build(config):
    page = Path(config.site_dir, "bestiary/rat.html")
    page.write_bytes(page.read_bytes().replace(b"Rat", b"Vole"))
"""
    (root / "hook.py").write_text(hook, encoding="utf-8")
    assert b"Vole" in Previews(root).build(tmp_path / "site").site.read("bestiary/rat.html")


def test_settings_that_the_theme_cannot_use_are_told_though_nobody_asks_for_the_page(tmp_path):
    previews = Previews(root := project(tmp_path / "game"))
    page = root / "templates/pages/zoo.md"
    page.write_text("---\nhide: [toc]\n---\n# Zoo", encoding="utf-8")
    previews.build(tmp_path / "first")
    edit(page, "[toc]", "3")
    for folder in ("second", "third"):
        with pytest.raises(ProblemError, match=r"zoo\.md.*cannot use this page's settings"):
            previews.build(tmp_path / folder)
