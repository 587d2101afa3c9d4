"""A fight at one moment."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from .results import Ending
from .rolls import Fighter, Roll

Blow = tuple[Roll[int], ...]
"""The damage of each attack that is aimed at one foe."""


@dataclass(slots=True)
class Side:
    """The members of one side who are still in the fight, and its losses."""

    number: int  # 1 or 2
    standing: list[Fighter]
    size: int  # how many began
    fallen: int = 0
    is_shaken: bool = False  # it has lost a member since its last turn, and must test its morale

    def copy(self) -> Side:
        return Side(self.number, self.standing.copy(), self.size, self.fallen, self.is_shaken)

    def key(self, has_morale: bool) -> Hashable:
        """What tells it apart. Side 2's losses are in no ending, so they matter only to morale."""
        if self.number == 1 or has_morale:
            return *self.standing, self.size, self.fallen, self.is_shaken
        return tuple(self.standing)


@dataclass(slots=True)
class State:
    """Whose turn it is, and how far through it they are.

    A step changes this in place, which keeps simulation quick. To branch, take a `copy`.

    Members are counted back from the end of their side, so that -1 is the last. Those who are still
    to be dealt with then keep their places when an earlier one falls or flees.
    """

    side: Side  # whose turn it is
    foes: Side
    starts: int  # the side that begins each round
    track_count: int
    wavering: int  # how many are still to test their morale
    waiting: int  # how many are still to finish their attacks
    attacks: tuple[int, ...]  # those that the first of them has not yet aimed
    blows: dict[int, Blow]  # aimed and not yet landed, by the foe's place
    round: int = 1
    last_change: int = 0  # the last round in which anything happened
    is_new_round: bool = True
    is_over: bool = False

    @staticmethod
    def at_start(ours: Sequence[Fighter], theirs: Sequence[Fighter], starts: int) -> State:
        sides = Side(1, [*ours], len(ours)), Side(2, [*theirs], len(theirs))
        side, foes = sides if starts == 1 else sides[::-1]
        return State(side, foes, starts, len(ours[0].tracks), 0, side.size, (), {})

    def copy(self) -> State:
        return State(
            self.side.copy(),
            self.foes.copy(),
            self.starts,
            self.track_count,
            self.wavering,
            self.waiting,
            self.attacks,
            self.blows.copy(),
            self.round,
            self.last_change,
            self.is_new_round,
            self.is_over,
        )

    def key(self, has_morale: bool) -> Hashable:
        """States with equal keys have the same future, however many rounds each has taken."""
        return (
            self.side.key(has_morale),
            self.foes.key(has_morale),
            self.starts,
            self.is_new_round,
            self.wavering,
            self.waiting,
            self.attacks,
            *sorted(self.blows.items()),
        )

    def ending(self) -> Ending:
        """How it ends if it stops now. While both sides stand, that is a stalemate."""
        ours, theirs = (self.side, self.foes) if self.side.number == 1 else (self.foes, self.side)
        if not ours.standing:
            return Ending(2, ours.fallen, ours.size - ours.fallen, (0,) * self.track_count)
        left = tuple(map(sum, zip(*[each.tracks for each in ours.standing], strict=True)))
        fled = ours.size - ours.fallen - len(ours.standing)
        return Ending(0 if theirs.standing else 1, ours.fallen, fled, left)
