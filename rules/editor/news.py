"""How the browser learns that something has changed: it asks, and waits for the answer."""

from __future__ import annotations

import threading

_LONGEST_WAIT_SECONDS = 20


class News:
    """A count of all that has happened."""

    def __init__(self) -> None:
        self._count = 0
        self._is_closed = False
        self._changed = threading.Condition()

    def tell(self) -> None:
        with self._changed:
            self._count += 1
            self._changed.notify_all()

    def close(self) -> None:
        """Nobody is kept waiting from now on."""
        self._is_closed = True
        self.tell()

    def wait(self, seen: int) -> int:
        """The count, as soon as it is no longer `seen`, or else after a while."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._count != seen or self._is_closed, _LONGEST_WAIT_SECONDS
            )
            return self._count
