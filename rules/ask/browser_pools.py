"""Pools that are dealt, repeated or made from other pools, as JSON for `made-dice.js`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..dice.bounds import Number
from ..dice.derived.makings import Body, Deal, Derived, Each, Repeat
from ..dice.graph import Making, Node
from .results import Json


def exported_making(shape: Making, positions: Mapping[Node, int]) -> Json:
    """How the browser makes one such pool. A face is a fraction's text, and a node its position."""

    def own(bodies: Iterable[Body]) -> list[int]:
        return sorted({positions[n] for body in bodies for n in body.own if n in positions})

    def labels(by_face: Mapping[Number, str]) -> Json:
        return {str(face): label for face, label in by_face.items()}

    match shape:
        case Deal():
            faces = list(map(str, shape.faces))
            cards = {"cards": faces, "copies": list(shape.copies), "putsBack": shape.puts_back}
            return {"how": "deal", **cards, "labels": dict(zip(faces, shape.labels, strict=False))}
        case Repeat():
            return {"how": "repeat", "own": own([shape.body]), "labels": labels(shape.labels)}
        case Each():
            return {
                "how": "each",
                "own": own(shape.bodies.values()),
                "variable": positions.get(shape.variable) if shape.variable else None,
                "cases": None if shape.variable else list(map(str, shape.bodies)),
                "labels": labels(shape.labels),
            }
    assert isinstance(shape, Derived)
    return {"how": shape.operation, "comparison": shape.comparison, "negated": shape.is_negated}
