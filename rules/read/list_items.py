"""The items of a list field, such as attacks, in each of the ways that they are typed."""

from __future__ import annotations

from collections.abc import Iterator

from ..model.attack_lines import ALTERNATIVE, Attack, attacks_in
from ..model.field_types import PLAIN_ROLL, ROLL
from ..model.fields import ITEM_NAME, Field
from ..model.names import spelling
from ..model.worded_rolls import DICE, worded_roll
from ..problems import suggest
from .reader import Pair, Reader
from .tree import Items, Pairs, Text, YamlNode, is_empty


class ItemReader:
    """Finds what was typed for each field of each item. `what` names the list in messages."""

    def __init__(self, reader: Reader, field: Field, what: str) -> None:
        self._reader, self._what = reader, what
        self._fields = fields = field.fields
        self._spellings = {spelling(each.label): name for name, each in fields.items()}
        self._spellings |= {spelling(name): name for name in fields}
        self._main = next((each for each in fields.values() if each.name != ITEM_NAME), None)
        self._switches = {name for name, each in fields.items() if each.is_switch}

    def key(self, typed: Text) -> str | None:
        """The field that a key of an item stands for."""
        return self._spellings.get(spelling(typed.value))

    def attacks_on_a_line(self, node: YamlNode) -> list[dict[str, YamlNode]]:
        """The items of one text such as "bite (d8) or claws (d6, blast)", if `node` is that."""
        if not (isinstance(node, Text) and self._main and self._main.type is ROLL):
            return []
        attacks = attacks_in(node.value)
        if ALTERNATIVE not in self._switches and any(each.is_alternative for each in attacks):
            self._reader.warn(
                f'In {self._what}, "or" is read as "and". For a fight to make only the first, add '
                f'"{ALTERNATIVE}: false" to the list\'s fields.',
                node.place,
            )
        typed = (self._attack(each, self._main) for each in attacks)
        return [{name: Text(node.place, text) for name, text in each.items()} for each in typed]

    def _attack(self, attack: Attack, main: Field) -> dict[str, str]:
        """A quality that names a field of true or false makes it true. Others join the name."""
        typed, others = {main.name: attack.roll}, []
        for quality in attack.qualities:
            if (name := self._spellings.get(spelling(quality), "")) in self._switches:
                typed[name] = "true"
            else:
                others.append(quality)
        if attack.is_alternative and ALTERNATIVE in self._switches:
            typed[ALTERNATIVE] = "true"
        rest = f" ({', '.join(others)})" if others else ""
        return {ITEM_NAME: attack.name + rest} | typed

    def items(self, node: YamlNode) -> Iterator[dict[str, YamlNode]]:
        """The node for each field of each item. An item is bare, under its name, or has keys."""
        for item in self._reader.items(node, self._what) if isinstance(node, Items) else [node]:
            if not isinstance(item, Pairs):
                yield self._bare(item)
                continue
            pairs = self._reader.pairs(item, self._what)
            if any(self.key(key) for key, _ in pairs):
                yield self._keyed(pairs)
            else:
                yield from (self._named(name, rest) for name, rest in pairs)

    def _bare(self, item: YamlNode) -> dict[str, YamlNode]:
        """An item that is only text, which is its name.

        In `Bite (d8)` or `d8 bite`, the dice go to the first field after the name, if that is a
        roll.
        """
        main = self._main
        if isinstance(item, Text) and main and main.type is ROLL and DICE.search(item.value):
            worded = worded_roll(item.value, called=())
            if worded and DICE.search(worded.roll):
                name, roll = (Text(item.place, text) for text in (worded.words, worded.roll))
                return {ITEM_NAME: name, main.name: roll}
            if PLAIN_ROLL.fullmatch(item.value):
                return {main.name: item}
            self._reader.warn(
                f'In {self._what}, "{item.value}" is only a name, so its dice do not count. '
                f'Write it as "Bite: d6", or give "{ITEM_NAME}:" and "{main.name}:".',
                item.place,
            )
        return {ITEM_NAME: item}

    def _named(self, name: Text, rest: YamlNode) -> dict[str, YamlNode]:
        """`Claw: d6` gives the first field after the name, and `Claw: {damage: d6}` gives any."""
        if isinstance(rest, Pairs):
            return {ITEM_NAME: name} | self._keyed(self._reader.pairs(rest, self._what))
        if is_empty(rest):
            return {ITEM_NAME: name}
        if self._main is None:
            message = f'In {self._what}, an item has only a name. Give the list more "fields:".'
            self._reader.error(message, rest.place)
            return {ITEM_NAME: name}
        return {ITEM_NAME: name, self._main.name: rest}

    def _keyed(self, pairs: list[Pair]) -> dict[str, YamlNode]:
        """An item that names its fields, as in `{name: Claw, damage: d6}`."""
        known = []
        for key, value in pairs:
            if name := self.key(key):
                known.append((Text(key.place, name), value))
            else:
                advice = suggest(key.value, self._fields)
                message = f'In {self._what}, an item has no field "{key.value}".{advice}'
                self._reader.error(message, key.place)
        distinct = self._reader.distinct(known, f"an item of {self._what}")
        return {key.value: value for key, value in distinct if not is_empty(value)}
