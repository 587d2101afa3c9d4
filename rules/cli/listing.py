"""`srdgen list`, and `srdgen creatures`, which is the same for the bestiary."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..book import exports
from ..model.collection import CREATURES, Collection, Entry, find_collection, no_such_collection
from ..model.field_types import HIT_DICE
from ..model.names import searchable
from ..problems import Mistake, shortened, suggest
from ..syntax.wikilinks import without_links
from .common import (
    budget_option,
    counted_entries,
    format_option,
    open_project,
    print_table,
    project_option,
    report,
    strict_option,
    without_empty_last_column,
)

if TYPE_CHECKING:
    from ..project import OpenProject

_Range = tuple[Fraction, Fraction | float]

_DICE = r"(\d{1,4}/[1-9]\d{0,3}|\d{1,4}(?:\.\d{1,9})?)"
_LONGEST_CELL = 60


def _parse_range(
    context: click.Context, option: click.Parameter, text: str | None
) -> _Range | None:
    if text is None:
        return None
    found = re.fullmatch(
        rf"{_DICE}(?:(\+)|(?:[-–]|\.\.){_DICE})?", text.replace("½", "1/2").strip()
    )
    if found:
        low, high = Fraction(found[1]), math.inf if found[2] else Fraction(found[3] or found[1])
        if low <= high:
            return low, high
    raise click.BadParameter("Write a number of dice or a range, such as 3, 1/2, 2-4 or 5+.")


@dataclass(frozen=True)
class _Listing:
    """What was asked for."""

    project: OpenProject
    name: str
    tags: tuple[str, ...]
    hd: _Range | None
    style: str


def _listing_options(command: Callable[..., None]) -> Callable[..., None]:
    @click.argument("name", nargs=-1, metavar="[NAME]")
    @click.option("--tag", "tags", multiple=True, metavar="TAG", help="Only those with this tag.")
    @click.option(
        "--hd",
        metavar="N",
        callback=_parse_range,
        help="Only those with these hit dice: 3, 2-4 or 5+.",
    )
    @project_option
    @strict_option
    @format_option
    @budget_option
    @wraps(command)
    def with_options(
        name: tuple[str, ...],
        tags: tuple[str, ...],
        hd: _Range | None,
        folder: Path | None,
        strict: bool,
        style: str,
        budget: int,
        **others: object,
    ) -> None:
        project = open_project(folder, strict=strict, budget=budget)
        command(_Listing(project, " ".join(name), tags, hd, style), **others)

    return with_options


@click.command("creatures")
@_listing_options
def creatures_command(listing: _Listing) -> None:
    """List the bestiary, or show one creature. NAME may be part of a name."""
    _list(listing, listing.project.game.creatures)


@click.command("list")
@click.argument("collection", required=False)
@_listing_options
def list_command(listing: _Listing, collection: str | None) -> None:
    """List a collection, such as spells, or show one entry. Alone, it names the collections."""
    collections = listing.project.game.collections
    if collection is None:
        if listing.tags or listing.hd:
            raise click.UsageError('Name a collection too, as in "srdgen list creatures".')
        found = [
            {
                "name": each.name,
                "singular": each.singular,
                "title": each.title or CREATURES.name.capitalize(),
                "entries": len(each.published),
            }
            for each in collections.values()
        ]
        rows = [[str(value) for value in each.values()] for each in found]
        report(listing.style, [["Name", "Singular", "Title", "Entries"], *rows], lambda: found)
    elif (asked := find_collection(collections, collection)) is None:
        raise Mistake(no_such_collection(collections, collection))
    else:
        _list(listing, asked)


def _list(listing: _Listing, collection: Collection) -> None:
    from .stat_block import show_entry

    style, entries = listing.style, named(collection, listing.name)
    entries = _with_hit_dice(collection, with_tags(collection, entries, listing.tags), listing.hd)
    if style in ("csv", "json"):
        rows = exports.as_rows(collection, entries) if style == "csv" else []
        report(style, rows, lambda: [exports.as_json(collection, each) for each in entries])
    elif listing.name and len(entries) == 1:
        show_entry(listing.project.engine, collection, entries[0], style)
    elif entries:
        notes = [f"{counted_entries(len(entries), collection)}."] if style == "text" else []
        print_table(style, _rows(listing, collection, entries), notes=notes)
    elif collection.published:
        click.echo(f"No {collection.noun} matches.", err=True)
    else:
        click.echo(f"There are no {collection.plural}.", err=True)


def named(collection: Collection, name: str) -> list[Entry]:
    """The published entry called `name`, or else each whose name has all of its words."""
    if (exact := collection.find(name)) and exact.published:
        return [exact]
    words = searchable(name).split()
    found = [e for e in collection.published if all(w in searchable(e.name) for w in words)]
    if words and not found:
        entry = collection.entry(name)  # if there is none, it raises and suggests another
        raise Mistake(f'"{entry.name}" has "published: false", so it is not listed.', entry.place)
    return exports.by_name(found)


def with_tags(collection: Collection, entries: list[Entry], tags: tuple[str, ...]) -> list[Entry]:
    known = {searchable(tag): tag for entry in collection.published for tag in entry.tags}
    for tag in tags:
        if searchable(tag) not in known:
            advice = suggest(tag, known.values())
            raise Mistake(f'No {collection.noun} has the tag "{tag}".{advice}')
    wanted = set(map(searchable, tags))
    return [each for each in entries if wanted.issubset(map(searchable, each.tags))]


def _with_hit_dice(collection: Collection, entries: list[Entry], hd: _Range | None) -> list[Entry]:
    if hd is None:
        return entries
    if all(field.type is not HIT_DICE for field in collection.fields.values()):
        raise Mistake(f"The {collection.plural} have no hit dice, so leave out --hd.")
    low, high = hd
    values = ((entry, collection.hit_dice_of(entry)) for entry in entries)
    return [
        entry
        for entry, value in values
        if value and value.hit_dice and low <= value.hit_dice.dice <= high
    ]


def _rows(listing: _Listing, collection: Collection, entries: list[Entry]) -> list[list[str]]:
    from ..ask.entries import rolled_fields

    def cell(text: str) -> str:
        text = " ".join(without_links(text).split())
        return shortened(text, _LONGEST_CELL) if listing.style == "text" else text

    fields = [field for field in collection.fields.values() if not field.hidden]
    rows = [["Name", *(field.label for field in fields), "Tags"]]
    for entry in entries:
        lines = rolled_fields(listing.project.engine, collection, entry).lines
        shown = {line.name: line.text for line in lines}
        texts = (cell(shown.get(field.name, "")) for field in fields)
        rows.append([entry.name, *texts, ", ".join(entry.tags)])
    return without_empty_last_column(rows)
