"""Each collection as the book publishes it, and what its list shows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ..ask.tables import Tables
from ..model.collection import CREATURES, Collection
from ..model.field_types import HIT_DICE, LIST
from ..model.stat_line import Slot
from ..problems import Problem
from .blocks import Catalogue, StatBlock
from .data_text import DataText
from .layout import Column
from .stat_blocks import stat_blocks

_MOSTLY = 0.75  # the share of entries that must be brief for their list to be
_MOST_COLUMNS = 4  # unless the game asks for more
_LONGEST_CELL = 24  # characters
_WITH_SIDES = re.compile(r"d\d")


def catalogues(
    tables: Tables, pictures: Mapping[str, str], problems: list[Problem], text: DataText
) -> dict[str, Catalogue]:
    """Each collection, by name. `pictures` maps a path in the project to its path in the book."""
    return {
        name: _catalogue(
            each, stat_blocks(tables, each, pictures, problems, text), tables.engine.words
        )
        for name, each in tables.game.collections.items()
    }


def _catalogue(
    collection: Collection, entries: tuple[StatBlock, ...], words: Mapping[str, str]
) -> Catalogue:
    """Choose what the list of `entries` shows: which columns, and any stat lines or descriptions.

    A bestiary is only for looking things up. Other lists are also read, so they show more.
    """
    is_bestiary = collection.name == CREATURES.name
    is_brief = (
        not is_bestiary
        and not any(entry.image or entry.tables for entry in entries)
        and sum(entry.is_brief for entry in entries) >= _MOSTLY * len(entries)
    )
    columns = list(_chosen_columns(collection, entries))
    if not is_bestiary and collection.line is None and (is_brief or not columns):
        others = [
            each for each in _short_fields(collection, entries) if each.name not in _names(columns)
        ]
        columns += others[: max(0, _MOST_COLUMNS - len(columns))]
    in_line = {part.field for part in collection.line or () if isinstance(part, Slot)}
    lists_lines = bool(in_line - _names(columns) - {"name", "tags"})
    if lists_lines:
        columns = [replace(each, repeats_line=each.name in in_line) for each in columns]
    return Catalogue(
        name=collection.name,
        title=collection.title or words["bestiary"],
        folder=collection.folder,
        has_cards=collection.cards,
        entries=entries,
        columns=tuple(columns),
        lists_lines=lists_lines,
        lists_descriptions=is_brief or not (is_bestiary or columns or in_line),
        is_brief=is_brief,
    )


def _chosen_columns(collection: Collection, entries: Sequence[StatBlock]) -> Iterator[Column]:
    """The hit dice, and each stat with `filter`: the fields in order, then any computed ones."""
    fields = {name: field for name, field in collection.fields.items() if not field.hidden}
    hit_dice = next((name for name, field in fields.items() if field.type is HIT_DICE), None)
    labels = {stat.name: stat.label for entry in entries for stat in entry.stats if stat.filter}
    has_other_filters = any(each.filter for each in fields.values()) and hit_dice not in labels
    if hit_dice and not (has_other_filters and only_give_hit_points(entries)):
        yield Column(hit_dice, fields[hit_dice].label, has_filter=True, is_hit_dice=True)
    for name in dict.fromkeys([*fields, *labels]):
        if name in labels and name != hit_dice:
            choices = fields[name].choices if name in fields else ()
            yield Column(name, labels[name], has_filter=True, choices=choices)


def only_give_hit_points(entries: Sequence[StatBlock]) -> bool:
    """Whether most hit dice are plain rolls, such as "2d6", and not levels, such as "3+1".

    Plain rolls are a poor way to sort or group creatures.
    """
    ranked = [entry for entry in entries if entry.rank]
    return 2 * sum(bool(_WITH_SIDES.search(entry.hit_dice)) for entry in ranked) >= len(ranked)


def _short_fields(collection: Collection, entries: Sequence[StatBlock]) -> Iterator[Column]:
    """The fields that some entry has, and whose every value would fit in a cell."""
    stats = [stat for entry in entries for stat in entry.stats if not stat.is_none]
    too_long = {stat.name for stat in stats if len(stat.text) > _LONGEST_CELL or "[[" in stat.text}
    short = {stat.name for stat in stats} - too_long
    for name, field in collection.fields.items():
        if name in short and field.type is not LIST:
            yield Column(name, field.label, has_filter=False, choices=field.choices)


def _names(columns: Sequence[Column]) -> set[str]:
    return {column.name for column in columns}
