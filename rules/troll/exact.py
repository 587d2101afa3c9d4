"""The exact odds of a program's tree, by memoized recursion.

Parts are independent once their names have values, and so combine directly. In `x := d6; x * x`,
the body is worked out for each value of `x`. In `x := d6; x + 1` the name is used only once, so it
stands for its whole distribution and the body is worked out once.

Each expression is asked only for a view of itself (see `views`), and passes that on to its parts.
"""

from __future__ import annotations

from functools import partial
from math import inf

from ..dice.bounds import Bounds
from ..dice.combine import combine
from ..dice.distribution import Distribution, as_amounts, certain
from .distributions import (
    chance_odds,
    choose_odds,
    die_odds,
    operator_odds,
    stack_odds,
    within_range,
)
from .named_rolls import named_roll
from .operators import (
    GIVES_ONE_NUMBER,
    OPERATORS,
    SCORES,
    STAGES,
    Setting,
    how_many,
    needs_numbers,
    setting_for,
)
from .solver import Names, Solver, UsedValues, Work, for_each, or_none_on_mistake
from .tree import Expression, Function, function_for, unbound
from .unions import UNIONS, union_odds
from .values import Value, either_amount, is_unknown, unknown
from .views import ANY, ENGINE_SIGNS, WHOLE, View


class ExactSolver(Solver):
    """The odds of each form. `ProgramRoller` has the same cases, for one roll."""

    def solve(self, expression: Expression, names: Names, view: View) -> Work:
        if (use := self._as_a_use(expression, names, view)) is not None:
            return use
        form, parts = expression.form, expression.parts
        if form in STAGES and (form not in SCORES or view == WHOLE):
            return (yield from self._stage(expression, names, view))
        if form in UNIONS:
            return (yield from union_odds(self, expression, names, view))
        match form:
            case "constant":
                return certain(view.of(expression.value))
            case "name" | "~" if expression.name in names:
                named = names[expression.name]
                if type(named) is not Distribution:
                    return certain(view.of(named))
                return named if view == WHOLE else named.map(view.of)
            case "name":
                raise unbound(expression.name)
            case "~":
                return (yield from self.odds(parts[0], names, view))
            case "let":
                return (yield from self._let(expression, names, view))
            case "if":
                holds = yield self.odds(parts[0], names)
                return (yield from for_each(holds, partial(self._branch, expression, names, view)))
            case "call":
                function = function_for(expression, self.functions)
                return (yield from self._call(expression, function, names, view, ()))
        if view == WHOLE:
            return (yield from self._whole(expression, names))
        whole = yield self.odds(expression, names)
        return whole.map(view.of)

    def _as_a_use(
        self, expression: Expression, names: Names, view: View
    ) -> Distribution[Value] | None:
        """The odds of `expression`, if it is a use of a name that stands for its `UsedValues`."""
        if (place := self.uses.places.get(expression)) is None:
            return None
        name, position = place

        def value_in(used: Value) -> Value:
            assert type(used) is UsedValues
            return view.of(used.values[position])

        named = names.get(name)
        if type(named) is Distribution:
            return named.map(value_in) if UsedValues in named.kinds else None
        return certain(value_in(named)) if type(named) is UsedValues else None

    def _whole(self, expression: Expression, names: Names) -> Work:
        """The forms that cannot pass a view on to their parts."""
        form, parts = expression.form, expression.parts
        if form in OPERATORS:
            odds_of = self.numbers if needs_numbers(form) else self.odds
            rolls = []
            for part in parts:
                rolls.append((yield odds_of(part, names)))
            return operator_odds(form, rolls)
        match form:
            case "?":
                return chance_odds(expression.chance)
            case "choose":
                return choose_odds((yield self.odds(parts[0], names)))
            case "stack":
                counts = yield from self.checked(parts[0], names, how_many)
                line = (yield self.odds(parts[1], names)) if any(counts.weights) else counts
                return stack_odds(counts, line)
        return die_odds(form, as_amounts((yield self.numbers(parts[0], names))))

    def _let(self, let: Expression, names: Names, view: View) -> Work:
        """`x := A; B`. B is solved for each value of x, unless it looks at x only once."""
        bound = (let.parts[1], let.name)
        named = yield named_roll(self, let.parts[0], names, bound, names)
        if len(named) == 1 or bound in self.uses.reused or any(map(is_unknown, named.inexact)):
            return (yield from for_each(named, lambda value: self.body(let, names, value, view)))
        return (yield from self.body(let, names, named, view))

    def _stage(self, stage: Expression, names: Names, view: View) -> Work:
        """One of the `STAGES`, which is added to the front of the view of its collection."""
        form, dice = stage.form, stage.parts[-1]
        if len(stage.parts) == 1:
            found = yield self.odds(dice, names, view.after((form, None)))
            return within_range(found) if form == "sum" else found
        settings = yield from self.checked(stage.parts[0], names, partial(setting_for, form))
        if view == ANY and form in ENGINE_SIGNS and dice.form in GIVES_ONE_NUMBER:
            # As a condition, `d20 < d100` just compares two numbers, which the engine does at once.
            others = yield self.odds(dice, names)
            if settings.kinds == others.kinds == {int}:
                return combine(ENGINE_SIGNS[form], [settings, others]).map_with(int)

        def with_setting(setting: Setting) -> Work:
            return self.odds(dice, names, view.after((form, setting)))

        return (yield from for_each(settings, with_setting))

    def _branch(self, choice: Expression, names: Names, view: View, holds: Value) -> Work:
        """The branch of an "if" that is taken, or bounds on both if the condition is unknown."""
        if type(holds) is not Bounds:
            return (yield from self.odds(choice.parts[1 if holds else 2], names, view))
        outcomes: list[Value] = []
        for branch in choice.parts[1:]:
            found = yield from or_none_on_mistake(self.odds(branch, names, view))
            if (
                found is None
                or not found.kinds <= {int, Bounds}
                or any(map(is_unknown, found.inexact))
            ):
                return certain(unknown(holds.shortfall or inf))
            outcomes += found.weights
        return certain(either_amount(holds, *outcomes))

    def _call(
        self,
        call: Expression,
        function: Function,
        names: Names,
        view: View,
        given: tuple[Value, ...],
    ) -> Work:
        """The call, once its first arguments have the values `given`."""
        inside = dict(zip(function.parameters, given, strict=False))
        if len(given) == len(call.parts):
            body = self.odds(function.body, inside, view)
            return (yield from self.horizon.call((call.name, given), body))

        def with_argument(value: Value) -> Work:
            return self._call(call, function, names, view, (*given, value))

        bound = (function.body, function.parameters[len(given)])
        named = yield named_roll(self, call.parts[len(given)], names, bound, inside)
        return (yield from for_each(named, with_argument))
