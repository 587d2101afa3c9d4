"""Changes every text in a part of the book, whatever its shape."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import is_dataclass, replace
from operator import is_
from typing import TypeVar, cast

from ..problems import Place

Part = TypeVar("Part")


class Rewriter:
    """Called with any value, gives it back with `change` applied to each string inside it.

    Only what changes is copied. Parts that were shared are shared still, as publishing expects.
    `fields_of` may narrow the search, by naming the fields of a dataclass that could change.
    """

    def __init__(
        self,
        change: Callable[[str], str],
        fields_of: Callable[[object], Iterable[str] | None] = lambda part: None,
    ) -> None:
        self._change, self._fields_of = change, fields_of
        self._done: dict[int, tuple[object, object]] = {}  # each original is kept, to hold its id

    def __call__(self, part: Part) -> Part:
        return cast(Part, self._rewritten(part))

    def _rewritten(self, part: object) -> object:
        if isinstance(part, str):
            return self._change(part)
        if part is None or isinstance(part, int | float | Place):
            return part
        if id(part) not in self._done:
            self._done[id(part)] = part, self._rebuilt(part)
        return self._done[id(part)][1]

    def _rebuilt(self, part: object) -> object:
        if isinstance(part, list | tuple):
            items = list(map(self._rewritten, part))
            make = getattr(part, "_make", type(part))  # a named tuple has `_make`
            return part if all(map(is_, items, part)) else make(items)
        if isinstance(part, dict):
            changes = self._changes(part)
            return part | changes if changes else part
        if is_dataclass(part) and not isinstance(part, type):
            names = self._fields_of(part) or part.__dataclass_fields__
            changes = self._changes({name: getattr(part, name) for name in names})
            return replace(part, **changes) if changes else part
        return part

    def _changes(self, values: dict[str, object]) -> dict[str, object]:
        return {key: new for key, old in values.items() if (new := self._rewritten(old)) is not old}
