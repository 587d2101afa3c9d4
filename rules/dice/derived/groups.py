"""Which reads of pools must be worked out together, because they rest on the same dice.

An *output* is a `Read`, or a term whose faces are *listed*: given as a tuple to all that uses it.
Outputs that reach the same unlisted term are a group, and one sweep gives them all.

A group may need its own result. With `held = matched(7d6)`, `pool(held, (7 - size(held))d6)` cannot
be swept until `size(held)` is known. If such reads can be worked out first, they become a group of
their own, which the rest then *observes*: it keeps only the rolls that agree with them. Otherwise
the terms that they read are listed.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import comb, inf, prod
from typing import cast

from ..budget import spend
from ..graph import (
    LOOSE,
    Draw,
    Listed,
    Making,
    Node,
    Read,
    Shape,
    Term,
    Value,
    nodes_under,
    nodes_used_by,
)
from ..pools.stages import FaceTest
from .makings import IN_ORDER, Body, Deal, Derived, Each, Repeat, is_remade, pools_of, settings_of
from .shuffles import Users, with_alike_cards_merged

_FEW_FACES = 2
_FEW_ROLLS = 500  # up to which it is faster to list them than to sweep
_MANY_TOTALS = 3  # in one pool, from which it is faster to take each as a die than to list them

Output = Read | Term


@dataclass(eq=False)
class Group:
    """Outputs that one sweep gives together.

    `terms` are those that it rolls, each after those that it is made from. `known` are the listed
    terms that it uses. Both are dicts that serve as ordered sets. `observed` are the outputs that
    are worked out first, by a group of their own.
    """

    outputs: list[Output] = field(default_factory=list)
    terms: dict[Term, None] = field(default_factory=dict)
    known: dict[Term, None] = field(default_factory=dict)
    observed: list[Read] = field(default_factory=list)

    @property
    def is_plain(self) -> bool:
        return _are_plain(self.terms, self.known, [o for o in self.outputs if isinstance(o, Read)])


def _are_plain(terms: Collection[Term], known: Collection[Term], reads: Sequence[Read]) -> bool:
    """Whether these are only thrown dice, which are best read as one pool or else listed."""
    for term in (*terms, *known):
        if type(term.shape) is not Shape or type(term) is Listed:
            return False
    if len(terms) >= _MANY_TOTALS and sum(map(is_rolled_total, terms)) >= _MANY_TOTALS:
        return False
    return len(reads) < 2 or not _is_too_long_to_list(terms, reads)


def _is_too_long_to_list(terms: Collection[Term], reads: Sequence[Read]) -> bool:
    """Whether the dice have many rolls, and are read in ways that no one plain sweep gives."""
    if any(term.explodes for term in terms) or prod(map(_rolls_of, terms)) <= _FEW_ROLLS:
        return False
    settings = nodes_under(*(value for read in reads for value in read.inputs))
    may_need_itself = any(isinstance(node, Term) for node in settings)
    return may_need_itself or any(read.terms != reads[0].terms for read in reads)


def _rolls_of(term: Term) -> float:
    """How many different rolls some thrown dice have. Infinity if that is not plain to see."""
    assert isinstance(term.shape, Shape)
    count, sides = term.inputs[0], term.shape.faces or term.inputs[1]
    if type(count) is not int or type(sides) is not int or min(count, sides) > _FEW_ROLLS:
        return inf
    return min(comb(max(0, count + sides - 1), max(0, count)), _FEW_ROLLS + 1)


def is_rolled_total(term: Term) -> bool:
    """Whether it is a roll that has been put into a pool as one die, as `d8 + 1` can be."""
    return term.shape == LOOSE and term.inputs[0] == 1 and isinstance(term.inputs[1], Node)


class PoolGroups:
    """Finds the groups among `nodes`. `groups` has each that is not plain, by its outputs.

    `roots` are the values that are asked for. Any term that must be listed is added to `listed`.
    """

    def __init__(self, nodes: Sequence[Node], roots: Collection[Value], listed: set[Term]) -> None:
        self._nodes, self._roots, self._listed = nodes, roots, listed
        self.shapes: dict[Term, Making] = {}  # for the terms that have a quicker one than their own
        self.groups: dict[Output, Group] = {}
        terms = [node for node in nodes if isinstance(node, Term)]
        reads = [node for node in nodes if type(node) is Read]
        read_terms = [term for read in reads for term in read.terms]
        is_each_read_once = len(set(read_terms)) == len(read_terms)
        if _are_plain(terms, (), [] if is_each_read_once else reads):
            return
        for term in terms:
            if isinstance(term.shape, Each) and _has_no_repeats(term):
                self.shapes[term] = self._with_private_rolls(term, term.shape)
            listed.update(each for each in self.needs(term) if isinstance(each, Term))
            listed.update(each for pool in pools_of(term) for each in pool if is_remade(each))
        for read in reads:
            if read.feature == IN_ORDER:
                for term in set(read.terms) - listed:
                    if isinstance(term.shape, Deal):
                        self.shapes[term] = with_alike_cards_merged(term, term.shape, self._users)
                listed.update(read.terms)
            elif len(read.terms) > 1:
                listed.update(filter(is_remade, read.terms))
        while circular := self._circular(groups := self._grouped()):
            listed.update(circular)
        self.groups = {output: group for output, group in groups.items() if not group.is_plain}
        for group in dict.fromkeys(self.groups.values()):
            if len(group.outputs) > 1 and (first := self._to_observe(group, groups)):
                group.observed = [each for each in first.outputs if isinstance(each, Read)]
                self.groups |= dict.fromkeys(first.outputs, first)

    @cached_property
    def _users(self) -> Users:
        users: dict[Node, list[Node | None]] = defaultdict(list)
        for node in self._nodes:
            for source in nodes_used_by(node):
                users[source].append(node)
        for root in self._roots:
            if isinstance(root, Node):
                users[root].append(None)
        return users

    def needs(self, term: Term) -> tuple[Value, ...]:
        """The values that must be known before `term` can be swept."""
        match self.shapes.get(term, term.shape):
            case Repeat(body=body):
                return term.inputs[0], *body.shared
            case Each(shared=shared):
                return shared
        return settings_of(term)

    def inputs_of(self, group: Group) -> list[Value]:
        """Its listed terms, its other terms' needs, each read's settings, and what it observes."""
        settings = [v for each in group.outputs if isinstance(each, Read) for v in each.inputs]
        return [
            *group.known,
            *(v for term in group.terms for v in self.needs(term)),
            *settings,
            *group.observed,
        ]

    def _grouped(self) -> dict[Output, Group]:
        """The group of each output: the connected parts, where a shared term connects two."""
        outputs: list[Output] = [
            each
            for each in self._nodes
            if isinstance(each, Read) or (type(each) is Term and each in self._listed)
        ]
        reached = {output: self._reached(output) for output in outputs}
        readers: dict[Term, list[Output]] = defaultdict(list)
        for output, own in reached.items():
            for term in own.terms:
                readers[term].append(output)
        groups: dict[Output, Group] = {}
        for first in outputs:
            group, pending = Group(), [first] if reached[first].terms else []
            while pending:
                if (output := pending.pop()) not in groups:
                    groups[output], own = group, reached[output]
                    group.outputs.append(output)
                    group.terms |= own.terms
                    group.known |= own.known
                    pending += [other for term in own.terms for other in readers.pop(term, ())]
        return groups

    def _reached(self, output: Output) -> Group:
        """The group that `output` would be, if it were alone."""
        group = Group()

        def visit(term: Term) -> None:
            spend(20)
            if term in self._listed and term is not output:
                group.known[term] = None
            elif term not in group.terms:
                for each in sum(pools_of(term), ()):
                    visit(each)
                group.terms[term] = None

        for term in output.terms if isinstance(output, Read) else [output]:
            visit(term)
        return group

    def _circular(self, groups: dict[Output, Group]) -> set[Term]:
        """The terms to list, so that one more group no longer needs its own outputs."""
        for group in dict.fromkeys(groups.values()):
            if (
                len(group.outputs) > 1
                and not group.is_plain
                and not self._to_observe(group, groups)
            ):
                for output in self._outputs_needed(group, group, groups):
                    terms = output.terms if isinstance(output, Read) else sum(pools_of(output), ())
                    if unlisted := set(terms) - self._listed:
                        return unlisted
        return set()

    def _to_observe(self, group: Group, groups: dict[Output, Group]) -> Group | None:
        """A group of the reads that `group` needs of itself, to be worked out first.

        None if it needs none, if they cannot come first, or if that would save no work.
        """
        first = Group(list(self._outputs_needed(group, group, groups)))
        if not first.outputs or not all(map(_is_worth_observing, first.outputs)):
            return None
        if any(
            isinstance(n, Draw) or (isinstance(n, Term) and n.explodes)
            for n in nodes_under(*group.terms)
        ):
            return None  # a roll in a tail neither agrees nor disagrees
        for own in map(self._reached, first.outputs):
            first.terms |= own.terms
            first.known |= own.known
        return None if any(self._outputs_needed(first, group, groups)) else first

    def _outputs_needed(
        self, needer: Group, group: Group, groups: dict[Output, Group]
    ) -> Iterator[Output]:
        """The outputs of `group` that the inputs of `needer` rest on."""
        pending, seen, inside = self.inputs_of(needer), set[object](), set(self._nodes)
        spend(len(inside))
        while pending:
            node = pending.pop()
            if isinstance(node, Node) and node in inside and node not in seen:
                seen.add(node)
                spend(10)
                if not isinstance(node, Read | Term) or node not in groups:
                    pending += nodes_used_by(node)
                elif groups[node] is group:
                    yield node
                elif groups[node] not in seen:
                    seen.add(groups[node])
                    pending += self.inputs_of(groups[node])

    def _with_private_rolls(self, term: Term, loop: Each) -> Each:
        """`loop`, with each card's own rolls made only if it is drawn.

        In `sum(c.hp for c in draw(creatures, 2))` each creature's hit points are outside the loop.
        But if nothing else uses them, they need not all be rolled before the draw.
        """
        users, inside = self._users, set(self._nodes)

        def private(body: Body) -> Body:
            under = frozenset(nodes_under(body.result))
            spend(20 * len(under))
            outside = [user for node in under for user in users[node] if user not in under]
            return Body(body.result, under) if outside == [term] and under <= inside else body

        return replace(loop, bodies={face: private(body) for face, body in loop.bodies.items()})


def _is_worth_observing(output: Output) -> bool:
    """Whether to observe `output`, which takes a sweep for each of its values.

    A sum has too many values, and a pool of very few faces is quicker to list.
    """
    if not isinstance(output, Read) or output.feature in ("sum", "faces"):
        return False
    match output.terms:
        case [Term(shape=Derived(operation="keep") as keep, inputs=[Term() as source, *targets])]:
            sides = source.inputs[-1] if source.shape == Shape() else None
            if type(sides) is int and sides <= 100 and all(type(n) is int for n in targets):
                test = FaceTest(keep.comparison, cast("tuple[int]", targets), keep.is_negated)
                return sum(test(face) is True for face in range(1, sides + 1)) > _FEW_FACES
    return True


def _has_no_repeats(loop: Term) -> bool:
    """Whether it is a loop over cards that are all different, with a body for each."""
    [(first, *others)] = pools_of(loop)
    deal = first.shape
    if others or not isinstance(deal, Deal) or deal.puts_back or max(deal.copies) > 1:
        return False
    assert isinstance(loop.shape, Each)
    return not loop.shape.variable
