"""What one name of a repeating mechanic's state holds: a number, a truth, text, dice or cards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ..dice.bounds import Number
from ..dice.graph import Fail, Kind, Listed, Node, Read, Shape, Value, kind_of
from ..syntax.tree import Formula
from .cards import Cards
from .context import Context
from .meanings import Either, Meaning, Pool, as_value
from .mechanics import result_of
from .picks import Picked
from .pools import PoolWithTotal, as_one_pool, each_pool, no_faces
from .texts import as_read


@dataclass(frozen=True)
class Held:
    """The type of one name of the state. `kind` is what it is as one value: text, for cards.

    A pool takes two variables: its faces, and that one value. So its dice are followed from round
    to round only if something looks at them.
    """

    kind: Kind
    is_pool: bool = False
    codes: frozenset[Number] = frozenset()
    cards: Mapping[Number, Meaning] = field(default_factory=dict, compare=False)  # by their codes

    @staticmethod
    def at_first(start: Meaning, use: Formula) -> Held:
        """A first guess, from the name's `start`.

        A fixed number is taken for a pool, since `0` may be an empty one, until `widened` shows
        not.
        """
        options = list(options_of(start, use))
        if all(type(each) in (int, Fraction) or isinstance(each, Pool) for each in options):
            return Held("number", is_pool=True).with_cards(options)
        return Held(kind_of(as_value(start, use)))

    def with_cards(self, options: Sequence[Meaning]) -> Held:
        """This, able also to hold any cards among `options`."""
        cards = dict(self.cards)
        for each in options:
            if isinstance(each, Cards):
                cards |= each.faces
        return Held("text", True, frozenset(cards), cards) if cards else self

    def widened(self, name: str, start: Meaning, following: Meaning, use: Formula) -> Held:
        """What the name must hold, to take both its `start` and the `following` value."""
        options = list(options_of(following, use))
        every = [*options_of(start, use), *options]
        pools = [each for each in every if not isinstance(each, Value | HeldPool | HeldCards)]
        is_held = any(
            isinstance(each, HeldPool | HeldCards) and each.name != name for each in every
        )
        is_one_card = all(isinstance(each, Cards) and each.fixed_size == 1 for each in pools)
        are_pools = not any(isinstance(each, Node | str) for each in options)
        if self.is_pool and are_pools and (is_held or not is_one_card):
            return self.with_cards(options)
        first = kind_of(as_value(start, use))
        kind = kind_of(as_value(following, use)) if options else first
        if (kind == "text") != (first == "text"):
            was, now = ("text", "a number") if first == "text" else ("a number", "text")
            raise use.at.mistake(
                f'"{name}" starts as {was}, but here it becomes {now}. Make them the same kind.'
            )
        return Held(kind if kind in (self.kind, "text") else "number")

    def variables(self, name: str) -> dict[str, Kind]:
        """The kind of each variable that the name takes."""
        return {name: "number", whole_of(name): self.kind} if self.is_pool else {name: self.kind}

    def values(self, name: str, meaning: Meaning, use: Formula) -> dict[str, Value]:
        """What `meaning` puts in each of its variables."""
        if not self.is_pool:
            return {name: as_value(meaning, use)}
        whole = "" if self.kind == "text" and is_empty(meaning) else as_value(meaning, use)
        return {name: _faces(meaning, use), whole_of(name): whole}

    def meaning(
        self, context: Context, name: str, nodes: Mapping[str, Node], use: Formula
    ) -> Meaning:
        """What the name means, when its variables are among `nodes`."""
        if not self.is_pool:
            return nodes[name]
        readings = {code: as_read(card, use) for code, card in self.cards.items()}
        labels = {code: str(text) for code, text in readings.items() if not isinstance(text, Node)}
        terms, whole = (Listed((nodes[name],), None, Shape(), labels),), nodes[whole_of(name)]
        if self.kind == "text":
            return HeldCards(terms, context=context, faces=self.cards, name=name, text=whole)
        return HeldPool(terms, name=name, total=whole)


@dataclass(kw_only=True)
class HeldPool(PoolWithTotal):
    """The dice that a `name` of the state holds."""

    name: str


@dataclass(kw_only=True)
class HeldCards(Cards):
    """The cards that a `name` of the state holds, and the `text` that lists them."""

    name: str
    text: Value

    def whole(self, use: Formula) -> Meaning:
        return self.text


def to_hold(meaning: Meaning, use: Formula) -> Meaning:
    """A mechanic's roll is held as its result, and a list as a pool."""
    meaning = result_of(meaning, use)
    return as_one_pool(meaning, use) if isinstance(meaning, tuple) else meaning


def is_empty(meaning: Meaning) -> bool:
    """In a state, the number 0 is also a pool with no dice."""
    if isinstance(meaning, Pool):
        return meaning.fixed_size == 0
    return type(meaning) is int and meaning == 0


def whole_of(name: str) -> str:
    """The variable for a pool as one value. Its space keeps it apart from every user's name."""
    return f"{name} whole"


def options_of(meaning: Meaning, use: Formula) -> Iterator[Meaning]:
    """Each meaning that a roll may choose."""
    match meaning := result_of(meaning, use):
        case Either(_, then, otherwise):
            yield from options_of(then, use)
            yield from options_of(otherwise, use)
        case Picked():
            yield from (each for option in meaning.options for each in options_of(option, use))
        case _ if not isinstance(meaning, Fail):
            yield meaning


def _faces(meaning: Meaning, use: Formula) -> Value:
    def read(pool: Pool) -> Meaning:
        if pool.fixed_faces == [0] or is_empty(pool):
            return no_faces(use)
        return Read((), use.at, pool.terms, "faces")

    return as_value(each_pool(meaning, use, read, takes_totals=True), use)
