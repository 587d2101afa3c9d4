"""Troll's text is a rectangle of characters. These set rectangles beside and above each other."""

from __future__ import annotations

from itertools import zip_longest

from ..dice.budget import spend
from .values import Pair, Text, Value, bulk, printed

# How many halves of a line's spare width go on its left, for each way to align it.
_HALVES_ON_THE_LEFT = {"|>": 0, "<>": 1, "<|": 2}


def as_text(value: Value) -> Text:
    if type(value) is Text:
        return value
    if type(value) is not Pair:
        spend(10 + 8 * bulk(value))
        return Text((printed(value),))
    first, second = as_text(value.first), as_text(value.second)
    if len(first.lines) == len(second.lines) == 1:
        spend(10 + bulk(first) + bulk(second))
        return Text((f"[{first.lines[0]} , {second.lines[0]}]",))
    return stacked("|>", Text(("[",)), first, Text((",",)), second, Text(("]",)))


def beside(left: Value, right: Value) -> Text:
    """The form `A || B`.

    >>> beside(Text(("a", "b")), 3).lines
    ('a3 ', 'b  ')
    """
    a, b = as_text(left), as_text(right)
    _charge(max(len(a.lines), len(b.lines)), a.width + b.width)
    rows = zip_longest(a.lines, b.lines, fillvalue="")
    return Text(tuple(start.ljust(a.width) + end.ljust(b.width) for start, end in rows))


def above(join: str, top: Value, bottom: Value) -> Text:
    """Troll stacks two values only if both are text. Otherwise it sets them side by side."""
    if type(top) is Text and type(bottom) is Text:
        return stacked(join, top, bottom)
    return beside(top, bottom)


def stacked(join: str, *texts: Text) -> Text:
    """`texts`, one above another, aligned as the operator `join` says."""
    width = max((text.width for text in texts), default=0)
    _charge(sum(len(text.lines) for text in texts), width)
    lines = []
    for text in texts:
        margin = " " * ((width - text.width) * _HALVES_ON_THE_LEFT[join] // 2)
        lines += [(margin + line).ljust(width) for line in text.lines]
    return Text(tuple(lines))


def _charge(height: int, width: int) -> None:
    spend(20 + height * (8 + width // 2))
