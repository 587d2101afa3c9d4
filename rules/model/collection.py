"""A collection of entries that have the same fields. The creatures are one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..problems import Mistake, Place, suggest
from .field_types import HIT_DICE
from .fields import ITEM_NAME, Field, FieldValue
from .names import folded, spelling
from .stat_line import Line

BUILT_IN_FIELDS = ("name", "slug", "tags", "description")
"""What a formula can read of every entry, besides its collection's fields."""

_EMPTY = FieldValue("")
_SITE_FOLDERS = ("assets", "bestiary", "data", "pdf", "search")


@dataclass(frozen=True, eq=False)
class Entry:
    """One creature, spell or the like. `values` has the fields typed; the rest have defaults."""

    name: str
    slug: str
    place: Place
    values: Mapping[str, FieldValue] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    description: str = ""
    notes: Mapping[str, str] = field(default_factory=dict)
    image: str | None = None  # a path from the project's folder, with forward slashes
    published: bool = True  # if not, only a formula that names it or a link to it can see it


@dataclass(frozen=True, eq=False)
class Collection:
    """Entries with the same fields, such as the creatures or the spells.

    In formulas, `name` is the list of its entries, and `singular("…")` is one of them. Both are
    spelt for formulas, as `magic_items` is. Iterating over it gives every entry, but a book has
    only those that are `published`.
    """

    name: str
    singular: str
    field_noun: str = "field"  # what messages call its fields
    fields: Mapping[str, Field] = field(default_factory=dict)
    entries: tuple[Entry, ...] = ()
    title: str = ""  # empty for the creatures, unless the game names them: the theme has a word
    line: Line | None = None  # the template of an entry's stat line
    cards: bool = False  # whether its entries are printed as cards too
    place: Place | None = None  # of its declaration

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    @cached_property
    def published(self) -> tuple[Entry, ...]:
        return tuple(entry for entry in self if entry.published)

    @property
    def noun(self) -> str:
        """What messages call one entry."""
        return self.singular.replace("_", " ")

    @property
    def plural(self) -> str:
        """What messages call several."""
        return self.name.replace("_", " ")

    @property
    def heading(self) -> str:
        """What the editor and the terminal call it."""
        return self.title or self.plural.capitalize()

    @property
    def folder(self) -> str:
        """Where its pages are in the book."""
        if self.name == CREATURES.name:
            return "bestiary"
        folder = self.name.replace("_", "-")
        return f"{folder}-entries" if folder in _SITE_FOLDERS else folder

    def path_of(self, entry: Entry) -> str:
        return f"{self.folder}/{entry.slug}.md"

    @property
    def example(self) -> str:
        """How a formula names one of its entries."""
        name = self.entries[0].name if self.entries and self.name != CREATURES.name else "Wolf"
        return f'{self.singular}("{name}")'

    def find(self, name: str) -> Entry | None:
        """The entry with this name or slug, in any case."""
        return self._by_name.get(name) or self._by_name.get(folded(name))

    def entry(self, name: str) -> Entry:
        """As `find`, but a `Mistake` if there is none."""
        if found := self.find(name):
            return found
        advice = suggest(name, (each.name for each in self)) or " Add it, or name another."
        raise Mistake(f'There is no {self.noun} "{name}".{advice}')

    def value(self, entry: Entry, field: str) -> FieldValue:
        """What was typed for a field, or else its default, or else an empty value."""
        return entry.values.get(field) or self.fields[field].default or _EMPTY

    def hit_dice_of(self, entry: Entry) -> FieldValue | None:
        """Its value for the first field of hit dice, if there is such a field."""
        return self.value(entry, self._hit_dice) if self._hit_dice else None

    def tags_of(self, entry: Entry) -> tuple[str, ...]:
        """Its tags as the book shows them: each as the collection first spells it."""
        return tuple(self._tag_spellings[folded(tag)] for tag in entry.tags)

    def no_such_field(self, name: str) -> str:
        advice = suggest(name, [*self.fields, *BUILT_IN_FIELDS])
        have = "has" if self.name == self.singular else "have"
        return f'{self.plural.capitalize()} {have} no {self.field_noun} "{name}".{advice}'

    @cached_property
    def _hit_dice(self) -> str | None:
        return next((each.name for each in self.fields.values() if each.type is HIT_DICE), None)

    @cached_property
    def _tag_spellings(self) -> dict[str, str]:
        return {folded(tag): tag for entry in reversed(self.entries) for tag in entry.tags}

    @cached_property
    def _by_name(self) -> dict[str, Entry]:
        return {each.slug: each for each in self} | {folded(each.name): each for each in self}


CREATURES = Collection("creatures", "creature", field_noun="stat", cards=True)
"""The collection that every game has, before its stats and creatures are read."""


def items_of(field: Field, value: FieldValue) -> Collection:
    """The items of a list, as the entries of a little collection. They may share a name."""
    entries = []
    for number, item in enumerate(value.items, start=1):
        name = item.values.get(ITEM_NAME) or field.fields[ITEM_NAME].default or _EMPTY
        entries.append(Entry(name.text, str(number), item.place, item.values))
    return Collection(field.name, "item", "field", field.fields, tuple(entries), line=field.line)


def linked_from(start: Collection, collections: Mapping[str, Collection]) -> list[Collection]:
    """`start`, and every collection that its links lead to in any number of steps."""
    reached, fields = [start], list(start.fields.values())
    for each in fields:
        fields += each.fields.values()
        if each.of and (other := collections[each.of]) not in reached:
            reached.append(other)
            fields += other.fields.values()
    return reached


def find_collection(collections: Mapping[str, Collection], name: str) -> Collection | None:
    """The collection with this name or singular, in any spelling."""
    singulars = {each.singular: each for each in collections.values()}
    return {**singulars, **collections}.get(spelling(name))


def no_such_collection(collections: Mapping[str, Collection], name: str) -> str:
    return f'There is no collection "{name}".{suggest(name, collections)}'
