"""The odds of what a name stands for, in `x := A; B`, a loop or a call.

Where it can, a name stands for only the values of its uses (see `name_uses`), and not for the dice.
"""

from __future__ import annotations

from functools import partial

from ..dice.budget import spend
from .name_uses import BoundName
from .operators import Setting, setting_for
from .solver import Names, Solver, Solving, UsedValues, Work, or_none_on_mistake
from .tree import Expression
from .values import Value, is_unknown, items
from .views import ANY, WHOLE, Chain, Joint, Stage, View, chain_of


def named_roll(
    solver: Solver,
    roll: Expression,
    names: Names,
    bound: BoundName,
    names_in_body: Names,
    also: View | None = None,
) -> Work:
    """The odds of what the name `bound` stands for, when its value is `roll`.

    Each outcome is a `UsedValues` if possible, and otherwise the whole collection. A loop `also`
    needs a view of its own of the same roll, and each outcome is then a pair of the two.
    """
    chains = yield from or_none_on_mistake(_chains_of_uses(solver, bound, names_in_body))
    wanted = tuple(dict.fromkeys([*(chains or ()), *(also.chains if also else ())])) or (ANY,)
    is_joint = len(wanted) > 1
    found = None
    if chains is not None and WHOLE not in wanted:
        view = Joint(wanted) if is_joint else wanted[0]
        found = yield from or_none_on_mistake(solver.odds(roll, names, view))
    if chains is None or found is None:  # a use that fails may be in a branch that is not taken
        if not also:
            return (yield from solver.odds(roll, names))
        whole = yield solver.collections(roll, names, WHOLE)
        return whole.map(lambda dice: dice if is_unknown(dice) else (dice, also.of(dice)))

    def as_used(seen: Value) -> Value:
        if is_unknown(seen):
            return seen
        spend(20 + 5 * len(chains))
        value_of = dict(zip(wanted, items(seen) if is_joint else [seen], strict=True))
        used = UsedValues(tuple(map(value_of.__getitem__, chains)))
        if isinstance(also, Joint):
            return used, tuple(map(value_of.__getitem__, also.chains))
        return (used, value_of[also]) if also else used

    return found.map(as_used)


def _chains_of_uses(solver: Solver, bound: BoundName, names: Names) -> Solving[list[Chain] | None]:
    """Each use of a name with its settings worked out, or None if a setting is unknown."""
    chains = []
    for use in solver.uses.of.get(bound, ()):
        spend(10)
        stages: list[Stage] = []
        for form, expression in use:
            setting: Setting = None
            if expression:
                fixed = yield from solver.checked(expression, names, partial(setting_for, form))
                [setting] = fixed.weights
            if is_unknown(setting):
                return None
            stages.append((form, setting))
        chains.append(chain_of(stages))
    return chains
