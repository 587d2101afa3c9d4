"""CSV and TSV files, with whichever separator they use."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Callable

from ...problems import Document, Mistake, Place
from ..report import Report
from .grids import TITLE_LINES, Line, check_size

_SEPARATORS = ",;\t|"
_GUARDED = re.compile(r"'(?=[' ]*[-=+@\t\r])")
_AS_TEXT = re.compile(r'="([^"]*)"')


def read_csv(document: Document, is_name: Callable[[str], bool], report: Report) -> list[Line]:
    """The file's rows. Knowing which heading `is_name` helps to find the separator."""
    stated = re.match(r'"?sep=(.)"?\n', document.text, re.I)
    separator = stated[1] if stated else _likeliest_separator(document, is_name)
    lines = _split(document, separator, report)[1 if stated else 0 :]
    return [Line(line.place, [_unguarded(cell) for cell in line.cells]) for line in lines]


def _unguarded(cell: str) -> str:
    """`cell` without what was added to stop a spreadsheet from computing it."""
    if as_text := _AS_TEXT.fullmatch(cell):
        return as_text[1]
    return cell[1:] if _GUARDED.match(cell) else cell


def _likeliest_separator(document: Document, is_name: Callable[[str], bool]) -> str:
    sample = [line[:20_000] for line in document.lines[:200]]

    def fit(separator: str) -> tuple[bool, int, int]:
        try:
            rows = [row for row in csv.reader(sample, delimiter=separator) if len(row) > 1]
        except csv.Error:
            rows = []
        width, alike = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
        return any(is_name(cell) for row in rows[:TITLE_LINES] for cell in row), alike, width

    best = max(_SEPARATORS, key=fit)
    is_one_column = not fit(best)[0] and any(map(is_name, sample[:1]))
    return "\x1f" if is_one_column else best


def _split(document: Document, separator: str, report: Report) -> list[Line]:
    reader = csv.reader(
        io.StringIO(document.text), delimiter=separator, skipinitialspace=True, strict=True
    )
    lines, start = [], 1
    try:
        for cells in reader:
            if any(cells):
                lines.append(Line(Place(document, start), cells))
                check_size(len(lines), lines[-1])
            start = reader.line_num + 1
    except csv.Error as error:
        # Some programs never quote, and then a quote is just a character.
        check_size(document.text.count("\n"), Line(Place(document), []))
        plain = [
            Line(Place(document, number), text.split(separator))
            for number, text in enumerate(document.lines, 1)
            if text.strip(separator)
        ]
        if len({len(line.cells) for line in plain if line.filled > 1}) == 1:
            message = "The quotes in this row do not pair up, so all quotes are kept as text."
            report.warn(message, Place(document, start))
            return plain
        message = 'A quote in this row has no partner. Inside a quoted cell, write each one as "".'
        if "field limit" in str(error):
            message = f"A cell is over the limit of {csv.field_size_limit():,} characters."
        raise Mistake(message, Place(document, start)) from None
    return lines
