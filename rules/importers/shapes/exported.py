"""srdgen's own exports, in which nothing needs to change."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...book.exports import NOTE
from ...read.slugs import slug
from ..records import Record, Tree, Value, tidy
from ..rows import Abilities, Ability, Cell, Row, Sheet
from .cleaning import json_in
from .phrases import phrase


def is_exported(record: Record) -> bool:
    """Whether srdgen wrote this. Other programs have slugs too, but not beside these keys."""
    values = record.values
    has_our_keys = {"slug", "tags", "description"} <= values.keys()
    is_ours = has_our_keys and ("image" in values if record.is_hand_written else "stats" in values)
    return is_ours and values["slug"] == slug(str(values.get("name", "")))


def as_exported(records: list[Record]) -> Sheet:
    rows = [Row(record.place, dict(_cells(record.values, ""))) for record in records]
    keys = (key for row in rows for key in row.cells)
    return Sheet(rows, {key: re.sub(r"^(notes|stats)\.", "", key) for key in keys})


def _cells(tree: Tree, prefix: str) -> Iterator[tuple[str, Cell]]:
    for key, value in tree.items():
        path = prefix + key
        is_worked_out = path == "slug" or (path == "hit_dice" and isinstance(value, dict))
        if isinstance(value, dict) and not is_worked_out:
            yield from _cells(value, f"{path}.")
        elif not is_worked_out:
            is_prose = path == "description" or path.startswith(NOTE)
            is_packed = isinstance(value, str) and value.startswith('[{"') and not is_prose
            yield path, _cell((is_packed and json_in(str(value))) or value)


def _cell(value: Value) -> Cell:
    if not isinstance(value, list):
        return tidy(phrase(value))
    if not (items := [item for item in value if isinstance(item, dict)]):
        return [tidy(phrase(item)) for item in value]
    texts = [{key: tidy(_as_typed(each)) for key, each in item.items()} for item in items]
    return Abilities(tuple(Ability(each.pop("name", ""), "", each) for each in texts))


def _as_typed(value: Value) -> str:
    """A list inside an item, in the words from which it is read again."""
    cell = value if isinstance(value, str) else _cell(value)
    if isinstance(cell, Abilities):
        return ", ".join(f"{x.name} ({', '.join(x.details.values())})" for x in cell.items)
    return phrase(value)
