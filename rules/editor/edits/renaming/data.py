"""The places in the data where a name stands by itself: link fields, the party and tables' rows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from ....model.fields import Field, FieldValue
from ....model.keyed_table import KeyedTable
from ....read.tree import Items, Text, YamlNode
from ....syntax import tree
from ....syntax.markup import reading_of
from ....syntax.tree import Excerpt
from .names import Change, NewName
from .scalars import DataFiles
from .sides import renamed_group


def link_fields(new: NewName, files: DataFiles) -> Iterator[Change]:
    for collection in new.game.collections.values():
        typed = (each.values for each in collection)
        for field, value in _links(collection.fields, [*typed]):
            if field.of == new.collection.name and any(map(new.is_meant_by, value.names)):
                assert value.place
                yield from _in_a_field(new, field, files.node_at(value.place))


def party(new: NewName, files: DataFiles) -> Iterator[Change]:
    rating = new.game.rating
    for group in rating.party if rating and new.collection is new.game.creatures else ():
        if (text := renamed_group(new, group.source, ",")) != group.source:
            node = files.node_at(group.source_place)
            for at in _words(node) if isinstance(node, Text) and "," in node.value else [group]:
                if at.source[at.start : at.end] == group.source:
                    yield Change("party", at, text)


def row_keys(new: NewName, table: KeyedTable) -> Iterator[Change]:
    """A look-up's key that is the name is how formulas find the entry's row."""
    for row in table.rows if table.kind == "look-up" else ():
        if not row.results and new.is_old(row.key):
            yield _row(new, Excerpt.whole(row.key, row.place))


def row_cells(new: NewName, table: KeyedTable, files: DataFiles) -> Iterator[Change]:
    """The book links a cell that is just the name."""
    for row in table.rows:
        for cell in row.cells:
            if isinstance(cell, tree.Text) and cell.at.source == new.entry.name:
                yield _row(new, cell.at)
        if table.kind == "list" and new.entry.name in (row.key, *row.cells):  # these have no places
            for text in files.texts_of_row(row.place):
                if text.value == new.entry.name:
                    yield _row(new, Excerpt.whole(text.value, text.place))


def has_linked_key(new: NewName, table: KeyedTable) -> bool:
    return any("[[" in row.key and new.is_old(reading_of(row.key)) for row in table.rows)


def _row(new: NewName, at: Excerpt) -> Change:
    is_clear = not (new.has_namesake or new.is_also_a_choice) and any(map(str.isalpha, at.source))
    is_plain = not re.search(r"[{}*_`\[\]\\]", new.text)  # or the row would not read as the name
    return Change("row", at, new.like(at.source) if is_clear and is_plain else None)


def _links(
    fields: Mapping[str, Field], owners: list[Mapping[str, FieldValue]]
) -> Iterator[tuple[Field, FieldValue]]:
    """The values that `owners` have for fields that link, with the defaults, at any depth."""
    for name, field in fields.items():
        if field.of or field.fields:
            values = [*filter(None, [field.default, *(each.get(name) for each in owners)])]
            yield from ((field, value) for value in values if field.of and value.place)
            yield from _links(field.fields, [item.values for e in values for item in e.items])


def _in_a_field(new: NewName, field: Field, node: YamlNode | None) -> Iterator[Change]:
    texts = node.items if isinstance(node, Items) else [node]
    is_parted_by_commas = field.many and isinstance(node, Text)
    for text in (each for each in texts if isinstance(each, Text)):
        for at in _words(text) if is_parted_by_commas else [Excerpt.whole(text.value, text.place)]:
            if new.is_meant_by(typed := at.text):
                would_be_cut = is_parted_by_commas and "," in new.text
                yield Change(
                    "field", at, new.renamed.slug if would_be_cut else new.in_place_of(typed)
                )


def _words(text: Text) -> Iterator[Excerpt]:
    for found in re.finditer(r"[^,\s](?:[^,]*[^,\s])?", text.value):
        yield Excerpt(text.value, text.place, *found.span())
