"""A plain fight solved by the full rules, for when its blows are large.

The fast path visits every total of damage, but large blows may reach only a few of them.
"""

from __future__ import annotations

from typing import cast

from ..chain import Chain, TooLarge
from ..results import Solution
from ..rolls import Fighter, Opening, Roll, Rolls, Target, Tracks
from ..solver import solve
from .sides import PlainSide

MOST_MOVES = 40_000


def solve_by_steps(first: PlainSide, second: PlainSide, starts: int, bits: int) -> Solution | None:
    """`starts` is the number of the `first` side. None if it is too much work."""
    sides = (first, second) if starts == 1 else (second, first)
    rolls = _TableRolls(sides)
    numbers = tuple(group.number for side in sides for group in side.groups)
    openings = Roll.of({Opening(starts, numbers): 1})
    try:
        chain = Chain(rolls, (rolls.builds(0), rolls.builds(1)), openings, MOST_MOVES)
    except TooLarge:
        return None
    return solve(chain, bits, wants_exact=True)


class _TableRolls(Rolls):
    """A fighter's kind is its side, from 0, and its one trait is its profile."""

    def __init__(self, sides: tuple[PlainSide, PlainSide]) -> None:
        super().__init__()
        self._sides = sides

    def builds(self, side: int) -> list[Roll[Fighter]]:
        return [
            Roll.of({self.fighter(side, (b.profile,), (b.hit_points,)): b.weight for b in g.builds})
            for g in self._sides[side].groups
        ]

    def _attacks(self, attacker: Fighter) -> Roll[tuple[int, ...]]:
        return Roll.of({(1,): 1})

    def _target(self, attacker: Fighter, attack: int) -> Roll[Target]:
        return Roll.of({"first": 1})

    def _damage(self, attacker: Fighter, attack: int, defender: Fighter) -> Roll[int]:
        ours, theirs = cast("tuple[int, int]", attacker.traits + defender.traits)
        total, miss, hits = self._sides[attacker.kind].attacks[ours][theirs]
        return Roll.of(dict(((0, miss), *hits) if miss else hits), total)

    def _harm(self, damage: int, defender: Fighter) -> Roll[Tracks]:
        return Roll.of({(damage,): 1})

    def _out(self, damage: int, before: Fighter, after: Fighter) -> Roll[bool]:
        return Roll.of({after.tracks == (0,): 1})

    def _flees(self, creature: Fighter, fallen: int, size: int) -> Roll[bool]:
        return Roll.of({False: 1})
