"""What `srdgen build` and MkDocs' own commands write."""

import csv
import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from books import broken_links, write
from click.testing import CliRunner
from srdgen.build import build
from srdgen.cli import srdgen
from srdgen.publish import archive
from srdgen.publish.site.colours import _PANELS, _rgb, colour_styles, contrast
from srdgen.shipped import SHIPPED
from support import needs_git


def run(project, *arguments):
    return CliRunner().invoke(srdgen, [*map(str, arguments), "--project", str(project)])


def mkdocs(folder, *arguments):
    command = [sys.executable, "-m", "mkdocs", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, errors="replace", check=False)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


@pytest.fixture
def printable(project):
    """Without the names that need fonts which this computer may lack."""
    data = project / "data/game.yaml"
    write(data, re.sub(".*(河童|גמד).*", "", data.read_text(encoding="utf-8")))


def test_no_link_or_anchor_is_broken(shipped_site, small_site):
    assert [*broken_links(shipped_site), *broken_links(small_site)] == []


def test_exports_are_what_the_commands_print(small_site):
    def printed(*arguments):
        return run(small_site.parent, *arguments).stdout

    data = {name: text.decode("utf-8-sig") for name, text in contents(small_site / "data").items()}
    assert (small_site / "data/creatures.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert data["creatures.json"] == printed("creatures", "--format", "json")
    assert data["creatures.csv"] == printed("creatures", "--format", "csv")
    assert data["tables/gear.csv"] == printed("table", "gear", "--format", "csv")
    as_json = printed("table", "odds", "--format", "json")
    assert json.loads(data["tables/odds.json"]) == json.loads(as_json)
    rows = list(csv.reader(data["tables/blows.csv"].splitlines()))
    assert len(rows) == 1 + 5 * 2
    assert ["גמד", "1", "83.3%"] in rows
    assert sum(len(each["creatures"]) for each in json.loads(data["tables/blows.json"])) == 5


@pytest.mark.usefixtures("printable")
def test_mkdocs_and_srdgen_give_the_same_bytes_on_any_day(project, monkeypatch):
    append(project / "mkdocs.yml", "site_url: https://example.org/game\n")
    assert run(project, "build", "--zip", "--no-pdf").exit_code == 0
    packed = (project / "site.zip").read_bytes()
    assert "pdf/" not in (project / "site/index.html").read_text(encoding="utf-8")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")
    assert mkdocs(project, "build").returncode == 0
    theirs = contents(project / "site")
    monkeypatch.delenv("SOURCE_DATE_EPOCH")
    site, _ = build(project)
    assert contents(site) == theirs
    assert theirs["pdf/tables.pdf"].startswith(b"%PDF")
    assert b'href="pdf/tables.pdf"' in theirs["index.html"]
    assert b"example.org/game/bestiary/%D0%BB%D0%B5" in gzip.decompress(theirs["sitemap.xml.gz"])
    assert list(broken_links(site)) == []
    assert run(project, "build", "--zip", "--no-pdf").exit_code == 0
    assert (project / "site.zip").read_bytes() == packed
    with ZipFile(project / "site.zip") as zipped:
        assert zipped.read("index.html") == (site / "index.html").read_bytes()
        assert {entry.date_time[0] for entry in zipped.infolist()} == {1980}


@needs_git
@pytest.mark.usefixtures("printable")
def test_gh_deploy_publishes_the_book(project, tmp_path):
    def git(*arguments):
        done = subprocess.run(["git", *arguments], cwd=project, check=True, capture_output=True)
        return done.stdout.decode()

    git("init", "--bare", str(tmp_path / "remote"))
    git("init")
    git("config", "user.name", "Test")
    git("config", "user.email", "test@example.org")
    git("remote", "add", "origin", str(tmp_path / "remote"))
    assert mkdocs(project, "gh-deploy").returncode == 0
    published = git("ls-tree", "-r", "--name-only", "origin/gh-pages").split()
    assert {"index.html", "pdf/tables.pdf", "bestiary/index.html"} <= set(published)


def test_a_locale_that_is_not_utf8_gives_the_same_site(project, small_site, tmp_path):
    root = project.rename(tmp_path / "plain")
    ascii_only = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-m", "srdgen", "build", "--no-pdf", "--zip"]
    subprocess.run(command, cwd=root, env=ascii_only, check=True)
    assert contents(root / "site") == contents(small_site)
    with ZipFile(root / "site.zip") as zipped:
        assert "bestiary/河童.html" in zipped.namelist()


def test_a_zip_too_large_for_itch_warns(project, monkeypatch):
    monkeypatch.setattr(archive, "ITCH_MOST_FILES", 20)
    done = run(project, "build", "--zip", "--no-pdf", "--strict")
    assert (done.exit_code, "itch.io" in done.stderr) == (1, True)
    assert not list(project.glob("site*"))


@pytest.mark.usefixtures("printable")
def test_plain_pages_build_without_the_plugin(project, tmp_path):
    folder = tmp_path / "plain"
    assert run(project, "build", "--pages", folder).exit_code == 0
    assert "- srdgen" not in (folder / "mkdocs.yml").read_text(encoding="utf-8")
    done = mkdocs(folder, "build", "--strict")
    assert done.returncode == 0, done.stderr
    assert list(broken_links(folder / "site")) == []
    assert 'id="table-odds"' in (folder / "site/rules.html").read_text(encoding="utf-8")
    rook = next((folder / "site/bestiary").glob("b-rook*")).read_text(encoding="utf-8")
    assert "{{ 7*7 }}" in rook
    assert "<script>alert" not in rook
    append(folder / "docs/rules.md", "My own words.")
    assert "has been edited" in run(project, "build", "--no-pdf", "--pages", folder).stderr


def test_a_projects_own_settings_words_and_theme_files_win(project):
    write(
        project / "mkdocs.yml",
        "site_name: Mine\ndocs_dir: templates/pages\nsite_dir: out\nextra_css: [mine.css]\n"
        "theme: {name: material, features: [navigation.top]}\nmarkdown_extensions: [abbr]\n",
    )
    write(project / "data/french.yaml", "game: {language: fr-CA}")
    write(project / "templates/pages/mine.css", "p {}")
    write(project / "templates/pages/_part.md", "Only for including.")
    append(project / "templates/pages/rules.md", "\nHP\n\n*[HP]: hit points\n")
    write(project / "templates/theme/words.yaml", "roll: Lancer")
    write(project / "templates/theme/site/ruling.html", "<p>Judged: {{ ruling.name }}</p>")
    write(project / "templates/theme/site/styles/zz.css", ".mine {}")
    site, warnings = build(project, pdf=False)
    page = (site / "rules.html").read_text(encoding="utf-8")
    assert (site.name, warnings) == ("out", ())
    for part in (
        "- Mine</title>",
        'lang="fr"',
        "mine.css",
        "md-top",
        "<abbr",
        "Lancer",
        "Judged: ties",
    ):
        assert part in page
    assert (site / "assets/srdgen.css").read_text(encoding="utf-8").endswith(".mine {}")
    assert not (site / "_part.html").exists()


def test_the_manuals_examples(project):
    manual = (SHIPPED / "docs/theme.md").read_text(encoding="utf-8")
    game, words = re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)
    write(project / "data/game.yaml", game + "creatures: [{name: Newt}]\n")
    write(project / "templates/theme/words.yaml", words)
    shutil.copy(SHIPPED / "docs/images/site.png", project / "lantern.png")
    for page in (project / "templates/pages").iterdir():
        write(page, "# A page")
    site, _ = build(project, pdf=False, strict=True)
    page = (site / "bestiary/newt.html").read_text(encoding="utf-8")
    for part in ("Newt - Marsh Lights", "Bestiaire", 'lang="fr"', "pictures/lantern.png"):
        assert part in page
    assert "--srd-colour: #008080" in (site / "assets/srdgen.css").read_text(encoding="utf-8")


@pytest.mark.parametrize("colour", ["#ffffff", "#000000", "#ffd700", "#0000ff", "#777777"])
def test_any_colour_can_be_read(colour):
    found = {n: _rgb(v) for n, v in re.findall(r"--srd-(.+): (#\w+)", colour_styles(colour, None))}
    assert contrast(found["colour"], found["on-colour"]) >= 4.5
    for scheme, panel in _PANELS.items():
        assert contrast(found[f"accent-{scheme}"], panel) >= 4.5


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("mkdocs.yml", "nav: [index.md\n", r"mkdocs\.yml:\d+:\d+: "),
        ("mkdocs.yml", "extra_css: 3\n", r"mkdocs\.yml:7:1: .*extra_css"),
        ("mkdocs.yml", "  - no-such-plugin\n", r"mkdocs\.yml:5:1: .*not installed"),
        ("mkdocs.yml", "markdown_extensions: [nope]\n", r"mkdocs\.yml:7:1: .*nope"),
        ("mkdocs.yml", "copyright:\xa0Us\nstrict: true\n", r"mkdocs\.yml:7:11: .*no-break"),
        ("mkdocs.yml", "site_dir: data\n", "where the project's own files are"),
        ("templates/theme/site/ruling.html", "\n{{ rulng }}", r'site/ruling\.html:2:1: .*"ruling"'),
        ("templates/theme/site/table.html", "{% if %}", r"site/table\.html:1:1: "),
        ("templates/theme/site/creature.html", "{{ creature.__class__ }}", "reach into Python"),
        ("templates/theme/site/claims.html", "\udcff", "not UTF-8"),
        ("templates/theme/site/roller.html", "{% include '../../../mkdocs.yml' %}", "There is no"),
    ],
)
def test_a_broken_setting_or_template_is_a_problem(project, path, text, message):
    (project / path).parent.mkdir(parents=True, exist_ok=True)
    with (project / path).open("a", encoding="utf-8", errors="surrogateescape") as file:
        file.write(text)
    done = run(project, "build", "--no-pdf")
    assert done.exit_code == 1
    assert re.search(message, done.stderr), done.stderr
    assert not re.search('Traceback|srdgen itself|File "', done.stderr)
    assert not (project / "site").exists()


def test_a_broken_override_of_material_is_told_at_its_line(project):
    settings = (project / "mkdocs.yml").read_text(encoding="utf-8")
    write(project / "mkdocs.yml", settings.replace("theme:", "theme:\n  custom_dir: over"))
    write(project / "over/main.html", '{% extends "base.html" %}\n{% block oops')
    assert run(project, "build", "--no-pdf").stderr.startswith("over/main.html:2:1: ")
