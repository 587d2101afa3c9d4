"""Starting a project from the shipped book, or from an example."""

from __future__ import annotations

import shutil
from pathlib import Path

from .problems import Mistake, suggest
from .read.files import is_hidden
from .read.locate import DATA_FOLDER, PAGES_FOLDER
from .read.project import read_game
from .read.schema import write_editor_files
from .shipped import SHIPPED

WORKFLOW = ".github/workflows/pages.yml"

_IGNORED = "site/\nsite.zip\n.srdgen/\n"


def example_names() -> list[str]:
    return sorted(path.parent.name for path in (SHIPPED / "examples").glob("*/mkdocs.yml"))


def start_project(folder: Path, example: str | None = None) -> None:
    """Nothing is written if `folder` has a file that the project would mix with."""
    if example and example not in example_names():
        raise Mistake(f'There is no example "{example}".{suggest(example, example_names())}')
    source = SHIPPED / "examples" / example if example else SHIPPED
    # Not named mkdocs.yml, which would make the folder that holds it look like a project.
    files = {"mkdocs.yml": source / ("mkdocs.yml" if example else "templates/book-mkdocs.yml")}
    for part in (DATA_FOLDER, PAGES_FOLDER):
        found = (path for path in (source / part).rglob("*") if path.is_file())
        files |= {p.relative_to(source).as_posix(): p for p in found if not is_hidden(p.name)}
    if folder.exists() and not folder.is_dir():
        raise Mistake(f'"{folder}" is a file. Name a new folder for the project.')
    for name in ("mkdocs.yml", DATA_FOLDER, "templates"):
        if (folder / name).exists():
            raise Mistake(
                f'"{folder}" already has "{name}", so nothing was written. Name a new folder.'
            )
    for name, path in files.items():
        _copy(path, folder / name)
    if not (ignore := folder / ".gitignore").exists():
        ignore.write_text(_IGNORED, encoding="utf-8")
    write_editor_files(folder, read_game(folder).game)


def add_pages_workflow(folder: Path) -> None:
    if (folder / WORKFLOW).exists():
        raise Mistake(f'"{folder}" already has {WORKFLOW}, so it was left as it is.')
    _copy(SHIPPED / "templates/github-pages.yml", folder / WORKFLOW)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)  # without its permissions: an installed file may be read-only
