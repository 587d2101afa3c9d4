"""What the constants come to, and what the rulings say. This runs in a worker."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from ..ask.engine import Engine
from ..ask.values import filled_in, shown
from ..model.constants import TRIED, triable
from ..problems import Problem, ProblemError
from ..syntax.tree import Formula
from .game_now import GameNow


@dataclass(frozen=True)
class Values:
    """Each by the name of its constant, rung or ruling."""

    values: dict[str, str]
    says: dict[str, str]
    problems: dict[str, tuple[Problem, ...]]


def constant_values(now: GameNow) -> Values:
    game = now.game()
    engine, found = Engine(game, now.budget), Values({}, {}, {})
    for name, formula in triable(game).items():
        try:
            found.values[name] = shown(engine, formula).text
        except ProblemError as error:
            found.problems[name] = tuple(p for p in error.problems if _is_its_own(p, formula))
    for name, ruling in game.rulings.items():
        with suppress(ProblemError):  # the preview tells of it
            found.says[name] = filled_in(engine, ruling.says)
    return found


def _is_its_own(problem: Problem, formula: Formula) -> bool:
    """A mistake in a value that is being tried is not told again at each constant that uses it."""
    document = problem.place and problem.place.document
    return not document or document.name != TRIED or document is formula.at.source_place.document
