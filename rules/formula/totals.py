"""A column that a row leaves out is taken from the tables that its text rolls on.

So a row "{gems} and {gems}" is worth what those very two gems are.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from ..dice.graph import Value, choose, kind_of
from ..syntax.tree import Attribute, Axis, Formula, Loop, Name
from .cards import Cards, Drawable
from .context import Context
from .functions.numbers import fold
from .individuals import Individual
from .meanings import Compound, Either, Meaning, as_value
from .mechanics import MechanicRoll
from .picks import Picked
from .scope import Scope
from .texts import as_cell, with_commas


class RowNames(Scope[Meaning]):
    """The cells of a row by their names. It keeps what each slot in them came to."""

    def __init__(self, cells: Mapping[str, Formula]) -> None:
        super().__init__(None, cells)
        self.slots: dict[Formula, Meaning] = {}


class HasColumns(Compound):
    """A row of a table, or a roll on one."""

    @abstractmethod
    def has(self, column: str) -> bool: ...


def total_of(context: Context, column: str, rolls: Sequence[Meaning], use: Formula) -> Value | None:
    """The sum of what `rolls` have in `column`, or a list if that is text. None if none has it."""

    def of(meaning: Meaning) -> Value | None:
        match meaning:
            case tuple():
                return total_of(context, column, meaning, use)
            case Cards() if all(_has(face, column) for face in meaning.faces.values()):
                return context.value(_sum_of_cards(column, use), Scope(values={"cards": meaning}))
            case Either(condition, then, otherwise):
                first, second = of(then), of(otherwise)
                if first is None and second is None:
                    return None
                return choose(condition, first or 0, second or 0, use.at)
            case Picked() if any(of(each) is not None for each in meaning.options):
                return as_value(meaning.each(lambda each: of(each) or 0, use), use)
            case Compound() if _has(meaning, column):
                return as_cell(context, meaning.part(column, use), use)
        return None

    if not (values := [value for value in map(of, rolls) if value is not None]):
        return None
    if len(values) > 1 and "text" in map(kind_of, values):
        return with_commas(context, values, use)
    return fold("+", values, use)


def _sum_of_cards(column: str, use: Formula) -> Loop:
    """The tree of `sum(card.COLUMN for card in cards)`. A column such as "1st" would not parse."""
    at = use.at
    each_card = Axis("card", Name(at, "cards"), None)
    return Loop(at, "sum", Attribute(at, Name(at, "card"), column), (each_card,), None)


def holds_column(meaning: Meaning, column: str) -> bool:
    """Whether this is, or may hold, an entry, a mechanic's roll or a drawn row with that column.

    A roll on a table is not looked into, since the table may be the one that asks.
    """
    match meaning:
        case tuple():
            parts: Iterable[Meaning] = meaning
        case Cards():
            parts = meaning.faces.values()
        case Either():
            parts = (meaning.then, meaning.otherwise)
        case Picked():
            parts = meaning.options
        case _:
            return not isinstance(meaning, Drawable) and _has(meaning, column)
    return any(holds_column(each, column) for each in parts)


def _has(meaning: Meaning, column: str) -> bool:
    match meaning:
        case HasColumns():
            return meaning.has(column)
        case Individual():
            return column in meaning.collection.fields
        case MechanicRoll():
            return column in meaning.mechanic.steps
    return False
