"""Telling whether what an answer read has changed, from one version of a game to the next.

A dependency says what was read, such as a name or an entry's field. Its fact is text that stands
for what is there now. A kept answer holds if its dependencies have the same facts as before.
"""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, cached_property

from ..cache.codec import digest
from ..dice.graph import Source
from ..formula.dependencies import Dependency, EntrySought, FieldRead, FieldsDeclared, NameUsed
from ..formula.functions.function import Function
from ..formula.individuals import AS_TYPED
from ..formula.resolve import Resolver
from ..model.collection import BUILT_IN_FIELDS, Collection, Entry
from ..model.fields import FieldType
from ..model.game import Game
from ..problems import Place
from ..syntax.tree import Excerpt, Formula

_AS_THEY_ARE = frozenset({str, int, bool, type(None)})


def listing(dependencies: Iterable[Dependency]) -> str:
    """Dependencies as one text. Thousands of answers have the same, so it is judged only once."""
    return json.dumps(sorted([type(each).__name__, *each] for each in dependencies))


class Facts:
    """The facts of one game. Each is worked out when it is first needed."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.of = cache(self._of)
        """A digest of what the dependencies in a `listing` come to."""
        self._definition = cache(self._definition_of)

    @cached_property
    def fields(self) -> str:
        """How every collection is declared. Whatever touches an entry rests on this."""
        collections = self._game.collections.values()
        return digest(essence([(each.name, each.singular, each.fields) for each in collections]))

    def _of(self, listed: str) -> str:
        return digest([self._fact(kind, *parts) for kind, *parts in json.loads(listed)])

    def _fact(self, kind: str, *parts: str) -> str:
        if kind == NameUsed.__name__:
            return self._definition(*parts)
        if kind == FieldsDeclared.__name__:
            return self.fields
        if kind == EntrySought.__name__:
            sought = EntrySought(*parts)
            collection = self._game.collections.get(sought.collection)
            entry = collection.find(sought.name) if collection else None
            return f"{self.fields} {entry and (entry.name, entry.slug, entry.published)}"
        read = FieldRead(*parts)
        entry = self._entries.get((read.collection, read.slug))
        return f"{self.fields} {entry and field_as_read(entry, read.field)}"

    def _definition_of(self, name: str) -> str:
        """A digest of all that `name` can mean, with the names of a collection's entries."""

        def said(definition: object) -> object:
            return self.fields if isinstance(definition, Collection) else essence(definition)

        resolver = self._resolver
        named, called = resolver.named.get(name), resolver.called.get(name)
        entries = named.entries if isinstance(named, Collection) else ()
        return digest(
            [said(each) for each in dict.fromkeys([named, called, resolver.roll_tables.get(name)])],
            [f"{each.slug} {each.published} {each.name}" for each in entries],
        )

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self._game)

    @cached_property
    def _entries(self) -> dict[tuple[str, str], Entry]:
        collections = self._game.collections.items()
        return {(name, entry.slug): entry for name, each in collections for entry in each}


def field_as_read(entry: Entry, field: str) -> str:
    """All that a formula can learn from a field. Hit dice of "3", "3 HD" and "3**" are the same."""
    if field in BUILT_IN_FIELDS:
        return repr(getattr(entry, field))
    if (value := entry.values.get(field.removeprefix(AS_TYPED))) is None:
        return "default"
    if field.startswith(AS_TYPED):
        return repr(value.text)
    if dice := value.hit_dice:
        return f"{dice.dice.numerator}/{dice.dice.denominator} {dice.bonus} {dice.sides}"
    if value.items:
        return repr(essence(value.items))
    return repr((value.names or value.text, value.formula and essence(value.formula)))


def essence(value: object) -> Hashable:
    """What a part of the model says, as nested tuples, without where it was written.

    So it can be part of a key, which stays the same when lines move.
    """
    if type(value) in _AS_THEY_ARE:
        return value
    if type(value) is tuple:
        return tuple([each if type(each) in _AS_THEY_ARE else essence(each) for each in value])
    if isinstance(value, Formula):
        value = value.at
    if isinstance(value, Excerpt):
        return "Formula", value.source[value.start : value.end]
    if isinstance(value, Place):
        return None
    if isinstance(value, FieldType | Function):
        return "built in", value.name
    if hasattr(value, "roll") and isinstance(value, Source):  # a protocol is slow to test
        return None  # a program's text is its mechanic's `written`
    if is_dataclass(value):
        parts = (essence(getattr(value, field.name)) for field in fields(value))
        return type(value).__name__, *parts
    if isinstance(value, Mapping):
        value = tuple(value.items())
    return tuple(map(essence, value)) if isinstance(value, tuple | list) else value
