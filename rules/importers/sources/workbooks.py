"""Excel workbooks, with each cell as its author saw it."""

from __future__ import annotations

import datetime
import io
import re
import warnings
import zipfile
from bisect import bisect_right
from collections import defaultdict
from fractions import Fraction

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet.cell_range import CellRange

from ...problems import Document, Mistake, Place
from ..report import Report
from .grids import Line, check_size
from .openpyxl_internals import filled_cells

MAX_UNPACKED_MEGABYTES = 100

_LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[[^\]]*\]|[_*].')
_AROUND_NUMBER = re.compile(r'((?:"[^"]*"|\\.|\+)*)(?:[#0,.]+|General)((?:"[^"]*"|\\.| )*)')


def read_workbook(content: bytes, name: str, report: Report) -> list[list[Line]]:
    """The lines of each sheet that is not empty or hidden."""
    start = Document(name).place()
    sheets = []
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
                raise Mistake(f"This unpacks past the limit of {MAX_UNPACKED_MEGABYTES} MB.", start)
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed)
                for computed in (True, False)
            )
            for sheet in values.worksheets:
                document = Document(f"{name} [{sheet.title}]")
                if sheet.sheet_state == "visible":
                    sheets.append(_lines(sheet, formulas[sheet.title], document, report))
                else:
                    message = "This sheet is hidden, so it is left out. To import it, unhide it."
                    report.warn(message, document.place())
    except Mistake:
        raise
    except Exception:  # a damaged workbook can make openpyxl raise nearly anything
        message = "This workbook is damaged or has a password. Save it again, as xlsx or CSV."
        raise Mistake(message, start) from None
    return [lines for lines in sheets if lines]


def _lines(sheet: object, formulas: object, document: Document, report: Report) -> list[Line]:
    """One sheet's rows. openpyxl gives saved results or `formulas`, so it is opened twice."""
    grid: dict[int, dict[int, str]] = defaultdict(dict)
    merged: list[CellRange] = []

    def warn(cell: ReadOnlyCell, kind: str, reason: str) -> None:
        message = f"Cell {cell.column_letter}{cell.row} holds {reason}"
        report.warn(message, Place(document, cell.row, cell.column), (document, cell.column, kind))

    for cell in filled_cells(sheet, merged):
        grid[cell.row][cell.column] = text = _shown(cell)
        check_size(len(grid), Line(Place(document, cell.row), []))
        if isinstance(date := cell.value, datetime.date):
            reason = (
                f"the date {text}. A spreadsheet turns {date.month}/{date.day} or "
                f"{date.day}-{date.month} into a date: if so, retype it in a column of text."
            )
            warn(cell, "date", reason)
    for cell in filled_cells(formulas, []):
        if cell.data_type == "f" and cell.column not in grid[cell.row]:
            grid[cell.row][cell.column] = cell.value if isinstance(cell.value, str) else "="
            warn(cell, "formula", "a formula with no saved result. Open and save the workbook.")
    numbers = sorted(grid)
    for area in merged:
        if text := grid.get(area.min_row, {}).get(area.min_col, ""):
            under = slice(bisect_right(numbers, area.min_row), bisect_right(numbers, area.max_row))
            for number in numbers[under]:
                grid[number][area.min_col] = text
    banners = {area.min_row for area in merged if area.max_col > area.min_col}
    lines: list[Line] = []
    for number in numbers:
        if filled := {column: text for column, text in grid[number].items() if text}:
            cells = [filled.get(column, "") for column in range(1, max(filled) + 1)]
            # A sheet's row has no end, so it is never a short line as one of a CSV file may be.
            lines.append(Line(Place(document, number), [*cells, ""], number in banners))
            check_size(len(lines), Line(lines[-1].place, cells))
    return lines


def _shown(cell: ReadOnlyCell) -> str:
    value = cell.value
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float | int) and not isinstance(value, bool):
        return formatted(value, cell.number_format or "")
    return "" if value is None else str(value).replace("_x000D_", "")


def formatted(number: float, number_format: str) -> str:
    """`number` with the signs and words of its format, but with all of its digits.

    >>> formatted(0.5, "0%"), formatted(50, '0"%"'), formatted(5, '0" gp"'), formatted(2, "+0;-0")
    ('50%', '50%', '5 gp', '+2')
    """
    codes = _LITERAL.sub("", number_format)
    if "%" in codes:
        return f"{number * 100:.15g}%"
    if "?/" in codes and 0 < number < 1:
        return str(Fraction(number).limit_denominator(100))
    around = _AROUND_NUMBER.fullmatch(number_format.split(";")[0])
    before, after = (
        _LITERAL.sub(lambda found: found[1] or found[2] or "", part)
        for part in (around.groups() if around else ("", ""))
    )
    return f"{before if number >= 0 else ''}{number:.15g}{after}".strip()
