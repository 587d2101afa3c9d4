"""Pools as a sweep sees them: from the highest face down, some number of dice show each.

A *supply* of dice or cards decides how many of its own show the face. A *stage* turns those
numbers into the number for a derived pool. If three dice of `a` show a face and one of `b` does,
two of `cancel(a, b)` do.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import NamedTuple, TypeAlias

from ..bounds import Number
from ..operations import COMPARISONS, Amount, Outcome, Truth, negation
from .cuts import Cut, kept_ranks

Parts: TypeAlias = tuple["Supply | Stage", ...]
"""A pool: all the dice of these."""

FILTERS: dict[str, Callable[[int, int], int]] = {
    "cancel": lambda ours, theirs: max(0, ours - theirs),
    "in": lambda ours, theirs: ours if theirs else 0,
    "not in": lambda ours, theirs: 0 if theirs else ours,
    "matched": lambda ours, _: ours if ours > 1 else 0,
    "distinct": lambda ours, _: min(ours, 1),
}
"""How many dice of one face are kept, given how many of the first and second pools show it."""


@dataclass(eq=False)
class Supply(ABC):
    """Dice or cards that are rolled. `weights` has each face's weight on a die, or its copies."""

    weights: Mapping[Number, int]

    @abstractmethod
    def counts(self) -> Mapping[int, int]:
        """The weight of each number of dice that it can start with."""

    @abstractmethod
    def total(self) -> int:
        """The weight of all its rolls."""

    @abstractmethod
    def choices(self, left: int, here: int, lower: int) -> Iterable[tuple[int, int]]:
        """Each number of the `left` dice that can show this face, with its ways.

        `here` is the weight of the face, and `lower` that of all the faces below it.
        """

    @abstractmethod
    def rest(self, left: int, lower: int) -> int:
        """The ways for the `left` dice to show lower faces."""

    @property
    @abstractmethod
    def sizes(self) -> range: ...


@dataclass(eq=False)
class LikeDiceSupply(Supply):
    """Like dice, whose faces weigh `die_total` in all. Their number is a roll of `count_total`.

    Either total may be more than its listed weights. The rest is a tail, which is not swept.
    """

    die_total: int
    count_weights: Mapping[int, int]
    count_total: int = 1

    def counts(self) -> Mapping[int, int]:
        most = max(self.count_weights)
        return {n: ways * self.die_total ** (most - n) for n, ways in self.count_weights.items()}

    def total(self) -> int:
        return int(self.count_total * self.die_total ** max(self.count_weights))

    def choices(self, left: int, here: int, lower: int) -> Iterable[tuple[int, int]]:
        if not lower:
            yield left, here**left
            return
        ways = 1
        for shown in range(left + 1):
            yield shown, ways
            ways = ways * here * (left - shown) // (shown + 1)

    def rest(self, left: int, lower: int) -> int:
        return int(lower**left)

    @property
    def sizes(self) -> range:
        return range(min(self.count_weights), max(self.count_weights) + 1)


@dataclass(eq=False)
class DeckSupply(Supply):
    """Cards that are not put back. Dice that are already known are a deck that is all `drawn`."""

    drawn: int

    def counts(self) -> Mapping[int, int]:
        return {self.drawn: 1}

    def total(self) -> int:
        return comb(sum(self.weights.values()), self.drawn)

    def choices(self, left: int, here: int, lower: int) -> Iterable[tuple[int, int]]:
        return ((n, comb(here, n)) for n in range(max(0, left - lower), min(left, here) + 1))

    def rest(self, left: int, lower: int) -> int:
        return comb(lower, left)

    @property
    def sizes(self) -> range:
        return range(self.drawn, self.drawn + 1)


@dataclass(eq=False)
class Stage(ABC):
    """Some of the dice of `ours`, which may depend on those of `theirs`."""

    ours: Parts
    theirs: Parts

    @abstractmethod
    def step(self, state: int, verdict: bool, ours: int, theirs: int) -> tuple[int, int] | None:
        """The next state and the dice that it keeps of one face, or None if that cannot be."""

    def starts(self) -> Iterable[int]:
        return (0,)

    def verdict(self, face: Number) -> bool:
        """All that it needs to know of a face."""
        return True

    def needs(self, state: int) -> int:
        """How many more dice it must be given."""
        return 0

    @cached_property
    def sizes(self) -> range:
        return range(sizes_of(self.ours).stop)


def supplies_of(pool: Parts) -> list[Supply]:
    """Those that its dice can come from."""
    nested = ([part] if isinstance(part, Supply) else supplies_of(part.ours) for part in pool)
    return [supply for supplies in nested for supply in supplies]


def sizes_of(pool: Parts) -> range:
    """How many dice a pool can have."""
    sizes = [part.sizes for part in pool]
    return range(sum(each[0] for each in sizes), sum(each[-1] for each in sizes) + 1)


@dataclass(eq=False)
class Filter(Stage):
    """Keeps a number of each face that follows from how many show it: one of the `FILTERS`."""

    keeps: Callable[[int, int], int]

    def step(self, state: int, verdict: bool, ours: int, theirs: int) -> tuple[int, int]:
        return 0, self.keeps(ours, theirs)


class FaceTest(NamedTuple):
    """The test in `keep(p >= 5)`."""

    comparison: str
    targets: tuple[Outcome, ...]
    is_negated: bool

    def __call__(self, face: Amount) -> Truth:
        holds = COMPARISONS[self.comparison](face, *self.targets)
        return negation(holds) if self.is_negated else holds


@dataclass(eq=False)
class Passing(Stage):
    """Keeps the dice whose face passes a test."""

    test: FaceTest

    def verdict(self, face: Number) -> bool:
        return bool(self.test(face))

    def step(self, state: int, verdict: bool, ours: int, theirs: int) -> tuple[int, int]:
        return 0, ours if verdict else 0


class Pairs(Stage):
    """A die for each pair that passes. Only their number has a meaning.

    The state is how many more of our dice than of theirs are above this face. Those are waiting
    for partners, and beat them.
    """

    def __init__(self, ours: Parts, theirs: Parts, comparison: str) -> None:
        super().__init__(ours, theirs)
        self._passes = [COMPARISONS[comparison](ours, 0) is True for ours in (1, 0, -1)]

    def step(self, state: int, verdict: bool, ours: int, theirs: int) -> tuple[int, int]:
        won, lost = max(0, min(state, theirs)), max(0, min(-state, ours))
        tied = min(ours - lost, theirs - won)
        if_won, if_tied, if_lost = self._passes
        return state + ours - theirs, won * if_won + tied * if_tied + lost * if_lost


class Ranks(Stage):
    """The dice that some cuts keep. Its state is how many are still to skip, to keep and to follow.

    The lowest dice of a derived pool have no known ranks, since its size is a roll. So the sweep
    then starts from a guess at each size, and drops the rolls for which the guess is wrong.
    """

    def __init__(self, ours: Parts, cuts: tuple[Cut, ...]) -> None:
        super().__init__(ours, ())
        sizes = sizes_of(ours)
        self.guesses = len(sizes) > 1 and any(cut.kind not in ("kh", "dh") for cut in cuts)
        self._base = sizes.stop  # a state is its three numbers, as digits in this base
        self._ranks = {
            size: kept_ranks(cuts, size) if size else range(0)
            for size in (sizes if self.guesses else sizes[-1:])
        }
        self.sizes = range(
            len(kept_ranks(cuts, sizes[0])) if sizes[0] else 0, len(self._ranks[sizes[-1]]) + 1
        )

    def starts(self) -> Iterable[int]:
        for size, ranks in self._ranks.items():
            skip = ranks.start if ranks else 0
            yield self._state(skip, len(ranks), size - skip - len(ranks) if self.guesses else 0)

    def _state(self, skip: int, keep: int, follow: int) -> int:
        return (skip * self._base + keep) * self._base + follow

    def step(self, state: int, verdict: bool, ours: int, theirs: int) -> tuple[int, int] | None:
        ahead, follow = divmod(state, self._base)
        skip, keep = divmod(ahead, self._base)
        skipped = min(skip, ours)
        kept = min(keep, ours - skipped)
        if self.guesses and (follow := follow - (ours - skipped - kept)) < 0:
            return None
        return self._state(skip - skipped, keep - kept, follow), kept

    def needs(self, state: int) -> int:
        ahead, follow = divmod(state, self._base)
        return sum(divmod(ahead, self._base)) + follow if self.guesses else 0
