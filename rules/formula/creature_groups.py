"""A number of like creatures, such as `3 * foe`, which can be a side in a fight."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..dice.graph import Node, Value
from ..syntax.tree import Formula
from .individuals import Individual
from .meanings import Compound, Meaning, as_value, fixed_number
from .mechanics import result_of


@dataclass(frozen=True)
class Group(Compound):
    """A `number` of creatures of the same kind as `creature`. The number may be a roll."""

    number: Value
    creature: Individual

    @staticmethod
    def multiplied(factors: Sequence[Meaning], use: Formula) -> Group | None:
        """The group that `n * foe` is, if one of the factors is a creature."""
        for count, foe in (factors, factors[::-1]):
            if isinstance(foe := result_of(foe, use), Individual):
                if isinstance(value := as_value(count, use), Node):
                    return Group(value, foe)
                number = fixed_number(value, use, "The number of creatures")
                if number < 0 or number.denominator != 1:
                    raise use.at.mistake("The number of creatures must be a whole number.")
                return Group(int(number), foe)
        return None

    def part(self, name: str, use: Formula) -> Meaning:
        return self.whole(use)

    def whole(self, use: Formula) -> Meaning:
        raise use.at.mistake("A number of creatures can only be a side in a fight.")
