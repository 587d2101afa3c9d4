"""Lengths and page sizes as people type them, to points."""

from __future__ import annotations

import re
import unicodedata
from fractions import Fraction

from ..model.names import spelling
from ..model.printing import INCH, MM, PAGE_SIZES, PageSize
from ..problems import Mistake, suggest

_UNITS = {
    **dict.fromkeys(("in", "inch", "inches", '"', "”", "“", "''", "′′"), INCH),
    **dict.fromkeys(("mm", "millimetres", "millimeters"), MM),
    **dict.fromkeys(("cm", "centimetres", "centimeters"), 10 * MM),
    **dict.fromkeys(("pt", "points"), 1.0),
}
_LENGTH = re.compile(
    r"(?:(?:(?P<whole>[0-9]{1,4})[ -])?(?P<fraction>[0-9]{1,3}/[1-9][0-9]{0,2})"
    r"|(?P<decimal>[0-9]{0,5}[.,]?[0-9]{1,9}))"
    rf" ?(?P<unit>{'|'.join(_UNITS)})?\.?"
)
_BY = re.compile(r" ?(?:[x×*]|by) ?")
_NAMED_SIZES = {spelling(name): size for name, size in PAGE_SIZES.items()}


def parse_length(typed: str) -> float:
    """A length with its unit, in points. Only 0 needs no unit.

    >>> parse_length("0.125in"), parse_length('1/8"'), round(parse_length("3,5 mm"), 2)
    (9.0, 9.0, 9.92)
    """
    if not (found := _LENGTH.fullmatch(_plain(typed))):
        raise Mistake(f'"{typed}" is not a length. Write one such as 3mm or 0.125in.')
    if not found["unit"] and _number(found):
        raise Mistake(f'Give "{typed}" a unit: write {typed}mm or {typed}in.')
    return _number(found) * _UNITS.get(found["unit"], 0)


def parse_page_size(typed: str) -> PageSize:
    """A size's name, or its width and height. One unit may serve for both.

    >>> parse_page_size("6 x 9 in") == parse_page_size('6"×9"') == parse_page_size("US Trade")
    True
    >>> parse_page_size("5½ by 8½ inches")
    PageSize(width=396.0, height=612.0)
    """
    plain = _plain(typed)
    if size := _NAMED_SIZES.get(spelling(re.sub("^(us|din|iso)[ -]", "", plain))):
        return size
    parts = [_LENGTH.fullmatch(part) for part in _BY.split(plain)]
    if len(parts) != 2 or not (parts[0] and parts[1]):
        advice = suggest(typed, PAGE_SIZES) if len(parts) == 1 else ""
        raise Mistake(
            f'"{typed}" is not a page size.{advice} '
            "You can give a width and a height, such as 6in x 9in or 170mm x 240mm."
        )
    width, height = parts[0], parts[1]
    if not (unit := height["unit"] or width["unit"]):
        likely = "in" if _number(height) < 15 else "cm" if _number(height) < 50 else "mm"
        raise Mistake(f'Give "{typed}" a unit, such as "{typed} {likely}".')
    return PageSize(*(_number(side) * _UNITS[side["unit"] or unit] for side in (width, height)))


def _plain(typed: str) -> str:
    spaced = re.sub("(?<=[0-9])(?=[¼½¾⅛⅜⅝⅞])", " ", typed)
    return " ".join(unicodedata.normalize("NFKC", spaced).replace("⁄", "/").lower().split())


def _number(length: re.Match[str]) -> float:
    if length["decimal"]:
        return float(length["decimal"].replace(",", "."))
    return float(int(length["whole"] or 0) + Fraction(length["fraction"]))
