"""The theme's Typst files, with a project's own in place of ours."""

from __future__ import annotations

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from ...problems import Document, Place
from ...shipped import SHIPPED, THEME_FOLDER, theme_folders
from ..own_files import check_inside, read_theme_file

_FOLDER = f"{THEME_FOLDER}/paper"
NO_PACKAGES = f"Typst packages are not fetched. Copy the package's files into {_FOLDER}/."

_FORMER_NAMES = {"plates.typ": "shared-tables.typ"}  # a project's copy may still have one
_AWARE_OF_SEGMENTS = {
    *("segment.typ", "rulebook.typ", "cover.typ", "chapter.typ", "index.typ"),
    *("prose.typ", "boxes.typ", "creature.typ", "brief.typ"),
}
_ABOUT_PAGES = re.compile(
    r"\b(?:counter|here|locate|margin|numbering|outline|page|pagebreak|query|state)[(:]"
)
_POSITION = re.compile(r"theme[/\\]([^\n]+?\.typ):(\d+):(\d+)")


def has_own_theme(root: Path) -> bool:
    return any((theme / "paper").exists() for theme in theme_folders(root)[:-1])


def lists_only_creatures(root: Path) -> bool:
    """Whether the project has a copy of creature.typ from before there were other collections."""
    path = root / _FOLDER / "creature.typ"
    return path.is_file() and b"node.members" not in path.read_bytes()


def knows_only_papers(root: Path) -> bool:
    """Whether the project has a copy of style.typ from before a book could have any size."""
    path = root / _FOLDER / "style.typ"
    return path.is_file() and b"book.size" not in path.read_bytes()


def needs_the_whole_book(own: Mapping[str, Document]) -> bool:
    """Whether a project's own files might go wrong in a rulebook that is set in segments.

    They might if they replace those that pass numbers between segments, or have a line of their
    own that counts or looks up anything, or sets up the page.
    """
    ours = (SHIPPED / _FOLDER).glob("*.typ") if own else ()
    our_lines = {line for path in ours for line in path.read_text(encoding="utf-8").splitlines()}
    own_lines = {line for each in own.values() for line in each.text.splitlines()} - our_lines
    return not _AWARE_OF_SEGMENTS.isdisjoint(own) or any(map(_ABOUT_PAGES.search, own_lines))


def copy_theme(root: Path, folder: Path) -> dict[str, Document]:
    """Copy the theme into `folder`. Return the project's own Typst files, by their names there."""
    root, own = root.resolve(), {}
    for theme in reversed(theme_folders(root)):
        for path in filter(Path.is_file, sorted((theme / "paper").rglob("*"))):
            saved_as = path.relative_to(theme / "paper").as_posix()
            name = _FORMER_NAMES.get(saved_as, saved_as)
            if theme == root / THEME_FOLDER:
                check_inside(path, root)
                if path.suffix == ".typ" and not path.name.startswith("."):
                    own[name] = read_theme_file(path, root)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / name)
    return own


def place_in(diagnostic: str, own: Mapping[str, Document]) -> Place | None:
    """The first place in the project's own files that Typst's report names."""
    for path, line, column in _POSITION.findall(diagnostic):
        if document := own.get(path.replace("\\", "/")):
            return Place(document, int(line), int(column) + 1)
    return None
