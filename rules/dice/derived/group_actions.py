"""A group of reads, as one instruction."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple, final

from ..bounds import Number
from ..budget import Origin
from ..distribution import Distribution, certain
from ..graph import Draw, Making, Read, Shape, Value, nodes_under
from .groups import Group, PoolGroups, is_rolled_total
from .makings import Each, Repeat, pools_of


class Piece(NamedTuple):
    """One term of a group. With no `shape`, its faces have been listed and are its one input.

    `pools` has the pools that it is made from, each as the numbers of earlier pieces.
    """

    shape: Shape | Making | None
    pools: tuple[tuple[int, ...], ...] = ()
    needs: int = 1  # how many values it takes


class PieceRead(NamedTuple):
    """A feature of the dice of some pieces. `settings` is how many inputs it takes."""

    pieces: tuple[int, ...]
    feature: str
    settings: int


@final
@dataclass(frozen=True, slots=True)
class RollGroup:
    """Roll some pieces, and give the tuple of some reads of them. A read that fails is a mistake.

    The inputs are the values that each piece needs, and then the settings of each read. Those at
    the positions in `totals` are rolls that count as one die, and may be left as distributions.
    """

    pieces: tuple[Piece, ...]
    reads: tuple[PieceRead, ...]
    totals: frozenset[int]
    origins: tuple[Origin | None, ...] = field(compare=False)  # of the pieces
    has_sources: bool  # such as fights, in the bodies of its pieces
    observed: tuple[int, ...]  # the reads whose values are known, and are the last inputs


def group_action(group: Group, groups: PoolGroups) -> tuple[RollGroup, list[Value]]:
    """The action that gives the tuple of a group's outputs, and its inputs."""
    numbers = {term: at for at, term in enumerate(group.known)}
    rolled = {term: at for at, term in enumerate(group.terms, len(numbers))}
    numbers = rolled | numbers  # all but its own output take a listed term as it is listed
    pieces, totals, position = [Piece(None) for _ in group.known], set(), len(group.known)
    for term in group.terms:
        pools = tuple(tuple(numbers[each] for each in pool) for pool in pools_of(term))
        pieces.append(Piece(groups.shapes.get(term, term.shape), pools, len(groups.needs(term))))
        if is_rolled_total(term):
            totals.add(position + 1)
        position += pieces[-1].needs
    reads = [
        PieceRead(tuple(numbers[term] for term in each.terms), each.feature, len(each.inputs))
        if isinstance(each, Read)
        else PieceRead((rolled[each],), "faces", 0)
        for each in group.outputs
    ]
    observed = tuple(map(group.outputs.index, group.observed))
    origins = tuple(term.origin for term in (*group.known, *group.terms))
    with_bodies = [term for term in group.terms if isinstance(term.shape, Repeat | Each)]
    has_sources = any(isinstance(node, Draw) for node in nodes_under(*with_bodies))
    action = RollGroup(
        tuple(pieces), tuple(reads), frozenset(totals), origins, has_sources, observed
    )
    return action, groups.inputs_of(group)


def as_one_die(total: Distribution[object]) -> Distribution[object]:
    """One outcome that holds the whole of `total`, so that a sweep can take it as a die.

    If it cannot be ranked like one, it is `total` itself, and each of its values is tried in turn.
    """
    tails = all(tail.high == inf and tail.low != -inf for tail in total.inexact)
    is_numbers = all(isinstance(outcome, Number) for outcome in total.exact)
    return certain(total) if tails and is_numbers else total
