"""Questions about a roll. Open tails are unrolled until the answer is exact, or close enough."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from math import ceil, inf, isqrt
from typing import TypeVar

from ..problems import Mistake
from .bounds import Bound, Bounds, Number, as_bounds, ratio
from .distribution import Distribution, as_amounts
from .flat_graph import FlatGraph
from .graph import LOOSE, Draw, Listed, Node, Read, Shape, Term, Value, apply, choose, nodes_under
from .instructions import Constant, Operation, RollPool, RollSource
from .operations import Amount, Outcome, divide, multiply
from .plan import Plan
from .substitution import Substitution
from .tails import Depth

TOLERANCE = Fraction(1, 10**20)
PRECISIONS = (78, 100, 170, 320)
"""How rare, in bits, the tails are made on each try for bounds within the tolerance."""

_Outcome = TypeVar("_Outcome")

Unroll = Callable[[Depth], Distribution[_Outcome]]
"""A roll's distribution, with its open tails unrolled to a depth."""

_FIRST_REACH_LIMIT = 200
_PATIENCE = 3  # tries that come no nearer to an exact answer
_Z_95 = Fraction(196, 100)  # standard errors either side, for a 95% interval


def is_settled(value: Value) -> bool:
    """False only of proven bounds that are further apart than the tolerance."""
    if not isinstance(value, Bounds) or value.is_estimate:
        return True
    return not value.is_open and value.high - value.low <= TOLERANCE


def unrolling(value: Value) -> tuple[Unroll[Outcome], int]:
    """A function that gives the distribution of `value` to any depth, and a reach to start at."""
    graph = FlatGraph([value])

    def unroll(depth: Depth) -> Distribution[Outcome]:
        # Only a sum's average follows from its terms' averages. Anything else needs them listed.
        if depth.for_mean_only and not _is_sum_of_rolls(graph):
            depth = Depth(depth.reach, depth.bits)
        return Plan(graph, depth).run_once()

    return unroll, _first_reach(graph)


def _is_sum_of_rolls(graph: FlatGraph) -> bool:
    """Whether it only adds and subtracts constants, and rolls whose inputs are constants."""
    instructions = graph.instructions
    for instruction in reversed(instructions):  # the last is the likeliest to be something else
        if type(instruction.action) in (RollPool, RollSource):
            if any(type(instructions[each].action) is not Constant for each in instruction.inputs):
                return False
        elif type(instruction.action) is not Constant and not instruction.is_addition:
            return False
    return True


def _first_reach(graph: FlatGraph) -> int:
    """A guess at the reach that will be needed: past any number that is compared with."""
    reach = 1
    for action, inputs in graph.instructions:
        if type(action) is Operation and action.name in ("<", "<=", "==", ">=", ">", "between"):
            for number in inputs:
                side = graph.instructions[number].action
                if type(side) is Constant and type(side.value) is int:
                    reach = max(reach, abs(side.value) + 1)
    # Up to a multiple of 8, so that neighbouring questions unroll alike and share their work.
    return min((reach + 7) // 8 * 8, _FIRST_REACH_LIMIT)


def settle(
    unroll: Unroll[object], reach: int, bits: int, *, for_mean_only: bool = False
) -> tuple[Distribution[Amount], Amount]:
    """A roll of amounts and its average, by iterative deepening.

    Each try that leaves the average inexact says how much further to unroll. If no depth would
    make it exact, the last try unrolls until the tails are rarer than 2**-`bits`.
    """
    depth = Depth(reach, 0, for_mean_only)
    least_shortfall: Bound = inf
    patience = _PATIENCE
    while True:
        found = as_amounts(unroll(depth))
        if found.samples:
            return found, estimate(found)
        if not isinstance(mean := found.mean(), Bounds):
            return found, mean
        if bits and not mean.is_open and (mean.high - mean.low) * 4**bits < 1:
            return found, replace(mean, shortfall=inf)  # only rounding is left, and no tail
        # A tail such as x / (x + 1) comes no nearer to being decided, however far it is unrolled.
        patience = _PATIENCE if mean.shortfall < least_shortfall else patience - 1
        least_shortfall = min(least_shortfall, mean.shortfall)
        if mean.shortfall == inf or not patience:
            break
        needed = depth.reach + ceil(mean.shortfall)
        # Go on to a power of 2 if it is near, so that neighbouring questions share their work.
        further = min(1 << needed.bit_length(), needed + max(64, depth.reach))
        depth = depth._replace(reach=max(32, further))
    found = as_amounts(unroll(depth._replace(bits=bits)))
    mean = found.mean()
    return found, replace(mean, shortfall=inf) if isinstance(mean, Bounds) else mean


def average(value: Value, bits: int = PRECISIONS[0], given: Value = True) -> Amount:
    """The average of `value` when `given` holds. That of a condition is its chance."""
    if given is not True:
        share = average(given, bits)
        if share == 0:
            raise Mistake('The condition after "given=" cannot happen, so there is no answer.')
        return divide(average(choose(given, value, 0), bits), share)
    if not isinstance(value, Node):
        assert not isinstance(value, str)
        return value + 0  # a truth becomes a number
    return settle(*unrolling(value), bits, for_mean_only=True)[1]


def average_knowing(value: Value, bits: int, given: Value, known: Mapping[Node, Value]) -> Amount:
    """As `average`, when each of the `known` rolls is known to have come to its value.

    If nothing else uses their dice, the values are simply put in. Otherwise they become a
    condition.
    """
    dice: dict[Node, Value] = {
        roll.terms[0]: Listed((faces,), None, Shape())
        for roll, faces in known.items()
        if isinstance(roll, Read) and roll.feature == "faces" and len(roll.terms) == 1
    }
    settled = Substitution({**known, **dice})
    rest = settled(value), settled(given)
    seen = {
        node
        for node in nodes_under(*known)
        if isinstance(node, Draw)
        or (isinstance(node, Term) and not isinstance(node, Listed) and node.shape != LOOSE)
    }
    if seen.isdisjoint(nodes_under(*rest)):  # the known rolls tell all that their dice could
        return average(rest[0], bits, rest[1])
    came_up: Value = True
    for roll, result in known.items():
        came_up = choose(came_up, apply("==", roll, result), False)
    return average(value, bits, choose(came_up, given, False))


def square_root(value: Number, digits: int = 9) -> Fraction:
    """The square root, rounded down to `digits` places."""
    return Fraction(isqrt(int(value * 100**digits)), 10**digits)


def estimate(found: Distribution[Amount]) -> Bounds:
    """The mean of a simulated roll, with its 95% interval."""
    mean = as_bounds(found.mean())
    squares = as_bounds(found.map(lambda outcome: multiply(outcome, outcome)).mean())
    centre, square = mean.mean_bounds()[0], squares.mean_bounds()[1]
    if isinstance(centre, float) or isinstance(square, float):
        raise Mistake("This has no bounds, so it cannot be estimated.")
    variance, runs = Fraction(max(0, square - centre**2)), found.samples
    if set(found.weights) <= {0, 1}:  # Wilson's score interval, which holds near 0 and 1 too
        pull = _Z_95**2 / runs
        middle = (centre + pull / 2) / (1 + pull)
        margin = _Z_95 * square_root(variance / runs + pull / runs / 4) / (1 + pull)
        low, high = min(middle - margin, centre), max(middle + margin, centre)
    else:
        margin = _Z_95 * square_root(variance / runs)
        low, high = centre - margin, centre + margin
    return replace(
        Bounds.estimate(ratio(centre, 1), margin=margin), low=low, high=high, shortfall=inf
    )
