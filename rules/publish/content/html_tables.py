"""A table that was typed in Markdown or HTML, in the same form as a computed one."""

from __future__ import annotations

import re
from collections.abc import Callable

from .columns import PICTURE, bare_table
from .data import Data
from .html_tree import Element
from .text import printable_line

_MOST_SPANNED = 100


def html_table(typed: list[list[Element]], as_prose: Callable[[Element], object]) -> list[Data]:
    if not (rows := _squared(typed)):
        return []
    if not any(cell.tag == "th" for cell in rows[0]):
        rows.insert(0, [Element("th")] * len(rows[0]))
    cells = [list(map(as_prose, row)) for row in rows]
    texts = [list(map(measured_text, row)) for row in rows]
    table = bare_table(cells, texts, list(map(_alignment, rows[0])))
    if _is_form(typed, texts[1:]):
        table["is-form"] = True
        for column, words in zip(table["columns"], zip(*texts[1:], strict=True), strict=True):
            column["share"] = 0.2 if all(words) else 1
    return [table]


def _is_form(typed: list[list[Element]], body: list[list[str]]) -> bool:
    """Whether it is for writing in: it has a blank row or column, and a third of it is blank."""
    cells = [cell for row in typed for cell in row if cell.tag == "td"]
    blanks = sum(not measured_text(cell) for cell in cells)
    lines = [*body, *zip(*body, strict=True)]
    return blanks > 0 and 3 * blanks >= len(cells) and not all(map(any, lines))


def _alignment(cell: Element) -> str:
    found = re.search("left|center|right", cell.get("style") + cell.get("align"))
    return found[0] if found else ""


def _squared(rows: list[list[Element]]) -> list[list[Element]]:
    """Rows of equal length. A cell that spans several is followed by empty ones."""
    placed: list[dict[int, Element]] = [{} for _ in rows]
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            while x in placed[y]:
                x += 1
            for below in placed[y : y + _span(cell, "rowspan")]:
                below.update(dict.fromkeys(range(x, x + _span(cell, "colspan")), Element("td")))
            placed[y][x] = cell
    length = max((max(row) + 1 for row in placed if row), default=0)
    return [[row.get(x, Element("td")) for x in range(length)] for row in placed if row]


def _span(cell: Element, attribute: str) -> int:
    typed = re.fullmatch("[1-9][0-9]{0,8}", cell.get(attribute))
    return min(int(typed[0]), _MOST_SPANNED) if typed else 1


def measured_text(cell: Element) -> str:
    """The cell's text, padded to allow for wider type, pictures and the page numbers of links."""
    text = printable_line(cell.text)
    if any(cell.outermost("code", "kbd", "strong", "b")) and not text.isdigit():
        text = re.sub(r"[^ \u200b]+", lambda word: word[0] + "n" * (len(word[0]) // 3), text)
    if any(cell.outermost("img")):
        text += PICTURE
    if any(cell.outermost("a")):
        text += " (p.000)"
    return text
