"""The files that a project adds to the look of its book: its theme and its fonts."""

from __future__ import annotations

from pathlib import Path

from ..problems import Document, Mistake


def check_inside(path: Path, root: Path) -> None:
    """A stranger's project must not publish other files of this computer. `root` is resolved."""
    if not path.resolve().is_relative_to(root):
        message = "This is a link to a file outside the project. Copy the file here instead."
        raise Mistake(message, Document(path.relative_to(root).as_posix()).place())


def read_theme_file(path: Path, root: Path) -> Document:
    """Its name is its path from `root`, which is a project's folder or our own."""
    check_inside(path, root)
    name = path.relative_to(root).as_posix()
    try:
        return Document(name, path.read_text(encoding="utf-8-sig"))
    except UnicodeError:
        raise Mistake("This is not UTF-8 text. Save it as UTF-8.", Document(name).place()) from None
