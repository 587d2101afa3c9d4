"""The joint distribution of any features of a pool, by dynamic programming over its faces.

This takes one pool of thrown dice, whose faces may end in an open tail that a feature can still
read exactly. `joint_sweep` takes any pools, but it can only leave out the rolls that reach a tail.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from math import comb, prod
from operator import mul, sub
from typing import NamedTuple

from ..bounds import Bounds
from ..budget import multiplication_cost, spend
from ..distribution import Distribution, summed_weights, tally
from ..operations import Amount
from .feature_base import Measurement, SomeFeature
from .feature_states import FeatureStates, Weights

LikeDice = tuple[Distribution[Amount], int]
"""A kind of die, and how many of it there are."""

_Counts = tuple[int, ...]

_MOST_PACKED_BITS = 3000  # up to which a long weight takes hardly more work than a short one


def sweep(
    pool: Sequence[LikeDice], features: Sequence[SomeFeature], ranks: Sequence[range]
) -> Distribution[tuple[Measurement, ...]]:
    """The distribution of the features' values, where each sees only the dice at its `ranks`.

    From the highest face down, decide how many of the dice show it. All that matters about the
    faces already passed is how many dice are left and what state each feature is in, so rolls
    that agree on those are merged. For the best two of three d2:

    >>> from ..distribution import die
    >>> from .features import Total
    >>> sorted(sweep([(die(2), 3)], [Total()], [range(2)]).weights.items())
    [((2,), 1), ((3,), 3), ((4,), 4)]
    """
    dice = [die for die, _ in pool]
    counts = tuple([count for _, count in pool])
    bits = _bits_of(pool)
    choices = lru_cache(maxsize=1024)(partial(_choices, sum(counts), tuple(ranks)))
    states = _states_of(pool, features, list(map(len, ranks)))
    # Dice in a tail need not be equal, so every one of those counts.
    most_seen = tuple([1 if each.ignores_repeats else sum(counts) for each in features])
    most_in_tail = (sum(counts),) * len(features)
    pending: dict[_Counts, Weights] = {counts: {0: 1}}
    finished: Weights = defaultdict(int)
    lower = [die.total for die in dice]  # each die's weight below the current face
    for face in _highest_first(dice):
        here = tuple([die.weights.get(face, 0) for die in dice])
        lower = list(map(sub, lower, here))
        has_lower = tuple(map(bool, lower))
        most = most_in_tail if type(face) is Bounds else most_seen
        following: dict[_Counts, Weights] = defaultdict(partial(defaultdict, int))
        moves: dict[_Counts, tuple[Mapping[int, int], int]] = {}
        for left, weights in pending.items():
            options, items = choices(left, here, has_lower, most), weights.items()
            spend(len(options) * (5 + 2 * len(weights)), bits)
            for still_left, ways, seen, is_last in options:
                if (move := moves.get(seen)) is None:
                    move = moves[seen] = states.transition(face, seen)
                transition, shift = move
                if is_last:
                    target = finished
                    ways *= prod(map(pow, lower, still_left))
                else:
                    target = following[still_left]
                ways <<= shift
                for state, weight in items:
                    target[transition[state]] += weight * ways
        pending = following
    return _measurements(states, finished, pool)


def die_by_die(
    pool: Sequence[LikeDice], features: Sequence[SomeFeature]
) -> Distribution[tuple[Measurement, ...]]:
    """As `sweep`, but cheaper, for features that see every die and ignore their order."""
    states = _states_of(pool, features, [sum(count for _, count in pool)] * len(features))
    weights: Weights = {0: 1}
    one_each, bits = (1,) * len(features), 0
    for die, count in pool:
        moves = die.map_with(states.effects, after=[one_each])
        for _ in range(count):
            bits += die.total.bit_length()
            spend(10 + 3 * len(weights) * len(moves), bits)
            following: Weights = defaultdict(int)
            for (effects, shift), ways in moves.weights.items():
                transition = states.transitions[effects]
                ways <<= shift
                for state, weight in weights.items():
                    following[transition[state]] += weight * ways
            weights = following
    return _measurements(states, weights, pool)


def by_faces_shown(
    die: Distribution[Amount], count: int, features: Sequence[SomeFeature]
) -> Distribution[tuple[Measurement, ...]]:
    """As `sweep`, but cheaper, for fair dice and features that see them all and ignore repeats.

    It matters only which faces are shown. Each state counts its sets of faces by their size, as a
    polynomial that is packed into one integer. All the sets of one size are equally likely.

    >>> from ..distribution import die
    >>> from .features import LongestRun
    >>> sorted(by_faces_shown(die(3), 2, [LongestRun()]).weights.items())
    [((1,), 5), ((2,), 4)]
    """
    most = min(count, len(die))
    width = min(len(die), most * len(die).bit_length()) + 1
    up_to_most = (1 << width * (most + 1)) - 1
    states = FeatureStates(features, [0] * len(features), (), width, 0)
    none_seen, one_seen = (0,) * len(features), (1,) * len(features)
    sets: Weights = {0: 1}
    for face in _highest_first([die]):
        spend(4 * len(sets), width * most)
        hidden, shown = (states.transition(face, seen)[0] for seen in (none_seen, one_seen))
        following: Weights = defaultdict(int)
        for state, sizes in sets.items():
            following[hidden[state]] += sizes
            if larger := sizes << width & up_to_most:
                following[shown[state]] += larger
        sets = following
    by_outcome = summed_weights(states.outcomes(sets))
    bits = count * len(die).bit_length()
    spend(most * (multiplication_cost(bits, bits) + most + 2 * len(by_outcome)), bits // 4)
    rolls, one_size = _rolls_that_show_all(count, most), (1 << width) - 1
    weights = {
        values: sum(map(mul, rolls, [sizes >> width * n & one_size for n in range(most + 1)]))
        for values, sizes in by_outcome.items()
    }
    return Distribution({values: w for values, w in weights.items() if w}, len(die) ** count)


def _rolls_that_show_all(count: int, most: int) -> list[int]:
    """For 0 to `most` faces, the ways for `count` dice to show each of them and no other.

    By inclusion and exclusion, these are the repeated differences of the powers n ** `count`.

    >>> _rolls_that_show_all(3, most=3)
    [0, 1, 6, 6]
    """
    found, differences = [], [faces**count for faces in range(most + 1)]
    while differences:
        found.append(differences[0])
        differences = list(map(sub, differences[1:], differences))
    return found


def _bits_of(pool: Sequence[LikeDice]) -> int:
    """The most bits that a weight can have."""
    return sum([count * die.total.bit_length() for die, count in pool])


def _states_of(
    pool: Sequence[LikeDice], features: Sequence[SomeFeature], most_dice: Sequence[int]
) -> FeatureStates:
    has_tail = any(die.inexact for die, _ in pool)
    faces = {face for die, _ in pool for face in die.numbers}
    most_bits = 0 if has_tail else _MOST_PACKED_BITS
    return FeatureStates(features, most_dice, faces, _bits_of(pool), most_bits)


def _measurements(
    states: FeatureStates, weights: Weights, pool: Sequence[LikeDice]
) -> Distribution[tuple[Measurement, ...]]:
    return tally(states.outcomes(weights), prod([die.total**count for die, count in pool]))


def _highest_first(dice: Sequence[Distribution[Amount]]) -> list[Amount]:
    tails = {tail for die in dice for tail in die.inexact}  # at most one, and above the rest
    return [*tails, *sorted({face for die in dice for face in die.numbers}, reverse=True)]


class _Choice(NamedTuple):
    """How many dice of each kind show the current face, and what follows from that."""

    still_left: _Counts
    ways: int
    seen: _Counts  # how many of those dice each feature sees
    is_last: bool  # no feature sees the dice that are left, whatever they show


def _choices(
    size: int,
    ranks: Sequence[range],
    left: _Counts,
    here: _Counts,
    has_lower: tuple[bool, ...],
    most_seen: _Counts,
) -> list[_Choice]:
    """Every choice for a face that has the weight `here` on each kind of die, with `left` to go."""
    showing = []
    for count, weight, can_be_lower in zip(left, here, has_lower, strict=True):
        fewest, most = (0 if can_be_lower else count), (count if weight else 0)
        showing.append(range(fewest, most + 1))
    spend(prod(map(len, showing)) * 40, sum(left) * max(here).bit_length())
    placed, last_rank = size - sum(left), max(kept.stop for kept in ranks)
    choices = []
    for shown in product(*showing):
        reached = placed + sum(shown)
        seen = [max(0, min(reached, kept.stop) - max(placed, kept.start)) for kept in ranks]
        ways = prod(map(comb, left, shown)) * prod(map(pow, here, shown))
        still_left = tuple(map(sub, left, shown))
        is_last = reached >= last_rank
        choices.append(_Choice(still_left, ways, tuple(map(min, seen, most_seen)), is_last))
    return choices
