"""Users' text, made ready for Typst to print."""

from __future__ import annotations

import re
import unicodedata

_UNPRINTED = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufe00-\ufe0f\ufeff]")
_SEPARATORS = re.compile("[\u2028\u2029]")  # a browser shows these as spaces
_LONGEST_WHOLE_WORD = 24
# Scripts that join their letters, or that use no spaces, have their own rules for breaking.
_LONG_WORD = re.compile(rf"[^ \t\n\u0600-\u1cff\u2e80-\U0010ffff]{{{_LONGEST_WHOLE_WORD + 1},}}")
_AFTER_PUNCTUATION = re.compile(r"(?<=[-/\\._?&=,;:+|\xa0])(?=\w)")
MAY_BREAK = "\u200b"  # style.typ turns it into a place where a line may end


def printable_text(text: str) -> str:
    """`text` without control characters, and with places to break a word too long for a line.

    >>> printable_text("See example.com/spells/sour-milk").replace("\\u200b", "|")
    'See example.|com/|spells/|sour-|milk'
    """
    text = unicodedata.normalize("NFC", _SEPARATORS.sub(" ", _UNPRINTED.sub("", text)))
    return _LONG_WORD.sub(lambda word: _breakable(word[0]), text)


def printable_line(text: str) -> str:
    return printable_text(re.sub(r"[ \t\n]+", " ", text).strip())


def _breakable(word: str) -> str:
    """A word breaks after its punctuation. A piece that is still too long breaks anywhere."""
    pieces: list[str] = []
    for piece in _AFTER_PUNCTUATION.split(word.replace(MAY_BREAK, "")):
        pieces += _letters(piece) if len(piece) > _LONGEST_WHOLE_WORD else [piece]
    return MAY_BREAK.join(pieces)


def _letters(word: str) -> list[str]:
    """Each letter, together with any accents on it."""
    letters: list[str] = []
    for character in word:
        if letters and unicodedata.combining(character):
            letters[-1] += character
        else:
            letters.append(character)
    return letters
