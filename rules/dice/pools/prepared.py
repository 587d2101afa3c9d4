"""The odds of a pool's features, by the fastest algorithm that applies.

A pool is *prepared* once its modifiers have been applied: `4d6r1kh3` is four dice with the faces
2 to 6, and a cut that keeps three.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from math import ceil, inf
from operator import itemgetter
from typing import NamedTuple

from ...problems import Mistake
from ..bounds import Bounds, as_bounds, plus, times
from ..combine import add, as_polynomial, negated, sum_of
from ..distribution import Distribution, certain, mix, tally
from ..operations import Amount
from ..tails import Depth, extra_rolls, open_ended_sum
from .cuts import Cut, kept_ranks
from .feature_base import Measurement, MoreDice, SomeFeature
from .features import Total, measure
from .joint_sweep import joint_sweep
from .ranks import best_of_unlike, best_sum, ranked_die
from .stages import LikeDiceSupply, Parts, Ranks
from .sweep import LikeDice, by_faces_shown, die_by_die, sweep

_MANY_KINDS = 5


class Explosion(NamedTuple):
    """`runs` exploding dice, each rolled until it stops.

    With this `chance` a roll is from `again`, and brings another. Otherwise it is from `stop`.
    For `d6!`, `stop` is 1 to 5, `again` is 6, and the chance is 1/6.
    """

    stop: Distribution[Amount]
    again: Distribution[Amount]
    chance: Fraction
    runs: int


@dataclass(frozen=True)
class PreparedPool:
    """A fixed number of `dice`, any `explosions`, and the `cuts` that keep some of them all."""

    dice: tuple[LikeDice, ...] = ()
    explosions: tuple[Explosion, ...] = ()
    cuts: tuple[Cut, ...] = ()

    def __add__(self, other: PreparedPool) -> PreparedPool:
        """Both pools' dice together. Neither may have cuts."""
        return PreparedPool(self.dice + other.dice, self.explosions + other.explosions)

    @property
    def fixed_count(self) -> int:
        return sum(count for _, count in self.dice)


def read_prepared(
    pool: PreparedPool, features: Sequence[SomeFeature], depth: Depth
) -> Distribution[Measurement]:
    """The distribution of one feature, or of a tuple of several."""
    total = features[0] if len(features) == 1 and type(features[0]) is Total else None
    if total and not total.cuts and not pool.cuts:
        return _plain_total(pool, total, depth)
    if pool.explosions:
        return _read_exploding(pool, features, depth)
    dice = _with_one_tail([(die, count) for die, count in pool.dice if count])
    size = pool.fixed_count
    ranks = [kept_ranks(pool.cuts + feature.cuts, size) for feature in features]
    if total and len(dice) == 1 and (found := _closed_form(*dice[0], total, ranks[0], depth)):
        return found
    is_many_kinds = len(dice) >= _MANY_KINDS and not any(die.inexact for die, _ in dice)
    if total and is_many_kinds and (found := _unlike_closed_form(dice, total, ranks[0])):
        return found
    keeps_all = all(len(kept) == size for kept in ranks)
    if not any(ranks):
        joint = certain(tuple(measure(feature) for feature in features))
    elif keeps_all and all(feature.ignores_order for feature in features):
        joint = die_by_die(dice, features)
    elif keeps_all and _is_fair(dice) and all(feature.ignores_repeats for feature in features):
        joint = by_faces_shown(*dice[0], features)
    elif is_many_kinds:
        joint = _kind_by_kind(dice, pool.cuts, features)
    else:
        joint = sweep(dice, features, ranks)
    return joint.map(itemgetter(0)) if len(features) == 1 else joint


def _is_fair(dice: Sequence[LikeDice]) -> bool:
    """Whether they are all of one kind, which has no tail and whose faces each weigh 1."""
    die = dice[0][0]
    return len(dice) == 1 and not die.inexact and die.total == len(die)


def _plain_total(pool: PreparedPool, total: Total, depth: Depth) -> Distribution[Amount]:
    """A sum or count of all the dice, which is a sum of independent scores."""

    def scored(die: Distribution[Amount]) -> Distribution[Amount]:
        return die.map(total.score) if total.has_scores else die

    sums = [sum_of(scored(die), count) for die, count in pool.dice]
    for stop, again, chance, runs in pool.explosions:
        sums.append(open_ended_sum(scored(stop), scored(again), chance, runs, depth))
    return reduce(add, sums) if sums else certain(0)


def _closed_form(
    die: Distribution[Amount], count: int, total: Total, ranks: range, depth: Depth
) -> Distribution[Amount] | None:
    """The total of some ranks of like dice, if they are one rank, the highest or the lowest."""
    if len(ranks) == 1:
        found = ranked_die(die, count, ranks[0])
        return found.map(total.score) if total.has_scores else found
    if not ranks or total.has_scores or not as_polynomial(die.numbers):
        return None
    if ranks.start == 0 and all(type(tail.low) is int for tail in die.inexact):
        return best_sum(die, count, len(ranks), for_mean_only=depth.for_mean_only)
    if ranks.stop == count and not die.inexact:
        return negated(best_sum(negated(die), count, len(ranks)))
    return None


def _unlike_closed_form(
    dice: Sequence[LikeDice], total: Total, ranks: range
) -> Distribution[Amount] | None:
    """As `_closed_form`, for several kinds of dice with no tails."""
    if not ranks or not as_polynomial({face: 1 for die, _ in dice for face in die.numbers}):
        return None
    if len(ranks) == 1:
        return best_of_unlike(dice, ranks.stop, only_last=True).map(total.score)
    if total.has_scores:
        return None
    if ranks.start == 0:
        return best_of_unlike(dice, len(ranks))
    if ranks.stop == sum(count for _, count in dice):
        return negated(best_of_unlike([(negated(die), n) for die, n in dice], len(ranks)))
    return None


def _kind_by_kind(
    dice: Sequence[LikeDice], cuts: tuple[Cut, ...], features: Sequence[SomeFeature]
) -> Distribution[tuple[Measurement, ...]]:
    """As `sweep`, for many kinds of dice, by the joint sweep, in which they choose in turn.

    `sweep` tries all the kinds' choices together, which for ten kinds is 1,024 at each step.
    """
    pool: Parts = tuple(LikeDiceSupply(die.numbers, die.total, {count: 1}) for die, count in dice)
    pool = (Ranks(pool, cuts),) if cuts else pool
    return Distribution(*joint_sweep([(feature, pool) for feature in features]))


def _with_one_tail(dice: list[LikeDice]) -> list[LikeDice]:
    """The same dice with one tail between them, above every listed face, so that they sort.

    If one die ends in "7 or more" and another in "9 or more", both now end in "7 or more".
    """
    tails = [tail for die, _ in dice for tail in die.inexact]
    if not tails:
        return dice
    if any(tail.low == -inf for tail in tails):
        raise Mistake("Dice that explode downwards cannot be ranked. Use max(…) or min(…).")
    # The highest of several dice in a tail is larger than a typical one, so the mean is lost.
    # It is no larger than their sum, which gives the moment bound.
    scale = max(die.hull().moment_scale for die, _ in dice)
    top = Bounds.tail(
        min(tail.low for tail in tails),
        moment_scale=times(scale, sum(count for _, count in dice)),
        moment_degree=max(tail.moment_degree for tail in tails),
        shortfall=max(tail.shortfall for tail in tails),
    )

    def capped(face: Amount) -> Amount:
        return top if type(face) is Bounds or face >= top.low else face

    return [
        (tally(zip(map(capped, die.weights), die.weights.values(), strict=True), die.total), count)
        for die, count in dice
    ]


def _read_exploding(
    pool: PreparedPool, features: Sequence[SomeFeature], depth: Depth
) -> Distribution[Measurement]:
    """Condition on how many extra dice the first explosion brings: none, one, two and so on.

    The last case is "this many or more". A feature that more dice cannot change is still exact
    there, as the best two of `3d6!` are after two extra sixes. The others are given as bounds.
    """
    (stop, again, chance, runs), *others = pool.explosions
    base = replace(pool, dice=(*pool.dice, (stop, runs)), explosions=tuple(others))
    enough = [_enough_dice(base, feature, again) for feature in features]
    unlimited = [feature for feature, n in zip(features, enough, strict=True) if n is None]
    listed = max((n for n in enough if n is not None), default=0)
    if unlimited:
        gains = [gain for feature in unlimited if (gain := feature.gain_per_die(again.weights))]
        listed = max(listed, ceil(depth.reach / Fraction(min(gains))) if gains else 1)
    parts = []
    extras = extra_rolls(runs, chance, listed, depth.bits if unlimited else 0)
    for extra, weight in extras.weights.items():
        grown = replace(base, dice=(*base.dice, (again, int(as_bounds(extra).low))))
        part = read_prepared(grown, features, depth)
        if isinstance(extra, Bounds) and unlimited:
            more = [_more_dice(grown, f, extra) if f in unlimited else None for f in features]
            part = part.map(partial(_with_more_dice, features, more))
        parts.append((part, weight))
    return mix(parts)


def _enough_dice(
    pool: PreparedPool, feature: SomeFeature, again: Distribution[Amount]
) -> int | None:
    """The number of extra dice from `again` past which `feature` cannot change, if there is one."""
    cuts = pool.cuts + feature.cuts
    if not cuts and feature.ignores(again.weights):
        return 0
    if len(again) > 1:
        return None
    # The extra dice all show one face. Once there are enough to fill the kept ranks, more of
    # them only push out their equals.
    kinds, cut_dice = {cut.kind for cut in cuts}, sum(cut.number for cut in cuts)
    if kinds & {"kh", "kl"}:
        return cut_dice
    if "median" in kinds and not pool.explosions:
        return cut_dice + pool.fixed_count
    return cut_dice + 1 if feature.ignores_repeats else None


def _more_dice(pool: PreparedPool, feature: SomeFeature, extra: Bounds) -> MoreDice:
    """Describe `pool`, whose last dice are the first of an `extra` number, to `feature`."""
    dice = [die for die, _ in pool.dice]
    again = dice[-1]
    for explosion in pool.explosions:
        dice += [explosion.stop, explosion.again]
    return MoreDice(
        dice=dice,
        count_scale=plus(extra.moment_scale, pool.fixed_count),
        has_other_explosions=bool(pool.explosions),
        keeps_added_dice=all(cut.kind in ("dh", "dl") for cut in pool.cuts + feature.cuts),
        gain=feature.gain_per_die(again.weights),
    )


def _with_more_dice(
    features: Sequence[SomeFeature], more: Sequence[MoreDice | None], found: Measurement
) -> Measurement:
    """What `found` can become. `more` is None for a feature that more dice cannot change."""

    def widened(feature: SomeFeature, dice: MoreDice | None, value: Measurement) -> Measurement:
        return value if dice is None else feature.with_more_dice(value, dice)

    if len(features) == 1:
        return widened(features[0], more[0], found)
    assert isinstance(found, tuple)
    return tuple(map(widened, features, more, found))
