"""Workers on other cores: the same book, and no process left behind."""

import os
import shutil
import subprocess
import sys

import pytest
from srdgen import other_cores
from srdgen.book import assemble
from srdgen.project import OpenProject
from support import eventually, make_project, run

GAME = """
stats: {hp: 3, might: 1}
creatures: [{name: Ant}, {name: Bee, might: 2}, {name: Cat, hp: 5}, {name: Dog, hp: 5}]
fights:
  duel: {hit_points: creature.hp, damage: d2 + attacker.might}
rating: {party: Ant}
tables:
  hits: {rows: "a in [0, 4]", columns: "b in [2, 6]", cell: chance(d6 + a > b)}
  own: {for_each: creature, rows: n in 1..2, columns: {Harm: average(n * creature.might)}}
claims:
  - {says: Bees win., holds: 'chance(duel("Bee", "Ant").win) > 50%'}
"""


@pytest.fixture
def workers(monkeypatch):
    """The processes that are started, on a machine with three cores."""
    started = []

    class Popen(subprocess.Popen):
        def __init__(self, *given, **options):
            super().__init__(*given, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Popen)
    monkeypatch.setenv(other_cores.SWITCH, "3")
    return started


def before_the_book(monkeypatch, action):
    """Start the workers at once, and do `action` before any question is asked."""
    check_game = assemble.check_game

    def after_the_action(engine):
        action()
        return check_game(engine)

    monkeypatch.setattr(other_cores, "WORK_BEFORE_STARTING", 0)
    monkeypatch.setattr(assemble, "check_game", after_the_action)


def site(root):
    run("build", "--no-pdf", "--project", root)
    files = filter(lambda path: path.is_file(), (root / "site").rglob("*"))
    return {path: path.read_bytes() for path in files}


def test_a_small_book_starts_none(tmp_path, workers):
    OpenProject(make_project(tmp_path, GAME)).book()
    assert not workers


def test_their_answers_give_the_same_site(tmp_path, monkeypatch, workers):
    alone = site(make_project(tmp_path, GAME))
    shutil.rmtree(tmp_path / ".srdgen")
    before_the_book(
        monkeypatch, lambda: eventually(lambda: [each.poll() for each in workers] == [0, 0], 60)
    )
    for name in ("tables.compute_table", "tables.table_with_finder", "ratings.limits"):
        monkeypatch.delattr(f"srdgen.ask.{name}")  # so they must come from the workers
    assert site(tmp_path) == alone


def test_ctrl_c_leaves_no_process(tmp_path, monkeypatch, workers):
    def interrupt():
        eventually(lambda: len(workers) == 2, 60)
        raise KeyboardInterrupt

    before_the_book(monkeypatch, interrupt)
    with pytest.raises(KeyboardInterrupt):
        OpenProject(make_project(tmp_path, GAME)).book()
    assert workers[0].returncode is not None  # it may have finished while the other was starting
    assert workers[1].returncode


def test_the_book_is_made_even_if_none_can_start(tmp_path, monkeypatch, workers):
    before_the_book(monkeypatch, lambda: None)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    assert len(OpenProject(make_project(tmp_path, GAME)).book().creatures) == 4


def test_no_script_is_run_again_or_imported(tmp_path):
    """Neither a caller with no main guard, nor a file in the folder that has a module's name."""
    script = """
import pathlib, time
from srdgen import other_cores, project
print("ran", file=open("log", "a"), flush=True)
other_cores.WORK_BEFORE_STARTING = 0
engine = project.OpenProject(pathlib.Path()).engine
with other_cores.working_ahead(engine, pathlib.Path(), {}):
    while not engine.shared.kept._received:
        time.sleep(0.01)
"""
    make_project(tmp_path, GAME)
    (tmp_path / "script.py").write_text(script, encoding="utf-8")
    (tmp_path / "json.py").write_text('open("log", "a").write("imported")', encoding="utf-8")
    environment = os.environ | {other_cores.SWITCH: "2"}
    command = [sys.executable, "-P", "script.py"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=60)
    assert (tmp_path / "log").read_text(encoding="utf-8") == "ran\n"
