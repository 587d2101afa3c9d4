"""Looking at the single dice of whatever a formula stands for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from ..dice.budget import spend
from ..dice.graph import LOOSE, Fail, Node, Read, Shape, Term, Value, choose, kind_of
from ..dice.tables.sifting import compare
from ..model.names import folded
from ..syntax.tree import Excerpt, Formula, Operation
from .card_slips import warn_of_missing_card
from .cards import Cards, joined_pools, matching
from .context import Context
from .individuals import Individual
from .meanings import (
    NO_DICE,
    Compound,
    Either,
    Meaning,
    NumberRange,
    OpenList,
    Pool,
    Tags,
    as_value,
    listed,
    one_of,
    possible_texts,
)
from .mechanics import result_of
from .picks import Picked
from .texts import as_read, in_words

Action = Callable[[Pool], Meaning]


@dataclass(kw_only=True)
class PoolWithTotal(Pool):
    """A pool whose sum is given separately, so that its dice are needed only for other features."""

    total: Value

    def read(self, feature: str, settings: Sequence[Value], at: Excerpt) -> Value:
        return self.total if feature == "sum" else super().read(feature, settings, at)


def no_faces(use: Formula) -> Read:
    """The faces of a pool with no dice."""
    return Read((), use.at, (Term(NO_DICE, None, LOOSE),), "faces")


def each_meaning(meaning: Meaning, use: Formula, action: Callable[[Meaning], Meaning]) -> Meaning:
    """`action` on `meaning`, or on each meaning that a roll may choose."""
    match meaning := result_of(meaning, use):
        case Fail():
            return meaning
        case Either(condition, then, otherwise):
            first, second = (each_meaning(each, use, action) for each in (then, otherwise))
            return one_of(condition, first, second, use.at)
        case Picked():
            return meaning.each(lambda option: each_meaning(option, use, action), use)
    return action(meaning)


def each_pool(
    meaning: Meaning, use: Formula, action: Action, *, takes_totals: bool = False
) -> Meaning:
    """`action` on the pool that `meaning` is, or on each pool that a roll may choose.

    A fixed number is a pool of one die. So is a total such as `d8 + 1`, if this `takes_totals`.
    """

    def on_one(one: Meaning) -> Meaning:
        if isinstance(one, Pool):
            return action(one)
        if isinstance(one, tuple):
            return _on_joined_pool(one, use, action)
        value = as_value(one, use)
        if kind_of(value) == "text":
            raise use.at.mistake("This is text, and dice are needed here.")
        if isinstance(value, Node) and not takes_totals:
            raise use.at.mistake(
                "This looks at single dice, but is given a total. Give it the dice alone, "
                'as in "highest(2d6) + 1", or mix dice with "pool(d8, 2d6)".'
            )
        return action(Pool((Term((1, value), use.at, LOOSE),)))

    return each_meaning(meaning, use, on_one)


def as_one_pool(meanings: Sequence[Meaning], use: Formula) -> Meaning:
    """The dice of all these together. A roll may decide which of several pools that is."""
    return _on_joined_pool(meanings, use, lambda pool: pool)


def _on_joined_pool(meanings: Sequence[Meaning], use: Formula, action: Action) -> Meaning:
    """`action` on one pool of the dice of all these."""

    def joined(pools: tuple[Pool, ...], rest: Sequence[Meaning]) -> Meaning:
        spend(20 + len(meanings))
        found = list(pools)
        for at, each in enumerate(rest):  # no recursion for plain items, since a list may be long
            if isinstance(each, Pool):
                found.append(each)
            elif isinstance(each, Value) and kind_of(each) != "text" and type(each) is not Fail:
                found.append(Pool((Term((1, each), use.at, LOOSE),)))
            else:
                later = rest[at + 1 :]
                break
        else:
            return action(
                joined_pools(found, use) if found else Pool((Term((0, 1), use.at, Shape()),))
            )
        return each_pool(each, use, lambda pool: joined((*found, pool), later), takes_totals=True)

    return joined((), meanings)


def read_pool(meaning: Meaning, feature: str, settings: Sequence[Value], use: Formula) -> Meaning:
    """A feature, such as "highest", of the pool that `meaning` is."""
    if "text" in map(kind_of, settings):
        raise use.at.mistake("Dice show numbers, so they cannot be compared with text.")
    return each_pool(meaning, use, lambda pool: pool.read(feature, settings, use.at))


def membership(context: Context, sought: Meaning, container: Meaning, use: Operation) -> Meaning:
    """`sought in container`, where that is a range, a list, a pool or a text."""

    def within(each: Meaning) -> Meaning:
        return each if isinstance(each, Fail) else membership(context, sought, each, use)

    left, right = use.operands
    if isinstance(container, OpenList):
        return container.has(as_read(sought, left), use)
    if isinstance(cards := result_of(container, right), Cards):
        warn_of_missing_card(context, cards, left)
        return cards.read("contains", cards.codes_of([as_read(sought, left)], use), use.at)
    if isinstance(container, Picked):
        return container.each(within, use)
    if isinstance(container, Either):
        return one_of(
            container.condition, within(container.then), within(container.otherwise), use.at
        )
    value = as_read(sought, left)
    if kind_of(value) != "text":
        value = as_value(sought, left)
    elif _is_text(container, right):
        return compare("mentions", in_words(context, container, right), value, origin=use.at)
    if isinstance(container, Tags):
        tags = set(map(folded, container))
        container += tuple(text for text in possible_texts(value) if folded(text) in tags)
    if comparison := comparison_for(container, right):
        if isinstance(value, str) and any(isinstance(each, Node) for each in comparison[1]):
            # Compare with one item at a time, since only then can a rolled text use a sieve.
            found, *others = matching(comparison[1], value, use)
            return reduce(lambda a, b: choose(a, True, b, use.at), others, found)
        return compare(comparison[0], value, *comparison[1], origin=use.at)
    if isinstance(container, str | int | Fraction):
        raise use.at.mistake('"in" needs dice, a range or a list. For one value, write "==".')
    return read_pool(container, "contains", [value], use)


def _is_text(meaning: Meaning, use: Formula) -> bool:
    while isinstance(meaning, Compound) and not isinstance(meaning, Individual):
        meaning = meaning.whole(use)
    return isinstance(meaning, Value) and kind_of(meaning) == "text"


def comparison_for(container: Meaning, use: Formula) -> tuple[str, list[Value]] | None:
    """The operation that `in container` is, and its other operands. None for a pool."""
    if isinstance(container, NumberRange) and container.step is None:
        return "between", [container.first, container.last]
    items = listed(container, use.at)
    return None if items is None else ("among", [as_read(item, use) for item in items])
