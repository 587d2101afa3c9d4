"""The joint distribution of features of several pools, in one sweep over their faces.

From the highest face down, each supply in turn decides how many of its dice show the face. The
stages turn those numbers into what each feature sees. Rolls are merged when they agree on the dice
that are left, on the stages' states and on the features' states.

For speed, a list of counts is one integer with a digit for each, and each state is a number.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from ...problems import Mistake
from ..bounds import Number
from ..budget import multiplication_cost, spend
from ..distribution import summed_weights
from .feature_base import Measurement, SomeFeature
from .feature_states import FeatureStates, LazyTable, Weights
from .stages import Parts, Passing, Ranks, Stage, Supply, sizes_of, supplies_of

FeatureOfPool = tuple[SomeFeature, Parts]

_Numbers = tuple[int, ...]
_Rolls = dict[int, Weights]
"""The weights of the features' states, for each list of the dice that are left."""

_MOST_PACKED_BITS = 200_000


def joint_sweep(reads: Sequence[FeatureOfPool]) -> tuple[dict[tuple[Measurement, ...], int], int]:
    """The weight of each tuple of the features' values, and the total weight.

    Any weight that is missing is that of the rolls that reach a tail. For `size(cancel(2d2, d2))`:

    >>> from .features import feature_named
    >>> from .stages import FILTERS, Filter, LikeDiceSupply
    >>> a, b = (LikeDiceSupply({1: 1, 2: 1}, 2, {count: 1}) for count in (2, 1))
    >>> left = Filter((a,), (b,), FILTERS["cancel"])
    >>> weights, total = joint_sweep([(feature_named("size"), (left,))])
    >>> sorted(weights.items()), total
    ([((1,), 6), ((2,), 2)], 8)
    """
    return _Sweep(reads).run()


class _Step(NamedTuple):
    progress: _Numbers  # the stages' next states
    seen: _Numbers  # how many dice each feature sees
    is_last: bool  # no feature sees the dice that are left, whatever they show


class _Network:
    """The supplies and stages behind some pools, wired together.

    `shown` is an integer with a digit for each pool: how many of its supplies' dice show the
    current face. `strides` has what one die of each supply adds to it.
    """

    def __init__(self, pools: Sequence[Parts]) -> None:
        parts: dict[Supply | Stage, None] = {}

        def visit(pool: Parts) -> None:
            for part in pool:
                if part not in parts and isinstance(part, Stage):
                    visit(part.ours + part.theirs)
                parts.setdefault(part)

        visit(sum(pools, ()))
        self.supplies = [part for part in parts if isinstance(part, Supply)]
        self.stages = [part for part in parts if isinstance(part, Stage)]
        inputs = [pool for stage in self.stages for pool in (stage.ours, stage.theirs)]
        digits = {pool: at for at, pool in enumerate(dict.fromkeys([*inputs, *pools]))}
        self._base = base = max(sizes_of(pool).stop for pool in digits)
        self._places = [base**at for at in digits.values()]
        self.strides = [
            sum(pool.count(supply) * base**at for pool, at in digits.items())
            for supply in self.supplies
        ]
        self._wiring = [
            (
                stage.step,
                digits[stage.ours],
                digits[stage.theirs],
                [at for pool, at in digits.items() for part in pool if part is stage],
            )
            for stage in self.stages
        ]
        self._read = [digits[pool] for pool in pools]
        read = {part for pool in pools for part in pool}
        guesses = any(isinstance(stage, Ranks) and stage.guesses for stage in self.stages)
        can_stop = not guesses and all(isinstance(part, Ranks) for part in read)
        self._last = [at for at, each in enumerate(self.stages) if each in read] if can_stop else []

    def step(self, verdicts: Sequence[bool], progress: _Numbers, shown: int) -> _Step | None:
        """Run every stage on one face. None if a stage finds that this roll cannot be.

        `progress` has each stage's state, and `verdicts` what each makes of the face.
        """
        spend(25 + 15 * len(progress))
        base = self._base
        counts = [shown // place % base for place in self._places]
        following = []
        for (step, ours, theirs, feeds), state, verdict in zip(
            self._wiring, progress, verdicts, strict=True
        ):
            if (stepped := step(state, verdict, counts[ours], counts[theirs])) is None:
                return None
            following.append(stepped[0])
            for at in feeds:
                counts[at] += stepped[1]
        is_last = bool(self._last) and not any(map(following.__getitem__, self._last))
        return _Step(tuple(following), tuple([counts[at] for at in self._read]), is_last)


def _no_rolls() -> _Rolls:
    return defaultdict(partial(defaultdict, int))


class _Sweep:
    def __init__(self, reads: Sequence[FeatureOfPool]) -> None:
        pools = [(Ranks(pool, each.cuts),) if each.cuts else pool for each, pool in reads]
        self._network = network = _Network(pools)
        self._supplies = supplies = network.supplies
        self._base = max(supply.sizes.stop for supply in supplies)
        self._places = [self._base**at for at in range(len(supplies))]
        self._lower = [sum(supply.weights.values()) for supply in supplies]
        most_bits = sum(
            s.sizes[-1] * n.bit_length() for s, n in zip(supplies, self._lower, strict=True)
        )
        spend(200 * len(supplies) + multiplication_cost(most_bits, most_bits))
        self._total = prod(supply.total() for supply in supplies)
        spend(sum(10 * len(supply.weights) for supply in supplies) * len(supplies))
        self._all_faces = sorted({face for each in supplies for face in each.weights}, reverse=True)
        self._states = FeatureStates(
            [feature for feature, _ in reads],
            [sizes_of(pool)[-1] for pool in pools],
            self._all_faces,
            self._total.bit_length(),
            _MOST_PACKED_BITS,
        )
        self._bits = self._states.cost_bits
        self._steps: LazyTable[tuple[Sequence[bool], _Numbers], LazyTable[int, _Step | None]]
        self._steps = LazyTable(lambda key: LazyTable(partial(network.step, *key)))
        self._finished: Weights = defaultdict(int)

    def run(self) -> tuple[dict[tuple[Measurement, ...], int], int]:
        stages = self._network.stages
        pending = self._start()
        for face, weights in self._faces():
            pending = self._place(pending, face, weights)
        for progress, rolls in pending.items():
            if not any(stage.needs(state) for stage, state in zip(stages, progress, strict=True)):
                self._finish(rolls)
        return summed_weights(self._states.outcomes(self._finished)), self._total

    def _start(self) -> dict[_Numbers, _Rolls]:
        """The rolls before any face is placed, for each way that the stages can start."""
        counts = [supply.counts() for supply in self._supplies]
        starts = [list(stage.starts()) for stage in self._network.stages]
        spend(30 * prod(map(len, counts)) + 10 * prod(map(len, starts)), self._bits)
        rolls = {0: 1}
        for place, count in zip(self._places, counts, strict=True):
            rolls = {a + n * place: x * y for a, x in rolls.items() for n, y in count.items()}
        first = {left: {0: ways} for left, ways in rolls.items()}
        return dict.fromkeys(product(*starts), first)

    def _faces(self) -> Iterable[tuple[Number, Sequence[int]]]:
        """Each face and its weight in each supply. Faces that nothing tells apart are one."""
        supplies, stages, features = self._supplies, self._network.stages, self._states.features
        can_merge = all(feature.ignores_order for feature in features)
        can_merge &= all(isinstance(stage, Passing) for stage in stages)

        def signature(face: Number) -> Hashable:
            try:
                return *(s.verdict(face) for s in stages), *(f.effect(face, 1) for f in features)
            except Mistake:  # it is raised again if a feature comes to see this face
                return face

        alike: dict[Hashable, list[Number]] = defaultdict(list)
        for face in self._all_faces:
            alike[signature(face) if can_merge else face].append(face)
        for group in alike.values():
            yield group[0], [sum(s.weights.get(face, 0) for face in group) for s in supplies]

    def _place(
        self, pending: dict[_Numbers, _Rolls], face: Number, weights: Sequence[int]
    ) -> dict[_Numbers, _Rolls]:
        """Decide how many dice show `face`. The last supply's choice is joined with the step."""
        spend(150)
        self._lower = [lower - here for lower, here in zip(self._lower, weights, strict=True)]
        *earlier, (place, choices) = [
            (self._places[at], LazyTable(partial(self._choices, at, here)))
            for at, here in enumerate(weights)
            if here
        ]
        verdicts = tuple(stage.verdict(face) for stage in self._network.stages)
        transitions = LazyTable(partial(self._states.transition, face))
        following: dict[_Numbers, _Rolls] = defaultdict(_no_rolls)
        stopped, base, bits = _no_rolls(), self._base, self._bits
        for progress, rolls in pending.items():
            steps = self._steps[verdicts, progress]
            moves: dict[int, tuple[_Rolls, Mapping[int, int], int]] = {}
            for shown_so_far, undecided in self._chosen(
                self._viable(progress, rolls), earlier
            ).items():
                for left, states in undecided.items():
                    options, items = choices[left // place % base], states.items()
                    spend(6 + len(options) * (5 + 3 * len(states)), bits)
                    for taken, shown, ways in options:
                        shown += shown_so_far
                        if (move := moves.get(shown)) is None:
                            if (step := steps[shown]) is None:
                                continue
                            after = stopped if step.is_last else following[step.progress]
                            move = moves[shown] = after, *transitions[step.seen]
                        after, transition, shift = move
                        target = after[left - taken]
                        for state, weight in items:
                            target[transition[state]] += weight * ways << shift
        self._finish(stopped)
        return following

    def _viable(self, progress: _Numbers, rolls: _Rolls) -> _Rolls:
        """Leave out the rolls with too few dice left to bear out a guess at a pool's size."""
        for stage, state in zip(self._network.stages, progress, strict=True):
            if needed := stage.needs(state):
                places = [self._places[self._supplies.index(s)] for s in supplies_of(stage.ours)]
                spend(len(rolls) * (5 + 2 * len(places)))
                rolls = {
                    left: states
                    for left, states in rolls.items()
                    if sum(left // place % self._base for place in places) >= needed
                }
        return rolls

    def _choices(self, at: int, here: int, left: int) -> list[tuple[int, int, int]]:
        """For each choice of one supply: what it takes from `left`, adds to `shown`, and weighs."""
        place, stride = self._places[at], self._network.strides[at]
        found = []
        for count, ways in self._supplies[at].choices(left, here, self._lower[at]):
            spend(10, 4 * ways.bit_length())
            found.append((count * place, count * stride, ways))
        return found

    def _chosen(
        self,
        rolls: _Rolls,
        supplies: Sequence[tuple[int, Mapping[int, list[tuple[int, int, int]]]]],
    ) -> dict[int, _Rolls]:
        """The rolls for each value of `shown`, once these supplies have chosen one by one."""
        found = {0: rolls}
        for place, choices in supplies:
            following: dict[int, _Rolls] = defaultdict(_no_rolls)
            for shown, undecided in found.items():
                for left, states in undecided.items():
                    options = choices[left // place % self._base]
                    spend(6 + len(options) * (9 + 2 * len(states)), self._bits)
                    for taken, more, ways in options:
                        target = following[shown + more][left - taken]
                        for state, weight in states.items():
                            target[state] += weight * ways
            found = following
        return found

    def _finish(self, rolls: _Rolls) -> None:
        """Count these rolls, whatever lower faces their other dice show."""
        for left, states in rolls.items():
            spend(8 * len(self._supplies) + 2 * len(states), self._bits)
            ways = 1
            for supply, place, lower in zip(self._supplies, self._places, self._lower, strict=True):
                ways *= supply.rest(left // place % self._base, lower)
            if ways:
                for state, weight in states.items():
                    self._finished[state] += weight * ways
