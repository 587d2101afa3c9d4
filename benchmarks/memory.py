"""The memory of a process with all its descendants, sampled while it runs. It needs Linux."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

_SECONDS_APART = 0.05


class MemoryWatch:
    """The peak of their resident memory, added up. A shared library counts once for each."""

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


def _resident_bytes(pid: int | str, parents: int = 0) -> int:
    with suppress(OSError):  # it has ended
        own = int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        lists = (
            path.read_text(encoding="ascii")
            for path in Path(f"/proc/{pid}/task").glob("*/children")
        )
        # Until a child starts its own program, it has its parent's memory and no other.
        is_borrowed = own == parents
        return (
            0
            if is_borrowed
            else own + sum(_resident_bytes(each, own) for each in " ".join(lists).split())
        )
    return 0
