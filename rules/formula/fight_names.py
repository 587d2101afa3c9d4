"""The names that each of a fight's formulas sees, and the mistakes in their use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..model.collection import Collection, items_of
from ..model.fields import Field, FieldValue
from ..model.fights import LEFT, TARGETS, Fight
from ..problems import suggest
from ..syntax.tree import Attribute, Formula, Name

_ROLES = ("attacker", "defender", "creature")
_SEEN_BY = {
    "damage": '"harm" and "out"',
    "lost": '"out"',
    "fallen": '"flees"',
    "size": '"flees"',
    "attack": '"target" and "damage"',
}


class InFight(NamedTuple):
    """What the checker knows of a creature in a running fight: its stats, and its tracks.

    With no `collection` it is `lost`, which has only the tracks.
    """

    fight: Fight
    collection: Collection | None

    def is_track(self, name: str) -> bool:
        if self.collection is None:
            return name in self.fight.tracks
        return name in self.fight.tracks_left and name not in self.collection.fields

    def no_such_track(self, name: str) -> str | None:
        """What is wrong with `name`, if it can only have been meant as a track."""
        if self.collection is None:
            advice = suggest(name, self.fight.tracks)
        elif name.endswith(LEFT) and name not in self.collection.fields:
            name, advice = name.removesuffix(LEFT), suggest(name, self.fight.tracks_left)
        else:
            return None
        return f'There is no track "{name}" in the fight "{self.fight.name}".{advice}'


Seen = dict[str, Collection | InFight | None]
"""The names that a formula sees, each with what is known of it."""


def formulas_of(fight: Fight, creatures: Collection) -> Iterator[tuple[Formula, Seen]]:
    """Each formula, and what it sees besides the inputs. An input hides any of these names."""
    member = InFight(fight, creatures)
    entering: Seen = {"side": None, "creature": creatures}
    attacker: Seen = {"side": None, "attacker": member}
    items = items_of(field, FieldValue("")) if (field := attack_list(fight, creatures)) else None
    attack: Seen = attacker | {"attack": items} if fight.attacks else attacker
    blow: Seen = {"side": None, "damage": None, "defender": member}
    rules: list[tuple[Formula | None, Seen]] = [
        *((each, entering) for each in fight.tracks.values()),
        (fight.starts, {}),
        (fight.attacks, attacker),
        (fight.target, attack | dict.fromkeys(TARGETS)),
        (fight.damage, attack | {"defender": member}),
        *((each, blow) for each in fight.harm.values()),
        (fight.out, blow | {"lost": InFight(fight, None)}),
        (fight.flees, {"side": None, "creature": member, "fallen": None, "size": None}),
    ]
    for formula, seen in rules:
        if formula:
            yield formula, {name: each for name, each in seen.items() if name not in fight.inputs}


def unknown_in_fight(
    name: str, fight: Fight, creatures: Collection, seen: Iterable[str]
) -> str | None:
    """What to say of a name that a key cannot see, if the reason is particular to fights."""
    in_sight = set(seen)
    roles = [role for role in _ROLES if role in in_sight]
    is_stat = name in creatures.fields or name in fight.tracks_left
    if (is_stat or name in _ROLES) and not roles:
        return f'No creature is in sight here, so "{name}" is unknown. Use a number or an input.'
    if is_stat:
        choices = " or ".join(f'"{role}.{name}"' for role in roles)
        return f'Say whose "{name}" this is: {choices}.'
    if name in _ROLES:
        others = " and ".join(f'"{role}"' for role in roles)
        return f'This key of a fight cannot see "{name}". It sees {others}.'
    if name == "attack" and not fight.attacks:
        return 'To use "attack", give this fight "attacks:", a number or a list field.'
    if name in _SEEN_BY:
        return f'In a fight, only {_SEEN_BY[name]} can see "{name}".'
    if name == "round":
        return "A fight's keys cannot see which round it is."
    if name == "random":
        return 'Only "target" can be "random". To pick a side at random, roll d2.'
    if isinstance(fight.target, Name) and name == fight.target.name:
        return f'There is no target "{name}".{suggest(name, TARGETS)}'
    return None


def attack_list(fight: Fight, creatures: Collection) -> Field | None:
    """The list field that `attacks` is, if it simply names one of the attacker's."""
    match fight.attacks:
        case Attribute(owner=Name(name="attacker"), name=name):
            if (field := creatures.fields.get(name)) and field.fields:
                return field
    return None
