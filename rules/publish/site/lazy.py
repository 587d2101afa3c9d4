"""A mapping whose values are made when they are asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Generic, TypeVar

_Source = TypeVar("_Source")
_Value = TypeVar("_Value")


class Lazy(Mapping[str, _Value], Generic[_Value]):
    """Each of `sources` as `make` makes it. No value is kept, so each asking makes it again.

    >>> lengths = Lazy(len, {"orc": "grim", "elf": None})
    >>> lengths["orc"], "elf" in lengths
    (4, True)
    """

    def __init__(self, make: Callable[[_Source], _Value], sources: Mapping[str, _Source]) -> None:
        self._keys = sources.keys()
        self._value_of: Callable[[str], _Value] = lambda key: make(sources[key])

    def __getitem__(self, key: str) -> _Value:
        return self._value_of(key)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
