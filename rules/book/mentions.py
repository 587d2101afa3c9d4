"""What links to each entry. It is read from the finished HTML, so a link of any kind counts."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from typing import cast
from urllib.parse import unquote

from ..ask.results import Json, Table
from .blocks import Claims, Glossary, Mention, Roller, RulingNote, StatBlock, anchors_of
from .links import linked_path
from .model import Book, Page
from .recipe_text import html_in

_LINKED_PATH = re.compile(r'<a href="/([^"#]+)')


def with_mentions(book: Book) -> Book:
    """`book` with the `linked_from` of its entries filled in."""
    mentions: dict[str, dict[Mention, None]] = defaultdict(dict)
    for mention, paths in _sources(book):
        for path in paths:
            if path != mention.path:
                mentions[path][mention] = None

    def filled(entry: StatBlock) -> StatBlock:
        found = mentions.get(entry.path)
        return replace(entry, linked_from=tuple(found)) if found else entry

    catalogues = {
        name: replace(each, entries=tuple(map(filled, each.entries)))
        for name, each in book.catalogues.items()
    }
    return replace(book, catalogues=catalogues)


def _sources(book: Book) -> Iterator[tuple[Mention, Iterable[str]]]:
    """Each thing that can link, with the paths that it links to."""
    words = book.words
    blocks = (block for page in book.pages.values() for block in page.blocks)
    shown = {block.id for block in blocks if isinstance(block, Table)}
    for page in book.pages.values():
        yield Mention(page.title, page.path, group=words["pages"]), _linked_by_page(page, shown)
    for catalogue in book.catalogues.values():
        for entry in catalogue.entries:
            texts = [entry.description_html, *entry.layout.all_html]
            yield Mention(entry.name, entry.path, group=catalogue.title), _linked_by(texts)
    yield from _blocks(book.pages.values(), words)


def _blocks(
    pages: Iterable[Page], words: Mapping[str, str]
) -> Iterator[tuple[Mention, Iterable[str]]]:
    """Tables and terms, each at the first place that shows it."""
    seen = set()
    for page in pages:
        for block in page.blocks:
            if (anchors := anchors_of(block)) in seen:
                continue
            seen.add(anchors)
            if isinstance(block, Table):
                cells = (cell.html for row in block.cells for cell in row)
                mention = Mention(block.title, page.path, anchors[0], words["pdf_tables"])
                yield mention, _linked_by([block.note_html, *block.rows_html, *cells])
            elif isinstance(block, Glossary):
                for term in block.terms:
                    mention = Mention(term.name, page.path, term.anchor, words["glossary"])
                    yield mention, _linked_by([term.html])


def _linked_by_page(page: Page, shown_tables: Set[str]) -> Iterator[str]:
    for link in page.links:
        if linked := linked_path(page.path, link.address):
            yield re.sub(r"\.html$", ".md", linked[0])
    for block in page.blocks:
        match block:
            case StatBlock(path=path):
                yield path
            case RulingNote(html=html):
                yield from _linked_by([html])
            case Roller(description_html=html):
                yield from _linked_by([html, *_written_by(block, shown_tables)])
            case Claims(verdicts):
                yield from _linked_by(each.says_html + each.exactly_html for each in verdicts)


def _written_by(roller: Roller, shown_tables: Set[str]) -> Iterator[str]:
    """The HTML that a generator can write. A table that a page shows is its own mention."""
    if roller.script and "text" in roller.script:
        tables = cast(Json, roller.script.get("tables", {}))
        unseen = [graph for id, graph in tables.items() if id not in shown_tables]
        yield from html_in(roller.script | {"tables": unseen})


def _linked_by(texts: Iterable[str]) -> Iterator[str]:
    return map(unquote, _LINKED_PATH.findall("".join(texts)))
