"""After any edit, a build gives the bytes and the problems that a first build of a copy gives.

For a long run, name some seeds, and perhaps the kinds of edit and how many steps make PDFs:

    SRDGEN_SEEDS="1 2" pytest tests/caching/test_same_bytes.py -s
    SRDGEN_SEEDS=3 SRDGEN_EDITS="entries pages" SRDGEN_PDF_SHARE=0 pytest ...

Each seed then makes every edit once, and each build has a process of its own.
"""

import os
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from edited_project import EditedProject
from srdgen.ask import sharing
from srdgen.ask.facts import listing
from srdgen.cli import srdgen
from srdgen.formula.dependencies import NameUsed

SEEDS = [int(seed) for seed in os.environ.get("SRDGEN_SEEDS", "").split()]
KINDS = os.environ.get("SRDGEN_EDITS", "").split()
PDF_SHARE = float(os.environ.get("SRDGEN_PDF_SHARE", "0.3"))
MADE = [".srdgen", ".vscode", "site"]  # by a build


def run_here(arguments):
    result = CliRunner(env={"SRDGEN_DEBUG": "1"}).invoke(srdgen, arguments, catch_exceptions=False)
    return result.exit_code, result.output


def run_apart(arguments):
    command = [sys.executable, "-m", "srdgen", *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert "Traceback" not in result.stderr, result.stderr
    return result.returncode, result.stdout + result.stderr


def build(root, pdf, run):
    """The exit status, what was said, and a hash of each file of the site if it was built."""
    status, said = run(["build", "--project", str(root), *([] if pdf else ["--no-pdf"])])
    files = [] if status else filter(lambda path: path.is_file(), (root / "site").rglob("*"))
    hashes = {
        path.relative_to(root).as_posix(): sha256(path.read_bytes()).hexdigest() for path in files
    }
    return status, said.replace(str(root), ""), hashes


def compare_builds(project, steps, run):
    """Each step is an edit, and whether to make the PDFs after it."""
    status, said, _ = build(project.root, True, run)
    assert status == 0, said
    for edit, pdf in steps:
        compare_step(project, edit, pdf, run)


def compare_step(project, edit, pdf, run):
    root, copy = project.root, project.root.with_name("copy")
    print(project.make(edit), "with PDFs" if pdf else "")
    shutil.copytree(root, copy, ignore=lambda folder, _: MADE if Path(folder) == root else [])
    status, said, hashes = build(root, pdf, run)
    cold_status, cold_said, cold_hashes = build(copy, pdf, run)
    assert (status, said) == (cold_status, cold_said)
    assert hashes == cold_hashes, "The build after the edit has other bytes."
    assert status == 0 or project.fault, said
    shutil.rmtree(copy)


def test_a_few_edits(tmp_path):
    random = Random(1)
    project = EditedProject(tmp_path / "game", random)
    edits = project.edits()
    kinds = ["rules", "faults", "entries", "pictures", "pages", "settings", "theme"]
    steps = [(random.choice(edits[kind]), kind == "pictures") for kind in kinds]
    compare_builds(project, steps, run_here)


def test_it_notices_a_dependency_that_is_left_out(tmp_path, monkeypatch):
    """Each build has a new engine, so only the cache on disk can give a stale answer."""
    monkeypatch.setattr(sharing, "listing", lambda read: listing(read - {NameUsed("sides")}))
    project = EditedProject(tmp_path / "game", Random(1))
    build(project.root, False, run_here)
    with pytest.raises(AssertionError, match="other bytes"):
        compare_step(project, project.edits()["rules"][0], False, run_here)


if SEEDS:

    @pytest.mark.parametrize("seed", SEEDS)
    def test_every_edit(tmp_path, seed):
        random = Random(seed)
        project = EditedProject(tmp_path / "game", random)
        edits = project.edits()
        chosen = [edit for kind in KINDS or edits for edit in edits[kind]]
        random.shuffle(chosen)
        compare_builds(project, [(edit, random.random() < PDF_SHARE) for edit in chosen], run_apart)
