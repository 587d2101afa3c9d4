"""The `decks` section: each card and its number, or a plain list of cards."""

from __future__ import annotations

import re
from collections import Counter
from fractions import Fraction

from ..model.decks import Card, Deck
from ..syntax.tree import Excerpt, Formula, Literal
from .reader import Pair, Reader
from .tree import Pairs, is_empty

_NUMBER = re.compile(r"[-+]?[0-9]{1,15}(?:\.[0-9]{1,15})?")


def read_deck(reader: Reader, pair: Pair) -> Deck:
    name, node = pair
    what = f'the deck "{name.value}"'
    copies: dict[Card, Formula] = {}
    if isinstance(node, Pairs):
        cards = reader.distinct(reader.pairs(node, what), what, lambda text: repr(_card(text)))
        for card, number in cards:
            if is_empty(number):
                copies[_card(card.value)] = Literal(Excerpt.whole("1", card.place), 1)
            else:
                copies[_card(card.value)] = reader.formula(number, f'the number of "{card.value}"')
    else:
        for face, count in Counter(_card(each.value) for each in reader.words(node, what)).items():
            copies[face] = Literal(Excerpt.whole(str(count), name.place), count)
    if not copies:
        message = f'The deck "{name.value}" has no cards. Write them as {{land: 24, other: 36}}.'
        reader.error(message, name.place)
    return Deck(name.value, copies, name.place)


def _card(text: str) -> Card:
    """A card is a number if it is written as one, and otherwise text.

    >>> _card("+1"), _card("−2"), _card("Ace")
    (1, -2, 'Ace')
    """
    if not _NUMBER.fullmatch(typed := text.strip().replace("−", "-").replace("–", "-")):
        return text.strip()
    number = Fraction(typed)
    return number.numerator if number.denominator == 1 else number
