"""The `tables` section: tables whose cells are computed."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..model.collection import CREATURES, Collection, find_collection
from ..model.game import MAX_DIGITS, Column, Sort, TableSpec
from ..model.names import folded, readable
from ..problems import Mistake, Problem, suggest
from ..syntax.parser import parse_axis
from ..syntax.tree import Axis
from . import keys
from .reader import Pair, Reader, Record, unreadable
from .tree import Items, Pairs, Text


def read_table(reader: Reader, pair: Pair, collections: Mapping[str, Collection]) -> TableSpec:
    table = reader.named_record(pair, keys.TABLE, "table")
    rows = _axis(table, "rows")
    columns = table.get("columns")
    is_grid = columns is None or isinstance(columns, Text)
    across = _axis(table, "columns") if is_grid else None
    if across and across.name == rows.name and columns and rows.name:
        message = f'The rows are called "{rows.name}" too. Give the columns another name.'
        reader.drop(message, columns.place)
    return TableSpec(
        id=pair[0].value,
        title=table.label("title") or (readable(pair[0].value),),
        rows=rows,
        columns=(Column((), table.formula("cell")),) if is_grid else _named_columns(table),
        place=table.place,
        across=across,
        row_label=table.label("row_label") or None,
        column_label=table.label("column_label") or None,
        row_title=table.text("row_title"),
        column_title=table.text("column_title"),
        note=table.label("note"),
        show=table.choice("show"),
        digits=table.whole_number("digits", 0, MAX_DIGITS),
        plot=table.choice("plot"),
        sort=_sort(table),
        for_each=_for_each(table, collections),
    )


def _sort(table: Record) -> Sort | None:
    if not (typed := table.text("sort")):
        return None
    column = typed.lstrip("-−–").strip()
    return Sort(column, column != typed, table.nodes["sort"].place)


def _for_each(table: Record, collections: Mapping[str, Collection]) -> str | None:
    """The name of the collection whose entries each get a copy of this table."""
    if not (node := table.get("for_each")):
        return None
    typed = table.text("for_each")
    if table.has_many("for_each"):
        table.reader.complete = False
        return CREATURES.name
    if (collection := find_collection(collections, typed)) is not None:
        return collection.name
    advice = suggest(typed, [each.singular for each in collections.values()])
    table.reader.drop(
        f'"{typed}" is not a choice for {table.what("for_each")}.{advice}', node.place
    )
    return CREATURES.name


def _axis(table: Record, key: str) -> Axis:
    """The rows or columns, as in `n in 1..6`. After a problem, a stand-in that repeats it."""
    reader, node = table.reader, table.get(key)
    typed = reader.scalar(node, table.what(key)) if node else table.missing(key)
    if isinstance(typed, Problem):
        reader.complete = False
        return Axis("", unreadable(typed, table.place), None)
    try:
        return parse_axis(typed.value, typed.place)
    except Mistake as mistake:
        problem = reader.caught(mistake, typed.place)
    name = re.match(r"([^\W\d]\w*)\s+in\b", typed.value)
    reader.complete &= name is not None  # or else the cells would use a name that is unknown
    return Axis(name[1] if name else "", unreadable(problem, typed.place, typed.value), None)


def _named_columns(table: Record) -> tuple[Column, ...]:
    """Columns that each have their own title and formula, unlike those of a grid."""
    reader, what, node = table.reader, table.what("columns"), table.nodes["columns"]
    for key in ("cell", "column_label"):
        if misplaced := table.get(key):
            message = f'"{key}" is for a grid, whose columns read "n in 1..6". Remove it.'
            reader.error(message, misplaced.place)
    if not (node.pairs if isinstance(node, Pairs) else isinstance(node, Items) and node.items):
        reader.drop(f'Give {table.owner} a column, such as "Hit: chance(d20 >= 10)".', node.place)
    columns = []
    for pair in reader.distinct(reader.pairs(node, what), what, folded):
        column = reader.named_record(pair, keys.COLUMN, "column", bare="cell")
        title = reader.label(pair[0], what)
        columns.append(
            Column(
                title,
                column.formula("cell"),
                column.choice("show"),
                column.whole_number("digits", 0, MAX_DIGITS),
            )
        )
    return tuple(columns)
