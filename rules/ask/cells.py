"""A number as the book shows it. It is rounded here, once, and every output prints this text."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from math import floor
from typing import TYPE_CHECKING, Literal

from ..dice.bounds import Bounds, Number
from ..dice.operations import Outcome
from ..dice.questions import is_settled
from ..syntax.wikilinks import without_links

if TYPE_CHECKING:
    from ..model.game import Show

NO_NUMBER = "—"
ENGLISH = {
    "yes": "yes",
    "no": "no",
    "decimal_mark": ".",
    "percent": "{number}%",
    "rounded_up": "rounded up",
    "at_least_one": "at least 1",
    "round": "Round {number}",
    "start": "Start",
}
"""The theme's words that a value can need, for answers that are not part of a book."""

_Style = Literal["percent", "decimal"]
_USUAL_DIGITS = {"percent": 1, "decimal": 2}


@dataclass(frozen=True, slots=True)
class Cell:
    """A value as it is printed, with the number behind it.

    A number is `exact`, or else lies from `low` to `high`, which are proven bounds or an estimate's
    95% interval. Text has none of these. `value` is the nearest float, for drawing and sorting.
    """

    text: str
    exact: Fraction | None = None
    low: Fraction | None = None
    high: Fraction | None = None
    value: float | None = None
    is_estimate: bool = False
    is_chance: bool = False
    html: str = ""  # in a book, if `text` has Markdown in it
    interval: str = ""  # an estimate's, for a note: its `text` is only the likeliest value

    def as_json(self) -> dict[str, object]:
        number: dict[str, object] = {}
        if self.exact is not None:
            number = {"exact": fraction_text(self.exact), "float": self.value}
        elif self.low is not None and self.high is not None:
            ends = {"low": fraction_text(self.low), "high": fraction_text(self.high)}
            number = ends | {"float": self.value} | ({"estimate": True} if self.is_estimate else {})
        return number | {"text": without_links(self.text)}


def cell(
    value: Outcome,
    show: Show | None = None,
    digits: int | None = None,
    words: Mapping[str, str] = ENGLISH,
) -> Cell:
    """`value` as a cell. With no `digits`, a decimal has as few places as it needs, up to two.

    >>> cell(Fraction(1809, 32000), "percent").text, cell(Fraction(1, 10**6), "percent").text
    ('5.7%', '<0.1%')
    >>> cell(Fraction(7, 2)).text, cell(Fraction(1, 8), digits=2).text
    ('3.5', '0.13')
    """
    if isinstance(value, str):
        return Cell(value)
    if isinstance(value, bool) and show is None:
        return Cell(words["yes" if value else "no"], Fraction(value), value=float(value))
    found = _number_cell(value, show, digits)
    if words["decimal_mark"] == "." and words["percent"] == ENGLISH["percent"]:
        return found
    return replace(
        found, text=localised(found.text, words), interval=localised(found.interval, words)
    )


def localised(number: str, words: Mapping[str, str]) -> str:
    """A number's English text, with the book's own decimal mark and percent sign.

    >>> localised("24.2–25.4%", {"decimal_mark": ",", "percent": "{number} %"})
    '24,2–25,4 %'
    """
    figures = number.removesuffix("%").replace(".", words["decimal_mark"])
    return words["percent"].replace("{number}", figures) if number.endswith("%") else figures


def _number_cell(value: Number | Bounds, show: Show | None, digits: int | None) -> Cell:
    """The cell in English. Bounds show as one number if they are close, or else as a range."""
    style: _Style = "percent" if show == "percent" else "decimal"
    if not isinstance(value, Bounds):
        text = fraction_text(value) if show == "fraction" else _rounded(value, style, digits)
        is_chance = style == "percent" and 0 <= value <= 1
        return Cell(text, Fraction(value), value=_nearest_float(value), is_chance=is_chance)
    low, high = Fraction(value.low), Fraction(value.high)
    middle = (low + high) / 2 if value.mean is None else value.mean
    ends = _rounded(low, style, digits), _rounded(high, style, digits)
    is_chance = style == "percent" and 0 <= middle <= 1
    found = Cell("", None, low, high, _nearest_float(middle), value.is_estimate, is_chance)
    if value.is_estimate:
        text = f"≈{_rounded(middle, style, digits, marks_ends=False)}"
        return replace(found, text=text, interval=_estimate_interval(low, high, style, digits))
    if not is_settled(value) and ends[0] != ends[1]:
        return replace(found, text=_interval(*ends))
    # Bounds that straddle a half show the upper value, but past 100% is only their slack.
    return replace(found, text=ends[0] if style == "percent" and low < 1 <= high else ends[1])


def _estimate_interval(low: Fraction, high: Fraction, style: _Style, digits: int | None) -> str:
    """An estimate's interval, with enough places to tell its ends apart.

    Otherwise a chance that never came up in the runs would read as impossible, and not as rare.
    """
    usual = _USUAL_DIGITS[style] if digits is None else digits
    for places in range(usual, usual + 4):
        first, last = (_rounded(end, style, places, marks_ends=False) for end in (low, high))
        if first != last:
            return _interval(first, last)
    return ""


def _interval(low: str, high: str) -> str:
    return f"{low.removesuffix('%')}–{high}"


def fraction_text(value: Number) -> str:
    """The exact number, as "7/2" or "3"."""
    # By way of Decimal, since `str` refuses integers of over 4,300 digits.
    numerator, denominator = Decimal(value.numerator), Decimal(value.denominator)
    return f"{numerator}" if denominator == 1 else f"{numerator}/{denominator}"


def is_whole(value: Outcome) -> bool:
    if isinstance(value, Bounds):
        return value.low == value.high and not isinstance(value.low, float) and is_whole(value.low)
    return isinstance(value, str) or value.denominator == 1


def _rounded(
    value: Number,
    style: _Style,
    digits: int | None,
    *,
    marks_ends: bool = True,
) -> str:
    """Halves go up. If it `marks_ends`, what only rounds to 0 or 100% reads `<0.1%` or `>99.9%`."""
    is_percent = style == "percent"
    places = _USUAL_DIGITS[style] if digits is None else digits
    scaled = value * (100 if is_percent else 1) * 10**places
    units = floor(scaled + Fraction(1, 2))  # of the last place
    mark, hundred = "", 100 * 10**places
    if marks_ends and units == 0 and scaled and (is_percent or places):
        mark, units = ("<", 1) if scaled > 0 else (">", -1)
    elif marks_ends and is_percent and units == hundred and scaled < hundred:
        mark, units = ">", hundred - 1
    figures = str(Decimal(abs(units))).zfill(places + 1)
    whole, part = figures[: len(figures) - places], figures[len(figures) - places :]
    if not is_percent and digits is None and units == scaled:
        part = part.rstrip("0")
    minus = "-" if units < 0 else ""
    number = f"{whole}.{part}" if part else whole
    return f"{mark}{minus}{number}%" if is_percent else f"{mark}{minus}{number}"


def _nearest_float(value: Number) -> float | None:
    try:
        return float(value)
    except OverflowError:
        return None
