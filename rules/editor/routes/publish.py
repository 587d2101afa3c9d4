"""Making the site, the PDFs and the e-book."""

from __future__ import annotations

from base64 import b64encode
from dataclasses import dataclass
from urllib.parse import quote

from fastapi import APIRouter

from ...problems import Mistake
from ...progress import Progress
from ..outputs import Output, make_card, outputs_of
from ..publisher import ADDRESS, Result
from ..session import Session
from .common import CurrentSession, ShownProblem, shown_problems

router = APIRouter(prefix="/api/publish")


@dataclass(frozen=True)
class ShownResult:
    """`address` is from the book's, and is empty after a failure. A folder has no `size`."""

    revision: int
    problems: list[ShownProblem]
    address: str = ""
    path: str = ""
    size: int | None = None


@dataclass(frozen=True)
class Publishing:
    outputs: list[Output]
    making: str | None
    progress: Progress | None
    results: dict[str, ShownResult]


@dataclass(frozen=True)
class Wanted:
    name: str


@dataclass(frozen=True)
class Card:
    collection: str
    name: str


@dataclass(frozen=True)
class PrintedCard:
    result: ShownResult
    picture: str


@router.get("")
def publishing(session: CurrentSession) -> Publishing:
    publisher, outputs = session.publisher, list(outputs_of(session.reading().game))
    making, progress = publisher.making or (None, None)
    results = {
        each.name: _shown(each.name, result)
        for each in outputs
        if (result := publisher.results.get(each.name)) and _is_there(result)
    }
    return Publishing(outputs, making, progress, results)


@router.post("/make")
def make(session: CurrentSession, wanted: Wanted) -> Publishing:
    """It answers at once, and `publishing` tells how the work goes."""
    if wanted.name not in _names(session):
        raise Mistake(f'This game has nothing to put in "{wanted.name}".')
    session.publisher.start(wanted.name, session.revision)
    return publishing(session)


@router.post("/cancel")
def cancel(session: CurrentSession) -> None:
    session.publisher.cancel()


@router.post("/card")
def card(session: CurrentSession, card: Card) -> PrintedCard:
    revision, arguments = session.revision, (session.root, session.budget)
    made, picture = session.worker("card").call(
        make_card, *arguments, card.collection, card.name, replace=True
    )
    name = session.publisher.offer(made, revision)
    address = f"data:image/png;base64,{b64encode(picture).decode()}"
    return PrintedCard(_shown(name, session.publisher.results[name]), address)


def _names(session: Session) -> list[str]:
    return [each.name for each in outputs_of(session.reading().game)]


def _is_there(result: Result) -> bool:
    """The user may have moved it away."""
    return not result.path or result.path.exists()


def _shown(name: str, result: Result) -> ShownResult:
    problems, path = shown_problems(result.problems), result.path
    if not path:
        return ShownResult(result.revision, problems)
    file, size = ("index.html", None) if path.is_dir() else (path.name, path.stat().st_size)
    address = f"{ADDRESS}/{quote(name)}/{quote(file)}"
    return ShownResult(result.revision, problems, address, str(path), size)
