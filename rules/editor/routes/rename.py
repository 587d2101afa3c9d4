"""Renaming an entry."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from fastapi import APIRouter

from ..edits.renaming import rename
from ..files import Conflict, Write
from .common import CurrentSession, ShownProblem, shown_problems

router = APIRouter(prefix="/api/rename")


@dataclass(frozen=True)
class Rename:
    collection: str
    name: str
    new_name: str


@dataclass(frozen=True)
class Renamed:
    """`updated` counts the references of each kind, which are in `files`."""

    name: str
    updated: dict[str, int]
    files: list[str]
    left: list[ShownProblem]


@router.post("")
def rename_entry(session: CurrentSession, wanted: Rename) -> Renamed:
    files = session.files
    reading = session.reading()
    renaming = rename(session.root, reading, wanted.collection, wanted.name, wanted.new_name)
    writes = []
    for document, edits in renaming.edits.items():
        file = files.read(document.name)
        if file.document.text != document.text:
            raise Conflict(f"{document.name} has just changed. Try again.")
        writes.append(file.edited(edits))
    for path, content in renaming.receipts.items():
        writes.append(Write(path, content, files.read(path).version))
    files.write(f"Rename {wanted.name} to {renaming.name}", writes)
    return Renamed(
        renaming.name,
        dict(Counter(kind for kind, _ in renaming.updated)),
        sorted({place.document.name for _, place in renaming.updated}),
        shown_problems(renaming.left),
    )
