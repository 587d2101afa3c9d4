"""What every view needs: how things stand, what the game holds, and undo."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Mapping
from dataclasses import dataclass

from fastapi import APIRouter, Request

from ...progress import Progress
from ..session import Session
from .common import CurrentDesk, CurrentSession, ShownProblem, shown_problems

router = APIRouter(prefix="/api/project")


@dataclass(frozen=True)
class ProjectState:
    """`state.js` says what each of these is."""

    id: str
    folder: str
    pages_folder: str
    revision: int
    book: str
    edition: int
    is_building: bool
    progress: Progress | None
    problems: list[ShownProblem]
    problems_revision: int
    tried: Mapping[str, str]
    undo: str | None
    redo: str | None


@dataclass(frozen=True)
class State:
    news: int
    project: ProjectState | None


@dataclass(frozen=True)
class CollectionOutline:
    name: str
    title: str
    noun: str
    folder: str
    size: int


@dataclass(frozen=True)
class Outline:
    """Unless it `is_complete`, some file could not be read, and things may be missing."""

    title: str
    collections: list[CollectionOutline]
    is_complete: bool


@router.get("/state")
def state(request: Request, desk: CurrentDesk, seen: int = -1) -> State:
    """It answers once there is news that the browser has not `seen`."""
    news = desk.news.wait(seen)
    book = str(request.app.state.book)
    return State(news, _state_of(desk.session, book) if desk.session else None)


@router.get("/outline")
def outline(session: CurrentSession) -> Outline:
    reading = session.reading()
    collections = [
        CollectionOutline(each.name, each.heading, each.noun, each.folder, len(each))
        for each in reading.game.collections.values()
    ]
    return Outline(reading.game.settings.title, collections, reading.complete)


@router.post("/undo")
def undo(session: CurrentSession) -> str:
    return session.files.undo()


@router.post("/redo")
def redo(session: CurrentSession) -> str:
    return session.files.redo()


def _state_of(session: Session, book: str) -> ProjectState:
    preview, history = session.preview.state, session.files.history
    return ProjectState(
        id=hashlib.sha256(os.fsencode(session.root)).hexdigest()[:16],
        folder=os.fsencode(session.root).decode(errors="replace"),
        pages_folder=session.files.allowed.pages_folder,
        revision=session.revision,
        book=book,
        edition=preview.edition,
        is_building=preview.is_building,
        progress=preview.progress,
        problems=shown_problems(preview.problems),
        problems_revision=preview.revision,
        tried=session.preview.tried,
        undo=next((step.label for step in history.done[-1:]), None),
        redo=next((step.label for step in history.undone[-1:]), None),
    )
