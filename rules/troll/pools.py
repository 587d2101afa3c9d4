"""A view of a pool of dice, translated into features that the dice engine can read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import takewhile
from math import inf, prod
from operator import call
from typing import cast

from ..dice.bounds import Bounds
from ..dice.budget import spend
from ..dice.combine import combine, each_combination, sum_of
from ..dice.distribution import Distribution, as_amounts, certain, mix
from ..dice.operations import Amount
from ..dice.pools.cuts import Cut, kept_ranks
from ..dice.pools.feature_base import Feature, Measurement, SomeFeature
from ..dice.pools.features import Contains, Faces, Total
from ..dice.pools.prepared import PreparedPool, read_prepared
from ..dice.tails import Depth
from .operators import FILTERS
from .values import Value, amount, collection, items, unknown
from .views import WHOLE, Chain, View, chain_of, together

Pool = tuple[tuple[Distribution[Value], int], ...]
"""Each kind of die, and how many of it. A die may be blank, `()`, on some faces."""

_CUTS = {"largest": "kh", "max": "kh", "least": "kl", "min": "kl", "median": "median"}
# Troll puts the die on the right of a comparison, and the engine on the left.
_COMPARISONS = {"=": "==", "=/=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


@dataclass(frozen=True)
class _Summary(Feature[Value, Value]):
    """Any view of the dice. The state is the view's summary of the dice so far."""

    view: Chain = WHOLE

    def start(self) -> Value:
        return ()

    def effect(self, face: Amount, copies: int) -> Value:
        return self.view.summary.of(face if copies == 1 else (face,) * copies)

    def advance(self, state: Value, effect: Value) -> Value:
        return effect if state == () else self.view.merge(state, effect)

    def finish(self, state: Value) -> Measurement:
        found = self.view.of(()) if state == () else self.view.finish(state)
        return cast("Measurement", found)  # no view of dice is a pair or text

    def tail_effect(self, tail: Bounds, copies: int) -> Value:
        return unknown() if copies > 1 else self.effect(tail, copies)


@dataclass(frozen=True)
class _Distinct(Feature[Amount, Amount]):
    """The sum or count of the different faces.

    A feature is shown each face only once, with its copies, so each face simply adds its share.
    """

    view: Chain = WHOLE

    def start(self) -> Amount:
        return 0

    def effect(self, face: Amount, copies: int) -> Amount:
        return amount(self.view.of(face)) if copies else 0

    def advance(self, state: Amount, effect: Amount) -> Amount:
        return state + effect

    def finish(self, state: Amount) -> Amount:
        return state

    def tail_effect(self, tail: Bounds, copies: int) -> Amount:
        return unknown() if copies else 0


def one_die(roll: Distribution[Value]) -> Distribution[Pool] | None:
    """The pool of a roll that gives at most one number, or of a fixed collection."""
    several = [dice for dice in roll.weights if type(dice) is tuple and dice]
    if not several:
        return certain(((roll, 1),))
    if len(roll) > 1:
        return None
    spend(30 * len(several[0]))
    return certain(tuple((certain(face), copies) for face, copies in Counter(several[0]).items()))


def dice_times(counts: Distribution[int | Bounds], pools: Distribution[Pool]) -> Distribution[Pool]:
    """The pools of `n # A`, where each count is exact and A is always the same pool."""
    [pool] = pools.weights
    counts.charge(5 * len(pool))

    def copied(times: int | Bounds) -> Pool:
        assert isinstance(times, int)
        return tuple((die, count * times) for die, count in pool) if times else ()

    return counts.map(copied)


def dice_together(parts: Sequence[Distribution[Pool]]) -> Distribution[Pool]:
    """The pools of a union. Equal dice are merged, since each kind of die multiplies the work."""

    def joined(*pools: Pool) -> Pool:
        kinds: dict[Hashable, tuple[Distribution[Value], int]] = {}
        for pool in pools:
            for die, count in pool:
                die.charge(2)
                faces = frozenset(die.weights.items())
                kinds[faces] = die, count + (kinds[faces][1] if faces in kinds else 0)
        return tuple(kinds.values())

    return each_combination(joined, parts, cost=30)


def read_dice(pool: Pool, view: View, depth: Depth) -> Distribution[Value]:
    """`view` of `pool`. It is unknown in the rolls where some die cannot be ranked."""
    if isinstance(view, Chain) and view.filters and _cuts_after_filters(view):
        # The engine cuts before it filters, so filter each die first, leaving blanks.
        pool = tuple((die.map(Chain(view.filters).of), count) for die, count in pool)
        view = view._replace(filters=())
    spend(sum(count * die.total.bit_length() for die, count in pool))
    ranked = tuple((die.given(_can_rank), count) for die, count in pool)
    total, known = (prod(die.total**count for die, count in each) for each in (pool, ranked))
    parts = [(_read_with_blanks(ranked, view, depth), known)] if known else []
    if known < total:
        unranked = [face for die, _ in pool for face in die.inexact if not _can_rank(face)]
        shortfall = max(face.shortfall or inf for face in unranked)
        parts.append((certain(unknown(shortfall)), total - known))
    return mix(parts)


def _cuts_after_filters(chain: Chain) -> bool:
    following = chain.core + chain.rest
    return bool(following) and following[0][0] in _CUTS


def _can_rank(face: Value) -> bool:
    """Whether it is exact, or a tail that is open only at the top."""
    if type(face) is not Bounds:
        return True
    return face.low != -inf and face.high == inf and not face.is_unknown


def _read_with_blanks(pool: Pool, view: View, depth: Depth) -> Distribution[Value]:
    """Condition on how many dice of each kind show a number, and read those."""
    if not any(() in die.weights for die, _ in pool):
        return _read(pool, view, depth)
    dice = [die.given(lambda face: face != ()) for die, _ in pool]
    showing = [sum_of(die.map(lambda face: int(face != ())), count) for die, count in pool]

    def read(counts: tuple[int, ...]) -> Distribution[Value]:
        shown = tuple((die, count) for die, count in zip(dice, counts, strict=True) if count)
        return _read(shown, view, depth)

    return each_combination(lambda *counts: counts, showing).bind(read)


def _read(pool: Pool, view: View, depth: Depth) -> Distribution[Value]:
    """`view` of dice that each show one number."""
    spend(100 + 10 * len(pool))
    if isinstance(view, Chain) and view.kind in ("max", "min") and len(pool) > 1:
        ends = [_read((like_dice,), view.summary, depth) for like_dice in pool]
        return reduce(lambda a, b: combine(view.kind, [a, b]), ends).map(view.finish)
    size = sum(count for _, count in pool)
    features, finishes = zip(*(_feature(chain, size) for chain in view.chains), strict=True)
    prepared = PreparedPool(tuple((as_amounts(die), count) for die, count in pool))
    found = read_prepared(prepared, features, depth)
    if isinstance(view, Chain):
        return found.map(finishes[0])
    return found.map(lambda values: together(list(map(call, finishes, items(values)))))


def _feature(chain: Chain, size: int) -> tuple[SomeFeature, Callable[[Value], Value]]:
    """The feature that does most of `chain` for `size` dice, and what is left to do after it."""
    leading = takewhile(lambda stage: stage[0] in _CUTS, chain.stages)
    cuts = tuple(Cut(_CUTS[form], 1 if n is None else cast("int", n)) for form, n in leading)
    stages = chain.stages[len(cuts) :]
    forms = [form for form, _ in stages]
    if len(kept_ranks(cuts, size)) == 1:
        return Total(cuts), chain_of(stages).of
    match stages:
        case ():
            return Faces(cuts), _as_collection
        case (("sum", _),):
            return Total(cuts), WHOLE.of
        case ((sign, int(target)), ("count", _)) if sign in _COMPARISONS:
            return Total(cuts, _COMPARISONS[sign], (target,)), _as_number
        case ((sign, int(target)), ("any", _)) if sign in _COMPARISONS:
            return Contains(cuts, _COMPARISONS[sign], (target,)), _as_number
    without_filters = [form for form in forms if form not in FILTERS]
    if without_filters in (["different", "count"], ["different", "sum"]):
        return _Distinct(cuts, chain_of(stages)), WHOLE.of
    return _Summary(cuts, chain_of(stages)), WHOLE.of


def _as_number(found: Value) -> Value:
    """Troll has no true and false, so the engine's become 1 and 0."""
    return amount(found) + 0


def _as_collection(found: Value) -> Value:
    faces = items(found)
    spend(5 + len(faces))
    return unknown() if Bounds in map(type, faces) else collection(cast("tuple[int, ...]", faces))
