"""What a fight's `attacks` comes to: a number, a list, or one of several as a roll decides."""

from __future__ import annotations

from ..dice.graph import Value, choose
from ..model.attack_lines import ALTERNATIVE
from ..syntax.tree import Formula
from .individuals import Individual
from .meanings import Either, Meaning, as_value


def without_alternatives(attacks: Meaning, use: Formula) -> Meaning:
    """Of "sword (d8) or bow (d6)", a creature uses only the first."""
    if isinstance(attacks, Either):
        branches = (without_alternatives(each, use) for each in (attacks.then, attacks.otherwise))
        return Either(attacks.condition, *branches)
    if not isinstance(attacks, tuple):
        return attacks
    return tuple(each for each in attacks if not _is_alternative(each, use))


def _is_alternative(item: Meaning, use: Formula) -> bool:
    if not isinstance(item, Individual) or ALTERNATIVE not in item.collection.fields:
        return False
    return item.part(ALTERNATIVE, use) is True


def attack_items(attacks: Meaning) -> tuple[Meaning, ...]:
    """The items of every list that `attacks` can be."""
    if isinstance(attacks, Either):
        return attack_items(attacks.then) + attack_items(attacks.otherwise)
    return attacks if isinstance(attacks, tuple) else ()


def first_and_count(attacks: Meaning, first: int, use: Formula) -> tuple[Value, Value]:
    """The number of a turn's first attack, and how many attacks the turn has.

    All the `attack_items` are numbered in one run, starting at `first`. So a roll that picks a list
    picks a stretch of those numbers.
    """
    if isinstance(attacks, tuple):
        return first, len(attacks)
    if not isinstance(attacks, Either):
        return 1, as_value(attacks, use)
    branches = (attacks.then, attacks.otherwise)
    numbers = [each for each in branches if not isinstance(each, tuple | Either) and each != 0]
    if numbers and attack_items(attacks):
        raise use.at.mistake("This can be a list of attacks or a number. Make each branch a list.")
    a = first_and_count(attacks.then, first, use)
    b = first_and_count(attacks.otherwise, first + len(attack_items(attacks.then)), use)
    return choose(attacks.condition, a[0], b[0]), choose(attacks.condition, a[1], b[1])


def name_of(item: Meaning) -> str:
    """What a narrated fight calls an attack. It is empty for one with no name."""
    if isinstance(item, Individual):
        return item.name
    return item if isinstance(item, str) else ""
