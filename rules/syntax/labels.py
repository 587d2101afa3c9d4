"""Labels: titles, notes and headings with formulas in curly brackets, such as `Level {n}`."""

from __future__ import annotations

import re

from ..problems import Mistake, Place
from .idioms import DASHED
from .parser import parse_within
from .scanner import Scanner
from .tree import Formula, Label, Repeated

_PART = re.compile(r"\{(?P<formula>[^{}]*)\}|[^{}]+|(?P<stray>[{}])")


def parse_label(text: str, place: Place | None = None) -> Label:
    """The words and formulas of `text`, in order. Whatever is in brackets must be a formula."""
    parts: list[str | Formula] = []
    for part in _PART.finditer(text):
        if part["formula"] is not None:
            parts.append(parse_within(text, place, *part.span("formula")))
        elif part["stray"]:
            scanner = Scanner(text, place, *part.span())
            raise scanner.mistake('This bracket has no partner. Write a label as "Level {n}".')
        else:
            parts.append(part[0])
    return tuple(parts)


def parse_loose_label(text: str, place: Place | None = None) -> Label:
    """As `parse_label`, but brackets that do not hold a formula are left as they were typed."""
    return tuple(_formula_in(part, place) or part[0] for part in _PART.finditer(text))


def _formula_in(part: re.Match[str], place: Place | None) -> Formula | None:
    """None also for `{1-3}` and `{2 of 3}`, which would parse but are surely meant as words."""
    if not part["formula"] or DASHED.fullmatch(part["formula"].replace(" ", "")):
        return None
    try:
        formula = parse_within(part.string, place, *part.span("formula"))
    except Mistake:
        return None
    return None if any(isinstance(each, Repeated) for each in formula.walk()) else formula
