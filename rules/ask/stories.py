"""One fight played with real dice, as the events that `srdgen fight --play` tells."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random
from typing import NamedTuple, cast

from ..combat.narrator import Landed, Narrator, Rolled
from ..dice.graph import Node, Term, Value, nodes_under
from ..dice.roller import Roller
from ..formula.fights import FightCall
from ..model.fights import HIT_POINTS
from ..model.names import readable
from .cells import cell
from .rolls import Throw, throws_of


class StoryMember(NamedTuple):
    """`stats` and `tracks` are by label."""

    side: int
    name: str
    stats: dict[str, str]
    tracks: dict[str, int]


class StoryRoll(NamedTuple):
    """A number that was rolled for: of a group's members, or of a member's attacks."""

    round: int  # 0 before the fight
    name: str
    number: int
    throws: list[Throw]


class StoryAttack(NamedTuple):
    attacker: str
    name: str  # empty unless it is an item of a list
    throws: list[Throw]
    damage: int


class StoryBlow(NamedTuple):
    """`left` has the defender's tracks after it: those that it harmed, or else the first."""

    round: int
    attacks: list[StoryAttack]
    defender: str
    damage: int
    harm_throws: list[Throw]
    left: dict[str, int]
    save_throws: list[Throw]
    is_out: bool
    is_harmed: bool


class StoryMorale(NamedTuple):
    round: int
    name: str
    throws: list[Throw]
    flees: bool


StoryEvent = StoryRoll | StoryBlow | StoryMorale


class Story(NamedTuple):
    """A played fight. `numbers` are the rolls for the sizes of groups, and `cast` the fighters.

    `starts` is the side that went first, or 0 if the fight has no rule for it. In a stalemate,
    `winner` is 0.
    """

    numbers: list[StoryRoll]
    cast: list[StoryMember]
    starts: int
    starting_throws: list[Throw]
    events: list[StoryEvent]
    winner: int

    @property
    def blows(self) -> list[StoryBlow]:
        return [each for each in self.events if isinstance(each, StoryBlow)]


def track_labels(call: FightCall) -> list[str]:
    """Each track's label. One named after a stat has that stat's, unless two would clash."""
    fields = call.context.game.creatures.fields
    labels = [
        "HP" if name == HIT_POINTS else fields[name].label if name in fields else readable(name)
        for name in call.fight.tracks
    ]
    return labels if len(set(labels)) == len(labels) else list(call.fight.tracks)


class Storyteller:
    def __init__(self, call: FightCall, random: Random) -> None:
        self._call, self._roller, self._labels = call, Roller(random), track_labels(call)
        self._opening, self._formulas = call.rolled(self._roller)
        members = range(self._formulas.sides[1].stop)
        self._names = _numbered([self._formulas.name(each) for each in members])
        self._attack_names = cache(self._formulas.attack_names)

    def tell(self) -> Story:
        call, (starts, numbers) = self._call, self._opening
        members, events, winner = Narrator(self._formulas, self._roller).tell(starts)
        fighters = []
        for at, (tracks, stats) in enumerate(members):
            left = dict(zip(self._labels, tracks, strict=True))
            shown = {label: cell(value).text for label, value in stats.items()}
            if not call.fight.is_plain:  # a stat that is also a track need not be told twice
                shown = {k: text for k, text in shown.items() if text != str(left.get(k))}
            fighters.append(StoryMember(self._formulas.side(at), self._names[at], shown, left))
        rolled = [
            StoryRoll(0, group.creature.name, number, self._throws_under(group.number))
            for group, number in zip(call.sides[0] + call.sides[1], numbers, strict=True)
            if isinstance(group.number, Node)
        ]
        first = starts if call.fight.starts or isinstance(call.starts, Node) else 0
        told = list(self._events(events))
        return Story(rolled, fighters, first, self._throws_under(call.starts), told, winner)

    def _events(self, events: Sequence[Rolled | Landed]) -> Iterator[StoryEvent]:
        """Those that are worth telling: not a fixed number of attacks, nor a test never made."""
        for event in events:
            if isinstance(event, Landed):
                yield self._blow(event)
                continue
            name, throws = self._names[event.member], self._throws(event)
            if event.rule == "flees" and (throws or event.outcome):
                yield StoryMorale(event.round, name, throws, bool(event.outcome))
            elif event.rule == "attacks" and throws:
                yield StoryRoll(event.round, name, len(cast("tuple[int]", event.outcome)), throws)

    def _blow(self, blow: Landed) -> StoryBlow:
        attacks = [self._attack(each) for each in blow.rolls if each.rule == "damage"]
        throws = {each.rule: self._throws(each) for each in blow.rolls[len(attacks) :]}
        tracks = zip(self._labels, blow.before, blow.after, strict=True)
        left = {label: after for label, before, after in tracks if after != before}
        return StoryBlow(
            blow.round,
            attacks,
            self._names[blow.defender],
            max(each.damage for each in attacks),
            throws.get("harm", []),
            left or {self._labels[0]: blow.after[0]},
            throws.get("out", []),
            blow.is_out,
            bool(left),
        )

    def _attack(self, roll: Rolled) -> StoryAttack:
        names = self._attack_names(roll.member) if self._call.fight.attacks else []
        name = names[roll.attack - 1] if names else ""
        damage = cast("int", roll.outcome)
        return StoryAttack(self._names[roll.member], name, self._throws(roll), damage)

    def _throws(self, roll: Rolled) -> list[Throw]:
        return throws_of(self._roller, roll.terms)

    def _throws_under(self, value: Value) -> list[Throw]:
        terms = (each for each in nodes_under(value) if isinstance(each, Term))
        return throws_of(self._roller, [each for each in terms if each in self._roller.throws])


def _numbered(names: Sequence[str]) -> list[str]:
    """`names`, with a number after each that comes more than once.

    >>> _numbered(["Orc", "Elf", "Orc"])
    ['Orc 1', 'Elf', 'Orc 2']
    """
    in_all, so_far = Counter(names), Counter[str]()
    numbered = []
    for name in names:
        so_far[name] += 1
        numbered.append(f"{name} {so_far[name]}" if in_all[name] > 1 else name)
    return numbered
