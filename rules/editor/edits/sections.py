"""Finding the sections of a data file and the keys in them, and adding to the file's end."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from ...importers.editing.edits import Edit
from ...model.names import spelling
from ...problems import Document
from ...read.files import unfenced
from ...read.tree import Items, Pairs, Text, YamlNode, read_yaml


@dataclass(frozen=True)
class Member:
    """The pair at a position of a mapping."""

    mapping: Pairs
    at: int

    @property
    def key(self) -> Text:
        return self.mapping.pairs[self.at][0]

    @property
    def name(self) -> str:
        """Its key, without the differences of spelling that the reader ignores."""
        return spelling(self.key.value)

    @property
    def node(self) -> YamlNode:
        return self.mapping.pairs[self.at][1]

    def members(self) -> list[Member]:
        return list(_members(self.node))

    def named(self, name: str) -> Member | None:
        return next((each for each in self.members() if each.name == name), None)


def sections_of(document: Document) -> list[Member]:
    """Their places are in the text without any ``` lines, so edits need `past_any_fence`."""
    return [each for part in read_yaml(unfenced(document), []) for each in _members(part)]


def appended(text: str, lines: str) -> Edit:
    """Add `lines` to the end of `text`, after a blank line."""
    breaks = len(text) - len(text.rstrip("\n"))
    return Edit(len(text), len(text), "\n" * max(0, 2 - breaks) * bool(text) + lines)


def _members(node: YamlNode) -> Iterator[Member]:
    """Of a mapping, or of a list of mappings."""
    if isinstance(node, Pairs):
        yield from (Member(node, at) for at in range(len(node.pairs)))
    elif isinstance(node, Items):
        yield from (member for item in node.items for member in _members(item))
