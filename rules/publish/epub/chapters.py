"""The e-book's text from its cover to its last chapter, and its contents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ...book.model import Book, NavEntry
from ...model.languages import initial
from ..content.data import Data
from ..content.nodes import is_web_only, title_of, without_web_only
from ..content.resources import Resources
from ..content.surroundings import anchor_id
from ..content.text import printable_line
from .blocks import Blocks
from .documents import Document, Heading, chapter_files
from .markup import tag, text
from .pictures import Pictures
from .surroundings import page_content

COVER, TITLE_PAGE, CREDITS = "cover", "title-page", "credits"  # the id, and the file's name

_LOWEST_LISTED = 3  # the level of a heading
_MOST_UNGROUPED = 100  # lines in a row, in the contents
_MOST_LISTED = 1000  # past this, only their initials are, to keep the contents' file small


class Line(NamedTuple):
    """A line of the contents."""

    title: str
    id: str
    below: Sequence[Line] = ()


class Chapters:
    """`documents` are in the order of reading. `contents` has only the chapters."""

    def __init__(self, book: Book, resources: Resources, pictures: Pictures) -> None:
        self._book, self._resources, self._pictures = book, resources, pictures
        self._blocks = Blocks(book, resources, pictures)
        self._writer = self._blocks.writer
        self._unwritten = dict(book.pages)
        self.documents: list[Document] = []
        self.contents = [*self._in_nav(book.nav), *self._unlisted_entries()]

    def title_page(self) -> Document:
        book = self._book
        body = self._pictures.figure(book.logo, book.title, None, "logo") if book.logo else ""
        body += tag("h1", text(printable_line(book.title)))
        for style, words in {"subtitle": book.subtitle, "author": book.author}.items():
            body += tag("p", text(printable_line(words)), style) if words else ""
        return _front_matter(TITLE_PAGE, book.title, "titlepage", body)

    def credits(self) -> Iterator[Document]:
        book = self._book
        self._writer.level = 1
        texts = filter(None, (book.credits_html, book.licence_html))
        if body := "<hr/>".join(self._writer.data_text(html, None) for html in texts):
            title = book.words["credits"]
            body = tag("h1", text(printable_line(title))) + body
            yield _front_matter(CREDITS, title, "copyright-page", body)

    def cover(self, name: str) -> Document:
        title = self._book.words["cover"]
        image = self._pictures.image(name, f"{title}: {self._book.title}")
        return _front_matter(COVER, title, "cover", image)

    def _in_nav(self, nav: Sequence[NavEntry]) -> Iterator[Line]:
        for entry in nav:
            if below := list(self._in_nav(entry.children)):
                yield Line(entry.title, below[0].id, below)
            elif page := self._unwritten.pop(entry.target, None):
                blocks = page_content(page, self._resources)
                if self._has_a_chapter(blocks):
                    yield self._chapter(entry.title, anchor_id(page.path), without_web_only(blocks))

    def _has_a_chapter(self, blocks: Sequence[Data]) -> bool:
        """Not if the page is only for the web, or only repeats the title page."""
        if [block.get("title") for block in blocks] == [printable_line(self._book.title)]:
            return False
        return not is_web_only([block for block in blocks if block.get("level") != 1])

    def _unlisted_entries(self) -> Iterator[Line]:
        """A chapter for each collection, with any entries that no other chapter has."""
        for whole in self._book.catalogues.values():
            if rest := tuple(each for each in whole.entries if each.path not in self._blocks.shown):
                block = {"kind": "group", "block": replace(whole, entries=rest), "page": None}
                yield self._chapter(whole.title, anchor_id("", whole.name), [block])

    def _chapter(self, title: str, id: str, blocks: list[Data]) -> Line:
        if not title_of(blocks):
            heading = {
                "kind": "heading",
                "level": 1,
                "body": [printable_line(title)],
                "title": title,
            }
            blocks = [heading | {"id": anchor_id(id)}, *blocks]
        pieces = list(self._writer.chapter(blocks))
        self.documents += chapter_files(f"text-{len(self.documents) + 1}", title, id, pieces)
        headings = [each for piece in pieces for each in piece.headings]
        own = next((each for each in headings if each.level == 1), None)
        listed = [each for each in headings if each is not own and each.level <= _LOWEST_LISTED]
        return Line(title, id, self._nested(listed))

    def _nested(self, headings: Sequence[Heading]) -> list[Line]:
        groups: list[list[Heading]] = []
        for heading in headings:
            if groups and heading.level > groups[-1][0].level:
                groups[-1].append(heading)
            else:
                groups.append([heading])
        lines = [Line(first.title, first.id, self._nested(rest)) for first, *rest in groups]
        return lines if len(lines) <= _MOST_UNGROUPED else self._by_letter(lines)

    def _by_letter(self, lines: list[Line]) -> list[Line]:
        """Under their initials, if they are in the order of the alphabet, as entries are."""
        runs = groupby(lines, lambda line: initial(line.title, self._book.language))
        groups = [(letter, list(run)) for letter, run in runs]
        letters = [letter for letter, _ in groups if letter]
        if len(letters) < 2 or len(set(letters)) < len(letters):
            return lines
        lists_all = len(lines) <= _MOST_LISTED
        return [Line(letter or "#", run[0].id, run if lists_all else ()) for letter, run in groups]


def _front_matter(id: str, title: str, role: str, body: str) -> Document:
    section = f'<section id="{id}" class="{id}" epub:type="{role}">{body}</section>'
    return Document(f"{id}.xhtml", title, section)
