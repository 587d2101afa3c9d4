"""A fight's rules, as the data gives them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..problems import suggest
from ..syntax.tree import Formula
from .mechanics import Rule

STARTS = "starts"  # every call of a fight takes this: the side that strikes first
HIT_POINTS = "hp"  # the track that `hit_points` gives
TARGETS = ("first", "weakest", "random", "all")
LEFT = "_left"  # after a track's name, what remains of it


@dataclass(frozen=True, eq=False, kw_only=True)
class Fight(Rule):
    """A fight's formulas. One that the data leaves out is None or empty, and has its default."""

    tracks: Mapping[str, Formula]
    damage: Formula
    starts: Formula | None = None
    attacks: Formula | None = None
    target: Formula | None = None
    together: bool = False  # a side's attacks on one foe are one blow, of the highest damage
    harm: Mapping[str, Formula] = field(default_factory=dict)
    out: Formula | None = None
    flees: Formula | None = None

    @cached_property
    def tracks_left(self) -> tuple[str, ...]:
        """The name for what is left of each track, such as `hp_left`."""
        return tuple(name + LEFT for name in self.tracks)

    @cached_property
    def is_plain(self) -> bool:
        """Whether it has only one track and damage, whichever side starts."""
        others = (self.attacks, self.target, self.together, self.harm, self.out, self.flees)
        return len(self.tracks) == 1 and not any(others)

    def uses_attack(self, formula: Formula) -> bool:
        """Whether `formula` names the current `attack`, which only a fight with `attacks` has."""
        return bool(self.attacks) and "attack" in formula.names and "attack" not in self.inputs

    @cached_property
    def parts(self) -> list[str]:
        """What may follow a dot after a call."""
        return ["win", "loss", "stalemate", "rounds", *self.tracks_left, "fallen", "fled", "fair"]

    def no_such_part(self, name: str) -> str:
        return f'A fight has no "{name}".{suggest(name, self.parts)}'
