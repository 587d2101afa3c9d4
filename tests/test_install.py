"""The package, installed into clean environments and used from outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from editor.editing import Editor, fetch
from support import ROOT

pytestmark = pytest.mark.skipif(
    not os.environ.get("SRDGEN_TEST_INSTALL"),
    reason="installing needs a package index: set SRDGEN_TEST_INSTALL=1 to try it",
)
UV = [sys.executable, "-m", "uv"]
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def call(*command, cwd=None, **environment):
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | environment, capture_output=True
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done.stdout.decode()


def use(source, folder, python, resolution, **environment):
    """Install from `source`, then start, check, build and edit projects, as a new user would."""
    home = folder / "env"
    call(*UV, "venv", "--no-python-downloads", "--python", python, home)
    # Only a requirement that is named here counts as direct, so name them all for the oldest.
    wanted = ["-r", ROOT / "pyproject.toml"] if resolution == "lowest-direct" else []
    call(*UV, "pip", "install", "--python", home, "--resolution", resolution, *wanted, source)
    srdgen = shutil.which("srdgen", path=home / ("Scripts" if os.name == "nt" else "bin"))
    project = folder / "Jeu de rôle"
    project.mkdir()
    call(srdgen, "init", ".", "--github-pages", cwd=project, **environment)
    assert "No problems" in call(srdgen, "check", "--strict", cwd=project, **environment)
    call(srdgen, "build", "--strict", cwd=project, **environment)
    assert "3–72" in (project / "site/gothic/charts.html").read_text(encoding="utf-8")
    assert (project / "site/pdf/rulebook.pdf").is_file()

    call(srdgen, "init", "whole", "--example", "whole-game", cwd=folder, **environment)
    call(srdgen, "build", "--strict", cwd=folder / "whole", **environment)
    assert (folder / "whole/site/pdf/rulebook.pdf").is_file()
    open_the_editor(srdgen, folder / "whole", **environment)


def open_the_editor(srdgen, project, **environment):
    command = [srdgen, "edit", "--no-browser", "--port", "0"]
    options = {"cwd": project, "env": os.environ | environment, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **options) as server:
        try:
            editor = Editor(project, server.stdout.readline().decode().split()[-1])
            for script in ("main.js", "libraries/aggrid/index.js", "libraries/codemirror/index.js"):
                assert fetch(editor.url + script)[0] == 200
            assert editor.settled()["problems"] == []
            assert editor.get("project/outline")["title"] in editor.page("index.html")
        finally:
            server.terminate()


def test_wheel_from_the_sdist_with_the_oldest_dependencies_in_an_ascii_locale(tmp_path):
    call("git", "clone", "--quiet", ROOT, tmp_path / "source")
    call(*UV, "build", "--out-dir", tmp_path / "dist", tmp_path / "source")
    [wheel] = (tmp_path / "dist").glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert {name.partition("/")[0].partition("-")[0] for name in names} == {"srdgen"}
    tracked = call(
        "git", "ls-files", "rules", "data", "templates", "examples", cwd=ROOT
    ).splitlines()
    assert {"srdgen/" + name.removeprefix("rules/") for name in tracked} <= set(names)
    use(wheel, tmp_path, sys.executable, "lowest-direct", **ASCII_LOCALE)


def test_git_url_with_the_newest_dependencies_and_python(tmp_path):
    python = os.environ.get("SRDGEN_NEWEST_PYTHON") or sys.executable
    use(f"git+{ROOT.as_uri()}", tmp_path, python, "highest")


def test_the_readmes_install_builds_the_same_bytes_on_the_newest_python(tmp_path):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    [advised] = re.findall(r"^uv tool install --python (\S+) \.$", readme, re.M)
    if not (newest := os.environ.get("SRDGEN_NEWEST_PYTHON")):
        pytest.skip(f"SRDGEN_NEWEST_PYTHON does not name a Python {advised}.")
    assert f"Python {advised}." in call(newest, "--version")
    call("git", "clone", "--quiet", ROOT, source := tmp_path / "source")

    def site_from(python, folder):
        places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
        options = ["--python", python, "--constraints", "requirements-dev.txt"]
        call(*UV, "tool", "install", *options, ".", cwd=source, **places)
        srdgen = shutil.which("srdgen", path=folder / "bin")
        call(srdgen, "init", "game", cwd=folder)
        call(srdgen, "build", "--strict", "--zip", cwd=folder / "game")
        with zipfile.ZipFile(folder / "game/site.zip") as site:
            return {entry.filename: entry.CRC for entry in site.infolist()}

    site = site_from(newest, tmp_path / "newest")
    assert "pdf/rulebook.pdf" in site
    assert site == site_from(sys.executable, tmp_path / "usual")
