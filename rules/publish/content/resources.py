"""The settings of a printing, and a record of the characters and pictures that it uses."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from ...ask.results import Table
from ...book.blocks import StatBlock
from ...book.model import Book
from ...cache.store import Store
from ...model.printing import PageSize
from ...problems import Mistake, Place, Problem
from .data import Data
from .pictures import Picture, cut_short, picture_at

NO_STORE = Store(None)

_Data = TypeVar("_Data")


@dataclass(frozen=True)
class PrintSettings:
    """What every PDF needs to know, even one that is printed without the rest of the book."""

    title: str
    language: str
    paper: str
    colour: str | None
    words: Mapping[str, str]
    size: PageSize | None = None  # the rulebook's page, if that is not `paper`


@dataclass
class Resources:
    """Records each character and picture as it is used, so that all can be checked before printing.

    `sources` gives a picture's path in the project for its path in the book.
    """

    root: Path
    settings: PrintSettings
    sources: Mapping[str, str] = field(default_factory=dict)
    budget: int = 1  # multiplies the limit on a picture's size
    store: Store = NO_STORE  # keeps each run of Typst, and the e-book's pictures
    characters: dict[str, Place | None] = field(default_factory=dict)
    pictures: dict[str, Picture] = field(default_factory=dict)  # by source
    problems: list[Problem] = field(default_factory=list)
    printable_cache: dict[str, bool] = field(default_factory=dict)
    table_cache: dict[tuple[Table, bool], Data] = field(default_factory=dict)
    entry_cache: dict[StatBlock, Data] = field(default_factory=dict)

    @classmethod
    def of(cls, book: Book, root: Path, budget: int = 1, store: Store = NO_STORE) -> Resources:
        settings = PrintSettings(
            book.title, book.language, book.paper, book.colour, book.words, book.print.size
        )
        return cls(root, settings, book.pictures, budget, store)

    def use_text(self, data: _Data, place: Place | None) -> _Data:
        """Record the characters in `data`, which was typed at or after `place`, and return it."""
        if not (text := json.dumps(data, ensure_ascii=False)).isascii():
            for character in dict.fromkeys(text):
                self.characters.setdefault(character, place)
        return data

    def use_picture(self, path: str, place: Place | None) -> str | None:
        """Record a picture, and return its file name for Typst, or None if it cannot be printed."""
        source = path if path.startswith("data:") else self.sources.get(path)
        return self.use_source(source, place) if source else None  # the link check has told of it

    def use_source(self, source: str, place: Place | None) -> str | None:
        """The same, by its path in the project. A cover has no path in the book."""
        if source not in self.pictures:
            try:
                picture = picture_at(self.root, source, place, self.budget)
            except Mistake as mistake:
                self.problems.append(mistake.problem)
                return None
            self.pictures[source] = picture
            if picture.is_cut_short:
                self.problems.append(cut_short(picture))
        return self.pictures[source].name
