"""The sides of a fight as plain numbers, which is all that the fast path sees."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from ...dice.bounds import Bounds


class ManyHits(tuple[tuple[int, int], ...]):
    """The hits of an attack that has too many to hash them all, since cache keys hold many."""

    def __hash__(self) -> int:
        return hash((len(self), self[:2]))


class Attack(NamedTuple):
    """The weights, out of `total`, of a miss and of each damage. A far tail may be left out."""

    total: int
    miss: int
    hits: tuple[tuple[int, int], ...]  # each damage and its weight, from the least damage up

    def size(self) -> int:
        """About how many bytes it takes."""
        return 500 + len(self.hits) * (120 + self.total.bit_length() // 8)


class Build(NamedTuple):
    """One way that a creature's stats can fall.

    Builds that deal and take the same damage have the same `profile`, numbered within their side.
    """

    hit_points: int
    profile: int
    weight: int


class Group(NamedTuple):
    """A `number` of one creature. Each rolls one of the `builds`, by weight out of `total`.

    Exploding stats have endless builds, so the rarest are left out. `unlisted` then bounds the
    hit points of those.
    """

    number: int
    builds: tuple[Build, ...]
    total: int
    unlisted: Bounds | None = None

    def __hash__(self) -> int:
        return hash((self.number, self.total, len(self.builds), self.builds[:2]))


class PlainSide(NamedTuple):
    groups: tuple[Group, ...]
    attacks: tuple[tuple[Attack, ...], ...]  # by the attacker's profile, then the defender's

    @property
    def members(self) -> list[Group]:
        """The group of each member, in order."""
        return [group for group in self.groups for _ in range(group.number)]

    def with_numbers(self, numbers: Sequence[int]) -> PlainSide:
        """The same side with these numbers in its groups."""
        groups = (g._replace(number=number) for g, number in zip(self.groups, numbers, strict=True))
        return PlainSide(tuple(groups), self.attacks)


class PlainFighter(NamedTuple):
    """A member whose stats have been rolled, and whose foes' have too."""

    hit_points: int
    attacks: tuple[Attack, ...]  # on each foe


class Lineup(NamedTuple):
    """Both sides, once every stat has been rolled. The first side strikes first."""

    first: tuple[PlainFighter, ...]
    second: tuple[PlainFighter, ...]


def lineups(first: PlainSide, second: PlainSide) -> Iterator[tuple[Lineup, int]]:
    """Each way for all the members to roll their builds, and its weight."""
    for ours, theirs in product(_each_roll(first), _each_roll(second)):
        lineup = Lineup(_fighters(first, ours, theirs), _fighters(second, theirs, ours))
        yield lineup, prod(build.weight for build in ours + theirs)


def _each_roll(side: PlainSide) -> Iterator[tuple[Build, ...]]:
    return product(*(group.builds for group in side.members))


def _fighters(
    side: PlainSide, own: tuple[Build, ...], foes: tuple[Build, ...]
) -> tuple[PlainFighter, ...]:
    return tuple(
        PlainFighter(
            build.hit_points, tuple([side.attacks[build.profile][foe.profile] for foe in foes])
        )
        for build in own
    )
