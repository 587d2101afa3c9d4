"""What the routes share: the session, and problems as the browser gets them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from ...problems import Mistake, Problem
from ..session import Desk, Session

MOST_PROBLEMS = 500


async def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


CurrentDesk = Annotated[Desk, Depends(_desk)]


async def _session(desk: CurrentDesk) -> Session:
    if desk.session is None:
        raise Mistake("No game is open. Start one first.")
    return desk.session


CurrentSession = Annotated[Session, Depends(_session)]


@dataclass(frozen=True)
class ShownProblem:
    """One with no place has an empty `path`. `quoted` is its line, with the place underlined."""

    message: str
    severity: str
    path: str = ""
    line: int = 0
    column: int = 0
    length: int = 0
    quoted: str = ""


def shown_problems(problems: Iterable[Problem]) -> list[ShownProblem]:
    """Errors come first, and are never left out for warnings."""
    ordered = sorted(problems, key=lambda problem: problem.severity)
    return list(map(_shown, ordered[:MOST_PROBLEMS]))


def _shown(problem: Problem) -> ShownProblem:
    also = " ".join(f"See also {place.document.name}, line {place.line}." for place in problem.also)
    message = " ".join(filter(None, (problem.message, problem.context, also)))
    message = re.sub(r'with "?(--budget \d+)"?', r'by running "srdgen edit \1"', message)
    if not (place := problem.place):
        return ShownProblem(message, problem.severity)
    where = place.document.name, place.line, place.column, place.length
    return ShownProblem(message, problem.severity, *where, "\n".join(place.quoted()))
