"""When Python searches for cycles of garbage. Left to itself, that takes a fifth of a build.

Reading a game and working out its odds make many small objects, and hardly any cycles.
"""

from __future__ import annotations

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SECONDS_BEFORE_COLLECTING = 1.5  # for the browser to fetch its page first
_is_collection_due = threading.Lock()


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


@contextmanager
def collected_afterwards() -> Iterator[None]:
    """For work that somebody is waiting on, and that replaces the last such work's result."""
    with collection_paused():
        try:
            yield
        finally:
            # This marks all that was made as old. As new, it would be searched at once.
            gc.freeze()
            gc.unfreeze()
            if _is_collection_due.acquire(blocking=False):
                timer = threading.Timer(_SECONDS_BEFORE_COLLECTING, _collect)
                timer.daemon = True
                timer.start()


def _collect() -> None:
    gc.collect()
    _is_collection_due.release()
