"""A fight's rules for some kinds of creature, as graphs of rolls, and the odds that they give."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from typing import NamedTuple, TypeVar, cast

from ..dice.budget import blame, spend
from ..dice.cache import remember
from ..dice.flat_graph import FlatGraph
from ..dice.graph import Choose, Input, Node, Value, apply, kind_of, nodes_under
from ..dice.instructions import Result
from ..dice.plan import JointPlan
from ..dice.tails import Depth
from ..problems import Mistake
from .formulas import Formulas, Outline, RuleName, Use
from .questions import FormulaRolls, Question
from .rolls import Builds, Fighter, Roll
from .traits import TAIL_BITS, Traits, require_exact, traits_of

_Outcome = TypeVar("_Outcome")


class _Flat(NamedTuple):
    """A use of a rule, ready to be solved. The graph is given some traits, and then some inputs."""

    graph: FlatGraph
    traits: list[tuple[int, int]]  # which of the question's fighters, and which of its traits
    inputs: list[str]
    token: object  # the same for equal graphs, whose instructions are slow to hash


@dataclass(frozen=True, eq=False)
class FightGraphs:
    """Every use of a rule that a fight between these kinds can call for, whatever their numbers.

    The kinds are numbered from 0, and `sides` has those of each side. A member makes the
    `lasting_rolls` of its kind once. Every other node is rolled afresh at each use.
    """

    outline: Outline
    sides: tuple[range, range]
    uses: Mapping[Use, tuple[Value, ...]]
    lasting_rolls: list[list[Node]]
    traits: list[Traits]
    flat: Mapping[Use, _Flat]
    wounds_matter: frozenset[int]  # the kinds whose tracks affect attacks by them or on them
    interchangeable: frozenset[int]  # see `Rolls`

    @staticmethod
    def of(formulas: Formulas) -> FightGraphs:
        outline, sides = formulas.outline, formulas.sides
        uses = {use: formulas.graph(use) for use in _uses(sides, outline.has_morale)}
        # Only now is it known which of its stats each individual has had to roll.
        in_play = {use: values for use, values in uses.items() if use.rule != "tracks"}
        values = list(chain(*in_play.values()))
        kinds = range(sides[1].stop)
        traits = [traits_of(formulas, kind, uses[Use("tracks", kind)], values) for kind in kinds]
        flat = {use: _flattened(use, each, traits, outline) for use, each in in_play.items()}
        wounds_matter = frozenset(_with_tracks_in_attacks(flat))
        alike = frozenset(
            kind
            for kind in kinds
            if len(traits[kind].values) == 1 and kind not in wounds_matter
            if all(_ignores_order(uses[Use("target", foe)][0]) for foe in sides[kind in sides[0]])
        )
        lasting = list(map(formulas.lasting_rolls, kinds))
        return FightGraphs(outline, sides, uses, lasting, traits, flat, wounds_matter, alike)


class GraphRolls(FormulaRolls):
    """The odds of each roll, worked out when a fight first comes to it."""

    def __init__(self, graphs: FightGraphs) -> None:
        super().__init__(graphs.outline)
        self._graphs, self.interchangeable = graphs, graphs.interchangeable
        self._plan = cache(partial(JointPlan, depth=Depth(1, TAIL_BITS)))
        self._asked: dict[Hashable, Roll[object]] = {}
        self._by_odds: dict[Hashable, Roll[object]] = {}

    def builds(self) -> Builds:
        ours, theirs = (list(map(self._builds, side)) for side in self._graphs.sides)
        return ours, theirs

    def _seen_by_attacks(self, fighter: Fighter) -> Fighter:
        if fighter.kind in self._graphs.wounds_matter:
            return fighter
        return self.fighter(fighter.kind, fighter.traits, (0,) * len(fighter.tracks))

    def _builds(self, kind: int) -> Roll[Fighter]:
        traits = self._graphs.traits[kind]
        weights = {self.fighter(kind, *build): n for build, n in traits.weights.items()}
        return Roll.of(weights, traits.total)

    def _roll(self, question: Question[_Outcome]) -> Roll[_Outcome]:
        spend(60)
        flat = self._graphs.flat[question.use]
        given = (
            *[question.fighters[who].traits[which] for who, which in flat.traits],
            *[question.inputs[name] for name in flat.inputs],
        )
        rule = question.use.rule
        if (roll := self._asked.get(key := (rule, flat.token, given))) is None:
            compute = partial(self._odds, question, flat.graph, given)
            weights, total = remember(key, compute, lambda odds: 500 + 200 * len(odds[0]))
            # Equal rolls are made one object, so that the states that hold them are equal too.
            alike = (rule, total, frozenset(weights.items()))
            roll = self._by_odds.setdefault(alike, cast("Roll[object]", Roll.of(weights, total)))
            self._asked[key] = roll
        return cast("Roll[_Outcome]", roll)

    def _odds(
        self, question: Question[_Outcome], graph: FlatGraph, given: tuple[Result, ...]
    ) -> tuple[dict[_Outcome, int], int]:
        spend(300)
        origins = self.outline.origins[question.use.rule]
        try:
            found = (plan := self._plan(graph)).distribution(given)
        except Mistake as mistake:
            raise blame(mistake, origins[0]) from None
        weights, total = question.odds(found, origins)
        require_exact(0 if plan.samples else sum(weights.values()), total, origins[0])
        return weights, total


def _uses(sides: tuple[range, range], has_morale: bool) -> Iterator[Use]:
    rules: list[RuleName] = ["tracks", "attacks", "target", "harm", "out"]
    for side, foes in (sides, sides[::-1]):
        for kind in side:
            yield from (Use("damage", kind, foe) for foe in foes)
            yield from (Use(rule, kind) for rule in rules)
            if has_morale:
                yield Use("flees", kind)


def _flattened(
    use: Use, values: tuple[Value, ...], traits: list[Traits], outline: Outline
) -> _Flat:
    if use.foe is not None and outline.loses_spare_damage and kind_of(values[0]) != "text":
        # Capping damage at the foe's hit points changes nothing, and makes exploding dice finite.
        most = max(tracks[0] for _, tracks in traits[use.foe].weights)
        values = (apply("min", values[0], most, origin=outline.origins["damage"][0]),)
    used = dict.fromkeys(nodes_under(*values))
    places = {
        node: (who, which)
        for who, kind in enumerate(use.individuals)
        for which, node in enumerate(traits[kind].nodes)
        if node in used
    }
    inputs = [node for node in used if isinstance(node, Input)]
    graph = FlatGraph(values, [*places, *inputs])
    token = remember((*graph.instructions, tuple(graph.results)), object)
    return _Flat(graph, list(places.values()), [each.name for each in inputs], token)


def _with_tracks_in_attacks(flat: Mapping[Use, _Flat]) -> Iterator[int]:
    """The kinds whose tracks are read by a rule about attacking."""
    for use, each in flat.items():
        if use.rule in ("attacks", "target", "damage"):
            for role, kind in zip(("attacker.", "defender."), use.individuals, strict=False):
                if any(name.startswith(role) for name in each.inputs):
                    yield kind


def _ignores_order(target: Value) -> bool:
    """Whether it makes no difference to an attack which of its foes is first."""
    if isinstance(target, Choose):
        return all(map(_ignores_order, target.inputs[1:]))
    return target in ("random", "all")
