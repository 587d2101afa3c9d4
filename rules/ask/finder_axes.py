"""One input of a grid's finder: which whole numbers it takes, besides those of its headings."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from ..dice.bounds import Number
from ..formula.dependencies import NameUsed
from ..formula.loops import admits
from ..formula.scope import Scope
from ..problems import Mistake
from ..syntax.tree import Axis, Call, Formula, Label, Name
from .bands import Effect, InputUse
from .computed_tables import Heading
from .engine import Engine, Given
from .results import FinderNumbers
from .values import filled_in

MOST_NUMBERS = 1_000

_NUMBER = re.compile(r"(?<!\d)[-+−]?\d+(?:[.,]\d+)?")
_BAND = re.compile(r"([-+]?\d{1,9}) ?[-–] ?([-+]?\d{1,9})")


class Reach(Enum):
    """Which numbers a finder answers for. Each reach includes the one before it."""

    BANDS = auto()  # the numbers that are proven to have a heading's answers
    BETWEEN = auto()  # all from the lowest heading to the highest
    ALLOWED = auto()  # and on to the `min` and `max` of the input that they are given to


class AxisLine(NamedTuple):
    """A row or a column, whether or not it is printed. No two have the same `position`."""

    position: Hashable
    names: Given
    number: Number | None
    effect: Effect | None


def is_typed(labels: Sequence[str], numbers: Sequence[float]) -> bool:
    """Whether a reader types this input. If its headings hide their numbers, they pick one.

    >>> is_typed(["1–3", "4–6"], [3, 6]), is_typed(["5 ft", "10 ft"], [1, 2])
    (True, False)
    """

    def shows(label: str, number: float) -> bool:
        shown = (text.replace("−", "-").replace(",", ".") for text in _NUMBER.findall(label))
        return bool(_NUMBER.match(label)) and number in map(float, shown)

    return len(set(numbers)) == len(labels) > 1 and all(map(shows, labels, numbers))


class FinderAxis:
    """The rows or the columns of a finder.

    `headings` are those that the table prints, in its order. `use` is what the cell's `formula`
    reads of this input, if that is known.
    """

    def __init__(
        self,
        engine: Engine,
        axis: Axis,
        label: Label | None,
        headings: Sequence[Heading],
        formula: Formula,
        names: Given,
        use: InputUse | None,
    ) -> None:
        self._engine, self._axis, self._label, self._formula = engine, axis, label, formula
        self._names, self._use = names, use
        self._labels = [each.label for each in headings]
        self.printed = [self._line(("printed", at), each.names) for at, each in enumerate(headings)]
        self._printed_at = {
            line.number: at for at, line in enumerate(self.printed) if line.number is not None
        }
        numbers = [each.number for each in headings if each.number is not None]
        self._is_typed = len(self._printed_at) == len(headings) and is_typed(self._labels, numbers)
        self._unprinted: dict[int, AxisLine | None] = {}

    def lines(self, reach: Reach) -> list[AxisLine]:
        """The printed lines, and then one for each other number within `reach`."""
        if not self._is_typed:
            return self.printed
        low, high = self._between_headings()
        if reach is Reach.ALLOWED:
            least, most = self._allowed()
            low, high = min([low, *least]), max([high, *most])
        if high - low > MOST_NUMBERS:
            return self.printed
        others = [line for number in range(low, high + 1) if (line := self._other_line(number))]
        if reach is Reach.BANDS:
            effects = {line.effect for line in self.printed if line.effect}
            others = [line for line in others if line.effect in effects]
        return [*self.printed, *others]

    def merged(
        self, lines: Sequence[AxisLine], values: Sequence[Sequence[Hashable]]
    ) -> tuple[FinderNumbers, list[int]]:
        """Where each unprinted number is answered, and which of `lines` the finder must keep.

        `values` has the answers along each line. A number whose answers are all those of a heading
        beside it joins that heading's band, and needs no line of its own.
        """
        own = list(range(len(self.printed)))
        places: dict[int, int] = {}
        labels = []
        for at in range(len(self.printed), len(lines)):
            number = lines[at].number
            assert isinstance(number, int)
            if all(value is None for value in values[at]):
                continue
            alike = (beside for beside in self._beside(number) if values[beside] == values[at])
            places[number] = next(alike, len(own))
            if places[number] == len(own):
                own.append(at)
                labels.append(self._label_of(lines[at]))
        return FinderNumbers(places, tuple(labels)), own

    def _line(self, position: Hashable, names: Given) -> AxisLine:
        number = names[self._axis.name]
        if not isinstance(number, int | Fraction):
            return AxisLine(position, names, None, None)
        return AxisLine(position, names, number, self._use.effect(number) if self._use else None)

    def _other_line(self, number: int) -> AxisLine | None:
        """None if the number has a heading, or the axis's `if` leaves it out."""
        if number not in self._unprinted:
            names = {self._axis.name: number}
            is_wanted = number not in self._printed_at and self._admits(names)
            self._unprinted[number] = self._line(number, names) if is_wanted else None
        return self._unprinted[number]

    def _admits(self, names: Given) -> bool:
        try:
            with self._engine.budgeted(self._axis.items):
                scope = Scope(values={**self._names, **names})
                return admits(self._engine.evaluator, self._axis, scope) is True
        except Mistake:
            return False

    def _between_headings(self) -> tuple[int, int]:
        """The lowest and highest numbers that the headings stand for."""
        numbers = sorted(self._printed_at)
        bands = filter(None, map(_BAND.fullmatch, self._labels))
        ends = [int(end) for band in bands for end in band.groups()]
        ends += [self._end_of_band(*numbers[:2]), self._end_of_band(*numbers[:-3:-1])]
        return min(ends), max(ends)

    def _end_of_band(self, outer: Number, inner: Number) -> int:
        """How far the outermost heading's band goes on. It is no wider than the gap to the next."""
        step, end = (1, floor(outer)) if outer > inner else (-1, ceil(outer))
        effect = self.printed[self._printed_at[outer]].effect
        width = min(abs(Fraction(outer - inner)), Fraction(MOST_NUMBERS))
        while effect and self._use and abs(Fraction(end + step - outer)) < width:
            if self._use.effect(end + step) != effect:
                break
            end += step
        return end

    def _allowed(self) -> tuple[list[int], list[int]]:
        """Each `min` and each `max` of the inputs that the formula gives this number to."""
        least, most = [], []
        for low, high in self._limits():
            if isinstance(low, int | Fraction):
                least.append(ceil(low))
            if isinstance(high, int | Fraction):
                most.append(floor(high))
        return least, most

    def _limits(self) -> Iterator[tuple[object, ...]]:
        game = self._engine.game
        rules = {**game.fights, **game.mechanics}
        for call in self._formula.walk():
            if isinstance(call, Call) and (rule := rules.get(call.name)):
                self._engine.rests_on([NameUsed(call.name)])  # it may be in a branch not taken
                given = dict(zip(rule.inputs, call.arguments, strict=False)) | call.keywords
                for name, each in rule.inputs.items():
                    argument = given.get(name)
                    if isinstance(argument, Name) and argument.name == self._axis.name:
                        ends = (each.min, each.max)
                        yield tuple(end and self._engine.answer(end) for end in ends)

    def _beside(self, number: int) -> list[int]:
        """The places of the nearest heading above `number` and the nearest below it."""
        above = sorted(each for each in self._printed_at if each > number)
        below = sorted(each for each in self._printed_at if each < number)
        return [self._printed_at[each] for each in (*above[:1], *below[-1:])]

    def _label_of(self, line: AxisLine) -> str:
        """Its answers are for one number, so it is never labelled as a band."""
        label = ""
        if self._label:
            with suppress(Mistake):
                label = filled_in(self._engine, self._label, {**self._names, **line.names})
        return label if label and not _BAND.fullmatch(label) else str(line.number)
