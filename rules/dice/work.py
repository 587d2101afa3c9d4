"""The work budget, which refuses the impossible quickly and the same way on every machine.

Work is charged before it is done. A unit is about a tenth of a microsecond, or ten bytes kept.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol

from ..problems import Mistake, Place, Problem, shortened

STANDARD_BUDGET = 22_000_000


@dataclass(slots=True)
class _Account:
    times: int
    remaining: int


_account: ContextVar[_Account | None] = ContextVar("work account", default=None)


class Origin(Protocol):
    """The part of the user's text that some work is for."""

    @property
    def text(self) -> str: ...

    @property
    def place(self) -> Place: ...


class TooMuchWork(Mistake):
    _ADVICE = "is too much work. Use fewer dice or smaller numbers, or allow more with --budget 10."

    def __init__(self) -> None:
        super().__init__(f"This {self._ADVICE}")

    def name(self, origin: Origin) -> None:
        part = shortened(origin.text, 60)
        self.problems = (Problem(f'"{part}" {self._ADVICE}', origin.place),)


def blame(mistake: Mistake, origin: Origin | None) -> Mistake:
    """Point `mistake` at `origin`, unless it already has a more exact place."""
    if origin is not None and mistake.problem.place is None:
        if isinstance(mistake, TooMuchWork):
            mistake.name(origin)
        else:
            mistake.locate(origin.place)
    return mistake


@contextmanager
def budget(times: int = 1) -> Iterator[None]:
    """Allow the work inside `times` the standard budget."""
    token = _account.set(_Account(times, times * STANDARD_BUDGET))
    try:
        yield
    finally:
        _account.reset(token)


def budget_again() -> AbstractContextManager[None]:
    """A fresh budget as large as the current one, for each of a few large steps."""
    return budget(account.times if (account := _account.get()) else 1)


@contextmanager
def portion(percent: int = 70) -> Iterator[None]:
    """Allow the work inside only part of what remains, so that there is some left if it fails.

    Outside any budget, it is a part of the standard one.
    """
    outer = _account.get() or _Account(1, STANDARD_BUDGET)
    allowed = outer.remaining * percent // 100
    token = _account.set(inner := _Account(outer.times, allowed))
    try:
        yield
    finally:
        _account.reset(token)
        outer.remaining -= allowed - max(0, inner.remaining)


def spend(units: int, bits: int = 0) -> None:
    """Charge for `units` of work on integers of `bits` bits."""
    if account := _account.get():
        account.remaining -= units + units * bits // 1000
        if account.remaining < 0:
            raise TooMuchWork


def multiplying(long: int, short: int) -> int:
    """The work of multiplying integers with this many bits, by Karatsuba's method."""
    return int(long / 30 * (short / 30) ** 0.585 / 12)
