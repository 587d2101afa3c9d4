"""The e-book's style sheet: the project's own, or else the theme's."""

from __future__ import annotations

import re
from pathlib import Path

from ...problems import Document, Mistake
from ...shipped import THEME_FOLDER, theme_folders
from ..content.fonts import keep_inside

_FILE = "epub/book.css"
_COMMENT_OR_OTHER_FILE = re.compile(r"(?is)/\*.*?\*/|(@import\b|\burl\((?!\s*[\"']?data:))")


def style_sheet(root: Path) -> str:
    folder, *ours = (each for each in theme_folders(root) if (each / _FILE).is_file())
    if ours:
        keep_inside(folder / _FILE, root.resolve())
    name = f"{THEME_FOLDER}/{_FILE}"
    try:
        sheet = Document(name, (folder / _FILE).read_text(encoding="utf-8-sig"))
    except UnicodeError:
        raise Mistake("This is not UTF-8 text. Save it as UTF-8.", Document(name).place()) from None
    for found in _COMMENT_OR_OTHER_FILE.finditer(sheet.text):
        if found[1]:
            message = "The e-book takes no other file with its style sheet. Remove this."
            raise Mistake(message, sheet.place(*found.span(1)))
    return sheet.text
