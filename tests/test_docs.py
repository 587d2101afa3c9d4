"""The examples in the manual, run as they are written."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner
from markdown import markdown
from srdgen.ask.odds import calculate
from srdgen.book.converter import STANDARD_EXTENSIONS
from srdgen.cli import srdgen
from srdgen.formula.functions import FUNCTIONS
from srdgen.formula.loops import LOOPS
from srdgen.read import keys
from srdgen.starter import example_names
from srdgen.syntax.parser import parse
from support import ROOT, make_project, run, shipped

PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
BLOCK = re.compile(r'^```(\w+)(?: title="([^"]+)")?\n(.*?)^```', re.M | re.S)
MAGIC = "templates/pages/magic.md"  # it is shown in pages.md, and needs the game in collections.md


def formula_rows():
    """From each table that has a Formula column: the formula, the next heading, and its cell."""
    for text in PAGES.values():
        for table in re.findall(r"(?:^\|.*\n)+", text, re.M):
            headings, _, *rows = [[c.strip() for c in row.split("|")] for row in table.splitlines()]
            if "Formula" in headings:
                at = headings.index("Formula")
                yield from ((row[at].strip("`"), headings[at + 1], row[at + 1]) for row in rows)


@pytest.mark.parametrize(("formula", "heading", "expected"), list(formula_rows()))
def test_formula(formula, heading, expected):
    result = calculate(shipped().engine, parse(formula))
    assert (result.average if heading == "Average" else result.value).text == expected


def follow(name, monkeypatch):
    """Write each file that a page shows, and run each of its commands, in order.

    A command must exit with 1 if the page shows a problem at a file and line, and otherwise 0.
    """
    for language, title, body in BLOCK.findall(PAGES[name]):
        if title and title != MAGIC:
            Path(title).write_text(body, encoding="utf-8")
        elif language == "console":
            for line, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.M):
                command, *arguments = shlex.split(line)
                if command == "cd":
                    monkeypatch.chdir(*arguments)
                    continue
                result = CliRunner(env={"COLUMNS": "100"}).invoke(srdgen, arguments)
                checker = doctest.OutputChecker()
                assert checker.check_output(expected, result.output, doctest.ELLIPSIS), (
                    result.output
                )
                shows_problem = re.search(r"^\S+:\d+:\d+: (?!warning: )", expected, re.M)
                assert result.exit_code == (1 if shows_problem else 0), f"{line}\n{result.output}"
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(body, {}, name, name, 0)
            assert not doctest.DocTestRunner().run(test).failed


def test_tutorial(tmp_path, monkeypatch):
    """Its commands. tests/editor/test_tutorial.py follows the steps that are in the browser."""
    run("init", tmp_path, "--example", "whole-game")
    monkeypatch.chdir(tmp_path)
    follow("tutorial.md", monkeypatch)


def test_format(tmp_path, monkeypatch):
    monkeypatch.chdir(make_project(tmp_path))
    follow("format.md", monkeypatch)
    assert "6 tables, 2 creatures" in run("check", "--strict").stdout


def test_tables(tmp_path, monkeypatch):
    monkeypatch.chdir(make_project(tmp_path))
    follow("tables.md", monkeypatch)
    run("check", "--strict", "--no-pdf")


@pytest.mark.parametrize(
    "name",
    [
        "changes.md",
        "cookbook.md",
        "formulas.md",
        "functions.md",
        "links.md",
        "pools.md",
        "repeating.md",
        "fights.md",
        "sheets.md",
    ],
)
def test_pages_that_need_no_other(name, tmp_path, monkeypatch):
    monkeypatch.chdir(make_project(tmp_path))
    follow(name, monkeypatch)


def test_collections(tmp_path, monkeypatch):
    monkeypatch.chdir(make_project(tmp_path))
    follow("collections.md", monkeypatch)
    [magic] = [body for _, title, body in BLOCK.findall(PAGES["pages.md"]) if title == MAGIC]
    Path(MAGIC).write_text(magic, encoding="utf-8")
    run("check", "--strict", "--no-pdf")


def test_pages_on_the_shipped_book(tmp_path, monkeypatch):
    run("init", tmp_path)
    monkeypatch.chdir(tmp_path)
    for name in ("README.md", "pages.md", "commands.md"):
        follow(name, monkeypatch)
    assert "you make it 37% of the time" in Path("site/climbing.html").read_text(encoding="utf-8")


def test_the_manual_names_every_command_key_and_example():
    manual = "\n".join(PAGES.values())
    tables = [
        each
        for each in vars(keys).values()
        if isinstance(each, dict) and keys.Key in map(type, each.values())
    ]
    assert all(re.search(rf"\b{key}\b", manual) for table in tables for key in table) and tables
    assert all(f"| `{command}" in PAGES["commands.md"] for command in srdgen.list_commands(None))
    assert all(f"| `{name}`" in PAGES["cookbook.md"] for name in example_names())


def test_every_function_is_listed_from_a_to_z():
    listed = re.findall(r"^\| \[`(\w+)`\]", PAGES["functions.md"], re.M)
    assert listed == sorted({*FUNCTIONS, *LOOPS, "creature"})


def test_the_readme_leads_to_every_page():
    linked = set(re.findall(r"\(docs/(\w+\.md)", PAGES["README.md"]))
    assert linked == PAGES.keys() - {"README.md"}


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    folder = ROOT if name == "README.md" else ROOT / "docs"
    for target, heading in re.findall(
        r'(?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"', page_html(PAGES[name])
    ):
        assert (folder / target).exists(), target
        if heading:
            assert f'id="{heading}"' in page_html(PAGES[Path(target).name or name]), heading


def page_html(text):
    return markdown(
        text, extensions=list(STANDARD_EXTENSIONS), extension_configs=STANDARD_EXTENSIONS
    )
