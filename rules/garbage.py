"""When Python searches for cycles of garbage. Left to itself, that takes a fifth of a build.

Reading a game and working out its odds make many small objects, and hardly any cycles.
"""

from __future__ import annotations

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_IDLE_SECONDS = 1.5  # for the browser to fetch its page first
_MOST_BUILDS_UNCOLLECTED = 8  # with 3,000 entries, each leaves about 30 MB


def collect_seldom() -> None:
    """For a process of our own."""
    gc.set_threshold(20_000, 20, 20)


@contextmanager
def collection_paused() -> Iterator[None]:
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class IdleCollector:
    """Collects once builds have stopped coming, since a collection holds up every thread."""

    def __init__(self) -> None:
        self._timer: threading.Timer | None = None
        self._builds_uncollected = 0

    @contextmanager
    def building(self) -> Iterator[None]:
        """For a build that somebody is waiting on, and that replaces the last one's result."""
        if self._timer:
            self._timer.cancel()
        if self._builds_uncollected >= _MOST_BUILDS_UNCOLLECTED:
            self._collect()
        with collection_paused():
            try:
                yield
            finally:
                # This marks all that was made as old. As new, it would be searched at once.
                gc.freeze()
                gc.unfreeze()
                self._builds_uncollected += 1
                self._timer = threading.Timer(_IDLE_SECONDS, self._collect)
                self._timer.daemon = True
                self._timer.start()

    def _collect(self) -> None:
        self._builds_uncollected = 0
        gc.collect()
