"""Results of pure functions, remembered from one build to the next by a key of all that they read.

A `Memo` names one such function, and holds nothing. The results are in whichever `Memory` is in
use. With none, each is computed afresh.

>>> SQUARES, memory = Memo[int]("squares"), Memory()
>>> for _ in range(2):
...     with memory.in_use():
...         SQUARES.get(3, lambda: print("computing") or 9)
computing
9
9
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from .codec import Codec, digest
from .shelf import Shelf
from .store import Store

_Result = TypeVar("_Result")
_Results = dict[Hashable, object]


@dataclass(frozen=True, eq=False)
class Memo(Generic[_Result]):
    """With a `codec`, its results are kept on disk too, and its keys must have a `digest`."""

    name: str
    codec: Codec[_Result] | None = None

    def get(self, key: Hashable, compute: Callable[[], _Result]) -> _Result:
        """Nobody may change the result. What `compute` raises is not remembered."""
        memory = _in_use.get()
        return memory.recall(self, key, compute) if memory else compute()


class Memory:
    """Holds what each memo gave in the last build that used it, and so never grows past that."""

    def __init__(self) -> None:
        self._earlier: dict[str, _Results] = {}  # by the memo's name
        self._current: dict[str, _Results] = {}
        self._store: Store | None = None
        self._shelves: dict[str, Shelf] = {}

    @contextmanager
    def in_use(self, store: Store | None = None) -> Iterator[None]:
        """For one build, in this thread. What can be kept in `store` is sought and saved there."""
        self._store = store
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)
            for shelf in self._shelves.values():
                shelf.save()
            self._earlier, self._current, self._shelves = self._earlier | self._current, {}, {}

    def recall(self, memo: Memo[_Result], key: Hashable, compute: Callable[[], _Result]) -> _Result:
        current = self._current.setdefault(memo.name, {})
        if key not in current:
            earlier = self._earlier.get(memo.name, {})
            current[key] = earlier[key] if key in earlier else self._from_disk(memo, key, compute)
        return cast(_Result, current[key])

    def _from_disk(
        self, memo: Memo[_Result], key: Hashable, compute: Callable[[], _Result]
    ) -> _Result:
        if not (memo.codec and self._store):
            return compute()
        shelf = self._shelves.setdefault(memo.name, Shelf(self._store, memo.name))
        if (content := shelf.get(name := digest(key))) is not None:
            return memo.codec.decode(content)
        result = compute()
        shelf.put(name, memo.codec.encode(result))
        return result


_in_use: ContextVar[Memory | None] = ContextVar("memory", default=None)
