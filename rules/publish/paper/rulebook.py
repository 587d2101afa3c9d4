"""The rulebook's chapters, in the order of the nav, and the referee's screens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ...ask.results import Table
from ...book.front_matter import page_settings
from ...book.model import Book, NavEntry, Page
from ...book.nav import leaves
from ...problems import Place, Problem
from ..content.data import Data
from ..content.nodes import PAGE_BREAK, is_web_only, kind_of, title_of, without_web_only
from ..content.resources import Resources
from ..content.surroundings import anchor_id, data_prose
from ..content.text import printable_line
from ..typesetting.theme import knows_only_papers
from .index import index_data
from .pages import page_blocks
from .references import printed_anchors, with_targets, without_anchors
from .tables import table_data

_OLD_STYLE = (
    'Your copy of style.typ does not know the size under "print", so the nearest paper is used. '
    "Copy srdgen's style.typ again, and repeat your changes."
)


class Rulebook(NamedTuple):
    data: Data
    chapter_places: Sequence[Place]
    creatures: Sequence[Data]


def rulebook_data(book: Book, creatures: Sequence[Data], resources: Resources) -> Rulebook:
    """`creatures` come back with their links pointing into the rulebook."""
    chapters: list[Data] = []
    places: list[Place] = []
    unprinted = dict(book.pages)
    parts = 0
    for top in book.nav:
        part = printable_line(top.title) if top.children else ""
        opens = bool(part)
        for entry in leaves([top]):
            page = unprinted.pop(entry.target, None)
            if page and (chapter := _chapter(page, entry, part, book, resources)):
                parts += opens
                chapters.append(chapter | {"part": part, "opens": parts if opens else None})
                places.append(page.place)
                resources.use_text([part, chapter["title"]], entry.place)
                opens = False
    if book.print.size and knows_only_papers(resources.root):
        resources.problems.append(Problem(_OLD_STYLE, book.print.place, "warning"))
    front = {
        "subtitle": printable_line(book.subtitle),
        "author": printable_line(book.author),
        "contents-depth": book.print.contents_depth,
        "logo": resources.use_picture(book.logo, None) if book.logo else None,
        "licence": data_prose(book.licence_html, None, resources),
    }
    anchors = printed_anchors(chapters)
    data = with_targets(resources.use_text(front, None) | {"chapters": chapters}, anchors)
    data["index"] = index_data(book, anchors)
    return Rulebook(data, places, [with_targets(each, anchors) for each in creatures])


def screens_data(book: Book, resources: Resources) -> Data:
    screens = []
    for screen in book.screens:
        items = [
            [table_data(item, resources)]
            if isinstance(item, Table)
            else without_anchors(without_web_only(page_blocks(item, book, resources)))
            for item in screen.items
        ]
        title = resources.use_text(printable_line(screen.title), screen.place)
        screens.append({"title": title, "items": list(filter(None, items))})
    return {"screens": screens}


def _chapter(
    page: Page, entry: NavEntry, part: str, book: Book, resources: Resources
) -> Data | None:
    """None if the page is only for the web, or only repeats the title page."""
    blocks, title = page_blocks(page, book, resources), printable_line(entry.title)
    if heading := title_of(blocks):
        at = blocks.index(heading)
        blocks[at : at + 1] = _pictures_in(heading)
        # The part's name is printed above, so "Combat in brief" may be the nav's "In brief".
        own = heading["title"]
        if not (part and own.startswith(part) and _words(own) <= _words(f"{part} {title}")):
            title = own
    if is_web_only(blocks) or (not blocks and title == printable_line(book.title)):
        return None
    body = without_web_only(blocks)
    starts_page = bool(body) and body[0] is PAGE_BREAK
    return {
        "title": title,
        "id": anchor_id(page.path),
        "body": body[starts_page:],
        "starts-page": starts_page,
        "columns": _columns(page, book, resources),
    }


def _columns(page: Page, book: Book, resources: Resources) -> int:
    """A page's own `columns`, at its top, or else the book's."""
    typed = str((page_settings(page.front_matter) or {}).get("columns", book.print.columns))
    if typed in ("1", "2"):
        return int(typed)
    message = f'A chapter has 1 or 2 "columns" on paper, and not "{typed}".'
    document, start = page.place.document, max(0, page.place.document.text.find("columns"))
    resources.problems.append(
        Problem(message, document.place(start, start + len("columns")), "warning")
    )
    return book.print.columns


def _pictures_in(heading: Data) -> list[Data]:
    """A chapter's title is bare text, so its pictures go under it. Icons are left out."""
    pictures = [each for each in heading["body"] if kind_of(each) == "picture"]
    pictures = [each for each in pictures if each.get("look") != "icon"]
    return [{"kind": "figure", "pictures": pictures}] if pictures else []


def _words(title: str) -> set[str]:
    return set(title.casefold().split())
