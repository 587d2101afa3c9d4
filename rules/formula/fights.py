"""A call of a fight, such as `melee("human", "2 orc")`, and what can be asked of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from ..combat.fair import MOST_FOES, fair_number
from ..combat.graphs import FightGraphs
from ..combat.plain.setup import PlainSetup
from ..combat.plain.tabulate import tabulate
from ..combat.results import RUNS
from ..combat.rolled_start import RolledStart
from ..combat.rolls import Opening
from ..combat.setup import Fightable, Setup, opening_of, starting_side
from ..combat.source import CONDITIONS, FightSource
from ..dice.bounds import Bounds, Number
from ..dice.budget import blame, new_question
from ..dice.graph import Draw, Kind, Node, Part, Value, apply, nodes_under
from ..dice.questions import average
from ..dice.roller import Roller
from ..model.fights import STARTS, Fight
from ..problems import Mistake
from ..syntax.tree import Call, Excerpt, Formula, ListOf, Literal
from .context import Context
from .creature_groups import Group
from .fight_formulas import CachedFightFormulas, FightFormulas
from .individuals import Individual
from .inputs import Inputs, given_inputs
from .meanings import PLAIN, Compound, Meaning, as_value
from .scope import Scope
from .sides import side_of

_SIDES_BYTES = 5000

_Result = TypeVar("_Result")


def written_call(
    fight: Fight, sides: Sequence[Sequence[str]], inputs: Mapping[str, Formula], at: Excerpt
) -> Call:
    """The call for sides that are given as text, so that it is checked as any other would be."""
    lists = (ListOf(at, tuple(Literal(at, group) for group in side)) for side in sides)
    return Call(at, fight.name, tuple(lists), dict(inputs))


@dataclass(frozen=True, eq=False)
class FightCall(Compound):
    """A fight between two given `sides`, of which `starts` goes first.

    `wants_exact` and `runs` are as for a `FightSource`.
    """

    context: Context
    fight: Fight
    inputs: Inputs
    sides: tuple[tuple[Group, ...], tuple[Group, ...]]
    call: Call
    starts: Value = 1
    wants_exact: bool = True
    runs: int = RUNS

    @staticmethod
    def of(
        context: Context,
        fight: Fight,
        arguments: Sequence[Meaning],
        keywords: Mapping[str, Meaning],
        call: Call,
    ) -> FightCall:
        keywords = dict(keywords)
        given = keywords.pop(STARTS, None) if STARTS not in fight.inputs else None
        ours, theirs = (side_of(context, arguments[at], call.arguments[at]) for at in (0, 1))
        inputs = Inputs(context, fight, given_inputs(fight, arguments[2:], keywords), call)
        for name, each in inputs.values.items():
            if not isinstance(each, Individual) and isinstance(as_value(each, call), Node):
                raise call.at.mistake(f'"{name}" must be fixed here. Roll it in a stat instead.')
        starts: Value = 1
        if given is not None:
            if not isinstance(starts := as_value(given, call), Node):
                starts = starting_side(starts, call.at)
        elif fight.starts:
            starts = context.value(fight.starts, Scope(inputs.afresh(), results=[fight.starts]))
        return FightCall(context, fight, inputs, (ours, theirs), call, starts)

    def whole(self, use: Formula) -> Meaning:
        raise use.at.mistake('Ask something of this fight, such as its ".win" or its ".rounds".')

    def part(self, name: str, use: Formula) -> Value:
        if name not in self.fight.parts:
            raise use.at.mistake(self.fight.no_such_part(name))
        try:
            if name == "fair":
                return fair_number(self._chance_against) or f"over {MOST_FOES}"
            kind: Kind = "condition" if name in CONDITIONS else "number"
            return Part((self._draw,), use.at, name, kind=kind)
        except Mistake as mistake:
            raise blame(mistake, use.at) from None

    def against(self, number: int) -> FightCall:
        """The same fight against `number` foes. If they are mixed, each group is multiplied."""
        ours, theirs = self.sides
        groups = [
            Group(apply("*", number, group.number) if len(theirs) > 1 else number, group.creature)
            for group in theirs
        ]
        return replace(self, sides=(ours, tuple(groups)))

    def setup(self) -> Setup:
        """This fight as graphs of rolls, which `combat` can use without the game."""
        return Setup.of(self._for_kinds(FightGraphs.of), self.starts, self._numbers, self._origins)

    def rolled(self, roller: Roller) -> tuple[Opening, FightFormulas]:
        """One opening, and the formulas with a new individual for each member that it brings."""
        values = [roller.roll(each) for each in (self.starts, *self._numbers)]
        split = len(self.sides[0])
        kinds = range(split), range(split, len(self._numbers))
        opening = opening_of(values, kinds, self._origins)
        numbers = iter(opening.numbers)
        ours, theirs = (
            [group.creature.another() for group in side for _ in range(next(numbers))]
            for side in self.sides
        )
        return opening, FightFormulas(self.inputs, self.fight, ours, theirs)

    @property
    def _numbers(self) -> list[Value]:
        return [group.number for side in self.sides for group in side]

    @property
    def _origins(self) -> list[Excerpt]:
        """Where `starts` and each side were written."""
        given = self.call.keywords.get(STARTS) if STARTS not in self.fight.inputs else None
        starts = given or self.fight.starts or self.call
        return [each.at for each in (starts, *self.call.arguments[:2])]

    @cached_property
    def _draw(self) -> Draw:
        source = FightSource(self._fightable(), self.fight.tracks_left, self.wants_exact, self.runs)
        return Draw((), self.call.at, source, self._named_rolls)

    def _fightable(self) -> Fightable:
        """This fight in the form that is quickest to solve."""
        starting_rolls = set(nodes_under(self.starts))
        if not starting_rolls or not starting_rolls.isdisjoint(nodes_under(*self._numbers)):
            return self._plain_setup() or self.setup()
        whole = self.setup()
        weights = whole.start_weights().items()
        cases = tuple((replace(self, starts=side)._fightable(), n) for side, n in weights)
        return RolledStart(whole, cases)

    def _plain_setup(self) -> PlainSetup | None:
        """This fight for the fast path, or None if it is not a plain one."""
        numbers = [each for each in self._numbers if type(each) is int]
        if not self.fight.is_plain or self.starts not in (1, 2) or numbers != self._numbers:
            return None
        if (sides := self._for_kinds(tabulate)) is None:
            return None
        split = len(self.sides[0])
        ours, theirs = (
            sides[0].with_numbers(numbers[:split]),
            sides[1].with_numbers(numbers[split:]),
        )
        return PlainSetup(ours, theirs, 1 if self.starts == 1 else 2)

    def _for_kinds(self, work_out: Callable[[FightFormulas], _Result]) -> _Result:
        """`work_out` on this fight's formulas, cached by the kinds of creature on each side."""

        def formulas(of: type[FightFormulas]) -> FightFormulas:
            ours, theirs = ([group.creature.another() for group in side] for side in self.sides)
            return of(self.inputs, self.fight, ours, theirs)

        given = self.inputs.given
        if not PLAIN.issuperset(map(type, given.values())):
            return work_out(formulas(FightFormulas))
        kinds = (tuple(group.creature.kind for group in side) for side in self.sides)
        return self.context.remember(
            (work_out, self.fight, *kinds, *given.items()),
            lambda: work_out(formulas(CachedFightFormulas)),
            lambda result: True,
            _SIDES_BYTES,
        )

    def _named_rolls(self) -> list[Node]:
        """The rolls that were passed in, such as stats, which the fight rolls afresh for itself."""
        stats = (roll for side in self.sides for g in side for roll in g.creature.rolled_once())
        return nodes_under(*stats, self.starts, *self._numbers)

    def _chance_against(self, number: int, runs: int) -> Number | Bounds:
        with new_question():
            fight = replace(self.against(number), wants_exact=False, runs=runs)
            return average(fight.part("win", self.call))
