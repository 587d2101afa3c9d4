"""The written part of a project: its pages, what mkdocs.yml says of them, and the theme's words."""

from __future__ import annotations

import posixpath
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from ..problems import Document, Place
from .names import MOST_NAMES

Extensions = Mapping[str, Mapping[str, object]]
"""Python-Markdown's extensions by name, each with its options."""

PAGE_SUFFIXES = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")


@dataclass(frozen=True)
class NavEntry:
    """A page, an outside address, or a section of further entries. A page may have no `title`."""

    title: str
    target: str = ""
    children: tuple[NavEntry, ...] = ()
    place: Place | None = field(default=None, compare=False)


@dataclass(frozen=True)
class PageFolder:
    """MkDocs' tag `!relative`, which stands for the folder of the page being converted."""


@dataclass(frozen=True)
class SiteSettings:
    """What mkdocs.yml says, with its tags and `INHERIT` worked out.

    Unless it `is_trusted`, whatever would run the project's own code is left out of `values` and
    `extensions`, and is named in `untried`.
    """

    path: Path
    document: Document
    inherited: tuple[Path, ...]  # the files that `INHERIT` leads to
    is_trusted: bool
    values: Mapping[str, object]
    places: Mapping[str, Place]  # of each setting's name
    nav: tuple[NavEntry, ...]
    extensions: Extensions
    extensions_key: str | None  # stands for them, if they go by nothing but the text of a page
    unloaded_extensions: tuple[str, ...]
    plugins: Mapping[str, Mapping[str, object]]  # all that are named, with their options
    untried: tuple[str, ...]
    has_all_extensions: bool  # if not, the ids of headings may differ on the site

    def place(self, name: str) -> Place:
        return self.places.get(name) or self.document.place()


@dataclass(frozen=True)
class Manuscript:
    """The pages and other files in `folder`, which is a path from `root`.

    Their paths are from `folder`, with forward slashes. A path in the book is the file's own,
    except that its accents are composed, a page's suffix is in small letters, and it does not name
    the book's own language. `sources` gives the file's own path for each.
    """

    root: Path
    folder: str
    settings: SiteSettings
    pages: Mapping[str, Document]
    parts: Mapping[str, Document]  # Markdown that is not published, but can be included
    files: frozenset[str]  # pictures and whatever else is beside the pages
    sources: Mapping[str, str]
    left_out: frozenset[str]  # pages and files that the settings keep out of the book
    unlisted: frozenset[str]  # pages that are meant to be in no menu
    translations: frozenset[str]  # pages in other languages, which a plugin places and links
    words: Mapping[str, str]
    stock_pages: Mapping[str, Document]  # the theme's, for a project that lacks its own


def is_page(path: str) -> bool:
    return path.lower().endswith(PAGE_SUFFIXES)


def book_path(path: str) -> str:
    """One spelling of a path, however a system or a writer has spelt it.

    >>> book_path("re\\u0300gles.MD")
    'règles.md'
    """
    stem, suffix = posixpath.splitext(unicodedata.normalize("NFC", path))
    return stem + (suffix.lower() if is_page(path) else suffix)


@lru_cache(maxsize=MOST_NAMES)
def site_path(path: str) -> str:
    """The file on the site for a page or a file of the book.

    >>> site_path("rules.markdown"), site_path("notes/README.md"), site_path("map.png")
    ('rules.html', 'notes/index.html', 'map.png')
    """
    if not is_page(path):
        return path
    folder, name = posixpath.split(posixpath.splitext(path)[0])
    return posixpath.join(folder, "index.html" if name == "README" else f"{name}.html")
