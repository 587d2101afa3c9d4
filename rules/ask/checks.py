"""Checking a whole game: the problems in its definitions, whether or not any table uses them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial

from .. import progress
from ..dice.budget import TooMuchWork, TooMuchWorkInAll
from ..dice.graph import apply
from ..dice.questions import average
from ..formula.cards import deck_cards
from ..formula.inputs import range_of
from ..formula.meanings import as_value
from ..formula.mechanics import MechanicRoll
from ..model.fights import Fight
from ..model.mechanics import TEXT, Mechanic
from ..problems import Problem, ProblemError
from ..syntax.tree import Formula, Literal, stand_in
from .engine import Engine
from .entries import rolled_fields
from .facts import essence
from .fight_trials import attacks_rolled_once, trial_creatures, try_fight
from .results import Json
from .rollers import versus_roller
from .rounds import refuse_if_endless
from .values import try_slots


@dataclass(frozen=True)
class CheckedGame:
    """A game whose definitions have all been tried. Whatever failed is among its `problems`."""

    problems: tuple[Problem, ...]
    versus: Json | None = None  # the recipe of the game's `versus`, for the browser


def is_budget_gone(error: ProblemError) -> bool:
    """Whether every later question would fail in the same way."""
    return isinstance(error, TooMuchWorkInAll)


@contextmanager
def gathering(problems: list[Problem]) -> Iterator[None]:
    """Add what goes wrong inside to `problems`, and carry on, unless the whole budget is gone."""
    try:
        yield
    except ProblemError as error:
        if is_budget_gone(error):
            raise
        problems += error.problems


def check_game(engine: Engine) -> CheckedGame:
    """Evaluate every constant, deck, mechanic, entry and fight, and gather what goes wrong."""
    game = engine.game
    if engine.definition_problems:  # evaluating would only tell them again
        return CheckedGame(engine.definition_problems)
    problems: list[Problem] = []
    fixed = [*game.constants.values()]
    fixed += [rung for ladder in game.ladders.values() for rung in ladder.formulas().values()]
    for formula in (each for each in fixed if not isinstance(each, Literal)):
        problems += _trial(engine, essence(formula), partial(_fixed_problems, engine, formula))
    for deck in game.decks.values():
        with gathering(problems), engine.budgeted(stand_in(deck.place, deck.name)):
            deck_cards(engine.evaluator, deck)
    for rule in (*game.mechanics.values(), *game.fights.values()):
        for declared in rule.inputs.values():
            with gathering(problems), engine.budgeted(stand_in(rule.place)):
                range_of(engine.evaluator, declared)
    for mechanic in game.mechanics.values():
        problems += _trial(engine, essence(mechanic), partial(_mechanic_problems, engine, mechanic))
    for collection in game.collections.values():
        for entry in progress.counted("Checking", collection.entries):
            problems += rolled_fields(engine, collection, entry).problems
    for fight in () if problems else game.fights.values():
        problems += _fight_problems(engine, fight)
    versus = None
    with gathering(problems):
        versus, warning = versus_roller(engine)
        if warning and game.settings.versus:
            problems.append(Problem(warning, game.settings.versus.at.place, "warning"))
    return CheckedGame(tuple(problems), versus)


def _fixed_problems(engine: Engine, formula: Formula) -> list[Problem]:
    with gathering(problems := list[Problem]()), engine.working_on(formula):
        engine.evaluator.fixed(formula)
    return problems


def _fight_problems(engine: Engine, fight: Fight) -> list[Problem]:
    """What is wrong in one trial. It may be right for other creatures, so it only warns."""
    problems = list(attacks_rolled_once(fight, engine.game.creatures))

    def run() -> list[Problem]:
        with gathering(found := list[Problem]()):
            try_fight(engine, fight)
        return found

    problems += _trial(engine, (essence(fight), *trial_creatures(engine.game)), run)
    return [replace(problem, severity="warning") for problem in problems]


def _trial(engine: Engine, question: Hashable, run: Callable[[], list[Problem]]) -> list[Problem]:
    """The problems that `run` finds. If there are none, later builds need not run it again."""
    return engine.shared.to(("trial", question), list).get(None, run, lambda found: not found)


def _mechanic_problems(engine: Engine, mechanic: Mechanic) -> list[Problem]:
    """What is wrong at the default inputs. It may be right at others, so it only warns."""
    problems: list[Problem] = []
    if len(mechanic.defaults) == len(mechanic.inputs):
        call = stand_in(mechanic.place, f"{mechanic.name}()")
        roll = MechanicRoll(engine.evaluator, mechanic, {}, call)
        for name, formula in mechanic.formulas.items():
            with gathering(problems), engine.budgeted(formula):
                part = roll.part(name, formula)
                if mechanic.text and name == TEXT:
                    try_slots([as_value(part, formula)])
        if mechanic.repetition and not problems:
            until = mechanic.repetition.until
            with gathering(problems), engine.budgeted(until):
                refuse_if_endless(as_value(roll.part(mechanic.state[-1], until), until))
        if not problems:
            problems += _unreachable_outcomes(engine, roll)
    return [replace(problem, severity="warning") for problem in problems]


def _unreachable_outcomes(engine: Engine, roll: MechanicRoll) -> list[Problem]:
    """Problems with the outcomes that can hold, but only when one above them does too."""
    problems: list[Problem] = []
    for label, condition in roll.mechanic.outcomes.items():
        if condition:
            with gathering(problems), engine.budgeted(condition), suppress(TooMuchWork):
                outcome = as_value(roll.part("outcome", condition), condition)
                holds = engine.evaluator.condition(condition, roll.steps)
                if average(holds) != 0 and average(apply("==", outcome, label)) == 0:
                    raise condition.at.mistake(
                        f'"{label}" never comes up: an earlier outcome hides it. Move it up.'
                    )
    return problems
