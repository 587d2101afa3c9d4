"""The documents, and what goes into each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from ...ask.results import Table
from ...ask.sheets import Sheet
from ...book.blocks import StatBlock, deck_name
from ...book.model import Book
from ...problems import Place
from ..content.data import Data
from ..content.resources import Resources
from ..content.text import printable_line
from .catalogues import full_entries
from .creatures import creature_data
from .rulebook import rulebook_data, screens_data
from .sheets import sheets_data
from .tables import table_data

DOCUMENTS = ("tables", "screen", "rulebook", "cards", "booklet", "sheets")

_SECTIONS = {
    "tables": "tables",
    "screen": "screens",
    "rulebook": "chapters",
    "booklet": "chapters",
    "interior": "chapters",
    "sheets": "sheets",
}


@dataclass(frozen=True)
class Job:
    """One document to print. Its sections are its tables, its screens or its chapters.

    Its `creatures` are the entries of any collection, as the theme calls them.
    """

    name: str
    data: Data
    section_places: Sequence[Place | None] = ()
    creatures: Sequence[Data] = ()
    creature_places: Sequence[Place] = ()
    is_deck: bool = False

    def with_sections(self, positions: Sequence[int]) -> Job:
        """A trial of only these sections. The creatures come only with a chapter to show them."""
        if not (key := _SECTIONS.get(self.name)):
            return replace(self, creatures=())
        sections = [self.data[key][at] for at in positions]
        creatures = self.creatures if sections else ()
        return replace(self, data=self.data | {key: sections}, creatures=creatures)

    def with_creatures(self, positions: Sequence[int]) -> Job:
        """A trial of only these creatures: their cards, or a bestiary with no index."""
        creatures = [self.creatures[at] for at in positions]
        places = [{"name": each["name"], "id": None} for each in creatures]
        members = list(range(len(places)))
        body = [{"kind": "bestiary", "places": places, "members": members, "ranks": []}]
        chapter: Data = {"title": "", "id": None, "part": "", "opens": None, "body": body}
        chapter |= {"starts-page": False, "columns": 1}
        return replace(self, data=self.data | {"chapters": [chapter]}, creatures=creatures)


def tables_job(tables: Iterable[Table], resources: Resources) -> Job:
    tables = list(tables)
    data = {"tables": [table_data(table, resources) for table in tables]}
    return Job("tables", data, [table.place for table in tables])


def cards_job(
    entries: Sequence[StatBlock], resources: Resources, name: str = "cards", title: str = ""
) -> Job:
    data = {"title": printable_line(title)} if title else {}
    places = [entry.place for entry in entries]
    return Job(name, data, (), _printable(entries, resources), places, is_deck=True)


def sheets_job(sheets: Sequence[Sheet], resources: Resources) -> Job:
    return Job("sheets", sheets_data(sheets, resources), [sheet.place for sheet in sheets])


def book_jobs(book: Book, names: Sequence[str], resources: Resources) -> list[Job]:
    jobs = []
    if with_chapters := [name for name in names if name in ("rulebook", "booklet")]:
        entries = full_entries(book)
        data, places, creatures = rulebook_data(book, _printable(entries, resources), resources)
        entry_places = [entry.place for entry in entries]
        jobs += [Job(name, data, places, creatures, entry_places) for name in with_chapters]
    if "tables" in names:
        jobs.append(tables_job(book.tables.values(), resources))
    for catalogue in book.catalogues.values():
        if (name := deck_name(catalogue.folder)) in names:
            title = "" if catalogue.is_bestiary else catalogue.title
            jobs.append(cards_job(catalogue.entries, resources, name, title))
    if "screen" in names:
        screen_places = [screen.place for screen in book.screens]
        jobs.append(Job("screen", screens_data(book, resources), screen_places))
    if "sheets" in names:
        jobs.append(sheets_job(book.sheets, resources))
    return jobs


def _printable(entries: Sequence[StatBlock], resources: Resources) -> list[Data]:
    """The cards and the rulebook share each entry's data."""
    cache = resources.entry_cache
    for entry in entries:
        if entry not in cache:
            cache[entry] = creature_data(entry, resources)
    return [cache[entry] for entry in entries]
