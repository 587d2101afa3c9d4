"""A deck of cards: each is set on a page of its own, and then they are laid out on sheets."""

from __future__ import annotations

from collections.abc import Sequence

from ..content.data import Data
from ..typesetting.compiler import Compiler, Pdf
from ..typesetting.memory import batches
from ..typesetting.sizes import Paper
from .jobs import Job

_LARGE, _USUAL, _SMALL, _SMALLEST = 10.5, 8.8, 7.8, 7.2  # points
_MOST_LINES_ON_A_CARD = 40
_WEIGHT_OF_A_LINE, _WEIGHT_OF_A_PLACED_CARD = 20, 65  # see memory.py


def deck_pdf(job: Job, entries: Sequence[Data], compiler: Compiler, paper: Paper) -> Pdf:
    """`entries` are the job's own, with any shared tables in place."""
    size, runs = _deck_type_size(job.creatures), []
    for batch in batches(entries):
        weight = _WEIGHT_OF_A_LINE * sum(entry["lines"] for entry in batch)
        cards = compiler.compile("card", {"creatures": batch, "size": size}, paper, weight=weight)
        runs.append(cards.as_pages())
    weight = _WEIGHT_OF_A_PLACED_CARD * sum(run["pages"] for run in runs)
    return compiler.compile("cards", job.data | {"runs": runs}, paper, weight=weight)


def _deck_type_size(entries: Sequence[Data]) -> float:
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
