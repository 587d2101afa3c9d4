"""A field's YAML as the form holds it, and the YAML for what the form gives.

| Field                    | In the form                                                   |
|--------------------------|---------------------------------------------------------------|
| tags, or one with `many` | a list of words                                               |
| a list, or the notes     | a list of items, each with its fields; or one line of text    |
| any other                | text                                                          |

A field that is left out is None. An empty list is not: it takes the place of a default.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from pathlib import Path

from ...importers.records import Tree, Value
from ...model.field_types import LIST
from ...model.fields import ITEM_NAME, Field
from ...model.names import folded
from ...problems import Document, Mistake
from ...read.list_items import ItemReader
from ...read.named_files import ProjectFiles
from ...read.reader import Reader
from ...read.tree import Items, Pairs, Text, YamlNode, is_empty
from ..typed_text import without_invisibles
from .fields import NOTE_TEXT, NOTES

PLAIN_NOTE = "Notes"
"""The heading of a note that has none."""

_NO_FILES = ProjectFiles(Path())
_NOWHERE = Document("").place()


class Misshapen(Exception):
    """The YAML has a shape that the field's control cannot show without losing some of it."""


def new_reader() -> Reader:
    return Reader(_NO_FILES)


def form_value(field: Field, node: YamlNode) -> Value | None:
    if is_empty(node):
        return None
    reader = new_reader()
    value: Value
    if field is NOTES:
        value = list(_notes(reader, node))
    elif field.many:
        value = [word.value for word in reader.words(node, "")]
    elif isinstance(node, Text):
        value = node.value
    elif field.type is LIST:
        value = [_item(field, nodes) for nodes in ItemReader(reader, field, "").items(node)]
    else:
        raise Misshapen
    if any(problem.severity == "error" for problem in reader.problems):
        raise Misshapen
    return [each for each in value if each] if isinstance(value, list) else value


def items_on_a_line(field: Field, line: str) -> list[Value]:
    """The items of a list that is typed as one text, such as "bite (d8) or claws (d6)"."""
    reader, node = ItemReader(new_reader(), field, ""), Text(_NOWHERE, line)
    return [_item(field, nodes) for nodes in reader.attacks_on_a_line(node) or reader.items(node)]


def tidied(field: Field, sent: object) -> Value | None:
    """What the browser sent, as it will read back: with no blanks, and no space at either end."""
    if sent is None:
        return None
    if isinstance(sent, str) and not field.many and field is not NOTES:
        return without_invisibles(sent).strip() or None
    if isinstance(sent, list) and field.many:
        word = Field(field.name, field.label, field.type)
        return [found for each in sent if (found := tidied(word, each))]
    if isinstance(sent, list) and field.type is LIST and all(isinstance(e, dict) for e in sent):
        items = [item for each in sent if (item := tidied_fields(field.fields, each))]
        return [*(_with_headings(items) if field is NOTES else items)]
    raise Mistake(f'The field "{field.label}" has changed its type. Type its value again.')


def tidied_fields(fields: Mapping[str, Field], sent: Mapping[str, object]) -> Tree:
    if unknown := sent.keys() - fields.keys():
        raise Mistake(f'There is no field "{min(unknown)}" now.')
    values = {name: tidied(field, sent.get(name)) for name, field in fields.items()}
    return {name: value for name, value in values.items() if value is not None}


def yaml_value(field: Field, value: Value, like: YamlNode | None = None) -> Value:
    """What to write for `value`, in the manner of the node that it is `like` if possible."""
    if not isinstance(value, list) or not value:
        return value
    if field.many:
        words = [str(each) for each in value]
        is_on_a_line = isinstance(like, Text) and like.value and "," not in "".join(words)
        return ", ".join(words) if is_on_a_line else value
    items = [each for each in value if isinstance(each, dict)]
    if field is NOTES:
        notes = {str(each[ITEM_NAME]): each.get(NOTE_TEXT, "") for each in items}
        is_plain = isinstance(like, Text) and list(notes) == [PLAIN_NOTE] and notes[PLAIN_NOTE]
        return notes[PLAIN_NOTE] if is_plain else notes
    first = like.items[0] if isinstance(like, Items) and like.items else like
    return [yaml_item(field, item, first) for item in items]


def yaml_item(field: Field, item: Tree, like: YamlNode | None) -> Value:
    """`Claw`, `Claw (d6)` or `Claw: d6` beside others of that form, and otherwise with its keys."""
    keyed = {name: yaml_value(field.fields[name], each) for name, each in item.items()}
    name, rest = item.get(ITEM_NAME), named_item(field, item)
    short: list[Value] = []
    if isinstance(name, str) and isinstance(rest, str):
        if not rest and isinstance(like, Text):
            short.append(name)
        if isinstance(like, Text):
            short.append(f"{name} ({rest})")
        if isinstance(like, Text) or is_named(field, like):
            short.append({name: rest})
    return next((each for each in short if _reads_as(field, each, item)), keyed)


def named_item(field: Field, item: Tree) -> Value:
    """What follows the name in `Claw: d6`, or in `Claw: {damage: d6, blast: true}`."""
    rest = {key: yaml_value(field.fields[key], e) for key, e in item.items() if key != ITEM_NAME}
    main = next((key for key in field.fields if key != ITEM_NAME), "")
    return rest.get(main, "") if rest.keys() <= {main} else rest


def is_named(field: Field, node: YamlNode | None) -> bool:
    """Whether it is a mapping whose keys are the names of items, and not of their fields."""
    if not isinstance(node, Pairs):
        return False
    reader = ItemReader(new_reader(), field, "")
    return field is NOTES or not any(reader.key(key) for key, _ in node.pairs)


def _reads_as(field: Field, written: Value, item: Tree) -> bool:
    reader = new_reader()
    try:
        read = [_item(field, e) for e in ItemReader(reader, field, "").items(_node_of(written))]
    except Misshapen:
        return False
    return read == [item] and not reader.problems


def _node_of(value: Value) -> YamlNode:
    if isinstance(value, str):
        return Text(_NOWHERE, value)
    if isinstance(value, list):
        return Items(_NOWHERE, [*map(_node_of, value)])
    return Pairs(_NOWHERE, [(Text(_NOWHERE, key), _node_of(each)) for key, each in value.items()])


def _item(field: Field, nodes: Mapping[str, YamlNode]) -> Tree:
    values = {key: form_value(e, nodes[key]) for key, e in field.fields.items() if key in nodes}
    return {key: value for key, value in values.items() if value is not None}


def _notes(reader: Reader, node: YamlNode) -> Iterator[Tree]:
    is_words = isinstance(node, Items) and all(isinstance(each, Text) for each in node.items)
    if isinstance(node, Text) or is_words:
        if text := reader.joined_text(node, ""):
            yield {ITEM_NAME: PLAIN_NOTE, NOTE_TEXT: text}
        return
    for heading, cell in reader.pairs(node, ""):
        text = reader.joined_text(cell, "")
        yield {ITEM_NAME: heading.value, NOTE_TEXT: text} if text else {ITEM_NAME: heading.value}


def _with_headings(notes: list[Tree]) -> Iterator[Tree]:
    seen = set()
    for note in notes:
        heading = " ".join(str(note.get(ITEM_NAME, PLAIN_NOTE)).split())
        if folded(heading) in seen:
            raise Mistake(f'Two notes are headed "{heading}". Give one another heading.')
        seen.add(folded(heading))
        yield {**note, ITEM_NAME: heading}
