"""The checks around an import: the project reads well, and will hold just what was meant."""

from __future__ import annotations

from collections.abc import Container

from ..model.collection import Collection
from ..problems import Problem, ProblemError
from ..read.project import Reading
from .drafts import Draft
from .report import where_they_differ


def differences(drafts: list[Draft], collection: Collection) -> list[Problem]:
    """A problem for each value that differs in `collection`, as read from the new text."""
    problems = []
    for draft in drafts:
        entry = collection.find(draft.name)
        meant, read = draft.as_tree(), Draft.of(entry, collection).as_tree() if entry else {}
        for key in meant | read:
            if key != "image" and meant.get(key) != read.get(key):
                was, now = where_they_differ(str(meant.get(key, "")), str(read.get(key, "")))
                message = (
                    f'The {key} of {draft.name} would change on the way, from "{was}" to "{now}". '
                    'Simplify it in the source, or leave it out with --map "Column=skip".'
                )
                problems.append(Problem(message, draft.place))
                break
    return problems


def require_no_errors(reading: Reading, advice: str = "Mend the project's own data first.") -> None:
    if errors := [problem for problem in reading.problems if problem.severity == "error"]:
        raise ProblemError([Problem(advice), *errors])


def build_errors(reading: Reading, files: Container[str] | None = None) -> list[Problem]:
    """What would stop a build: errors in reading, or else in the formulas of `files`."""
    from ..ask.checks import check_game
    from ..ask.engine import Engine

    problems = [problem for problem in reading.problems if problem.severity == "error"]
    if not problems:
        problems = [
            each
            for each in check_game(Engine(reading.game)).problems
            if files is None or (each.place and each.place.document.name in files)
        ]
    return [problem for problem in problems if problem.severity == "error"]
