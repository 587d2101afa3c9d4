"""Whether a cell can be the value of a field, and how it would then be typed."""

from __future__ import annotations

import re

from ..model.collection import Collection
from ..model.field_types import CHOICE, ENTRY, LIST, ROLL, TEXT
from ..model.fields import ITEM_NAME, Field, FieldValue
from ..model.game import Game
from ..problems import Document, Problem
from ..read.field_values import References, ValueReader
from ..read.reader import Reader
from ..read.tree import Text
from ..syntax.tree import Call, DiceTerm, Formula, Literal, Name, Operation
from .numbers import has_decimal_commas, plain_number
from .records import Tree, Value
from .rows import Abilities, Ability, Cell, Sheet, as_text
from .vocabulary import short_form

DATE = re.compile(
    r"\d{1,4}([-/.])\d{1,2}\1\d{2,4}(?: [\d:]+)?|\d{1,2}[-./] ?[^\W\d]{3,4}\.?|[^\W\d]{3}-\d{1,2}"
)
_DISTANCE = re.compile(r"\d ?(?:['’\"]|(?:ft|feet|m|met(?:er|re)s|yards|mph)\b)|^[^\W\d]+ \(\d+\)")
DICE = re.compile(r"(?<![a-z])\d*d\d+(?: ?[-+] ?(?:\d*d)?\d+)*", re.I)
_BETWEEN_ITEMS = re.compile(r"(?:[,;]| or )(?![^()]*\))")
_NAME_AND_REST = re.compile(r"([^():]+?) ?(?:\((.*)\)|: (.*))")


class Fitter:
    """Tries cells with the project's own reader.

    A cell may parse as a formula by chance, so only simple ones are accepted. The exception is a
    source that `is_export`, since srdgen wrote its formulas.
    """

    def __init__(
        self, reader: Reader, game: Game, collection: Collection, sheet: Sheet, is_export: bool
    ) -> None:
        self._files, self._game, self._collection = reader.files, game, collection
        self._is_export, self._decimal_commas = is_export, has_decimal_commas(sheet)
        self._known: dict[tuple[int, str], tuple[Field, FieldValue, list[Problem]]] = {}

    def value(self, field: Field, cell: Cell) -> Value | None:
        """`cell` as it would be typed for `field`, if all of it can be."""
        if field.type is LIST:
            items, is_whole = self.items(field, cell)
            return items if is_whole else None
        if not field.many:
            return self.single(field, as_text(cell))
        parts = cell if isinstance(cell, list) else re.split("[,;]", as_text(cell))
        values = [self.single(field, part.strip()) for part in parts if part.strip()]
        return [*dict.fromkeys(filter(None, values))] if all(values) else None

    def single(self, field: Field, text: str) -> str | None:
        """The same, for one value that is not a list."""
        if field.type is TEXT:
            return text
        if field.type is ENTRY:
            text = re.sub(r"^\[\[([^\[\]|]*)(?:\|.*)?\]\]$", r"\1", text)
            is_there = self._game.collections[field.of].find(text)
            return text if is_there or self._is_export else None
        if field.type is ROLL and not self._is_export:
            text = plain_number(text, decimal_commas=self._decimal_commas)
        value, problems = self.trial(field, text)
        if any(problem.severity == "error" for problem in problems):
            return None
        if field.type is CHOICE:
            return value.text
        if value.hit_dice or self._is_export:
            return text
        if value.formula is None:  # it would be shown with no odds, and warned of at each build
            return None if field.type is ROLL and (field.optional or "/" in text) else text
        is_a_score = field.default and not isinstance(field.default.formula, Literal)
        # A foreign cell may parse by chance: `fast`, `1-2-2024`, or `30 ft.` where speed is rolled.
        is_by_chance = DATE.fullmatch(text) or (is_a_score and _DISTANCE.search(text))
        return text if all(map(self._is_plain, value.formula.walk())) and not is_by_chance else None

    def trial(self, field: Field, text: str) -> tuple[FieldValue, list[Problem]]:
        """What the project would make of `text`."""
        if (id(field), text) not in self._known:
            reader = Reader(self._files)
            called = None if self._is_export else {"hit_dice", "min", "max", *self._game.mechanics}
            values = ValueReader(reader, self._collection.fields, References(called))
            value = values.value(field, Text(Document("cell", text).place(), text), "cell")
            self._known[id(field), text] = field, value, reader.problems
        return self._known[id(field), text][1:]

    def items(self, field: Field, cell: Cell) -> tuple[Value, bool]:
        """The items of a list, and whether they say all that `cell` does.

        A line of attacks stays that line, if the project reads it so.
        """
        if isinstance(cell, str):
            value, problems = self.trial(field, cell)
            if value.has_words and not problems:
                return cell, True
        abilities = cell.items if isinstance(cell, Abilities) else _listed_in(cell, field)
        found = [self._item(field, ability) for ability in abilities]
        is_either_or = isinstance(cell, str) and " or " in re.sub(r"\([^()]*\)", "", cell)
        is_whole = all(is_whole for _, is_whole in found) and not is_either_or
        return [item for item, _ in found if item], is_whole

    def _item(self, field: Field, ability: Ability) -> tuple[Tree, bool]:
        item: Tree = {ITEM_NAME: ability.name} if ability.name else {}
        others = [each for each in field.fields.values() if each.name != ITEM_NAME]
        details = dict(ability.details)
        for each in others:
            own = (short_form(each.name), short_form(each.label))
            label = next((label for label in details if short_form(label) in own), None)
            if label and (value := self.value(each, details[label])):
                item[each.name] = value
                del details[label]
        rest = Ability("", ability.text, details).body
        roll, text = (
            next((each for each in others if each.type is type and each.name not in item), None)
            for type in (ROLL, TEXT)
        )
        if roll and (dice := DICE.search(rest)):
            if len(rest) < 40 and (whole := self.single(roll, rest)):
                item[roll.name], rest = whole, ""
            elif first := self.single(roll, dice[0]):
                item[roll.name] = first
        if text and rest:
            item[text.name], rest = rest, ""
        if any(each.is_required and each.name not in item for each in others):
            return {}, False
        return {name: item[name] for name in field.fields if name in item}, not rest

    def _is_plain(self, part: Formula) -> bool:
        """Whether another game's stat block could have meant this as a formula."""
        if isinstance(part, Call):
            return part.name in ("hit_dice", "min", "max", *self._game.mechanics)
        if isinstance(part, Operation):
            is_fraction = part.operator == "/" and re.fullmatch(r"1 ?/ ?[1-9]", part.at.text)
            return bool(is_fraction) or part.operator in ("+", "-", "*", "negate")
        if isinstance(part, DiceTerm):
            return not isinstance(part.faces, Literal) or part.faces.value != 0
        if isinstance(part, Name):
            return part.name in self._game.constants or part.name in self._collection.fields
        return isinstance(part, Literal) and not isinstance(part.value, str | bool)


def _listed_in(cell: Cell, field: Field) -> list[Ability]:
    """The items in a text such as "bite (d8), claws (d6)" or "**Bite.** It hurts."."""
    text = as_text(cell)
    if text.startswith("**"):
        _, *parts = re.split(r"(?:\A|\n\n)\*{2,3}([^*\n]+?)[.:]?\*{2,3}[.:]?\s", text)
        if parts:
            return [Ability(n, t.strip()) for n, t in zip(parts[::2], parts[1::2], strict=True)]
    items = []
    for part in cell if isinstance(cell, list) else _BETWEEN_ITEMS.split(text):
        if found := _NAME_AND_REST.fullmatch(part.strip()):
            items.append(Ability(found[1], found[2] or found[3] or ""))
        elif (dice := DICE.match(part.strip())) and len(field.fields) > 1:
            items.append(Ability(part.strip()[dice.end() :].strip(), dice[0]))
        elif part.strip():
            items.append(Ability(part.strip()))
    return items
