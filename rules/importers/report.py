"""What an import tells the user. Each thing is told once, with an example and a count."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from itertools import takewhile
from operator import eq

from ..problems import Place, Problem, shortened

_EXAMPLE_WIDTH = 60
_MOST_LEFT_OUT = 60  # columns that are named


@dataclass
class Report:
    """A warning may need the user's care. A change is one that the import is sure of."""

    _warnings: dict[Hashable, Problem] = field(default_factory=dict)
    _repeats: Counter[Hashable] = field(default_factory=Counter)
    _examples: dict[tuple[str, str], str] = field(default_factory=dict)
    _changed: Counter[tuple[str, str]] = field(default_factory=Counter)
    _left_out: dict[str, dict[str, None]] = field(default_factory=dict)

    def warn(self, message: str, place: Place, kind: Hashable = None) -> None:
        """Of the warnings that share a `kind`, the first is told and the rest are counted."""
        kind = kind or (message, place)
        self._warnings.setdefault(kind, Problem(message, place, "warning"))
        self._repeats[kind] += 1

    def change(self, column: str, what: str, before: str = "", after: str = "") -> None:
        if (column, what) not in self._examples:
            shown = where_they_differ(before, after) if after else [excerpt(before)]
            self._examples[column, what] = " is now ".join(f'"{text}"' for text in shown if text)
        self._changed[column, what] += 1

    def leave_out(self, column: str, reason: str) -> None:
        self._left_out.setdefault(reason, {})[column] = None

    @property
    def warnings(self) -> tuple[Problem, ...]:
        return tuple(
            replace(first, message=f"{first.message} The same goes for {more:,} more.")
            if (more := self._repeats[kind] - 1)
            else first
            for kind, first in self._warnings.items()
        )

    @property
    def changes(self) -> tuple[str, ...]:
        lines = []
        for (column, what), example in self._examples.items():
            count = self._changed[column, what]
            times = f", {count:,} times" if count > 1 else ""
            lines.append(f"{column}: {what}{times}" + (f": {example}." if example else "."))
        for reason, columns in self._left_out.items():
            lines.append(f"Left out, {reason}: {some_of(list(columns), _MOST_LEFT_OUT)}.")
        return tuple(lines)


def excerpt(text: str) -> str:
    return shortened(" ".join(text[: 4 * _EXAMPLE_WIDTH].split()), _EXAMPLE_WIDTH)


def where_they_differ(first: str, second: str) -> list[str]:
    """An excerpt of each, from a word or two before their first difference."""
    alike = len(list(takewhile(bool, map(eq, first, second))))
    start = first.rfind(" ", 0, max(0, alike - 8)) + 1
    return [excerpt(first[start:]), excerpt(second[start:])]


def some_of(names: list[str], most: int = 20) -> str:
    """
    >>> some_of(["a", "b", "c"], 2)
    'a, b and 1 more'
    """
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(excerpt, names[:most])) + rest
