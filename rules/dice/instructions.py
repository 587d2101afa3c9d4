"""The instructions of a flattened graph of rolls, with a class for each kind of action."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import inf
from typing import NamedTuple, TypeAlias, cast, final

from ..problems import Mistake
from .bounds import UNKNOWN, Bounds, Number
from .derived.group_actions import RollGroup
from .derived.shuffles import Shuffle
from .distribution import Distribution, as_amounts, certain
from .graph import LOOSE, Shape, Source
from .operations import GAP, Amount, Outcome
from .pools.feature_base import Measurement
from .pools.features import FEATURES, feature_named, measure
from .pools.terms import read_pool
from .rows import RowKeys
from .sieves import Sieve
from .tails import Depth, sum_of_many
from .text import Template

Result: TypeAlias = Outcome | Mistake | tuple["Result", ...]
"""What an instruction gives. A `Mistake` is one that is held back until a roll reaches it."""


@final
@dataclass(frozen=True, slots=True)
class Constant:
    value: Outcome


@final
@dataclass(frozen=True, slots=True)
class Given:
    """A value that the caller supplies, in place of rolling a node."""


@final
@dataclass(frozen=True, slots=True)
class Operation:
    """One of the `OPERATIONS`, on the inputs."""

    name: str


@final
@dataclass(frozen=True, slots=True)
class Branch:
    """The second input if the first is true, and otherwise the third."""


@final
@dataclass(frozen=True, slots=True)
class PickRow:
    """The first input is a key, which picks one of the others."""

    keys: RowKeys


@final
@dataclass(frozen=True, slots=True)
class JoinText:
    """The template's text as it reads, with the inputs in its slots, and then sifted."""

    template: Template
    sieve: Sieve | None

    def __call__(self, *inputs: Outcome) -> Outcome:
        sieve = self.sieve
        values: list[Number | str] = []
        for value in inputs:
            if not isinstance(value, Bounds):
                values.append(value)
            elif sieve is None:
                return UNKNOWN
            elif (is_ignored := sieve.ignores(value)) is True:
                values.append(GAP)
            else:
                shortfall = is_ignored.shortfall if isinstance(is_ignored, Bounds) else inf
                return replace(UNKNOWN, shortfall=shortfall)
        text = self.template.reading(values)
        return sieve.sifted(text) if sieve else text


@final
@dataclass(frozen=True, slots=True)
class Gather:
    """The tuple of the inputs."""


@final
@dataclass(frozen=True, slots=True)
class Select:
    """One item of the input, which is a tuple."""

    position: int


@final
@dataclass(frozen=True, slots=True)
class Raise:
    mistake: Mistake


@final
@dataclass(frozen=True, slots=True)
class Measure:
    """A feature of listed dice. The inputs are the feature's settings, then each term's dice."""

    feature: str
    settings: int  # how many

    def __call__(self, *inputs: Result) -> Measurement:
        settings = cast("Sequence[Outcome]", inputs[: self.settings])
        pools = cast("Sequence[Sequence[Amount] | Bounds]", inputs[self.settings :])
        if Bounds in map(type, settings):
            return UNKNOWN
        return measure(feature_named(self.feature, *settings), *pools)


@final
@dataclass(frozen=True, slots=True)
class RollPool:
    """Roll some dice terms, and give one feature of them, or a tuple of several.

    The inputs are those of each term, and then the settings of each feature. If none is a roll,
    they are held in `fixed` instead, and need no instructions of their own.
    """

    shapes: tuple[Shape, ...]
    features: tuple[tuple[str, int], ...]  # names, and how many settings each takes
    fixed: tuple[Outcome, ...] = ()

    def distribution(self, inputs: Sequence[Outcome], depth: Depth) -> Distribution[Result]:
        inputs = inputs or self.fixed
        if Bounds in map(type, inputs) and not self._only_loose_numbers_are_inexact(inputs):
            return self._with_inexact_inputs(inputs, depth)
        values = iter(inputs)
        pool = tuple([shape.dice(values) for shape in self.shapes])
        features = tuple([FEATURES[name](*islice(values, count)) for name, count in self.features])
        return read_pool(pool, features, depth)

    def _only_loose_numbers_are_inexact(self, inputs: Sequence[Outcome]) -> bool:
        """True of `pool(d6! + 1, d8)`, where the tail is one die's face, but not of `(d6!)d8`."""
        loose_faces, start = set(), 0
        for shape in self.shapes:
            if shape == LOOSE:
                loose_faces.add(start + 1)
            start += shape.input_count
        return all(at in loose_faces for at, value in enumerate(inputs) if type(value) is Bounds)

    def _with_inexact_inputs(self, inputs: Sequence[Outcome], depth: Depth) -> Distribution[Result]:
        """A plain sum of a tail's number of dice has bounds. Anything else is unknown."""
        count, *others = inputs
        is_sum = self.features == (("sum", 0),) and len(self.shapes) == 1
        is_plain = not self.shapes[0].modifiers and Bounds not in map(type, others)
        if is_sum and is_plain and type(count) is Bounds:
            one_die = as_amounts(self.distribution([1, *others], depth))
            return certain(sum_of_many(count, one_die.hull()))
        return certain(UNKNOWN if len(self.features) == 1 else (UNKNOWN,) * len(self.features))


@final
@dataclass(frozen=True, slots=True)
class RollSource:
    """Roll a fight or a Troll program, and give the tuple of these parts of it."""

    source: Source
    parts: tuple[str, ...]

    def distribution(self, inputs: Sequence[Outcome], depth: Depth) -> Distribution[Result]:
        if Bounds in map(type, inputs):
            return certain((UNKNOWN,) * len(self.parts))
        return self.source.distribution(inputs, self.parts, depth)


Action = (
    Constant
    | Given
    | Operation
    | Branch
    | PickRow
    | JoinText
    | Gather
    | Select
    | Raise
    | Measure
    | RollPool
    | RollGroup
    | Shuffle
    | RollSource
)


class Instruction(NamedTuple):
    """`inputs` are the numbers of earlier instructions. Equal lists of them have equal odds."""

    action: Action
    inputs: tuple[int, ...] = ()

    @property
    def is_addition(self) -> bool:
        return type(self.action) is Operation and self.action.name in ("+", "-")
