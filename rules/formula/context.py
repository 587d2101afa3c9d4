"""What functions, mechanics, individuals and fights may ask of the evaluator.

The evaluator calls them and they call it back, so they know it only through this class.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

from ..dice.bounds import Bounds, Number
from ..dice.budget import TooMuchWork
from ..dice.cache import SMALL, remember
from ..dice.graph import Fail, Node, Value, apply, kind_of
from ..model.collection import Collection, Entry
from ..model.game import Game
from ..model.mechanics import Mechanic
from ..problems import Mistake, Problem
from ..syntax.tree import Formula, Literal
from .dependencies import EntrySought, NameUsed, Recorder
from .meanings import PLAIN, Meaning, as_value, one_of
from .scope import Scope

Names = Scope[Meaning]

_Result = TypeVar("_Result")


def is_fixed(meaning: object) -> bool:
    """Whether this is one value, with no roll left in it."""
    return type(meaning) in PLAIN or isinstance(meaning, Bounds)


class Context(ABC):
    """The evaluator, as the rest of this package sees it.

    Where an answer cannot be exact, tails are unrolled until they are rarer than 2**-`bits`. `show`
    writes a number or a truth as the book does.
    """

    def __init__(
        self, game: Game, bits: int, recorder: Recorder, show: Callable[[Number], str]
    ) -> None:
        self.show = show
        self.game = game
        self.bits = bits
        self.recorder = recorder

    @abstractmethod
    def meaning(self, formula: Formula, names: Names) -> Meaning:
        """What a checked formula stands for."""

    @abstractmethod
    def problems(self, formula: Formula, names: Iterable[str]) -> list[Problem]:
        """Check a formula that comes to light during evaluation, as one in a fight's side does."""

    @abstractmethod
    def last_state(self, mechanic: Mechanic, inputs: Names, call: Formula) -> dict[str, Meaning]:
        """What each name of a repeating mechanic's state means after one call."""

    def value(self, formula: Formula, names: Names) -> Value:
        return as_value(self.meaning(formula, names), formula)

    def fixed(self, formula: Formula) -> Value:
        """The value of a formula that sees only the game's names, and may not be a roll."""
        if isinstance(formula, Literal):
            return formula.value
        if isinstance(value := self.value(formula, Scope()), Node):
            raise formula.at.mistake("This must be a fixed number. Put dice in a mechanic.")
        return value

    def condition(self, formula: Formula, names: Names) -> Value:
        value = self.value(formula, names)
        return value if kind_of(value) == "condition" else apply("truth", value, origin=formula.at)

    def choice(
        self,
        condition: Value,
        then: Callable[[], Meaning],
        otherwise: Callable[[], Meaning],
        use: Formula,
    ) -> Meaning:
        """One of two branches. A mistake in one counts only if a roll can take that branch."""
        if not isinstance(condition, Node | Bounds):
            return then() if condition else otherwise()
        return one_of(condition, deferred(then), deferred(otherwise), use.at)

    def warn(self, formula: Formula, message: str) -> None:
        self.recorder.warn(Problem(message, formula.at.place, "warning"))

    def find(self, collection: Collection, name: str) -> Entry | None:
        """The entry of this name, if any. The search is recorded, since the answer rests on it."""
        self.recorder.found.add(EntrySought(collection.name, name))
        return collection.find(name)

    def entry(self, collection: Collection, name: str) -> Entry:
        """As `find`, for one that must be there."""
        if found := self.find(collection, name):
            return found
        self.recorder.found.add(NameUsed(collection.name))  # the mistake suggests the other names
        return collection.entry(name)

    def remember(
        self,
        key: Hashable,
        compute: Callable[[], _Result],
        is_kept: Callable[[_Result], bool] = is_fixed,
        size: int = SMALL,
    ) -> _Result:
        """A cached result, which still counts as resting on all that it was computed from.

        By default only a fixed value is kept, since dice must be new at each use.
        """
        result, dependencies = remember(
            (self, key),
            lambda: self.recorder.record(compute),
            lambda recorded: size if is_kept(recorded[0]) else None,
        )
        self.recorder.found |= dependencies
        return result


def deferred(branch: Callable[[], Meaning]) -> Meaning:
    """The meaning of a branch. A mistake in it is held back until a roll takes that branch."""
    try:
        return branch()
    except TooMuchWork:
        raise
    except Mistake as mistake:
        return Fail((), None, mistake)
