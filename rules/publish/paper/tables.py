"""A table of the book, as JSON for the theme.

Its "rows" and "note" are plain text. Where they have Markdown, "prose-rows" and "prose-note" have
the same as prose, for those theme files that can draw it.
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from ...ask.results import Table
from ...book.entry_links import ENTRY_LINK
from ...problems import width
from ..content.columns import bare_table
from ..content.data import Data
from ..content.html_tables import measured_text
from ..content.html_tree import parse_html
from ..content.nodes import Content
from ..content.resources import Resources
from ..content.surroundings import data_prose, shown_text
from ..content.text import printable_line
from ..text import is_figures

_LETTERS_ACROSS_A_CARD = 44
_MOST_LINKED_ROWS = 60
_ONLY_A_NAME = re.compile(r'<a href="/[^"#]+">[^<]*</a>')  # as in a table "from" a collection
_FEW_ROWS = 20
_CELL_DEPTH = 10  # a table may itself be deep in a page, so a cell has little depth to spare


def table_data(table: Table, resources: Resources, *, compact: bool = False) -> Data:
    """A `compact` table has its rows and columns swapped, if that saves room."""
    if (table, compact) not in resources.table_cache:
        shown = table.as_shown()
        data = _plain_table(shown, compact) | _prose(shown, resources)
        if shown.kind == "roll":
            _style_roll_table(data, shown, resources)
        resources.table_cache[table, compact] = resources.use_text(data, table.place)
    return resources.table_cache[table, compact]


def _plain_table(table: Table, compact: bool) -> Data:
    head = [printable_line(table.row_title), *map(printable_line, table.columns)]
    rows = _cells(table)
    texts = [head, *([shown_text(*cell) for cell in row] for row in rows)]
    measured = texts
    if _has_markdown(rows):
        measured = [head, *([_measured(*cell) for cell in row] for row in rows)]
    elif compact and table.kind == "columns" and _is_better_sideways(texts):
        measured = texts = [list(column) for column in zip(*texts, strict=True)]
    return bare_table(texts, measured) | {
        "title": printable_line(table.title),
        "note": shown_text(table.note, table.note_html),
        "across": printable_line(table.column_title),
        "labelled": True,
        "grid": table.kind == "grid",
        "diagonal": table.has_diagonal,
        "compact": compact,
        "plot": table.plot,
    }


def _style_roll_table(data: Data, table: Table, resources: Resources) -> None:
    """Its keys keep to a narrow column. If it has "dice", its headings say nothing more."""
    data["columns"][0] |= {"figures": True, "align": "center", "share": 0.1}
    is_short = len(table.rows) <= _FEW_ROWS or all(len(row[-1]) <= 30 for row in data["rows"])
    if is_short and table.columns == (resources.settings.words["result"],):
        data["dice"] = printable_line(table.row_title)


def _prose(table: Table, resources: Resources) -> Data:
    def drawn(text: str, html: str) -> Content | list[Data]:
        return (
            data_prose(html, table.place, resources, _CELL_DEPTH) if html else printable_line(text)
        )

    prose: Data = {}
    if _has_markdown(rows := _cells(table)):
        prose["prose-rows"] = [[drawn(*cell) for cell in row] for row in rows]
    if table.note_html:
        prose["prose-note"] = drawn(table.note, table.note_html)
    return prose


def _cells(table: Table) -> list[list[tuple[str, str]]]:
    """Each cell's text and its HTML, with the row's label first."""
    labels = zip(table.rows, table.rows_html or [""] * len(table.rows), strict=True)
    rows = zip(labels, table.cells, strict=True)
    cells = [[label, *((cell.text, cell.html) for cell in cells)] for label, cells in rows]
    if len(cells) <= _MOST_LINKED_ROWS and table.kind != "grid":
        return cells
    # Page numbers would crowd a chart, and are slow to find. The index has them.
    return [[_unlinked(*cell) for cell in row] for row in cells]


def _unlinked(text: str, html: str) -> tuple[str, str]:
    if ENTRY_LINK in html or _ONLY_A_NAME.fullmatch(html):
        return shown_text(text, html), ""
    return text, html


def _has_markdown(rows: Sequence[Sequence[tuple[str, str]]]) -> bool:
    return any(html for row in rows for _, html in row)


def _measured(text: str, html: str) -> str:
    return measured_text(parse_html(html)) if html else printable_line(text)


def _is_better_sideways(texts: Sequence[Sequence[str]]) -> bool:
    letters = sum(max(map(width, row)) + 1 for row in texts)
    are_figures = all(is_figures(row[1:]) for row in texts[1:])
    return are_figures and len(texts) > len(texts[0]) and letters <= _LETTERS_ACROSS_A_CARD
