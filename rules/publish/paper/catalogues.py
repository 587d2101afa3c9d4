"""A collection's list on paper: an index and the entries in full, or a line or two for each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from ...book.blocks import Catalogue, StatBlock
from ...book.layout import Column, values_of
from ...book.model import Book
from ...problems import width
from ..content.data import Data
from ..content.entries import FEWEST_TO_INDEX, grouped_if_many, index_groups, run_in, stat_in
from ..content.nodes import WEB_ONLY, Content, words_of
from ..content.resources import Resources
from ..content.surroundings import anchor_id, data_prose
from ..content.text import printable_line
from ..typesetting.theme import lists_only_creatures
from .creatures import creature_data, subheading

_MOST_HEADINGS = 12  # in a list of brief entries
_LETTERS_IN_A_LINE = 48
_WIDEST_BESIDE_NAMES = 26  # letters, in a narrow column


def full_entries(book: Book) -> list[StatBlock]:
    """Those that are sent apart from the chapters, as the document's "creatures".

    The creatures come first, which is where a theme from release 1.0 looks for them.
    """
    catalogues = sorted(book.catalogues.values(), key=lambda each: not each.is_bestiary)
    return [entry for each in catalogues if not each.is_brief for entry in each.entries]


def boxed_entry(entry: StatBlock, is_home: bool, resources: Resources, depth: int) -> Data:
    """A stat block within a chapter. References lead here if it `is_home`."""
    box = creature_data(entry, resources, depth)
    anchor = {"kind": "anchor", "id": anchor_id(entry.path)}
    return {"kind": "group", "body": [anchor, box]} if is_home else box


def catalogue_data(catalogue: Catalogue, book: Book, resources: Resources, depth: int) -> Data:
    """A part of a collection only points to long entries that another list has."""
    if not catalogue.entries:
        return WEB_ONLY
    own = {each.path for each in catalogue.entries if book.homes[each.path][1] is catalogue}
    if lists_only_creatures(resources.root) and not (catalogue.is_bestiary and catalogue.is_whole):
        body = [boxed_entry(each, each.path in own, resources, depth) for each in catalogue.entries]
        return {"kind": "group", "body": body}
    if catalogue.is_brief:
        body = list(_briefly_by_tag(catalogue, own, resources, depth))
    else:
        printed = [each for each in catalogue.entries if catalogue.is_whole or each.path in own]
        elsewhere = [each for each in catalogue.entries if each.path not in own]
        body = [] if catalogue.is_whole else list(_references(catalogue, elsewhere))
        body += [_in_full(catalogue, printed, book)] if printed else []
    # A chapter is set wider for a whole list. Release 1.0 knows one by its being outside any group.
    if catalogue.is_whole and len(body) == 1:
        return body[0]
    return {"kind": "group", "body": body, "is-list": catalogue.is_whole}


def _references(catalogue: Catalogue, entries: Sequence[StatBlock]) -> Iterator[Data]:
    """Their names and pages, in the groups of an index if they are many."""
    for group in grouped_if_many(entries, catalogue.columns):
        body: list[Content] = []
        for entry in (entries[at] for at in group["members"]):
            link = {"kind": "reference", "targets": [anchor_id(entry.path)]}
            body += ["\xa0· ", link | {"body": [printable_line(entry.name)]}]
        title = [{"kind": "strong", "body": [group["title"]]}, "\u2002"] if group["title"] else []
        yield {"kind": "paragraph", "look": "ragged", "body": [*title, *body[1:]]}


def _in_full(catalogue: Catalogue, entries: Sequence[StatBlock], book: Book) -> Data:
    positions = {entry.path: at for at, entry in enumerate(full_entries(book))}
    has_index = catalogue.is_whole and (catalogue.is_bestiary or len(entries) >= FEWEST_TO_INDEX)
    return {
        "kind": "bestiary",
        "places": [
            {"name": printable_line(each.name), "id": anchor_id(each.path)} for each in entries
        ],
        "members": [positions[each.path] for each in entries],
        "ranks": index_groups(entries, catalogue.columns) if has_index else [],
    }


def _briefly_by_tag(
    catalogue: Catalogue, own: set[str], resources: Resources, depth: int
) -> Iterator[Data]:
    """If each entry has one of a few tags, such as "Weapons", those are headings."""
    tags = sorted({entry.tags for entry in catalogue.entries})
    if any(len(each) != 1 for each in tags) or len(tags) > _MOST_HEADINGS:
        yield _briefly(catalogue, own, resources, depth)
        return
    for tag in tags:
        entries = [replace(entry, tags=()) for entry in catalogue.entries if entry.tags == tag]
        if len(tags) > 1:
            yield subheading(tag[0])
        yield _briefly(replace(catalogue, entries=tuple(entries)), own, resources, depth)


def _briefly(catalogue: Catalogue, own: set[str], resources: Resources, depth: int) -> Data:
    """Each entry is a row, with its short values in columns beside its name and text."""
    texts = {
        column: [_cell(entry, column) for entry in catalogue.entries]
        for column in catalogue.columns
    }
    columns = [column for column, cells in texts.items() if any(cells) and not column.repeats_line]
    rows = []
    for at, entry in enumerate(catalogue.entries):
        body = data_prose(_run_in(entry, catalogue), entry.place, resources, depth)
        row = {
            "id": anchor_id(entry.path) if entry.path in own else None,
            "body": body,
            "cells": [texts[column][at] for column in columns],
            "lines": len(body) + width(words_of(body)) // _LETTERS_IN_A_LINE,
        }
        rows.append(resources.use_text(row, entry.place))
    widths = (2 + max(map(width, [column.label, *texts[column]])) for column in columns)
    return {
        "kind": "bestiary",
        "head": [printable_line(column.label) for column in columns],
        "rows": rows,
        "is-wide": sum(widths) > _WIDEST_BESIDE_NAMES,
    }


def _run_in(entry: StatBlock, catalogue: Catalogue) -> str:
    """Its HTML as "**Name.** Its line. Its text.", without what is in the columns."""
    layout, in_columns = entry.layout, {column.name for column in catalogue.columns}
    facts = [
        f"{escape(fact.label)}: {fact.html}"
        for fact in (*layout.scores, *layout.details)
        if not (fact.stat and fact.stat.name in in_columns)
    ]
    line = layout.line_html if catalogue.lists_lines else ""
    parts = filter(None, (line, *facts, escape(", ".join(entry.tags))))
    lead = "".join(f"<em>{each.removesuffix('.')}.</em> " for each in parts)
    html = entry.description_html
    if lead:
        html = f"<p>{lead}{html[3:]}" if html.startswith("<p>") else f"<p>{lead}</p>{html}"
    for each in layout.lists:
        html += "".join(f"<p>{item}</p>" for item in each.items_html)
    html += "".join(run_in(fact.label, fact.html) for fact in layout.afterwords)
    return run_in(entry.name, html)


def _cell(entry: StatBlock, column: Column) -> str:
    stat = stat_in(entry, column)
    return (
        printable_line(", ".join(values_of(stat)))
        if stat and (column.has_filter or not stat.is_none)
        else ""
    )
