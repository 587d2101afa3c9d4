"""Sheets to write on: blank, or filled in by a roll of their mechanic."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from ..dice.graph import Value, kind_of
from ..dice.text import markdown_of
from ..formula.mechanics import MechanicRoll
from ..formula.scope import Scope
from ..formula.texts import in_words
from ..model.sheets import BoxKind, BoxSpec, SheetSpec
from ..problems import Place
from ..syntax.markup import reading_of
from ..syntax.tree import Formula
from .engine import Engine
from .recipes import RecipeStep, call_recipe
from .rolls import roll_recipe

_ABBREVIATION = re.compile(r"[^\W_]{1,3}")
_MANY_IN_A_ROW = 5
_LINE_MARK = re.compile(r"^ *(?:#+|>|[-*+]) +")
_RULE = re.compile(r"[-|: ]*")


class Box(NamedTuple):
    label: str
    kind: BoxKind
    lines: tuple[str, ...] = ()  # what is filled in


@dataclass(frozen=True)
class Sheet:
    title: str
    rows: tuple[tuple[Box, ...], ...]
    place: Place


def blank_sheet(engine: Engine, spec: SheetSpec) -> Sheet:
    if not spec.call:
        return _sheet(spec, {}, {})
    with engine.working_on(spec.call):
        return _sheet(spec, _values(engine, spec, _call(engine, spec.call)), {})


def filled_sheet(engine: Engine, spec: SheetSpec, random: Random) -> Sheet:
    """The dice are thrown in the order of `srdgen roll`, so a seed gives the same in both."""
    if not spec.call:
        return blank_sheet(engine, spec)
    with engine.working_on(spec.call):
        call = _call(engine, spec.call)
        values, recipe = _values(engine, spec, call), call_recipe(call, spec.call)
        boxes = {f"box {part}": RecipeStep(values[part], "", is_extra=True) for part in values}
        rolled = roll_recipe(engine, "", replace(recipe, steps={**recipe.steps, **boxes}), random)
    return _sheet(spec, values, {part: rolled.steps[f"box {part}"].text for part in values})


def _call(engine: Engine, formula: Formula) -> MechanicRoll:
    call = engine.evaluator.meaning(formula, Scope())
    if not isinstance(call, MechanicRoll):
        raise formula.at.mistake("This is also the name of a function. Rename the mechanic.")
    return call


def _values(engine: Engine, spec: SheetSpec, call: MechanicRoll) -> dict[str, Value]:
    assert spec.call
    parts = dict.fromkeys(box.part for row in spec.rows for box in row if box.part)
    return {
        part: in_words(engine.evaluator, call.part(part, spec.call), spec.call) for part in parts
    }


def _sheet(spec: SheetSpec, values: Mapping[str, Value], texts: Mapping[str, str]) -> Sheet:
    rows = []
    for at, row in enumerate(spec.rows):
        kinds = _kinds(row, values, is_heading=at == 0 and len(spec.rows) > 1)
        lines = (tuple(_plain_lines(texts.get(box.part, ""))) for box in row)
        rows.append(tuple(map(Box, (box.label for box in row), kinds, lines)))
    return Sheet(spec.title, tuple(rows), spec.place)


def _kinds(row: Sequence[BoxSpec], values: Mapping[str, Value], is_heading: bool) -> list[BoxKind]:
    """The kind of each box in a row: as given, or else guessed from its value or neighbours."""
    steps = [values[box.part] for box in row if box.part]
    numbers = sum(kind_of(value) != "text" for value in steps)
    is_of_numbers = numbers == len(steps) and (numbers > 1 or len(row) >= _MANY_IN_A_ROW)

    def kind(box: BoxSpec) -> BoxKind:
        if box.part:
            is_number = kind_of(values[box.part]) != "text"
        else:
            is_abbreviation = box.label.isupper() and _ABBREVIATION.fullmatch(box.label)
            is_number = bool(is_abbreviation) or (is_of_numbers and not is_heading)
        if is_number:
            return "number"
        return "line" if is_heading or numbers or len(row) > 2 else "lines"

    return [box.kind or kind(box) for box in row]


def _plain_lines(text: str) -> Iterator[str]:
    r"""The lines of a rolled text, without their Markdown.

    >>> from srdgen.dice.text import RichText
    >>> list(_plain_lines(RichText.of("", "# **Ike**\n\n- rope\n\n| a | b |\n|---|---|")))
    ['Ike', 'rope', 'a · b']
    """
    for line in markdown_of(text).splitlines():
        if not _RULE.fullmatch(line):
            plain = reading_of(_LINE_MARK.sub("", line))
            yield plain.strip("| ").replace(" | ", " · ") if line.startswith("|") else plain
