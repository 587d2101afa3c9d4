"""A cursor over a formula's text, for the parser."""

from __future__ import annotations

import re

from ..problems import Document, Mistake, Place
from .syntax import Excerpt

MAX_LENGTH = 10_000

# One character for one, so that positions still match the text as typed.
_PLAIN = str.maketrans("−–—‑×·÷“”„‘’\u200b\ufeff", '----**/"""\'\'  ')
_SPACE = re.compile(r"\s*")
_NEXT = re.compile(r"\w+|\S")


class Scanner:
    def __init__(self, source: str, place: Place | None, start: int = 0, end: int | None = None):
        self.source = source
        self.place = place or Document("formula", source).place()
        self.text = source[:end].translate(_PLAIN)
        self.position = start
        if len(source) > MAX_LENGTH:
            raise Mistake(
                f"This formula is over the limit of {MAX_LENGTH:,} characters. "
                "Split it into steps.",
                self.place,
            )

    def next_start(self) -> int:
        """Where the next thing that is not a space begins."""
        space = _SPACE.match(self.text, self.position)
        return space.end() if space else self.position

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.next_start())

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return self._pass(self.peek(pattern))

    def take_joined(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Like `take`, with no space allowed before the match."""
        return self._pass(pattern.match(self.text, self.position))

    def _pass(self, match: re.Match[str] | None) -> re.Match[str] | None:
        if match:
            self.position = match.end()
        return match

    def upcoming(self) -> str:
        """The next word or sign, or nothing at the end."""
        match = self.peek(_NEXT)
        return match[0] if match else ""

    def since(self, start: int) -> Excerpt:
        return Excerpt(self.source, self.place, start, self.position)

    def mistake(self, message: str) -> Mistake:
        """A mistake at the next word or sign."""
        start = self.next_start()
        return Excerpt(self.source, self.place, start, start + len(self.upcoming())).mistake(
            message
        )
