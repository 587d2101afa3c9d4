"""Markdown with formulas in curly brackets: a table's cell, or a generator's text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from ..escaping import CODE
from ..problems import Mistake, Place, Problem
from .idioms import DASHED
from .parser import parse_within
from .tree import Excerpt, Formula, Literal, Operation, Repeated, Text, Unreadable

_CODE_OR_SLOT = re.compile(
    CODE + r"| \\[{\\] | (?P<link>\[\[)? \{ (?P<slot>[^{}]+) \} (?(link)\]\])",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_PLAIN_DIGITS = re.compile(r"0|-?[1-9][0-9]*")
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}(?:[,\s][0-9]{3})+")
_DECIMAL_COMMA = re.compile(r"[-+]?[0-9]+,[0-9]+")
# These would parse as arithmetic: 10/20/30, d4/d6 and the date 2024-01-02.
_SEVERAL_NUMBERS = re.compile(r"\w+(?: ?/ ?\w+){2,}|\d*d\d+ ?/ ?\d*d\d+|\d+(?:[-–]\d+){2,}")


def parse_text(source: str, place: Place, *, is_loose: bool = False) -> Text:
    r"""`source`, with a slot for each pair of curly brackets that is not in code or escaped.

    A slot that cannot be parsed is `Unreadable`. For `is_loose`, see `Text`.

    >>> from ..problems import Document
    >>> text = parse_text(r"{2d6} coins, \{not this} or `{this}`", Document("row").place())
    >>> text.around, [slot.at.text for slot in text.slots]
    (('', ' coins, \\{not this} or `{this}`'), ['2d6'])
    """
    around, slots, start = [], [], 0
    for found in _CODE_OR_SLOT.finditer(source) if "{" in source else ():
        if (found["slot"] or "").strip():
            around.append(source[start : found.start()])
            slots.append(_slot(Excerpt(source, place, *found.span("slot"))))
            start = found.end()
    whole = Excerpt.whole(source, place)
    return Text(whole, (*around, source[start:]), tuple(slots), is_loose)


def with_numbers(column: Sequence[Text], unit: str = "") -> list[Text]:
    """The cells of a column, each with its `number` if it reads as a formula without its `unit`.

    "1,200" is over a thousand, unless a cell such as "0,5" shows that commas mark decimals.
    """
    typed = [cell.at.source.removesuffix(unit).rstrip() for cell in column]
    has_decimal_commas = any(
        _DECIMAL_COMMA.fullmatch(each) and not _THOUSANDS.fullmatch(each) for each in typed
    )
    return [
        _with_number(cell, each, has_decimal_commas=has_decimal_commas)
        for cell, each in zip(column, typed, strict=True)
    ]


def _with_number(text: Text, typed: str, *, has_decimal_commas: bool) -> Text:
    if text.slots or DASHED.fullmatch(typed) or _SEVERAL_NUMBERS.fullmatch(typed):
        return text
    source = typed
    if has_decimal_commas and _DECIMAL_COMMA.fullmatch(typed):
        source = typed.replace(",", ".") + "0"  # or "1.200" would be warned of as ambiguous
    elif _THOUSANDS.fullmatch(typed):
        source = re.sub(r"[,\s]", "", typed)
    try:
        formula = parse_within(source, text.at.source_place, 0, len(source))
    except Mistake:
        return text
    is_prose = isinstance(formula, Operation) and formula.operator in ("and", "or", "not", "in")
    if is_prose or isinstance(formula, Repeated):
        return text
    is_spelt = all(map(_is_arithmetic, formula.walk())) and not _PLAIN_DIGITS.fullmatch(typed)
    return replace(text, number=formula, spelling=typed if is_spelt else "")


def _is_arithmetic(part: Formula) -> bool:
    """Whether a node is a number or an operator, and so no name, text or dice."""
    if isinstance(part, Literal):
        return not isinstance(part.value, str | bool)
    return isinstance(part, Operation)


def _slot(at: Excerpt) -> Formula:
    if ends := DASHED.fullmatch(at.text.replace(" ", "")):
        message = (
            f'This would be a subtraction. To roll in a range, write "d[{ends[1]}..{ends[2]}]".'
        )
        return Unreadable(at, Problem(message, at.place))
    try:
        return parse_within(*at)
    except Mistake as mistake:
        return Unreadable(at, mistake.problem)
