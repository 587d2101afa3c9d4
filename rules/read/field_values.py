"""What an entry gives for each of its collection's fields."""

from __future__ import annotations

import dataclasses
from collections.abc import Container, Mapping

from ..model.collection import Collection
from ..model.field_types import CHOICE, ENTRY, LIST, PLAIN_ROLL
from ..model.fields import ITEM_NAME, Field, FieldValue, Item, Typed
from ..problems import Mistake, Place, Problem, shortened
from ..syntax.tree import Formula
from .list_items import ItemReader
from .reader import Reader, unreadable
from .tree import Items, Text, YamlNode


@dataclasses.dataclass
class References:
    """What a field's value may name in the rest of the game.

    `called` are the names that take brackets, such as mechanics, and `named` are those that do not.
    `links` collects each link to an entry, with its field and the start of its message, until
    `check_links` is run on the whole game. `are_all_declared` is false if a file that may declare
    fields or collections could not be read.
    """

    called: Container[str] | None = None
    named: Container[str] = ()
    are_all_declared: bool = True
    links: list[tuple[Field, Text, str]] = dataclasses.field(default_factory=list)

    def check_links(self, reader: Reader, collections: Mapping[str, Collection]) -> None:
        if not reader.complete:  # the entry may be in what could not be read
            return
        for field, name, lead in self.links:
            try:
                collections[field.of].entry(name.value)
            except Mistake as mistake:
                reader.caught(mistake, name.place, lead)


def unreadable_value(problem: Problem, place: Place, text: str = "") -> FieldValue:
    """A value that repeats `problem` wherever it is used."""
    return FieldValue(text, unreadable(problem, place, text), place=place)


def missing_field_message(owner: str, field: Field) -> str:
    return (
        f'{owner} has no {field.label}. Add "{field.name}:" with a value such as {field.example}.'
    )


def _item_as_typed(item: Item) -> str:
    rest = ", ".join(value.text for name, value in item.values.items() if name != ITEM_NAME)
    name = item.values[ITEM_NAME].text if ITEM_NAME in item.values else ""
    return ": ".join(filter(None, [name, rest]))


class ValueReader:
    """Reads what an entry, or an item of a list, gives for any of `fields`."""

    def __init__(
        self, reader: Reader, fields: Mapping[str, Field], references: References | None = None
    ) -> None:
        self._reader = reader
        self._fields = fields
        self._references = references or References()
        self._plain_rolls: dict[str, Formula] = {}

    def value(self, field: Field, node: YamlNode, owner: str) -> FieldValue:
        """The value in `node`. `owner` names the entry in messages."""
        if field.type is LIST:
            return self._list(field, node, owner)
        if field.many:
            return self._several(field, node, owner)
        if field.type in (CHOICE, ENTRY) and isinstance(node, Items):
            message = (
                f"The {field.name} of {owner} can be only one. Take it out of the list, or give "
                'the field "many: true".'
            )
            return unreadable_value(self._reader.error(message, node.place), node.place)
        return self._single(field, node, owner)

    def _single(self, field: Field, node: YamlNode, owner: str) -> FieldValue:
        reader, what = self._reader, f"the {field.name} of {owner}"
        if isinstance(text := reader.scalar(node, what), Problem):
            return unreadable_value(text, node.place)
        if field.type.is_text:
            text = Text(node.place, reader.text(node, what))
        lead = f"{owner}, {field.name}: "
        if field.type is ENTRY:
            self._references.links.append((field, text, lead))
        typed = Typed(
            text.value,
            text.place,
            as_formula=lambda: self._formula(text, lead),
            warn=lambda message: reader.warn(lead + message, text.place),
            called=self._references.called,
        )
        try:
            return field.type.parse(typed, field, self._fields)
        except Mistake as mistake:
            return unreadable_value(
                reader.caught(mistake, text.place, lead), text.place, text.value
            )

    def _several(self, field: Field, node: YamlNode, owner: str) -> FieldValue:
        """The value of a field with `many: true`: any number of choices or links."""
        words = self._reader.words(node, f"the {field.name} of {owner}")
        values = [self._single(field, word, owner) for word in words]
        names = tuple(value.text for value in values)
        if field.type is CHOICE:
            names = tuple(dict.fromkeys(names))
        problem = next((value.formula for value in values if value.formula), None)
        return FieldValue(", ".join(names), problem, place=node.place, names=names)

    def _list(self, field: Field, node: YamlNode, owner: str) -> FieldValue:
        values = ValueReader(self._reader, field.fields, self._references)
        values._plain_rolls = self._plain_rolls
        item_reader = ItemReader(self._reader, field, f"the {field.name} of {owner}")
        on_a_line = item_reader.attacks_on_a_line(node)
        typed = on_a_line or item_reader.items(node)
        items = tuple(values._item(nodes, node.place, owner) for nodes in typed)
        if on_a_line and isinstance(node, Text):
            return FieldValue(node.value.strip(), place=node.place, has_words=True, items=items)
        text = "; ".join(map(_item_as_typed, items))
        return FieldValue(text, place=node.place, items=items)

    def _item(self, nodes: Mapping[str, YamlNode], place: Place, owner: str) -> Item:
        place = next((node.place for node in nodes.values()), place)
        if isinstance(name := nodes.get(ITEM_NAME), Text):
            owner = f"{owner}'s {shortened(name.value, 40)}"
        else:
            owner = f"{owner}'s item"
        values = {}
        for field in self._fields.values():
            if node := nodes.get(field.name):
                values[field.name] = self.value(field, node, owner)
            elif field.is_required:
                values[field.name] = unreadable_value(
                    self._reader.error(missing_field_message(owner, field), place), place
                )
        return Item(values, place)

    def _formula(self, text: Text, lead: str) -> Formula:
        """Parse a value as a formula.

        A plain roll such as "2d6" is parsed once, and entries share it. It keeps the first one's
        place, which does no harm, since no message can point at a plain roll.
        """
        if not (formula := self._plain_rolls.get(text.value)):
            formula = self._reader.formula(text, "this stat", lead)
            if PLAIN_ROLL.fullmatch(text.value):
                self._plain_rolls[text.value] = formula
        return formula
