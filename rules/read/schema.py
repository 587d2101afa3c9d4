"""A JSON Schema of the data format, which gives an editor completion, help and underlines."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from ..model.collection import CREATURES, Collection
from ..model.field_types import CHOICE, LIST
from ..model.fields import Field
from ..model.game import Game
from . import keys
from .keys import entry_keys

Schema = dict[str, Any]

# The reader takes every scalar as text, but an editor sees numbers, booleans and null.
_SCALAR = ["string", "number", "boolean", "null"]
_TEXT: Schema = {"type": _SCALAR}
_HOLDS_FORMULA: Schema = {"contentMediaType": "text/x-formula"}  # it only tells, and checks nothing
_FORMULA: Schema = _TEXT | _HOLDS_FORMULA
_WORDS: Schema = {"type": [*_SCALAR, "array"], "items": _TEXT}
_ROWS: Schema = {"type": [*_SCALAR, "array", "object"]}  # a row is text, or has columns


def schema_for(game: Game) -> Schema:
    """The schema of a data file in `game`, with that game's own collections and fields.

    A shape is a definition in the schema, which a `Key` refers to by name.
    """
    shapes: dict[str, Schema] = {
        "text": _TEXT,
        "formula": _FORMULA,
        "words": _WORDS,
        "anything": {},
        "collections": _named(_record(keys.COLLECTION), or_text=True),
        "formulas": _named(_FORMULA),
        "outcomes": _named(_FORMULA),
        "inputs": _named(_record_or_formula(keys.INPUT), or_text=True),
        "steps": _named(_record_or_formula(keys.STEP)),
        "result": _record_or_formula(keys.RESULT),
        "notes": _named(_WORDS, or_text=True),
        "roll_rows": _ROWS,
        "list_rows": {"type": ["array", "null"], "items": _named(_WORDS, or_text=True)},
        "ladders": _named(_named(_FORMULA)),
        "decks": _named({"anyOf": [_named(_TEXT), _WORDS]}),
        "screens": _named(_WORDS),
        "sheets": _named(_record(keys.SHEET) | {"items": _ROWS}),
        "boxes": {"type": ["array", "null"], "items": _ROWS},
        "game": _record(keys.GAME),
        "print": _record(keys.PRINT),
        "rulings": _named(_record(keys.RULING, or_text=True)),
        "mechanics": _named(_record_or_formula(keys.MECHANIC)),
        "fights": _named(_record(keys.FIGHT)),
        "rating": _record(keys.RATING),
        "stats": _named(_record(keys.FIELD, or_text=True)),
        "tables": _named(_record(keys.TABLE)),
        "columns": _named(_record_or_formula(keys.COLUMN), or_text=True) | _HOLDS_FORMULA,
        "lists": _named(_record(keys.LIST) | {"items": _named(_WORDS, or_text=True)}),
        "lookups": _named(_or_only_rows(keys.LOOKUP, "title", "rows")),
        "roll_tables": _named(_record(keys.ROLL_TABLE) | {"items": _ROWS}),
        "glossary": _glossary(),
        "claims": {"type": ["array", "null"], "items": _record(keys.CLAIM)},
    }
    own = {}
    for name, collection in game.collections.items():
        shapes |= _collection_shapes(collection)
        if name not in keys.SECTIONS:
            own[name] = keys.Key(f"The {collection.plural}.", _shape_names(collection)[1])
    sections = _fields({**keys.SECTIONS, **own})
    sections["patternProperties"][keys.ANCHOR_SECTION] = {}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "srdgen data",
        "type": ["object", "null"],
        **sections,
        "definitions": shapes,
    }


def _shape(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _collection_shapes(collection: Collection) -> dict[str, Schema]:
    """The shapes of one entry and of a section of them."""
    one, all = _shape_names(collection)
    fields = entry_keys(collection.fields)
    required = [name for name, field in collection.fields.items() if field.is_required]
    description = [] if collection.name == CREATURES.name else ["string"]  # in place of its keys
    entry = {
        "type": ["object", "null", *description],
        **_fields(fields, collection.fields),
        "allOf": [_requires(name, fields[name]) for name in required] or [{}],
    }
    under_its_name = {
        "type": "object",
        "minProperties": 1,
        "maxProperties": 1,
        "additionalProperties": {"type": ["object", *description]},
        "propertyNames": {"not": {"pattern": _any_spelling("name", "notes")}},
    }
    listed = {
        "if": {"anyOf": [under_its_name, {"type": _SCALAR[:-1]}]},
        "then": {"additionalProperties": _shape(one)},
        "else": {"allOf": [_shape(one), _requires("name", fields["name"])]},
    }
    section = {"type": ["array", "object", "null"], "items": listed}
    return {one: entry, all: section | {"additionalProperties": _shape(one)}}


def _shape_names(collection: Collection) -> tuple[str, str]:
    """Names that no other shape has, whatever the collection is called."""
    if collection.name == CREATURES.name:
        return collection.singular, collection.name
    name = collection.name.encode("punycode").decode().rstrip("-")  # a reference must be ASCII
    return f"one-of-{name}", f"all-of-{name}"


def _field_value(field: Field) -> Schema:
    """What an entry may give for a field. Whether a link leads anywhere is left to the reader."""
    if field.type is LIST:
        own = {
            name: keys.Key(each.label, aliases=(each.label,)) for name, each in field.fields.items()
        }
        spellings = _any_spelling(*own, *(each.label for each in field.fields.values()))
        is_by_name = {"propertyNames": {"not": {"pattern": spellings}}}
        item = {"if": is_by_name, "else": _fields(own, field.fields)}
        properties = {name: {"description": key.help} for name, key in own.items()}
        return {**item, "items": {**item, "properties": properties}}
    if field.type is not CHOICE:
        return _WORDS if field.many else _TEXT if field.type.is_text else _FORMULA
    one = _value(keys.Key("", field.choices)) | {"type": _SCALAR}
    return _WORDS | {"items": one, "examples": list(field.choices)} if field.many else one


def _glossary() -> Schema:
    """Terms by name, or a list in which each gives its own name."""
    by_name = _named(_record(keys.TERM, or_text=True))
    return by_name | {"items": {"anyOf": [_record(keys.TERM), by_name["items"]]}}


def _requires(name: str, key: keys.Key) -> Schema:
    """A rule that a mapping has the key `name` in some spelling, or may get it through `<<`."""
    has_no_spelling = {
        "propertyNames": {"not": {"pattern": _any_spelling(name, *key.aliases, "<<")}}
    }
    return {"if": has_no_spelling, "then": {"required": [name]}}


def _named(value: Schema, *, or_text: bool = False) -> Schema:
    """A mapping whose keys are the user's own."""
    return _mapping({"additionalProperties": value}, or_text)


def _record(fields: keys.Keys, *, or_text: bool = False) -> Schema:
    """A mapping with fixed keys. With `or_text`, a single value may stand in its place."""
    return _mapping(_fields(fields), or_text)


def _record_or_formula(fields: keys.Keys) -> Schema:
    return _record(fields, or_text=True) | _HOLDS_FORMULA


def _or_only_rows(fields: keys.Keys, *signs: str) -> Schema:
    """A table that has none of the keys in `signs` is just its rows."""
    is_only_rows = {"propertyNames": {"not": {"pattern": _any_spelling(*signs)}}}
    return {"if": is_only_rows, "then": _ROWS, "else": _record(fields)}


def _mapping(content: Schema, or_text: bool) -> Schema:
    """The reader takes a list of mappings wherever it takes a mapping."""
    others = _SCALAR if or_text else ["null"]
    item = {"type": ["object", *others], **content}
    return {"type": ["object", "array", *others], **content, "items": item}


def _fields(fields: keys.Keys, own: Mapping[str, Field] | None = None) -> Schema:
    """`own` are those of the keys that the game declares."""
    values = {name: _value(key) for name, key in fields.items()}
    values |= {name: _field_value(field) for name, field in (own or {}).items()}
    return {
        "properties": {name: {"description": fields[name].help, **values[name]} for name in fields},
        "patternProperties": {"^<<$": {}}
        | {_any_spelling(name, *key.aliases): values[name] for name, key in fields.items()},
        "additionalProperties": False,
    }


def _value(key: keys.Key) -> Schema:
    if isinstance(key.shape, str):
        return {"allOf": [_shape(key.shape)]}  # beside a bare "$ref", a description is ignored
    return {
        "type": ["string", "null"],
        "pattern": _any_spelling(*key.shape),
        "patternErrorMessage": f"Choose from: {', '.join(key.shape)}.",
        "examples": list(key.shape),
    }


def _any_spelling(*words: str) -> str:
    """A pattern for `words` as the reader compares them. JSON Schema has no flag for case.

    >>> _any_spelling("hd", "a b")
    '^([hH][dD]|[aA][ _-]+[bB])$'
    """

    def either_case(character: str) -> str:
        if character == "_":
            return "[ _-]+"
        if character != character.upper() and len(character.upper()) == 1:
            return f"[{character}{character.upper()}]"
        return re.sub(r"[$()*+.?\[\\\]^{|}/]", r"\\\g<0>", character)

    spellings = dict.fromkeys(re.sub(r"[\s_-]+", "_", word.lower()) for word in words)
    return f"^({'|'.join(''.join(map(either_case, each)) for each in spellings)})$"
