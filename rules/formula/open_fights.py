"""One creature's part in a fight, on either side and against anyone."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from ..combat.formulas import Use
from ..dice.flat_graph import InputNotKnown
from ..dice.graph import Fail, Input, Value, nodes_under
from ..model.fights import Fight
from ..problems import Mistake
from .context import deferred
from .fight_formulas import FightFormulas
from .individuals import Individual
from .inputs import Inputs
from .meanings import Meaning, as_value
from .open_defender import OpenDefender, Probe, Probes
from .scope import Scope


class OpenFightFormulas(FightFormulas):
    """The creature is individual 0. `side` is an open input, and so is all that it asks of a foe.

    `sample` is any creature that gives odds.
    """

    def __init__(
        self, inputs: Inputs, fight: Fight, creature: Individual, sample: Individual
    ) -> None:
        super().__init__(inputs, fight, [creature], [])
        self._creature, self._sample = creature, sample
        self._probes = Probes(inputs.context, fight)

    def graph(self, use: Use) -> tuple[Value, ...]:
        """As for any fight, but odds that depend on an open input are refused, even in an "if"."""
        try:
            values = super().graph(use)
            for node in nodes_under(*values):
                if isinstance(node, Fail) and isinstance(node.mistake, InputNotKnown):
                    raise node.mistake
        except InputNotKnown as unknown:
            message = "A browser cannot work out odds that depend on the defender or the side."
            raise Mistake(message, unknown.problem.place) from None
        return values

    def damage(self) -> tuple[Value, list[Probe]]:
        """Its damage, and what that asks of the defender."""
        try:
            [value] = self.graph(Use("damage", 0, 0))
        except Mistake:
            self._probes.check([])
            raise
        self._probes.check(used := nodes_under(value))
        return value, [probe for probe, node in self._probes.inputs.items() if node in used]

    def answers(self, probes: Iterable[Probe]) -> dict[str, Value]:
        """Its answer to each probe, by name, when it is the defender of one attack."""
        creature = self._creature.for_one_use()
        return {
            probe.name: as_value(deferred(partial(probe.answer, creature)), probe.use)
            for probe in probes
        }

    def _names(self, use: Use) -> Scope[Meaning]:
        names = super()._names(use)
        names.values["side"] = Input((), None, "side")
        if use.rule == "damage":
            sample = self._sample.another()
            names.values["defender"] = OpenDefender(self._probes, sample.collection, sample)
        return names
