"""Features of pools whose dice have new faces: those of a loop, and the sizes of sets."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from ..bounds import UNKNOWN
from ..combine import each_combination, sum_of
from ..distribution import Distribution, as_amounts, certain
from ..operations import Outcome
from ..pools.feature_base import Measurement, SomeFeature
from ..pools.features import Total
from ..pools.prepared import PreparedPool, read_prepared
from ..pools.terms import CUTS, Dice, prepared
from ..tails import Depth
from .made_pools import Joint, Made, Reading, Selection, read_made, read_thrown
from .makings import SKIPPED
from .remade_features import Collected, KeptScore, LoopScore, SetsTotal, Turns


@dataclass(eq=False)
class Remade:
    """A loop over a `pool`, or with no `turns`, its sets."""

    pool: tuple[Made, ...]
    turns: Turns | None = None


AnyReading = tuple[SomeFeature, tuple[Made, ...] | Remade]

_Rolls = Sequence[tuple[Distribution[Outcome], int]]
"""Each kind of roll that a loop makes, and how many times."""


def read_any(reads: Sequence[AnyReading], depth: Depth) -> Joint:
    """The distribution of the tuple of these reads, whose pools may be `Remade`.

    A loop that rolls dice takes two steps: first how many of each kind of roll it makes, and then
    those rolls.
    """
    rolling: dict[Turns, list[int]] = {}
    readings: dict[int | Turns, Reading] = {}
    for at, (feature, pool) in enumerate(reads):
        if isinstance(pool, Remade) and pool.turns and pool.turns.rolls_dice:
            rolling.setdefault(pool.turns, []).append(at)
            readings[pool.turns] = Collected(new_face=pool.turns.kind), pool.pool
        else:
            readings[at] = _as_read_of_source(feature, pool)
    if not rolling:
        return read_made(list(readings.values()), depth)
    features = {turns: [reads[at][0] for at in places] for turns, places in rolling.items()}
    if len(readings) == 1:
        [(turns, own)] = features.items()
        source = readings[turns][1]
        if summed := _total_of_rolls(source, turns, own, depth):
            return summed
        if independent := _independent_rolls(source, turns):
            return _read_rolls(independent, own, depth)
    order = [at for key in readings for at in (rolling[key] if isinstance(key, Turns) else [key])]

    def rolled(key: int | Turns, value: Measurement) -> Joint:
        if not isinstance(key, Turns):
            return certain((value,))
        if not isinstance(value, tuple):
            return certain((UNKNOWN,) * len(features[key]))
        kinds = Counter(cast("tuple[int, ...]", value))
        return _read_rolls([(key.rolls[k], n) for k, n in kinds.items()], features[key], depth)

    def in_order(*parts: tuple[Measurement, ...]) -> tuple[Measurement, ...]:
        found = dict(zip(order, sum(parts, ()), strict=True))
        return tuple(found[at] for at in range(len(reads)))

    first = read_made(list(readings.values()), depth)
    return first.bind(lambda each: each_combination(in_order, list(map(rolled, readings, each))))


def _total_of_rolls(
    pool: Sequence[Made], turns: Turns, features: Sequence[SomeFeature], depth: Depth
) -> Joint | None:
    """The sum of a loop's rolls, if its pool is one throw that keeps all its dice. Else None.

    Each face is replaced by the loop's roll for it, which works even if the dice explode.
    """
    [first, *others] = pool
    dice = first.what
    if others or list(features) != [Total()] or not isinstance(dice, Dice) or not dice.number:
        return None
    if any(modifier.kind in CUTS for modifier in dice.modifiers):
        return None
    [thrown] = prepared(dice, depth).weights
    kinds = [die for die, _ in thrown.dice]
    kinds += [die for each in thrown.explosions for die in (each.stop, each.again)]
    rolls = {die: as_amounts(die.bind(turns.roll)) for die in kinds}
    if any(str in roll.kinds for roll in rolls.values()):  # some are skipped
        return None
    rolled = PreparedPool(
        tuple((rolls[die], count) for die, count in thrown.dice),
        tuple(e._replace(stop=rolls[e.stop], again=rolls[e.again]) for e in thrown.explosions),
    )
    return read_prepared(rolled, features, depth).map(lambda total: (total,))


def _independent_rolls(pool: Sequence[Made], turns: Turns) -> _Rolls | None:
    """The rolls that a loop makes, if its dice are plain and so independent. Else None."""
    plain = [each.what for each in pool if isinstance(each.what, Dice) and not each.what.modifiers]
    if len(plain) < len(pool) or len(set(pool)) < len(pool):
        return None
    return [(dice.fresh().bind(turns.roll), dice.number) for dice in plain if dice.number]


def _read_rolls(rolls: _Rolls, features: Sequence[SomeFeature], depth: Depth) -> Joint:
    """Features of a pool of independent `rolls`, by conditioning on how many are not skipped."""

    def as_dice(roll: Distribution[Outcome], times: int) -> Distribution[Dice]:
        if SKIPPED not in roll.weights:
            return certain(Dice(times, (), die=as_amounts(roll)))
        die = as_amounts(roll.given(lambda outcome: outcome != SKIPPED))
        counts = sum_of(roll.map(lambda outcome: int(outcome != SKIPPED)), times)
        return counts.map(lambda count: Dice(cast(int, count), (), die=die))

    pools = each_combination(lambda *dice: dice, [as_dice(*each) for each in rolls])
    return pools.bind(lambda dice: read_thrown(dice, features, depth))


def _as_read_of_source(feature: SomeFeature, pool: tuple[Made, ...] | Remade) -> Reading:
    """The same read, as a feature of the dice that the pool was made from, if it can be."""
    total = feature if isinstance(feature, Total) and not feature.cuts else None
    match pool:
        case Remade(pool=source, turns=None):
            return SetsTotal(total=total) if total else Collected(feature=feature), source
        case Remade(pool=source, turns=Turns() as turns):
            if total:
                return _as_read_of_source(replace(total, scoring=LoopScore(total, turns)), source)
            return Collected(feature=feature, new_face=turns.new_face), source
        case (Made(what=Selection(operation="keep", test=test), ours=source),) if total:
            return _as_read_of_source(replace(total, scoring=KeptScore(total, test)), source)
    assert isinstance(pool, tuple)
    return feature, pool
