"""An entry as a person would have typed it, before it is written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..model.collection import Collection, Entry
from ..model.field_types import LIST
from ..model.fields import Field, FieldValue
from ..model.names import folded
from ..problems import Place
from .records import Tree, Value, unused


@dataclass
class Draft:
    """One entry. `place` is in the source, and `for_programs` is written as a YAML comment."""

    place: Place
    name: str = ""
    values: Tree = field(default_factory=dict)
    tags: list[str] = field(default_factory=list)
    image: str = ""
    description: str = ""
    notes: dict[str, str] = field(default_factory=dict)
    published: bool = True
    for_programs: Mapping[str, str] = field(default_factory=dict)
    _headings: set[str] = field(default_factory=set)  # of added notes, as the reader compares them

    @classmethod
    def of(cls, entry: Entry, collection: Collection) -> Draft:
        """What was typed for `entry`."""
        return cls(
            entry.place,
            entry.name,
            _as_typed(entry.values, collection.fields),
            list(entry.tags),
            entry.image or "",
            entry.description,
            dict(entry.notes),
            entry.published,
        )

    def add_note(self, heading: str, text: str) -> None:
        free = unused(folded(heading), self._headings)
        self._headings.add(free)
        self.notes[heading + free.removeprefix(folded(heading))] = text

    def add_tags(self, tags: list[str]) -> None:
        by_name = {folded(tag): tag for tag in reversed([*self.tags, *tags])}
        self.tags = list(dict.fromkeys(by_name[folded(tag)] for tag in [*self.tags, *tags]))

    def as_tree(self) -> Tree:
        """Its keys and values, in the order of a data file."""
        tree: Tree = {
            "name": self.name,
            **self.values,
            "tags": [*self.tags],
            "image": self.image,
            "description": self.description,
            "notes": {**self.notes},
        }
        if not self.published:
            tree["published"] = "false"
        return {key: value for key, value in tree.items() if value}

    def matches(self, entry: Entry, collection: Collection) -> bool:
        """Whether `entry` holds just what this does, whatever its name and its spacing."""
        defaults = {name: each.default for name, each in collection.fields.items() if each.default}
        base = _as_typed(defaults, collection.fields)

        def content(draft: Draft) -> object:
            notes: Tree = {folded(heading): text for heading, text in draft.notes.items()}
            return _by_words({**base, **draft.as_tree(), "name": "", "notes": notes})

        return content(self) == content(Draft.of(entry, collection))


def _as_typed(values: Mapping[str, FieldValue], fields: Mapping[str, Field]) -> Tree:
    tree: Tree = {}
    for name, value in values.items():
        if fields[name].type is LIST and not value.has_words:
            tree[name] = [_as_typed(item.values, fields[name].fields) for item in value.items]
        else:
            tree[name] = [*value.names] if fields[name].many else value.text
    return tree


def _by_words(value: Value) -> object:
    if isinstance(value, dict):
        return {key: _by_words(each) for key, each in value.items()}
    return value.split() if isinstance(value, str) else [_by_words(item) for item in value]
