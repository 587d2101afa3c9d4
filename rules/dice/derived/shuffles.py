"""The order in which cards were drawn. Whichever they are, each order is as likely as the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import cast, final

from ..bounds import UNKNOWN, Bounds, Number
from ..budget import spend
from ..distribution import Distribution, certain, tally
from ..graph import Join, Node, Pick, Read, Term
from ..operations import Outcome
from ..tails import Depth
from .makings import IN_ORDER, NO_CARD, Deal

Users = Mapping[Node, Sequence[Node | None]]
"""The nodes that use each node. None stands for whoever asks the question."""

_Order = tuple[Outcome, ...]


@final
@dataclass(frozen=True, slots=True)
class Shuffle:
    """The first `places` cards of a pool. The inputs are the listed faces of each of its terms."""

    places: int

    def distribution(self, inputs: Sequence[Outcome], depth: Depth) -> Distribution[_Order]:
        if Bounds in map(type, inputs):
            return certain((UNKNOWN,) * self.places)
        orders: list[_Order] = [()]
        for faces in cast("Sequence[Sequence[Outcome]]", inputs):
            own = _orders(Counter(faces))
            spend(5 * len(orders) * len(own))
            orders = [start + rest for start in orders for rest in own]
        padding = (NO_CARD,) * self.places
        return tally((((order + padding)[: self.places], 1) for order in orders), len(orders))


def _orders(cards: Counter[Outcome]) -> list[_Order]:
    """Every different order of `cards`.

    >>> _orders(Counter([1, 1, 2]))
    [(1, 1, 2), (1, 2, 1), (2, 1, 1)]
    """
    orders: list[_Order] = [()]
    for length in range(cards.total()):
        spend(len(orders) * len(cards) * (8 + length))
        orders = [(*o, card) for o in orders for card, n in cards.items() if o.count(card) < n]
    return orders


def with_alike_cards_merged(term: Term, deal: Deal, users: Users) -> Deal:
    """`deal`, with one face for all the cards that read alike, if it is only read as text.

    To ask whether a kit of three tools mentions "Rope", a hundred tools are only two kinds.
    """
    reads = [each for each in users[term] if isinstance(each, Read) and each.feature == IN_ORDER]
    picks = [each for read in reads for each in users[read]]
    by_place = [each for each in picks if isinstance(each, Pick) and each.inputs[0] in reads]
    if len(reads) < len(users[term]) or len(by_place) < len(picks):
        return deal
    spend(20 * len(deal.faces) * len(picks))

    def reading(pick: Pick, face: Number) -> Hashable:
        row = pick.inputs[1 + pick.keys.position(face)]
        sieves = [each.sieve for each in users[pick] if isinstance(each, Join) and each.sieve]
        is_sifted = isinstance(row, str) and len(sieves) == len(users[pick])
        return tuple(sieve.sifted(str(row)) for sieve in sieves) if is_sifted else row

    firsts: dict[Hashable, Number] = {}
    copies: Counter[Number] = Counter()
    for face, number in zip(deal.faces, deal.copies, strict=True):
        copies[firsts.setdefault(tuple(reading(pick, face) for pick in by_place), face)] += number
    return replace(deal, faces=tuple(copies), copies=tuple(copies.values()), labels=())
