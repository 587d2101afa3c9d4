"""Formulas to odds, and odds to a table of the book."""

from __future__ import annotations

from dataclasses import dataclass

from fastapi import APIRouter

from ...problems import Mistake
from .. import calculator
from ..calculator import MOST_FORMULAS, Chart, Kind, Question
from ..contents import OwnPage
from ..edits.new_table import TABLES_FILE, showing_table
from ..kept_table import Keeping, kept_table
from .common import CurrentSession, ShownProblem, shown_problems

router = APIRouter(prefix="/api/calculator")


@dataclass(frozen=True)
class ShownLine:
    formula: str
    kind: Kind | None
    notes: list[str]
    problems: list[ShownProblem]
    is_slow: bool


@dataclass(frozen=True)
class Answers:
    lines: list[ShownLine]
    charts: list[Chart]


@dataclass(frozen=True)
class Example:
    formula: str
    title: str


@router.post("/answers")
def answers(session: CurrentSession, question: Question) -> Answers:
    """It takes the place of any question that is still being worked out."""
    if len(question.formulas) > MOST_FORMULAS:
        raise Mistake(f"The calculator takes up to {MOST_FORMULAS} formulas at a time.")
    worker = session.worker("calculator")
    lines, charts = worker.call(calculator.answer, session.game_now(), question, replace=True)
    shown = (
        ShownLine(each.formula, each.kind, each.notes, shown_problems(each.problems), each.is_slow)
        for each in lines
    )
    return Answers(list(shown), charts)


@router.post("/spreadsheet")
def spreadsheet(session: CurrentSession, question: Question) -> str:
    return session.worker("calculator").call(calculator.spreadsheet, session.game_now(), question)


@router.get("/examples")
def examples(session: CurrentSession) -> list[Example]:
    """The game's mechanics that have odds to show with no input given."""
    return [
        Example(
            f"{name}(){'.outcome' if each.outcomes else ''}",
            "".join(part if isinstance(part, str) else "…" for part in each.title),
        )
        for name, each in session.reading().game.mechanics.items()
        if not each.text and each.defaults.keys() == each.inputs.keys()
    ]


@router.get("/pages")
def pages(session: CurrentSession) -> list[OwnPage]:
    if not (found := session.preview.contents.pages):
        raise Mistake("A table needs a page to go on, and the book has none ready yet.")
    return list(found)


@router.post("/keep")
def keep(session: CurrentSession, keeping: Keeping) -> str:
    """Gives the table's address in the book."""
    page = next((each for each in pages(session) if each.path == keeping.page), None)
    if not page:
        raise Mistake("That page is no longer in the book. Choose another.")
    data, text = session.files.read(TABLES_FILE), session.files.read(page.path)
    worker = session.worker("calculator")
    id, edits = worker.call(kept_table, session.game_now(), keeping, data.document, replace=True)
    writes = [data.edited(edits), text.edited(showing_table(text.document, id))]
    session.files.write(f'Add the table "{keeping.title.strip()}"', writes)
    return f"{page.address}#table-{id}"
