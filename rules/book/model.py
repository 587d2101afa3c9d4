"""The finished book. Every number in it is computed and formatted; publishing only lays it out.

Fields called `html` or `…_html` are safe HTML. Every other string is plain text, to be escaped.
An address in that HTML is into the book, not the site: see `links.linked_path`. In text from the
data it starts with "/", the top of the book.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, cast

from ..ask.entries import StatLine as StatLine  # publishing takes it from here
from ..ask.rated_bestiary import RatedCreature
from ..ask.ratings import Rating
from ..ask.results import Json, Table
from ..ask.sheets import Sheet
from ..model.collection import CREATURES
from ..model.game import Paper
from ..model.manuscript import NavEntry as NavEntry  # publishing takes it from here
from ..model.manuscript import SiteSettings
from ..model.printing import PrintSpec
from ..problems import Document, Place, Problem
from .layout import Column, Layout

BESTIARY = "bestiary/index.md"
PRINT = "print.md"
EBOOK = "rulebook.epub"
GLOSSARY = "glossary.md"
ENCOUNTER_BUILDER = "encounter-builder.md"
TERM_ANCHOR = "term--"  # and then the slug. No heading gets two hyphens in its id.
BLOCK = re.compile(r'<div data-srdgen-block="(\d+)"></div>')
"""Where a page's block goes, in its Markdown and in its HTML. The number is the block's."""


def block_mark(number: int) -> str:
    return f'<div data-srdgen-block="{number}"></div>'


class Mention(NamedTuple):
    """A page, entry, table or term that links to an entry."""

    title: str
    path: str
    anchor: str = ""
    group: str = ""  # the heading that it is listed under


@dataclass(frozen=True, eq=False)
class StatBlock:
    """A published entry, such as a creature or a spell. Those alike share tables and a roller."""

    collection: str  # its name
    path: str  # of its own page
    name: str
    slug: str
    tags: tuple[str, ...]
    all_stats: tuple[StatLine, ...]  # with those that are hidden
    notes: Mapping[str, str]  # Markdown, as typed
    notes_html: Mapping[str, str]  # the same; one paragraph has no <p> around it
    description: str  # Markdown, as typed
    description_html: str
    image: str | None  # its path in the book: see `Book.pictures`
    hit_dice: str  # as typed, or empty in a game that has none
    rank: tuple[float, int] | None  # dice and bonus, to sort by; None if they cannot be read
    tables: tuple[Table, ...]
    roller: Json | None
    place: Place
    layout: Layout
    lacks_odds: bool  # since its hit dice cannot be read
    is_brief: bool  # it can be read whole in a list
    linked_from: tuple[Mention, ...] = ()
    rating: Rating | None = None

    @property
    def stats(self) -> tuple[StatLine, ...]:
        return tuple(stat for stat in self.all_stats if not stat.hidden)

    @property
    def rolls_up(self) -> bool:
        """Whether its roller has something to show for one individual."""
        steps = cast(list[Json], self.roller["steps"]) if self.roller else []
        return any("node" in cast(Json, step["value"]) and not step.get("hidden") for step in steps)


@dataclass(frozen=True, eq=False)
class Catalogue:
    """A collection's published entries, or some of them. As a block, it is their list."""

    name: str
    title: str
    folder: str  # of the entries' pages
    has_cards: bool
    entries: tuple[StatBlock, ...]  # by name
    columns: tuple[Column, ...]
    lists_lines: bool  # whether the list shows each entry's stat line
    lists_descriptions: bool
    is_brief: bool  # most of its entries are
    is_whole: bool = True
    chosen_by: tuple[str, ...] = ()  # the fields that a page picked a part by
    note: str = ""  # what its computed columns mean

    @property
    def path(self) -> str:
        """Where the list is, unless a page has put it elsewhere."""
        return f"{self.folder}/index.md"

    @property
    def is_bestiary(self) -> bool:
        return self.name == CREATURES.name


def deck_name(folder: str) -> str:
    """What the PDF of a collection's cards is called."""
    return "cards" if folder == CREATURES.folder else f"{folder}-cards"


@dataclass(frozen=True)
class Roller:
    """A mechanic to try. It has no `script` if the browser cannot roll it."""

    name: str
    title: str
    description_html: str
    script: Json | None


@dataclass(frozen=True)
class RulingNote:
    name: str
    html: str


@dataclass(frozen=True)
class Verdict:
    says_html: str
    exactly_html: str
    verdict: Literal["holds", "fails", "undecided"]  # also the key of its word
    says: str = ""  # Markdown, as typed


@dataclass(frozen=True)
class Claims:
    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class Definition:
    """A term of the glossary."""

    name: str
    aliases: tuple[str, ...]
    anchor: str
    html: str
    place: Place


@dataclass(frozen=True, eq=False)
class Glossary:
    terms: tuple[Definition, ...]  # in the order of the book's alphabet


@dataclass(frozen=True)
class Downloads:
    """The list of PDFs and data files goes here. It is left off paper."""


@dataclass(frozen=True)
class EncounterBuilder:
    """The encounter builder goes here, for the `fight` of `Book.ratings`. It is left off paper."""


@dataclass(frozen=True, eq=False)
class Ratings:
    label: str  # of a creature's line, such as "Against 4 × Delver"
    about: str  # what a rating counts
    key: str  # what each kind of fight is
    creatures: tuple[RatedCreature, ...]
    fight: Json | None  # its rules, if a browser can play it
    playable: frozenset[str]  # the slugs of the creatures in those rules


Block = (
    Table
    | StatBlock
    | Roller
    | RulingNote
    | Claims
    | Catalogue
    | Glossary
    | Downloads
    | EncounterBuilder
)


def anchors_of(block: Block) -> tuple[str, ...]:
    """The ids that a block gives to its page, for links to lead to."""
    match block:
        case Table():
            return (f"table-{block.id}",)
        case Roller():
            return (f"roll--{block.name}",)
        case Glossary():
            return tuple(term.anchor for term in block.terms)
    return ()


def has_glossary(blocks: Iterable[Block]) -> bool:
    return any(isinstance(block, Glossary) for block in blocks)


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
        """The blank line keeps MkDocs from taking a first line with a colon for a setting."""
        return f"{self.front_matter}\n{self.markdown}"


@dataclass(frozen=True)
class ScreenPage:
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
    versus: Json | None  # a script whose inputs are "first.STAT" and "second.STAT"
    ratings: Ratings | None = None
    sheets: tuple[Sheet, ...] = ()  # blank
    pictures: Mapping[str, str]  # each file that is no page: its path in the book → in the project
    settings: SiteSettings
    untried: tuple[str, ...] = ()  # what was not run or read, since the project is not trusted
    problems: tuple[Problem, ...] = field(default=())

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
        """By an entry's path, the first list of its whole collection, or else the first with it."""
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
