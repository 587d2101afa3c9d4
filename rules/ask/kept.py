"""Where answers wait for a later version of the game: in memory, and in the project's cache."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from ..cache.codec import Codec
from ..cache.shelf import Shelf
from ..cache.store import Store

_MOST_SPARE = 5000  # answers that a preview remembers, besides those that the last one used

_Answer = TypeVar("_Answer")


class Kept(NamedTuple, Generic[_Answer]):
    """An answer, which holds in any game where its `dependencies` have the same `facts`."""

    answer: _Answer
    dependencies: str = "[]"
    facts: str = ""
    work: int = 0  # what it took of the budget


class KeptAnswers:
    """The latest answer under each key, which is a digest. It may be out of date."""

    def __init__(self, store: Store) -> None:
        self._is_read_only = store.read_only
        # An edit changes few answers, so they are spread over shelves by their keys' first digits.
        self._shelves = {digit: Shelf(store, f"answers {digit}") for digit in "0123456789abcdef"}
        self._used: dict[str, Kept[Any]] = {}
        self._spare: dict[str, Kept[Any]] = {}
        self._unsaved: dict[str, type] = {}  # each with the type of its answer
        self._received: dict[str, bytes] = {}

    def get(self, key: str, kind: type) -> Kept[Any] | None:
        if received := self._received.pop(key, None):
            self.put(key, kind, _codec(kind).decode(received))
        found = self._used.get(key) or self._spare.get(key)
        if not found and (content := self._shelves[key[0]].get(key)):
            found = _codec(kind).decode(content)
        if found:
            self._used[key] = found
        return found

    def put(self, key: str, kind: type, kept: Kept[Any]) -> None:
        self._used[key], self._unsaved[key] = kept, kind

    def inherit(self, earlier: KeptAnswers) -> None:
        """Take over what `earlier` has in memory, which is quicker than to read it again."""
        self._spare = dict(islice(earlier._spare.items(), _MOST_SPARE))
        self._spare = earlier._used | self._spare | earlier._used  # the latest come first

    def news(self) -> Iterator[tuple[str, bytes]]:
        """What has been put since this was last asked, as bytes."""
        unsaved, self._unsaved = self._unsaved, {}
        for key, kind in unsaved.items():
            with suppress(TypeError):  # it has a part that cannot be written
                yield key, _codec(kind).encode(self._used[key])

    def receive(self, key: str, content: bytes) -> None:
        """Take one of the `news` of another process. Any thread may call this."""
        self._received[key] = content

    def save(self) -> None:
        """Write the shelves that have new answers."""
        if self._is_read_only:
            return
        changed = {key[0] for key in self._unsaved}
        for key in self._used:
            if key[0] in changed:
                self._shelves[key[0]].get(key)  # so that the shelf knows that it is still in use
        for key, content in self.news():
            self._shelves[key[0]].put(key, content)
        for digit in changed:
            self._shelves[digit].save()


@cache
def _codec(kind: type) -> Codec[Kept[Any]]:
    return Codec(Kept, kind)
