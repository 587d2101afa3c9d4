"""The `lookups` section."""

from __future__ import annotations

import re
from itertools import pairwise
from math import ceil, floor

from ..dice.bounds import Bound
from ..dice.rows import KeyRange, text_key
from ..model.keyed_table import KeyedTable, Results, Row
from ..model.names import folded, readable, spelling
from ..problems import Mistake
from ..syntax.markup import reading_of
from . import keys
from .cells import read_cells
from .reader import Pair, Reader, Record
from .row_keys import lookup_results_of, with_whole_keys
from .tree import Items, Pairs, Text, is_list_of_text

_VALUES_BY_KEYS = re.compile(r"(.+?) (?:by|for|per) (.+)")
_MEANT_AS_NUMBERS = re.compile(r"[-+<>≤≥]?[\d\s.,]+(?:[-–—][\d\s.,]+)?")
_THOUSANDS_WITH_POINT = re.compile(r"(?<![\d.])[1-9][0-9]{0,2}\.[0-9]{3}\b")


def read_lookup(reader: Reader, pair: Pair) -> KeyedTable | None:
    name = pair[0]
    table = _record(reader, pair)
    problems_before = len(reader.problems)
    pairs = _keyed_rows(table)
    cells = read_cells(
        reader,
        [value for _, value in pairs],
        lambda at: f"row {pairs[at][0].value} of {table.owner}",
        reads_numbers=True,
    )
    if not pairs:
        if len(reader.problems) == problems_before:
            table.missing("rows")
        reader.complete = False
        return None
    problems_before = len(reader.problems)
    rows = tuple(
        Row(key.value, row, key.place, _results(reader, key))
        for (key, _), row in zip(pairs, cells.rows, strict=True)
    )
    # A title such as "Experience by level" gives the headings of the values and of the keys.
    found = _VALUES_BY_KEYS.fullmatch(table.text("title"))
    values_title, keys_title = found.groups() if found else ("", "")
    lookup = KeyedTable(
        id=name.value,
        kind="look-up",
        rows=rows,
        place=table.place,
        title=table.loose_label("title") or (readable(name.value),),
        note=table.loose_label("note"),
        key_title=table.text("row_title") or keys_title[:1].upper() + keys_title[1:],
        columns=cells.columns,
        column_title=table.text("column_title") or values_title,
        units=cells.units,
    )
    if len(reader.problems) == problems_before:
        _check_gaps_and_overlaps(reader, lookup)
    return lookup


def _record(reader: Reader, pair: Pair) -> Record:
    """A look-up that needs no title may be just its rows."""
    name, node = pair
    named = [node] if isinstance(node, Pairs) else node.items if isinstance(node, Items) else []
    typed = [key.value for each in named if isinstance(each, Pairs) for key, _ in each.pairs]
    if named and not any(spelling(key) in ("rows", "title") for key in typed):
        owner = f'the look-up "{name.value}"'
        return Record(reader, keys.LOOKUP, owner, name.place, {"rows": node})
    return reader.named_record(pair, keys.LOOKUP, "look-up")


def _keyed_rows(table: Record) -> list[Pair]:
    """Each row's key and node. Rows with no keys are 1, 2, 3 and so on."""
    reader, node, what = table.reader, table.get("rows"), table.what("rows")
    if is_list_of_text(node):
        return [(Text(item.place, str(key)), item) for key, item in enumerate(node.items, 1)]
    return reader.distinct(reader.pairs(with_whole_keys(node), what), what, _as_key)


def _as_key(typed: str) -> str:
    """The form in which keys are compared, to find those that come twice."""
    return text_key(folded(reading_of(typed)))


def _results(reader: Reader, key: Text) -> tuple[Results, ...]:
    """The ranges of numbers that a key covers. Empty for a key that is text."""
    if doubtful := _THOUSANDS_WITH_POINT.search(key.value):
        whole = doubtful[0].replace(".", "")
        reader.warn(
            f'"{doubtful[0]}" is a decimal. If it is a large number, write {whole}.', key.place
        )
    try:
        return lookup_results_of(key.value)
    except Mistake as mistake:
        if _MEANT_AS_NUMBERS.fullmatch(key.value):
            reader.caught(mistake, key.place)
        return ()


def _check_gaps_and_overlaps(reader: Reader, lookup: KeyedTable) -> None:
    """Report numbers that have two rows, and numbers between rows that have none.

    Gaps are allowed where the keys are single numbers that are mostly apart, such as 4, 6, 8, 10.
    """
    ranges = lookup.keys.ranges
    gaps = []
    for before, after in pairwise(ranges):
        first, second = lookup.rows[before.position], lookup.rows[after.position]
        if after.low <= before.high:
            message = f'"{first.key}" and "{second.key}" overlap in the look-up "{lookup.id}".'
            reader.error(f"{message} Give each number one row.", second.place, first.place)
        elif missing := _between(before, after):
            gaps.append((missing, second))
    if any(each.low < each.high for each in ranges) or 2 * len(gaps) < len(ranges):
        for missing, row in gaps:
            message = f'The look-up "{lookup.id}" has a gap at {missing}. Add a row for it.'
            reader.error(f'{message} If it has no value, write "{missing}: —".', row.place)


def _between(before: KeyRange, after: KeyRange) -> str:
    """The whole numbers that lie between two ranges, as a key. Empty if there are none."""
    first: Bound = floor(before.high) + 1
    last: Bound = ceil(after.low) - 1
    if first > last:
        return ""
    return str(first) if first == last else f"{first} to {last}"
