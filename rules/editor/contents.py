"""Where things are in the previewed book, so that the editor can lead to them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from html import unescape

from ..ask.results import Table
from ..book.blocks import Block, Claims, Glossary, Roller, RulingNote, anchors_of
from ..book.model import Book, Heading
from ..model.manuscript import site_path


@dataclass(frozen=True)
class OwnPage:
    title: str
    path: str  # in the project
    address: str


@dataclass(frozen=True)
class Contents:
    """`addresses` has the first place that shows each subject, such as "table:saves"."""

    pages: tuple[OwnPage, ...] = ()
    addresses: Mapping[str, str] = field(default_factory=dict)


def contents_of(book: Book) -> Contents:
    addresses: dict[str, str] = {}
    for path, page in book.pages.items():
        for block in page.blocks:
            for subject, anchor in _subjects(block):
                addresses.setdefault(subject, f"{site_path(path)}#{anchor}".removesuffix("#"))
        for heading in _all_headings(page.headings):
            text = unescape(re.sub("<[^>]*>", "", heading.html))
            subject = heading_subject(page.place.document.name, text)
            addresses.setdefault(subject, f"{site_path(path)}#{heading.id}")
    own = (page for page in book.pages.values() if page.source)
    pages = (OwnPage(page.title, page.place.document.name, site_path(page.path)) for page in own)
    return Contents(tuple(pages), addresses)


def heading_subject(path: str, text: str) -> str:
    """Only its letters and digits count, so its Markdown and its HTML give the same key."""
    return f"heading:{path}:{''.join(filter(str.isalnum, text))}"


def _all_headings(headings: Sequence[Heading]) -> Iterator[Heading]:
    for heading in headings:
        yield heading
        yield from _all_headings(heading.children)


def _subjects(block: Block) -> Iterator[tuple[str, str]]:
    """Each with its anchor, if it has one."""
    match block:
        case Table():
            yield f"table:{block.id}", anchors_of(block)[0]
        case Roller():
            yield f"mechanic:{block.name}", anchors_of(block)[0]
        case RulingNote():
            yield f"ruling:{block.name}", ""
        case Glossary():
            yield from ((f"term:{term.name}", term.anchor) for term in block.terms)
        case Claims():
            yield from ((f"claim:{' '.join(each.says.split())}", "") for each in block.verdicts)
