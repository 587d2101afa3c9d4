"""Sheets to write on, each on a page of its own."""

from __future__ import annotations

from collections.abc import Sequence

from ...ask.sheets import Box, Sheet
from ..content.data import Data
from ..content.resources import Resources
from ..content.text import printable_line


def sheets_data(sheets: Sequence[Sheet], resources: Resources) -> Data:
    return {"sheets": [resources.use_text(_sheet(sheet), sheet.place) for sheet in sheets]}


def _sheet(sheet: Sheet) -> Data:
    return {
        "title": printable_line(sheet.title),
        "rows": [list(map(_box, row)) for row in sheet.rows],
    }


def _box(box: Box) -> Data:
    return {
        "label": printable_line(box.label),
        "kind": box.kind,
        "lines": list(map(printable_line, box.lines)),
    }
