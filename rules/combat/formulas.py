"""What this package needs to know of a game's own formulas."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from ..dice.budget import Origin
from ..dice.graph import Node, Value

RuleName = Literal["tracks", "attacks", "target", "damage", "harm", "out", "flees"]


class Use(NamedTuple):
    """One of a fight's rules, for one individual. Only `damage` also has a `foe`.

    What changes in the course of a fight is left open, as an `Input` with one of these names.
    TRACK stands for each of the fight's tracks.

    | Rule    | Individual | Its values                  | Its inputs                          |
    |---------|------------|-----------------------------|-------------------------------------|
    | tracks  | creature   | What each track starts at   |                                     |
    | attacks | attacker   | The first attack, how many  | attacker.TRACK_left                 |
    | target  | attacker   | A `Target`                  | that, and attack (its number)       |
    | damage  | attacker   | The damage                  | those, and defender.TRACK_left      |
    | harm    | defender   | What each track loses       | damage, defender.TRACK_left         |
    | out     | defender   | A condition                 | those, and lost.TRACK               |
    | flees   | creature   | A condition                 | creature.TRACK_left, fallen, size   |
    """

    rule: RuleName
    individual: int
    foe: int | None = None

    @property
    def individuals(self) -> tuple[int, ...]:
        return (self.individual,) if self.foe is None else (self.individual, self.foe)


class Outline(NamedTuple):
    """What is plain to see in a fight's rules, without evaluating them."""

    tracks: tuple[str, ...]
    together: bool
    has_morale: bool
    ends_at_zero: bool  # a creature is out just when its first track is at 0
    loses_spare_damage: bool  # more damage than is left of the first track makes no difference
    origins: Mapping[RuleName, Sequence[Origin]]  # of each value of each rule


class Formulas(Protocol):
    """A fight's formulas as graphs of rolls, for some individuals on each side.

    The individuals are numbered from 0, side 1's first.
    """

    @property
    def sides(self) -> tuple[range, range]:
        """The numbers of each side's individuals."""

    @property
    def outline(self) -> Outline: ...

    def name(self, individual: int) -> str:
        """Its name, for a message.

        Ask only when it is needed, since an answer that has read a name cannot be shared with other
        creatures.
        """

    def graph(self, use: Use) -> tuple[Value, ...]:
        """The values of a rule. Its dice are new at each call, apart from the `lasting_rolls`."""

    def lasting_rolls(self, individual: int) -> list[Node]:
        """The rolls that it keeps for the whole fight, among those that formulas have used."""

    def stats_used(self, individual: int, foe: int) -> Mapping[str, Value]:
        """Its lasting stats that matter when it trades blows with `foe`, by label."""
