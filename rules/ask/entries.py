"""An entry's fields as a referee would roll them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..dice.budget import TooMuchWorkInAll
from ..dice.graph import Node, Value
from ..formula.individuals import Individual, NoOdds
from ..formula.meanings import as_value
from ..model.collection import CREATURES, Collection, Entry, items_of
from ..model.field_types import CHOICE, ENTRY, HIT_DICE, LIST, PLAIN_ROLL, ROLL, TEXT
from ..model.fields import ITEM_NAME, Field, FieldValue
from ..model.stat_line import Line, Slot, without_gaps
from ..problems import Problem, ProblemError
from ..syntax.tree import Formula, stand_in
from .browser import exported
from .engine import Engine
from .recipes import Recipe
from .results import Json
from .roll_text import roll_text
from .values import try_odds


class LinkedEntry(NamedTuple):
    """An entry that a field links to. Unless it is `published`, it has no page to go to."""

    collection: str
    slug: str
    name: str
    published: bool


@dataclass(frozen=True)
class StatLine:
    """One field of an entry, as its stat block shows it.

    `text` is as typed, or the default's dice. `dice` is what to roll, if that differs.
    """

    name: str
    label: str
    text: str
    dice: str = ""
    average: str = ""
    is_hit_dice: bool = False
    each_use: bool = False
    filter: bool = False
    hidden: bool = False
    number: float | None = None  # to sort by
    choices: tuple[str, ...] = ()  # those that were made
    entries: tuple[LinkedEntry, ...] = ()
    items: tuple[ShownItem, ...] = ()
    is_none: bool = False  # it is false, or was left out with a default of 0
    is_switch: bool = False  # it is true or false


FilledLine = tuple[str | StatLine, ...]
"""A stat line for one entry: its literal text, and the fields between."""


class ShownItem(NamedTuple):
    """An item of a list: each field that it has, and how they read together."""

    lines: tuple[StatLine, ...]
    line: FilledLine


class RolledFields(NamedTuple):
    """An entry's fields as shown, and the recipe with which a browser rolls an individual.

    `lines` include the hidden fields. `line` is empty unless the collection has a template for it.
    A field that has one of the `problems`, or no odds, is only shown as it was typed.
    """

    lines: tuple[StatLine, ...]
    roller: Json | None
    problems: tuple[Problem, ...]
    line: FilledLine = ()


def rolled_fields(
    engine: Engine, collection: Collection, entry: Entry, in_words: Mapping[str, str] | None = None
) -> RolledFields:
    """Work out an entry's fields. Entries that were typed alike share the work.

    `in_words` has what to show for some fields that have no value.
    """
    values = {name: collection.value(entry, name) for name in collection.fields}
    rolls, lists, lines = [], [], {}
    for name, field in collection.fields.items():
        if field.type is LIST:
            lists.append((name,))
        elif _is_words(field, values[name]):
            lines[name] = _line_of_words(engine, field, values[name])
        else:
            rolls.append(name)
    # The rolls are worked out together, since one may use another. Each list stands alone.
    parts = [_shared_fields(engine, collection, entry, names) for names in (tuple(rolls), *lists)]
    lines |= {line.name: line for part in parts for line in part.lines}
    for name, text in (in_words or {}).items():
        lines[name] = _as_typed(collection.fields[name], FieldValue(text))
    shown = tuple(lines[name] for name in values if name in lines and lines[name].text)
    found = RolledFields(shown, parts[0].roller, tuple(p for part in parts for p in part.problems))
    if collection.line is None:
        return found
    tags = ", ".join(collection.tags_of(entry))
    built_in = StatLine("name", "", entry.name), StatLine("tags", "", tags)
    return found._replace(line=_filled(collection.line, (*shown, *built_in)))


def line_text(line: FilledLine) -> str:
    return "".join(part if isinstance(part, str) else part.text for part in line)


def _filled(line: Line, stats: Iterable[StatLine]) -> FilledLine:
    """A stat line with its slots filled. A true field reads as its label: "Tier 2, Ritual"."""
    by_name = {
        stat.name: replace(stat, text=stat.label) if stat.is_switch else stat
        for stat in stats
        if stat.text and not stat.is_none
    }
    kept = without_gaps(line, by_name)
    return tuple(by_name[part.field] if isinstance(part, Slot) else part for part in kept)


def _shared_fields(
    engine: Engine, collection: Collection, entry: Entry, names: tuple[str, ...]
) -> RolledFields:
    """The fields in `names`. An answer with problems is not shared, since those have places."""

    def compute() -> RolledFields:
        individual = None if engine.definition_problems else engine.subject(collection, entry)
        fields = _Fields(engine, collection, entry, individual, [])
        lines = fields.lines(names)
        is_rolled = any(isinstance(value, Node) for value in fields.values.values())
        roller = exported(Recipe.of_fields(collection, fields.values)) if is_rolled else None
        return RolledFields(lines, roller, tuple(fields.problems))

    if engine.definition_problems:
        return compute()
    is_in_full = _writes_dice_in_full(collection)
    values = map(entry.values.get, names)
    typed = [each and (each.text, each.has_words, each.items) for each in values]
    question = (collection.name, is_in_full, names, *typed)
    shared = engine.shared.to(question, RolledFields)
    return shared.get(entry, compute, lambda found: not found.problems)


def _writes_dice_in_full(collection: Collection) -> bool:
    """Whether a default of "d4" is shown as "1d4". Creatures' pages rely on that."""
    return collection.name == CREATURES.name and collection.line is None


def _is_words(field: Field, typed: FieldValue) -> bool:
    """Whether there is nothing to work out. A choice may be among numbers or dice."""
    return field.type.is_text and not (typed.formula and field.type is CHOICE)


def _as_typed(field: Field, typed: FieldValue) -> StatLine:
    return StatLine(
        field.name,
        field.label,
        typed.text,
        filter=field.filter,
        hidden=field.hidden,
        choices=typed.names if field.type is CHOICE else (),
    )


def _line_of_words(engine: Engine, field: Field, typed: FieldValue) -> StatLine:
    line = _as_typed(field, typed)
    if field.type is not ENTRY:
        return line
    collection = engine.game.collections[field.of]
    found = (engine.evaluator.find(collection, name) for name in typed.names)
    entries = tuple(LinkedEntry(field.of, e.slug, e.name, e.published) for e in found if e)
    return replace(line, text=", ".join(each.name for each in entries), entries=entries)


@dataclass
class _Fields:
    """The fields of an entry or an item. With no `individual`, none of them is worked out."""

    engine: Engine
    collection: Collection
    entry: Entry
    individual: Individual | None
    problems: list[Problem]

    def __post_init__(self) -> None:
        self.values: dict[str, Value] = {}
        self._use = stand_in(self.entry.place)

    def lines(self, names: Iterable[str]) -> tuple[StatLine, ...]:
        lines = (self._line(self.collection.fields[name]) for name in names)
        return tuple(line for line in lines if line.text)

    def _line(self, field: Field) -> StatLine:
        typed = self.collection.value(self.entry, field.name)
        if field.type is LIST:
            return self._items(field, typed)
        if _is_words(field, typed):
            return _line_of_words(self.engine, field, typed)
        value = self._value(field, typed.formula or self._use)
        if field.type is not HIT_DICE:
            return self._roll(field, typed, value)
        own = typed.hit_dice
        number = float(own.dice) + own.bonus / 1000 if own else None  # a bonus only breaks ties
        return replace(_as_typed(field, typed), is_hit_dice=True, number=number)

    def _value(self, field: Field, use: Formula) -> Value | None:
        """The field's number or graph of rolls. None if it has no odds, or has a problem."""
        if self.individual is None:
            return None
        try:
            with self.engine.budgeted(use):
                value = as_value(self.individual.part(field.name, use), use)
                try_odds(value)
            self.values[field.name] = value
        except NoOdds:
            pass  # reading has warned of it
        except TooMuchWorkInAll:
            raise
        except ProblemError as error:
            self.problems += error.problems
        return self.values.get(field.name)

    def _roll(self, field: Field, typed: FieldValue, value: Value | None) -> StatLine:
        is_own = field.name in self.entry.values
        is_in_full = _writes_dice_in_full(self.collection) and field.type is ROLL
        is_plain = not is_in_full and bool(PLAIN_ROLL.fullmatch(typed.text))
        shown = roll_text(self.engine, typed, value, self._use, is_own=is_own or is_plain)
        return replace(
            _as_typed(field, typed),
            text=shown.text,
            dice=shown.dice,
            average=shown.average,
            number=shown.number,
            each_use=field.each_use and isinstance(value, Node),
            is_none=value is False or (not is_own and value == 0),
            is_switch=isinstance(value, bool),
        )

    def _items(self, field: Field, typed: FieldValue) -> StatLine:
        items = items_of(field, typed)
        held = self.individual.part(field.name, self._use) if self.individual and items else None
        shown = []
        for at, item in enumerate(items):
            individual = held[at] if isinstance(held, tuple) else None
            assert isinstance(individual, Individual | None)
            lines = _Fields(self.engine, items, item, individual, self.problems).lines(items.fields)
            shown.append(ShownItem(lines, _filled(field.line or _usual_line(field), lines)))
        if typed.has_words and not field.line and not any(f.hidden for f in field.fields.values()):
            return _as_typed(field, typed)
        texts = [line_text(item.line) for item in shown]
        separator = "; " if any(re.search(r"[,:.](?![^(]*\))", text) for text in texts) else ", "
        text = separator.join(filter(None, texts))
        return replace(_as_typed(field, typed), text=text, items=tuple(shown))


def _usual_line(field: Field) -> Line:
    """How a list with no `line` shows an item: "Bite (d6, Reach 10): It holds on."."""
    others = [each for each in field.fields.values() if each.name != ITEM_NAME and not each.hidden]
    texts = [each for each in others if each.type is TEXT][-1:]
    details = [each for each in others if each not in texts]
    numbers = [each for each in details if not each.type.is_text and not each.is_switch]
    parts: list[str | Slot] = []
    for each in details:
        label = [f"{each.label} "] if len(numbers) > 1 and each in numbers else []
        parts += [", ", *label, Slot(each.name)]
    brackets = (" ", "(", *parts[1:], ")") if parts else ()
    return (Slot(ITEM_NAME), *brackets, *((": ", Slot(texts[0].name)) if texts else ()))
