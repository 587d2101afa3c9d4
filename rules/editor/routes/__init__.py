"""What the browser can ask for, with a module for each of its views."""

from __future__ import annotations

from fastapi import FastAPI, Request
from fastapi.encoders import jsonable_encoder
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from ...problems import Problem, ProblemError, unforeseen
from .. import static
from ..files import Conflict
from ..guard import Address
from ..session import Desk
from ..workers import Stopped
from . import (
    calculator,
    changes,
    constants,
    entries,
    imports,
    project,
    publish,
    rename,
    start,
    texts,
)
from .common import shown_problems

_ROUTERS = [
    calculator.router,
    changes.router,
    constants.router,
    entries.router,
    imports.router,
    project.router,
    publish.router,
    rename.router,
    start.router,
    texts.router,
]


def editor_app(desk: Desk, book: Address) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.desk, app.state.book = desk, book
    for router in _ROUTERS:
        app.include_router(router)
    app.router.routes += static.mounts()
    for kind in (ProblemError, Stopped, RequestValidationError, Exception):
        app.add_exception_handler(kind, _failure)
    return app


def _failure(request: Request, error: Exception) -> JSONResponse:
    """`api.js` tells the kinds of failure by their statuses."""
    match error:
        case ProblemError():
            status, problems = 409 if isinstance(error, Conflict) else 422, error.problems
        case Stopped():
            status, problems = 410, (Problem("This was stopped."),)
        case RequestValidationError():
            status, problems = 400, (Problem("The editor cannot read this request. Reload it."),)
        case _:
            status, problems = 500, (unforeseen(error),)
    return JSONResponse(jsonable_encoder({"problems": shown_problems(problems)}), status)
