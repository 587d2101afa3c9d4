"""What differs between two versions of a collection's entries, the glossary or generators."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..model.collection import Collection, Entry
from ..model.fields import ITEM_NAME, FieldValue
from ..model.game import Game
from ..model.glossary import Term
from ..model.names import folded

_Texts = dict[str, str]


class Change(NamedTuple):
    """`old` is None for what was added, and `new` for what was removed."""

    name: str
    field: str
    old: str | None
    new: str | None


def differing(
    old: Mapping[str, str], new: Mapping[str, str]
) -> Iterator[tuple[str, str | None, str | None]]:
    """Each key whose text differs, with its old and new text. None is for a missing key."""
    for key in {**old, **new}:
        if old.get(key) != new.get(key):
            yield key, old.get(key), new.get(key)


def came_or_went(name: str, *, came: bool) -> Change:
    return Change(name, "", None, "added") if came else Change(name, "", "removed", None)


def entry_changes(old: Collection | None, new: Collection | None) -> list[Change]:
    """A collection that one version lacks has no entries there."""
    return _changes(*([_entry_texts(entry) for entry in each or ()] for each in (old, new)))


def default_changes(old: Collection, new: Collection) -> list[Change]:
    """A default is part of every entry that leaves its field out."""

    def defaults(collection: Collection) -> _Texts:
        fields = collection.fields.values()
        return _value_texts({field.name: field.default for field in fields if field.default})

    return [Change(new.name, *change) for change in differing(defaults(old), defaults(new))]


def term_changes(old: Game, new: Game) -> list[Change]:
    return _changes(*([_term_texts(term) for term in game.glossary] for game in (old, new)))


def generator_changes(old: Game, new: Game) -> list[Change]:
    def texts(game: Game) -> list[_Texts]:
        return [
            {"name": name, "text": " ".join(mechanic.text.at.source.split())}
            for name, mechanic in game.mechanics.items()
            if mechanic.text
        ]

    return _changes(texts(old), texts(new))


def _changes(old: list[_Texts], new: list[_Texts]) -> list[Change]:
    """Compare things that are each a set of texts, pairing them by their "name"."""
    before, after = ({folded(each["name"]): each for each in side} for side in (old, new))
    changes = []
    for key, texts in (before | after).items():
        if key in before and key in after:
            changes += [Change(texts["name"], *each) for each in differing(before[key], texts)]
        else:
            changes.append(came_or_went(texts["name"], came=key in after))
    return changes


def _entry_texts(entry: Entry) -> _Texts:
    own = {"name": entry.name, "tags": ", ".join(entry.tags), "image": entry.image}
    own |= {"description": " ".join(entry.description.split())}
    own |= {"published": "" if entry.published else "false"}
    own |= {f"notes: {name}": note for name, note in entry.notes.items()}
    return {field: text for field, text in own.items() if text} | _value_texts(entry.values)


def _value_texts(values: Mapping[str, FieldValue], lead: str = "") -> _Texts:
    """A list is the names of its items, and then each field of each, as "attacks: Bite: damage"."""
    texts: _Texts = {}
    for field, value in values.items():
        names, seen = [], Counter[str]()
        for item in value.items:
            own = dict(item.values)
            names.append(name := own.pop(ITEM_NAME, FieldValue("item")).text)
            seen[name] += 1
            again = f" {seen[name]}" if seen[name] > 1 else ""
            texts |= _value_texts(own, f"{lead}{field}: {name}{again}: ")
        texts[lead + field] = ", ".join(names) or value.text or "none"
    return texts


def _term_texts(term: Term) -> _Texts:
    parts = (part if isinstance(part, str) else f"{{{part.at.text}}}" for part in term.definition)
    texts = {"name": term.name, "definition": " ".join("".join(parts).split())}
    return texts | ({"aliases": ", ".join(term.aliases)} if term.aliases else {})
