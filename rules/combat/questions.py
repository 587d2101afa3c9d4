"""A fight's rolls as questions to its formulas, and the checks on what those give."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import gcd
from typing import Generic, TypeVar, cast, get_args

from ..dice.bounds import Bounds
from ..dice.budget import Origin, blame
from ..dice.distribution import Distribution
from ..dice.instructions import Result
from ..problems import Mistake, suggest
from .formulas import Outline, Use
from .rolls import Fighter, Roll, Rolls, Target, Tracks

MOST_ATTACKS = 100

_Outcome = TypeVar("_Outcome")


@dataclass(slots=True)
class Question(Generic[_Outcome]):
    """A use of a rule by these `fighters`, with a value for each of its open `inputs`.

    `read` checks the values that the rule gives, and turns them into an outcome.
    """

    use: Use
    fighters: tuple[Fighter, ...]
    inputs: Mapping[str, int]
    read: Callable[[Sequence[Result], Sequence[Origin]], _Outcome]

    def odds(
        self, found: Distribution[tuple[Result, ...]], origins: Sequence[Origin]
    ) -> tuple[dict[_Outcome, int], int]:
        """The weights of the outcomes and their total, in lowest terms. Tails are left out."""
        weights: Counter[_Outcome] = Counter()
        for values, weight in found.weights.items():
            if Bounds not in map(type, values):
                weights[self.read(values, origins)] += weight
        common = gcd(found.total, *weights.values())
        return {each: n // common for each, n in weights.items()}, found.total // common


class FormulaRolls(Rolls):
    """Rolls that come from formulas. A subclass says how a question is answered."""

    def __init__(self, outline: Outline) -> None:
        super().__init__()
        self.outline = outline
        self.together, self.has_morale = outline.together, outline.has_morale
        self._names = {
            role: [f"{role}.{track}_left" for track in outline.tracks]
            for role in ("attacker", "defender", "creature")
        }

    @abstractmethod
    def _roll(self, question: Question[_Outcome]) -> Roll[_Outcome]: ...

    def _left(self, role: str, fighter: Fighter) -> dict[str, int]:
        """The inputs that say what `fighter` has left, such as `defender.hp_left`."""
        return dict(zip(self._names[role], fighter.tracks, strict=True))

    def _attacks(self, attacker: Fighter) -> Roll[tuple[int, ...]]:
        use, inputs = Use("attacks", attacker.kind), self._left("attacker", attacker)
        return self._roll(Question(use, (attacker,), inputs, _attacks))

    def _target(self, attacker: Fighter, attack: int) -> Roll[Target]:
        inputs = self._left("attacker", attacker) | {"attack": attack}
        return self._roll(Question(Use("target", attacker.kind), (attacker,), inputs, _target))

    def _damage(self, attacker: Fighter, attack: int, defender: Fighter) -> Roll[int]:
        use, inputs = Use("damage", attacker.kind, defender.kind), {"attack": attack}
        inputs |= self._left("attacker", attacker) | self._left("defender", defender)
        return self._roll(Question(use, (attacker, defender), inputs, _damage))

    def _harm(self, damage: int, defender: Fighter) -> Roll[Tracks]:
        inputs = self._left("defender", defender) | {"damage": damage}
        return self._roll(Question(Use("harm", defender.kind), (defender,), inputs, _harm))

    def _out(self, damage: int, before: Fighter, after: Fighter) -> Roll[bool]:
        inputs = self._left("defender", after) | {"damage": damage}
        for track, had, left in zip(self.outline.tracks, before.tracks, after.tracks, strict=True):
            inputs[f"lost.{track}"] = had - left
        return self._roll(Question(Use("out", after.kind), (after,), inputs, _condition))

    def _flees(self, creature: Fighter, fallen: int, size: int) -> Roll[bool]:
        inputs = self._left("creature", creature) | {"fallen": fallen, "size": size}
        return self._roll(Question(Use("flees", creature.kind), (creature,), inputs, _condition))


def whole_number(
    value: Result, what: str, origin: Origin, if_negative: str = "but not below 0"
) -> int:
    """`value` as a whole number, 0 or more. `what` names it in the message if it is not one."""
    if isinstance(value, Mistake):
        raise blame(value, origin)
    assert not isinstance(value, tuple | Bounds)
    if isinstance(value, str):
        message = f'{what} can be "{value}" here, but must be a number.'
    elif value < 0:
        message = f'{what} can be {value} here, {if_negative}. Use "max(0, …)".'
    elif value.denominator != 1:
        message = f"{what} can be {value} here, but must be whole. Use floor(…) or ceil(…)."
    else:
        return int(value)
    raise blame(Mistake(message), origin)


def _attacks(values: Sequence[Result], origins: Sequence[Origin]) -> tuple[int, ...]:
    first, count = (whole_number(value, "The number of attacks", origins[0]) for value in values)
    if count > MOST_ATTACKS:
        message = f'This can be {count} attacks. The limit is {MOST_ATTACKS}, so use "min(…)".'
        raise blame(Mistake(message), origins[0])
    return tuple(range(first, first + count))


def _target(values: Sequence[Result], origins: Sequence[Origin]) -> Target:
    if isinstance(values[0], Mistake):
        raise blame(values[0], origins[0])
    target = values[0].casefold() if isinstance(values[0], str) else values[0]
    if target not in (targets := get_args(Target)):
        message = f'There is no target "{target}".{suggest(str(target), targets)}'
        raise blame(Mistake(message), origins[0])
    return cast("Target", target)


def _damage(values: Sequence[Result], origins: Sequence[Origin]) -> int:
    return whole_number(values[0], "Damage", origins[0])


def _harm(values: Sequence[Result], origins: Sequence[Origin]) -> Tracks:
    return tuple(
        whole_number(value, "This harm", origin, "and a track cannot grow")
        for value, origin in zip(values, origins, strict=True)
    )


def _condition(values: Sequence[Result], origins: Sequence[Origin]) -> bool:
    return bool(whole_number(values[0], "This condition", origins[0]))
