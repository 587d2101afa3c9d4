"""Pools of things that are not numbers: text faces, cards, entries and a table's rows.

To the dice, each such thing is a number: a code that is made from its text. So the same word is
the same face wherever it comes from, and pools from different decks can be mixed and compared.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from ..dice.bounds import Number
from ..dice.budget import spend
from ..dice.derived.makings import IN_ORDER, NO_CARD, Deal
from ..dice.graph import (
    Choose,
    Fail,
    Pick,
    Term,
    Value,
    apply,
    choose,
    join,
    kind_of,
    pick,
)
from ..dice.rows import RowKeys
from ..dice.tables.sifting import compare
from ..dice.text import Template
from ..model.decks import Deck
from ..syntax.tree import Excerpt, Formula
from .context import Context
from .meanings import MAX_ITEMS, Compound, Meaning, Pool, fixed_number
from .picks import part_of, picked
from .pool_sizes import MOST_UNCOUNTED, most_dice
from .texts import SpeltNumber, as_read, in_words, with_commas

_FEATURES_WITHOUT_NUMBERS = ("size", "largest_set", "among", "contains", "faces", IN_ORDER)


class Drawable(ABC):
    """A meaning that `draw` can take cards from, although it is no list."""

    @abstractmethod
    def cards(self, use: Formula) -> Sequence[tuple[Meaning, int]]:
        """Each card, and how many of it there are."""


@dataclass(kw_only=True)
class Cards(Pool, Compound):
    """A pool whose dice are codes. `faces` has what each code stands for."""

    context: Context = field(repr=False)
    faces: Mapping[Number, Meaning]

    def like(self, terms: tuple[Term, ...]) -> Cards:
        return Cards(terms, context=self.context, faces=self.faces)

    def read(self, feature: str, settings: Sequence[Value], at: Excerpt) -> Value:
        if feature not in _FEATURES_WITHOUT_NUMBERS:
            raise at.mistake(
                'These are not all numbers. Count them, as in count(hand == "Ace"), or give '
                "each a number, as in sum(worth(card) for card in hand)."
            )
        return super().read(feature, settings, at)

    def whole(self, use: Formula) -> Meaning:
        """The one card, or else a text that lists the cards in the order that they were drawn."""
        if self.fixed_size == 1:
            return as_read(self._only_card(use), use)
        words = [in_words(self.context, face, use) for face in self.faces.values()]
        keys, show = RowKeys.of_numbers(list(self.faces)), self.context.show
        most = most_dice(self.terms)
        places = range(MOST_UNCOUNTED if most is None else most)
        spend(len(places) * (100 + 5 * len(words)))
        cards = [
            pick(self.read(IN_ORDER, [place], use.at), words, keys, use.at) for place in places
        ]
        if self.fixed_size is not None:
            return with_commas(self.context, cards, use)
        [first, *others] = self.terms
        is_one_deal = isinstance(first.shape, Deal) and not others
        size = first.inputs[0] if is_one_deal else self.size(use.at)
        slots = []
        for place, card in enumerate(cards if most is not None else [*cards, "…"]):
            around = (", " if place else "", "")
            slot = join(Template(around, around, show), [card], use.at)
            slots.append(choose(apply(">", size, place), slot, "", use.at))
        around_all = ("",) * (len(slots) + 1)
        return join(Template(around_all, around_all, show), slots, use.at)

    def part(self, name: str, use: Formula) -> Meaning:
        if self.fixed_size != 1:
            raise use.at.mistake(
                f'This is several cards, so it has no ".{name}". '
                f'Go through them, as in "sum(card.{name} for card in …)".'
            )
        return part_of(self._only_card(use), name, use)

    def _only_card(self, use: Formula) -> Meaning:
        keys = RowKeys.of_numbers(list(self.faces))
        return picked(super().read("sum", (), use.at), list(self.faces.values()), use, keys)

    def codes_of(self, sought: Sequence[Value], use: Formula) -> list[Value]:
        """The codes of the faces that read as any of `sought`. Rolls may decide which do."""
        spend(10 * len(self.faces) * len(sought))
        codes = []
        for code, face in self.faces.items():
            reading = as_read(face, use)
            codes += [
                choose(_reads_as(reading, each, use), code, NO_CARD, use.at) for each in sought
            ]
        return [code for code in codes if code != NO_CARD]


def matching(items: Sequence[Meaning], sought: Value, use: Formula) -> list[Value]:
    """Whether each item of a list reads as `sought`."""
    return [_reads_as(as_read(item, use), sought, use) for item in items]


def _reads_as(reading: Value, sought: Value, use: Formula) -> Value:
    """Whether the two are equal. Text and a number never are."""
    is_comparable = (kind_of(reading) == "text") == (kind_of(sought) == "text")
    return is_comparable and compare("==", reading, sought, origin=use.at)


def deck_cards(context: Context, deck: Deck) -> tuple[Meaning, ...]:
    """A deck is the list of all its cards."""
    cards: list[Meaning] = []
    for card, formula in deck.copies.items():
        copies = fixed_number(context.fixed(formula), formula, "The number of a card")
        if copies < 0 or copies.denominator != 1:
            raise formula.at.mistake("The number of a card must be a whole number, 0 or more.")
        if len(cards) + copies > MAX_ITEMS:
            raise formula.at.mistake(f"This deck is over the limit of {MAX_ITEMS:,} cards.")
        cards += [card] * int(copies)
    spend(len(cards))
    return tuple(cards)


def with_copies(items: Sequence[Meaning]) -> list[tuple[Meaning, int]]:
    """Each item of a deck, and how many times it comes in a row."""
    spend(2 * len(items))
    runs = (list(run) for _, run in groupby(items, key=id))
    return [(run[0], len(run)) for run in runs]


class _Card(NamedTuple):
    face: Meaning
    label: str


def dealt(
    context: Context,
    cards: Sequence[tuple[Meaning, int]],
    count: Value,
    use: Formula,
    *,
    puts_back: bool = False,
) -> Pool:
    """A pool of `count` of these cards, each of which is given with its number of copies.

    If they are all numbers it is a plain `Pool`, and otherwise `Cards`.
    """
    spend(40 * len(cards))
    found: dict[Number, _Card] = {}
    copies: dict[Number, int] = {}
    for position, (card, number) in enumerate(cards, 1):
        face = card.number if isinstance(card, SpeltNumber) else card
        reading = as_read(face, use)
        label = str(reading) if isinstance(reading, Number | str) else f"#{position}"
        is_plain = isinstance(face, Number | str)
        code = face + 0 if isinstance(face, Number) else code_of(label)
        # A row gets a code of its own if its text is still to be rolled, or if another row has the
        # same text, since their other columns may differ.
        if not isinstance(reading, Number | str) or (code in found and not is_plain):
            code = code_of(f"{use.at.source} {use.at.start} {position}")
        found.setdefault(code, _Card(face, label))
        copies[code] = copies.get(code, 0) + number
    if not (copies := {code: number for code, number in copies.items() if number}):
        raise use.at.mistake("There is nothing here to draw from.")
    is_numbers = all(isinstance(found[code].face, Number) for code in copies)
    labels = () if is_numbers else tuple(found[code].label for code in copies)
    deal = Deal((), tuple(copies), tuple(copies.values()), labels, puts_back)
    if kind_of(count) == "text":
        raise use.at.mistake("This needs a number of cards, and is given text.")
    if isinstance(count, Number):
        deal.checked(count)
    terms = (Term((count,), use.at, deal),)
    if is_numbers:
        return Pool(terms)
    return Cards(terms, context=context, faces={code: found[code].face for code in copies})


def code_of(text: str) -> int:
    """The number for a text. It is above any likely card, and clashes by a 1 in 2**63 chance."""
    from hashlib import blake2b  # not at the top, so that other commands start no slower

    digest = blake2b(text.encode("utf-8", "surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest) | 1 << 63


def with_codes(value: Value, faces: dict[Number, Meaning]) -> Value | None:
    """`value` with a code in place of each text that it can be. These are added to `faces`.

    None if its texts cannot be listed, as when a roll puts one together.
    """
    spend(20)
    if isinstance(value, Choose | Pick):
        key, *branches = value.inputs
        codes = [code for each in branches if (code := with_codes(each, faces)) is not None]
        is_listed = len(codes) == len(branches)
        return replace(value, inputs=(key, *codes), kind="number") if is_listed else None
    if isinstance(value, Number | str):
        faces[code := code_of(value) if isinstance(value, str) else value + 0] = value
        return code
    return value if isinstance(value, Fail) else None


def joined_pools(pools: Sequence[Pool], use: Formula) -> Pool:
    """One pool of the dice of all these."""
    terms = tuple(term for pool in pools for term in pool.terms)
    if not (cards := [pool for pool in pools if isinstance(pool, Cards)]):
        return Pool(terms)
    check_alike(pools, use)
    faces = {code: face for pool in cards for code, face in pool.faces.items()}
    return Cards(terms, context=cards[0].context, faces=faces)


def check_alike(pools: Sequence[Pool], use: Formula) -> None:
    """Refuse to use a pool of cards together with one of numbers."""
    if len({isinstance(pool, Cards) for pool in pools if pool.fixed_size != 0}) > 1:
        raise use.at.mistake(
            "One of these pools is numbers and another is not, so they cannot be used together. "
            'Give each of the others a number, as in "pool(worth(card) for card in hand)".'
        )
