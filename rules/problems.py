"""Problems in the user's files, their places, and suggestions for misspelt names."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Literal

_QUOTED_WIDTH = 100
_LEAST_LIKENESS = 0.7
_MANY_NAMES = 30
_LONGEST_NAME = 300
_MOST_CHOICES = 16
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class Document:
    """A text that problems can point into: a file, or a formula from the command line."""

    name: str
    text: str = field(default="", repr=False, compare=False)

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines[:-1])]

    def place(self, start: int = 0, end: int = 0) -> Place:
        """The place of `text[start:end]`."""
        line = bisect_right(self.line_starts, start)
        return Place(self, line, start - self.line_starts[line - 1] + 1, max(1, end - start))


@dataclass(frozen=True, slots=True)
class Place:
    """Some characters in a document. Lines and columns count from 1."""

    document: Document
    line: int = 1
    column: int = 1
    length: int = 1

    def __str__(self) -> str:
        return f"{self.document.name}:{self.line}:{self.column}"

    @property
    def line_start(self) -> int:
        """Where its line begins in the document's text."""
        starts = self.document.line_starts
        return starts[min(self.line, len(starts)) - 1]

    def inside(self, value: str, start: int, end: int) -> Place:
        """The place of `value[start:end]`, where `value` was read from this place.

        The document may have quotes, indents and line breaks that `value` has lost, so the two
        are matched character by character.
        """
        text = self.document.text
        offset = self.line_start + self.column - 1
        if text.startswith((">", "|"), offset) and not value.startswith(text[offset]):
            offset = text.find("\n", offset) + 1
        for character in value[: start + 1]:
            if not character.isspace():
                offset = text.find(character, offset) + 1
                if not offset:
                    return self
        if value[start : start + 1].strip():
            offset -= 1
        return self.document.place(offset, offset + end - start)

    def quoted(self) -> list[str]:
        """The line itself, with this place underlined."""
        if not self.document.text or self.line > len(self.document.lines):
            return []
        line = self.document.lines[self.line - 1].replace("\t", " ").rstrip()
        skipped = max(0, self.column - 1 - _QUOTED_WIDTH * 2 // 3)
        line = printable(line[skipped : skipped + _QUOTED_WIDTH])
        start = self.column - 1 - skipped
        marks = "^" * max(1, width(line[start : start + self.length]))
        return [f"{self.line:>5} | {line}", f"{'':>5} | {' ' * width(line[:start])}{marks}"]


@dataclass(frozen=True)
class Problem:
    """One thing that is wrong, and how to mend it.

    `also` holds other places that it involves. `context` says where it was noticed, such as in
    which table. Two problems that differ only in their context are equal, and are told once.
    """

    message: str
    place: Place | None = None
    severity: Literal["error", "warning"] = "error"
    also: tuple[Place, ...] = ()
    context: str = field(default="", compare=False)

    def __str__(self) -> str:
        label = "warning: " if self.severity == "warning" else ""
        message = f"{label}{self.message} {self.context}".rstrip()
        if self.place is None:
            return printable(message)
        lines = [f"{self.place}: {message}", *self.place.quoted()]
        for place in self.also:
            lines += [f"  and {place}", *place.quoted()]
        return printable("\n".join(lines))


class ProblemError(Exception):
    """The work cannot go on. `problems` says why: all of them at once, in file order."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = in_order(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class Mistake(ProblemError):
    """A single problem. Code that knows no place raises it bare, and a caller adds one."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__([Problem(message, place)])

    @property
    def problem(self) -> Problem:
        return self.problems[0]

    def locate(self, place: Place | None) -> None:
        """Set the place, unless code nearer to the cause has already set a more exact one."""
        if self.problem.place is None:
            self.problems = (Problem(self.problem.message, place),)


def unforeseen(error: Exception) -> Problem:
    """For a failure that is srdgen's own fault, and not the user's."""
    return Problem(f"srdgen itself has failed ({type(error).__name__}: {error}). Please report it.")


def in_order(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """Each problem once, by file and line."""

    def position(problem: Problem) -> tuple[str, int, int]:
        place = problem.place
        return (place.document.name, place.line, place.column) if place else ("", 0, 0)

    return tuple(sorted(dict.fromkeys(problems), key=position))


def raise_errors(problems: Iterable[Problem], *, strict: bool = False) -> None:
    """Raise all of `problems` if one is an error. With `strict`, a warning is enough."""
    found = tuple(problems)
    if any(strict or problem.severity == "error" for problem in found):
        raise ProblemError(found)


def closest(word: str, known: Iterable[str]) -> str | None:
    """The known name that `word` is likely a slip for.

    difflib chooses. It is too slow for thousands of names, so RapidFuzz first shortlists those
    that share the most letters with `word`.
    """
    from difflib import get_close_matches  # both are slow to import, and only errors need them

    if len(word) > _LONGEST_NAME:
        return None
    word = word.casefold()
    by_folded, candidates = _folded_names(tuple(known))
    if len(candidates) > _MANY_NAMES:
        from rapidfuzz import fuzz, process

        cutoff = 100 * _LEAST_LIKENESS - 1
        best = process.extract(word, candidates, scorer=fuzz.ratio, score_cutoff=cutoff, limit=5)
        candidates = [name for name, _, _ in best]
    matches = get_close_matches(word, candidates, n=1, cutoff=_LEAST_LIKENESS)
    return by_folded[matches[0]] if matches else None


@lru_cache(maxsize=8)
def _folded_names(names: tuple[str, ...]) -> tuple[dict[str, str], list[str]]:
    """Each name by its lower-case form, and those forms in the order that difflib breaks ties."""
    by_folded = {name.casefold(): name for name in names}
    return by_folded, sorted(by_folded, reverse=True)


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence to end a message with: the likely word, or else the choices if they are few.

    >>> suggest("strenght", ["speed", "strength"])
    ' Did you mean "strength"?'
    """
    names = tuple(known)
    if match := closest(word, names):
        return f' Did you mean "{match}"?'
    choices = dict.fromkeys(names)
    return f" Choose from: {', '.join(choices)}." if 0 < len(choices) <= _MOST_CHOICES else ""


def printable(text: str) -> str:
    """`text` without the control characters that a terminal would obey."""
    return _CONTROLS.sub("\ufffd", text)


def shortened(text: str, most: int) -> str:
    """`text` in at most `most` characters, with an ellipsis if any were cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def width(text: str) -> int:
    """How many columns `text` takes in a terminal."""
    if text.isascii():
        return len(text)
    spacing = (character for character in text if not unicodedata.combining(character))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in spacing)
