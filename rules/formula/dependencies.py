"""What an answer rests on: each part of the game that was read on the way to it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from ..problems import Problem

SUBJECT = ""
"""In place of a slug: the entry that the question is about, whichever that is."""

_Result = TypeVar("_Result")


class NameUsed(NamedTuple):
    """A name that was left to the game: a constant, a mechanic, a collection or the like."""

    name: str


class EntrySought(NamedTuple):
    """An entry that was looked for by name, whether or not there was one."""

    collection: str
    name: str


class FieldRead(NamedTuple):
    collection: str
    slug: str
    field: str


class FieldsDeclared(NamedTuple):
    """Which fields the collections have, where that matters although no entry was read."""


class Warned(NamedTuple):
    """A warning goes with what was read, so that it comes up again with a cached result."""

    warning: Problem


Dependency = NameUsed | EntrySought | FieldRead | FieldsDeclared | Warned


class Recorder:
    """`found` gathers the dependencies of the work in hand."""

    def __init__(self) -> None:
        self.found: set[Dependency] = set()

    @property
    def warnings(self) -> set[Problem]:
        return {each.warning for each in self.found if type(each) is Warned}

    def warn(self, warning: Problem) -> None:
        self.found.add(Warned(warning))

    def record(self, compute: Callable[[], _Result]) -> tuple[_Result, set[Dependency]]:
        """A result and its own dependencies. They count for the surrounding work too."""
        outer, own = self.found, set[Dependency]()
        self.found = own
        try:
            return compute(), own
        finally:
            self.found = outer
            outer |= own

    @contextmanager
    def without_warnings(self) -> Iterator[set[Warned]]:
        """Leave out those of the work inside. Afterwards, they are in the set that this gives."""
        outer, own, withheld = self.found, set[Dependency](), set[Warned]()
        self.found = own
        try:
            yield withheld
        finally:
            withheld.update(each for each in own if type(each) is Warned)
            self.found = outer
            outer |= own - withheld
