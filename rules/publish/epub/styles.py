"""The e-book's style sheet: the project's own, or else the theme's."""

from __future__ import annotations

import re
from pathlib import Path

from ...problems import Mistake
from ...shipped import theme_folders
from ..own_files import read_theme_file

_FILE = "epub/book.css"
_COMMENT_OR_OTHER_FILE = re.compile(r"(?is)/\*.*?\*/|(@import\b|\burl\((?!\s*[\"']?data:))")


def style_sheet(root: Path) -> str:
    theme = next(each for each in theme_folders(root) if (each / _FILE).is_file())
    sheet = read_theme_file(theme / _FILE, theme.parents[1])
    for found in _COMMENT_OR_OTHER_FILE.finditer(sheet.text):
        if found[1]:
            message = "The e-book takes no other file with its style sheet. Remove this."
            raise Mistake(message, sheet.place(*found.span(1)))
    return sheet.text
