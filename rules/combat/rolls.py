"""The rolls that a fight's rules call for, which is all that the step knows of a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import accumulate
from typing import Generic, Literal, NamedTuple, TypeVar

from ..dice.instructions import Result

Target = Literal["first", "weakest", "random", "all"]
Tracks = tuple[int, ...]
"""A number for each of a fight's tracks."""

_Outcome = TypeVar("_Outcome")


class Roll(Generic[_Outcome]):
    """A random choice that the rules call for. `odds()` gives each outcome's weight, and the total.

    A far tail may be left out, so the weights can fall short of the total. They are worked out when
    first needed, since a roll with real dice seldom needs them.
    """

    def __init__(self, odds: Callable[[], tuple[Mapping[_Outcome, int], int]]) -> None:
        self.odds = cache(odds)

    @staticmethod
    def of(weights: Mapping[_Outcome, int], total: int | None = None) -> Roll[_Outcome]:
        return Roll(lambda: (weights, total or sum(weights.values())))

    @cached_property
    def outcomes(self) -> list[_Outcome]:
        return list(self.odds()[0])

    @cached_property
    def cumulative(self) -> list[float]:
        return cumulative_chances(self.odds()[0].values())


def cumulative_chances(weights: Iterable[int]) -> list[float]:
    """The chance of each outcome or an earlier one, but for the last, which would be 1.

    To draw an outcome, bisect this with a random number from 0 to 1.

    >>> cumulative_chances([1, 1, 2])
    [0.25, 0.5]
    """
    *sums, total = accumulate(weights)
    return [so_far / total for so_far in sums]


@dataclass(frozen=True, eq=False, slots=True)
class Fighter:
    """A standing member, as it is now. Members that are alike are the same object.

    `kind` numbers its creature among those of both sides. `traits` are what it rolled once and
    keeps for the whole fight, and `tracks` is what it has left of each, such as hit points.
    """

    kind: int
    traits: tuple[Result, ...]
    tracks: Tracks


Builds = tuple[Sequence[Roll[Fighter]], Sequence[Roll[Fighter]]]
"""For each kind on each side, the roll for a new member's traits and tracks: its *build*."""


class Opening(NamedTuple):
    """What is settled before a fight: the side that starts, and the number in each group."""

    starts: int
    numbers: tuple[int, ...]


class Rolls(ABC):
    """The roll for each of a fight's rules. They are cached, since every blow asks for several.

    An attack is known by its number, from 1. If a side attacks `together`, it aims all its attacks
    before any lands. The members of a kind in `interchangeable` can change places within their
    side, and it makes no difference to the fight.
    """

    together = False
    has_morale = False
    interchangeable: frozenset[int] = frozenset()

    def __init__(self) -> None:
        self.fighter = cache(Fighter)
        self.wounded = cache(self._wounded)
        self.seen_by_attacks = cache(self._seen_by_attacks)
        self.attacks = cache(self._attacks)
        self.target = cache(self._target)
        self.damage = cache(self._damage)
        self.harm = cache(self._harm)
        self.out = cache(self._out)
        self.flees = cache(self._flees)

    def _wounded(self, fighter: Fighter, harm: Tracks) -> Fighter:
        """`fighter` after losing `harm` from its tracks, of which none goes under 0."""
        tracks = tuple(max(0, left - lost) for left, lost in zip(fighter.tracks, harm, strict=True))
        return self.fighter(fighter.kind, fighter.traits, tracks)

    def _seen_by_attacks(self, fighter: Fighter) -> Fighter:
        """`fighter`, less any wounds that make no difference to attacks by it or on it.

        Fighters that differ only in those then share their cached rolls.
        """
        return fighter

    @abstractmethod
    def _attacks(self, attacker: Fighter) -> Roll[tuple[int, ...]]: ...

    @abstractmethod
    def _target(self, attacker: Fighter, attack: int) -> Roll[Target]: ...

    @abstractmethod
    def _damage(self, attacker: Fighter, attack: int, defender: Fighter) -> Roll[int]: ...

    @abstractmethod
    def _harm(self, damage: int, defender: Fighter) -> Roll[Tracks]: ...

    @abstractmethod
    def _out(self, damage: int, before: Fighter, after: Fighter) -> Roll[bool]: ...

    @abstractmethod
    def _flees(self, creature: Fighter, fallen: int, size: int) -> Roll[bool]: ...
