"""Typst's own fonts and the project's, and never the system's: every machine prints the same."""

from __future__ import annotations

from pathlib import Path

from typst import Fonts

from ..own_files import check_inside

FONTS_FOLDER = "fonts"

_TEXT = "Libertinus Serif"
_SIGNS = ("New Computer Modern", "New Computer Modern Math", "DejaVu Sans Mono")


def font_folders(root: Path) -> list[str]:
    folder = root.resolve() / FONTS_FOLDER
    if not folder.is_dir():
        return []
    for path in (folder, *sorted(folder.rglob("*"))):
        check_inside(path, root.resolve())
    return [str(folder)]


def project_fonts(root: Path) -> Fonts:
    return Fonts(include_system_fonts=False, font_paths=font_folders(root))


def font_families(root: Path) -> list[str]:
    """In the order in which a character is looked for."""
    fonts = project_fonts(root).fonts() if font_folders(root) else []
    own = sorted({font.family for font in fonts if font.path})
    return list(dict.fromkeys([_TEXT, *own, *_SIGNS]))
