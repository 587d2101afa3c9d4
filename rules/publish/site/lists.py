"""A collection's list, as catalogue.html takes it: its columns, their filters, and its rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Literal

from markupsafe import Markup

from ...book.blocks import Catalogue, StatBlock, StatLine
from ...book.layout import Column, values_of
from ...book.prices import by_worth
from ...book.text import unwrapped
from ...model.languages import alphabetical

_MOST_IN_A_MENU = 30  # different texts; with more, the reader types
_FEWEST_TO_FILTER = 16  # entries, in a part of a collection
_LONGEST_EXCERPT = 160
_WIDTH_OF_A_PHONE = 22  # characters, beside the names
_WIDTH_BESIDE_TEXT = 12  # the same, if the names have text under them
# What else a list's address may hold. A field with such a name takes another there.
_TAKEN = ("name", "tag", "tags", "hd", "sort", "all", "from", "list", "first", "second", "q", "h")


@dataclass(frozen=True)
class ListColumn:
    key: str  # in the page's address
    label: str
    kind: Literal["hit dice", "number", "choice", "text"]
    has_filter: bool
    choices: Sequence[str]
    is_ranked: bool  # its choices sort in the game's order, and not by the alphabet
    needs_label: bool  # its values mean nothing away from their heading
    repeats_line: bool


@dataclass(frozen=True)
class Row:
    entry: StatBlock
    about: Markup
    cells: Sequence[tuple[ListColumn, StatLine | None]]


def listed(catalogue: Catalogue, language: str) -> dict[str, object]:
    """The values that catalogue.html is given.

    An empty column is left out. So is one that a page picked the entries by, if all are the same.
    """
    entries = list(catalogue.entries)
    if any(column.is_hit_dice for column in catalogue.columns):
        entries.sort(key=lambda entry: (entry.rank is None, entry.rank))
    by_name = [{stat.name: stat for stat in entry.stats} for entry in entries]
    columns: list[ListColumn] = []
    cells: list[list[StatLine | None]] = []
    width = 0
    for column in catalogue.columns:
        stats = by_worth([_shown(each.get(column.name), column) for each in by_name])
        texts = {stat.text if stat else "" for stat in stats}
        is_what_chose_them = column.name in catalogue.chosen_by and len(texts) == 1
        if any(texts) and not is_what_chose_them:
            columns.append(_described(column, list(filter(None, stats)), language))
            cells.append(stats)
            width += 2 + max(len(column.label), *map(len, texts))
    tags = sorted({tag for entry in entries for tag in entry.tags})
    if not catalogue.is_whole and len({entry.tags for entry in entries}) == 1:
        tags = []
    rows = [
        Row(entry, _about(entry, catalogue), list(zip(columns, stats, strict=True)))
        for entry, *stats in zip(entries, *cells, strict=True)
    ]
    has_text = any(row.about for row in rows)
    return {
        "catalogue": catalogue,
        "columns": columns,
        "rows": rows,
        "tags": tags,
        "has_filters": catalogue.is_whole or len(entries) >= _FEWEST_TO_FILTER,
        "has_text": has_text,
        "is_wide": width > (_WIDTH_BESIDE_TEXT if has_text else _WIDTH_OF_A_PHONE),
        "values_of": values_of,
    }


def _shown(stat: StatLine | None, column: Column) -> StatLine | None:
    return None if stat and stat.is_none and not column.has_filter else stat


def _described(column: Column, stats: Sequence[StatLine], language: str) -> ListColumn:
    values = {value for stat in stats for value in values_of(stat)}
    choices = [each for each in column.choices if each in values]
    kind: Literal["hit dice", "number", "choice", "text"] = "text"
    if column.is_hit_dice:
        kind = "hit dice"
    elif any(stat.number is not None and not stat.is_switch for stat in stats):
        kind = "number"
    elif len(values) <= _MOST_IN_A_MENU or any(s.choices or s.entries or s.items for s in stats):
        kind = "choice"
        choices = choices or sorted(values, key=lambda value: alphabetical(value, language))
    key = f"{column.name}-field" if column.name in _TAKEN else column.name
    return ListColumn(
        key="hd" if column.is_hit_dice else key,
        label=column.label,
        kind=kind,
        has_filter=column.has_filter,
        choices=choices,
        is_ranked=bool(column.choices),
        needs_label=kind != "choice" or len(values) <= 2 or max(map(len, values)) <= 3,
        repeats_line=column.repeats_line,
    )


def _about(entry: StatBlock, catalogue: Catalogue) -> Markup:
    """What stands under its name: its stat line, and its description or the start of that."""
    parts = [Markup(entry.layout.line_html)] if catalogue.lists_lines else []
    if catalogue.lists_descriptions and entry.is_brief:
        parts.append(Markup(unwrapped(entry.description_html)))
    elif catalogue.lists_descriptions:
        text = Markup(entry.description_html).striptags()
        parts.append(Markup.escape(shorten(text, _LONGEST_EXCERPT, placeholder=" …")))
    return Markup("<br>").join(filter(None, parts))
