"""What tests of every part share."""

import json
import shutil
import time
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner
from srdgen.ask.engine import Engine
from srdgen.cli import srdgen
from srdgen.dice.bounds import Bounds
from srdgen.model.game import Game
from srdgen.project import OpenProject
from srdgen.syntax.parser import parse

ROOT = Path(__file__).parent.parent
MKDOCS = "site_name: Test\ndocs_dir: templates/pages\ntheme: {name: material}\nplugins: [srdgen]\n"

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def cases(name):
    return json.loads((ROOT / "tests/cases" / name).read_text(encoding="utf-8"))


@cache
def shipped():
    return OpenProject(ROOT)


def ask(formula, engine=None):
    return (engine or Engine(Game())).answer(parse(formula))


def agrees(answer, exact):
    """Whether `answer` is `exact`, or proven bounds on it that are as close as promised."""
    if isinstance(answer, Bounds):
        is_close = answer.high - answer.low <= Fraction(1, 10**20)
        return is_close and not answer.is_estimate and answer.low <= Fraction(exact) <= answer.high
    return answer == Fraction(exact)


def make_project(folder, data="", pages=None):
    files = {"mkdocs.yml": MKDOCS, "data/game.yaml": data}
    files |= {
        f"templates/pages/{name}": text
        for name, text in (pages or {"index.md": "# Home\n"}).items()
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return folder


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def link(path, target):
    """Make a symbolic link, or skip the test: Windows needs a privilege, and Wine makes none."""
    with suppress(OSError):
        path.symlink_to(target, target_is_directory=target.is_dir())
    if not path.is_symlink():
        pytest.skip("This account cannot make links.")


def run(*arguments, status=0):
    result = CliRunner(env={"SRDGEN_DEBUG": "1"}).invoke(
        srdgen, list(map(str, arguments)), catch_exceptions=False
    )
    assert result.exit_code == status, result.output
    return result


def run_json(*arguments, status=0):
    return json.loads(run(*arguments, "--format", "json", status=status).stdout)


def eventually(condition, seconds=30):
    """What `condition` gives, once that is true."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.03)
    return found
