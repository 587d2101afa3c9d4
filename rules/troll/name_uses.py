"""How each name in a program is used, found from its tree before any odds are worked out.

In `x := 30d10; count 7 < x - count 1 = x`, the name need not stand for each of the 211 million
ways that the dice can fall. It has two *uses*, `count 7 < x` and `count 1 = x`, and it need only
stand for those two counts.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .operators import SCORES, STAGES
from .trampoline import Task, run
from .tree import BINDERS, Expression, Function

Use = tuple[tuple[str, Expression | None], ...]
"""The stages that are applied to a name, in order, each with the expression for its setting."""

BoundName = tuple[Expression, str]
"""A name with the body in which it is bound, which tells it from others that are spelt alike."""


class _Binding(NamedTuple):
    depth: int  # how many bindings are around this one
    bound: BoundName
    constant: Expression | None = None  # the name's value, if that never varies


_Scope = dict[str, _Binding]


class NameUses:
    """The uses of every bound name in a program.

    `of` lists each name's uses. `places` takes the expression of a use to its name and its
    position in that list. `reused` has the names that one roll may look at more than once.
    """

    def __init__(self, main: Expression, functions: Iterable[Function]) -> None:
        self.of: dict[BoundName, list[Use]] = {}
        self.places: dict[Expression, tuple[str, int]] = {}
        self.reused: set[BoundName] = set()
        self._rewritten: dict[Expression, Expression] = {}
        run(self._visit(main, {}, 0))
        for parameters, body in functions:
            scope = {name: _Binding(at, (body, name)) for at, name in enumerate(parameters)}
            run(self._visit(body, scope, len(parameters)))

    def with_foreach_inside(self, expression: Expression) -> Expression:
        """Rewrite `foreach x in n # A do B` as `n # foreach x in A do B`.

        They mean the same, but the second does not list the ways that all n rolls can fall.
        """
        if expression.form != "foreach" or expression.parts[0].form != "#":
            return expression
        if expression not in self._rewritten:
            (count, die), body = expression.parts[0].parts, expression.parts[1]
            each = Expression("foreach", expression.at, (die, body), expression.name)
            self._rewritten[expression] = Expression("#", expression.at, (count, each))
        return self._rewritten[expression]

    def _visit(self, expression: Expression, scope: _Scope, depth: int) -> Task[None, None]:
        """Record the uses within `expression`, which has `depth` bindings around it."""
        stages = []
        while expression.form in STAGES:
            stages.append(expression)
            expression = expression.parts[-1]
        if expression.form in ("name", "~") and expression.name in scope:
            self._add_use(expression, stages[::-1], scope)
        settings = [stage.parts[0] for stage in stages if len(stage.parts) == 2]
        # A setting is looked at for each die, so what it uses must have one value.
        reused = _reused_in(expression).union(*(setting.free for setting in settings))
        self.reused.update(scope[name].bound for name in reused if name in scope)
        in_this_scope = expression.parts[:1] if expression.form in BINDERS else expression.parts
        for part in [*settings, *in_this_scope]:
            yield self._visit(part, scope, depth)
        if expression.form in BINDERS:
            value, body = expression.parts
            is_constant = expression.form == "let" and not value.is_random and not value.free
            inner = {name: scope[name] for name in body.free if name in scope}
            constant = value if is_constant else None
            inner[expression.name] = _Binding(depth, (body, expression.name), constant)
            yield self._visit(body, inner, depth + 1)

    def _add_use(self, name: Expression, stages: list[Expression], scope: _Scope) -> None:
        """Record a use of `name`: as many of `stages` as can be applied when it is rolled."""
        binding, top = scope[name.name], name
        use: list[tuple[str, Expression | None]] = []
        for stage in stages:
            setting = stage.parts[0] if len(stage.parts) == 2 else None
            if setting and setting.form == "name" and setting.name in scope:
                setting = scope[setting.name].constant or setting
            if top.form in SCORES:  # it is one number by now, so later stages save nothing
                break
            if setting and not _is_known_beforehand(setting, binding, scope):
                break
            use.append((stage.form, setting))
            top = stage
        uses = self.of.setdefault(binding.bound, [])
        self.places[top] = name.name, len(uses)
        uses.append(tuple(use))


def _is_known_beforehand(setting: Expression, binding: _Binding, scope: _Scope) -> bool:
    """Whether `setting` is not random, and uses only names that are bound before `binding`."""
    bound = (scope[name] for name in setting.free if name in scope)
    return not setting.is_random and all(each.depth < binding.depth for each in bound)


def _reused_in(expression: Expression) -> set[str]:
    """The names used by two parts of `expression`, or by a part that it rolls many times."""
    uses = [set(part.free) for part in expression.parts]
    if expression.form in BINDERS:
        uses[1].discard(expression.name)
    if expression.form == "if":
        return uses[0] & (uses[1] | uses[2])
    if expression.form in ("repeat", "accumulate"):
        return uses[0] | uses[1]
    if expression.form in ("#", "stack", "foreach"):
        return uses[1]
    counts = Counter(name for names in uses for name in names)
    return {name for name, count in counts.items() if count > 1}
