"""A collection's grid, an entry's form, and all that changes entries."""

from __future__ import annotations

import mimetypes
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body
from fastapi.responses import FileResponse

from ...model.collection import Collection, Entry
from ...model.field_types import LIST
from ...model.names import folded
from ...problems import Mistake, Problem
from ...read.locate import PAGES_FOLDER
from ...read.project import Reading
from ..edits.renaming import references
from ..entries import declaring, saving
from ..entries.changing import with_copy, with_fields, with_new_entry, without
from ..entries.computed import Computed, computed_values
from ..entries.fields import IMAGE, FormField, fields_of, form_fields
from ..entries.problems import WHOLE_ENTRY, ProblemFinder
from ..entries.saving import Change, Saved, collection_in, edited, entry_in, entry_now, unused_name
from ..entries.values import items_on_a_line, tidied_fields
from ..entries.written import written_entries
from ..pictures import picture_write
from ..session import Session
from .common import CurrentSession, ShownProblem, shown_problems

router = APIRouter(prefix="/api/entries")


@dataclass(frozen=True)
class ShownEntry:
    """`values` are its own, and `inherited` those that `<<` copies in.

    `locked` says why a form must leave a field alone. `problems` are by field, or else under "".
    """

    name: str
    page: str
    path: str
    line: int
    values: object
    inherited: object
    locked: dict[str, str]
    problems: dict[str, list[ShownProblem]]


@dataclass(frozen=True)
class Listing:
    """Unless it `is_complete`, some data could not be read, and entries may be missing."""

    revision: int
    name: str
    title: str
    noun: str
    plural: str
    folder: str
    fields: list[FormField]
    entries: list[ShownEntry]
    is_complete: bool


@dataclass(frozen=True)
class Suggestions:
    """The tags that the collection uses, and the names in each collection that it links to."""

    tags: list[str]
    names: dict[str, list[str]]


@dataclass(frozen=True)
class Named:
    collection: str
    name: str


@dataclass(frozen=True)
class ProblemField(Named):
    """The entry's field that has the problem at this place."""

    field: str
    path: str
    line: int
    column: int


@dataclass(frozen=True)
class Typing(Named):
    changes: dict[str, Change]


@dataclass(frozen=True)
class NewEntry(Named):
    values: dict[str, object]


@dataclass(frozen=True)
class Copy(Named):
    new_name: str


@router.get("")
def listing(session: CurrentSession, collection: str, name: str | None = None) -> Listing:
    """With a `name`, it has only that entry, or none if there is no such entry."""
    revision, reading = session.revision, session.reading()
    owner = collection_in(reading, collection)
    finder = ProblemFinder(_problems(session, reading, revision))
    written, shown = written_entries(owner), []
    for entry in owner if name is None else filter(None, [owner.find(name)]):
        if typed := written.get(folded(entry.name)):
            problems = {key: shown_problems(each) for key, each in finder.of(entry, typed).items()}
            where = entry.name, _page(owner, entry), entry.place.document.name, entry.place.line
            shown.append(ShownEntry(*where, typed.values, typed.inherited, typed.locked, problems))
    names = owner.name, owner.heading, owner.noun, owner.plural, owner.folder
    return Listing(revision, *names, form_fields(fields_of(owner)), shown, reading.complete)


@router.get("/problem-fields")
def problem_fields(session: CurrentSession) -> list[ProblemField]:
    """For the problems that can be mended in a form."""
    revision, reading = session.revision, session.reading()
    problems = _problems(session, reading, revision)
    finder, found = ProblemFinder(problems), []
    documents = {each.place.document.name for each in problems if each.place}
    for owner in reading.game.collections.values():
        entries = [entry for entry in owner if entry.place.document.name in documents]
        written = written_entries(owner) if entries else {}
        for entry in entries:
            typed = written.get(folded(entry.name))
            for key, own in finder.of(entry, typed).items() if typed else ():
                found += [
                    ProblemField(owner.name, entry.name, key, each.path, each.line, each.column)
                    for each in shown_problems(own)
                    if key != WHOLE_ENTRY
                ]
    return found


@router.get("/computed")
def computed(
    session: CurrentSession, collection: str, name: str | None = None
) -> dict[str, dict[str, Computed]]:
    arguments = session.game_now(), collection, name
    return session.worker("entries").call(computed_values, *arguments, replace=True)


@router.get("/suggestions")
def suggestions(session: CurrentSession, collection: str) -> Suggestions:
    reading = session.reading()
    owner = collection_in(reading, collection)
    tags = sorted({tag for entry in owner for tag in owner.tags_of(entry)}, key=folded)
    linked = (reading.game.collections[name] for name in _linked(owner))
    return Suggestions(tags, {each.name: [entry.name for entry in each] for each in linked})


@router.get("/items")
def items(session: CurrentSession, collection: str, field: str, line: str) -> object:
    """The items of a list that is typed on one line."""
    found = collection_in(session.reading(), collection).fields.get(field)
    return items_on_a_line(found, line) if found and found.type is LIST else []


@router.post("/save")
def save(session: CurrentSession, typing: Typing) -> Saved:
    return saving.save_fields(session, typing.collection, typing.name, typing.changes)


@router.post("/add")
def add(session: CurrentSession, new: NewEntry) -> str:
    """Gives the name as it was written, which may be tidier than what was typed."""
    with session.files.lock:
        reading = session.reading()
        owner = collection_in(reading, new.collection)
        name = unused_name(reading, owner, new.name)
        file = saving.file_for_new_entries(session, owner)
        edits = with_new_entry(file, owner, name, tidied_fields(fields_of(owner), new.values))
        session.files.write(f"Add {name}", [edited(session, file, edits)])
    return name


@router.post("/add-field")
def add_field(session: CurrentSession, new: declaring.NewField) -> str:
    return declaring.add_field(session, new)


@router.post("/add-collection")
def add_collection(session: CurrentSession, new: declaring.NewCollection) -> str:
    return declaring.add_collection(session, new)


@router.post("/copy")
def copy(session: CurrentSession, wanted: Copy) -> str:
    with session.files.lock:
        entry = entry_now(session, wanted.collection, wanted.name)
        name = unused_name(session.reading(), entry.reader.collection, wanted.new_name)
        write = edited(session, entry.file, with_copy(entry, name))
        session.files.write(f"Copy {entry.name} as {name}", [write])
    return name


@router.get("/references")
def uses(session: CurrentSession, collection: str, name: str) -> list[ShownProblem]:
    """The places outside the entry that name it, as problems with no message."""
    reading = session.reading()
    owner = collection_in(reading, collection)
    entry, written = entry_in(reading, owner, name)
    places = references(session.root, reading.game, owner, entry)
    return shown_problems(Problem("", each, "warning") for each in places if not written.has(each))


@router.post("/delete")
def delete(session: CurrentSession, wanted: Named) -> None:
    with session.files.lock:
        entry = entry_now(session, wanted.collection, wanted.name)
        session.files.write(f"Delete {entry.name}", [edited(session, entry.file, without(entry))])


@router.post("/picture")
def set_picture(
    session: CurrentSession, collection: str, name: str, content: Annotated[bytes, Body()] = b""
) -> None:
    with session.files.lock:
        entry = entry_now(session, collection, name)
        picture = picture_write(session.files, entry.name, content, session.budget)
        edits = with_fields(entry, {IMAGE.name: picture.path.removeprefix(f"{PAGES_FOLDER}/")})
        writes = [picture, edited(session, entry.file, edits)]
        session.files.write(f"Give {entry.name} a picture", writes)


@router.get("/picture")
def picture(session: CurrentSession, collection: str, name: str) -> FileResponse:
    """An SVG may hold a script, which the sandbox stops if the picture is opened by itself."""
    if not (path := collection_in(session.reading(), collection).entry(name).image):
        raise Mistake(f"{name} has no picture.")
    kind = mimetypes.guess_type(path)[0] or "image/webp"
    headers = {"Content-Security-Policy": "sandbox"}
    return FileResponse(session.root / path, media_type=kind, headers=headers)


def _page(collection: Collection, entry: Entry) -> str:
    """One that is left out of the book has no page, so the list stands for it."""
    return quote(f"{collection.folder}/{entry.slug if entry.published else 'index'}.html")


def _problems(session: Session, reading: Reading, revision: int) -> list[Problem]:
    """With the preview's problems, unless those are from older files and so at the wrong lines."""
    preview = session.preview.state
    return [*reading.problems, *(preview.problems if preview.revision == revision else ())]


def _linked(collection: Collection) -> set[str]:
    fields = list(collection.fields.values())
    for each in fields:
        fields += each.fields.values()
    return {each.of for each in fields if each.of}
