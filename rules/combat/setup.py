"""One fight between two given sides, as a value that can be solved, simulated or exported."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Protocol

from ..dice.bounds import Bounds
from ..dice.budget import Origin, TooMuchWork, blame, portion
from ..dice.flat_graph import FlatGraph
from ..dice.graph import Node, Value
from ..dice.instructions import Result
from ..dice.plan import JointPlan
from ..dice.tails import Depth
from ..problems import Mistake
from .chain import Chain, TooLarge
from .graphs import FightGraphs, GraphRolls
from .questions import whole_number
from .results import Simulation, Solution
from .rolls import Opening, Roll, Tracks
from .simulator import Simulator
from .solver import solve

MAX_SIDE = 500
MOVES_PER_RUN = 8  # a chain may have this many moves for each run of the simulation that it saves

_SOLVING_PERCENT = 70  # of the budget, after which a fight is simulated instead


class Unlisted(NamedTuple):
    """The chance, `weight` out of `total`, that some member's build is too rare to list.

    Stats that explode have endless builds, so the rarest must be left out.
    """

    weight: int
    total: int
    hit_points: Bounds  # what side 1 can then have left


class Fightable(Protocol):
    """What a `FightSource` needs of a fight."""

    def __hash__(self) -> int: ...

    def solve(self, bits: int, wants_exact: bool, runs: int) -> Solution | None:
        """The solution, given that all builds are listed.

        Unless it is exact, it is worked to this many `bits`. It is None if it would be far slower
        than simulating `runs` times.
        """

    def simulate(self, runs: int, random: Random) -> Simulation: ...

    def unlisted(self) -> Unlisted | None: ...

    def upper_limits(self) -> tuple[int, Tracks]:
        """The most members that side 1 can start with, and the highest sum of each track."""


@dataclass(frozen=True)
class Setup:
    """A `Fightable` that follows the full rules.

    `starts` is the side that goes first, and `numbers` has how many there are of each kind. Each
    may be a roll, and `openings` has the weight of each way that they can fall.
    """

    graphs: FightGraphs
    starts: Value = field(compare=False)
    numbers: tuple[Value, ...] = field(compare=False)
    openings: tuple[tuple[Opening, int], ...]

    @staticmethod
    def of(
        graphs: FightGraphs, starts: Value, numbers: Sequence[Value], origins: Sequence[Origin]
    ) -> Setup:
        """`origins` are those of `starts` and of the two sides."""
        values = (starts, *numbers)
        found: dict[tuple[Result, ...], int]
        if any(isinstance(each, Node) for each in values):
            found = JointPlan(FlatGraph(values), Depth(1, 0)).distribution().weights
        else:
            found = {tuple(each for each in values if not isinstance(each, Node)): 1}
        openings: Counter[Opening] = Counter()
        for each, weight in found.items():
            openings[opening_of(each, graphs.sides, origins)] += weight
        return Setup(graphs, starts, tuple(numbers), tuple(openings.items()))

    def solve(self, bits: int, wants_exact: bool, runs: int) -> Solution | None:
        if any(traits.unlisted for traits in self.graphs.traits):
            return None
        rolls = GraphRolls(self.graphs)
        try:
            with portion(_SOLVING_PERCENT):
                chain = Chain(rolls, rolls.builds(), self._openings(), MOVES_PER_RUN * runs)
                return solve(chain, bits, wants_exact)
        except (TooLarge, TooMuchWork):
            return None

    def simulate(self, runs: int, random: Random) -> Simulation:
        rolls = GraphRolls(self.graphs)
        return Simulator(rolls, rolls.builds(), self._openings(), random).simulate(runs)

    def unlisted(self) -> None:
        """None, since `solve` declines a fight with unlisted builds, and it is simulated."""

    def upper_limits(self) -> tuple[int, Tracks]:
        ours = self.graphs.sides[0]
        size = max(sum(opening.numbers[: len(ours)]) for opening, _ in self.openings)
        builds = [tracks for kind in ours for _, tracks in self.graphs.traits[kind].weights]
        return size, tuple(size * max(each) for each in zip(*builds, strict=True))

    def start_weights(self) -> Counter[int]:
        """The weight of each side that can go first."""
        weights: Counter[int] = Counter()
        for opening, weight in self.openings:
            weights[opening.starts] += weight
        return weights

    def _openings(self) -> Roll[Opening]:
        return Roll.of(dict(self.openings))


def opening_of(
    values: Sequence[Result], sides: tuple[range, range], origins: Sequence[Origin]
) -> Opening:
    """Check `values`, which are the side that starts and then the number of each kind."""
    starts, *rolled = values
    numbers = []
    for side, origin in zip(sides, origins[1:], strict=True):
        if any(isinstance(rolled[kind], Bounds) for kind in side):
            advice = 'Give exploding dice a limit, as in "min(d6!, 20) goblin".'
            raise blame(Mistake(f"A side needs from 1 to {MAX_SIDE} creatures. {advice}"), origin)
        numbers += (
            own := [whole_number(rolled[kind], "A number of creatures", origin) for kind in side]
        )
        if not 1 <= sum(own) <= MAX_SIDE:
            message = f"A side needs from 1 to {MAX_SIDE} creatures, and this can be {sum(own)}."
            raise blame(Mistake(message), origin)
    return Opening(starting_side(starts, origins[0]), tuple(numbers))


def starting_side(value: Result, origin: Origin) -> int:
    if isinstance(value, Mistake):
        raise blame(value, origin)
    if value not in (1, 2):
        advice = ' Write "if … then 1 else 2".' if value is False else ""
        raise blame(Mistake(f'"starts" is the side that strikes first: 1 or 2.{advice}'), origin)
    return 1 if value == 1 else 2
