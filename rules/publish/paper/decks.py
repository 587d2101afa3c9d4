"""The size of type that all the cards of a deck share."""

from __future__ import annotations

from collections.abc import Sequence

from ..content.data import Data

_LARGE, _USUAL, _SMALL, _SMALLEST = 10.5, 8.8, 7.8, 7.2  # points
_MOST_LINES_ON_A_CARD = 40


def deck_type_size(entries: Sequence[Data]) -> float:
    """The size that the fullest card needs. A few that run on in any size have no say."""
    fitting = [entry for entry in entries if entry["lines"] <= _MOST_LINES_ON_A_CARD]
    deciding = fitting if len(fitting) >= 0.9 * len(entries) else entries
    return min(map(_type_size, deciding), default=_USUAL)


def _type_size(entry: Data) -> float:
    if entry["lines"] <= 15 and not entry["tables"] and not entry["picture"]:
        return _LARGE
    if entry["lines"] <= 22:
        return _USUAL
    return _SMALLEST if entry["lines"] > 28 and not entry["tables"] else _SMALL
