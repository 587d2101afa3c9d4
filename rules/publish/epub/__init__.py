"""The book as EPUB 3.

A page may hold any HTML, and an e-book must be strict XHTML. So each page is first reduced to the
few kinds of content that paper is made from, and only those are written.

    chapters         goes through the book in order, and `surroundings` reduces each page
    prose            writes that content, with `blocks`, `tables` and `pictures`
    documents        cuts chapters into files, and then gives the links their addresses
    contents, styles the table of contents, and the style sheet
    package          describes the files, and zips them
    markup           the tags and escaping that all of these use
"""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from ...book.blocks import Catalogue, StatBlock
from ...book.model import Book, Page
from ...cache.store import Store
from ...problems import Problem, ProblemError, raise_errors
from ..content.resources import NO_STORE, Resources
from .chapters import Chapters
from .contents import contents_document
from .documents import addresses, linked
from .markup import xhtml_file
from .package import packed
from .pictures import Pictures
from .styles import style_sheet


def ebook(
    book: Book, root: Path, *, budget: int = 1, store: Store = NO_STORE
) -> tuple[bytes, list[Problem]]:
    """The file, and any warnings.

    Only its pictures are kept in `store`: its text is quicker to write than a key for it would be.
    """
    styles, cover = style_sheet(root), book.print.cover
    resources = Resources.of(book, root, budget, store)
    pictures = Pictures(resources)
    chapters = Chapters(book, resources, pictures)
    cover_name = resources.use_source(cover.path, cover.place) if cover else None
    front = [*([chapters.cover(cover_name)] if cover_name else []), chapters.title_page()]
    rest = [*chapters.documents, *chapters.credits()]
    raise_errors(resources.problems)

    places = addresses([*front, *rest])
    documents = [*front, contents_document(book, chapters.contents, places), *rest]
    files = {
        each.name: xhtml_file(each.title, linked(each, places).body, book.language)
        for each in documents
    }
    for picture in pictures.files():
        files[picture.name] = picture.content
        styles = f"{styles}\n{picture.style}" if picture.style else styles
    files["book.css"] = styles.encode()
    return packed(book, files, cover_name and pictures.file_name(cover_name)), resources.problems


def ebook_problems(book: Book, root: Path, *, budget: int = 1) -> list[Problem]:
    """What `build` would find in making it."""
    if book.own_ebook:
        return []
    try:
        return ebook(_for_a_trial(book), root, budget=budget, store=Store(root, read_only=True))[1]
    except ProblemError as error:
        return list(error.problems)


def _for_a_trial(book: Book) -> Book:
    """Entries may be thousands, and only one with a picture can have a problem."""

    def shortened(catalogue: Catalogue) -> Catalogue:
        return replace(catalogue, entries=tuple(filter(_has_picture, catalogue.entries)))

    def with_short_lists(page: Page) -> Page:
        blocks = (shortened(each) if isinstance(each, Catalogue) else each for each in page.blocks)
        return replace(page, blocks=tuple(blocks))

    return replace(
        book,
        pages={path: with_short_lists(page) for path, page in book.pages.items()},
        catalogues={name: shortened(each) for name, each in book.catalogues.items()},
    )


def _has_picture(entry: StatBlock) -> bool:
    texts = (entry.description_html, *entry.layout.all_html)
    return bool(entry.image) or any("<img" in html for html in texts)
