"""What the constants come to, and what the rulings say. This runs in a worker."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from ..ask.engine import Engine
from ..ask.values import filled_in, shown
from ..model.constants import triable
from ..problems import Problem, ProblemError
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
            found.problems[name] = error.problems
    for name, ruling in game.rulings.items():
        with suppress(ProblemError):  # the preview tells of it
            found.says[name] = filled_in(engine, ruling.says)
    return found
