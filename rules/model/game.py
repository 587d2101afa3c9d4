"""A game as its data files describe it: frozen, and with nothing computed yet."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from ..problems import Place
from ..syntax.tree import Axis, Formula, Label
from .collection import CREATURES, Collection
from .decks import Deck
from .fights import Fight
from .glossary import Term
from .keyed_table import KeyedTable
from .mechanics import Mechanic
from .printing import PrintSpec
from .rating import RatingSpec
from .sheets import SheetSpec

MAX_DIGITS = 20  # decimal places

Paper = Literal["a4", "letter", "a5"]
Show = Literal["percent", "decimal", "fraction"]


@dataclass(frozen=True)
class Settings:
    """The `game` section."""

    title: str = "Rulebook"
    subtitle: str = ""
    author: str = ""
    language: str = "en"
    paper: Paper = "a4"
    credits: str = ""  # Markdown
    licence: str = ""  # Markdown
    logo: str | None = None  # a path from the project's folder, with forward slashes
    colour: str | None = None  # "#rrggbb"
    accent: str | None = None  # "#rrggbb"
    versus: Formula | None = None  # sets the creature `first` against the creature `second`
    place: Place | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Ruling:
    """A point that the book's authors settled. Its value, if any, is among the constants."""

    name: str
    says: Label  # Markdown, with formulas in curly brackets
    place: Place


@dataclass(frozen=True)
class Claim:
    """Something that the book `says` about its odds, with the formula that shows it `holds`."""

    says: str
    holds: Formula
    place: Place
    name: str = ""  # its `id`, if a page needs to name it
    group: str = ""
    exactly: Label = ()  # our own figures, to print beside the claim


@dataclass(frozen=True)
class Column:
    """A formula for cells. Where it sets no style, the table's is used."""

    title: Label
    cell: Formula
    show: Show | None = None
    digits: int | None = None


@dataclass(frozen=True)
class Sort:
    column: str  # its heading as typed, which may be the heading of the rows' labels
    is_descending: bool
    place: Place


@dataclass(frozen=True)
class TableSpec:
    """A table whose cells are computed.

    A grid has a second axis, `across`, and one untitled column. Any other has named columns.
    """

    id: str
    title: Label
    rows: Axis
    columns: tuple[Column, ...]
    place: Place
    across: Axis | None = None
    row_label: Label | None = None
    column_label: Label | None = None
    row_title: str = ""  # what the rows are; by default the axis's name
    column_title: str = ""
    note: Label = ()
    show: Show | None = None
    digits: int | None = None
    plot: Literal["line", "bar"] | None = None
    sort: Sort | None = None
    for_each: str | None = None  # a collection's name, if each of its entries has this table


@dataclass(frozen=True)
class Screen:
    """A referee's screen. Each item is a table's id, or the path of a page ending in `.md`."""

    title: str
    items: Mapping[str, Place]


@dataclass(frozen=True, eq=False, kw_only=True)
class Game:
    """All of a game's data. An empty one serves formulas outside any project.

    No id is used both in `tables` and in `keyed_tables`.
    """

    settings: Settings = field(default_factory=Settings)
    print: PrintSpec = field(default_factory=PrintSpec)
    constants: Mapping[str, Formula] = field(default_factory=dict)
    rulings: Mapping[str, Ruling] = field(default_factory=dict)
    decks: Mapping[str, Deck] = field(default_factory=dict)
    mechanics: Mapping[str, Mechanic] = field(default_factory=dict)
    fights: Mapping[str, Fight] = field(default_factory=dict)
    rating: RatingSpec | None = None
    collections: Mapping[str, Collection] = field(
        default_factory=lambda: {CREATURES.name: CREATURES}
    )
    tables: Mapping[str, TableSpec] = field(default_factory=dict)
    keyed_tables: Mapping[str, KeyedTable] = field(default_factory=dict)
    glossary: tuple[Term, ...] = ()
    claims: tuple[Claim, ...] = ()
    screens: tuple[Screen, ...] = ()
    sheets: Mapping[str, SheetSpec] = field(default_factory=dict)

    @property
    def creatures(self) -> Collection:
        return self.collections[CREATURES.name]

    @cached_property
    def ladders(self) -> Mapping[str, KeyedTable]:
        return {id: table for id, table in self.keyed_tables.items() if table.kind == "ladder"}
