"""Entries as JSON and as rows, in the shapes that an import reads back unchanged."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from ..model.collection import Collection, Entry
from ..model.field_types import LIST
from ..model.fields import Field, FieldValue
from ..model.names import searchable
from .lines import without_comments

NOTE = "notes."  # and then the note's heading


def by_name(entries: Iterable[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: searchable(entry.name))


def for_readers(entry: Entry) -> Entry:
    """`entry` without its writer's `%%` comments."""
    notes = {heading: without_comments(note) for heading, note in entry.notes.items()}
    description = without_comments(entry.description)
    return replace(entry, description=description, notes=notes, values=_uncommented(entry.values))


def _uncommented(values: Mapping[str, FieldValue]) -> dict[str, FieldValue]:
    def uncommented(value: FieldValue) -> FieldValue:
        items = tuple(replace(item, values=_uncommented(item.values)) for item in value.items)
        return replace(value, text=without_comments(value.text), items=items)

    return {name: uncommented(each) if "%%" in each.text else each for name, each in values.items()}


def without_hidden(collection: Collection) -> Collection:
    return replace(collection, fields=_shown(collection.fields))


def _shown(fields: Mapping[str, Field]) -> dict[str, Field]:
    shown = (each for each in fields.values() if not each.hidden)
    return {each.name: replace(each, fields=_shown(each.fields)) for each in shown}


def as_json(collection: Collection, entry: Entry) -> dict[str, object]:
    fields: dict[str, object] = {
        "name": entry.name,
        "slug": entry.slug,
        "tags": list(entry.tags),
        "stats": {
            name: _as_json(field, collection.value(entry, name))
            for name, field in collection.fields.items()
        },
        "notes": dict(entry.notes),
        "description": entry.description,
    }
    if entry.image:
        fields["image"] = entry.image
    if (typed := collection.hit_dice_of(entry)) and (hit_dice := typed.hit_dice):
        sides = {"sides": hit_dice.sides} if hit_dice.sides else {}
        fields["hit_dice"] = {"dice": str(hit_dice.dice), "bonus": hit_dice.bonus, **sides}
    return fields


def as_rows(collection: Collection, entries: Sequence[Entry]) -> list[list[str]]:
    """A row of headings, then one for each entry. A field that has its default is empty."""
    notes = _note_headings(entries)
    headings = ["name", "slug", *collection.fields, "tags", "description", "image"]
    return [headings + [NOTE + heading for heading in notes]] + [
        [
            entry.name,
            entry.slug,
            *(
                _as_cell(field, entry.values[name]) if name in entry.values else ""
                for name, field in collection.fields.items()
            ),
            ", ".join(map(_listed, entry.tags)),
            entry.description,
            entry.image or "",
            *(entry.notes.get(heading, "") for heading in notes),
        ]
        for entry in entries
    ]


def _as_json(field: Field, value: FieldValue) -> str | list[dict[str, object]]:
    """Its text. A list is an object for each item, with what was typed for that item."""
    if field.type is not LIST:
        return value.text
    return [
        {
            name: _as_json(each, item.values[name])
            for name, each in field.fields.items()
            if name in item.values
        }
        for item in value.items
    ]


def _as_cell(field: Field, value: FieldValue) -> str:
    found = _as_json(field, value)
    return found if isinstance(found, str) else json.dumps(found, ensure_ascii=False)


def _note_headings(entries: Sequence[Entry]) -> list[str]:
    """Every note's heading, in an order that agrees with each entry's own, if any order does."""
    earlier: dict[str, dict[str, None]] = {h: {} for each in entries for h in each.notes}
    for entry in entries:
        for first, second in pairwise(entry.notes):
            earlier[second][first] = None
    try:
        return list(TopologicalSorter(earlier).static_order())
    except CycleError:
        return list(earlier)


def _listed(tag: str) -> str:
    return '"' + tag.replace('"', '""') + '"' if "," in tag or '"' in tag else tag
