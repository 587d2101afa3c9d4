"""The ratings of a whole bestiary, beside each creature's level."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..model.collection import Entry
from ..problems import Problem
from .entries import StatLine, rolled_fields
from .outliers import Outlier, outliers
from .ratings import Rater, Rating
from .results import Json


class RatedCreature(NamedTuple):
    """A creature with its level and rating. If it has no `rating`, `reason` says why."""

    entry: Entry
    level: StatLine | None
    rating: Rating | None
    reason: str = ""
    outlier: Outlier | None = None

    @property
    def stands_out(self) -> str:
        if self.outlier is None:
            return ""
        return "stronger" if self.outlier.is_stronger else "weaker"

    def as_json(self) -> Json:
        return {
            "name": self.entry.name,
            "slug": self.entry.slug,
            "rating": self.rating and self.rating.as_json(),
        }


def rated_bestiary(
    rater: Rater, entries: Sequence[Entry], problems: list[Problem]
) -> list[RatedCreature]:
    """Rate each of `entries`, and mark those that stand out from the rest of them."""
    rated = [
        RatedCreature(entry, _level(rater, entry), found)
        if isinstance(found, Rating)
        else RatedCreature(entry, _level(rater, entry), None, found)
        for entry, found in rater.rate_all(entries, problems).items()
    ]
    odd = outliers(
        {
            entry: (level.number, rating.crossing)
            for entry, level, rating, *_ in rated
            if rating and level and level.number is not None
        }
    )
    return [each._replace(outlier=odd.get(each.entry)) for each in rated]


def _level(rater: Rater, entry: Entry) -> StatLine | None:
    lines = rolled_fields(rater.engine, rater.engine.game.creatures, entry).lines
    return next((line for line in lines if line.name == rater.spec.level), None)
