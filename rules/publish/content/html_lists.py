"""What stands before each item of a list: a number, a letter or a box to tick."""

from __future__ import annotations

import re
from collections.abc import Sequence
from string import ascii_lowercase

from .data import Data
from .html_tree import Element

_NUMBER = re.compile(r"-?[0-9]{1,9}")
_ROMAN = {
    "m": 1000,
    "cm": 900,
    "d": 500,
    "cd": 400,
    "c": 100,
    "xc": 90,
    "l": 50,
    "xl": 40,
    "x": 10,
    "ix": 9,
    "v": 5,
    "iv": 4,
    "i": 1,
}


def marked_items(html_list: Element, items: Sequence[Element]) -> tuple[Data, list[Element]]:
    """The list's "start" and "markers" for the theme, and its items without their boxes.

    There are "markers" only where bullets, or numbers that count up from "start", will not do.
    """
    if html_list.tag == "ol":
        numbers = _numbers(html_list, items)
        markers = [f"{_numeral(number, html_list.get('type'))}." for number in numbers]
        start = max(0, numbers[0])
        is_usual = markers == [f"{start + at}." for at in range(len(items))]
        return {"start": start, "markers": None if is_usual else markers}, list(items)
    boxes = list(map(_box, items))
    if not any(boxes):
        return {"start": None, "markers": None}, list(items)
    markers = [box.text if box else "•" for box in boxes]
    rest = [item.without([box]) if box else item for item, box in zip(items, boxes, strict=True)]
    return {"start": None, "markers": markers}, rest


def _box(item: Element) -> Element | None:
    """The box that a task starts with."""
    first = next(item.outermost("input", "ul", "ol"), None)
    if first and first.tag == "input" and first.text and item.text.lstrip().startswith(first.text):
        return first
    return None


def _numbers(html_list: Element, items: Sequence[Element]) -> list[int]:
    counts_down = "reversed" in html_list.attributes
    number = _typed(html_list.get("start"), len(items) if counts_down else 1)
    numbers = []
    for item in items:
        numbers.append(_typed(item.get("value"), number))
        number = numbers[-1] + (-1 if counts_down else 1)
    return numbers


def _typed(text: str, default: int) -> int:
    return int(text) if _NUMBER.fullmatch(text) else default


def _numeral(number: int, style: str) -> str:
    """`number` as `<ol type=…>` shows it.

    >>> _numeral(28, "a"), _numeral(14, "I"), _numeral(0, "a")
    ('ab', 'XIV', '0')
    """
    if style.lower() not in ("a", "i") or not 0 < number < 4000:
        return str(number)
    text = ""
    if style.lower() == "a":
        while number:
            number, letter = divmod(number - 1, 26)
            text = ascii_lowercase[letter] + text
    else:
        for letters, value in _ROMAN.items():
            count, number = divmod(number, value)
            text += letters * count
    return text.upper() if style.isupper() else text
