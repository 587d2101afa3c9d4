"""One roll of a mechanic. Its steps all see the same dice."""

from __future__ import annotations

from collections.abc import Callable, Mapping

from ..dice.graph import Draw, Part, Source
from ..model.mechanics import NO_OUTCOME, Mechanic
from ..syntax.tree import Formula
from .context import Context, Names
from .inputs import Inputs
from .meanings import PLAIN, Compound, Meaning, as_value
from .scope import Scope


class MechanicRoll(Compound):
    """One call of a mechanic. Each step is worked out when it is first asked for, and then kept."""

    def __init__(
        self, context: Context, mechanic: Mechanic, given: Mapping[str, Meaning], call: Formula
    ) -> None:
        self.context = context
        self.mechanic = mechanic
        self.inputs = Inputs(context, mechanic, given, call)
        self.before_steps = (
            _LastState(self.inputs, mechanic) if mechanic.repetition else self.inputs
        )
        self.steps: Names = Scope(
            self.before_steps, mechanic.formulas, results=mechanic.results, labels=mechanic.labels
        )
        # The first part asked for is worked out from the inputs alone. If they are plain and it
        # comes out fixed, it is the same at every such call, and can be cached.
        self._can_cache = PLAIN.issuperset(map(type, given.values()))

    def whole(self, use: Formula) -> Meaning:
        return self.part("result", use)

    def part(self, name: str, use: Formula) -> Meaning:
        if not self._can_cache:
            return self._part(name, use)
        self._can_cache = False
        given = self.inputs.given
        key = (self.mechanic, name, *given.items(), *map(type, given.values()))
        return self.context.remember(key, lambda: self._part(name, use))

    def _part(self, name: str, use: Formula) -> Meaning:
        mechanic, steps = self.mechanic, self.steps
        if name not in steps.formulas and name not in steps.values:
            if name in mechanic.state:
                return self.before_steps.get(name, use, self.context.meaning)
            if name in mechanic.inputs:
                return self.inputs.get(name, use, self.context.meaning)
            if name not in mechanic.parts:
                raise use.at.mistake(mechanic.no_such_part(name))
            if name == "result" and not isinstance(mechanic.result, Formula):
                steps.values[name] = self._run(mechanic.result, use)
            else:
                steps.values[name] = self._outcome(use)
        return steps.get(name, use, self.context.meaning)

    def _run(self, program: Source, use: Formula) -> Meaning:
        """The result of a mechanic that is a Troll program."""
        inputs = tuple(as_value(self.part(name, use), use) for name in self.mechanic.inputs)
        return Part((Draw(inputs, use.at, program),), use.at, "result")

    def _outcome(self, use: Formula) -> Meaning:
        """The label of the first outcome whose condition holds."""
        self.whole(use)
        outcomes = list(self.mechanic.outcomes.items())

        def first_from(position: int) -> Meaning:
            if position == len(outcomes):
                return NO_OUTCOME
            label, condition = outcomes[position]
            holds = self.context.condition(condition, self.steps) if condition else True
            return self.context.choice(holds, lambda: label, lambda: first_from(position + 1), use)

        return first_from(0)


class _LastState(Scope[Meaning]):
    """The state that a mechanic's rounds leave. Its names are all worked out at the first use."""

    def __init__(self, inputs: Inputs, mechanic: Mechanic) -> None:
        super().__init__(inputs, dict.fromkeys(mechanic.state, inputs.call))
        self.inputs, self.mechanic = inputs, mechanic

    def get(
        self, name: str, use: Formula, work_out: Callable[[Formula, Names], Meaning]
    ) -> Meaning:
        if not self.values:
            inputs = self.inputs
            self.values = inputs.context.last_state(self.mechanic, inputs, inputs.call)
        return self.values[name]


def result_of(meaning: Meaning, use: Formula) -> Meaning:
    """`meaning` itself, or its result if it is a mechanic's roll: perhaps a pool or a creature."""
    while isinstance(meaning, MechanicRoll):
        meaning = meaning.whole(use)
    return meaning
