"""Loops such as `sum(… for … in …)`, over lists and ranges. `pool_loops` has those over dice."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import inf

from ..dice.bounds import Bound, Bounds, Number, as_bounds
from ..dice.budget import paced, spend
from ..dice.graph import Node, Value, apply, choose
from ..dice.questions import settle, unrolling
from ..syntax.tree import Axis, ListOf, Loop, Name
from .context import Context, Names
from .functions.numbers import fold
from .individuals import NoOdds
from .meanings import BestItems, Meaning, NumberRange, Pool, as_value, listed
from .pool_loops import loop_over
from .pools import as_one_pool, each_meaning
from .scope import Scope

LOOPS = ("sum", "count", "min", "max", "all", "any", "pool")
_NEUTRAL: dict[str, Value] = {"sum": 0, "count": 0, "all": True, "any": False}
"""What a turn gives when it is left out, so that it makes no difference."""


def run_loop(context: Context, loop: Loop, names: Names) -> Meaning:
    def over(items: Meaning) -> Meaning:
        if type(items) is Pool and items.fixed_faces and loop.function in _NEUTRAL:
            items = tuple(items.fixed_faces)  # so that the answer is fixed too
        if isinstance(items, Pool):
            return loop_over(context, loop, names, items)
        return _over_list(context, loop, names, items)

    return each_meaning(context.meaning(loop.axes[0].items, names), loop, over)


def _over_list(context: Context, loop: Loop, names: Names, items: Meaning) -> Meaning:
    function = loop.function
    cases = list(_cases(context, loop.axes, items, names, True))
    if function in _NEUTRAL:
        return _folded(context, loop, cases)
    if not cases and function != "pool":
        raise loop.at.mistake(f'"{function}" has nothing to choose from here.')
    if any(holds is not True for _, holds in cases):
        raise loop.at.mistake(f'What "{function}" chooses from must be fixed, and not rolled.')
    if function == "pool":
        dice = [context.meaning(loop.body, scope) for scope, _ in paced(cases)]
        return as_one_pool(dice, loop)
    if loop.by is None:
        return fold(function, [context.value(loop.body, scope) for scope, _ in paced(cases)], loop)
    return _first_best(context, loop, [scope for scope, _ in cases])


def _folded(context: Context, loop: Loop, cases: Sequence[tuple[Names, Value]]) -> Value:
    """`sum`, `count`, `all` or `any`. In these, a roll may decide whether a turn counts."""
    function, neutral = loop.function, _NEUTRAL[loop.function]
    read = context.value if function == "sum" else context.condition
    values = []
    for scope, holds in paced(cases):
        turn = partial(read, loop.body, scope)
        values.append(as_value(context.choice(holds, turn, lambda: neutral, loop), loop))
    if function in ("sum", "count"):
        return fold("+", values or [neutral], loop)
    extreme = fold("min" if function == "all" else "max", values or [neutral], loop)
    return apply("==", extreme, 1, origin=loop.at)


def items_of(meaning: Meaning, axis: Axis) -> Sequence[Meaning]:
    """What an axis runs over, given the meaning of its `items`."""
    if isinstance(meaning, Pool):
        raise axis.items.at.mistake(
            'These are dice. Only the first "for" of a loop can go through dice. '
            'For each number that they can show, write a range, such as "1..6".'
        )
    if (items := listed(meaning, axis.items.at)) is None:
        raise axis.items.at.mistake('This must be a range, "1..6", or a list, "[1, 2, 5]".')
    return items


def admits(context: Context, axis: Axis, names: Names) -> Value:
    """Whether the item in `names` passes the axis's condition. One with no odds does not."""
    try:
        return context.condition(axis.condition, names) if axis.condition else True
    except NoOdds:
        return False


def _cases(
    context: Context, axes: Sequence[Axis], items: Meaning, names: Names, holds: Value
) -> Iterator[tuple[Names, Value]]:
    """The names for each turn of the loop, and the condition on which that turn counts.

    `items` is what the first axis runs over.
    """
    axis, *others = axes
    for item, is_included in paced(_items(axis, items)):
        spend(70)
        scope = Scope(names, values={axis.name: item})
        counts = choose(holds, choose(is_included, admits(context, axis, scope), False), False)
        if counts is not False and others:
            yield from _cases(
                context, others, context.meaning(others[0].items, scope), scope, counts
            )
        elif counts is not False:
            yield scope, counts


def _items(axis: Axis, items: Meaning) -> list[tuple[Meaning, Value]]:
    """Each item, and the condition on which it is included.

    A range that ends at a roll, as `1..d4` and `6..d4 by -1` do, runs as far as that roll can go.
    """
    if not (isinstance(items, NumberRange) and isinstance(items.last, Node)):
        return [(item, True) for item in items_of(items, axis)]
    last, at = items.last, axis.items.at
    ends = settle(*unrolling(apply("+", last, 0, origin=at)), 0)[0].hull()
    if (items.step or 1) > 0:
        farthest, not_past, limit = ends.high, "<=", "min(…, 20)"
    else:
        farthest, not_past, limit = ends.low, ">=", "max(…, 1)"
    if isinstance(farthest, float):
        raise at.mistake(f'This range has no end. Give it one with "{limit}".')
    numbers = replace(items, last=farthest).items(at)
    return [(number, apply(not_past, number, last, origin=at)) for number in numbers]


def _with_names(context: Context, written: ListOf, items: tuple[Meaning, ...]) -> Meaning:
    """The list that a search found. If its items are all fixed, it can be shown: "a = 3, b = 5"."""
    texts = []
    for formula, item in zip(written.items, items, strict=True):
        if not isinstance(item, Number | str):
            return items
        text = item if isinstance(item, str) else context.show(item)
        texts.append(f"{formula.name} = {text}" if isinstance(formula, Name) else text)
    best = BestItems(items)
    best.text = ", ".join(texts)
    return best


def _first_best(context: Context, loop: Loop, scopes: Sequence[Names]) -> Meaning:
    """The body's value for the turn whose `by=` is least, or greatest."""
    assert loop.by is not None
    sign = 1 if loop.function == "min" else -1
    best, is_estimate = scopes[0], False
    lowest: Bound = inf
    for scope in paced(scopes):
        try:
            value = apply("*", context.value(loop.by, scope), sign, origin=loop.by.at)
        except NoOdds:
            continue
        if isinstance(value, Node | str):
            raise loop.by.at.mistake('"by=" must be fixed. Wrap it in average(…) or chance(…).')
        score = as_bounds(value)
        low, high = score.low, score.high
        if score.is_estimate and not score.is_open:
            is_estimate = True
            low = high = (low + high) * Fraction(1, 2)
        if high < lowest:  # bounds that overlap are a tie, and the first keeps it
            best, lowest = scope, low
    found = context.meaning(loop.body, best)
    if isinstance(found, tuple) and isinstance(loop.body, ListOf):
        return _with_names(context, loop.body, found)
    if is_estimate and isinstance(found, int | Bounds):
        return replace(as_bounds(found), is_estimate=True)
    return found
