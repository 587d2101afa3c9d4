"""The odds of the forms that make one collection out of many rolls, such as `3#d6` and loops."""

from __future__ import annotations

from functools import partial
from math import inf

from ..dice.bounds import Bounds
from ..dice.budget import spend
from ..dice.combine import each_combination
from ..dice.distribution import Distribution, certain
from .distributions import pick_odds, repeated, united
from .named_rolls import named_roll
from .operators import GIVES_ONE_NUMBER, how_many
from .pools import Pool, dice_times, dice_together, one_die, read_dice
from .solver import Names, Solver, Solving, Work, for_each
from .trampoline import recurse
from .tree import Expression
from .values import Value, elements, is_unknown, items, unknown
from .views import COUNT, WHOLE, View, adds_up

UNIONS = frozenset(("@", "#", "foreach", "pick", "repeat", "accumulate"))


def union_odds(solver: Solver, expression: Expression, names: Names, view: View) -> Work:
    """The odds of `view` of one of the `UNIONS`.

    A pool of single dice goes to the engine, as `largest 3 4d6` does. Otherwise the summaries of
    the parts are merged one by one.
    """
    expression = solver.uses.with_foreach_inside(expression)
    is_plain_union = expression.form == "@" and (view == WHOLE or not expression.is_random)
    if expression.form in ("@", "#") and not adds_up(view) and not is_plain_union:
        pools = yield from _as_pools(solver, expression, names)
        if pools is not None:
            return pools.bind(lambda pool: read_dice(pool, view, solver.horizon.depth))
    found = yield from _summary(solver, expression, names, view.summary)
    return found if view == view.summary else found.map(view.finish)


def _summary(solver: Solver, expression: Expression, names: Names, view: View) -> Work:
    """The odds of a union through a `view` that is only a summary, by merging its parts'."""
    parts = expression.parts
    match expression.form:
        case "@":
            rolls = []
            for part in parts:
                rolls.append((yield solver.collections(part, names, view)))
            return united(view, rolls)
        case "#":
            counts = yield from solver.checked(parts[0], names, how_many)
            if not any(counts.weights):
                return united(view, [])
            each = yield solver.collections(parts[1], names, view)
            return counts.bind(partial(repeated, view, each))
        case "pick":
            decks = yield solver.collections(parts[0], names, WHOLE)
            counts = yield from solver.checked(parts[1], names, how_many)
            draws = each_combination(lambda deck, count: (deck, count), [decks, counts])
            return draws.bind(lambda draw: pick_odds(view, *draw))
        case "foreach":
            dice = yield solver.collections(parts[0], names, WHOLE)
            return (yield from for_each(dice, partial(_foreach, solver, expression, names, view)))
    bound = (parts[1], expression.name)
    named = yield named_roll(solver, parts[0], names, bound, names, also=view)
    rounds = yield for_each(named, partial(_round, solver, expression, names))
    return solver.horizon.loop(expression.form, rounds, view)


def _foreach(solver: Solver, loop: Expression, names: Names, view: View, dice: Value) -> Work:
    rolls = []
    for each in (dice,) if type(dice) is Bounds else elements(dice):
        rolls.append((yield solver.collections(loop.parts[1], {**names, loop.name: each}, view)))
    return united(view, rolls)


def _round(solver: Solver, loop: Expression, names: Names, rolled: Value) -> Work:
    """The odds of a pair: whether the loop goes on after this roll, and the roll's summary."""
    named, summary = items(rolled)

    def with_summary(holds: Value) -> Value:
        if type(holds) is Bounds:
            return unknown(holds.shortfall or inf)
        return holds == loop.value, summary

    condition = yield solver.body(loop, names, named, WHOLE)
    return condition.map(with_summary)


def _as_pools(
    solver: Solver, expression: Expression, names: Names
) -> Solving[Distribution[Pool] | None]:
    """The pools that `expression` can be, or None if it is not made of independent single dice."""
    spend(40)
    expression = solver.uses.with_foreach_inside(expression)
    if expression.form == "@" and expression.is_random:
        parts = []
        for part in expression.parts:
            parts.append((yield from recurse(_as_pools(solver, part, names))))
        pools = [part for part in parts if part is not None]
        return dice_together(pools) if len(pools) == len(parts) else None
    if expression.form == "#":
        counts = yield from solver.checked(expression.parts[0], names, how_many)
        if Bounds in counts.kinds:
            return None
        if not any(counts.weights):
            return certain(())
        each = yield from recurse(_as_pools(solver, expression.parts[1], names))
        return dice_times(counts, each) if each and len(each) == 1 else None
    if expression.is_random and expression.form not in GIVES_ONE_NUMBER:
        sizes = yield solver.odds(expression, names, COUNT)
        if not all(size in (0, 1) or is_unknown(size) for size in sizes.weights):
            return None
    return one_die((yield solver.collections(expression, names, WHOLE)))
