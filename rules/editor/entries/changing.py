"""Sets an entry's fields, and adds, copies and removes entries.

Each function returns edits of a file, which it has first tried on a copy: the entry must then hold
just what was meant, and everything else must be unchanged.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...importers.editing.editor import Editor, Shared
from ...importers.editing.edits import Edit, applied
from ...importers.records import Tree
from ...importers.updates.typed import value_of
from ...importers.writing import as_yaml
from ...model.collection import CREATURES, Collection
from ...model.names import folded
from ...problems import Document, Mistake, Place
from ...read.tree import Items, Pairs, Text, YamlNode
from ..edits.sections import appended
from .fields import DESCRIPTION, fields_of
from .merging import Changes, Merger
from .values import yaml_value
from .written import DataFile, WrittenEntry, member_of, size_of


def with_fields(entry: WrittenEntry, changes: Changes) -> list[Edit]:
    """A field that is None is taken out."""
    wanted = {key: e for key, e in {**entry.values, **changes}.items() if e is not None}

    def is_right(after: DataFile) -> bool:
        now = _find(after, entry.reader.collection, entry.name)
        if now is None or now.values != wanted:
            return False
        return _all_but(after, now) == _all_but(entry.file, entry)

    for by_item in (True, False):  # a list is changed item by item, or failing that, rewritten
        with _editing(entry.file, entry.place) as editor:
            _set_fields(editor, entry, changes, wanted, by_item=by_item)
        if _reads_back(entry.file, edits := editor.edits(), is_right):
            return edits
    raise _unsafe(entry.place)


def with_new_entry(file: DataFile, collection: Collection, name: str, values: Tree) -> list[Edit]:
    """At the end of the collection's last section in the file, which is added if there is none."""
    fields = fields_of(collection)
    written = {key: yaml_value(fields[key], value) for key, value in values.items()}
    sections = list(file.sections(collection))
    if not sections:
        lines = f"{collection.name}:\n{as_yaml({'name': name, **written})}"
        return _checked_addition(file, collection, name, [appended(file.document.text, lines)])
    part, at = sections[-1]
    section = member_of(part, at)
    with _editing(file, section.place) as editor:
        if isinstance(section, Text) or not size_of(section):
            editor.set(part, at, [{"name": name, **written}])
        else:
            _add(editor, section, size_of(section) - 1, name, written)
    return _checked_addition(file, collection, name, editor.edits())


def with_copy(entry: WrittenEntry, name: str) -> list[Edit]:
    """The copy follows the entry, and has as its own whatever that inherits."""
    written = value_of(entry.body) if isinstance(entry.body, Pairs) else dict(entry.values)
    assert isinstance(written, dict)
    if "name" in entry.positions:
        del written[entry.pair("name")[0].value]
    with _editing(entry.file, entry.place) as editor:
        _add(editor, entry.section, entry.at, name, written)
    return _checked_addition(entry.file, entry.reader.collection, name, editor.edits())


def without(entry: WrittenEntry) -> list[Edit]:
    with _editing(entry.file, entry.place) as editor:
        editor.remove(entry.section, entry.at)
    rest = _all_but(entry.file, entry)
    if not _reads_back(entry.file, editor.edits(), lambda after: _all_but(after) == rest):
        raise _unsafe(entry.place)
    return editor.edits()


def _set_fields(
    editor: Editor, entry: WrittenEntry, changes: Changes, wanted: Tree, *, by_item: bool
) -> None:
    body = entry.body
    cleared = [key for key in entry.positions if key in changes and key not in wanted]
    if isinstance(body, Pairs) and (wanted or len(body.pairs) > len(cleared)):
        Merger(editor, by_item=by_item).fields(body, entry.fields, entry.positions, changes)
        return
    # It is only a name, or a name and a description; or it is about to be.
    written: Tree = {key: yaml_value(entry.fields[key], value) for key, value in wanted.items()}
    if not entry.heading:
        editor.set(entry.section, entry.at, {"name": entry.name, **written})
    elif list(written) == [DESCRIPTION.name] and entry.reader.collection.name != CREATURES.name:
        editor.set(*entry.heading, written[DESCRIPTION.name])
    else:
        editor.set(*entry.heading, written)


def _add(editor: Editor, section: Items | Pairs, after: int, name: str, written: Tree) -> None:
    if isinstance(section, Pairs):
        editor.add(section, after, name, written)
    else:
        editor.add(section, after, None, {"name": name, **written})


def _checked_addition(
    file: DataFile, collection: Collection, name: str, edits: list[Edit]
) -> list[Edit]:
    def is_right(after: DataFile) -> bool:
        added = _find(after, collection, name)
        return added is not None and _all_but(after, added) == _all_but(file)

    if not _reads_back(file, edits, is_right):
        raise _unsafe(file.document.place())
    return edits


@contextmanager
def _editing(file: DataFile, place: Place) -> Iterator[Editor]:
    if not file.is_sound:
        message = "This can be saved once the mistake in its file is mended."
        raise Mistake(message, file.mistakes[0].place)
    try:
        yield Editor(file.document, file.spans)
    except Shared:
        message = "Something else in this file is copied from this, so change it under Rules."
        raise Mistake(message, place) from None


def _reads_back(file: DataFile, edits: list[Edit], is_right: Callable[[DataFile], bool]) -> bool:
    try:
        after = DataFile.of(Document(file.document.name, applied(file.document.text, edits)))
    except Mistake:
        return False
    return after.is_sound and is_right(after)


def _find(file: DataFile, collection: Collection, name: str) -> WrittenEntry | None:
    return next((e for e in file.entries(collection) if folded(e.name) == folded(name)), None)


def _all_but(file: DataFile, entry: WrittenEntry | None = None) -> list[object]:
    """What each section holds, without `entry`. A section that is then empty is left out."""

    def held(node: YamlNode) -> object:
        if isinstance(node, Text):
            return node.value
        members: list[object] = (
            [*map(held, node.items)]
            if isinstance(node, Items)
            else [(key.value, held(value)) for key, value in node.pairs]
        )
        if entry and node is entry.section:
            del members[entry.at]
        return members

    sections = (pair for part in file.parts if isinstance(part, Pairs) for pair in part.pairs)
    return [(key.value, found) for key, node in sections if (found := held(node))]


def _unsafe(place: Place) -> Mistake:
    return Mistake("This is written in a way that a form cannot change. Use Rules.", place)
