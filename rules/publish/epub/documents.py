"""The e-book's XHTML files: each chapter in files small enough for an e-reader, then linked."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .markup import tag

MOST_IN_A_FILE = 100_000  # characters; old readers refuse a file of 300 kB, and all slow down

_ID = re.compile(r' id="([^"]+)"')  # in users' text, quotes are escaped
_LINK = re.compile(r'<a to="([^"]*)"([^>]*)>(.*?)</a>', re.DOTALL)
_ENDS_IN_HEADING = re.compile(r"</h[1-6]>\Z")


class Heading(NamedTuple):
    level: int
    title: str
    id: str


class Piece(NamedTuple):
    """XHTML that stays in one file, with the footnotes that it cites and its headings."""

    xhtml: str
    notes: Sequence[str] = ()
    headings: Sequence[Heading] = ()


class Document(NamedTuple):
    name: str  # of its file
    title: str
    body: str


def link_to(ids: Sequence[str], xhtml: str, attributes: str = "") -> str:
    """A link to the first of `ids` that the book turns out to have. See `linked`."""
    return f'<a to="{" ".join(ids)}"{attributes and " " + attributes}>{xhtml}</a>'


def chapter_files(name: str, title: str, id: str, pieces: Iterable[Piece]) -> Iterator[Document]:
    for number, run in enumerate(_runs(pieces), 1):
        body = "\n".join(piece.xhtml for piece in run)
        if notes := [note for piece in run for note in piece.notes]:
            body += tag("div", "\n".join(notes), "footnotes")
        if number == 1:
            yield Document(f"{name}.xhtml", title, tag("section", body, id=id))
        else:
            yield Document(f"{name}-{number}.xhtml", title, tag("section", body))


def addresses(documents: Iterable[Document]) -> dict[str, str]:
    """The file and anchor of each id in `documents`, by that id."""
    return {id: f"{each.name}#{id}" for each in documents for id in _ID.findall(each.body)}


def linked(document: Document, addresses: Mapping[str, str]) -> Document:
    """With each link's true address. A link to what is only on the site leaves its words."""

    def link(found: re.Match[str]) -> str:
        ids, attributes, words = found.groups()
        address = next((addresses[id] for id in ids.split() if id in addresses), None)
        return f'<a href="{address}"{attributes}>{words}</a>' if address else words

    return document._replace(body=_LINK.sub(link, document.body))


def _runs(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    """`pieces` in groups that each fit a file. None ends in a heading, since a page ends there."""
    run: list[Piece] = []
    size = 0
    for piece in pieces:
        length = len(piece.xhtml) + sum(map(len, piece.notes))
        is_full = size + length > MOST_IN_A_FILE
        if run and is_full and not _ENDS_IN_HEADING.search(run[-1].xhtml[-5:]):
            yield run
            run, size = [], 0
        run.append(piece)
        size += length
    yield run
