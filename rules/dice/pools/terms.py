"""Dice terms such as `4d6r1kh3`. Their modifiers are applied from left to right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple, cast

from ...problems import Mistake
from ..bounds import Bounds, Number
from ..cache import remember
from ..combine import add, each_combination
from ..distribution import Distribution, as_amounts, certain, mix, uniform
from ..operations import COMPARISONS, Amount, whole_number
from ..tails import Depth, open_ended_sum
from .cuts import Cut
from .feature_base import Measurement, SomeFeature
from .features import Faces, Total
from .prepared import Explosion, PreparedPool, read_prepared

MAX_DICE = 100_000
MAX_SIDES = 1_000_000
CUTS = ("kh", "kl", "dh", "dl")

_MOST_CACHED = 5000  # dice times faces
_ANY_DEPTH = Depth(1, 0)

_Die = Distribution[Amount]


class Modifier(NamedTuple):
    """A cut (one of `CUTS`), a reroll (`r`, `ro`) or an explosion (`!`, `!!`).

    For a cut, `number` is how many dice. Otherwise it applies to the faces that pass the
    `comparison` with `number`: `r<3` is `Modifier("r", "<", 3)`.
    """

    kind: str
    comparison: str
    number: Number

    def matches(self, face: Amount) -> bool:
        holds = COMPARISONS[self.comparison](face, self.number)
        if isinstance(holds, Bounds):
            raise Mistake('Put this reroll before the "!!".')
        return holds

    def as_cut(self) -> Cut:
        return Cut(self.kind, int(self.number))


class Dice(NamedTuple):
    """A dice term whose numbers are all known. If its faces have weights, it has a `die`."""

    number: int
    faces: Sequence[Amount]
    modifiers: tuple[Modifier, ...] = ()
    die: _Die | None = None

    def fresh(self) -> _Die:
        """One die, before any modifier."""
        return uniform(self.faces) if self.die is None else self.die

    @property
    def has_tail(self) -> bool:
        return self.explodes or bool(self.die and self.die.inexact)

    @property
    def explodes(self) -> bool:
        return bool(self.modifiers) and any("!" in modifier.kind for modifier in self.modifiers)


def checked_dice(
    count: Number,
    sides: Number | tuple[Number, ...],
    modifiers: Sequence[tuple[str, str, Number | None]],
) -> Dice:
    """The dice, or a `Mistake` if they cannot be rolled.

    `sides` is a number of sides, or the faces. A modifier with no number is on the highest face.
    """
    faces = sides if isinstance(sides, tuple) else _numbered_faces(sides)
    if count > MAX_DICE or len(faces) > MAX_SIDES:
        raise Mistake(f"This is past the size limit of {MAX_DICE:,} dice of {MAX_SIDES:,} sides.")
    possible: Sequence[Number] = faces
    checked = []
    for kind, comparison, written in modifiers:
        number = max(faces) if written is None else written
        if kind in CUTS:
            number = whole_number(number, "The dice to keep")
        modifier = Modifier(kind, comparison, number)
        if kind in ("r", "!", "!!") and all(map(modifier.matches, possible)):
            verb = "is rerolled" if kind == "r" else "explodes"
            raise Mistake(f"Every face {verb}, so this never stops. Leave a face that does not.")
        if kind == "r":
            possible = [face for face in possible if not modifier.matches(face)]
        checked.append(modifier)
    return Dice(whole_number(count, "The number of dice"), faces, tuple(checked))


def _numbered_faces(sides: Number) -> range:
    """The faces from 1 up, but only one past the limit, since `len` fails on a huge range."""
    if sides < 1 or sides.denominator != 1:
        raise Mistake(f"A die needs a whole number of faces, at least 1. This can have {sides}.")
    return range(1, min(int(sides), MAX_SIDES + 1) + 1)


def read_pool(
    pool: tuple[Dice, ...], features: tuple[SomeFeature, ...], depth: Depth
) -> Distribution[Measurement]:
    """The distribution of one feature of all these dice, or of a tuple of several.

    >>> read_pool((Dice(2, (1, 2)),), (Total(),), Depth(1, 0))
    Distribution({2: 1, 3: 2, 4: 1}, 4)
    """
    size, explodes = 0, False
    for dice in pool:
        size += dice.number * len(dice.die or dice.faces)
        explodes |= dice.explodes
    is_small = size <= _MOST_CACHED and depth.reach < 300
    if not explodes:
        depth = _ANY_DEPTH  # so that questions at every depth share one result
    compute = partial(_read_pool, pool, features, depth)
    return remember((pool, features, depth), compute, Distribution.size) if is_small else compute()


def _read_pool(
    pool: tuple[Dice, ...], features: tuple[SomeFeature, ...], depth: Depth
) -> Distribution[Measurement]:
    if len(pool) == 1 and not pool[0].modifiers:
        plain = PreparedPool(((pool[0].fresh(), pool[0].number),))
        return read_prepared(plain, features, depth)
    if len(pool) == 1:
        cases = prepared(pool[0], depth)
    elif len(features) == 1 and type(features[0]) is Total and not features[0].cuts:
        return reduce(add, (as_amounts(read_pool((dice,), features, depth)) for dice in pool))
    else:
        uncut = [prepared(dice, depth).bind(partial(_without_cuts, depth=depth)) for dice in pool]
        cases = each_combination(lambda *terms: sum(terms, PreparedPool()), uncut, cost=100)
    return cases.bind(lambda case: read_prepared(case, features, depth))


def prepared(dice: Dice, depth: Depth) -> Distribution[PreparedPool]:
    """The pools that a term can be once its modifiers are applied.

    There is just one unless another modifier follows a cut. In `4d6kh3r1`, the reroll depends on
    which dice were kept, so there is a pool for each three faces.
    """
    fresh = dice.fresh()  # a newly rolled die, under the modifiers so far
    cases = certain(PreparedPool(((fresh, dice.number),)))
    for modifier in dice.modifiers:
        if modifier.kind in CUTS:
            cases = cases.map_with(_with_cut, after=[modifier.as_cut()])
            continue
        cases = cases.bind(partial(_without_cuts, depth=depth))
        if modifier.kind == "!":
            cases = cases.map(partial(_exploded, fresh=fresh, modifier=modifier))
        else:
            change = _change_to_a_die(fresh, modifier, depth)
            changed = change(fresh)
            cases = cases.map(partial(_each_changed, change=change, fresh=fresh, changed=changed))
            fresh = changed
    return cases


def _with_cut(pool: PreparedPool, cut: Cut) -> PreparedPool:
    return PreparedPool(pool.dice, pool.explosions, (*pool.cuts, cut))


def _without_cuts(pool: PreparedPool, depth: Depth) -> Distribution[PreparedPool]:
    """Carry out the cuts, by listing the faces that can be kept. Each is a die with one face."""

    def kept(faces: Measurement) -> PreparedPool:
        if not isinstance(faces, tuple):
            raise Mistake('These dice can be any number. Keep some with "kh" before using them so.')
        copies = Counter(cast("tuple[Amount, ...]", faces))
        return PreparedPool(tuple((certain(face), count) for face, count in copies.items()))

    return read_prepared(pool, [Faces()], depth).map(kept) if pool.cuts else certain(pool)


def _explosion(fresh: _Die, modifier: Modifier) -> Explosion:
    """One `fresh` die, which is rolled again if it matches `modifier`."""
    again, stop = fresh.parted_by(modifier.matches)
    return Explosion(stop, again, Fraction(again.total, fresh.total), runs=1)


def _exploded(pool: PreparedPool, fresh: _Die, modifier: Modifier) -> PreparedPool:
    """`pool` after a "!"."""
    explosion = _explosion(fresh, modifier)
    if not explosion.chance:
        return pool
    # Each die is either still to be rolled, or was kept by an earlier cut and shows a known face.
    known = tuple((die, count) for die, count in pool.dice if die is not fresh)
    if any(len(die) > 1 for die, _ in known):
        raise Mistake('Put this reroll before the keep, or after the "!".')
    runs = sum(count for die, count in pool.dice if die is fresh or modifier.matches(*die.weights))
    return PreparedPool(known, (explosion._replace(runs=runs),) if runs else ())


def _change_to_a_die(fresh: _Die, modifier: Modifier, depth: Depth) -> Callable[[_Die], _Die]:
    """What a reroll or a "!!" does to a die's distribution."""
    stop, again, chance, _ = _explosion(fresh, modifier)
    if modifier.kind == "!!":
        run = open_ended_sum(stop, again, chance, 1, depth) if chance else fresh

        def explode(face: Amount) -> _Die:
            return add(certain(face), run) if modifier.matches(face) else certain(face)

        return lambda die: run if die is fresh else die.bind(explode)

    def reroll(die: _Die) -> _Die:
        kept = die.given(lambda face: not modifier.matches(face))
        if modifier.kind == "r" and die is fresh:
            return stop
        replacement = stop if modifier.kind == "r" else fresh
        parts = [(kept, kept.total), (replacement, die.total - kept.total)]
        return mix([(part, share) for part, share in parts if share])

    return reroll


def _each_changed(
    pool: PreparedPool, change: Callable[[_Die], _Die], fresh: _Die, changed: _Die
) -> PreparedPool:
    """`pool` with `change` made to each die. `changed` is what it makes of `fresh`."""
    dice = tuple((changed if die is fresh else change(die), count) for die, count in pool.dice)
    explosions = tuple(
        each._replace(stop=change(each.stop), again=change(each.again)) for each in pool.explosions
    )
    return replace(pool, dice=dice, explosions=explosions)
