"""How much goes into one run of Typst, and how many runs the cores and the memory allow at once."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from threading import Condition
from typing import TypeVar

IN_ONE_RUN = 300  # cards or tables
_ALLOWANCE = 400  # MB, for all the runs together

_Item = TypeVar("_Item")


def batches(items: Sequence[_Item]) -> Iterator[Sequence[_Item]]:
    for start in range(0, len(items), IN_ONE_RUN):
        yield items[start : start + IN_ONE_RUN]


def memory_to_set(weight: int, pixels: int) -> float:
    """About how many MB Typst takes. A document's weight is about the length of its JSON."""
    return 60 + weight / 2_000 + pixels / 125_000


class MemoryAllowance:
    def __init__(self) -> None:
        self._taken: list[float] = []
        self._change = Condition()

    @contextmanager
    def taking(self, megabytes: float) -> Iterator[None]:
        """Wait until there is room. A run that needs more than the allowance has it all."""
        with self._change:
            self._change.wait_for(lambda: self._has_room(megabytes))
            self._taken.append(megabytes)
        try:
            yield
        finally:
            with self._change:
                self._taken.remove(megabytes)
                self._change.notify_all()

    def _has_room(self, megabytes: float) -> bool:
        has_core = len(self._taken) < (os.cpu_count() or 1)
        return not self._taken or (has_core and sum(self._taken) + megabytes <= _ALLOWANCE)
