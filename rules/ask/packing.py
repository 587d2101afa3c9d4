"""Many graphs in little space. Those that differ only in their numbers and texts share a shape."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .results import Json

_CONSTANTS = ("number", "text", "truth")

_Constant = tuple[str, object]


class Packed(NamedTuple):
    """Graphs, with each shape and each kind written once.

    A kind is one distinct graph: the position of its shape, and then what fills each `{"slot": n}`
    in that shape. `positions` has the position of each graph's kind.
    """

    shapes: list[object]
    kinds: list[list[object]]
    positions: list[int]


class SplitGraph(NamedTuple):
    """A graph's shape as JSON, and the numbers and texts that were taken out of it."""

    shape: str
    constants: tuple[_Constant, ...]

    @staticmethod
    def of(graph: Json) -> SplitGraph:
        constants: list[_Constant] = []
        return SplitGraph(json.dumps(_emptied(graph, constants)), tuple(constants))


def packed(graphs: Sequence[SplitGraph]) -> Packed:
    """Group `graphs` by shape. A constant that is the same in all of a shape's stays in it.

        >>> packed([SplitGraph.of({"dice": [{"number": "2"}, {"number": n}]}) for n in "686"])
        Packed(shapes=[{'dice': [{'number': '2'}, {'number': {'slot': 0}}]}], kinds=[[0, '6'], \
[0, '8']], positions=[0, 1, 0])
    """
    by_shape: dict[str, dict[tuple[_Constant, ...], list[int]]] = {}
    for at, (shape, constants) in enumerate(graphs):
        by_shape.setdefault(shape, {}).setdefault(constants, []).append(at)
    found = Packed([], [], [0] * len(graphs))
    for shape, kinds in by_shape.items():
        columns = list(zip(*kinds, strict=True))  # one for each constant, with it in every kind
        # A constant that varies becomes a slot. Those that always vary together share one.
        varying = dict.fromkeys(column for column in columns if len(set(column)) > 1)
        slots = {column: number for number, column in enumerate(varying)}
        fillings = (
            {column[0][0]: {"slot": slots[column]} if column in slots else column[0][1]}
            for column in columns
        )
        for row, members in enumerate(kinds.values()):
            for at in members:
                found.positions[at] = len(found.kinds)
            found.kinds.append([len(found.shapes), *(column[row][1] for column in slots)])
        found.shapes.append(_filled(json.loads(shape), fillings))
    return found


def _emptied(part: object, constants: list[_Constant]) -> object:
    """`part` with each constant cut down to its key, as `{"?": "number"}`."""
    if isinstance(part, list | tuple):
        return [_emptied(each, constants) for each in part]
    if not isinstance(part, dict):
        return part
    key = next(iter(part), None)
    if len(part) == 1 and key in _CONSTANTS and isinstance(part[key], str | bool):
        constants.append((key, part[key]))
        return {"?": key}
    return {key: _emptied(each, constants) for key, each in part.items()}


def _filled(part: object, fillings: Iterator[object]) -> object:
    """`part` with the next of `fillings` in each place that `_emptied` left."""
    if isinstance(part, list):
        return [_filled(each, fillings) for each in part]
    if not isinstance(part, dict):
        return part
    return next(fillings) if "?" in part else {k: _filled(v, fillings) for k, v in part.items()}
