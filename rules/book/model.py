"""The finished book. Every number in it is computed and formatted; publishing only lays it out.

Fields called `html` or `…_html` are safe HTML. Every other string is plain text, to be escaped.
An address in that HTML is into the book, not the site: see `links.linked_path`. In text from the
data it starts with "/", the top of the book.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ..ask.rated_bestiary import RatedCreature
from ..ask.results import Json, Table
from ..ask.sheets import Sheet
from ..model.collection import CREATURES
from ..model.game import Paper
from ..model.manuscript import NavEntry as NavEntry  # publishing takes it from here
from ..model.manuscript import SiteSettings
from ..model.printing import PrintSpec
from ..problems import Document, Place, Problem
from .blocks import Block, Catalogue, Definition, EncounterBuilder, StatBlock, has_glossary

BESTIARY = "bestiary/index.md"
PRINT = "print.md"
EBOOK = "rulebook.epub"
GLOSSARY = "glossary.md"
ENCOUNTER_BUILDER = "encounter-builder.md"


@dataclass(frozen=True, eq=False)
class Ratings:
    """How each creature fares against the party, and the rules for the encounter builder."""

    label: str  # of a creature's line, such as "Against 4 × Delver"
    about: str  # what a rating counts
    key: str  # what each kind of fight is
    creatures: tuple[RatedCreature, ...]
    fight: Json | None  # its rules, if a browser can play it
    playable: frozenset[str]  # the slugs of the creatures in those rules


class Draft(NamedTuple):
    """A page that is filled in, but not yet converted."""

    path: str
    document: Document
    front_matter: str
    markdown: str
    blocks: tuple[Block, ...]


class Link(NamedTuple):
    address: str  # as written
    is_picture: bool


class Heading(NamedTuple):
    level: int
    id: str
    html: str
    children: tuple[Heading, ...]


@dataclass(frozen=True, eq=False)
class Page:
    """A chapter. `html` is its `markdown` with the project's extensions, and links as written."""

    path: str
    title: str
    markdown: str  # filled in, and as Python-Markdown needs it
    html: str
    blocks: tuple[Block, ...]
    place: Place  # the start of its template; `place.document` has the text
    source: str = ""  # its file's path in the pages' folder, if it is the project's own
    front_matter: str = ""  # with its "---" lines
    headings: tuple[Heading, ...] = ()
    ids: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()

    @property
    def whole_markdown(self) -> str:
        """Its front matter and its text.

        The blank line keeps MkDocs from taking a first line with a colon for a setting.
        """
        return f"{self.front_matter}\n{self.markdown}"


@dataclass(frozen=True)
class ScreenPage:
    """One panel of the game master's screen."""

    title: str
    items: tuple[Table | Page, ...]
    place: Place | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Book:
    title: str
    subtitle: str
    author: str
    language: str
    paper: Paper
    print: PrintSpec
    credits_html: str
    licence_html: str
    logo: str | None  # its path in the book: see `pictures`
    colour: str | None
    accent: str | None
    words: Mapping[str, str]
    nav: tuple[NavEntry, ...]  # every entry has a title
    pages: Mapping[str, Page]  # by path, those in the nav first and in its order
    tables: Mapping[str, Table]  # all but those for each entry, in the order of the pages
    catalogues: Mapping[str, Catalogue]  # one for each collection, by its name
    terms: tuple[Definition, ...]  # as a Glossary has them, or none if no page shows it
    screens: tuple[ScreenPage, ...]
    versus: Json | None  # sets one creature against another; its inputs are like "first.hp"
    ratings: Ratings | None = None
    sheets: tuple[Sheet, ...] = ()  # blank
    pictures: Mapping[str, str]  # each file that is no page: its path in the book → in the project
    settings: SiteSettings
    untried: tuple[str, ...] = ()  # what was not run or read, since the project is not trusted
    problems: tuple[Problem, ...] = ()

    @property
    def creatures(self) -> tuple[StatBlock, ...]:
        return self.catalogues[CREATURES.name].entries

    @cached_property
    def entries(self) -> tuple[StatBlock, ...]:
        """Those of every collection."""
        return tuple(entry for each in self.catalogues.values() for entry in each.entries)

    @cached_property
    def own_ebook(self) -> str:
        """The path of any file of the project's that the e-book would overwrite on the site."""
        paths = (*self.pictures, *self.pages)
        return next((path for path in paths if path.casefold().partition("/")[0] == EBOOK), "")

    @cached_property
    def glossary_page(self) -> str:
        """The path of the first page that shows the terms, or else nothing."""
        return next((path for path, page in self.pages.items() if has_glossary(page.blocks)), "")

    @cached_property
    def builder_page(self) -> str:
        """The path of the first page with a working encounter builder, or else nothing."""
        paths = (path for path, page in self.pages.items() if EncounterBuilder() in page.blocks)
        return next(paths, "") if self.ratings and self.ratings.fight else ""

    @cached_property
    def homes(self) -> Mapping[str, tuple[Page, Catalogue]]:
        """For each entry's path, the list that it belongs to and the page with that list.

        That is the first list of its whole collection, or else the first part that includes it.
        """
        lists = [
            (page, block)
            for page in self.pages.values()
            for block in page.blocks
            if isinstance(block, Catalogue)
        ]
        lists.sort(key=lambda home: not home[1].is_whole)
        return {entry.path: home for home in reversed(lists) for entry in home[1].entries}


def untried_note(book: Book) -> str:
    return f'Only "build" runs a project\'s own code, so this leaves out {"; ".join(book.untried)}.'
