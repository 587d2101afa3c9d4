"""One roll of the pools that are not thrown: which cards are drawn, and which dice are kept."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from random import Random

from ..bounds import Number
from ..budget import spend
from ..operations import COMPARISONS, Outcome
from ..pools.stages import FILTERS, FaceTest
from .makings import Deal, Derived


def dealt(deal: Deal, count: Number, random: Random) -> list[int]:
    """The position among the deal's faces of each card, in the order drawn."""
    copies, positions = list(deal.copies), []
    left = sum(copies)
    for _ in range(deal.checked(count)):
        spend(30 + len(copies))
        card, position = random.randrange(left), 0
        while card >= copies[position]:
            card -= copies[position]
            position += 1
        positions.append(position)
        if not deal.puts_back:
            copies[position] -= 1
            left -= 1
    return positions


def kept_by(
    rule: Derived, targets: Sequence[Outcome], ours: Sequence[Number], theirs: Sequence[Number]
) -> list[bool]:
    """Whether each of `ours` is kept. For "pairs", both pools must be sorted from the top.

    >>> kept_by(Derived((1, 1), "cancel"), (), [5, 2, 5], [5, 3])
    [True, True, False]
    """
    spend(10 * (len(ours) + len(theirs)))
    if rule.operation == "keep":
        test = FaceTest(rule.comparison, tuple(targets), rule.is_negated)
        return [bool(test(face)) for face in ours]
    if rule.operation == "pairs":
        passes = [bool(each) for each in map(COMPARISONS[rule.comparison], ours, theirs)]
        return passes + [False] * (len(ours) - len(passes))
    rivals = Counter(theirs)
    room = {face: FILTERS[rule.operation](n, rivals[face]) for face, n in Counter(ours).items()}
    kept = []
    for face in ours:
        kept.append(room[face] > 0)
        room[face] -= 1
    return kept


def set_sizes(faces: Sequence[Number]) -> list[int]:
    """How many dice show each face, largest first.

    >>> set_sizes([5, 2, 2])
    [2, 1]
    """
    return sorted(Counter(faces).values(), reverse=True)
