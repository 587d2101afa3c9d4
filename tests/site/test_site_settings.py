"""srdgen agrees with MkDocs on mkdocs.yml and on what a page is, and `check` with `build`."""

import re
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from books import DATA, PICTURE, article, book, broken_links, everything, write
from markdown import Markdown
from pypdf import PdfReader
from srdgen.build import build
from srdgen.project import OpenProject
from support import MKDOCS, link, run

RECOMMENDED = (Path(__file__).parent / "material_recommended.yml").read_text(encoding="utf-8")
RICH = """
    # Home :material-dice-6:

    [Down](#Deep-Water), with HP and ++ctrl+c++.

    === "Players"
        Swim:
        - fast
        {{ table("gear") }}

    === "Referee"
        ??? note "Spoiler"
            {{ creature("Wolf") }}
            {{ source("swing") }}

    --8<-- "rules.md"

    ## Deep Water
"""


def with_plugins(plugins):
    return MKDOCS.replace("[srdgen]", f"[srdgen, {plugins}]")


def mkdocs(folder, *arguments):
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, errors="replace", check=False)
    assert done.returncode == 0, done.stderr


@pytest.fixture
def rich(tmp_path):
    root = book(tmp_path / "book", {"index.md": RICH}, RECOMMENDED)
    write(root / "includes/abbreviations.md", "*[HP]: hit points\n")
    write(root / "includes/rules.md", "Snipped:\n2. in\n3. %% hidden %% out\n")
    return root


def assert_is_rich(site):
    page = article(site / "index.html")
    assert re.search(r'(?s)"tabbed-block">.*<li>fast</li>.*id="table-gear".*"tabbed-block"', page)
    assert re.search(r"(?s)<details.*Grey\..*<code.*d6 \+ 1.*</details>", page)
    for part in ('<abbr title="hit points"', '<ol start="2">', "twemoji", "headerlink", "<kbd"):
        assert part in page
    assert not re.search("SRDGEN|srdgen-block|8&lt;|% hidden", everything(site))
    assert "Grey." in article(site / "bestiary/wolf.html")
    assert list(broken_links(site)) == []


def test_materials_recommended_settings_whole(rich, monkeypatch):
    assert run("check", "--strict", "--project", rich).stdout.count("\n") == 1
    converted, convert = [], Markdown.convert
    monkeypatch.setattr(Markdown, "convert", lambda *a: converted.append(a[1]) or convert(*a))
    monkeypatch.setenv("SRDGEN_TEST_URL", "https://example.org/other/")
    site, _ = build(rich, strict=True)
    assert sum("Deep Water" in text for text in converted) == 1
    assert_is_rich(site)
    assert 'href="#name" class="md-skip"' in (site / "bestiary/wolf.html").read_text("utf-8")
    assert "example.org/other/bestiary/wolf.html" in (site / "sitemap.xml").read_text("utf-8")
    printed = " ".join(page.extract_text() for page in PdfReader(site / "pdf/rulebook.pdf").pages)
    assert all(word in printed for word in ("Players", "Referee", "Spoiler", "Rope", "Snipped"))
    assert not re.search(r"===|\?\?\?|8<", printed)


def test_plain_pages_keep_up(rich, tmp_path):
    run("build", "--no-pdf", "--strict", "--pages", tmp_path / "plain", "--project", rich)
    mkdocs(tmp_path / "plain")
    assert_is_rich(tmp_path / "plain/site")


def test_pages_that_are_left_out_are_in_no_output(tmp_path):
    hidden = ["secret.md", "drafts/a.md", "templates/a.md", ".a.md", "_a.md", "secret.svg"]
    pages = dict.fromkeys(hidden, "# Butler") | {"index.md": "# Home", "aside.md": "# Aside"}
    settings = "exclude_docs: secret.*\ndraft_docs: drafts/\nnot_in_nav: aside.md\n"
    root = book(tmp_path, pages, settings)
    site, _ = build(root, strict=True)
    printed = "".join(page.extract_text() for page in PdfReader(site / "pdf/rulebook.pdf").pages)
    assert not re.search("Butler|secret", everything(site) + printed)
    assert (site / "aside.html").exists() and "Aside" not in (site / "index.html").read_text(
        "utf-8"
    )
    write(root / "mkdocs.yml", f"{MKDOCS}{settings}nav: [index.md, Secrets: [secret.md]]\n")
    write(root / "templates/pages/index.md", "# Home\n\n[Who?](secret.md)")
    made = OpenProject(root).book()
    assert [entry.target for entry in made.nav] == ["index.md", "bestiary/index.md", "print.md"]
    [warning] = made.problems
    assert warning.place.line == 3 and "left out of the book" in warning.message


def test_inherit_and_another_settings_file(tmp_path):
    root = book(tmp_path, {"index.md": "# Home", "a.md": "# A", "b.md": "# B"})
    write(root / "base.yml", MKDOCS + "nav:\n  - index.md\n  - Ay: a.md\n  - gone.md\n")
    write(root / "mkdocs.yml", "INHERIT: base.yml\ntheme: {font: false}\n")
    assert "base.yml:8:5: There is no page" in run("check", "--project", root, status=1).stderr
    write(root / "other.yml", "INHERIT: mkdocs.yml\nnav: [index.md, Bee: b.md]\nexclude_docs: a.md")
    mkdocs(root, "-f", "other.yml")
    assert "Bee" in everything(root / "site") and not (root / "site/a.html").exists()


def test_names_of_pages_as_systems_and_writers_spell_them(tmp_path):
    decomposed = unicodedata.normalize("NFD", "règles.md")
    home = "Note: read this.\n\n[a](règles.md#é) [b](B.MD) [c](c.markdown) [[Règles]] ![](é.svg)"
    pages = {"index.md": home, decomposed: "# É", "B.MD": "# B", "c.markdown": "# {{ 1 + 1 }}"}
    pages[unicodedata.normalize("NFD", "é.svg")] = PICTURE
    root = book(tmp_path, pages, "nav: [index.md, règles.md, B.MD, c.markdown]\n")
    site, _ = build(root, pdf=False, strict=True)
    assert list(broken_links(site)) == [] and "Note: read this." in article(site / "index.html")
    assert ">2</h1>" in article(site / "c.html") and (site / "règles.html").exists()


def test_materials_blog(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # on Windows, the blog must be on the current drive
    post = "---\ndate: 2024-01-02\n{}---\n# {}\n\n{{{{ 6 * 7 }}}} [a](../../index.md)\n"
    pages = {
        "index.md": "# Home",
        "blog/index.md": "# News",
        "blog/posts/a.md": post.format("", "Errata") + '<!-- more -->\n{{ table("gear") }}',
        "blog/posts/b.md": post.format("draft: true\n", "Butler"),
    }
    root = book(tmp_path, pages, with_plugins("blog"))
    site, _ = build(root, pdf=False, strict=True)
    page = article(site / "blog/2024/01/02/errata.html")
    assert "42" in page and "Rope" in page and "42" in article(site / "blog/index.html")
    assert list(broken_links(site)) == [] and "Butler" not in everything(site)


@pytest.mark.parametrize(
    ("structure", "names"),
    [
        ("suffix", ("index.md", "a.en.md", "a.fr.md")),
        ("folder", ("en/index.md", "en/a.md", "fr/a.md")),
    ],
)
def test_static_i18n(tmp_path, structure, names):
    languages = "[{locale: en, name: English, default: true}, {locale: fr, name: Français}]"
    plugin = f"i18n: {{docs_structure: {structure}, languages: {languages}}}"
    texts = ("# Home\n[a](a.md)", '# Gear\n{{ table("gear") }}', '# Sac\n{{ table("gear") }}')
    settings = with_plugins(plugin) + "nav: [index.md, a.md]\n"
    root = book(tmp_path, dict(zip(names, texts, strict=True)), settings)
    mkdocs(root)
    site = root / "site"
    assert "Gear" in article(site / "a.html") and "Sac" in article(site / "fr/a.html")
    assert "Grey." in article(site / "fr/bestiary/wolf.html")
    assert [each for each in broken_links(site) if not each[1].startswith("/")] == []
    assert "SRDGEN" not in everything(site)


def test_a_hook_can_still_change_a_pages_markdown(tmp_path):
    pages = {"index.md": '# Home\n\nOLD\n\n!!! note\n    {{ table("gear") }}'}
    root = book(tmp_path, pages, "hooks: [hook.py]\n")
    hook = "def on_page_markdown(markdown, **_):\n    return markdown.replace('OLD', '*new*')\n"
    write(root / "hook.py", hook)
    page = article(build(root, pdf=False, strict=True)[0] / "index.html")
    assert "<em>new</em>" in page and re.search(r"Note</p>\s*<figure", page)


def test_a_frame_that_cannot_be_filled_is_an_error(tmp_path):
    root = book(tmp_path, None, MKDOCS.replace("material", "material, custom_dir: over"))
    write(root / "over/main.html", "<p>{{ page.title }}</p>")
    assert "cannot be filled" in run("build", "--no-pdf", "--project", root, status=1).stderr


def test_check_runs_no_code_and_says_what_it_left(tmp_path, monkeypatch):
    ran = tmp_path / "ran"
    settings = f"""
hooks: [hook.py]
extra: {{a: !!python/object/apply:os.mkdir ['{ran}']}}
markdown_extensions:
  - mine
  - toc: {{slugify: !!python/name:mine.slug }}
  - pymdownx.snippets: {{base_path: ['{tmp_path}'], url_download: true}}
"""
    page = '[a](#mine)\n\n--8<-- "outside.md"\n\n--8<-- "https://example.invalid/a.md"'
    root = book(tmp_path / "book", {"index.md": page}, settings)
    write(tmp_path / "outside.md", "Butler")
    for name in ("hook.py", "mine.py"):
        write(root / name, f"import os\nos.mkdir({str(ran)!r})\n")
    monkeypatch.syspath_prepend(root)
    monkeypatch.setattr("socket.socket", lambda *_: ran.mkdir())
    monkeypatch.setattr("socket.getaddrinfo", lambda *_: ran.mkdir())
    said = run("check", "--no-pdf", "--strict", "--project", root).stdout
    for name in ("hook.py", "os.mkdir", '"mine"', "mine.slug", "outside.md", "example.invalid"):
        assert name in said
    assert "Butler" not in OpenProject(root).book().pages["index.md"].html and not ran.exists()


@pytest.mark.parametrize(
    ("path", "text", "message"),
    [
        ("mkdocs.yml", MKDOCS + "extra_css: 3", r"mkdocs\.yml:5:1: .*extra_css"),
        ("mkdocs.yml", MKDOCS + "colour: red", r"mkdocs\.yml:5:1: warning: .*colour"),
        ("mkdocs.yml", MKDOCS + "site_dir: data", "where the project's own files are"),
        ("mkdocs.yml", MKDOCS + "hooks: [gone.py]", r"mkdocs\.yml:5:1: .*gone\.py"),
        ("mkdocs.yml", MKDOCS + "INHERIT: mkdocs.yml", r"mkdocs\.yml:5:10: .*each other"),
        ("mkdocs.yml", MKDOCS + "site_url: !ENVV A", r"mkdocs\.yml:5:11: .*!ENVV"),
        ("mkdocs.yml", MKDOCS + "markdown_extensions: [toc: {a: 1}]", r"yml:5:1: .*no option 'a'"),
        ("mkdocs.yml", MKDOCS + "markdown_extensions: [nope]", r"mkdocs\.yml:5:1: .*nope"),
        ("mkdocs.yml", MKDOCS.replace("site_name: Test", ""), "site_name"),
        ("mkdocs.yml", with_plugins("serch"), r"mkdocs\.yml:4:1: .*serch.* not installed"),
        ("mkdocs.yml", MKDOCS.replace("material", "material, icon: {logo: no/pe}"), 'icon "no/pe"'),
        ("templates/pages/index.md", "---\ntemplate: no.html\n---\n# A", 'template "no.html"'),
        ("templates/pages/index.md", "---\nhide: 3\n---\n# A", r"index\.md:1:1: .*page's settings"),
        ("templates/theme/site/creature.html", "\n{{ creture }}", r"creature\.html:2:1: "),
        ("templates/theme/site/scripts/a.js", 'import { a } from "./no.js";', r"a\.js:1:"),
        ("templates/pages/Print.md", "# Mine", r'Print\.md:1:1: warning: .*own "print\.html"'),
        ("templates/pages/Assets/a.svg", PICTURE, r'Assets:1:1: warning: .*own "assets/"'),
        ("templates/pages/README.md", "# Mine", r"README\.md:1:1: warning: .*left out"),
    ],
)
def test_check_and_build_find_the_same(tmp_path, path, text, message):
    write(book(tmp_path, None) / path, text)
    for command in ("check", "build"):
        said = run(command, "--no-pdf", "--strict", "--project", tmp_path, status=1).stderr
        assert re.search(message, said), said


def test_a_linked_folder_is_read_or_gets_a_message(tmp_path):
    root = book(tmp_path / "book", {"index.md": "[a](more/a.md)"})
    write(root / "notes/a.md", "# Linked")
    link(root / "templates/pages/more", root / "notes")
    assert "Linked" in article(build(root, pdf=False, strict=True)[0] / "more/a.html")
    write(tmp_path / "far/a.md", "# Far")
    link(root / "templates/pages/far", tmp_path / "far")
    assert "folder outside the project" in run("check", "--project", root, status=1).stderr


def test_markdown_in_the_data(tmp_path):
    data = DATA.replace("Rope, Cost: 5", '"*Rope*", Cost: "[five](rules/a.md#cost)"') + (
        """
  - name: Hag
    notes: {Wants: "**Teeth** from [[Wolf]]"}
    description: |
      See [the rules](rules/a.md), ![map](map.svg) and ![her](../art/hag.svg).
      - [ ] Found
"""
    )
    pages = {"index.md": '{{ creature("Hag") }}', "rules/a.md": '# Cost\n{{ table("gear") }}'}
    root = book(tmp_path, pages | {"map.svg": PICTURE}, data=data)
    write(root / "art/hag.svg", PICTURE)
    site, _ = build(root, pdf=False, strict=True)
    assert list(broken_links(site)) == []
    for page in (article(site / "index.html"), article(site / "bestiary/hag.html")):
        for part in ("<strong>Teeth", 'wolf.html"', 'a.html"', "pictures/art/hag.svg", "checkbox"):
            assert part in page
    assert re.search(r'(?s)<em>Rope</em>.*href="a.html#cost"', article(site / "rules/a.html"))
    assert "*Rope*,[five](rules/a.md#cost)" in (site / "data/tables/gear.csv").read_text("utf-8")
    write(root / "data/game.yaml", data.replace("map.svg", "mop.svg").replace("#cost", "#cst"))
    said = run("check", "--strict", "--project", root, status=1).stderr
    assert re.search(r'game\.yaml:4:\d+: .*no heading "#cst"', said), said
    assert re.search(r'game\.yaml:11:\d+: .*no picture "mop.svg". Did you mean "map.svg"', said)


def test_with_no_docs_dir_the_pages_are_in_templates_pages(tmp_path):
    settings = MKDOCS.replace("docs_dir: templates/pages\n", "")
    root = book(tmp_path, {"index.md": "# Home\n![Map](map.svg)", "map.svg": PICTURE}, settings)
    run("check", "--project", root)
    run("build", "--project", root, "--no-pdf")
    assert 'src="map.svg"' in article(root / "site/index.html")
    assert (root / "site/map.svg").read_text(encoding="utf-8") == PICTURE


def test_a_search_boost_that_is_no_number_is_a_warning_at_its_line(tmp_path):
    root = book(tmp_path / "game", {"index.md": "---\nsearch: {boost: 2020-01-01}\n---\n# Home"})
    for arguments in (["--no-pdf"], ["--no-pdf", "--pages", tmp_path / "out"]):
        said = run("build", "--project", root, *arguments).output
        assert 'index.md:2:10: warning: The search "boost" must be a number' in said


def test_a_home_page_that_the_nav_names_must_be_there(tmp_path):
    root = book(tmp_path, {"start.md": "# Start"}, "nav: [index.md, start.md]\n")
    said = run("check", "--no-pdf", "--project", root, status=1).stderr
    assert 'mkdocs.yml:5:7: There is no page "index.md".' in said


def test_a_folder_in_the_theme_may_be_named_like_a_script(tmp_path):
    root = book(tmp_path, {"index.md": "# Home"})
    write(root / "templates/theme/site/scripts/chart.js/main.js", "window.charted = true;")
    run("build", "--no-pdf", "--project", root)
    assert "window.charted" in (root / "site/assets/srdgen.js").read_text(encoding="utf-8")
