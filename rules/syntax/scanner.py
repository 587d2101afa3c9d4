"""A cursor over a formula's text, for the parser."""

from __future__ import annotations

import re
from functools import lru_cache

from ..problems import Document, Mistake, Place
from .tree import Excerpt

MAX_LENGTH = 10_000

# Dashes, signs and quotes as word processors write them. Each becomes one plain character, so that
# positions still match the text as typed.
_PLAIN = str.maketrans("−–—‑×·÷“”„‘’\u200b\ufeff", '----**/"""\'\'  ')
_NEXT = re.compile(r"\w+|\S")
_LETTER = re.compile(r"\w")


@lru_cache(maxsize=1)  # a long text is scanned once for each formula in it
def _in_plain_signs(source: str) -> str:
    return source.translate(_PLAIN)


class Scanner:
    """Reads `source[start:end]`. `position` is just after the last thing that was taken."""

    def __init__(self, source: str, place: Place | None, start: int = 0, end: int | None = None):
        self.source = source
        self.place = place or Document("formula", source).place()
        self.end = len(source) if end is None else end
        if self.end - start > MAX_LENGTH:
            raise Mistake(
                f"This formula is over the limit of {MAX_LENGTH:,} characters. "
                "Split it into steps.",
                self.place,
            )
        self.text = _in_plain_signs(source)
        self.go_to(start)

    def go_to(self, position: int) -> None:
        """Move to `position`, and set `ahead` to the first thing from there that is no space."""
        self.position = position
        while position < self.end and self.text[position].isspace():
            position += 1
        self.ahead = position

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.ahead, self.end)

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.ahead, self.end):
            self.go_to(match.end())
        return match

    def take_joined(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Like `take`, with no space allowed before the match."""
        return self.take(pattern) if self.ahead == self.position else None

    def accept(self, sign: str) -> bool:
        """Take this sign or keyword if it is next, and say whether it was."""
        if not self.text.startswith(sign, self.ahead, self.end):
            return False
        after = self.ahead + len(sign)
        if sign.isalpha() and _LETTER.match(self.text, after, self.end):
            return False  # it is only the start of a longer word
        self.go_to(after)
        return True

    def upcoming(self) -> str:
        """The next word or sign, or nothing at the end."""
        match = self.peek(_NEXT)
        return match[0] if match else ""

    def since(self, start: int) -> Excerpt:
        """The text from `start` to the last thing that was taken."""
        return Excerpt(self.source, self.place, start, self.position)

    def mistake(self, message: str) -> Mistake:
        """A mistake at the next word or sign."""
        upcoming = Excerpt(self.source, self.place, self.ahead, self.ahead + len(self.upcoming()))
        return upcoming.mistake(message)
