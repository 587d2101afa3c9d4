"""The objects of a PDF that Typst wrote, as text to search with regular expressions.

A long book has some 100,000 objects, and nearly all need only new numbers to be joined. pypdf
parses each in full, which takes longer than Typst takes to set the book. This is no reader of any
PDF: it relies on Typst's having one table of offsets, and no objects inside streams.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

REFERENCE = re.compile(rb"(\d+) 0 R")
STRING = rb"\([^()]*\)"
"""A literal string, once `_plain_strings` has been over it."""

_IN_USE = re.compile(rb"(\d{10}) \d{5} ([nf])")
_BRACKET = re.compile(rb"\\.|[()]", re.DOTALL)
_LIKE_SYNTAX = re.compile(rb"\\[()]|\\.|[()/\[\]]|(?<= 0 )R", re.DOTALL)
_HARMLESS = re.compile(rb"(?:[^()]++|\([^()\\/\[\]R]*+\))*+")


class PdfObject(NamedTuple):
    text: bytes
    stream: bytes = b""  # with the keywords around it


class PdfObjects:
    def __init__(self, pdf: bytes) -> None:
        table = int(pdf[pdf.rindex(b"startxref") :].split()[1])
        rows = enumerate(_IN_USE.findall(pdf, table))
        starts = sorted((int(offset), number) for number, (offset, use) in rows if use == b"n")
        self._spans = {
            number: (at, end) for (at, number), (end, _) in pairwise([*starts, (table, 0)])
        }
        self._pdf = pdf
        self.trailer = pdf[pdf.index(b"trailer", table) :]
        self.catalogue = self.text(reference(self.trailer, b"Root"))
        self.tag_tree = self.text(reference(self.catalogue, b"StructTreeRoot"))

    def __getitem__(self, number: int) -> PdfObject:
        start, end = self._spans[number]
        body = self._pdf[
            self._pdf.index(b"obj", start) + 3 : self._pdf.rindex(b"endobj", start, end)
        ]
        body = body.strip()
        at = body.index(b"\nstream\n") if body.endswith(b"endstream") else len(body)
        return PdfObject(_plain_strings(body[:at]), body[at:])

    def text(self, number: int | None) -> bytes:
        return b"" if number is None else self[number].text


def reference(text: bytes, key: bytes) -> int | None:
    """The number of the object that `key` refers to.

    >>> reference(b"<</P 3 0 R/Pg 12 0 R>>", b"Pg")
    12
    """
    found = re.search(rb"/%b (\d+) 0 R" % key, text)
    return int(found[1]) if found else None


def array(text: bytes, key: bytes) -> bytes:
    """What is inside the array under `key`, which holds no other array."""
    found = re.search(rb"/%b\[([^\]]*)\]" % key, text)
    return found[1] if found else b""


def references(text: bytes) -> list[int]:
    return list(map(int, REFERENCE.findall(text)))


def listed(numbers: Sequence[int]) -> bytes:
    return b" ".join(b"%d 0 R" % number for number in numbers)


def _plain_strings(text: bytes) -> bytes:
    r"""The same, but that nothing inside a string looks like a bracket, a name or a reference.

    >>> print(_plain_strings(rb"<</T(a/b (1 0 R\)))/P 2 0 R>>").decode())
    <</T(a\057b \0501 0 \122\051\051)/P 2 0 R>>
    """
    if _HARMLESS.fullmatch(text):
        return text
    pieces, done, depth = [], 0, 0
    for found in _BRACKET.finditer(text):
        depth += {b"(": 1, b")": -1}.get(found[0], 0)
        if (found[0], depth) == (b"(", 1):
            pieces.append(text[done : found.end()])
            done = found.end()
        elif (found[0], depth) == (b")", 0):
            pieces.append(_LIKE_SYNTAX.sub(_as_octal, text[done : found.start()]))
            done = found.start()
    return b"".join([*pieces, text[done:]])


def _as_octal(found: re.Match[bytes]) -> bytes:
    is_other_escape = len(found[0]) == 2 and found[0][1:] not in b"()"
    return found[0] if is_other_escape else b"\\%03o" % found[0][-1]
