"""A collection's pages differ only in name, address and body.

So MkDocs makes one frame for them all, and we fill it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from html import escape

from ...book.blocks import Catalogue, StatBlock
from ...book.model import Book
from ...problems import Mistake, Place
from .addresses import address

_NAME, _SLUG, _BODY = "SRDGEN-ENTRY-NAME", "SRDGEN-ENTRY-SLUG", "SRDGEN-ENTRY-BODY"

FRAME_MARKDOWN = f"""---
title: {_NAME}
hide: [toc]
search: {{exclude: true}}
---
# {_NAME} {{#name}}
"""
FRAME_HTML = f'<h1 id="name">{_BODY}</h1>'  # in place of whatever extensions make of that

_GAPS = re.compile(rf"(<h1[^<>]*>\s*{_BODY}.*?</h1>|{_NAME}|{_SLUG}|{_BODY})", re.DOTALL)


def frame_paths(book: Book) -> dict[str, Catalogue]:
    """Each collection that has pages, by the path of its frame."""
    return {f"{each.folder}/{_SLUG}.md": each for each in book.catalogues.values() if each.entries}


class Frame:
    """A finished `page`, cut at the gaps for an entry's name, address and body.

    If a project's theme, plugins or hooks have spoilt the gaps, that is a Mistake at `place`.
    """

    def __init__(self, page: str, place: Place) -> None:
        self._parts = _GAPS.split(re.sub(r"\n\s+", "\n", page))
        has_body = any(gap.startswith("<h1") for gap in self._parts[1::2])
        if not has_body or any("srdgen-entry-" in part.lower() for part in self._parts[::2]):
            raise Mistake(
                "The entries' pages cannot be filled in, since a template, plugin or hook has "
                'changed or dropped their title or content. Keep "{{ page.content }}" and '
                '"{{ page.title }}" as they are.',
                place,
            )

    def filled(self, entry: StatBlock, body: str) -> str:
        fills = {_NAME: escape(entry.name), _BODY: escape(entry.name), _SLUG: address(entry.slug)}
        parts = enumerate(self._parts)
        return "".join(fills.get(part, body) if at % 2 else part for at, part in parts)


def sitemap_filled(sitemap: str, frames: Mapping[str, Catalogue]) -> str:
    """`sitemap` with each frame's address repeated for each of its entries."""

    def repeated(url: re.Match[str]) -> str:
        for path, catalogue in frames.items():
            if f"/{address(path)}" in url[0]:
                slugs = (address(entry.slug) for entry in catalogue.entries)
                return "".join(url[0].replace(_SLUG, slug) for slug in slugs)
        return url[0]

    return re.sub(r"\s*<url>.*?</url>", repeated, sitemap, flags=re.DOTALL)
