"""What a table's cell or a generator's text comes to. Each slot in it is a fresh roll."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from ..dice.bounds import Number
from ..dice.budget import TooMuchWork
from ..dice.graph import Value, join, kind_of
from ..dice.text import Template
from ..model.keyed_table import formula_name
from ..problems import ProblemError
from ..syntax import tree
from ..syntax.markup import reading_of
from ..syntax.tree import Formula
from .context import Context, Names
from .dependencies import NameUsed
from .meanings import Compound, Either, Meaning, Pool, as_value, marked_up
from .resolve import Resolver
from .texts import SpeltNumber, as_cell, in_words
from .totals import RowNames

_SLOT = "\ue000"  # a private character, which no Markdown acts on


def text_meaning(context: Context, resolver: Resolver, text: tree.Text, names: Names) -> Meaning:
    """What a text comes to. A cell that is just a number, dice or one slot is that value."""
    if (number := number_in(context, text, names)) is not None:
        return SpeltNumber(as_value(number, text), text.spelling) if text.spelling else number
    around, values = [text.around[0]], []
    for slot, after in zip(text.slots, text.around[1:], strict=True):
        if (value := slot_value(context, resolver, slot, names, is_loose=text.is_loose)) is None:
            around[-1] += f"{{{slot.at.source[slot.at.start : slot.at.end]}}}{after}"
        else:
            values.append(value)
            around.append(after)
    if not values:
        return marked_up(around[0])
    if text.is_loose and around == ["", ""]:
        assert isinstance(names, RowNames)
        return _whole_cell(context, names.slots[text.slots[0]], values[0], text)
    return join(_template(tuple(around), context.show), values, text.at)


def _whole_cell(context: Context, meaning: Meaning, words: Value, use: Formula) -> Meaning:
    """A cell that is one slot, which shows as `words`. If they spell a number, it is both."""
    if (
        kind_of(words) != "text"
        or not isinstance(meaning, Compound | Either)
        or isinstance(meaning, Pool)
    ):
        return words
    value = as_cell(context, meaning, use)
    return words if kind_of(value) == "text" else SpeltNumber(value, words)


def number_in(context: Context, cell: tree.Text, names: Names) -> Meaning | None:
    """The number or dice that a cell is. None for words, even "rope (50)", which would parse."""
    formula = cell.number
    if formula is None or (isinstance(formula, tree.Literal) and isinstance(formula.value, str)):
        return None
    if isinstance(formula, tree.Name) and formula.name not in context.game.constants:
        context.recorder.found.add(NameUsed(formula.name))  # a constant may yet take that name
        return None
    try:
        return None if context.problems(formula, names) else context.meaning(formula, names)
    except TooMuchWork:
        raise
    except ProblemError:
        return None


def slot_value(
    context: Context, resolver: Resolver, slot: Formula, names: Names, *, is_loose: bool
) -> Value | None:
    """What a slot shows. If it has a mistake and the text `is_loose`, a warning and None."""
    formula = resolver.in_slot(slot, names)
    if isinstance(formula, tree.Operation):  # a table may yet be called "road-hazard"
        context.recorder.found.add(NameUsed(formula_name(slot.at.text)))
    try:
        if is_loose and (problems := context.problems(formula, names)):
            raise ProblemError(problems)
        meaning = context.meaning(formula, names)
        if isinstance(names, RowNames):
            names.slots[slot] = meaning
        return in_words(context, meaning, slot)
    except TooMuchWork:
        raise
    except ProblemError as error:
        if not is_loose:
            raise
        reason = resolver.slot_advice(slot, names) or error.problems[0].message
        context.warn(slot, f'"{{{slot.at.text}}}" is left as it is. {reason}')
        return None


@lru_cache(maxsize=4096)
def _template(around: tuple[str, ...], show: Callable[[Number], str]) -> Template:
    """Marks can span a slot, as in "**{name}**", so the pieces are read as one text."""
    readings = reading_of(_SLOT.join(around)).split(_SLOT)
    if len(readings) != len(around):  # a slot is out of sight, as in a link's address
        readings = list(map(reading_of, around))
    return Template(tuple(readings), around, show)
