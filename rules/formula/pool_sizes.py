"""The most dice that a pool can have, for a text that must have a place for each."""

from __future__ import annotations

from collections.abc import Sequence

from ..dice.bounds import Number
from ..dice.budget import TooMuchWork
from ..dice.derived.makings import Deal, Derived, Each, pools_of
from ..dice.graph import Apply, Listed, Node, Term, Value
from ..dice.questions import settle, unrolling
from ..problems import Mistake

MOST_UNCOUNTED = 40
"""How many cards a text names, where it is not plain how many there can be."""


def most_dice(terms: Sequence[Term]) -> int | None:
    """How many dice these can have at most, if that is plain to see."""
    total = 0
    for term in terms:
        if isinstance(term.shape, Derived | Each):
            most = most_dice(pools_of(term)[0])
        else:
            most = None if term.explodes or isinstance(term, Listed) else most_of(term.inputs[0])
        if most is None and isinstance(deal := term.shape, Deal) and not deal.puts_back:
            most = sum(deal.copies) if sum(deal.copies) <= MOST_UNCOUNTED else None
        if most is None:
            return None
        total += most
    return total


def most_of(count: Value) -> int | None:
    """The most that a count can be. None if it has no limit, or one that depends on an input."""
    if not isinstance(count, Node):
        return max(0, int(count)) if isinstance(count, Number) else None
    if isinstance(count, Apply) and count.operation == "min":
        return min((each for each in map(most_of, count.inputs) if each is not None), default=None)
    try:
        most = settle(*unrolling(count), 0)[0].hull().high
    except TooMuchWork:
        raise
    except Mistake:
        return None
    return None if isinstance(most, float) else most_of(most)
