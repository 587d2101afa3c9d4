"""An entry's old and new name, and the ways in which people write them."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from ....model.collection import Collection, Entry
from ....model.field_types import CHOICE
from ....model.fields import Field
from ....model.game import Game
from ....model.names import folded
from ....read.slugs import slug
from ....syntax.tree import Excerpt

Kind = Literal["name", "field", "link", "formula", "party", "row", "page"]


class Change(NamedTuple):
    """`text` takes the place of what is `at`. With none, the user must decide what it means."""

    kind: Kind
    at: Excerpt
    text: str | None


@dataclass(frozen=True)
class NewName:
    game: Game
    collection: Collection
    entry: Entry
    text: str

    @cached_property
    def renamed(self) -> Entry:
        return replace(self.entry, name=self.text, slug=slug(self.text))

    @cached_property
    def collection_after(self) -> Collection:
        entries = (self.renamed if each is self.entry else each for each in self.collection)
        return replace(self.collection, entries=tuple(entries))

    @cached_property
    def has_namesake(self) -> bool:
        """Whether the old name alone could as well mean an entry of another collection."""
        others = (each for each in self.game.collections.values() if each is not self.collection)
        return any(each.find(self.entry.name) for each in others)

    @cached_property
    def fields(self) -> list[Field]:
        """Those of every collection, and of the items of their lists."""
        fields = [each for one in self.game.collections.values() for each in one.fields.values()]
        for each in fields:
            fields += each.fields.values()
        return fields

    @cached_property
    def is_also_a_choice(self) -> bool:
        choices = (text for each in self.fields if each.type is CHOICE for text in each.choices)
        return any(map(self.is_old, choices))

    def is_old(self, typed: str) -> bool:
        return folded(typed) == folded(self.entry.name)

    def is_meant_by(self, typed: str) -> bool:
        return self.collection.find(typed) is self.entry

    def like(self, typed: str) -> str:
        """The new name, in small letters if the old one was `typed` so in running text."""
        has_inner_capitals = self.text[1:] != self.text[1:].lower()
        is_lowered = typed.islower() and not self.entry.name.islower()
        return self.text.lower() if is_lowered and not has_inner_capitals else self.text

    def in_place_of(self, typed: str) -> str:
        """As `like`, but a slug stays a slug."""
        is_slug = typed == self.entry.slug and not self.is_old(typed)
        return self.renamed.slug if is_slug else self.like(typed)


def english_plural(name: str) -> str:
    """
    >>> [english_plural(each) for each in ("Imp", "Marsh witch", "Harpy", "Wolf", "Fishman")]
    ['Imps', 'Marsh witches', 'Harpies', 'Wolves', 'Fishmen']
    """
    for ending, plural in (
        (r"(?<=[sxz])|(?<=[cs]h)", "es"),
        (r"(?<=[^aeiou])y", "ies"),
        (r"(?<=l)f|(?<=ar)f|(?<=ie)f", "ves"),
        (r"(?<![Hh]u)(?<![Ss]ha)man", "men"),
    ):
        if found := re.search(f"(?:{ending})$", name):
            return name[: found.start()] + plural
    return f"{name}s"
