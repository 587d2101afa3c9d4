"""How a stat block and a collection's list are arranged, on the site and on paper alike."""

from __future__ import annotations

from dataclasses import dataclass

from ..ask.entries import StatLine
from ..syntax.wikilinks import without_links
from .lines import without_comments


@dataclass(frozen=True)
class Fact:
    """A field or a note under its label. A note has no `stat`."""

    label: str
    html: str
    stat: StatLine | None = None

    @property
    def is_section(self) -> bool:
        """Whether it has paragraphs or a table, or a headed ability, and so needs a heading."""
        is_headed = self.html.startswith("<strong>") and ".</strong> " in self.html
        return self.html.count("<p>") > 1 or "<table" in self.html or is_headed


@dataclass(frozen=True)
class ItemList:
    """Attacks or abilities that each take a paragraph."""

    label: str
    items_html: tuple[str, ...]


@dataclass(frozen=True)
class Layout:
    """The parts of a stat block, in order. The description comes before `afterwords`."""

    line_html: str  # the stat line, or empty in a collection that has none
    scores: tuple[Fact, ...]  # short values side by side
    details: tuple[Fact, ...]  # a line each
    lists: tuple[ItemList, ...]
    afterwords: tuple[Fact, ...]  # long enough to be prose
    shows_averages: bool

    @property
    def facts(self) -> tuple[Fact, ...]:
        return (*self.scores, *self.details, *self.afterwords)

    @property
    def all_html(self) -> tuple[str, ...]:
        items = (item for each in self.lists for item in each.items_html)
        return (self.line_html, *(fact.html for fact in self.facts), *items)


@dataclass(frozen=True)
class Column:
    """A field in a collection's list."""

    name: str
    label: str
    has_filter: bool
    is_hit_dice: bool = False
    choices: tuple[str, ...] = ()  # in the order that the game gives them
    repeats_line: bool = False  # the stat line under each name already says it


def values_of(stat: StatLine) -> tuple[str, ...]:
    """The values that a filter can match: each choice, link or item, or else the whole text."""
    items = (line.text for item in stat.items for line in item.lines if line.name == "name")
    names = stat.choices or tuple(each.name for each in stat.entries) or tuple(items)
    return names or (without_links(without_comments(stat.text)),)
