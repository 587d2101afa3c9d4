"""How each named roll is read, found before any odds are.

In `x := 30d10; count 7 < x - count 1 = x`, the name need not stand for each of the 211 million
ways that the dice can fall. It stands for the two counts, its *readings*.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .operators import SCORES, STEPS
from .syntax import BINDERS, Function, Node
from .tasks import Task, run

Reading = tuple[tuple[str, Node | None], ...]
"""Steps in order, each with a setting that can be worked out before the roll is made."""


class _Binding(NamedTuple):
    depth: int
    key: tuple[Node, str]
    constant: Node | None = None


_Scope = dict[str, _Binding]


class Readings:
    """`of` has the readings of a name in a body. `places` has the nodes that each is made at.

    `reused` has the names in a body that one roll of the program may look at more than once.
    """

    def __init__(self, main: Node, functions: Iterable[Function]) -> None:
        self.of: dict[tuple[Node, str], list[Reading]] = {}
        self.places: dict[Node, tuple[str, int]] = {}
        self.reused: set[tuple[Node, str]] = set()
        self._rewritten: dict[Node, Node] = {}
        run(self._visit(main, {}, 0))
        for parameters, body in functions:
            scope = {name: _Binding(at, (body, name)) for at, name in enumerate(parameters)}
            run(self._visit(body, scope, len(parameters)))

    def die_by_die(self, node: Node) -> Node:
        """`foreach x in n # A do B` as `n # foreach x in A do B`, which lists no rolls."""
        if node.form != "foreach" or node.parts[0].form != "#":
            return node
        if node not in self._rewritten:
            (count, die), body = node.parts[0].parts, node.parts[1]
            each = Node("foreach", node.at, (die, body), node.name)
            self._rewritten[node] = Node("#", node.at, (count, each))
        return self._rewritten[node]

    def _visit(self, node: Node, scope: _Scope, depth: int) -> Task[None]:
        steps = []
        while node.form in STEPS:
            steps.append(node)
            node = node.parts[-1]
        if node.form in ("name", "~") and node.name in scope:
            self._note(node, steps[::-1], scope)
        settings = [step.parts[0] for step in steps if len(step.parts) == 2]
        # A setting is looked at for each die, so what it uses must have one value.
        reused = _reused_in(node).union(*(setting.free for setting in settings))
        self.reused.update(scope[name].key for name in reused if name in scope)
        for part in [*settings, *(node.parts[:1] if node.form in BINDERS else node.parts)]:
            yield self._visit(part, scope, depth)
        if node.form in BINDERS:
            value, body = node.parts
            is_constant = node.form == "let" and not value.is_random and not value.free
            inner = {name: scope[name] for name in body.free if name in scope}
            inner[node.name] = _Binding(depth, (body, node.name), value if is_constant else None)
            yield self._visit(body, inner, depth + 1)

    def _note(self, name: Node, steps: list[Node], scope: _Scope) -> None:
        binding, top = scope[name.name], name
        reading: list[tuple[str, Node | None]] = []
        for step in steps:
            setting = step.parts[0] if len(step.parts) == 2 else None
            if setting and setting.form == "name" and setting.name in scope:
                setting = scope[setting.name].constant or setting
            if top.form in SCORES or (setting and not _is_known(setting, binding, scope)):
                break
            reading.append((step.form, setting))
            top = step
        readings = self.of.setdefault(binding.key, [])
        self.places[top] = name.name, len(readings)
        readings.append(tuple(reading))


def _is_known(setting: Node, binding: _Binding, scope: _Scope) -> bool:
    """Whether `setting` has the same value where `binding` is made."""
    bound = (scope[name] for name in setting.free if name in scope)
    return not setting.is_random and all(each.depth < binding.depth for each in bound)


def _reused_in(node: Node) -> set[str]:
    """The names that are used by two parts of `node`, or by a part that it rolls many times."""
    uses = [set(part.free) for part in node.parts]
    if node.form in BINDERS:
        uses[1].discard(node.name)
    if node.form == "if":
        return uses[0] & (uses[1] | uses[2])
    if node.form in ("repeat", "accumulate"):
        return uses[0] | uses[1]
    if node.form in ("#", "stack", "foreach"):
        return uses[1]
    counts = Counter(name for names in uses for name in names)
    return {name for name, count in counts.items() if count > 1}
