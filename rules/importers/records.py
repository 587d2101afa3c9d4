"""What every source is read into: a tree of text for each entry."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from ..model.names import numbered
from ..problems import Place

MAX_RECORDS = 20_000
MAX_COLUMNS = 1000

BODY = "(note text)"
"""The key of a Markdown note's own text."""

Value: TypeAlias = "str | list[Value] | dict[str, Value]"
Tree: TypeAlias = dict[str, Value]

_BREAKS = re.compile(r"\r\n?|[\x0b\x0c\x85\u2028\u2029]")
UNPRINTABLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff]")


@dataclass
class Record:
    """One entry. It `is_hand_written` if a person chose its keys, as in a sheet."""

    place: Place
    values: Tree = field(default_factory=dict)
    is_hand_written: bool = False

    def add(self, key: str, value: Value) -> None:
        put(self.values, key, value)


def put(tree: Tree, key: str, value: Value) -> None:
    """Keep `value`, under a key that no other has."""
    tree[unused(" ".join(tidy(key).split()) or "Value", tree)] = value


def tidy(text: str) -> str:
    """`text` with plain line breaks, and nothing that a data file cannot hold."""
    text = text.encode(errors="replace").decode()  # JSON can spell half a character
    return UNPRINTABLE.sub("", _BREAKS.sub("\n", text)).strip()


def texts_in(value: Value) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def unused(name: str, taken: Container[str]) -> str:
    """
    >>> unused("Notes", ["Notes", "Notes (2)"])
    'Notes (3)'
    """
    return next(each for each in numbered(name, "{} ({})") if each not in taken)
