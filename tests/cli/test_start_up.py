"""Everyday commands do not wait for the parts that they never use."""

import subprocess
import sys

import pytest
from support import make_project, run

DOWNLOADS = {"typst", "srdgen.publish.paper", "srdgen.publish.epub"}
BOOKS = {"yaml", "jinja2", "mkdocs", "markdown", "srdgen.book", *DOWNLOADS}
SOLVERS = {
    "srdgen.combat",
    "srdgen.troll",
    "srdgen.dice.derived.joint_pools",
    "srdgen.dice.rounds.chains",
}

# `-X importtime` would miss what `import_module` loads.
RUN_AND_LIST_MODULES = """
import atexit, sys
from srdgen.cli import main

atexit.register(lambda: print(*sys.modules))
main()
"""


def modules_loaded(folder, *arguments):
    command = [sys.executable, "-c", RUN_AND_LIST_MODULES, *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, check=True, encoding="utf-8")
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize("command", ["odds", "roll"])
def test_plain_dice_load_no_book_and_no_other_solver(tmp_path, command):
    loaded = modules_loaded(tmp_path, command, "3d6")
    assert "srdgen.dice.graph" in loaded
    assert not loaded & (BOOKS | SOLVERS)


def test_the_help_loads_nothing_that_makes_a_book(tmp_path):
    loaded = modules_loaded(tmp_path, "--help")
    assert "srdgen.cli.pdf" in loaded
    assert not loaded & {"yaml", "jinja2", "mkdocs", "markdown", *DOWNLOADS}


def test_a_check_without_pdfs_loads_nothing_for_downloads_or_ratings(tmp_path):
    modules_loaded(tmp_path, "init", "game", "--example", "blank")
    loaded = modules_loaded(tmp_path / "game", "check", "--no-pdf")
    assert "srdgen.book.assemble" in loaded
    assert not loaded & {*DOWNLOADS, "srdgen.book.ratings"}


def test_plain_dice_in_a_project_leave_its_data_unread(tmp_path):
    make_project(tmp_path, "tables: {flat: {rows: n in 1..3, columns: {d20: chance(d20 > n)}}}")
    assert not modules_loaded(tmp_path, "roll", "d20") & BOOKS


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        ("roll_tables:\n  d20: {rows: [Rain]}", "Rain"),
        ("roll_tables: {'d20' : {rows: [Rain]}}", "Rain"),
        ("stats: {luck: 7}\ncreatures:\n- Name: >-\n    D20", "Luck"),
        ("stats: {luck: 7}\ncreatures: {d20: {luck: 7}}", "Luck"),
    ],
)
def test_a_table_or_a_creature_may_still_be_called_d20(tmp_path, monkeypatch, data, shown):
    monkeypatch.chdir(make_project(tmp_path, data))
    assert shown in run("roll", "d20").stdout
