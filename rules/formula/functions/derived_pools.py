"""The functions that test a pool's dice, or make one pool from others."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from ...dice.bounds import Number
from ...dice.derived.makings import Derived
from ...dice.graph import LOOSE, Term, Value, apply, kind_of
from ...dice.operations import COMPARISONS
from ...dice.roller import Roller
from ...problems import Problem
from ...syntax.tree import Call, Formula, Operation, Where
from ..card_slips import warn_of_missing_card
from ..cards import Cards, Drawable, check_alike, dealt, matching, with_copies
from ..context import Context, Names
from ..meanings import NO_DICE, Meaning, Pool, listed
from ..pools import comparison_for, each_meaning, each_pool
from ..scope import Scope
from ..texts import as_read
from .function import Function
from .numbers import fold
from .questions import no_condition


def _derived(
    operation: str,
    pools: Sequence[Pool],
    use: Formula,
    names: Names,
    comparison: str = "",
    targets: Sequence[Value] = (),
    *,
    is_negated: bool = False,
) -> Pool:
    """The pool that `operation` makes from `pools`. If all is fixed, its dice are found at once."""
    check_alike(pools, use)
    shape = Derived(tuple(len(pool.terms) for pool in pools), operation, comparison, is_negated)
    sources = (term for pool in pools for term in pool.terms)
    term = Term((*sources, *targets), use.at, shape, label=names.label_of(use))
    is_fixed = all(isinstance(each, Number) for each in targets)
    if is_fixed and all(pool.fixed_faces is not None for pool in pools):
        kept = [die.value for die in Roller(Random(0)).dice_of(term) if die.kept]
        inputs = [(1, face) for face in kept] or [NO_DICE]
        return Pool(tuple(Term(each, use.at, LOOSE) for each in inputs))
    return Pool((term,)) if operation in ("sets", "pairs") else pools[0].like((term,))


def _of_pools(context: Context, call: Call, names: Names) -> Meaning:
    """A function whose name is the operation, and whose arguments are its pools."""
    meanings = [context.meaning(argument, names) for argument in call.arguments]
    return _with_pools(meanings, call, lambda pools: _derived(call.name, pools, call, names))


def _with_pools(
    meanings: Sequence[Meaning], use: Formula, action: Callable[[Sequence[Pool]], Meaning]
) -> Meaning:
    """`action` on one pool or two. The second may be a total, which is one die."""
    first, *others = meanings

    def with_first(ours: Pool) -> Meaning:
        if not others:
            return action([ours])
        return each_pool(others[0], use, lambda theirs: action([ours, theirs]), takes_totals=True)

    return each_pool(first, use, with_first)


class _Test(NamedTuple):
    """The argument of `count`, `keep` or `pairs`."""

    comparison: Operation
    is_negated: bool

    @staticmethod
    def of(formula: Formula) -> _Test | None:
        while isinstance(formula, Where):
            formula = formula.body
        match formula:
            case Operation(operator="not", operands=(Operation(operator="in") as inner,)):
                return _Test(inner, True)
            case Operation(operator=operator) if operator in (*COMPARISONS, "in"):
                return _Test(formula, False)
        return None


def _operands(context: Context, call: Call, names: Names) -> tuple[_Test, list[Meaning]]:
    [formula] = call.arguments
    while isinstance(formula, Where):
        names, formula = Scope(names, formula.bindings), formula.body
    test = _Test.of(formula)
    assert test  # `_check_test` has seen to it
    return test, [context.meaning(operand, names) for operand in test.comparison.operands]


def _count_or_keep(context: Context, call: Call, names: Names) -> Meaning:
    """`keep` gives the dice that pass, and `count` how many they are."""
    (test, is_negated), (dice, other) = _operands(context, call, names)
    right = test.operands[1]
    if isinstance(dice, Value) and isinstance(other, Pool):
        example = "5d10 in 8..10" if test.operator == "in" else "5d10 >= 8"
        raise call.at.mistake(f'Put the dice on the left, as in "{call.name}({example})".')

    def finished(kept: Pool) -> Meaning:
        return kept if call.name == "keep" else kept.size(call.at)

    if test.operator != "in":
        comparison, targets = test.operator, [as_read(other, right)]
    elif found := comparison_for(other, right):
        comparison, targets = found
    else:
        operation = "not in" if is_negated else "in"
        return _with_pools(
            [dice, other], call, lambda two: finished(_derived(operation, two, call, names))
        )

    def passing(pool: Pool) -> Meaning:
        name, values, negated = comparison, targets, is_negated
        if isinstance(pool, Cards) and name in ("==", "!=", "among"):
            warn_of_missing_card(context, pool, right)
            name, values, negated = "among", pool.codes_of(values, call), negated or name == "!="
        elif isinstance(pool, Cards):
            pool.read(name, values, call.at)  # this raises the mistake: cards have no order
        elif "text" in map(kind_of, values):
            raise call.at.mistake("Dice show numbers, so they cannot be compared with text.")
        if call.name == "count" and not negated:
            return pool.read(name, values, call.at)
        return finished(_derived("keep", [pool], call, names, name, values, is_negated=negated))

    def tested(each: Meaning) -> Meaning:
        if not (call.name == "count" and isinstance(each, tuple) and _has_text(each, call)):
            return each_pool(each, call, passing)
        if comparison not in ("==", "!=", "among"):
            raise call.at.mistake('Text can only be compared with "==", "!=" or "in".')
        by_item = zip(*(matching(each, target, call) for target in targets), strict=True)
        found = fold("+", [fold("max", matches, call) for matches in by_item] or [0], call)
        return apply("-", len(each), found) if is_negated or comparison == "!=" else found

    return each_meaning(dice, call, tested)


def _has_text(items: Sequence[Meaning], use: Formula) -> bool:
    return any(kind_of(as_read(item, use)) == "text" for item in items)


def _pairs(context: Context, call: Call, names: Names) -> Meaning:
    (test, _), meanings = _operands(context, call, names)

    def paired(pools: Sequence[Pool]) -> Meaning:
        if any(isinstance(pool, Cards) for pool in pools):
            raise call.at.mistake("These are not all numbers, so they cannot be sorted into pairs.")
        return _derived("pairs", pools, call, names, test.operator).size(call.at)

    return _with_pools(meanings, call, paired)


def _check_test(call: Call) -> Problem | None:
    [argument] = call.arguments
    test = _Test.of(argument)
    if call.name == "pairs" and (not test or test.comparison.operator == "in"):
        return Problem('"pairs" compares two pools, as in "pairs(3d6 > 2d6)".', argument.at.place)
    if test:
        return None
    if isinstance(argument, Operation) and argument.operator in ("and", "or", "not"):
        advice = f'Write "{call.name}(5d6 in [1, 6])", or "in 2..5".'
        return Problem(f'"{call.name}" makes one comparison. {advice}', argument.at.place)
    return Problem(no_condition(argument), argument.at.place)


def _size(context: Context, call: Call, names: Names) -> Meaning:
    def size(meaning: Meaning) -> Meaning:
        items = listed(meaning, call.at)
        if items is not None and not any(isinstance(each, Pool) for each in items):
            return len(items)
        return each_pool(meaning, call, lambda pool: pool.size(call.at))

    return each_meaning(context.meaning(call.arguments[0], names), call, size)


def _draw(context: Context, call: Call, names: Names) -> Meaning:
    source, *rest = (*call.arguments, *call.keywords.values())
    count = context.value(rest[0], names) if rest else 1

    def drawn(deck: Meaning) -> Meaning:
        if isinstance(deck, Drawable):
            return dealt(context, deck.cards(source), count, call)
        if (items := listed(deck, source.at)) is None:
            raise source.at.mistake(
                "This is nothing to draw from. Name a deck, a collection or a roll table with no "
                'brackets, as in "draw(tools, 2)", or give a list, as in "draw(1..10, 2)".'
            )
        return dealt(context, with_copies(items), count, call)

    return each_meaning(context.meaning(source, names), call, drawn)


FUNCTIONS = (
    Function(
        "count", "count(5d10 >= 8)", "how many dice pass a test", _count_or_keep, check=_check_test
    ),
    Function(
        "keep", "keep(5d6 >= 5)", "the dice that pass a test", _count_or_keep, check=_check_test
    ),
    Function("pairs", "pairs(3d6 > 2d6)", "how many pairs pass a test", _pairs, check=_check_test),
    Function("cancel", "cancel(4d6, 3d6)", "the dice that others do not cancel", _of_pools, 2, 2),
    Function("sets", "sets(5d6)", "the size of each set of matching dice", _of_pools),
    Function("matched", "matched(5d6)", "the dice that match another", _of_pools),
    Function("distinct", "distinct(5d6)", "one die of each face", _of_pools),
    Function("size", "size(3d6!)", "how many dice there are", _size, wording="count them"),
    Function("draw", "draw(1..10, 3)", "cards that are not put back", _draw, most=2, last_name="n"),
)
