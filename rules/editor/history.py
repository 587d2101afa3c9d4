"""The writes that can be undone, and those that can then be done again."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field

Contents = Mapping[str, bytes | None]
"""What some files hold, by their paths. A file that is not there holds None."""

MOST_STEPS = 200
_MOST_BYTES = 200 * 2**20
_PAUSE_SECONDS = 2.0  # in typing, after which a new step begins


@dataclass(frozen=True)
class Step:
    label: str
    before: Contents
    after: Contents
    at: float = field(default_factory=time.monotonic)

    @property
    def size(self) -> int:
        return sum(len(each or b"") for each in (*self.before.values(), *self.after.values()))


class History:
    def __init__(self) -> None:
        self.done: list[Step] = []
        self.undone: list[Step] = []

    def add(self, step: Step, *, is_typing: bool) -> None:
        """Typing that goes on with no pause is one step."""
        last = self.done[-1] if self.done and not self.undone else None
        goes_on = last and (last.label, last.after) == (step.label, step.before)
        if last and goes_on and is_typing and step.at - last.at < _PAUSE_SECONDS:
            step = Step(step.label, self.done.pop().before, step.after)
        self.undone.clear()
        if step.before != step.after:
            self.done.append(step)
        del self.done[:-MOST_STEPS]
        while len(self.done) > 1 and sum(each.size for each in self.done) > _MOST_BYTES:
            del self.done[0]
