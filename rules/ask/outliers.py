"""The creatures that fight far better or worse than others of about their level."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from math import exp, log
from statistics import median
from typing import NamedTuple, TypeVar

from ..combat.rating import MOST_RATED

FEWEST_PEERS = 5
_LEAST_FACTOR = 2
_LEAST_DIFFERENCE = 1.5  # creatures: one where two are usual is too coarse a measure
_LEAST_DEVIATIONS = 2.5
_DEVIATIONS_IN_A_MEDIAN_GAP = 1.4826  # as for a normal distribution

_Key = TypeVar("_Key")


class Outlier(NamedTuple):
    """A creature that stands out. At its level, a fight usually turns deadly with `usual`."""

    is_stronger: bool
    usual: int


def outliers(creatures: Mapping[_Key, tuple[float, float]]) -> dict[_Key, Outlier]:
    """The creatures that stand out. Each comes with its level, and how many are deadly.

    Both are taken as logarithms. Each creature is compared with the median of those nearest in
    level, once they are moved to its own level along the bestiary's trend (Theil and Sen's slope).
    Medians keep a few odd creatures from hiding each other, and near peers allow a curved trend.
    """
    if len(creatures) <= FEWEST_PEERS:
        return {}
    least = min((level for level, _ in creatures.values() if level > 0), default=1) / 2
    points = {  # the first whole number past a crossing is a half more, on average
        key: (log(max(least, level)), log(crossing + 0.5))
        for key, (level, crossing) in creatures.items()
    }
    by_level: dict[float, list[float]] = defaultdict(list)
    for level, crossing in points.values():
        by_level[level].append(crossing)
    slope = _slope({level: median(crossings) for level, crossings in by_level.items()})
    usual = {level: _usual(level, by_level, slope) for level in by_level}
    gaps = {key: crossing - usual[level] for key, (level, crossing) in points.items()}
    deviation = _DEVIATIONS_IN_A_MEDIAN_GAP * median(map(abs, gaps.values()))
    return {
        key: Outlier(gap < 0, round(exp(usual[points[key][0]])))
        for key, gap in gaps.items()
        if abs(gap) >= max(log(_LEAST_FACTOR), _LEAST_DEVIATIONS * deviation)
        and abs(exp(points[key][1]) - exp(usual[points[key][0]])) >= _LEAST_DIFFERENCE
    }


def _slope(medians: Mapping[float, float]) -> float:
    """Theil and Sen's slope: the median of the slopes between all pairs of points."""
    slopes = [(y2 - y1) / (x2 - x1) for (x1, y1), (x2, y2) in combinations(medians.items(), 2)]
    return median(slopes) if slopes else 0


def _usual(level: float, by_level: Mapping[float, list[float]], slope: float) -> float:
    """The logarithm of the number that is usually deadly at `level`, going by its peers."""
    peers: list[float] = []
    for other in sorted(by_level, key=lambda other: abs(other - level)):
        peers += (crossing + slope * (level - other) for crossing in by_level[other])
        if len(peers) > FEWEST_PEERS:  # the creature itself is one of them
            break
    return min(max(median(peers), 0), log(MOST_RATED + 0.5))
