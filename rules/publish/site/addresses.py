"""Addresses in the book's HTML, to addresses on the site."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from functools import lru_cache
from html import escape, unescape
from urllib.parse import quote

from ...book.links import linked_path
from ...model.manuscript import site_path
from ...model.names import MOST_NAMES

_ADDRESS = re.compile(
    r"""(<(?:a|img)\b[^<>]*?\s(?:href|src)=)(["'])([^"'#?<>][^#?<>]*?)(?=[#?]|\2)""", re.IGNORECASE
)


@lru_cache(maxsize=MOST_NAMES)
def address(path: str) -> str:
    """Where a page or a file of the book is, from the top of the site.

    >>> address("bestiary/géant.md"), address("notes/README.md"), address("map.png")
    ('bestiary/g%C3%A9ant.html', 'notes/index.html', 'map.png')
    """
    return quote(site_path(path), errors="replace")


def readdressed(
    html: str,
    page: str,
    url: str,
    url_of: Callable[[str], str] = address,
    *,
    only_top: bool = False,
) -> str:
    """`html` from the book's path `page`, with its links and pictures made to work at `url`.

    `url_of` says where a path of the book is. With `only_top`, addresses that do not start from
    the book's top are right already.

    >>> readdressed('<a href="/gear.md#rope"><img src="a.png">', "x/y.md", "fr/x/y.html")
    '<a href="../../gear.html#rope"><img src="../../x/a.png">'
    """

    def moved(found: re.Match[str]) -> str:
        written = unescape(found[3])
        if (only_top and not written.startswith("/")) or not (linked := linked_path(page, written)):
            return found[0]
        relative = posixpath.relpath(f"/{url_of(linked[0])}", f"/{posixpath.dirname(url)}")
        is_outside = linked[0].startswith("..")
        return found[0] if is_outside else found[1] + found[2] + escape(relative)

    return _ADDRESS.sub(moved, html) if not only_top or '="/' in html else html
