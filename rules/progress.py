"""A line that shows how far long work has got. It appears in a terminal, after half a second."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TextIO, TypeVar

_QUIET_SECONDS = 0.5
_REDRAW_SECONDS = 0.1
_BAR_WIDTH = 20

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Progress:
    task: str
    done: int = 0
    total: int = 0


@dataclass
class _Line:
    stream: TextIO
    due: float  # when it may next be drawn
    length: int = 0  # of the text that it shows now

    def write(self, text: str) -> None:
        if text or self.length:
            self.stream.write(f"\r{text:<{self.length}}\r")
            self.stream.flush()
        self.length = len(text)


_line: ContextVar[_Line | None] = ContextVar("progress line", default=None)
_listener: ContextVar[Callable[[Progress], None] | None] = ContextVar("listener", default=None)


@contextmanager
def sent_to(listener: Callable[[Progress], None]) -> Iterator[None]:
    """Tell `listener` of each new task, and now and then of how far one has got."""
    last_task, due = "", 0.0

    def now_and_then(progress: Progress) -> None:
        nonlocal last_task, due
        if progress.task != last_task or time.monotonic() >= due:
            last_task, due = progress.task, time.monotonic() + _REDRAW_SECONDS
            listener(progress)

    token = _listener.set(now_and_then)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def shown_on(stream: TextIO) -> Iterator[None]:
    line = _Line(stream, time.monotonic() + _QUIET_SECONDS)
    token = _line.set(line if stream.isatty() else None)
    try:
        yield
    finally:
        _line.reset(token)
        line.write("")


def report(task: str, done: int = 0, total: int = 0) -> None:
    """Say that `task` is under way. Without a `total`, there is no telling how long it takes."""
    if listener := _listener.get():
        listener(Progress(task, done, total))
    if not (line := _line.get()):
        return
    replaces_a_bar = line.length and not total  # it will not be reported again, so show it now
    if time.monotonic() >= line.due or replaces_a_bar:
        line.due = time.monotonic() + _REDRAW_SECONDS
        line.write(f"{task} {_bar(done, total)}" if total else f"{task}...")


def _bar(done: int, total: int) -> str:
    """
    >>> _bar(500, 2000)
    '[#####...............] 500/2,000'
    """
    filled = "#" * (_BAR_WIDTH * done // total)
    return f"[{filled:.<{_BAR_WIDTH}}] {done:,}/{total:,}"


def counted(task: str, items: Collection[_Item]) -> Iterator[_Item]:
    for done, item in enumerate(items):
        report(task, done, len(items))
        yield item


def clear() -> None:
    """Wipe the line, before printing anything else."""
    if line := _line.get():
        line.write("")
        line.due = time.monotonic() + _QUIET_SECONDS
