"""A *meaning* is whatever a formula can stand for.

It may be a `Value`: a number, a condition or text, either fixed or a node in a graph of rolls. The
rest are here: pools, lists, and things with parts. `as_value` makes a value of any that can be one.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from ..dice.bounds import Bounds, Number
from ..dice.budget import spend
from ..dice.derived.makings import fixed_size
from ..dice.graph import LOOSE, Choose, Node, Pick, Read, Term, Value, choose
from ..dice.pools.features import feature_named, measure
from ..dice.text import RichText, markdown_of
from ..model.hit_dice import HitDice
from ..model.keyed_table import rung_spelling
from ..problems import suggest
from ..syntax.markup import reading_of
from ..syntax.tree import Excerpt, Formula, Operation

MAX_ITEMS = 100_000
PLAIN = frozenset((int, Fraction, bool, str))
"""The types of a value that is fixed and exact."""

NO_DICE = (0, 0)
"""The inputs of a loose term that is a fixed, empty pool."""

_VALUES = (int, Node, str, Bounds)  # and Fraction, for which `isinstance` is slow


class Compound:  # not an ABC, which would make every `isinstance` of it slow
    """Something with parts that follow a dot, such as a mechanic's roll, a creature or a fight."""

    @abstractmethod
    def part(self, name: str, use: Formula) -> Meaning:
        """What `.name` after it means."""

    @abstractmethod
    def whole(self, use: Formula) -> Meaning:
        """What it means with no dot."""


@dataclass
class Pool:
    """Dice that can be looked at one by one. Anywhere else they count as their sum."""

    terms: tuple[Term, ...]
    _reads: dict[tuple[object, ...], Read] = field(default_factory=dict)

    def read(self, feature: str, settings: Sequence[Value], at: Excerpt) -> Value:
        """A feature of these dice, such as their sum. The same question gives the same node."""
        if (numbers := self.fixed_faces) is not None:
            fixed = [each for each in settings if not isinstance(each, Node | Bounds)]
            if len(fixed) == len(settings):
                found = measure(feature_named(feature, *fixed), numbers)
                assert not isinstance(found, tuple)
                return found
        key = (feature, *settings)
        if key not in self._reads:
            origin = self.terms[0].origin if feature == "sum" and len(self.terms) == 1 else at
            read = self._reads[key] = Read(tuple(settings), origin, self.terms, feature)
            if feature == "contains":
                read.kind = "condition"
        return self._reads[key]

    def like(self, terms: tuple[Term, ...]) -> Pool:
        """A pool of other terms, whose faces stand for the same things."""
        return Pool(terms)

    def size(self, at: Excerpt) -> Value:
        return self.read("size", (), at) if self.fixed_size is None else self.fixed_size

    @property
    def fixed_size(self) -> int | None:
        sizes = [size for size in map(fixed_size, self.terms) if size is not None]
        return sum(sizes) if len(sizes) == len(self.terms) else None

    @property
    def fixed_faces(self) -> list[Number] | None:
        """Its dice, if they are all fixed numbers."""
        numbers = []
        for term in self.terms:
            if term.shape != LOOSE:
                return None
            count, face = term.inputs
            if count == 1 and isinstance(face, Number):
                numbers.append(face)
            elif term.inputs != NO_DICE:
                return None
        return numbers


@dataclass
class Either:
    """One of two meanings, as a roll decides. What is done with it is done with each."""

    condition: Value
    then: Meaning
    otherwise: Meaning


@dataclass(frozen=True)
class NumberRange:
    """`first..last by step`. Its ends may be rolls, so long as it is not listed."""

    first: Value
    last: Value
    step: Number | None

    def items(self, at: Excerpt) -> list[Number]:
        first, last, step = self.first, self.last, self.step or 1
        if isinstance(first, Node | Bounds | str) or isinstance(last, Node | Bounds | str):
            raise at.mistake("The ends of this range must be fixed numbers.")
        count = max(0, floor((last - first) // step) + 1)
        if count > MAX_ITEMS:
            raise at.mistake(f"This range is over the limit of {MAX_ITEMS:,} numbers.")
        spend(3 * count)
        return [first + step * position for position in range(count)]


class Tags(tuple[str, ...]):
    """An entry's tags: a list, in which text is found whatever its case."""


class OpenList(Compound):
    """A list that is not yet known. All that can be asked is whether it has some text."""

    @abstractmethod
    def has(self, sought: Value, use: Operation) -> Meaning: ...


class BestItems(tuple["Meaning", ...]):
    """The list that `min([a, b] for …, by=…)` finds. As one value it is `text`: "a = 3, b = 5"."""

    text: str


@dataclass(frozen=True)
class Ladder(Compound):
    """A ladder of difficulties, with the value of each rung by its label."""

    name: str
    rungs: Mapping[str, Value]

    def part(self, name: str, use: Formula) -> Meaning:
        by_name = {rung_spelling(label): rung for label, rung in self.rungs.items()}
        if name.casefold() not in by_name:
            raise use.at.mistake(f'"{self.name}" has no "{name}".{suggest(name, by_name)}')
        return by_name[name.casefold()]

    def whole(self, use: Formula) -> Meaning:
        return tuple(self.rungs.values())


Meaning = Value | Pool | Either | NumberRange | HitDice | Compound | tuple["Meaning", ...]


def one_of(condition: Value, then: Meaning, otherwise: Meaning, at: Excerpt) -> Meaning:
    """`then` if the rolled `condition` holds, and else `otherwise`."""
    if isinstance(then, Value) and isinstance(otherwise, Value):
        return choose(condition, then, otherwise, at)
    return Either(condition, then, otherwise)


def as_value(meaning: Meaning, use: Formula) -> Value:
    """`meaning` where a number, a condition or text is needed."""
    if isinstance(meaning, _VALUES) or type(meaning) is Fraction:
        return meaning
    match meaning:
        case Compound():
            return as_value(meaning.whole(use), use)
        case Pool():
            return meaning.read("sum", (), use.at)
        case Either(condition, then, otherwise):
            return choose(condition, as_value(then, use), as_value(otherwise, use), use.at)
        case BestItems():
            return meaning.text
        case HitDice(dice):
            return dice.numerator if dice.denominator == 1 else dice
    raise use.at.mistake(
        f'"{use.at.text}" is a list, and one value is needed here. '
        'Go through it with "sum(n for n in …)", or roll on it with "d[…]".'
    )


def listed(meaning: Meaning, at: Excerpt) -> Sequence[Meaning] | None:
    """The items of a list, a range or a ladder. None for anything else."""
    if isinstance(meaning, Ladder):
        return list(meaning.rungs.values())
    if isinstance(meaning, NumberRange):
        return meaning.items(at)
    return meaning if isinstance(meaning, tuple) else None


def marked_up(markdown: str) -> str:
    """Markdown as a value, which is compared by its plain words and shown with its marks."""
    reading = reading_of(markdown)
    is_plain = reading == markdown == markdown_of(reading)
    return markdown if is_plain else RichText.of(reading, markdown)


def fixed_number(value: Value, use: Formula, what: str) -> Number:
    """`value`, which has to be a fixed number. `what` names it in the message if it is not."""
    if isinstance(value, Node | Bounds | str):
        raise use.at.mistake(f"{what} must be a fixed number.")
    return value


def possible_texts(value: Value) -> Iterator[str]:
    """The texts that a value can be, in the order that they were written."""
    pending, seen = [value], set()
    while pending:
        if isinstance(each := pending.pop(), str):
            yield each
        elif isinstance(each, Choose | Pick) and each not in seen:
            seen.add(each)
            pending += reversed(each.inputs[1:])
