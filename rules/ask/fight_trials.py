"""Trying a fight's rules before any table asks for them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from ..combat.results import SEED
from ..dice.budget import TooMuchWork, portion
from ..formula.fight_names import attack_list
from ..formula.fights import FightCall, written_call
from ..formula.individuals import NoOdds
from ..model.collection import Collection
from ..model.fights import Fight
from ..model.game import Game
from ..problems import Problem
from ..syntax.tree import Attribute, DiceTerm, Name, stand_in
from .engine import Engine

_CREATURES = 5  # the most that are tried, in search of one that has the stats for it
_RUNS = 5
_PERCENT_OF_BUDGET = 5


def attacks_rolled_once(fight: Fight, creatures: Collection) -> Iterator[Problem]:
    """Warn of an attack's dice that would give the same number in every round."""
    if not (attacks := attack_list(fight, creatures)) or not fight.uses_attack(fight.damage):
        return
    lists = [attacks.default, *(each.values.get(attacks.name) for each in creatures)]
    items = [item for each in lists if each for item in each.items]
    uses = {
        each.name: each.at.place
        for each in fight.damage.walk()
        if isinstance(each, Attribute) and isinstance(each.owner, Name)
        if each.owner.name == "attack"
    }
    for name, place in uses.items():
        if (field := attacks.fields.get(name)) and not field.each_use:
            values = (item.values.get(name, field.default) for item in items)
            parts = (
                part for each in values if each and each.formula for part in each.formula.walk()
            )
            if any(isinstance(part, DiceTerm) for part in parts):
                message = f'"{name}" is rolled once for each creature, so every blow is the same.'
                yield Problem(f'{message} Give that field "rolled: each use".', place, "warning")


def trial_creatures(game: Game) -> list[str]:
    return [creature.name for creature in game.creatures.entries[:_CREATURES]]


def try_fight(engine: Engine, fight: Fight) -> None:
    """Raise what goes wrong when two of a creature meet two more, at the default inputs.

    Each roll that the fight comes to has all its outcomes checked, so a few runs find most faults.
    Plain damage is left alone: it may be meant for only some pairs of creatures.
    """
    if (fight.is_plain and not fight.starts) or len(fight.defaults) < len(fight.inputs):
        return
    at = stand_in(fight.place, fight.name).at
    for name in trial_creatures(engine.game):
        side = [name] * 2
        formula = written_call(fight, (side, side), {}, at)
        with suppress(NoOdds):
            call = engine.meaning(formula)
            assert isinstance(call, FightCall)
            with engine.budgeted(formula), suppress(TooMuchWork), portion(_PERCENT_OF_BUDGET):
                call.setup().simulate(_RUNS, Random(SEED))
            return
