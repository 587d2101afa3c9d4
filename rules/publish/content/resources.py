"""The settings of a printing, and a record of the characters and pictures that it uses."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from ...ask.results import Table
from ...book.model import Book, StatBlock
from ...model.printing import PageSize
from ...problems import Mistake, Place, Problem
from .data import Data
from .pictures import Picture, cut_short, picture_at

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

    @classmethod
    def of(cls, book: Book) -> PrintSettings:
        return cls(book.title, book.language, book.paper, book.colour, book.words, book.print.size)


@dataclass
class Resources:
    """Records each character and picture as it is used, so that all can be checked before printing.

    `sources` gives a picture's path in the project for its path in the book.
    """

    root: Path
    settings: PrintSettings
    sources: Mapping[str, str] = field(default_factory=dict)
    budget: int = 1  # multiplies the limit on a picture's size
    characters: dict[str, Place | None] = field(default_factory=dict)
    pictures: dict[str, Picture] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    printable_cache: dict[str, bool] = field(default_factory=dict)
    table_cache: dict[tuple[Table, bool], Data] = field(default_factory=dict)
    entry_cache: dict[StatBlock, Data] = field(default_factory=dict)

    def use_text(self, data: _Data, place: Place | None) -> _Data:
        """Record the characters in `data`, which was typed at or after `place`, and return it."""
        if not (text := json.dumps(data, ensure_ascii=False)).isascii():
            for character in dict.fromkeys(text):
                self.characters.setdefault(character, place)
        return data

    def use_picture(self, path: str, place: Place | None) -> str | None:
        """Record a picture, and return its file name for Typst, or None if it cannot be printed."""
        if path not in self.pictures:
            if not (source := path if path.startswith("data:") else self.sources.get(path)):
                return None  # the link check has already reported it
            try:
                picture = picture_at(self.root, source, len(self.pictures), place, self.budget)
            except Mistake as mistake:
                self.problems.append(mistake.problem)
                return None
            self.pictures[path] = picture
            if picture.is_cut_short:
                self.problems.append(cut_short(picture))
        return self.pictures[path].name
