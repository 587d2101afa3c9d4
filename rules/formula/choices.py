"""Comparing a choice field with text in quotes, which may be in any case."""

from __future__ import annotations

from collections.abc import Sequence

from ..dice.graph import Draw, Part
from ..model.names import folded
from ..problems import suggest
from ..syntax.tree import Formula, ListOf, Literal
from .individuals import Chosen, Individual
from .meanings import Either, Meaning
from .picks import Picked
from .roll_tables import RollTable


def spelt_as_choices(meanings: list[Meaning], operands: Sequence[Formula]) -> list[Meaning]:
    """The sides of a comparison, with any text in quotes spelt as the other side's choices are.

    Text that is none of them is a mistake, since it would silently never match.
    """
    choices = _choices_of(meanings[0]) or _choices_of(meanings[1])
    if not choices:
        return meanings
    spellings = {folded(choice): choice for choice in ("", *choices)}

    def spelt(meaning: Meaning, formula: Formula) -> Meaning:
        if isinstance(formula, ListOf) and isinstance(meaning, tuple):
            return tuple(map(spelt, meaning, formula.items))
        if not (isinstance(formula, Literal) and isinstance(meaning, str)):
            return meaning
        if folded(meaning) not in spellings:
            advice = suggest(meaning, choices)
            raise formula.at.mistake(f'"{meaning}" is not one of the choices.{advice}')
        return spellings[folded(meaning)]

    return list(map(spelt, meanings, operands))


def _choices_of(meaning: Meaning) -> tuple[str, ...]:
    """The choices of the field that `meaning` is a value of, whichever way any roll goes."""
    if isinstance(meaning, Chosen):
        return meaning.choices
    if isinstance(meaning, Part):  # as `scrolls().school` is
        return _column_choices(meaning)
    if isinstance(meaning, Either):
        options: Sequence[Meaning] = (meaning.then, meaning.otherwise)
    elif isinstance(meaning, Picked):
        options = meaning.options
    else:
        return ()
    found = set(map(_choices_of, options))
    return found.pop() if len(found) == 1 else ()


def _column_choices(column: Part) -> tuple[str, ...]:
    """The choices of a field that is read from a roll on a collection."""
    draw = column.inputs[0]
    if not (isinstance(draw, Draw) and isinstance(table := draw.source, RollTable)):
        return ()
    entry = table.rows[0] if table.spec.source else None
    field = entry.collection.fields.get(column.name) if isinstance(entry, Individual) else None
    return field.choices if field and not field.many and column.kind == "text" else ()
