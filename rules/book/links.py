"""Links and pictures: where they lead, and the problems of those that lead nowhere."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from ..model.manuscript import Manuscript, book_path, is_page, site_path
from ..problems import Place, Problem, suggest
from .blocks import anchors_of
from .model import EBOOK, Link, Page

_MOST_SUGGESTED_FROM = 500
_EMOJI = ("twemoji", "emojione", "gemoji")  # the classes of pictures that paper prints as text


class IdsAndLinks(HTMLParser):
    """The ids in some HTML, and its links and pictures."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.ids: list[str] = []
        self.links: list[Link] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if id := attributes.get("id") or (tag == "a" and attributes.get("name")):
            self.ids.append(id)
        address = attributes.get({"a": "href", "img": "src"}.get(tag, ""))
        if address and attributes.get("class") not in _EMOJI:
            self.links.append(Link(address, is_picture=tag == "img"))

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        return self.parse_bogus_comment(i)  # as browsers do; older Pythons raise at "<![x"


def linked_path(page: str, address: str) -> tuple[str, str] | None:
    """The path in the book and the heading that an address on `page` means; None if outside.

    >>> linked_path("rules/fights.md", "../gear.md#rope"), linked_path("a/b.md", "/map.png")
    (('gear.md', 'rope'), ('map.png', ''))
    """
    try:
        url = urlsplit(address)
    except ValueError:
        return None
    if url.scheme or url.netloc:
        return None
    path = unquote(url.path).replace("\\", "/")
    if not path:
        return page, unquote(url.fragment)
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path).lstrip("/"))
    return book_path(target), unquote(url.fragment)


def is_built_file(path: str) -> bool:
    """Whether the build writes this, as it does the PDFs, the e-book and the exports."""
    return path == EBOOK or (path.startswith(("pdf/", "data/")) and not is_page(path))


def place_of(address: str, page: Page) -> Place:
    return place_after(address, page.place)


def place_after(address: str, start: Place) -> Place:
    """Where `address` is first written from the line of `start` on."""
    document = start.document
    spellings = dict.fromkeys([address, unquote(address)])
    for written in (*spellings, *(posixpath.basename(each) for each in spellings)):
        for before in ("](", "]: ", '"', "[[", ""):
            if written and (at := document.text.find(before + written, start.line_start)) >= 0:
                return document.place(at + len(before), at + len(before + written))
    return start


class LinkChecker:
    """Finds links that lead nowhere, and pages that nothing leads to.

    Links may lead to `pages`, to `files`, and to `other_pages`, whose headings are not checked.
    Suggestions are made in that order.
    """

    def __init__(
        self,
        manuscript: Manuscript,
        pages: Mapping[str, Page],
        other_pages: Collection[str],
        files: Collection[str],
    ) -> None:
        self._manuscript, self._pages = manuscript, pages
        self._known = dict.fromkeys([*pages, *other_pages, *files])
        self._by_address = {site_path(path): path for path in [*other_pages, *pages]}
        self._linked_to: set[str] = set()

    def problems_of_pages(self) -> Iterator[Problem]:
        for path, page in self._pages.items():
            if path not in self._manuscript.translations:
                yield from self.problems(page.links, path, page.place)

    def problems(self, links: Iterable[Link], page: str, start: Place) -> Iterator[Problem]:
        """Of `links` that lead from the book's path `page`, and are written after `start`."""
        for link in dict.fromkeys(links):
            if problem := self._problem(link, page):
                place = place_after(link.address, start)
                yield Problem(problem.message, place, problem.severity)

    def unreachable(self, listed: Collection[str]) -> Iterator[Problem]:
        """Warn of each page that is neither `listed` nor among the links checked so far."""
        reached = {*listed, *self._linked_to, *self._manuscript.unlisted}
        config = self._manuscript.settings.document.name
        for path, page in self._pages.items():
            if path not in reached:
                message = (
                    f'No menu or link leads to this page. Add "- {path}" to "nav" in {config}.'
                )
                yield Problem(message, page.place, "warning")

    def _problem(self, link: Link, page: str) -> Problem | None:
        if not (linked := linked_path(page, link.address)):
            if link.is_picture and not link.address.startswith("data:"):
                message = "A web picture cannot be printed or seen offline. Save it by the page."
                return Problem(message, severity="warning")
            return None
        target, heading = linked
        if target not in self._known:
            target = self._by_address.get(target, target)
        if target != page:
            self._linked_to.add(target)
        if target in self._pages:
            return self._missing_heading(self._pages[target], heading) if heading else None
        if target in self._known or (is_built_file(target) and not link.is_picture):
            return None
        if target in self._manuscript.left_out:
            message = f'"{target}" is left out of the book, so this leads nowhere. Remove the link.'
            return Problem(message, severity="warning")
        return Problem(self._missing(link, page))

    def _missing_heading(self, page: Page, heading: str) -> Problem | None:
        if heading.startswith("fnref:"):  # the way back from a footnote that nothing cites
            return None
        anchors = [anchor for block in page.blocks for anchor in anchors_of(block)]
        if book_path(heading) in page.ids or heading in page.ids or heading.rstrip("_") in anchors:
            return None
        if not self._manuscript.settings.has_all_extensions:
            return None
        advice = suggest(heading, [*page.ids, *anchors])
        message = f'"{page.path}" has no heading "#{heading}".{advice}'
        return Problem(message, severity="warning" if heading.startswith("table-") else "error")

    def _missing(self, link: Link, page: str) -> str:
        known = [path for path in self._known if not (link.is_picture and is_page(path))]
        folder = posixpath.dirname(page) or "."
        nearby = [posixpath.relpath(path, folder) for path in known[:_MOST_SUGGESTED_FROM]]
        advice = suggest(link.address, nearby) or " Add it, or mend the address."
        kind = "picture" if link.is_picture else "page"
        return f'There is no {kind} "{unquote(link.address)}".{advice}'
