"""Formulas that can be evaluated, but are unlikely to say what their writer meant."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..syntax import tree
from ..syntax.idioms import DASHED, sum_of_rolls
from ..syntax.tree import Formula
from .functions import FUNCTIONS

_THOUSANDS = re.compile(r"(?<![\w.,])[1-9]\d{0,2}(?:,\d{3})+(?![\d.]|,\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\w.,])\d+,(?:5|25|75)(?![\d.]|,\d)")
_TIGHT_COMMA = re.compile(r"\d,\d")
_THOUSANDS_WITH_POINT = re.compile(r"[1-9]\d{0,2}\.\d00")


def slip_in(formula: Formula) -> str | None:
    """A warning about this node of a formula, if its text calls for one."""
    if isinstance(formula, tree.DiceTerm):
        return _rolled_faces(formula)
    if isinstance(formula, tree.ListOf) and (slip := _dashed_item(formula.items)):
        return slip
    if isinstance(formula, tree.Operation) and formula.operator in ("==", "!="):
        return _dashed_item(formula.operands)
    source, _, start, end = formula.at
    if isinstance(formula, tree.Literal):
        if _THOUSANDS_WITH_POINT.fullmatch(source, start, end):
            text = formula.at.text
            return f'"{text}" is a decimal. If it is a large number, write {text.replace(".", "")}.'
    elif isinstance(formula, tree.ListOf | tree.Call) and _TIGHT_COMMA.search(source, start, end):
        items = formula.items if isinstance(formula, tree.ListOf) else formula.arguments
        function = FUNCTIONS.get(formula.name) if isinstance(formula, tree.Call) else None
        # Where a function needs all its arguments, as `clamp` does, each comma must part two.
        if len(items) > 1 and not (function and function.fewest == len(items) == function.most):
            return _commas_in_numbers(source[items[0].at.start : items[-1].at.end])
    return None


def _dashed_item(items: Sequence[Formula]) -> str | None:
    """A warning for `1-3` in a list or a comparison, where nobody would mean -2."""
    for item in items:
        if isinstance(item, tree.Operation) and (ends := DASHED.fullmatch(item.at.text)):
            low, high = int(ends[1]), int(ends[2])
            if low < high:
                return (
                    f'"{item.at.text}" is a subtraction, which gives {low - high}. A range is '
                    f'written "{low}..{high}", as in "n in {low}..{high}".'
                )
    return None


def _commas_in_numbers(items: str) -> str | None:
    """A warning for `1,000`, which is read as two items.

    It was surely meant as one number if the second starts with 0, or if the other commas have
    spaces.
    """
    items = re.sub(r"\(.*\)|\[.*\]|\".*\"|'.*'", "…", items)  # those are checked apart
    is_spaced = ", " in items
    for pattern, joint in ((_THOUSANDS, ""), (_DECIMAL_COMMA, ".")):
        numbers = pattern.findall(items)
        explains_all = numbers and not _TIGHT_COMMA.search(pattern.sub("", items))
        if explains_all and (is_spaced or any(",0" in number for number in numbers)):
            number = numbers[0]
            return (
                f'"{number}" is read as {" and ".join(str(int(n)) for n in number.split(","))}. '
                f"If it is one number, write {number.replace(',', joint)}. "
                "If not, put a space after the comma."
            )
    return None


def dashed_range(formula: Formula) -> str | None:
    """The range that "7-9" was meant to be."""
    match formula:
        case tree.Operation(operator="-", operands=(tree.Literal() as a, tree.Literal() as b)):
            return f"{a.at.text}..{b.at.text}"
    return None


def _rolled_faces(dice: tree.DiceTerm) -> str | None:
    """A warning for `5d[d6]`: its face is rolled once, and all five dice then share it."""
    count, faces = dice.count, dice.faces
    if not isinstance(faces, tree.ListOf) or (isinstance(count, tree.Literal) and count.value == 1):
        return None
    if not any(isinstance(node, tree.DiceTerm) for node in faces.walk()):
        return None
    one = faces.items[0].at.text if len(faces.items) == 1 else f"d{faces.at.text}"
    times = count.at.text if isinstance(count, tree.Literal) else f"({count.at.text})"
    meant = sum_of_rolls(one, times)
    if re.fullmatch(r"d\d+", one):
        meant = times + one
    return (
        f'The faces in "{dice.at.text}" are rolled once, and every die shares them. '
        f'For separate rolls, write "{meant}".'
    )
