"""The files in `site/data/`: every table and entry, for spreadsheets and for programs."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from ...ask.results import Json, Table
from ...book.blocks import StatBlock
from ...book.model import Book
from ...problems import printable
from ..ratings import rating_rows
from ..text import Rows, as_csv, table_rows


class Export(NamedTuple):
    """A collection as `srdgen list` prints it."""

    objects: Sequence[Json]
    rows: Rows


_Files = Iterator[tuple[str, Callable[[], str]]]  # each one's path, and what makes its text
_Owners = Mapping[Table, Sequence[StatBlock]]  # the entries that have each version of one table


def data_files(book: Book, exports: Mapping[str, Export]) -> _Files:
    for name in exports:
        yield from _of_collection(name, exports)
    if book.ratings and (rated := book.ratings.creatures):  # no collection's name has a hyphen
        yield "data/bestiary-ratings.csv", lambda: _csv(rating_rows(rated, is_plain=True))
        yield "data/bestiary-ratings.json", lambda: _json([each.as_json() for each in rated])
    for id, table in book.tables.items():
        yield from _of_table(id, table)
    owners: dict[str, dict[Table, list[StatBlock]]] = defaultdict(lambda: defaultdict(list))
    for entry in book.entries:
        for table in entry.tables:
            owners[table.id][table].append(entry)
    for id, tables in owners.items():
        yield from _of_entries_table(id, tables, book.words["name"])


def _of_collection(name: str, exports: Mapping[str, Export]) -> _Files:
    export = cache(lambda: exports[name])
    yield f"data/{name}.json", lambda: _json(export().objects, indent=2)
    yield f"data/{name}.csv", lambda: _csv(export().rows)


def _of_table(id: str, table: Table) -> _Files:
    yield f"data/tables/{id}.csv", lambda: _csv(table_rows(table))
    yield f"data/tables/{id}.json", lambda: _json(table.as_json())


def _of_entries_table(id: str, tables: _Owners, name_heading: str) -> _Files:
    yield f"data/tables/{id}.csv", lambda: _csv(_rows_of_all(tables, name_heading))
    yield f"data/tables/{id}.json", lambda: _json(_objects_of_all(tables))


def _objects_of_all(tables: _Owners) -> list[Json]:
    return [
        table.as_json() | {entries[0].collection: [entry.slug for entry in entries]}
        for table, entries in tables.items()
    ]


def _rows_of_all(tables: _Owners, name: str) -> Rows:
    """Every entry's table in one. The headings come again wherever they change."""
    rows: list[Sequence[str]] = []
    last = None
    for table, entries in tables.items():
        headings, *body = table_rows(table)
        if headings != last:
            rows.append([name, *(last := headings)])
        rows += ([entry.name, *row] for entry in entries for row in body)
    return rows


def _json(value: object, indent: int | None = None) -> str:
    return json.dumps(value, indent=indent) + "\n"


def _csv(rows: Rows) -> str:
    text = as_csv(
        [[each if each.isprintable() else printable(each) for each in row] for row in rows]
    )
    return text if text.isascii() else "\ufeff" + text  # or Excel would not read it as UTF-8
