"""Features of pools that are made from dice, from cards and from each other."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from ...problems import Mistake
from ..bounds import UNKNOWN, Bound, Bounds, Number, plus
from ..budget import TooMuchWork, spend
from ..cache import remember
from ..combine import each_combination
from ..distribution import Distribution, certain
from ..operations import Amount
from ..pools.feature_base import Measurement, MoreDice, SomeFeature
from ..pools.features import Faces, measure
from ..pools.joint_sweep import joint_sweep
from ..pools.prepared import PreparedPool
from ..pools.stages import (
    FILTERS,
    DeckSupply,
    FaceTest,
    Filter,
    LikeDiceSupply,
    Pairs,
    Parts,
    Passing,
    Ranks,
)
from ..pools.terms import Dice, prepared, read_pool
from ..tails import Depth, extra_rolls
from .remade_features import Collected, SetsTotal

Joint = Distribution[tuple[Measurement, ...]]


class Cards(NamedTuple):
    """Some cards that are `drawn` from a `deck`, which has each face and its number of copies."""

    deck: tuple[tuple[Number, int], ...]
    drawn: int


class Selection(NamedTuple):
    """A rule for which dice to keep: "keep" or "pairs" with its `test`, or one of `FILTERS`."""

    operation: str
    test: FaceTest


@dataclass(frozen=True, eq=False)
class Made:
    """A term whose values are all known. Two that are alike are still two rolls.

    A `Selection` keeps some of the dice of `ours`, which may depend on those of `theirs`.
    """

    what: Dice | Cards | Selection
    ours: tuple[Made, ...] = ()
    theirs: tuple[Made, ...] = ()

    @property
    def is_known(self) -> bool:
        """Whether it is a whole deck, as a pool whose faces are listed is."""
        cards = self.what
        return isinstance(cards, Cards) and cards.drawn == sum(copies for _, copies in cards.deck)


Reading = tuple[SomeFeature, tuple[Made, ...]]


def read_made(readings: Sequence[Reading], depth: Depth) -> Joint:
    """The distribution of the tuple of these features, each of its own pool."""
    if all(term.is_known for _, pool in readings for term in pool):
        return certain(tuple(_of_known_faces(*reading) for reading in readings))
    pool = readings[0][1]
    thrown = [each.what for each in pool if isinstance(each.what, Dice)]
    features = [feature for feature, _ in readings]
    is_one_throw = len(set(pool)) == len(thrown) == len(pool)
    # Only the sweep can bound what the sets of dice in a tail come to.
    needs_sweep = any(dice.has_tail for dice in thrown) and any(
        isinstance(feature, Collected | SetsTotal) for feature in features
    )
    if is_one_throw and not needs_sweep and all(each == pool for _, each in readings):
        return read_thrown(thrown, features, depth)
    terms: dict[Made, int] = {}

    def numbered(pool: Sequence[Made]) -> tuple[int, ...]:
        for term in pool:
            if term not in terms:
                numbered(term.ours + term.theirs)
                terms[term] = len(terms)
        return tuple(terms[term] for term in pool)

    key: list[Hashable] = [(feature, numbered(pool)) for feature, pool in readings]
    key += [(term.what, numbered(term.ours), numbered(term.theirs)) for term in terms]
    dice = {term: term.what for term in terms if isinstance(term.what, Dice)}
    key.append(depth if any(each.explodes for each in dice.values()) else None)

    def swept(cases: tuple[PreparedPool, ...]) -> Joint:
        return _SweepBuilder(dict(zip(dice, cases, strict=True)), depth).read(readings)

    def compute() -> Joint:
        cases = [prepared(each, depth) for each in dice.values()]
        return each_combination(lambda *each: each, cases).bind(swept)

    return remember(tuple(key), compute, Distribution.size)


def _of_known_faces(feature: SomeFeature, pool: Sequence[Made]) -> Measurement:
    decks = (cast(Cards, term.what).deck for term in pool)
    faces = [face for deck in decks for face, copies in deck for _ in range(copies)]
    spend(150)
    return measure(feature, faces) if faces or not feature.cuts else 0


def read_thrown(dice: Sequence[Dice], features: Sequence[SomeFeature], depth: Depth) -> Joint:
    """As `read_pool`, but each outcome is a tuple, even of one feature."""
    if not (pool := tuple(each for each in dice if each.number)):
        return certain(tuple(0 if each.cuts else measure(each) for each in features))
    found = read_pool(pool, tuple(features), depth)
    return cast(Joint, found) if len(features) > 1 else found.map(lambda value: (value,))


class _SweepBuilder:
    """Turns terms into the supplies and stages of a joint sweep, and runs it.

    The sweep leaves out the rolls that reach a tail. They are put back as one outcome, with bounds.
    """

    def __init__(self, thrown: dict[Made, PreparedPool], depth: Depth) -> None:
        self._thrown, self._depth = thrown, depth
        self._parts: dict[Made, Parts] = {}
        self._dice: list[Distribution[Amount]] = []
        self._count_scales: dict[Made, Bound] = {}

    def read(self, readings: Sequence[Reading]) -> Joint:
        weights, total = joint_sweep([(feature, self._pool(pool)) for feature, pool in readings])
        if missing := total - sum(weights.values()):
            weights[tuple(self._in_a_tail(*reading) for reading in readings)] = missing
        return Distribution(weights, total)

    def _pool(self, pool: Sequence[Made]) -> Parts:
        for term in pool:
            if term not in self._parts:
                self._parts[term] = self._term(term)
        return tuple(part for term in pool for part in self._parts[term])

    def _term(self, term: Made) -> Parts:
        what = term.what
        if isinstance(what, Dice):
            pool = self._thrown[term]
            self._count_scales[term] = pool.fixed_count
            supplies = tuple(self._supplies(term, pool))
            return (Ranks(supplies, pool.cuts),) if pool.cuts else supplies
        if isinstance(what, Cards):
            self._dice += [certain(face) for face, _ in what.deck] if self._thrown else []
            self._count_scales[term] = what.drawn
            return (DeckSupply(dict(what.deck), what.drawn),)
        ours, theirs = self._pool(term.ours), self._pool(term.theirs)
        self._count_scales[term] = self._count_scale(term.ours)
        if what.operation == "keep":
            return (Passing(ours, theirs, what.test),)
        if what.operation == "pairs":
            return (Pairs(ours, theirs, what.test.comparison),)
        return (Filter(ours, theirs, FILTERS[what.operation]),)

    def _supplies(self, term: Made, pool: PreparedPool) -> Iterator[LikeDiceSupply]:
        for die, count in pool.dice or ((certain(0), 0),):
            yield self._supply(die, certain(count))
        for stop, again, chance, runs in pool.explosions:
            extra = extra_rolls(runs, chance, 1, self._depth.bits)
            [tail] = extra.inexact
            self._count_scales[term] = plus(self._count_scales[term], plus(runs, tail.moment_scale))
            yield self._supply(stop, certain(runs))
            yield self._supply(again, extra)

    def _supply(self, die: Distribution[Amount], count: Distribution[Amount]) -> LikeDiceSupply:
        self._dice.append(die)
        counts = {int(number): weight for number, weight in count.numbers.items()}
        return LikeDiceSupply(die.numbers, die.total, counts, count.total)

    def _count_scale(self, pool: Sequence[Made]) -> Bound:
        scale: Bound = 0
        for term in pool:
            scale = plus(scale, self._count_scales[term])
        return scale

    def _in_a_tail(self, feature: SomeFeature, pool: Sequence[Made]) -> Measurement:
        """Bounds on a feature, for the rolls that reach a tail.

        A derived pool has no more dice than its source, which bounds the feature's average.
        """
        if type(feature) is Faces:
            return UNKNOWN
        more = MoreDice(
            self._dice,
            self._count_scale(pool),
            has_other_explosions=False,
            keeps_added_dice=False,
            gain=0,
        )
        try:
            found = feature.with_more_dice(0, more)
        except TooMuchWork:
            raise
        except Mistake:  # it has tried a face that the pool may never have
            return UNKNOWN
        return found if isinstance(found, Bounds) else UNKNOWN
