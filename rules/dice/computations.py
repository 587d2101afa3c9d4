"""Computations: functions that work out an instruction, built from those of its inputs.

A plan builds each computation once, and may run it many times, once for each value of the shared
rolls that it is conditioned on.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import call
from typing import TypeVar, cast, final

from ..problems import Mistake
from .bounds import UNKNOWN, Bounds
from .budget import Origin, TooMuchWork, blame
from .combine import combine, each_combination, with_fixed
from .distribution import Distribution, certain
from .instructions import Result
from .operations import OPERATIONS, Outcome, either
from .rows import RowKeys, UndecidedRow

_Returned = TypeVar("_Returned")


@final
@dataclass(slots=True)
class Fixed:
    """A computation with nothing left to roll. It gives one result."""

    run: Callable[[], Result]

    def distribution(self) -> Distribution[Result]:
        return certain(self.run())


@final
@dataclass(slots=True)
class Rolled:
    """A computation that rolls dice. It gives a distribution."""

    run: Callable[[], Distribution[Result]]

    def distribution(self) -> Distribution[Result]:
        return self.run()


Computation = Fixed | Rolled


def operated(operation: str, inputs: Sequence[Computation], origin: Origin | None) -> Computation:
    """One of the `OPERATIONS`, on independent inputs."""
    if len(inputs) != 2:
        return applied(OPERATIONS[operation], inputs, origin)
    first, second = inputs
    if type(first) is Rolled:
        if type(second) is Rolled:
            return blaming(lambda: combine(operation, [first.run(), second.run()]), origin)
        return blaming(
            lambda: with_fixed(operation, first.run(), second.run(), roll_is_first=True), origin
        )
    if type(second) is Fixed:
        return applied(OPERATIONS[operation], inputs, origin)

    def with_second_rolled() -> Distribution[Result]:
        fixed = first.run()
        return with_fixed(operation, second.distribution(), fixed, roll_is_first=False)

    return blaming(with_second_rolled, origin)


def applied(
    function: Callable[..., Result], inputs: Sequence[Computation], origin: Origin | None
) -> Computation:
    """Any `function` of independent inputs."""
    runs, kinds = [each.run for each in inputs], list(map(type, inputs))
    if Rolled not in kinds:

        def with_no_roll() -> Result:
            try:
                return function(*map(call, runs))
            except Mistake as mistake:
                raise blame(mistake, origin) from None

        return Fixed(with_no_roll)
    if kinds.count(Rolled) > 1:
        return blaming(
            lambda: each_combination(function, [each.distribution() for each in inputs]), origin
        )
    at = kinds.index(Rolled)

    def with_one_roll() -> Distribution[Result]:
        values = list(map(call, runs))
        roll = cast("Distribution[Result]", values[at])
        return roll.map_with(function, values[:at], values[at + 1 :])

    return blaming(with_one_roll, origin)


def gathered(inputs: Sequence[Computation], origin: Origin | None) -> Computation:
    """The tuple of independent inputs."""
    return applied(lambda *values: values, inputs, origin)


def branched(condition: Computation, then: Computation, otherwise: Computation) -> Computation:
    """An "if". A branch is run only when the condition can take it."""

    def undecided(holds: Bounds) -> Outcome:
        return _covering(holds, (then, otherwise))

    def branch(holds: Result) -> Distribution[Result]:
        if type(holds) is Bounds:
            return certain(undecided(holds))
        return (then if holds else otherwise).distribution()

    if type(condition) is Rolled:
        return Rolled(lambda: condition.run().bind(branch))
    if type(then) is Rolled or type(otherwise) is Rolled:
        return Rolled(lambda: branch(condition.run()))

    def fixed() -> Result:
        holds = condition.run()
        return undecided(holds) if type(holds) is Bounds else (then if holds else otherwise).run()

    return Fixed(fixed)


def picking(
    keys: RowKeys, key: Computation, rows: Sequence[Computation], origin: Origin | None
) -> Computation:
    """The row that a key picks. A row is run only when the key can pick it."""

    def undecided(row: UndecidedRow) -> Outcome:
        return _covering(row.condition, [rows[position] for position in row.positions])

    def rolled(row: Result) -> Distribution[Result]:
        if isinstance(row, UndecidedRow):
            return certain(undecided(row))
        return rows[cast("int", row)].distribution()

    picked = applied(cast("Callable[..., Result]", keys.picked_by), [key], origin)
    if type(picked) is Rolled:
        return Rolled(lambda: picked.run().bind(rolled))
    fixed_rows = [each for each in rows if type(each) is Fixed]
    if len(fixed_rows) < len(rows):
        return Rolled(lambda: rolled(picked.run()))

    def fixed() -> Result:
        row = picked.run()
        if isinstance(row, UndecidedRow):
            return undecided(row)
        return fixed_rows[cast("int", row)].run()

    return Fixed(fixed)


def _covering(condition: Bounds, branches: Sequence[Computation]) -> Outcome:
    """Bounds on all that these branches can give, where it is not known which is taken."""
    try:
        outcomes = [outcome for each in branches for outcome in each.distribution().weights]
    except TooMuchWork:
        raise
    except Mistake:  # it may be in a branch that is never taken
        return either(condition, UNKNOWN)
    return either(condition, *cast("list[Outcome]", outcomes or [UNKNOWN]))


def raising(mistake: Mistake) -> Fixed:
    """A computation that raises `mistake` if it is ever run."""

    def run() -> Result:
        raise mistake.with_traceback(None)

    return Fixed(run)


def deferring(computation: Computation) -> Computation:
    """`computation`, giving its mistake as a result instead of raising it.

    A shared roll is worked out before the branches that use it. If it fails, that is a mistake
    only where a branch that is taken reads it.
    """
    if type(computation) is Fixed:
        return Fixed(_recovering(computation.run, lambda mistake: mistake))
    return Rolled(_recovering(computation.run, certain))


def _recovering(
    run: Callable[[], _Returned], recover: Callable[[Mistake], _Returned]
) -> Callable[[], _Returned]:
    def recovering() -> _Returned:
        try:
            return run()
        except TooMuchWork:
            raise
        except Mistake as mistake:
            return recover(mistake)

    return recovering


def blaming(run: Callable[[], Distribution[Result]], origin: Origin | None) -> Rolled:
    """`run`, with its mistakes pointing at `origin`."""

    def blamed() -> Distribution[Result]:
        try:
            return run()
        except Mistake as mistake:
            raise blame(mistake, origin) from None

    return Rolled(blamed)
