"""A page's HTML and title, and the links and pictures in it that lead nowhere."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from html import unescape
from html.parser import HTMLParser
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown import Markdown
from markdown.extensions.toc import slugify_unicode

from ..problems import Place, Problem, suggest
from .model import Page

EXTENSIONS = (
    *("toc", "tables", "fenced_code", "admonition"),
    *("attr_list", "def_list", "footnotes", "md_in_html"),
)
EXTENSION_SETTINGS: dict[str, dict[str, Any]] = {"toc": {"slugify": slugify_unicode}}
"""The Markdown that works on the site and on paper alike."""

_FRONT_MATTER = re.compile(r"\A---[ \t]*\n.*?\n(?:---|\.\.\.)[ \t]*\n", re.DOTALL)
_HEADING = re.compile(r"<h1\b[^>]*>(.*?)</h1>", re.DOTALL)


def page_html(markdown: str) -> str:
    return _converter().reset().convert(_FRONT_MATTER.sub("", markdown))


def page_title(path: str, html: str) -> str:
    if heading := _HEADING.search(html):
        return unescape(re.sub(r"<[^>]*>", "", heading[1])).strip()
    return re.sub(r"[-_]", " ", posixpath.basename(path).removesuffix(".md")).capitalize()


def linked_path(page: str, address: str) -> tuple[str, str] | None:
    """The path in the book and the heading that an address on `page` means; None if outside."""
    try:
        url = urlsplit(address)
    except ValueError:
        return None
    if url.scheme or url.netloc:
        return None
    path = unquote(url.path).replace("\\", "/")
    target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path)) if path else page
    return target, unquote(url.fragment)


def link_problems(
    pages: Mapping[str, Page], other_pages: Collection[str], files: Collection[str]
) -> Iterator[Problem]:
    """`other_pages` exist, but their headings are not known."""
    outlines = {path: _Outline(page.html) for path, page in pages.items()}
    for path, page in pages.items():
        for address, is_picture in outlines[path].addresses:
            if not (linked := linked_path(path, address)):
                if is_picture and not address.startswith("data:"):
                    message = (
                        "A web picture cannot be printed or seen offline. Save it by the page."
                    )
                    yield Problem(message, place_of(address, page), "warning")
                continue
            target, heading = linked
            if target.endswith(".html") and target not in files:
                target = target.removesuffix(".html") + ".md"
            if target in pages:
                if (
                    heading
                    and heading not in (ids := outlines[target].ids)
                    and not heading.startswith("table-")
                ):
                    message = f'"{target}" has no heading "#{heading}".{suggest(heading, ids)}'
                    yield Problem(message, place_of(address, page))
            elif target not in other_pages and target not in files and not is_made(target):
                known = files if is_picture else [*pages, *other_pages, *files]
                nearby = [posixpath.relpath(each, posixpath.dirname(path) or ".") for each in known]
                advice = suggest(address, nearby[:500]) or " Add it, or mend the address."
                message = f'There is no {"picture" if is_picture else "page"} "{address}".{advice}'
                yield Problem(message, place_of(address, page))


def unreachable(pages: Mapping[str, Page], listed: Collection[str]) -> Iterator[Problem]:
    """Warn of each page that is neither among those `listed` nor linked to from another."""
    linked = {
        target[0].removesuffix(".html").removesuffix(".md")
        for path, page in pages.items()
        for address, _ in _Outline(page.html).addresses
        if (target := linked_path(path, address)) and target[0] != path
    }
    for path, page in pages.items():
        if path not in listed and path.removesuffix(".md") not in linked:
            message = f'No menu or link leads to this page. Add "- {path}" to "nav" in mkdocs.yml.'
            yield Problem(message, page.place, "warning")


def is_made(path: str) -> bool:
    """Whether the build writes this, as it does the PDFs and the exports."""
    return path.startswith(("pdf/", "data/"))


def place_of(address: str, page: Page) -> Place:
    document = page.place.document
    for before in ("](", "]: ", '"', ""):
        if (start := document.text.find(before + address)) >= 0:
            return document.place(start + len(before), start + len(before + address))
    return page.place


@cache
def _converter() -> Markdown:
    return Markdown(extensions=EXTENSIONS, extension_configs=EXTENSION_SETTINGS)


class _Outline(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.ids: list[str] = []
        self.addresses: list[tuple[str, bool]] = []
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if id := attributes.get("id") or (tag == "a" and attributes.get("name")):
            self.ids.append(id)
        if address := attributes.get({"a": "href", "img": "src"}.get(tag, "")):
            self.addresses.append((address, tag == "img"))
