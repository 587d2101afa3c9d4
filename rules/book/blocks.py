"""Blocks: what a call such as `{{ table("id") }}` puts on a page, for each output to draw.

A page's text holds only a numbered mark in each block's place. Blocks are part of the finished
book, so what `model.py` says of HTML and addresses is true of them too.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, cast

from ..ask.entries import StatLine as StatLine  # publishing takes it from here
from ..ask.ratings import Rating
from ..ask.results import Json, Table
from ..model.collection import CREATURES
from ..problems import Place
from .layout import Column, Layout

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
    """A published entry, such as a creature or a spell.

    Entries that have the same odds share one `Table`, and one `roller`, between them.
    """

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
    roller: Json | None  # the recipe from which a browser rolls its stats
    place: Place
    layout: Layout
    lacks_odds: bool  # it should have odds, but its hit dice cannot be read
    is_brief: bool  # it can be read whole in a list
    linked_from: tuple[Mention, ...] = ()
    rating: Rating | None = None

    @property
    def stats(self) -> tuple[StatLine, ...]:
        return tuple(stat for stat in self.all_stats if not stat.hidden)

    @property
    def rolls_up(self) -> bool:
        """Whether any stat that is shown has dice, so that a reader can roll up an individual."""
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
    is_brief: bool  # most entries are short, so the list can show them in full
    is_whole: bool = True  # False if a page has picked only some of the entries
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
    """A claim, with its exact figures and whether it is true."""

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
