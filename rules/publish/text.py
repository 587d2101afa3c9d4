"""Rows of text as a terminal table, Markdown or CSV."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from ..escaping import escape_markdown
from ..problems import printable, width
from ..syntax.wikilinks import without_links

if TYPE_CHECKING:
    from ..ask.results import Table

Rows = Sequence[Sequence[str]]
"""A row of headings, then the rest."""

_FIGURE = re.compile(r"[≈<>]?[-+]?[\d.,]+(?:[/–][\d.,]+)?(?:\xa0?%)?(?: \(.*\))?|—|")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?%?")


def table_rows(table: Table) -> Rows:
    corner = (
        f"{table.row_title} \\ {table.column_title}" if table.kind == "grid" else table.row_title
    )
    rows = zip(table.rows, table.cells, strict=True)
    body = ([label, *(cell.text for cell in cells)] for label, cells in rows)
    return [[corner, *table.columns], *(list(map(_unescaped, row)) for row in body)]


def _unescaped(markdown: str) -> str:
    """Without its links, or the backslash that keeps a curly bracket from holding a formula."""
    return without_links(markdown).replace("\\{", "{").replace("\\}", "}")


def is_figures(cells: Sequence[str]) -> bool:
    """Whether a column holds numbers, which line up on the right."""
    return any(cells) and all(map(_FIGURE.fullmatch, cells))


def aligned(rows: Rows, right: Collection[int] = ()) -> str:
    """Columns of figures line up on the right, and so do those numbered in `right`.

    >>> print(aligned([["Name", "HD"], ["Troll", "4"]]))
    Name   HD
    -----  --
    Troll   4
    """
    columns = [[one_line(text) for text in column] for column in zip(*rows, strict=True)]
    padded = []
    for number, (heading, *cells) in enumerate(columns):
        room, to_right = max(map(width, (heading, *cells))), number in right or is_figures(cells)
        texts = [heading, "-" * room if heading else "", *cells]
        gaps = [" " * (room - width(text)) for text in texts]
        padded.append([g + t if to_right else t + g for t, g in zip(texts, gaps, strict=True)])
    gap = " " if len(columns) > 12 else "  "
    return "\n".join(gap.join(line).rstrip() for line in zip(*padded, strict=True))


def markdown(rows: Rows) -> str:
    heading, *body = [[markdown_text(text) for text in row] for row in rows]
    rule = ["---:" if is_figures(column[1:]) else "---" for column in zip(*rows, strict=True)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, rule, *body))


def markdown_text(text: str) -> str:
    return escape_markdown(one_line(text), "file")


def as_csv(rows: Rows) -> str:
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(map(guarded, row) for row in rows)
    return output.getvalue()


def guarded(text: str) -> str:
    """`text` with a quote before it, if a spreadsheet would run it as a formula.

    >>> guarded("=1+1"), guarded("-2"), guarded("'=quoted")
    ("'=1+1", '-2', "''=quoted")
    """
    is_formula = text.lstrip("' ").startswith(("=", "+", "-", "@", "\t", "\r"))
    return "'" + text if is_formula and not _NUMBER.fullmatch(text) else text


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))
