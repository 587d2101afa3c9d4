"""A parsed program, and the ways to use one: its odds, a roll, or a part of a formula."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random

from ..dice.bounds import Bounds
from ..dice.budget import blame, portion
from ..dice.cache import remember
from ..dice.distribution import Distribution
from ..dice.graph import Source
from ..dice.operations import Outcome
from ..dice.questions import Unroll
from ..dice.tails import Depth
from ..problems import Document, Mistake, suggest
from .exact import ExactSolver
from .horizon import Horizon, follow
from .name_uses import NameUses
from .parser import parse
from .roller import ProgramRoller, Throw
from .trampoline import run
from .values import LARGEST, Value, described


class Program:
    """A Troll program. Its `parameters` are the names that it uses and never binds.

    >>> program = parse_program(Document("attack.t", "sum (N ~ 1) d2"))
    >>> program.parameters
    ('N',)
    >>> program.unroll({"N": 2})(Depth(1, 0))
    Distribution({2: 1, 3: 2, 4: 1}, 4)
    """

    def __init__(self, document: Document) -> None:
        self._main, self._functions = parse(document)
        self._uses = NameUses(self._main, self._functions.values())
        self.parameters = self._main.free

    def unroll(self, parameters: Mapping[str, Outcome]) -> Unroll[Value]:
        """A function from a depth to the distribution. What lies deeper is an unknown outcome."""
        names = self._names(parameters)

        def attempt(horizon: Horizon) -> Distribution[Value]:
            solver = ExactSolver(self._functions, self._uses, horizon)
            return run(solver.odds(self._main, names))

        def unroll(depth: Depth) -> Distribution[Value]:
            with self._working():
                return follow(attempt, depth)

        return unroll

    def roll(self, parameters: Mapping[str, Outcome], random: Random) -> tuple[Value, list[Throw]]:
        """One outcome, and the dice that were thrown for it, in order."""
        roller = ProgramRoller(self._functions, random)
        with self._working():
            return run(roller.roll(self._main, self._names(parameters))), roller.throws

    def as_source(self, parameters: tuple[str, ...]) -> Source:
        """The program as a roll in a formula, whose inputs are these parameters."""
        return _Mechanic(self, parameters)

    def mistake(self, message: str) -> Mistake:
        """A mistake in the program's result."""
        last = self._main
        while last.form == "let":
            last = last.parts[1]
        return blame(Mistake(message), last.at)

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Hold the work to a budget even if the caller has none, since a program may never end."""
        try:
            with portion(100):
                yield
        except Mistake as mistake:
            raise blame(mistake, self._main.at) from None

    def _names(self, parameters: Mapping[str, Outcome]) -> dict[str, int]:
        """`parameters`, checked to be whole numbers that the program has names for."""
        names = {}
        for name, value in parameters.items():
            if name not in self.parameters:
                advice = suggest(name, self.parameters)
                raise self.mistake(f'This program has no parameter "{name}".{advice}')
            if isinstance(value, str | Bounds) or not -LARGEST <= value <= LARGEST:
                raise self.mistake(f'"{name}" must be a whole number of at most 18 digits.')
            if value != int(value):
                raise self.mistake(
                    f'"{name}" can be {value}, but a Troll program takes only whole numbers.'
                )
            names[name] = int(value)
        return names


def parse_program(document: Document) -> Program:
    return Program(document)


def _unrolled(
    program: Program, parameters: tuple[tuple[str, Outcome], ...], depth: Depth
) -> Distribution[Value]:
    # A table asks about the same roll in every cell.
    key = (program, parameters, depth)
    return remember(key, lambda: program.unroll(dict(parameters))(depth), Distribution.size)


@dataclass(frozen=True)
class _Mechanic:
    """A program as a `Source`, so that a formula can roll it. It must give one number."""

    program: Program
    parameters: tuple[str, ...]

    def distribution(
        self, inputs: Sequence[Outcome], parts: tuple[str, ...], depth: Depth
    ) -> Distribution[tuple[Outcome, ...]]:
        found = _unrolled(self.program, tuple(self._used(inputs).items()), depth)
        return found.map(lambda result: (self._one_number(result),) * len(parts))

    def roll(self, inputs: Sequence[Outcome], random: Random) -> dict[str, Outcome]:
        return {"result": self._one_number(self.program.roll(self._used(inputs), random)[0])}

    def _used(self, inputs: Sequence[Outcome]) -> dict[str, Outcome]:
        given = zip(self.parameters, inputs, strict=True)
        return {name: value for name, value in given if name in self.program.parameters}

    def _one_number(self, result: Value) -> int | Bounds:
        if not isinstance(result, int | Bounds):
            raise self.program.mistake(
                f"A mechanic must give one number, but this can be {described(result)}. "
                'Make it one, as "sum" does of a collection.'
            )
        return result
