"""The fields that a collection declares, as `stats` does for creatures, and its stat line."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from ..model.collection import Collection, find_collection, no_such_collection
from ..model.field_types import CHOICE, ENTRY, FIELD_TYPES, LIST, ROLL, TEXT
from ..model.fields import ITEM_NAME, Field, FieldType, FieldValue
from ..model.names import folded, readable, spelling
from ..model.stat_line import Line, Slot, parse_line
from ..problems import suggest
from . import keys
from .field_values import References, ValueReader, unreadable_value
from .reader import Pair, Reader, Record
from .tree import Items, Pairs, Text, YamlNode

MAX_LIST_DEPTH = 3
MAX_LINE = 1000  # characters

# The keys that only some types of field may have.
_TYPES_FOR_KEY: Mapping[str, tuple[FieldType, ...]] = {
    "choices": (CHOICE,),
    "of": (ENTRY,),
    "fields": (LIST,),
    "line": (LIST,),
    "many": (CHOICE, ENTRY),
}
_NAME = Field(ITEM_NAME, "Name", TEXT)
_TEXT = Field("text", "Text", TEXT)


@dataclass
class FieldReader:
    """Reads the declarations of fields. `collections` are all that a field may link to."""

    reader: Reader
    collections: Mapping[str, Collection]
    references: References
    _names: Container[str] = ()  # of the fields that are being read

    def fields(self, collection: Collection, pairs: list[Pair]) -> dict[str, Field]:
        noun, fields = collection.field_noun, {}
        self._names = {name.value for name, _ in pairs}
        for pair in self.reader.distinct(pairs, f"the {noun}s", spelling):
            name = pair[0]
            if spelling(name.value) in (*keys.ENTRY, "slug"):
                message = f'Every {collection.noun} has "{name.value}" already.'
                self.reader.error(f"{message} Give the {noun} another name.", name.place)
            else:
                fields[name.value] = self._field(pair, noun, depth=0)
        return fields

    def declared_in(self, record: Record) -> list[Pair]:
        """The pairs under a record's "fields".

        A list of bare names is an error. They are then taken as text fields, so that the entries
        which use them do not each get an error too.
        """
        node = record.get("fields")
        if node is None or not _is_only_names(node):
            return self.reader.pairs(node, record.what("fields"))
        self.reader.error(
            'Give each field a default or a type, as in "fields: {tier: 1, school: {type: text}}".',
            node.place,
        )
        text = Pairs(node.place, [(Text(node.place, "type"), Text(node.place, TEXT.name))])
        return [(name, text) for name in self.reader.words(node, record.what("fields"))]

    def _field(self, pair: Pair, noun: str, depth: int) -> Field:
        """One field. `depth` counts the lists that it is inside."""
        name = pair[0]
        self.reader.is_name(name)
        record = self.reader.named_record(pair, keys.FIELD, noun, bare="default")
        field = Field(
            name=name.value,
            label=record.text("label") or usual_label(name.value),
            type=_type(record),
            each_use=record.choice("rolled") == "each use",
            many=record.is_true("many"),
            optional=record.is_true("optional"),
            filter=record.is_true("filter"),
            hidden=record.is_true("hidden"),
        )
        if field.type is CHOICE:
            field = self._with_choices(field, record)
        elif field.type is ENTRY:
            field = self._with_collection(field, record)
        elif field.type is LIST:
            field = self._with_item_fields(field, record, depth + 1)
        return self._with_default(field, record)

    def _with_choices(self, field: Field, record: Record) -> Field:
        what = record.what("choices")
        words = [(word, word) for word in self.reader.words(record.get("choices"), what)]
        if not words:
            record.missing("choices")
            return _as_text(field)
        distinct = self.reader.distinct(words, what, folded)
        return replace(field, choices=tuple(word.value for word, _ in distinct))

    def _with_collection(self, field: Field, record: Record) -> Field:
        typed = record.text("of")
        if record.has_many("of"):
            self.reader.complete = False
        elif not typed:
            record.missing("of")
        elif (collection := find_collection(self.collections, typed)) is not None:
            return replace(field, of=collection.name)
        elif self.references.are_all_declared:
            self.reader.drop(no_such_collection(self.collections, typed), record.nodes["of"].place)
        return _as_text(field)

    def _with_item_fields(self, field: Field, record: Record, depth: int) -> Field:
        """Every item has a name. Unless other fields are declared, it also has a text."""
        pairs = self.declared_in(record)
        if depth > MAX_LIST_DEPTH:
            message = f"Lists may be at most {MAX_LIST_DEPTH} deep. Make this one a collection."
            self.reader.drop(message, record.place)
            pairs = []
        fields = {ITEM_NAME: _NAME} if pairs else {ITEM_NAME: _NAME, _TEXT.name: _TEXT}
        for key, node in self.reader.distinct(pairs, record.what("fields"), spelling):
            name = ITEM_NAME if spelling(key.value) == ITEM_NAME else key.value
            fields[name] = self._field((Text(key.place, name), node), "field", depth)
        if fields[ITEM_NAME].type is ROLL:  # it was given no type
            default = (typed := fields[ITEM_NAME].default) and FieldValue(typed.text)
            fields[ITEM_NAME] = replace(fields[ITEM_NAME], type=TEXT, default=default)
        return replace(field, fields=fields, line=read_line(record, fields))

    def _with_default(self, field: Field, record: Record) -> Field:
        """`field` with its default. A type's name there, as in `school: text`, is an error."""
        default = record.get("default")
        meant = spelling(default.value).replace("_", " ") if isinstance(default, Text) else ""
        is_a_name = meant in self._names or meant in self.references.named
        if default and meant in FIELD_TYPES and not field.type.is_text and not is_a_name:
            message = f'This is a type. Write "{{type: {meant}}}".'
            value = unreadable_value(self.reader.error(message, default.place), default.place)
            field = replace(field, type=FIELD_TYPES[meant], default=value)
            return _as_text(field) if field.type.is_text else field
        if default:
            values = ValueReader(self.reader, {}, self.references)
            return replace(field, default=values.value(field, default, "The default"))
        if record.slip:  # or else every entry would be said to lack it
            return replace(field, default=unreadable_value(record.slip, record.place))
        return field


def read_line(record: Record, fields: Mapping[str, Field], *others: str) -> Line | None:
    """A stat line, which may name `fields`, in any spelling, and `others`."""
    if not (text := record.text("line").strip()):
        return None
    reader, place = record.reader, record.nodes["line"].place
    if len(text) > MAX_LINE:
        reader.error(f"A line may have at most {MAX_LINE:,} characters. Shorten it.", place)
        return None
    names = {spelling(each.label): name for name, each in fields.items()}
    names |= {spelling(name): name for name in (*fields, *others)}
    line: list[str | Slot] = []
    for part in parse_line(text):
        if isinstance(part, str):
            line.append(part)
            if "{" in part or "}" in part:
                reader.error('A curly bracket in this line has no partner. Write "{name}".', place)
        elif (name := names.get(spelling(part.field))) is None:
            advice = suggest(part.field, names.values())
            reader.error(f'There is no field "{part.field}" for this line to show.{advice}', place)
        elif name in fields and fields[name].hidden:
            message = f'"{name}" is hidden. Take it out of this line, or remove its "hidden: true".'
            reader.error(message, place)
        else:
            line.append(Slot(name))
    return tuple(line)


def _type(record: Record) -> FieldType:
    """The type that is given, or else the one that the other keys imply."""
    given = {key: types for key, types in _TYPES_FOR_KEY.items() if record.get(key)}
    implied = next((types[0] for types in given.values() if len(types) == 1), ROLL)
    type = FIELD_TYPES[record.choice("type") or implied.name]
    for key, types in given.items():
        if type not in types:
            needed = " or ".join(f'"type: {each.name}"' for each in types)
            message = f'"{key}" goes only with {needed}. Change the type, or remove it.'
            record.reader.error(message, record.nodes[key].place)
    return type


def _is_only_names(node: YamlNode) -> bool:
    if isinstance(node, Items):
        return bool(node.items) and all(map(_is_only_names, node.items))
    return isinstance(node, Text) and bool(node.value) and ":" not in node.value


def _as_text(field: Field) -> Field:
    """What stands in for a field whose declaration has a problem, so that it is told only once."""
    return replace(field, type=TEXT, many=True)


def usual_label(name: str) -> str:
    """The label of a field or an input that is given none.

    >>> usual_label("hd"), usual_label("to_hit")
    ('HD', 'To hit')
    """
    return name.upper() if len(name) <= 2 else readable(name)
