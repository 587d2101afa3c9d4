"""A site in a folder, where a file may be written only when it is asked for."""

from __future__ import annotations

import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import RLock

from ..names import on_disk


class PreviewSite:
    """`unwritten` has what writes each file that is not there yet. Any thread may ask for one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.unwritten: dict[str, Callable[[], object]] = {}  # by path from the top of the site
        self._lock = RLock()

    def read(self, path: str) -> bytes | None:
        """What the site has at this path from its top."""
        with self._lock, suppress(OSError, ValueError):
            self.write(path)
            file = (self.folder / on_disk(path)).resolve()
            return file.read_bytes() if file.is_relative_to(self.folder) else None
        return None

    def write(self, *paths: str) -> None:
        """Once this returns, each of `paths` is in the folder if it is on the site."""
        with self._lock:
            for path in paths:
                if write := self.unwritten.get(path):
                    write()
                    del self.unwritten[path]

    def write_all(self) -> None:
        with self._lock:
            self.write(*self.unwritten)

    def delete(self) -> None:
        with self._lock:
            self.unwritten.clear()
            shutil.rmtree(self.folder, ignore_errors=True)
