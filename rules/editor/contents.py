"""Where things are in the previewed book, so that the editor can lead to them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from ..ask.results import Table
from ..book.model import Block, Book, Claims, Glossary, Roller, anchors_of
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
    own = (page for page in book.pages.values() if page.source)
    pages = (OwnPage(page.title, page.place.document.name, site_path(page.path)) for page in own)
    return Contents(tuple(pages), addresses)


def _subjects(block: Block) -> Iterator[tuple[str, str]]:
    """Each with its anchor, if it has one."""
    match block:
        case Table():
            yield f"table:{block.id}", anchors_of(block)[0]
        case Roller():
            yield f"mechanic:{block.name}", anchors_of(block)[0]
        case Glossary():
            yield from ((f"term:{term.name}", term.anchor) for term in block.terms)
        case Claims():
            yield from ((f"claim:{' '.join(each.says.split())}", "") for each in block.verdicts)
