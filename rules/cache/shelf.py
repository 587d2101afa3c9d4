"""Many small records in one file of the store, since thousands of files are slow on Windows."""

from __future__ import annotations

import json
from functools import cached_property

from .store import Store

SPARE_BYTES = 4_000_000
"""How much a shelf keeps of records that have not been used since it was opened, at the least."""


class Shelf:
    """Bytes by key. It is read when it is first needed, and written by `save`."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._key = store, f"shelf {name}"
        self._used: dict[str, bytes] = {}
        self._has_news = False

    def get(self, key: str) -> bytes | None:
        found = self._used.get(key, self._saved.get(key))
        if found is not None:
            self._used[key] = found
        return found

    def put(self, key: str, content: bytes) -> None:
        self._has_news |= self.get(key) != content
        self._used[key] = content

    def save(self) -> None:
        """Keep the records that were used since the last save, and the latest of the others."""
        if not self._has_news:
            return
        records = self._used
        room = max(SPARE_BYTES, sum(map(len, records.values())))
        # It is read again, since another process may have added to it.
        for key, content in (self._read() or self._saved).items():
            if key not in records and (room := room - len(key) - len(content)) >= 0:
                records[key] = content
        sizes = json.dumps({key: len(content) for key, content in records.items()})
        self._store.put(self._key, b"".join([sizes.encode(), b"\n", *records.values()]))
        self._saved, self._used, self._has_news = records, {}, False

    @cached_property
    def _saved(self) -> dict[str, bytes]:
        return self._read()

    def _read(self) -> dict[str, bytes]:
        """The records, from the latest used. The file's first line has their keys and sizes."""
        sizes, _, contents = (self._store.get(self._key) or b"{}").partition(b"\n")
        records, start = {}, 0
        for key, size in json.loads(sizes).items():
            records[key] = contents[start : start + size]
            start += size
        return records
