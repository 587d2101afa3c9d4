"""Starting a project from the shipped book, or from an example."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from . import disk
from .problems import Mistake, Problem, raise_errors, suggest
from .read.folders import visible_files
from .read.locate import DATA_FOLDER, PAGES_FOLDER
from .read.project import read_game
from .read.schema_files import write_editor_files
from .shipped import SHIPPED

WORKFLOW = ".github/workflows/pages.yml"

_IGNORED = b"site/\nsite.zip\n.srdgen/\n"
_PROJECT_PARTS = ("mkdocs.yml", DATA_FOLDER, "templates")


def example_names() -> list[str]:
    return sorted(path.parent.name for path in (SHIPPED / "examples").glob("*/mkdocs.yml"))


def start_project(folder: Path, example: str | None = None) -> None:
    """Copy an example, or else the shipped book, into `folder`. If that fails, it is taken back."""
    if example and example not in example_names():
        raise Mistake(f'There is no example "{example}".{suggest(example, example_names())}')
    if folder.exists() and not folder.is_dir():
        raise Mistake(f'"{folder}" is a file. Name a new folder for the project.')
    for name in _PROJECT_PARTS:
        if os.path.lexists(folder / name):
            raise Mistake(
                f'"{folder}" already has "{name}", so nothing was written. Name a new folder.'
            )
    try:
        for name, path in _starting_files(example).items():
            _copy(path, folder / name)
        if not (ignore := folder / ".gitignore").exists():
            disk.write_file(ignore, _IGNORED)
        write_editor_files(folder, read_game(folder).game)
    except BaseException:  # half a project would be in the way of the next try
        _remove_project(folder)
        raise


def add_pages_workflow(folder: Path) -> None:
    if (folder / WORKFLOW).exists():
        raise Mistake(f'"{folder}" already has {WORKFLOW}, so it was left as it is.')
    _copy(SHIPPED / "templates/github-pages.yml", folder / WORKFLOW)


def _starting_files(example: str | None) -> dict[str, Path]:
    """Each file's name in the new project, and the file that it is copied from."""
    source = SHIPPED / "examples" / example if example else SHIPPED
    # The book's settings ship under another name, or their folder would look like a project.
    files = {"mkdocs.yml": source / ("mkdocs.yml" if example else "templates/book-mkdocs.yml")}
    problems: list[Problem] = []
    for part in (DATA_FOLDER, PAGES_FOLDER):
        for path in visible_files(source / part, str(source / part), problems):
            files[path.relative_to(source).as_posix()] = path
    raise_errors(problems)
    return files


def _copy(source: Path, target: Path) -> None:
    """Permissions are not copied, since an installed file may be read-only."""
    target.parent.mkdir(parents=True, exist_ok=True)
    disk.write_file(target, source.read_bytes())


def _remove_project(folder: Path) -> None:
    for path in (folder / name for name in _PROJECT_PARTS):
        if path.is_dir():
            shutil.rmtree(path, ignore_errors=True)
        elif path.exists():
            path.unlink()
