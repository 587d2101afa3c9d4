"""Importing a file, or rows that were pasted."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body

from ...importers.declaring import collection_named
from ...importers.receipts import FOLDER as RECEIPTS
from ...importers.target import data_stamp
from ...problems import Mistake, ProblemError, raise_errors
from ..entries.declaring import NewCollection, planned_collection
from ..files import Conflict, Write
from ..importing import pasting, planning, uploads
from ..importing.outline import Outline, reworded
from ..importing.planning import Choices, Plan
from ..session import Session
from .common import CurrentSession, ShownProblem, shown_problems

router = APIRouter(prefix="/api/import")


@dataclass(frozen=True)
class Import:
    """`name` is that of a file or a folder that was uploaded in `batch`."""

    batch: str
    name: str
    choices: Choices


@dataclass(frozen=True)
class Preview:
    outline: Outline
    problems: list[ShownProblem]


@dataclass(frozen=True)
class Paste:
    """`order` has the fields of the grid's columns."""

    collection: str
    text: str
    order: list[str] = field(default_factory=list)
    has_headings: bool | None = None


@dataclass(frozen=True)
class KeptPaste:
    batch: str
    name: str
    has_headings: bool
    asked: dict[str, str]


@router.post("/upload")
def upload(
    session: CurrentSession, batch: str, name: str, content: Annotated[bytes, Body()] = b""
) -> None:
    uploads.keep(session.root, batch, name, content)


@router.post("/paste")
def paste(session: CurrentSession, paste: Paste) -> KeptPaste:
    collection = collection_named(session.reading().game, paste.collection)
    rows = pasting.pasted(paste.text, collection, paste.order, paste.has_headings)
    batch = secrets.token_hex(8)
    uploads.keep(session.root, batch, pasting.NAME, rows.text.encode(errors="replace"))
    return KeptPaste(batch, pasting.NAME, rows.has_headings, rows.asked)


@router.get("/new-collection")
def new_collection(session: CurrentSession, title: str) -> str:
    """The name that it would have. Nothing is written until the import is."""
    return planned_collection(session, NewCollection(title))[0]


@router.post("/preview")
def preview(session: CurrentSession, wanted: Import) -> Preview:
    plan = _plan(session, wanted)
    problems = shown_problems(plan.problems)
    return Preview(plan.outline, [_in_the_source(each, wanted, plan) for each in problems])


@router.post("/write")
def write(session: CurrentSession, wanted: Import) -> Outline:
    plan, files = _plan(session, wanted), session.files
    raise_errors(plan.problems)
    if not (outline := plan.outline).count:
        raise Mistake("There is nothing to add: the game has all of these already.")
    is_pasted = wanted.name == pasting.NAME  # which has no source to be updated from
    with files.lock:
        if data_stamp(session.root) != plan.stamp:
            raise Conflict("The game has just changed, so nothing was added. Try again.")
        writes = [
            Write(
                path, new.read_bytes() if isinstance(new, Path) else new, files.read(path).version
            )
            for path, new in plan.contents.items()
            if not (is_pasted and path.startswith(RECEIPTS))
        ]
        files.write(f"Paste {outline.plural}" if is_pasted else f"Import {wanted.name}", writes)
    uploads.tidy(session.root)
    return outline


def _plan(session: Session, wanted: Import) -> Plan:
    source = uploads.source(session.root, wanted.batch, wanted.name)
    arguments = session.root, session.budget, source, wanted.choices
    try:
        plan = session.worker("import").call(planning.plan, *arguments, replace=True)
    except ProblemError as error:
        raise ProblemError([*map(reworded, error.problems)]) from None
    return replace(plan, problems=[*map(reworded, plan.problems)])


def _in_the_source(problem: ShownProblem, wanted: Import, plan: Plan) -> ShownProblem:
    """The user knows the source by its own name, and has never seen the files that are planned."""
    _, is_in_source, name = problem.path.rpartition(f"/{wanted.batch}/")
    if is_in_source:
        return replace(problem, path="" if name == pasting.NAME else name, quoted="")
    return replace(problem, path="") if problem.path in plan.contents else problem
