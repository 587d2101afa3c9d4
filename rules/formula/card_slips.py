"""Warnings about comparisons with cards that can never hold."""

from __future__ import annotations

from collections.abc import Sequence

from ..dice.graph import Node
from ..problems import suggest
from ..syntax.tree import Formula, Literal, items_or_self
from .cards import Cards
from .context import Context
from .meanings import Meaning
from .texts import as_read


def warn_of_missing_card(context: Context, pool: Cards, sought: Formula) -> None:
    """Warn of a card that the pool cannot hold, since a misspelt one would just never match."""
    readings = [as_read(face, sought) for face in pool.faces.values()]
    if any(isinstance(each, Node) for each in readings):
        return
    for each in items_or_self(sought):
        if isinstance(each, Literal) and each.value not in readings:
            advice = suggest(str(each.value), [text for text in readings if isinstance(text, str)])
            context.warn(each, f"None of these can be {each.at.text}.{advice}")


def warn_of_card_slips(
    context: Context, meanings: Sequence[Meaning], operands: Sequence[Formula]
) -> None:
    """Warn of `hand == "Ace"`, which compares the whole hand, and so is false of two cards."""
    (pool, other), (written, sought) = meanings, operands
    if isinstance(pool, Cards) and isinstance(sought, Literal) and isinstance(other, str):
        hand, card = written.at.text, sought.at.text
        if pool.fixed_size == 1:
            warn_of_missing_card(context, pool, sought)
        elif pool.fixed_size and "," not in other:
            advice = f"Write {card} in {hand}, or count({hand} == {card})."
            context.warn(sought, f"This compares all of {hand} with one card. {advice}")
