"""The memory of a process with all its descendants, sampled while it runs. It needs Linux."""

from __future__ import annotations

import mmap
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

_SECONDS_APART = 0.05


class MemoryWatch:
    """The peak of their resident memory, added up. The libraries that they share count once."""

    def __init__(self, pid: int) -> None:
        self._pid, self._peak, self._is_over = pid, 0, Event()
        self._thread = Thread(target=self._watch, daemon=True)
        self._thread.start()

    def peak_bytes(self) -> int:
        """Stop watching. This is 0 on a system with no /proc."""
        self._is_over.set()
        self._thread.join()
        return self._peak

    def _watch(self) -> None:
        while not self._is_over.wait(_SECONDS_APART):
            self._peak = max(self._peak, _resident_bytes(self._pid))


def _resident_bytes(pid: int) -> int:
    # Until a child starts its own program, it has its parent's memory. The set counts that once.
    sizes = set(_sizes(pid))
    return sum(own for own, _ in sizes) + max((files for _, files in sizes), default=0)


def _sizes(pid: int | str) -> Iterator[tuple[int, int]]:
    """For it and each descendant: its own memory, and that of the files that it has mapped."""
    with suppress(OSError):  # it has ended
        _, resident, files, *_ = map(int, Path(f"/proc/{pid}/statm").read_bytes().split())
        yield (resident - files) * mmap.PAGESIZE, files * mmap.PAGESIZE
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in children.read_text(encoding="ascii").split():
                yield from _sizes(child)
