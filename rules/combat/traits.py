"""What matters about a creature's stats in a fight.

Its *traits* are the largest parts of the fight's formulas that depend on its own lasting rolls and
on no other roll. If damage is `d6 + floor(attacker.strength / 4)`, the one trait is
`floor(strength / 4)`: a strength of 3d6 has 16 values, but only 5 of them need to be told apart.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple, cast

from ..dice.bounds import Bounds
from ..dice.budget import Origin, blame
from ..dice.distribution import Distribution, as_amounts, certain, tally
from ..dice.flat_graph import FlatGraph
from ..dice.graph import Draw, Input, Node, Term, Value, apply, nodes_under, nodes_used_by
from ..dice.instructions import Result
from ..dice.plan import JointPlan
from ..dice.tails import Depth
from ..problems import Mistake
from .formulas import Formulas, Outline
from .rolls import Tracks

TAIL_BITS = 100  # how rare a tail must be, to be left out and counted in the bounds
_NEGLIGIBLE_BITS = 70

Values = tuple[Result, ...]
"""A value for each of some traits."""


class Traits(NamedTuple):
    """The weight, out of `total`, of each way that a creature's traits and tracks can fall."""

    nodes: list[Node]
    weights: dict[tuple[Values, Tracks], int]
    total: int
    values: list[Values]  # those in `weights`, each once
    unlisted: Bounds | None  # the first track in the ways that are too rare to list

    def values_among(self, nodes: set[Node]) -> list[Values]:
        """Each of `values`, cut down to the traits that are among `nodes`."""
        is_wanted = [node in nodes for node in self.nodes]
        return [tuple(compress(values, is_wanted)) for values in self.values]


def traits_of(
    formulas: Formulas, individual: int, tracks: Sequence[Value], in_play: Sequence[Value]
) -> Traits:
    """The traits of an `individual`, jointly with the `tracks` that it starts with.

    `in_play` are the values of every other use of a rule in the fight.
    """
    own_rolls = set(nodes_under(*formulas.lasting_rolls(individual)))
    nodes = trait_nodes(own_rolls, in_play) if own_rolls else []
    tracks = rounded_up(tracks, formulas.outline)
    joint: Distribution[tuple[Result, ...]]
    if nodes or any(isinstance(each, Node) for each in tracks):
        joint = JointPlan(FlatGraph([*nodes, *tracks]), Depth(1, TAIL_BITS)).distribution()
    else:
        joint = certain(cast("tuple[Result, ...]", tuple(tracks)))
    weights: dict[tuple[Values, Tracks], int] = {}
    unlisted = []
    for outcome, weight in joint.weights.items():
        values, points = outcome[: len(nodes)], outcome[len(nodes) :]
        if Bounds in map(type, outcome) and Mistake not in map(type, points):
            unlisted.append((points[0], weight))
        else:
            weights[values, starting_tracks(points, formulas, individual)] = weight
    known = 0 if joint.samples else sum(weights.values())
    require_exact(known, joint.total, formulas.outline.origins["tracks"][0])
    distinct = list(dict.fromkeys(values for values, _ in weights))
    rare_points = as_amounts(tally(unlisted, joint.total)).hull() if unlisted else None
    return Traits(nodes, weights, joint.total, distinct, rare_points)


def rounded_up(tracks: Sequence[Value], outline: Outline) -> list[Value]:
    """Tracks start as whole numbers, so half a hit point counts as one."""
    origins = zip(tracks, outline.origins["tracks"], strict=True)
    return [apply("ceil", value, origin=origin) for value, origin in origins]


def starting_tracks(values: Sequence[Result], formulas: Formulas, individual: int) -> Tracks:
    """`values`, checked: a creature cannot begin a fight out, nor with a track under 0."""
    for value in values:
        if isinstance(value, Mistake):
            raise value
    outline, tracks = formulas.outline, cast("Tracks", tuple(values))
    for at, value in enumerate(tracks):
        if value < (least := int(at == 0 and outline.ends_at_zero)):
            name, track = formulas.name(individual), outline.tracks[at]
            what = "hit points" if track == "hp" else track
            message = f'{name} can start with {value} {what}. Use "max({least}, …)".'
            raise blame(Mistake(message), outline.origins["tracks"][at])
    return tracks


def require_exact(known: int, total: int, origin: Origin) -> None:
    """Refuse a roll unless its `known` weight is all but a negligible part of its `total`."""
    if (total - known) << _NEGLIGIBLE_BITS > total:
        raise blame(Mistake("A fight needs exact numbers, and this is known only roughly."), origin)


def trait_nodes(own_rolls: set[Node], in_play: Sequence[Value]) -> list[Node]:
    """The largest nodes under `in_play` that depend on `own_rolls` and on no other roll."""
    uses_own: set[Node] = set()
    uses_other: set[Node] = set()
    traits: list[Node] = []

    def is_purely_own(node: Node) -> bool:
        return node in uses_own and node not in uses_other

    for node in nodes_under(*in_play):
        sources = nodes_used_by(node)
        if node in own_rolls or not uses_own.isdisjoint(sources):
            uses_own.add(node)
        is_other_roll = isinstance(node, Term | Draw | Input) and node not in own_rolls
        if is_other_roll or not uses_other.isdisjoint(sources):
            uses_other.add(node)
            traits += filter(is_purely_own, sources)
    traits += [value for value in in_play if isinstance(value, Node) and is_purely_own(value)]
    return list(dict.fromkeys(traits))
