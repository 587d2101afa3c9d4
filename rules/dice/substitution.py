"""Copying a graph of rolls, with other values in place of some of its nodes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from .budget import spend
from .graph import Making, Node, Read, Term, Value, nodes_used_by


class Substitution:
    """Call it with a value to get its copy. A node that uses none of `replacements` is kept."""

    def __init__(self, replacements: Mapping[Node, Value]) -> None:
        self._copies = dict(replacements)

    def __call__(self, value: Value) -> Value:
        if not isinstance(value, Node):
            return value
        if value not in self._copies:
            spend(40)
            self._copies[value] = self.copy(value)
        return self._copies[value]

    def copy(self, node: Node) -> Value:
        """What stands for a node that has not been met before."""
        if all(self(source) is source for source in nodes_used_by(node)):
            return node
        copy = replace(node, inputs=tuple(map(self, node.inputs)))
        if isinstance(copy, Read):
            copy.terms = cast("tuple[Term, ...]", tuple(map(self, copy.terms)))
        elif isinstance(copy, Term) and isinstance(copy.shape, Making):
            copy.shape = copy.shape.copied(self)
        return copy
