"""The distribution of the state after one round, from any state.

A round often puts several tests to one roll, whatever the state: `roll == 20`, `roll >= 10` and
`roll == 1`. Those are worked out together, once. Each state then has four cases, and not twenty.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from ..distribution import Distribution, mix
from ..flat_graph import FlatGraph
from ..graph import Draw, Node, Term, Value, nodes_under, nodes_used_by
from ..instructions import Result
from ..plan import JointPlan
from ..tails import Depth


class RoundPlan:
    """Works out `values` together, when the `given` nodes have the values of some state."""

    def __init__(self, values: Sequence[Value], given: Sequence[Node], depth: Depth) -> None:
        self._depth = depth
        self._tests = _tests_of_one_roll(values, given)
        self._plans = [JointPlan(FlatGraph(values, [*given, *self._tests]), depth)]

    @property
    def is_simulated(self) -> bool:
        return any(plan.samples for plan in self._plans)

    def distribution(self, given: Sequence[Result]) -> Distribution[tuple[Result, ...]]:
        rest = self._plans[0]
        if not self._tests:
            return rest.distribution(given)
        self._cases.charge(50)
        cases = self._cases.weights.items()
        return mix([(rest.distribution((*given, *case)), weight) for case, weight in cases])

    @cached_property
    def _cases(self) -> Distribution[tuple[Result, ...]]:
        self._plans.append(JointPlan(FlatGraph(self._tests), self._depth))
        return self._plans[-1].distribution()


def _tests_of_one_roll(values: Sequence[Value], given: Sequence[Node]) -> list[Node]:
    """The topmost conditions that do not depend on `given`, and that share dice with another.

    There are none if anything else uses those dice, since it would not be independent of them.
    """
    varying = set(given)
    nodes = nodes_under(*values, stop=given)
    for node in nodes:
        if not varying.isdisjoint(nodes_used_by(node)):
            varying.add(node)
    used = [
        *values,
        *(source for node in nodes if node in varying for source in nodes_used_by(node)),
    ]
    topmost = dict.fromkeys(each for each in used if isinstance(each, Node) and each not in varying)
    dice = {node: _dice_under([node]) for node in topmost if not isinstance(node, Term | Draw)}
    uses = Counter(each for own in dice.values() for each in own)
    tested = {each for node, own in dice.items() if node.kind == "condition" for each in own}
    tests = [node for node, own in dice.items() if any(uses[each] > 1 for each in own & tested)]
    is_apart = _dice_under(tests).isdisjoint(_dice_under(values, stop=[*given, *tests]))
    return tests if is_apart else []


def _dice_under(values: Sequence[Value], stop: Sequence[Node] = ()) -> set[Node]:
    return {node for node in nodes_under(*values, stop=stop) if isinstance(node, Term | Draw)}
