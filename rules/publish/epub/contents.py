"""The navigation document: the contents, and the landmarks that a reading system offers."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...book.model import Book
from ..content.surroundings import anchor_id
from .chapters import COVER, CREDITS, TITLE_PAGE, Line
from .documents import Document
from .markup import label, tag

CONTENTS = "contents.xhtml"


def contents_document(
    book: Book, chapters: Sequence[Line], addresses: Mapping[str, str]
) -> Document:
    words = book.words
    title_page, credits = Line(book.title, TITLE_PAGE), Line(words["credits"], CREDITS)
    lines = [line for line in (title_page, *chapters, credits) if line.id in addresses]
    landmarks = [
        ("cover", words["cover"], addresses.get(COVER)),
        ("titlepage", book.title, addresses[TITLE_PAGE]),
        ("toc", words["contents"], f"{CONTENTS}#contents"),
        *(("bodymatter", first.title, addresses[first.id]) for first in chapters[:1]),
        ("glossary", words["glossary"], addresses.get(anchor_id(book.glossary_page))),
        ("copyright-page", words["credits"], addresses.get(CREDITS)),
    ]
    marks = "\n".join(
        f'<li><a epub:type="{role}" href="{address}">{label(title)}</a></li>'
        for role, title, address in landmarks
        if address
    )
    body = (
        '<nav id="contents" epub:type="toc" role="doc-toc">'
        f"{tag('h1', label(words['contents']))}{_listed(lines, addresses)}</nav>\n"
        f'<nav epub:type="landmarks" hidden="hidden">{tag("ol", marks)}</nav>'
    )
    return Document(CONTENTS, words["contents"], body)


def _listed(lines: Sequence[Line], addresses: Mapping[str, str]) -> str:
    items = (
        f'<li><a href="{addresses[line.id]}">{label(line.title)}</a>'
        f"{_listed(line.below, addresses)}</li>"
        for line in lines
    )
    return tag("ol", "\n".join(items)) if lines else ""
