"""Typst's own fonts and the project's, and never the system's: every machine prints the same."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ...problems import Document, Mistake

if TYPE_CHECKING:
    from typst import Fonts

FONTS_FOLDER = "fonts"

_TEXT = "Libertinus Serif"
_SIGNS = ("New Computer Modern", "New Computer Modern Math", "DejaVu Sans Mono")


def font_folders(root: Path) -> list[str]:
    folder = root.resolve() / FONTS_FOLDER
    if not folder.is_dir():
        return []
    for path in (folder, *sorted(folder.rglob("*"))):
        keep_inside(path, root.resolve())
    return [str(folder)]


def project_fonts(root: Path) -> tuple[Fonts, list[str]]:
    """The fonts, and their families in the order in which a character is looked for."""
    from typst import Fonts

    fonts = Fonts(include_system_fonts=False, font_paths=font_folders(root))
    own = sorted({font.family for font in fonts.fonts() if font.path})
    return fonts, list(dict.fromkeys([_TEXT, *own, *_SIGNS]))


def keep_inside(path: Path, root: Path) -> None:
    if not path.resolve().is_relative_to(root):
        message = "This is a link to a file outside the project. Copy the file here instead."
        raise Mistake(message, Document(path.relative_to(root).as_posix()).place())
