"""Whatever goes wrong, the user's files and the last good site are kept."""

import os
import shutil
import subprocess
import sys

import pytest
from srdgen.build import build
from srdgen.problems import ProblemError
from srdgen.publish.archive import packing
from srdgen.publish.ownership import files_to_publish
from srdgen.publish.staging import replacing

THEIRS = (".gitignore", ".git/HEAD", "CNAME")

# Dies, with no chance to tidy up, just before its nth rename.
KILLED = """
import os, sys
from pathlib import Path
from srdgen.publish.staging import replacing

root, left = Path(sys.argv[1]), [int(sys.argv[2])]

def count(event, arguments):
    if event == "os.rename":
        left[0] -= 1
        if not left[0]:
            os._exit(9)

sys.addaudithook(count)
with replacing(root / "site", root) as stage:
    (stage / "index.html").write_text("second", encoding="utf-8")
"""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def publish(root, files):
    with replacing(root / "site", root) as stage:
        for name, text in files.items():
            write(stage / name, text)


def read(root, name="index.html"):
    return (root / "site" / name).read_text(encoding="utf-8")


@pytest.fixture
def root(tmp_path):
    for name in THEIRS:
        write(tmp_path / "site" / name, "theirs")
    publish(tmp_path, {"index.html": "first", "old/page.html": "first"})
    return tmp_path


def test_our_old_files_go_and_theirs_stay(root):
    write(root / "site/old/notes.txt", "theirs")
    publish(root, {"index.html": "second"})
    assert files_to_publish(root / "site") == ["CNAME", "index.html", "old/notes.txt"]
    assert {read(root, name) for name in (*THEIRS, "old/notes.txt")} == {"theirs"}


@pytest.mark.parametrize("ours", ["notes", "NOTES", "notes/page.html"])
def test_a_file_of_theirs_is_never_written_over(root, ours):
    write(root / "site/notes", "theirs")
    with pytest.raises(ProblemError, match="in the way"):
        publish(root, {ours: "second"})
    assert (read(root), read(root, "notes")) == ("first", "theirs")


def test_somebody_elses_folder_is_left_alone(tmp_path):
    write(tmp_path / "site/index.html", "theirs")
    with pytest.raises(ProblemError, match="did not write"):
        publish(tmp_path, {"index.html": "ours"})
    assert read(tmp_path) == "theirs"


def test_somebody_elses_zip_is_left_alone(root):
    write(root / "site.zip", "theirs")
    with (
        pytest.raises(ProblemError, match="not made by srdgen"),
        packing(root / "site", root / "site.zip"),
    ):
        pass


@pytest.mark.parametrize("renames", range(1, 7))
def test_the_next_run_recovers_from_a_kill(root, renames):
    killed = subprocess.run([sys.executable, "-c", KILLED, root, str(renames)], check=False)
    assert killed.returncode == 9
    with pytest.raises(KeyboardInterrupt), replacing(root / "site", root):
        raise KeyboardInterrupt
    assert read(root) == ("first" if renames <= 2 else "second")
    assert {read(root, name) for name in THEIRS} == {"theirs"}


def test_two_at_once(root):
    with replacing(root / "site", root) as stage:
        write(stage / "index.html", "second")
        with pytest.raises(ProblemError, match="Another build"):
            publish(root, {"index.html": "third"})
    assert read(root) == "second"


@pytest.mark.skipif(os.name == "nt", reason="Windows ignores the read-only mark on a folder.")
def test_read_only_output(root):
    command = [sys.executable, "-c", KILLED, root, "99"]
    if os.geteuid() == 0:  # root writes anywhere, unless it gives that up
        if not shutil.which("setpriv"):
            pytest.skip("Nothing is read-only to root, and there is no setpriv.")
        command = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all", *command]
    (root / "site").chmod(0o555)
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    (root / "site").chmod(0o755)
    assert "is read-only, so nothing was changed" in done.stderr
    assert read(root) == "first"


def test_a_failed_build_leaves_the_last_good_site(project):
    build(project, pdf=False)
    before = read(project)
    write(project / "templates/pages/index.md", "# Changed")
    with (project / "mkdocs.yml").open("a", encoding="utf-8") as settings:
        settings.write("hooks: [late.py]\n")
    write(project / "late.py", "def on_post_build(config):\n    raise ValueError('too late')\n")
    with pytest.raises(ProblemError, match=r"late\.py:2:1: .*too late"):
        build(project, pdf=False)
    assert read(project) == before
