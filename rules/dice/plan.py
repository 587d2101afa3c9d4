"""The exact distribution of a graph of rolls, by conditioning on the rolls that are shared.

Inputs that share no rolls are independent, and combine directly. In `d6 + d8` that is all.

Where two inputs share rolls, the instruction is worked out for each value of the topmost shared
ones, and the results are mixed. With `x = 3d6 + d4`, `max(x, d20) - x` is worked out for each of
the 19 values of `x`, not for each roll of its dice. The joint distribution of the shared rolls is
found in the same way, so cases merge as soon as a name is no longer needed.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import repeat
from operator import itemgetter
from typing import TYPE_CHECKING, Generic, TypeVar, cast

from ..problems import Mistake
from .budget import TooMuchWork, can_afford, spend, work_in_parts
from .cache import remember
from .computations import (
    Computation,
    Fixed,
    Rolled,
    applied,
    blaming,
    branched,
    deferring,
    gathered,
    operated,
    picking,
    raising,
)
from .derived.group_actions import RollGroup, as_one_die
from .derived.makings import Body
from .derived.shuffles import Shuffle
from .distribution import Distribution, certain, mix
from .flat_graph import FlatGraph
from .graph import Node
from .instructions import (
    Branch,
    Constant,
    Gather,
    JoinText,
    Measure,
    Operation,
    PickRow,
    Raise,
    Result,
    RollPool,
    RollSource,
    Select,
)
from .operations import Outcome
from .sharing import Sharing
from .tails import Depth

if TYPE_CHECKING:
    from .derived.remade_features import Known

_MAY_FAIL = (RollSource, RollGroup)  # a part of what these give may be a mistake
_KEY_BYTES = 5000
_MOST_CACHED_BITS = 100_000

_Returned = TypeVar("_Returned")
_Found = TypeVar("_Found")


class _Planner(Generic[_Found]):
    """Builds the computation of each instruction, given which others are `known`.

    `known` is a set of instructions, as a bit for each. Their values are in `_slots` by the time
    that the computation runs.
    """

    def __init__(self, graph: FlatGraph, depth: Depth, *, joint: bool) -> None:
        self.samples = 0
        """After a distribution, the runs of the smallest simulation in it, or 0 if it had none."""
        self._sharing, self._depth = Sharing(graph), depth
        self._slots: list[Result] = [0] * len(graph.instructions)
        self._bodies: dict[Body, Plan] = {}
        self._computations: dict[tuple[int, int], Computation] = {}
        root = self._sharing.gather(graph.results) if joint else graph.results[0]
        self._root = self._computation(root, self._sharing.given)

    def distribution(self, given: Sequence[Result] = ()) -> Distribution[_Found]:
        """The distribution, when the graph's given nodes have these values."""
        self._slots[: len(given)] = given
        return cast("Distribution[_Found]", self._root.distribution())

    def run_once(self, given: Sequence[Result] = ()) -> Distribution[_Found]:
        """As `distribution`, marked with its `samples`. The plan cannot be used again."""
        found = self.distribution(given)
        # The computations refer back to the plan, so only a slow search for cycles would free them.
        del self._root, self._computations
        return Distribution(found.weights, found.total, self.samples) if self.samples else found

    def _computation(self, number: int, known: int) -> Computation:
        """The computation of an instruction, built once for each set of known ones that it uses."""
        sharing = self._sharing
        if type(action := sharing.instructions[number].action) is Constant:
            return Fixed(repeat(action.value).__next__)  # faster than a lambda
        if known >> number & 1:
            return self._from_slot(number)
        needed = known & sharing.under[number]
        if (found := self._computations.get((number, needed))) is None:
            spend(60)
            shared = sharing.topmost_shared(number, needed) if sharing.overlaps[number] else ()
            is_costly = not needed and (shared or sharing.adds_rolls(number))
            if is_costly and (key := sharing.cache_key(number)):
                found = _cached((self._depth, key), partial(self._built, number, needed, shared))
            else:
                found = self._built(number, needed, shared)
            self._computations[number, needed] = found
        if needed == known:
            return found
        # It will be run for cases that differ only in what it does not need.
        if type(found) is Rolled:
            return Rolled(self._memoized(found.run, needed))
        is_long = (sharing.under[number] & ~needed).bit_count() > 1
        return Fixed(self._memoized(found.run, needed)) if is_long else found

    def _built(self, number: int, known: int, shared: Sequence[int]) -> Computation:
        return self._conditioned(number, known, shared) if shared else self._direct(number, known)

    def _from_slot(self, number: int) -> Fixed:
        slots = self._slots

        def run() -> Result:
            if isinstance(value := slots[number], Mistake):
                raise value.with_traceback(None)
            return value

        return Fixed(run)

    def _memoized(self, run: Callable[[], _Returned], needed: int) -> Callable[[], _Returned]:
        """`run`, called only once for each set of values in the slots that it needs."""
        numbers = [number for number in range(needed.bit_length()) if needed >> number & 1]
        values_in: Callable[[list[Result]], Hashable]
        values_in = itemgetter(*numbers) if numbers else lambda slots: ()
        slots = self._slots
        memo: dict[Hashable, _Returned] = {}

        def memoized() -> _Returned:
            if (values := values_in(slots)) not in memo:
                memo[values] = run()
            return memo[values]

        return memoized

    def _conditioned(self, number: int, known: int, shared: Sequence[int]) -> Computation:
        """Work out an instruction for each case.

        A case is the value of the one `shared` instruction, or the tuple of the values of several.
        """
        if len(shared) == 1:
            cases = deferring(self._computation(shared[0], known))
        else:
            cases = self._computation(self._sharing.gather(shared), known)
        body = self._computation(number, known | sum(1 << each for each in shared))
        if type(cases) is Fixed:
            if type(body) is Fixed:
                fixed_for = self._in_case(shared, body.run)
                return Fixed(lambda: fixed_for(cases.run()))
            rolled_for = self._in_case(shared, body.run)
            return Rolled(lambda: rolled_for(cases.run()))
        cost = 10 + 2 * self._sharing.under[number].bit_count()

        def run() -> Distribution[Result]:
            found = cases.run()
            found.charge(cost)
            weights = found.weights
            if type(body) is Fixed:
                return found.turned_into(map(self._in_case(shared, body.run), weights))
            rolls = map(self._in_case(shared, body.run), weights)
            return mix(list(zip(rolls, weights.values(), strict=True)))

        return blaming(run, self._sharing.origins[number])

    def _in_case(
        self, shared: Sequence[int], run: Callable[[], _Returned]
    ) -> Callable[[Result], _Returned]:
        """A function that puts a case in the `shared` slots, and then calls `run`."""
        slots, first = self._slots, shared[0]

        def with_one(value: Result) -> _Returned:
            slots[first] = value
            return run()

        def with_several(values: Result) -> _Returned:
            assert isinstance(values, tuple)
            for slot, value in zip(shared, values, strict=True):
                slots[slot] = value
            return run()

        return with_one if len(shared) == 1 else with_several

    def _direct(self, number: int, known: int) -> Computation:
        """Work out an instruction whose inputs are independent."""
        action, numbers = self._sharing.instructions[number]
        origin = self._sharing.origins[number]
        inputs = [self._computation(each, known) for each in numbers]
        match action:
            case Operation():
                return operated(action.name, inputs, origin)
            case RollPool() | RollSource() | Shuffle():
                return blaming(self._rolling(action, inputs), origin)
            case RollGroup():
                return blaming(self._rolling_group(action, inputs), origin)
            case Gather():
                return gathered(list(map(deferring, inputs)), origin)
            case Branch():
                return branched(*inputs)
            case PickRow():
                return picking(action.keys, inputs[0], inputs[1:], origin)
            case Select() if type(self._sharing.instructions[numbers[0]].action) in _MAY_FAIL:
                return applied(partial(_item_or_mistake, action.position), inputs, origin)
            case Select():
                return applied(itemgetter(action.position), inputs, origin)
            case Measure() | JoinText():
                return applied(action, inputs, origin)
        assert type(action) is Raise
        return raising(action.mistake)

    def _rolling(
        self, action: RollPool | RollSource | Shuffle, inputs: Sequence[Computation]
    ) -> Callable[[], Distribution[Result]]:
        def roll(values: Result) -> Distribution[Result]:
            spend(100)
            found = action.distribution(cast("Sequence[Outcome]", values), self._depth)
            if found.samples:
                self.samples = min(self.samples or found.samples, found.samples)
            return found

        if not inputs:
            return partial(roll, ())
        values = gathered(inputs, None)
        if type(values) is Fixed:
            return lambda: roll(values.run())
        return lambda: _bind_last_first(values.run(), roll)

    def _rolling_group(
        self, action: RollGroup, inputs: Sequence[Computation]
    ) -> Callable[[], Distribution[Result]]:
        from .derived.joint_pools import read_together  # slow to import, and plain dice need none

        def as_die(total: Computation) -> Computation:
            die = cast("Callable[..., Distribution[Result]]", as_one_die)
            return Rolled(lambda: die(total.distribution()))

        in_parts = 0  # each sweep is a part, but all of them may take only one standard budget

        def roll(values: Result) -> Distribution[Result]:
            nonlocal in_parts
            spend(300 + 100 * len(action.pieces))
            if not can_afford(in_parts):
                raise TooMuchWork
            before = work_in_parts()
            found = read_together(action, cast("Sequence[Result]", values), self._depth, self._body)
            in_parts += work_in_parts() - before
            return found

        each = [as_die(one) if at in action.totals else one for at, one in enumerate(inputs)]
        values = gathered(list(map(deferring, each)), None)
        return lambda: _bind_last_first(values.distribution(), roll)

    def _body(self, body: Body, known: Known) -> Distribution[Outcome]:
        """A body is a graph of its own, in which the nodes that it shares are given."""
        if not isinstance(body.result, Node):
            return certain(body.result)
        given = [*body.shared, *(node for node in body.own if node in known)]
        if body not in self._bodies:
            self._bodies[body] = Plan(FlatGraph([body.result], given), self._depth)
        plan = self._bodies[body]
        spend(60 + 10 * len(body.own))
        found = plan.distribution([cast(Result, known[node]) for node in given])
        if plan.samples:
            self.samples = min(self.samples or plan.samples, plan.samples)
        return found


class Plan(_Planner[Outcome]):
    """Works out the first value of a graph, to one depth."""

    def __init__(self, graph: FlatGraph, depth: Depth) -> None:
        super().__init__(graph, depth, joint=False)


class JointPlan(_Planner[tuple[Result, ...]]):
    """Works out the tuple of a graph's values. That of a dice term is the tuple of its faces."""

    def __init__(self, graph: FlatGraph, depth: Depth) -> None:
        super().__init__(graph, depth, joint=True)


def _item_or_mistake(position: int, parts: tuple[Result, ...]) -> Result:
    """One item of a tuple. It may be a mistake, which is raised only now that it is read."""
    if isinstance(part := parts[position], Mistake):
        raise part.with_traceback(None)
    return part


def _bind_last_first(
    cases: Distribution[Result], roll: Callable[[Result], Distribution[Result]]
) -> Distribution[Result]:
    """As `bind`. The last case tends to have the most dice, so too many are refused at once."""
    last, found = next(reversed(cases.weights)), None
    try:
        found = roll(last)
    except TooMuchWork:
        raise
    except Mistake:  # it is raised again in its turn
        pass
    return cases.bind(lambda case: found if case is last and found else roll(case))


def _cached(key: Hashable, build: Callable[[], Computation]) -> Rolled:
    """A computation whose result is kept between questions, and is built only if it is not.

    A table asks about the same roll of a mechanic in every cell.
    """

    def size_of(found: Distribution[Result]) -> int | None:
        is_small = len(found) * found.total.bit_length() <= _MOST_CACHED_BITS
        return found.size() + _KEY_BYTES if is_small else None

    return Rolled(lambda: remember(key, lambda: build().distribution(), size_of))
