"""Numbers as spreadsheets save them, to numbers as a formula reads them."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal

from .rows import Sheet

_DECIMAL = re.compile(r"[-+]?\d+(?:\.\d+|,\d{1,2})?")
_DECIMAL_COMMA = re.compile(r"[-+]?(?:[\d. ]*\d,\d{1,2}|0,\d+)")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,' ’])\d{3}(?:\1\d{3})*(?:[.,]\d{1,2})?")
_EXPONENT = re.compile(r"[-+]?\d(?:\.\d{1,15})?[eE][-+]\d\d")


def has_decimal_commas(sheet: Sheet) -> bool:
    cells = (cell for row in sheet.rows for cell in row.cells.values() if isinstance(cell, str))
    return any("," in cell and _DECIMAL_COMMA.fullmatch(cell) for cell in cells)


def plain_number(text: str, *, decimal_commas: bool) -> str:
    """`text` without its thousands separators or exponent, and with a decimal point.

    In a source that has `decimal_commas`, "1,200" could mean either, so it is left as it is.

    >>> [plain_number(x, decimal_commas=False) for x in ("1,200", "1 200,5", "0,5", "3.5E+02")]
    ['1200', '1200.5', '0.5', '350']
    """
    if any(unicodedata.category(each) == "No" for each in text):  # "1½" is not "11⁄2"
        return text
    number = unicodedata.normalize("NFKC", text)
    if _EXPONENT.fullmatch(number):
        return f"{Decimal(number).normalize():f}"
    if (grouped := _GROUPED.fullmatch(number)) and not (grouped[1] == "," and decimal_commas):
        number = re.sub(rf"{grouped[1]}(?=\d{{3}})", "", number)
    return number.replace(",", ".") if _DECIMAL.fullmatch(number) else text
