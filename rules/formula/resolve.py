"""What a name in a formula refers to. The checker and the evaluator both ask here.

Inner names hide outer ones, the game's own come next, and the built-in ones last.
"""

from __future__ import annotations

import re
from typing import NamedTuple, TypeVar

from ..model.collection import Collection
from ..model.decks import Deck
from ..model.fights import Fight
from ..model.game import Game
from ..model.keyed_table import KeyedTable, every_entry, formula_name
from ..model.mechanics import Mechanic
from ..model.names import readable
from ..problems import Document, closest
from ..syntax.tree import Call, DiceTerm, Excerpt, Formula, Literal, Unreadable
from .functions import FUNCTIONS
from .functions.function import Function
from .scope import Scope

_TABLE_NAME = re.compile(r"\w[\w -]*")

_Value = TypeVar("_Value")


class Constant(NamedTuple):
    name: str
    formula: Formula


Named = Constant | Deck | KeyedTable | Mechanic | Collection
"""What a name with no brackets can be. A collection is then the list of its entries."""

Called = Mechanic | Fight | Collection | KeyedTable | Function
"""What a name with brackets can be. A collection is then called by its singular, for one entry."""


class Resolver:
    """`named` has the game's names that stand alone, and `called` those that take brackets."""

    def __init__(self, game: Game) -> None:
        constants = {name: Constant(name, formula) for name, formula in game.constants.items()}
        singulars = {each.singular: each for each in game.collections.values()}
        lookups = _tables(game, "look-up")
        self.roll_tables = {
            name: _as_roll_table(each) for name, each in game.collections.items()
        } | _tables(game, "roll table")
        # In each, a later name hides an earlier one.
        self.named: dict[str, Named] = {
            **self.roll_tables,
            **game.collections,
            **game.decks,
            **game.mechanics,
            **game.ladders,
            **constants,
        }
        self.called: dict[str, Called] = {
            **self.roll_tables,
            **FUNCTIONS,
            **singulars,
            **lookups,
            **game.fights,
            **game.mechanics,
        }

    def called_by(self, call: Call) -> Called | None:
        """What `call` calls. With empty brackets, a roll table hides a function of its name."""
        called = self.called.get(call.name)
        if not call.arguments and not call.keywords and isinstance(called, Function | Collection):
            return self.roll_tables.get(call.name, called)
        return called

    def in_slot(self, slot: Formula, scope: Scope[_Value]) -> Formula:
        """The formula that curly brackets hold. A table or collection there is rolled on.

        Its name may be spelt as its id is, though "road-hazard" would otherwise be a subtraction.
        """
        typed = slot.at.text
        name = formula_name(typed)
        if name not in self.roll_tables or not _is_like_a_name(slot):
            return slot
        found = self.name(typed, scope)
        is_table = found is None or isinstance(found, Collection) or found is self.roll_tables[name]
        return Call(slot.at, name, (), {}) if is_table else slot

    def slot_advice(self, slot: Formula, scope: Scope[_Value]) -> str:
        """What to say of curly brackets that hold only words which mean nothing here."""
        typed = slot.at.text
        if not _is_like_a_name(slot) or self.in_slot(slot, scope) is not slot:
            return ""
        first_word = re.split(r"[ -]", typed)[0]
        is_formula = typed[0].isdigit() or (" " in typed and not isinstance(slot, Unreadable))
        if is_formula or typed in self.called or self.name(first_word, scope) is not None:
            return ""
        names = [*scope, *(each.id for each in self.roll_tables.values()), *self.named]
        if meant := closest(typed, dict.fromkeys(filter(None, names))):
            advice = f'Did you mean "{meant}"?'
        else:
            advice = 'Add a roll table of that name, or write "\\{" to print the bracket.'
        return f'No table, step or constant is called "{typed}". {advice}'

    def name(self, name: str, scope: Scope[_Value]) -> Scope[_Value] | Named | None:
        """The scope that holds `name`, or else the game's definition of it.

        In its own formula a name means the game's, if there is one: `inputs: {sides: sides}`.
        """
        holder = scope.holder(name)
        if holder is None or (name in self.named and holder.is_defining(name)):
            return self.named.get(name)
        return holder


def _tables(game: Game, kind: str) -> dict[str, KeyedTable]:
    """The tables of one kind, by their names in formulas.

    There a hyphen is "_", and capitals may be left out.
    """
    return {
        name: table
        for table in game.keyed_tables.values()
        if table.kind == kind
        for name in (formula_name(table.id), table.id.replace("-", "_"))
    }


def _as_roll_table(collection: Collection) -> KeyedTable:
    """A collection as a roll table, with a row for each published entry."""
    place = collection.place or Document("data").place()
    source = every_entry(collection, Excerpt.whole(collection.name, place))
    title = collection.title or readable(collection.name)
    return KeyedTable(collection.name, "roll table", (), place, (title,), source=source)


def _is_like_a_name(slot: Formula) -> bool:
    return bool(_TABLE_NAME.fullmatch(slot.at.text)) and not isinstance(slot, DiceTerm | Literal)
