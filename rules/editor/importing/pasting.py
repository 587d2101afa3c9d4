"""Rows that were copied from a spreadsheet, as a file for the importer."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass

from ...importers.columns import Columns
from ...model.collection import Collection
from ...problems import Mistake

NAME = "pasted.tsv"


@dataclass(frozen=True)
class Pasted:
    """Rows with no headings are given some, and `asked` then says where each column goes."""

    text: str
    has_headings: bool
    asked: dict[str, str]


def pasted(
    text: str, collection: Collection, order: Sequence[str], has_headings: bool | None
) -> Pasted:
    """With no headings, columns are taken to be in the `order` of these fields, or the game's."""
    text = text.replace("\r\n", "\n").strip("\n")
    if not text.strip():
        raise Mistake("There are no rows in what was pasted. Copy some cells, and paste again.")
    rows = _rows(text)
    columns = Columns(collection, {})
    if has_headings is None:
        first = [cell.strip() for cell in rows[0] if cell.strip()]
        known = list(filter(columns.is_heading, first))
        has_headings = 2 * len(known) > len(first) or any(map(columns.is_name, first[:2]))
    if has_headings:
        return Pasted(f"sep=\t\n{text}\n", True, {})
    headings = [f"Column {at + 1}" for at in range(max(map(len, rows)))]
    usual = ["name", *collection.fields, "tags", "description"]
    fields = [each for each in order if each in columns.headings] or usual
    filled = {at for row in rows for at, cell in enumerate(row) if cell.strip()}
    pairs = enumerate(zip(headings, fields, strict=False))
    asked = {heading: field for at, (heading, field) in pairs if at in filled}
    return Pasted("sep=\t\n" + "\t".join(headings) + f"\n{text}\n", False, asked)


def _rows(text: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter="\t", strict=True))
    except csv.Error:  # the importer tells of it, if it matters
        return [line.split("\t") for line in text.split("\n")]
