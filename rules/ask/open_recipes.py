"""Recipes whose inputs are left for a reader to fill in: a mechanic's, and the game's `versus`."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from ..dice.budget import portion
from ..dice.graph import Fail, Kind, Value
from ..formula.meanings import Compound, Meaning
from ..formula.mechanics import MechanicRoll
from ..formula.scope import Scope
from ..model.collection import Collection
from ..model.field_types import ENTRY, LIST
from ..model.mechanics import Mechanic
from ..problems import Mistake
from ..syntax import tree
from ..syntax.tree import Formula
from .engine import Engine
from .open_inputs import OpenInput, as_used, has_dice, one_value, open_inputs
from .questions_ahead import answer_questions, questions_in
from .recipes import Recipe, call_recipe, formula_recipe

_SAMPLES: Mapping[Kind, Value] = {"number": 1, "condition": False, "text": ""}


def mechanic_recipe(engine: Engine, mechanic: Mechanic, use: Formula) -> Recipe:
    """A mechanic's recipe, with its inputs open.

    A browser works out no odds. So if the result asks for odds that depend on the inputs, they are
    worked out now for every value that those allow. Failing that, the inputs that are dice keep
    their defaults.
    """
    with engine.without_warnings():
        if mechanic.inputs:
            with suppress(Mistake), portion(50):
                recipe = _with_open_inputs(engine, mechanic, use, limited=True)
                results = [each for each in (recipe.result, recipe.outcome) if each is not None]
                if any(questions_in(*results)):
                    return _answered(recipe)
                if not any(questions_in(*recipe.values)):
                    return recipe
        try:
            return _answered(_with_open_inputs(engine, mechanic, use))
        except Mistake:
            mechanic = _with_dice_inputs_hidden(engine, mechanic, use)
            return _answered(_with_open_inputs(engine, mechanic, use))


def _answered(recipe: Recipe) -> Recipe:
    """`recipe`, once the odds that it asks for have been worked out."""
    answer_questions(*recipe.values)
    return recipe


def versus_recipe(engine: Engine) -> Recipe | None:
    """The game's `versus`, with inputs such as `first.strength` for the stats that it reads."""
    if not (formula := engine.game.settings.versus):
        return None
    sides = {name: _OpenIndividual(engine.game.creatures, name) for name in ("first", "second")}
    for part in formula.walk():
        is_fight = isinstance(part, tree.Call) and part.name in engine.game.fights
        if is_fight and not part.names.isdisjoint(sides):
            raise part.at.mistake(
                '"versus" makes one roll in the reader\'s browser, so it cannot run a whole fight. '
                'Use a mechanic here, and ask about the fight in a table with "for_each: creature".'
            )
    with engine.working_on(formula, sides), engine.without_warnings():
        recipe = formula_recipe(engine, formula, Scope(values=sides))
        recipe = _without_unknowable_steps(recipe, None, formula)
        inputs = [each for side in sides.values() for each in side.inputs.values()]
        call = formula.owner if isinstance(formula, tree.Attribute) else formula
        roll = engine.evaluator.meaning(call, Scope(values=sides))
        if isinstance(roll, MechanicRoll):
            inputs = [_held_to_its_input(each, roll) for each in inputs]
    return replace(recipe, inputs=tuple(inputs))


def _with_dice_inputs_hidden(engine: Engine, mechanic: Mechanic, use: Formula) -> Mechanic:
    inputs = dict(mechanic.inputs)
    for name, each in open_inputs(engine.evaluator, mechanic, use).items():
        if has_dice(each.default):
            inputs[name] = replace(inputs[name], hidden=True)
    return replace(mechanic, inputs=inputs)


def _with_open_inputs(
    engine: Engine, mechanic: Mechanic, use: Formula, *, limited: bool = False
) -> Recipe:
    inputs = open_inputs(engine.evaluator, mechanic, use, limited=limited)
    given = {name: each.meaning for name, each in inputs.items()}
    recipe = call_recipe(MechanicRoll(engine.evaluator, mechanic, given, use), use)
    samples = {name: _sample(each) for name, each in inputs.items() if each.default is None}
    sample_roll = MechanicRoll(engine.evaluator, mechanic, samples, use)
    recipe = _without_unknowable_steps(recipe, sample_roll, use)
    roots = replace(recipe, inputs=tuple(inputs.values())).values
    typed = (
        each if mechanic.inputs[name].type else as_used(each, roots)
        for name, each in inputs.items()
    )
    return replace(recipe, inputs=tuple(typed))


def _sample(each: OpenInput) -> Value:
    """Some value that the input allows."""
    allowed = (*each.choices.values(), each.min, each.max, _SAMPLES[each.node.kind])
    return next(value for value in allowed if value is not None)


def _without_unknowable_steps(
    recipe: Recipe, sample_roll: MechanicRoll | None, use: Formula
) -> Recipe:
    """Leave out a step that fails only because the inputs are open, as one that asks odds does.

    One that fails in the same way for known inputs is broken, and stays for the roller to tell.
    """

    def is_broken(name: str, failure: Fail) -> bool:
        try:
            if sample_roll:
                one_value(sample_roll.part(name, use), use)
        except Mistake as mistake:
            return mistake.problem.message == failure.mistake.problem.message
        return False

    steps = {
        name: step
        for name, step in recipe.steps.items()
        if not isinstance(step.value, Fail) or is_broken(name, step.value)
    }
    return replace(recipe, steps=steps)


def _held_to_its_input(stat: OpenInput, roll: MechanicRoll) -> OpenInput:
    """A stat that goes straight into a mechanic has the range of the input that takes it."""
    for name, meaning in roll.inputs.given.items():
        if meaning is stat.meaning:
            held = stat.held_to(roll.mechanic.inputs[name], roll.context)
            return replace(stat, min=held.min, max=held.max)
    return stat


class _OpenIndividual(Compound):
    """An individual whose fields are supplied when it is rolled."""

    def __init__(self, collection: Collection, side: str) -> None:
        self.collection, self.side = collection, side
        self.inputs: dict[str, OpenInput] = {}

    def part(self, name: str, use: Formula) -> Meaning:
        if not (field := self.collection.fields.get(name)):
            raise use.at.mistake(self.collection.no_such_field(name))
        if field.type in (ENTRY, LIST) or field.many:
            raise use.at.mistake(
                f'"{name}" is not one number or text, so a roller cannot ask for it. Add a stat '
                "that works one out from it, and use that here."
            )
        kind: Kind = "text" if field.type.is_text else "number"
        opened = OpenInput.of_kind(kind, f"{self.side}.{name}", field.label, use)
        return self.inputs.setdefault(name, opened).meaning

    def whole(self, use: Formula) -> Meaning:
        raise use.at.mistake(f'Name a stat of this creature, as in "{self.side}.NAME".')
