"""Which instructions of a flat graph depend on the same rolls.

A set of instructions is an integer, with bit n set if it holds instruction n.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from .derived.group_actions import RollGroup
from .flat_graph import FlatGraph
from .instructions import Branch, Constant, Gather, Given, Instruction, PickRow, RollSource

_MOST_IN_A_KEY = 100  # instructions


class Sharing:
    """A graph's instructions, with the set that is `under` each.

    That set is the instruction itself and all that it uses, at any remove, except constants.
    `overlaps` has, for each, the set that two of its inputs both use. `given` is the set whose
    values the caller supplies.
    """

    def __init__(self, graph: FlatGraph) -> None:
        self.instructions, self.origins = list(graph.instructions), list(graph.origins)
        self.under: list[int] = []
        self.overlaps: list[int] = []
        self.given = self._sources = 0
        for number, (action, inputs) in enumerate(self.instructions):
            if type(action) is Constant:
                self.under.append(0)
                self.overlaps.append(0)
                continue
            itself = 1 << number
            self._note(inputs, itself, takes_one=type(action) in (Branch, PickRow))
            if type(action) is Given:
                self.given |= itself
            elif type(action) is RollSource or (type(action) is RollGroup and action.has_sources):
                self._sources |= itself

    def _note(self, inputs: Sequence[int], itself: int, *, takes_one: bool) -> None:
        """Add an instruction's sets. If it `takes_one` branch or row, those may share anything."""
        used = overlap = 0
        for each in inputs[1:] if takes_one else inputs:
            overlap |= used & self.under[each]
            used |= self.under[each]
        if takes_one:
            overlap = used & self.under[inputs[0]]
            used |= self.under[inputs[0]]
        self.under.append(used | itself)
        self.overlaps.append(overlap)

    def gather(self, members: Sequence[int]) -> int:
        """Add an instruction that gives the tuple of `members`, and return its number."""
        self.instructions.append(Instruction(Gather(), tuple(members)))
        self.origins.append(self.origins[members[-1]])
        self._note(members, 0, takes_one=False)
        return len(self.instructions) - 1

    def adds_rolls(self, number: int) -> bool:
        """Whether an instruction adds or subtracts two things of which neither is a constant."""
        instruction = self.instructions[number]
        return instruction.is_addition and all(map(self.under.__getitem__, instruction.inputs))

    def topmost_shared(self, user: int, known: int) -> list[int]:
        """The instructions that two inputs of `user` both use, and are met first on the way down.

        Once they and the `known` ones have values, the inputs are independent.
        """
        shared = self.overlaps[user]
        found, pending, visited = [], list(self.instructions[user].inputs), known
        while pending:
            number = pending.pop()
            if not visited >> number & 1 and self.under[number] & shared:
                visited |= 1 << number
                if shared >> number & 1:
                    found.append(number)
                else:
                    pending += self.instructions[number].inputs
        return sorted(found)

    def cache_key(self, number: int) -> Hashable | None:
        """A key that is equal wherever the same roll is written: its instructions, renumbered.

        There is none for a very long roll, or for one with a source, which may be simulated.
        """
        under = self.under[number]
        if under.bit_count() > _MOST_IN_A_KEY or under & self._sources:
            return None
        key: list[Hashable] = []
        self._add_to_key(number, key, {})
        return tuple(key)

    def _add_to_key(self, number: int, key: list[Hashable], renumbered: dict[int, int]) -> int:
        if number not in renumbered:
            action, inputs = self.instructions[number]
            written: list[Hashable] = [action]
            for each in inputs:
                written.append(self._add_to_key(each, key, renumbered))
            key.append(tuple(written))
            renumbered[number] = len(key)
        return renumbered[number]
