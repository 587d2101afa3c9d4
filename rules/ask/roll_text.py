"""How a field that holds a roll reads in a stat block: as its game writes it, and never as code."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from ..dice.budget import TooMuchWork
from ..dice.graph import Node, Value
from ..dice.questions import average, is_settled, settle, unrolling
from ..formula.meanings import possible_texts
from ..formula.wording import dice_notation
from ..model.fields import FieldValue
from ..syntax import tree
from ..syntax.tree import Formula
from .cells import Cell, cell
from .engine import Engine


class RollText(NamedTuple):
    """`dice` is what to roll, if that differs from `text`. `number` is the value or its average."""

    text: str
    dice: str = ""
    average: str = ""
    number: float | None = None


def roll_text(
    engine: Engine, typed: FieldValue, value: Value | None, use: Formula, *, is_own: bool
) -> RollText:
    """Dice, numbers and words are shown as they were typed, and a formula as what it comes to.

    `value` is None if there are no odds. Unless it `is_own`, `typed` is the field's default.
    """
    is_code = typed.formula is not None and not all(map(_is_arithmetic, typed.formula.walk()))
    is_as_typed = typed.has_words or (is_own and (bool(typed.hit_dice) or not is_code))
    if value is None:
        return RollText(typed.text if is_as_typed else "")
    if not isinstance(value, Node):
        shown = cell(value, words=engine.words)
        is_as_typed |= typed.text.lstrip("+") == shown.text
        return RollText(typed.text if is_as_typed else shown.text, number=shown.value)
    dice, mean = dice_notation(value, engine.words), None
    with suppress(TooMuchWork), engine.budgeted(use):
        if value.kind != "text" and is_settled(found := average(value)):
            mean = cell(found, "percent" if value.kind == "condition" else None, words=engine.words)
        dice = dice or (_outcomes(engine, value, mean) if is_code else typed.text)
    return RollText(
        text=typed.text if is_as_typed else dice or "",
        dice=(dice or "") if is_own and typed.hit_dice else "",
        average=mean.text if mean and value.kind == "number" else "",
        number=mean.value if mean else None,
    )


def _is_arithmetic(part: Formula) -> bool:
    if isinstance(part, tree.Literal):
        return not isinstance(part.value, str | bool)
    if isinstance(part, tree.Operation):
        return part.operator in ("+", "-", "*", "/", "negate")
    return isinstance(part, tree.DiceTerm | tree.ListOf | tree.Unreadable)


def _outcomes(engine: Engine, value: Node, mean: Cell | None) -> str:
    """A roll that no dice notation fits: its texts, its chance, or its range, such as "2–12"."""
    if value.kind == "text":
        return " / ".join(dict.fromkeys(possible_texts(value)))
    if value.kind == "condition":
        return mean.text if mean else ""
    ends = settle(*unrolling(value), 0)[0].hull()
    if isinstance(ends.low, float):
        return f"≈{mean.text}" if mean else ""
    low = cell(ends.low, words=engine.words).text
    if isinstance(ends.high, float):
        return f"{low}+"
    return "–".join(dict.fromkeys([low, cell(ends.high, words=engine.words).text]))
