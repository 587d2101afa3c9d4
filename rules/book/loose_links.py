"""Links that work on GitHub or in Obsidian, given the addresses that they have in the book.

There, a page may be named without its ".md" or by its folder, and headings get other ids.
"""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from html import escape, unescape
from urllib.parse import quote

from .links import linked_path
from .model import Heading, Page

_IN_MARKDOWN = re.compile(r"""(?:(?<=\]\()|(?<=\]: )|(?<=href="))[^\s()"]+""")
_IN_HTML = re.compile(r'(?<=href=")[^"]+')


def meant_path(path: str, known: Collection[str]) -> str | None:
    """The one of the `known` paths that `path` means, if there is one.

    >>> meant_path("gear", ["gear.md"]), meant_path(".", ["index.md"]), meant_path("x", [])
    ('gear.md', 'index.md', None)
    """
    spellings = (path, f"{path}.md", f"{path}/index.md", f"{path}/README.md")
    return next((each for each in map(posixpath.normpath, spellings) if each in known), None)


def with_exact_links(pages: Mapping[str, Page], others: Collection[str]) -> dict[str, Page]:
    """`pages` with their loose links mended. `others` are the paths of all else in the book."""
    known = {*pages, *others}
    anchors = {path: _anchors(page.headings) for path, page in pages.items()}

    def exact(address: str, page: str) -> str | None:
        linked = linked_path(page, address)
        if not linked or not (target := meant_path(linked[0], known)):
            return None
        id = linked[1]
        if target in pages and id not in pages[target].ids:
            id = anchors[target].get(_github_id(id), id)
        if (target, id) == linked:
            return None
        path = "" if target == page else posixpath.relpath(target, posixpath.dirname(page) or ".")
        return f"{quote(path)}#{quote(id)}" if id or not path else quote(path)

    mended = {}
    for path, page in pages.items():
        addresses = {link.address for link in page.links if not link.is_picture}
        changes = {old: new for old in addresses if (new := exact(old, path))}
        mended[path] = _changed(page, changes) if changes else page
    return mended


def _changed(page: Page, addresses: Mapping[str, str]) -> Page:
    in_html = {escape(old): new for old, new in addresses.items()}
    return replace(
        page,
        markdown=_IN_MARKDOWN.sub(lambda at: addresses.get(at[0], at[0]), page.markdown),
        html=_IN_HTML.sub(lambda at: in_html.get(escape(unescape(at[0])), at[0]), page.html),
        links=tuple(
            link._replace(address=addresses.get(link.address, link.address)) for link in page.links
        ),
    )


def _anchors(headings: Sequence[Heading]) -> dict[str, str]:
    """Each heading's id here, by its id on GitHub. In any browser, "#top" is the page's top."""
    anchors = {"top": ""}
    seen: Counter[str] = Counter()
    for heading in _flattened(headings):
        id = _github_id(unescape(heading.html))
        anchors[f"{id}-{seen[id]}" if seen[id] else id] = heading.id
        seen[id] += 1
    return anchors


def _flattened(headings: Sequence[Heading]) -> Iterator[Heading]:
    for heading in headings:
        yield heading
        yield from _flattened(heading.children)


def _github_id(words: str) -> str:
    return re.sub(r"[^\w -]", "", words.lower()).replace(" ", "-")
