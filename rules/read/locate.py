"""Where a project keeps its files."""

from __future__ import annotations

from pathlib import Path

DATA_FOLDER = "data"
PAGES_FOLDER = "templates/pages"


def find_project(start: Path) -> Path | None:
    """The nearest folder, at or above `start`, that holds a `mkdocs.yml`."""
    start = start.resolve()
    return next((each for each in (start, *start.parents) if (each / "mkdocs.yml").is_file()), None)
