"""Typst's own fonts and the project's, and never the system's: every machine prints the same."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typst import Fonts

FONTS_FOLDER = "fonts"

_TEXT = "Libertinus Serif"
_SIGNS = ("New Computer Modern", "New Computer Modern Math", "DejaVu Sans Mono")


def project_fonts(root: Path) -> tuple[Fonts, list[str]]:
    """The fonts, and their families in the order in which a character is looked for."""
    from typst import Fonts

    folder = root / FONTS_FOLDER
    fonts = Fonts(include_system_fonts=False, font_paths=[folder] if folder.is_dir() else [])
    own = sorted({font.family for font in fonts.fonts() if font.path})
    return fonts, list(dict.fromkeys([_TEXT, *own, *_SIGNS]))
