"""A record once it is shaped: one row of named cells, each of which a person could read."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..problems import Place

MAX_CELL = 131_072  # characters, which is as many as Python's csv module will read

DASHES = ("-", "–", "—")
BLANKS = ("", *DASHES, "n/a", "?")
"""What people put in a cell that has no value."""

_STARTS_BLOCK = re.compile(r"[|>#]|[-*+] |\d+[.)] |```")
_ROW_OR_ITEM = re.compile(r"\s*(\||[-*+] |\d+[.)] )")


@dataclass(frozen=True)
class Ability:
    """Something with a name, such as an attack or a trait. `details` are its other keys."""

    name: str
    text: str = ""
    details: Mapping[str, str] = field(default_factory=dict)

    @property
    def body(self) -> str:
        """All but its name, in Markdown."""
        details = "; ".join(f"{label}: {text}" for label, text in self.details.items())
        if details and self.text:
            return f"({details}){_gap_before(self.text)}{self.text}"
        return details or self.text

    @property
    def paragraph(self) -> str:
        """
        >>> Ability("Claw", "Deals 1d6.").paragraph
        '**Claw.** Deals 1d6.'
        """
        return run_in(self.name, self.body)


@dataclass(frozen=True)
class Abilities:
    items: tuple[Ability, ...]


@dataclass(frozen=True)
class Passage:
    """Markdown that is laid out in blocks, such as paragraphs or a table."""

    text: str
    has_heading: bool = False


Cell = str | list[str] | Abilities | Passage


@dataclass
class Row:
    """One entry's cells, by column. `for_programs` has its ids and addresses, not for readers."""

    place: Place
    cells: dict[str, Cell] = field(default_factory=dict)
    for_programs: dict[str, str] = field(default_factory=dict)


@dataclass
class Sheet:
    """The rows of a source. `headings` says how each column's key reads to a person.

    `switches` are the columns of true and false. `stat_line` has the columns that were read from
    a line such as "6 HP, 12 STR", and for each, whether the number came before the label.
    """

    rows: list[Row]
    headings: dict[str, str]
    switches: set[str] = field(default_factory=set)
    stat_line: dict[str, bool] = field(default_factory=dict)

    @cached_property
    def columns(self) -> list[str]:
        """Every column. One that the fullest row lacks goes after its neighbour in its own row."""
        order: list[str] = []
        layouts = dict.fromkeys(tuple(row.cells) for row in self.rows)
        for keys in sorted(layouts, key=len, reverse=True):
            known = set(order)
            for before, key in zip((None, *keys), keys, strict=False):
                if key not in known:
                    order.insert(order.index(before) + 1 if before else len(order), key)
        return order

    def cells(self, column: str) -> list[Cell]:
        return [cell for row in self.rows if (cell := row.cells.get(column))]

    def texts(self, column: str) -> list[str]:
        """The text of each cell in `column` that has a value."""
        return [text for text in map(as_text, self.cells(column)) if text.lower() not in BLANKS]


def as_text(cell: Cell) -> str:
    """
    >>> as_text(["cold", "fire"]), as_text(["cold", "blades, if not silver"])
    ('cold, fire', 'cold; blades, if not silver')
    """
    if isinstance(cell, Abilities):
        return "\n\n".join(each.paragraph for each in cell.items)
    if isinstance(cell, Passage):
        return cell.text
    if isinstance(cell, str):
        return cell
    outside_brackets = (re.sub(r"\([^()]*\)", "", item) for item in cell)
    return ("; " if any("," in item for item in outside_brackets) else ", ").join(cell)


def run_in(heading: str, text: str) -> str:
    """A paragraph that starts with its heading, in bold."""
    if not heading:
        return text
    stop = "" if heading.endswith((".", ":", "!", "?")) else "."
    bold = heading.replace("*", r"\*")
    return f"**{bold}{stop}**{_gap_before(text)}{text}".rstrip()


def paragraphs(parts: list[str]) -> str:
    """`parts` as one text. The rows of a table and the items of a list stay together."""
    text, last = [], None
    for part in filter(None, parts):
        kind = found[1][0] if (found := _ROW_OR_ITEM.match(part)) and "\n" not in part else None
        text += ["\n" if kind and kind == last else "\n\n", part]
        last = kind
    return "".join(text[1:])


def _gap_before(text: str) -> str:
    return "\n\n" if _STARTS_BLOCK.match(text) else " "
