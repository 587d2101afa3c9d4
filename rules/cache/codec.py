"""Our frozen values as JSON and back, and digests of them for keys.

Reading calls nothing but the constructors of the expected types, so the bytes are never code.
What JSON lacks is an object with one key, which names the type: `{"tuple": [1, 2]}`.
"""

from __future__ import annotations

import hashlib
import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from functools import cache, cached_property
from pathlib import Path, PurePath
from typing import Generic, TypeVar, cast, get_args, get_origin, get_type_hints

_Value = TypeVar("_Value")
_Maker = Callable[[list[object]], object]

_AS_THEY_ARE = frozenset({str, bool, float, type(None)})
_LARGE = 2**63  # Python refuses to read thousands of digits, unless they are hexadecimal
_BUILT_IN: dict[str, _Maker] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": lambda parts: dict(zip(parts[::2], parts[1::2], strict=True)),
    "int": lambda parts: int(str(parts[0]), 16),
    "Fraction": lambda parts: Fraction(*cast(tuple[int, int], parts)),
    "bytes": lambda parts: b64decode(str(parts[0])),
    "Path": lambda parts: Path(str(parts[0])),
}
_AGAIN = "@"  # a record that came earlier, by its number


class Codec(Generic[_Value]):
    """Writes and reads values of one type, such as `tuple[Table, ...]`.

    Its *records* are the dataclasses and named tuples that the type's annotations lead to, with
    their subclasses, and those that `others` lead to. Besides those it takes text, numbers,
    fractions, bytes, paths and the built-in containers. Any mapping comes back as a `dict`.
    """

    def __init__(self, expected: type[_Value], *others: object) -> None:
        self._annotations = (expected, *others)

    def encode(self, value: _Value) -> bytes:
        """Raises `TypeError` for a part of a type that is not expected."""
        numbers: dict[int, int] = {}

        def record(value: object) -> object:
            if id(value) in numbers:
                return {_AGAIN: [numbers[id(value)]]}
            kind: type = type(value)
            if (name := self._names.get(kind)) is None:
                raise TypeError(f"A {kind.__name__} is not expected here.")
            parts = [_plain(getattr(value, field), record) for field in _fields(kind)]
            numbers[id(value)] = len(numbers)
            return {name: parts}

        return json.dumps(_plain(value, record), separators=(",", ":")).encode()

    def decode(self, content: bytes) -> _Value:
        """Raises `ValueError` for a type that is not expected."""
        records: list[object] = []
        classes = self._classes

        def make(pairs: list[tuple[str, list[object]]]) -> object:
            [(name, parts)] = pairs
            if maker := _BUILT_IN.get(name):
                return maker(parts)
            if name == _AGAIN:
                return records[cast(int, parts[0])]
            if not (kind := classes.get(name)):
                raise ValueError(f"A {name} is not expected here.")
            records.append(kind(**dict(zip(_fields(kind), parts, strict=True))))
            return records[-1]

        return cast(_Value, json.loads(content, object_pairs_hook=make))

    @cached_property
    def _names(self) -> dict[type, str]:
        """Each class of record by its name, which has its module too if two share one."""
        found: set[type] = set()
        _find_records(self._annotations, found)
        taken = [*_BUILT_IN, *(kind.__name__ for kind in found)]
        return {
            kind: kind.__name__ if taken.count(kind.__name__) == 1 else repr(kind) for kind in found
        }

    @cached_property
    def _classes(self) -> dict[str, type]:
        return {name: kind for kind, name in self._names.items()}


def digest(*values: object) -> str:
    """A key that is the same in every process, and tells apart even `1`, `1.0` and `True`.

    It takes what a `Codec` does, with any record. Every field counts, even a `Place` with its
    document's whole text.
    """

    def record(value: object) -> object:
        kind: type = type(value)
        if not _is_record(kind):
            raise TypeError(f"A {kind.__name__} has no digest.")
        return {kind.__name__: [_plain(getattr(value, field), record) for field in _fields(kind)]}

    parts = [
        {"sha256": hashlib.sha256(each).hexdigest()}
        if type(each) is bytes
        else _plain(each, record)
        for each in values
    ]
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def _plain(value: object, record: Callable[[object], object]) -> object:
    """`value` in JSON's own types."""
    kind: type = type(value)
    if kind in _AS_THEY_ARE:
        return value
    if kind is tuple or kind is list:
        items = [
            item if type(item) in _AS_THEY_ARE else _plain(item, record)
            for item in cast(Iterable[object], value)
        ]
        return items if kind is list else {"tuple": items}
    if type(value) is int:
        return value if -_LARGE < value < _LARGE else {"int": [hex(value)]}
    if _is_record(kind):
        return record(value)
    if type(value) is Fraction:
        return {"Fraction": [_plain(part, record) for part in value.as_integer_ratio()]}
    if isinstance(value, Mapping):
        return {"dict": [_plain(part, record) for pair in value.items() for part in pair]}
    if type(value) is set or type(value) is frozenset:
        return {kind.__name__: [_plain(item, record) for item in sorted(value, key=repr)]}
    if type(value) is bytes:
        return {"bytes": [b64encode(value).decode()]}
    if isinstance(value, PurePath):
        return {"Path": [str(value)]}
    return record(value)  # which refuses it


@cache
def _is_record(kind: type) -> bool:
    return is_dataclass(kind) or (issubclass(kind, tuple) and hasattr(kind, "_fields"))


@cache
def _fields(kind: type) -> tuple[str, ...]:
    if is_dataclass(kind):
        return tuple(field.name for field in fields(kind) if field.init)
    names: tuple[str, ...] = getattr(kind, "_fields")  # noqa: B009
    return names


def _find_records(annotations: Iterable[object], found: set[type]) -> None:
    for annotation in annotations:
        _find_records(get_args(annotation), found)
        kind = get_origin(annotation) or annotation
        if isinstance(kind, type) and _is_record(kind) and kind not in found:
            found.add(kind)
            _find_records([*get_type_hints(kind).values(), *kind.__subclasses__()], found)
