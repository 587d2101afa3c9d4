"""Where each entry stands in its file, and what is typed there for its fields."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...importers.editing.spans import Spans, offset
from ...importers.records import Tree
from ...model.collection import Collection
from ...model.fields import Field
from ...model.names import folded, spelling
from ...problems import Document, Place, Problem
from ...read.entries import EntryReader
from ...read.field_values import References
from ...read.other_sections import holds_anchor
from ...read.tree import Items, Pairs, Text, YamlNode, read_yaml
from .fields import DESCRIPTION, fields_of
from .values import Misshapen, form_value, new_reader

_NEXT_SECTION = re.compile(r"^(?:[^\s#\]}-]|---)", re.M)

_latest: dict[str, DataFile] = {}


class DataFile:
    """A document that has been parsed. `mistakes` are the slips that the reader went past."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.mistakes: list[Problem] = []
        self.parts = read_yaml(document, self.mistakes)

    @staticmethod
    def of(document: Document) -> DataFile:
        """A file is parsed again only when its text has changed."""
        known = _latest.get(document.name)
        if known is None or known.document.text != document.text:
            known = _latest[document.name] = DataFile(document)
        return known

    @cached_property
    def spans(self) -> Spans:
        return Spans(self.document)

    @property
    def is_sound(self) -> bool:
        return all(each.severity != "error" for each in self.mistakes)

    def sections(self, collection: Collection) -> Iterator[tuple[Pairs, int]]:
        """Each section of the collection, as a mapping and the position there."""
        for part in self.parts:
            for at, (key, _) in enumerate(part.pairs if isinstance(part, Pairs) else []):
                if isinstance(part, Pairs) and spelling(key.value) == collection.name:
                    yield part, at

    def entries(self, collection: Collection) -> Iterator[WrittenEntry]:
        reader = EntryReader(new_reader(), collection, References())
        fields = fields_of(collection)
        for part, at in self.sections(collection):
            if not isinstance(section := part.pairs[at][1], Text):
                for position in range(size_of(section)):
                    yield WrittenEntry(self, section, position, reader, fields)


@dataclass(frozen=True)
class WrittenEntry:
    """The entry at a position of its section."""

    file: DataFile
    section: Items | Pairs
    at: int
    reader: EntryReader
    fields: Mapping[str, Field]

    @cached_property
    def heading(self) -> tuple[Pairs, int] | None:
        """The pair whose key stands above its fields, if it is written so."""
        if isinstance(self.section, Pairs):
            return self.section, self.at
        item = self.section.items[self.at]
        return (item, 0) if isinstance(item, Pairs) and self.reader.is_heading(item) else None

    @cached_property
    def body(self) -> YamlNode:
        """Its fields; or else a bare name, or the description that follows a heading."""
        holder, at = self.heading or (self.section, self.at)
        return member_of(holder, at)

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where the name and each field is among the pairs of `body`."""
        pairs = self.body.pairs if isinstance(self.body, Pairs) else []
        keys = [(self.reader.key(key), at) for at, (key, _) in enumerate(pairs)]
        return {key: at for key, at in reversed(keys) if key}

    @cached_property
    def name(self) -> str:
        node = self.pair("name")[1] if "name" in self.positions else self.body
        if self.heading and "name" not in self.positions:
            node = self.heading[0].pairs[self.heading[1]][0]
        return " ".join(node.value.split()) if isinstance(node, Text) else ""

    @property
    def place(self) -> Place:
        return start_of(self.section, self.at)

    @cached_property
    def end(self) -> int:
        """An offset past its last value, and before any other entry or section."""
        start, text = offset(self.place), self.file.document.text
        for at in range(self.at + 1, size_of(self.section)):
            if (following := offset(start_of(self.section, at))) > start:
                return following
        found = _NEXT_SECTION.search(text, start + 1)
        return found.start() if found else len(text)

    def has(self, place: Place) -> bool:
        return (
            place.document == self.file.document and offset(self.place) <= offset(place) < self.end
        )

    def pair(self, key: str) -> tuple[Text, YamlNode]:
        assert isinstance(self.body, Pairs)
        return self.body.pairs[self.positions[key]]

    @property
    def values(self) -> Tree:
        """Those that are its own."""
        return self._read[0]

    @property
    def inherited(self) -> Tree:
        """Those that `<<` copies in."""
        return self._read[1]

    @cached_property
    def locked(self) -> dict[str, str]:
        """The fields that a form must leave alone, and why: "shape" or "shared"."""
        locked = dict.fromkeys(self._read[2], "shape")
        may_share = holds_anchor(self.body) or self._is_in_an_anchor
        if may_share and self.file.is_sound:
            locked |= dict.fromkeys(filter(self._is_shared, self.fields), "shared")
        return locked

    @property
    def _is_in_an_anchor(self) -> bool:
        starts = (offset(each.place) for each in (self.section, member_of(self.section, self.at)))
        return any(self.file.document.text.startswith("&", start) for start in starts)

    def _is_shared(self, key: str) -> bool:
        spans = self.file.spans
        holder, at = self.heading or (self.section, self.at)
        if not isinstance(self.body, Pairs):
            return spans.is_shared(spans.member(holder, at))
        if spans.is_shared(spans.of(self.body)):
            return True
        value = spans.member(self.body, self.positions[key]) if key in self.positions else None
        return value is not None and spans.holds_shared(value)

    @cached_property
    def _read(self) -> tuple[Tree, Tree, list[str]]:
        own: Tree = {}
        inherited: Tree = {}
        misshapen = []
        if self.heading and isinstance(self.body, Text) and self.body.value:
            own[DESCRIPTION.name] = self.body.value
        for name, field in self.fields.items():
            if name in self.positions:
                key, node = self.pair(name)
                try:
                    if (value := form_value(field, node)) is not None:
                        (own if is_inside(key, self.body) else inherited)[name] = value
                except Misshapen:
                    misshapen.append(name)
        return own, inherited, misshapen


@lru_cache(maxsize=2)
def written_entries(collection: Collection) -> dict[str, WrittenEntry]:
    """By their folded names. Of two with one name, it has the first, as the game does."""
    documents = dict.fromkeys(entry.place.document for entry in collection)
    found: dict[str, WrittenEntry] = {}
    for document in documents:
        for entry in DataFile.of(document).entries(collection):
            found.setdefault(folded(entry.name), entry)
    return {name: found[name] for each in collection if (name := folded(each.name)) in found}


def size_of(node: Items | Pairs) -> int:
    return len(node.items if isinstance(node, Items) else node.pairs)


def member_of(node: Items | Pairs, at: int) -> YamlNode:
    return node.items[at] if isinstance(node, Items) else node.pairs[at][1]


def start_of(node: Items | Pairs, at: int) -> Place:
    return (node.items[at] if isinstance(node, Items) else node.pairs[at][0]).place


def is_inside(node: YamlNode, outer: YamlNode) -> bool:
    """What an alias or `<<` brings in has the place of its anchor, which is further up."""
    return offset(node.place) >= offset(outer.place)
