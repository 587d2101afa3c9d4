"""A count of several pools together is the sum of their counts.

With `b` and `s` both pushed, `count(pool(b, s) == 6)` would tie all their dice into one sweep,
whose states multiply. As `count(b == 6) + count(s == 6)`, each pool is swept by itself.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from ..budget import spend
from ..graph import Making, Node, Read, Term, Value, apply, choose
from ..operations import COMPARISONS
from ..substitution import Substitution
from .makings import pools_of

_ADDITIVE = {"sum", "size", "contains", *COMPARISONS}


def splitting(nodes: Sequence[Node], given: Sequence[Node]) -> Substitution | None:
    """What rewrites the reads among `nodes` that are better split. None if there are none."""
    reads = [node for node in nodes if type(node) is Read]
    additive = [read for read in reads if len(read.terms) > 1 and read.feature in _ADDITIVE]
    if not additive:
        return None
    links = [read.terms for read in reads if read.feature not in _ADDITIVE]
    made = [node for node in nodes if isinstance(node, Term) and isinstance(node.shape, Making)]
    links += [(term, *sum(pools_of(term), ())) for term in made]
    family = _families(links)
    uses: dict[Term, set[tuple[Term, ...]]] = defaultdict(set)
    for terms in dict.fromkeys([*links, *(read.terms for read in reads)]):
        spend(5 * len(terms) + len(terms) ** 2 // 50)
        for term in terms:
            uses[term].add(terms)

    def parts(read: Read) -> list[list[Term]]:
        """The dice that are only ever read as this same pool stay together."""
        found: dict[Term | None, list[Term]] = defaultdict(list)
        for term in read.terms:
            found[family.get(term, term) if len(uses[term]) > 1 else None].append(term)
        return list(found.values())

    split = {read: own for read in additive if len(own := parts(read)) > 1}
    return _Splitting(split, given) if split else None


def _families(links: Sequence[Sequence[Term]]) -> dict[Term, Term]:
    """For each term, one that stands for all that are linked to it, by union-find."""
    parent: dict[Term, Term] = {}

    def root(term: Term) -> Term:
        while (above := parent.get(term, term)) is not term:
            term = above
        return term

    for first, *others in links:
        for other in others:
            parent[root(other)] = root(first)
    return {term: root(term) for term in parent}


class _Splitting(Substitution):
    def __init__(self, split: dict[Read, list[list[Term]]], given: Sequence[Node]) -> None:
        super().__init__({node: node for node in given})
        self._split = split

    def copy(self, node: Node) -> Value:
        if not isinstance(node, Read) or node not in self._split:
            return super().copy(node)
        reads = [self(replace(node, terms=tuple(terms))) for terms in self._split[node]]
        if node.feature == "contains":
            return reduce(lambda a, b: choose(a, True, b, node.origin), reads)
        return reduce(lambda a, b: apply("+", a, b, origin=node.origin), reads)
