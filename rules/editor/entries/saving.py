"""Finds an entry as its file has it now, and writes what is changed in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ...importers.editing.edits import Edit, past_any_fence
from ...importers.records import Value
from ...model.collection import Collection, Entry, find_collection, no_such_collection
from ...model.names import folded
from ...problems import Mistake
from ...read.files import unfenced
from ...read.locate import DATA_FOLDER
from ...read.project import Reading, read_game
from ..files import Conflict, Write
from ..session import Session
from ..typed_text import entry_name
from .changing import with_fields
from .values import tidied
from .written import DataFile, WrittenEntry, written_entries


@dataclass(frozen=True)
class Change:
    """A field's new `value`, and the one that its author saw. None is a field that is left out."""

    value: object
    replaces: object


@dataclass(frozen=True)
class Saved:
    """`values` are those that the changed fields now have in the file.

    `clashes` are the fields that were not written, since they no longer held what their author
    saw. `refusals` says why each of any others was not.
    """

    revision: int
    values: dict[str, object]
    clashes: list[str]
    refusals: dict[str, str]


def collection_in(reading: Reading, name: str) -> Collection:
    if (found := find_collection(reading.game.collections, name)) is None:
        raise _unless_unreadable(reading, no_such_collection(reading.game.collections, name))
    return found


def entry_in(reading: Reading, collection: Collection, name: str) -> tuple[Entry, WrittenEntry]:
    if not (entry := collection.find(name)):
        raise _unless_unreadable(reading, f'There is no {collection.noun} "{name}" now.')
    if not (written := written_entries(collection).get(folded(entry.name))):
        raise Mistake(f"{entry.name} is written in a way that a form cannot show.", entry.place)
    return entry, written


def entry_now(session: Session, collection: str, name: str) -> WrittenEntry:
    """The entry as it is on disk, even if the session is a moment behind. Hold the files' lock."""
    reading = session.reading()
    _, written = entry_in(reading, collection_in(reading, collection), name)
    document = written.file.document
    if unfenced(session.files.read(document.name).document).text != document.text:
        reading = read_game(session.root, budget=session.budget)
        _, written = entry_in(reading, collection_in(reading, collection), name)
    return written


def save_fields(session: Session, collection: str, name: str, sent: Mapping[str, Change]) -> Saved:
    """Each field is merged by itself, so a change made elsewhere to another is no obstacle."""
    with session.files.lock:
        entry = entry_now(session, collection, name)
        changes: dict[str, Value | None] = {}
        clashes, refusals = [], {}
        for key, change in sent.items():
            try:
                value = _checked(entry, key, change.value)
            except Mistake as mistake:
                refusals[key] = mistake.problem.message
                continue
            if (saved := entry.values.get(key)) not in (value, change.replaces):
                clashes.append(key)
            elif saved != value:
                changes[key] = value
        if changes:
            labels = ", ".join(entry.fields[key].label for key in changes)
            write = edited(session, entry.file, with_fields(entry, changes))
            session.files.write(f"Change {entry.name}: {labels}", [write], is_typing=True)
        values: dict[str, object] = {key: changes.get(key, entry.values.get(key)) for key in sent}
        return Saved(session.revision, values, clashes, refusals)


def edited(session: Session, read: DataFile, edits: Sequence[Edit]) -> Write:
    """`edits` are for the file as it was `read`."""
    file = session.files.read(read.document.name)
    if unfenced(file.document).text != read.document.text:
        raise Conflict(f"{file.path} has just changed. Try again.")
    return file.edited(past_any_fence(file.document, edits))


def file_for_new_entries(session: Session, collection: Collection) -> DataFile:
    return DataFile.of(unfenced(session.files.read(path_for_new_entries(collection)).document))


def path_for_new_entries(collection: Collection) -> str:
    """The file that has most of the collection, or else one that is named after it."""
    counts = Counter(entry.place.document.name for entry in collection)
    own = f"{DATA_FOLDER}/{collection.name.replace('_', '-')}.yaml"
    return max(counts, key=counts.__getitem__, default=own)


def require_complete(reading: Reading) -> None:
    """Before a name is given out, since what cannot be read may have it already."""
    if not reading.complete:
        raise _unless_unreadable(reading, "Some of the data cannot be read. See Problems.")


def unused_name(reading: Reading, collection: Collection, typed: str) -> str:
    require_complete(reading)
    return entry_name(collection, typed)


def _checked(entry: WrittenEntry, key: str, sent: object) -> Value | None:
    if key not in entry.fields:
        raise Mistake(f'There is no field "{key}" now.')
    if key in entry.locked:
        raise Mistake("This can be changed only under Rules.")
    return tidied(entry.fields[key], sent)


def _unless_unreadable(reading: Reading, message: str) -> Mistake:
    """`message`; or else the mistake that hides some of the data, as that is the likely cause."""
    error = next((each for each in reading.problems if each.severity == "error"), None)
    if reading.complete or not error:
        return Mistake(message)
    return Mistake(
        f"Some of the data cannot be read. Mend this first: {error.message}", error.place
    )
