"""A formula as it was written, parsed into a tree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from typing import NamedTuple

from ..problems import Mistake, Place, Problem


class Excerpt(NamedTuple):
    """The stretch of a formula's text that one node was read from.

    `source` is all of the text, and `source_place` is where that stands in its file.
    """

    source: str
    source_place: Place
    start: int
    end: int

    @classmethod
    def whole(cls, text: str, place: Place) -> Excerpt:
        """All of `text`, for a node that the parser did not make."""
        return cls(text, place, 0, len(text))

    @property
    def text(self) -> str:
        return " ".join(self.source[self.start : self.end].split())

    @property
    def place(self) -> Place:
        return self.source_place.inside(self.source, self.start, self.end)

    def mistake(self, message: str) -> Mistake:
        return Mistake(message, self.place)


@dataclass(frozen=True, eq=False)
class Formula:
    """Any node of the tree."""

    at: Excerpt

    def children(self) -> list[Formula]:
        """The nodes just below this one, in reading order."""
        found: list[Formula] = []
        _add_formulas(vars(self).values(), found)
        return found

    @cached_property
    def names(self) -> frozenset[str]:
        """The names that it takes from outside. Those of the things that it calls are left out."""
        return free_names(self)

    def scoped_children(self) -> Iterator[tuple[Formula, Iterable[str]]]:
        """Each child, with the names that this node defines for it."""
        return zip(self.children(), repeat(()))

    def walk(self) -> Iterator[Formula]:
        """This node and all below it, in reading order."""
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.children())


def _add_formulas(parts: Iterable[object], found: list[Formula]) -> None:
    for part in parts:
        if isinstance(part, Formula):
            found.append(part)
        elif part and isinstance(part, (dict, tuple)) and type(part) is not Excerpt:
            _add_formulas(part.values() if isinstance(part, dict) else part, found)


@dataclass(frozen=True, eq=False)
class Literal(Formula):
    value: int | Fraction | bool | str


@dataclass(frozen=True, eq=False)
class Unreadable(Formula):
    """Stands in for text that did not parse. Using it repeats `problem`, so it is told once."""

    problem: Problem


@dataclass(frozen=True, eq=False)
class Name(Formula):
    name: str


@dataclass(frozen=True, eq=False)
class ListOf(Formula):
    items: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class Range(Formula):
    first: Formula
    last: Formula
    step: Formula | None


@dataclass(frozen=True, eq=False)
class Operation(Formula):
    """Arithmetic, a comparison, `in`, `and`, `or` or `not`. A minus sign is `negate`."""

    operator: str
    operands: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class If(Formula):
    condition: Formula
    then: Formula
    otherwise: Formula


@dataclass(frozen=True, eq=False)
class Where(Formula):
    body: Formula
    bindings: dict[str, Formula]

    def scoped_children(self) -> Iterator[tuple[Formula, Iterable[str]]]:
        yield self.body, self.bindings
        for name, formula in self.bindings.items():  # in its own formula, a name is the outer one
            yield formula, self.bindings.keys() - {name}


@dataclass(frozen=True, eq=False)
class Call(Formula):
    name: str
    arguments: tuple[Formula, ...]
    keywords: dict[str, Formula]


@dataclass(frozen=True, eq=False)
class Attribute(Formula):
    owner: Formula
    name: str


@dataclass(frozen=True, eq=False)
class Text(Formula):
    """Markdown with formulas in its `slots`. `around` is the text before, between and after them.

    A table's cell `is_loose`: a slot that has no value stays as typed, with a warning. If the whole
    cell could be a formula, that is its `number`. A fixed number that is not typed in plain digits,
    such as "+1" or "5%", keeps its `spelling`.
    """

    around: tuple[str, ...]
    slots: tuple[Formula, ...]
    is_loose: bool = False
    number: Formula | None = None
    spelling: str = ""

    @property
    def is_blank(self) -> bool:
        return self.at.source in ("", "-", "–", "—")


class DiceModifier(NamedTuple):
    """`kh3`, `ro<3` or `!`. An explosion on the top face has no `number`."""

    kind: str
    comparison: str
    number: Formula | None


@dataclass(frozen=True, eq=False)
class DiceTerm(Formula):
    """`faces` is the number of sides, or a list or range of faces."""

    count: Formula
    faces: Formula
    modifiers: tuple[DiceModifier, ...]


@dataclass(frozen=True, eq=False)
class Repeated(Formula):
    """`12 of 3d6`."""

    count: Formula
    body: Formula


class Axis(NamedTuple):
    """`name in items if condition`: a loop's variable, or a table's rows or columns."""

    name: str
    items: Formula
    condition: Formula | None


@dataclass(frozen=True, eq=False)
class Loop(Formula):
    """`function(body for … in …, by=…)`."""

    function: str
    body: Formula
    axes: tuple[Axis, ...]
    by: Formula | None

    def scoped_children(self) -> Iterator[tuple[Formula, Iterable[str]]]:
        names: tuple[str, ...] = ()
        for name, items, condition in self.axes:
            yield items, names
            names += (name,)
            if condition:
                yield condition, names
        yield from ((part, names) for part in (self.body, self.by) if part)


def free_names(
    formula: Formula, is_skipped: Callable[[Formula], bool] | None = None
) -> frozenset[str]:
    """`Formula.names`, leaving out any part that `is_skipped`."""
    found, pending = set(), [(formula, frozenset[str]())]
    while pending:
        node, defined = pending.pop()
        if type(node) is Name:
            if node.name not in defined:
                found.add(node.name)
        elif type(node) is not Literal and not (is_skipped and is_skipped(node)):
            for child, more in node.scoped_children():
                pending.append((child, defined.union(more) if more else defined))
    return frozenset(found)


def has_names(formula: Formula) -> bool:
    """Whether it names or calls anything. If not, it is only numbers and dice."""
    return any(isinstance(node, Name | Call) for node in formula.walk())


def items_or_self(formula: Formula) -> tuple[Formula, ...]:
    """The items of a list that is written out, as `[1, 6]` is, or else just `formula`."""
    return formula.items if isinstance(formula, ListOf) else (formula,)


def stand_in(place: Place, text: str = "") -> Formula:
    """A node to blame at `place`, for work that no written formula asked for."""
    return Formula(Excerpt.whole(text, place))


Label = tuple[str | Formula, ...]
"""Text with formulas in it, from `"{actor - 2}–{actor}"`."""
