"""The rollers on a site's pages: a mechanic's, and the game's `versus`.

Each is a recipe with open inputs, exported as JSON, or else a warning that says why it is not.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ..model.mechanics import Mechanic
from ..problems import Mistake
from ..syntax.tree import stand_in
from .browser import exported, obstacle
from .engine import Engine
from .facts import essence
from .open_recipes import mechanic_recipe, versus_recipe
from .results import Json


class BrowserRoller(NamedTuple):
    """With no `recipe`, the browser cannot roll the mechanic, and a `warning` may say why."""

    recipe: Json | None
    warning: str = ""


def mechanic_roller(engine: Engine, mechanic: Mechanic) -> BrowserRoller:
    """The roller for a mechanic. One with no warning is kept for later builds."""
    if engine.definition_problems:  # they are told already
        return BrowserRoller(None)
    shared = engine.shared.to(essence(mechanic), BrowserRoller)
    return shared.get(None, partial(_new_roller, engine, mechanic), lambda each: not each.warning)


def _new_roller(engine: Engine, mechanic: Mechanic) -> BrowserRoller:
    try:
        with engine.budgeted(use := stand_in(mechanic.place)):
            recipe = mechanic_recipe(engine, mechanic, use)
        reason = obstacle(recipe)
    except Mistake as mistake:
        reason = _failure(mechanic, mistake)
    if not reason:
        numbers = [name for name, each in mechanic.inputs.items() if each.type == "number"]
        return BrowserRoller(exported(recipe, numbers))
    advice = f'To show the rule with no roller, write source("{mechanic.name}") here.'
    return BrowserRoller(None, f'The roller for "{mechanic.name}" is left out. {reason} {advice}')


def versus_roller(engine: Engine) -> BrowserRoller:
    if not (recipe := versus_recipe(engine)):
        return BrowserRoller(None)
    if reason := obstacle(recipe):
        return BrowserRoller(None, f'The roller for "versus" is left out. {reason}')
    return BrowserRoller(exported(recipe))


def _failure(mechanic: Mechanic, mistake: Mistake) -> str:
    """Why there is no roller, in words, when making its recipe raised `mistake`."""
    place, message = mistake.problem.place, mistake.problem.message
    reason = f"It fails at {place or mechanic.place}"
    if all(each.hidden for each in mechanic.inputs.values()):
        return f"{reason}: {message}"
    return (
        f"{reason} while its inputs are left for the reader to fill in: {message} "
        'An input with "hidden: true" keeps its default. Odds can also be worked out beforehand, '
        'for one with "choices", or with a "min" and a "max" that are close together.'
    )
