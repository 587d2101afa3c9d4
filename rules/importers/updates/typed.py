"""Each entry or table as it stands in the user's files, wherever they have put it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ...model.names import folded, spelling
from ...problems import Document, Place
from ...read.tree import Items, Pairs, Text, YamlNode, is_empty, read_yaml
from ..records import Tree, Value


@dataclass(frozen=True)
class UserEntry:
    """An entry or a table in a data file, at the position `at` in its `section`.

    If it is written as "Name: {...}", `heading` is that mapping and the pair's position in it.
    `spellings` has the key that each spelling stands for.
    """

    name: str
    place: Place
    section: Items | Pairs
    at: int
    heading: tuple[Pairs, int] | None
    node: YamlNode
    spellings: Mapping[str, str]

    @cached_property
    def values(self) -> Tree:
        values = value_of(self.node) if isinstance(self.node, Pairs) else {}
        assert isinstance(values, dict)
        return {self.key(key): each for key, each in values.items() if self.key(key) != "name"}

    def key(self, typed: str) -> str:
        return self.spellings.get(spelling(typed), typed)


def find_user_entries(
    places: Mapping[str, Place], spellings: Mapping[str, str]
) -> dict[str, UserEntry]:
    """The entries whose names stand at `places`, by their folded names."""
    names = {(place.document, place.line, place.column): name for name, place in places.items()}
    found = {}
    for document in dict.fromkeys(place.document for place in places.values()):
        for section in _sections(document):
            for at, heading, node, candidates in _members(section):
                for place in (each.place for each in candidates):
                    if name := names.get((document, place.line, place.column)):
                        is_headed = heading and heading[0].pairs[heading[1]][0].place == place
                        own = (heading, node) if is_headed else (None, _member(section, at, node))
                        found[folded(name)] = UserEntry(name, place, section, at, *own, spellings)
    return found


def value_of(node: YamlNode) -> Value:
    if isinstance(node, Text):
        return node.value
    if isinstance(node, Items):
        return [value_of(item) for item in node.items]
    return {key.value: value_of(each) for key, each in node.pairs if not is_empty(each)}


def _sections(document: Document) -> Iterator[Items | Pairs]:
    for part in read_yaml(document, []):
        if isinstance(part, Pairs):
            yield from (node for _, node in part.pairs if not isinstance(node, Text))


def _members(
    section: Items | Pairs,
) -> Iterator[tuple[int, tuple[Pairs, int] | None, YamlNode, list[YamlNode]]]:
    """Each one's position, the heading that it may have, what is under that, and likely names."""
    if isinstance(section, Pairs):
        for at, (key, node) in enumerate(section.pairs):
            yield at, (section, at), node, [key, *_own_values(node)]
        return
    for at, item in enumerate(section.items):
        if isinstance(item, Pairs) and len(item.pairs) == 1:
            key, node = item.pairs[0]
            yield at, (item, 0), node, [key, node]
        else:
            yield at, None, item, _own_values(item) or [item]


def _own_values(node: YamlNode) -> list[YamlNode]:
    """A mapping's values, without those that `<<` copies in from further up."""
    pairs = node.pairs if isinstance(node, Pairs) else []
    return [value for key, value in pairs if key.place.line >= node.place.line]


def _member(section: Items | Pairs, at: int, node: YamlNode) -> YamlNode:
    return section.items[at] if isinstance(section, Items) else node
