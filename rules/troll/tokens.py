"""A program's text, cut into words, numbers and signs."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..problems import Document
from ..syntax.tree import Excerpt
from .tree import ProgramExcerpt

MAX_LENGTH = 50_000

KEYWORDS = frozenset(
    {
        *("d", "z", "mod", "sgn", "sum", "count", "min", "max", "least", "largest", "minimal"),
        *("maximal", "median", "different", "choose", "pick", "drop", "keep", "let", "if"),
        *("then", "else", "foreach", "in", "do", "repeat", "accumulate", "while", "until"),
        *("function", "call", "compositional"),
    }
)

_TOKEN = re.compile(
    r"""(?P<space>[\s\ufeff\u200b]+|\\[^\r\n]*)
    |(?P<fraction>0\.[0-9]+)|(?P<number>[0-9]+)|(?P<name>[A-Za-z]+)
    |(?P<string>"[^"\r\n]*"|“[^”\r\n]*”)
    |(?P<sign>=/=|:=|\.\.|--|<=|>=|\|\||\|>|<\||<>|%[12]|[-−+*/#?{}()\[\],;@&!~'=<>])""",
    re.VERBOSE,
)
_SYNONYMS = {"D": "d", "Z": "z", "U": "@", "−": "-"}
_ADVICE = {
    '"': "This text has no closing quote on its line.",
    ":": 'To name a roll, write ":=".',
    "%": 'Write "mod" for a remainder, "d100" for "d%", and "%1" or "%2" for a part of a pair.',
    ".": 'Numbers are whole, except a chance such as "?0.25". A range is "1..6".',
    "_": "A name has only the letters A to Z.",
    "–": 'This is a dash. Write "-" to subtract, or "--" to take dice away.',
}


class Token(NamedTuple):
    """`kind` is the sign or keyword itself, or name, number, fraction, string or end."""

    kind: str
    text: str
    at: Excerpt


def tokens_of(document: Document) -> list[Token]:
    """The tokens of a program, with one of the kind "end" after the last.

    >>> [token.kind for token in tokens_of(Document("", "sum 2D6"))]
    ['sum', 'number', 'd', 'number', 'end']
    """
    text = document.text
    if len(text) > MAX_LENGTH:
        raise ProgramExcerpt.of(document, 0, 1).mistake(
            f"This program is over the limit of {MAX_LENGTH:,} characters."
        )
    tokens: list[Token] = []
    position = 0
    while position < len(text):
        if not (match := _TOKEN.match(text, position)):
            stray = text[position]
            advice = _ADVICE.get("_" if stray.isalpha() else stray)
            if not stray.isprintable():
                advice = f"There is a hidden character here, U+{ord(stray):04X}. Delete it."
            raise ProgramExcerpt.of(document, position, position + 1).mistake(
                advice or f'"{stray}" has no meaning in Troll. A comment starts with "\\".'
            )
        position, word = match.end(), _SYNONYMS.get(match[0], match[0])
        if match.lastgroup != "space":
            is_own_kind = match.lastgroup == "sign" or word in KEYWORDS or word == "@"
            kind = word if is_own_kind else str(match.lastgroup)
            tokens.append(Token(kind, match[0], ProgramExcerpt.of(document, *match.span())))
    end = tokens[-1].at.end if tokens else 0
    return [*tokens, Token("end", "", ProgramExcerpt.of(document, end, end))]
