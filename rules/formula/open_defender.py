"""A defender who is not yet known, so that one graph of damage serves against every creature.

Whatever a formula asks of it is left open, as an input. Each creature supplies its own answers.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal

from ..dice.graph import Input, Kind, Listed, Node, Pick, Shape, Term, Value, apply, choose, kind_of
from ..model.collection import Collection
from ..model.field_types import ENTRY, HIT_DICE, LIST
from ..model.fights import Fight
from ..syntax.tree import Formula, Operation
from .context import Context
from .individuals import Chosen, Individual, NoOdds
from .meanings import Compound, Meaning, OpenList, Pool, as_value, possible_texts
from .pools import PoolWithTotal, membership
from .texts import as_read


@dataclass(frozen=True)
class Probe:
    """One thing that is asked of a defender. `path` is a field, after any links to it."""

    path: tuple[str, ...]
    asks: Literal["value", "faces", "has"]
    use: Formula = field(compare=False)
    sought: str = ""

    @property
    def name(self) -> str:
        return f"{self.asks}:{'.'.join(self.path)}:{self.sought}"

    def answer(self, creature: Individual) -> Value:
        """What `creature` answers, when it is the defender."""
        meaning: Meaning = creature
        for name in self.path:
            assert isinstance(meaning, Compound)
            meaning = meaning.part(name, self.use)
        if self.asks == "has":
            assert isinstance(self.use, Operation)
            return as_value(membership(creature.context, self.sought, meaning, self.use), self.use)
        if self.asks == "faces" and isinstance(meaning, Pool) and meaning.fixed_faces is None:
            return meaning.read("faces", (), self.use.at)
        return as_read(meaning, self.use)


@dataclass
class Probes:
    """All that a formula has asked of the defender, with the open input for each answer.

    `lists` and `hit_dice` are the fields that can be left open only if they are used in simple
    ways.
    """

    context: Context
    fight: Fight
    inputs: dict[Probe, Input] = field(default_factory=dict)
    lists: list[_OpenList] = field(default_factory=list)
    hit_dice: set[Input] = field(default_factory=set)

    def input(self, probe: Probe, kind: Kind) -> Input:
        return self.inputs.setdefault(probe, Input((), probe.use.at, probe.name, kind=kind))

    def check(self, nodes: Sequence[Node]) -> None:
        """Refuse any use of those fields that a probe cannot stand for.

        This is done after evaluation, since a mistake that is raised inside an "if" is held back.
        """
        uses = [each.use for each in self.lists if not each.is_searched]
        # As a plain number, hit dice of "3+1" would lose their bonus.
        counts = {node.inputs[0] for node in nodes if isinstance(node, Term | Pick)}
        uses += [probe.use for probe, node in self.inputs.items() if node in counts & self.hit_dice]
        if uses:
            raise uses[0].at.mistake(
                f'A browser cannot work out this use of "{uses[0].at.text}". '
                "Add a stat that does, and use that here."
            )


@dataclass
class OpenDefender(Compound):
    """The defender, or an entry that it links to. A `sample` shows what kind each field is."""

    probes: Probes
    collection: Collection
    sample: Individual | None
    path: tuple[str, ...] = ()

    def part(self, name: str, use: Formula) -> Meaning:
        probes, path, declared = self.probes, (*self.path, name), self.collection.fields.get(name)
        if not declared and not self.path and name in probes.fight.tracks_left:
            return Input((), use.at, f"defender.{name}")
        is_list = (declared.many or declared.type is LIST) if declared else name == "tags"
        if is_list:
            probes.lists.append(_OpenList(probes, path, use))
            return probes.lists[-1]
        sample: Meaning = "" if not declared or declared.type.is_text else 0
        with suppress(NoOdds):
            sample = self.sample.part(name, use) if self.sample else sample
        if declared and declared.type is ENTRY:
            linked = probes.context.game.collections[declared.of]
            return OpenDefender(
                probes, linked, sample if isinstance(sample, Individual) else None, path
            )
        value = probes.input(Probe(path, "value", use), kind_of(as_value(sample, use)))
        if isinstance(sample, Chosen):
            return _OpenChoice("", sample.choices, value)
        if declared and declared.type is HIT_DICE:
            probes.hit_dice.add(value)
            return value
        if value.kind != "number":
            return value
        faces = probes.input(Probe(path, "faces", use), "number")
        return PoolWithTotal((Listed((faces,), None, Shape()),), total=value)

    def whole(self, use: Formula) -> Meaning:
        if not self.path:
            return self.part("name", use)
        return self.probes.input(Probe(self.path, "value", use), "text")


@dataclass(frozen=True)
class _OpenChoice(Chosen):
    value: Input

    def whole(self, use: Formula) -> Meaning:
        return self.value


@dataclass
class _OpenList(OpenList):
    probes: Probes
    path: tuple[str, ...]
    use: Formula
    is_searched: bool = False  # for fixed text

    def has(self, sought: Value, use: Operation) -> Meaning:
        texts = dict.fromkeys(possible_texts(sought))
        self.is_searched = bool(texts)
        found: Value = False
        for text in texts:
            is_there = self.probes.input(Probe(self.path, "has", use, text), "condition")
            found = choose(apply("==", sought, text), is_there, found, use.at)
        return found

    def part(self, name: str, use: Formula) -> Meaning:
        return self.whole(use)

    def whole(self, use: Formula) -> Meaning:
        raise use.at.mistake('A defender\'s list can only be searched here, with "in".')
