"""A recipe says what to roll and which steps to show, for the terminal and the browser alike."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from ..dice.graph import Fail, Node, Part, Value
from ..dice.tables.source import ROLL
from ..formula.context import Names
from ..formula.individuals import Individual, NoOdds
from ..formula.meanings import as_value
from ..formula.mechanics import MechanicRoll
from ..formula.scope import Scope
from ..formula.table_rolls import TableRoll
from ..model.collection import Collection
from ..model.field_types import HIT_DICE
from ..model.mechanics import TEXT, Mechanic
from ..problems import Mistake
from ..syntax import tree
from ..syntax.tree import Formula
from .engine import Engine
from .open_inputs import OpenInput, one_value


@dataclass(frozen=True)
class RecipeStep:
    value: Value
    label: str
    hidden: bool = False
    is_extra: bool = False  # nothing else uses it, so it is rolled for its own sake
    each_use: bool = False  # a stat that an individual does not keep


@dataclass(frozen=True)
class Recipe:
    """Roll `result`, `outcome` and the extra steps; then show each that is fixed or was rolled.

    So a step that this roll had no use for, such as the damage dice of a miss, is left out.
    """

    result: Value | None
    outcome: Value | None = None
    steps: Mapping[str, RecipeStep] = field(default_factory=dict)
    result_label: str = ""
    hides_result: bool = False
    inputs: tuple[OpenInput, ...] = ()
    text: Value | None = None  # what a generator writes, which is shown before all else

    @staticmethod
    def of_fields(collection: Collection, values: Mapping[str, Value]) -> Recipe:
        """The recipe of an individual, with a step for each field.

        Hit dice are hidden, since as a number "3+1" would lose its bonus.
        """
        steps = {}
        for name, value in values.items():
            each = collection.fields[name]
            is_hidden = each.hidden or each.each_use or each.type is HIT_DICE
            steps[name] = RecipeStep(
                value, each.label, is_hidden, is_extra=not each.hidden, each_use=each.each_use
            )
        return Recipe(None, None, steps)

    @property
    def is_of_a_table(self) -> bool:
        return isinstance(self.result, Part) and self.result.name == ROLL

    @property
    def values(self) -> list[Value]:
        """All that may be rolled."""
        steps = (step.value for step in self.steps.values())
        defaults = (each.default for each in self.inputs)
        return [
            each
            for each in (self.text, self.result, self.outcome, *steps, *defaults)
            if each is not None
        ]


def formula_recipe(engine: Engine, formula: Formula, names: Names | None = None) -> Recipe:
    """Any formula's recipe. Its `where` names, and a called mechanic's steps, are its steps."""
    evaluator = engine.evaluator
    names = names or Scope()
    if isinstance(formula, tree.Where):
        scope = Scope(names, formula.bindings, results=[formula.body])
        inner = formula_recipe(engine, formula.body, scope)
        steps = {}
        for name in [name for name in formula.bindings if name in scope.values]:
            with suppress(Mistake):  # this roll does not need it, or the body would have failed
                if (value := one_value(scope.values[name], formula)) is not None:
                    steps[name] = RecipeStep(value, name.replace("_", " "))
        return replace(inner, steps={**steps, **inner.steps})
    if isinstance(formula, tree.Attribute):
        owner = evaluator.meaning(formula.owner, names)
        if isinstance(owner, MechanicRoll):
            return call_recipe(owner, formula, formula.name)
    meaning = evaluator.meaning(formula, names)
    if isinstance(meaning, MechanicRoll):
        return call_recipe(meaning, formula)
    if isinstance(meaning, TableRoll):
        return table_recipe(meaning)
    if isinstance(meaning, Individual):
        return individual_recipe(meaning, formula)
    return Recipe(as_value(meaning, formula))


def individual_recipe(individual: Individual, use: Formula) -> Recipe:
    values = {}
    for name, each in individual.collection.fields.items():
        if not each.type.is_text:
            with suppress(NoOdds):
                values[name] = as_value(individual.part(name, use), use)
    return Recipe.of_fields(individual.collection, values)


def table_recipe(roll: TableRoll) -> Recipe:
    """The recipe of a roll on a table.

    Its result is the number rolled, its outcome the row's text, and its steps the other columns. If
    there is more to a result than its row says, the outcome is its `text` too.
    """
    table, spec = roll.table, roll.table.spec
    first, *others = table.columns
    steps = {
        name: RecipeStep(roll.column(table.shown(name)), heading, is_extra=True)
        for name, heading in zip(others, spec.headings[1:], strict=True)
    }
    rolls_further = any(isinstance(cell, Node) for cell in table.cells(first))
    is_plain = not (spec.source or spec.columns or rolls_further)
    outcome = roll.column(table.shown(first))
    return Recipe(roll.column(ROLL), outcome, steps, text=None if is_plain else outcome)


def call_recipe(roll: MechanicRoll, use: Formula, asked: str = "result") -> Recipe:
    """One call of a mechanic, whose result is the part that was `asked` for."""
    mechanic = roll.mechanic
    result = as_value(roll.part(asked, use), use)
    outcome = as_value(roll.part("outcome", use), use) if mechanic.outcomes else None
    steps = _steps(roll)
    source = _step_behind(mechanic, asked)
    label = mechanic.result_label if asked == "result" else ""
    if not label and source in steps and _has_labels(mechanic):
        label = steps[source].label
    is_hidden = mechanic.hides_result and asked == "result"
    if label and not is_hidden and source in steps:  # or the roll would say it twice
        steps[source] = replace(steps[source], hidden=True)
    is_whole = mechanic.text and asked in ("result", TEXT)
    text = as_value(roll.part(TEXT, use), use) if is_whole else None
    is_hidden |= result is text  # or the roll would say it twice
    outcome = None if asked == "outcome" else outcome
    return Recipe(result, outcome, steps, label, is_hidden, text=text)


def _steps(roll: MechanicRoll) -> dict[str, RecipeStep]:
    """The steps of one call of a mechanic.

    A step with a mistake fails the roll if nothing uses it. If something does, it is left out here,
    since that use may have steered round it with an "if".
    """
    mechanic = roll.mechanic
    formulas = [*mechanic.formulas.values(), *filter(None, mechanic.outcomes.values())]
    used = {name for formula in formulas for name in formula.names}
    steps = {}
    if mechanic.repetition:  # the last round shows the state, so it is given only to programs
        for name in mechanic.state:
            use = mechanic.repetition.until
            state = as_value(roll.part(name, use), use)
            steps[name] = RecipeStep(state, mechanic.labels[name], hidden=True, is_extra=True)
    for name, step in mechanic.steps.items():
        try:
            value = one_value(roll.part(name, step.formula), step.formula)
        except Mistake as mistake:
            value = None if name in used else Fail((), step.formula.at, mistake)
        if value is not None:
            label = mechanic.labels[name]
            steps[name] = RecipeStep(value, label, step.hidden, is_extra=name not in used)
    return steps


def _step_behind(mechanic: Mechanic, part: str) -> str:
    """The step that this part is, or only repeats. Empty if there is none."""
    if part == "result" and isinstance(mechanic.result, tree.Name):
        part = mechanic.result.name
    return part if part in mechanic.steps else ""


def _has_labels(mechanic: Mechanic) -> bool:
    """Whether the author gave any labels. If not, steps are shown under their own names."""
    return bool(mechanic.result_label) or any(step.label for step in mechanic.steps.values())
