"""What a form has for a collection: its fields, and the keys that any entry may have."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ...importers.records import Value
from ...model.collection import Collection
from ...model.field_types import CHOICE, ENTRY, LIST, ROLL, TEXT
from ...model.fields import ITEM_NAME, Field, FieldValue
from ...read.keys import entry_keys

NOTE_TEXT = "text"

TAGS = Field("tags", "Tags", TEXT, many=True)
DESCRIPTION = Field("description", "Description", TEXT)
NOTES = Field(
    "notes",
    "Notes",
    LIST,
    fields={
        ITEM_NAME: Field(ITEM_NAME, "Heading", TEXT),
        NOTE_TEXT: Field(NOTE_TEXT, "Text", TEXT),
    },
)
IMAGE = Field("image", "Picture", TEXT)
PUBLISHED = Field("published", "In the book", ROLL, default=FieldValue("true"))

_BUILT_IN = (TAGS, DESCRIPTION, NOTES, IMAGE, PUBLISHED)
_OWN_KINDS = ((TAGS, "tags"), (DESCRIPTION, "markdown"), (NOTES, "notes"), (IMAGE, "picture"))


@dataclass(frozen=True)
class FormField:
    """`kind` chooses the control. It is the name of the field's type, unless that has several."""

    key: str
    label: str
    kind: str
    example: str
    default: object
    is_required: bool
    is_declared: bool  # by the game, and not one that every entry has
    choices: tuple[str, ...]
    of: str
    fields: list[FormField]


def fields_of(collection: Collection) -> dict[str, Field]:
    """All but the name, in the form's order."""
    keys = entry_keys(collection.fields)
    built_in = (each for each in _BUILT_IN if each.name in keys)
    return {**collection.fields, **{e.name: e for e in built_in if e.name not in collection.fields}}


def form_fields(fields: Mapping[str, Field]) -> list[FormField]:
    return [
        FormField(
            key=field.name,
            label=field.label,
            kind=_kind(field),
            example=field.example,
            default=_as_typed(field, field.default) if field.default else None,
            is_required=field.is_required,
            is_declared=all(field is not each for each in _BUILT_IN),
            choices=field.choices,
            of=field.of,
            fields=form_fields(field.fields),
        )
        for field in fields.values()
    ]


def _kind(field: Field) -> str:
    if own := next((kind for each, kind in _OWN_KINDS if each is field), None):
        return own
    if field.many:
        return {CHOICE: "choices", ENTRY: "entries"}.get(field.type, "tags")
    return "switch" if field.is_switch and field.type is ROLL else field.type.name


def _as_typed(field: Field, value: FieldValue) -> Value:
    if field.type is LIST and not value.has_words:
        return [
            {name: _as_typed(field.fields[name], each) for name, each in item.values.items()}
            for item in value.items
        ]
    return list(value.names) if field.many else value.text
