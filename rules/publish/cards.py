"""Which cards some names stand for, such as those given to `srdgen pdf`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..book.blocks import deck_name
from ..model.collection import Collection, Entry, find_collection
from ..model.game import Game
from ..model.languages import alphabetical
from ..problems import Mistake

Card = tuple[Collection, Entry]


class Deck(NamedTuple):
    name: str  # of its file
    title: str
    cards: Sequence[Card]


def deck_of(game: Game, names: Sequence[str]) -> Deck:
    """With no names, every creature. An entry that is named twice gets two cards."""
    if not names:
        return Deck("cards", "", _all_of(game, game.creatures))
    cards = [card for name in names for card in cards_named(game, name)]
    collection, entry = cards[0]
    if any(owner is not collection for owner, _ in cards):
        return Deck("cards", "", cards)
    name = entry.slug if len(cards) == 1 else deck_name(collection.folder)
    return Deck(name, collection.title, cards)


def cards_named(game: Game, name: str) -> list[Card]:
    """The cards for "Ember", "spells/Ember", "spells" or "spells-cards.pdf", if there are any."""
    found = [(each, entry) for each in game.collections.values() if (entry := each.find(name))]
    start, _, rest = name.partition("/")
    collection = find_collection(
        game.collections, start.removesuffix(".pdf").removesuffix("-cards")
    )
    if not found and collection is not None:
        if not rest and not collection.published:
            raise Mistake(f"This game has no {collection.plural} to print. Add some in data/.")
        if not rest:
            return _all_of(game, collection)
        found = [(collection, collection.entry(rest))]
    published = [(owner, entry) for owner, entry in found if entry.published]
    if found and not published:
        raise Mistake(f'"{name}" has no card, since it has "published: false".')
    if len(published) > 1:
        ways = " or ".join(f'"{owner.name}/{entry.name}"' for owner, entry in published)
        raise Mistake(f'More than one entry is called "{name}". Write {ways}.')
    return published


def _all_of(game: Game, collection: Collection) -> list[Card]:
    language = game.settings.language
    entries = sorted(collection.published, key=lambda entry: alphabetical(entry.name, language))
    return [(collection, entry) for entry in entries]
