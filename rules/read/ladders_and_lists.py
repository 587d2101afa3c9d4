"""The sections `difficulties`, whose tables are called ladders, and `lists`."""

from __future__ import annotations

from ..model.keyed_table import KeyedTable, Row
from ..model.names import folded, readable
from ..problems import closest
from . import keys
from .cells import check_headings
from .reader import Pair, Reader
from .tree import Items, Pairs, Text, YamlNode, is_empty


def read_ladder(reader: Reader, pair: Pair) -> KeyedTable:
    name, node = pair
    what = f'the ladder "{name.value}"'
    if is_empty(node) or (isinstance(node, Pairs) and not node.pairs):
        reader.drop(f"Give {what} some rungs, such as {{Easy: 5, Tough: 15}}.", name.place)
    rows = tuple(
        Row(rung.value, (reader.formula(value, f'"{rung.value}" in {what}'),), rung.place)
        for rung, value in reader.distinct_pairs(node, what)
    )
    return KeyedTable(name.value, "ladder", rows, name.place)


def read_list(reader: Reader, pair: Pair) -> KeyedTable:
    """A list of rows. Its columns are the headings that any row has, and the first is the key."""
    name = pair[0].value
    if _has_rows_by_name(pair[1]):
        message = f'Write the list "{name}" with a hyphen before each row: "- {{Name: Torch}}".'
        reader.error(message, pair[1].place)
        return KeyedTable(name, "list", (), pair[0].place, (readable(name),))
    listing = reader.named_record(pair, keys.LIST, "list", bare="rows")
    title = listing.text("title") or readable(name)
    if not listing.get("rows"):
        listing.missing("rows")
    headings: dict[str, Text] = {}
    rows, places = [], []
    for node in reader.items(listing.get("rows"), listing.owner):
        if isinstance(node, Items):
            reader.error('Give each cell its heading: "{Name: Torch, Cost: 1 cp}".', node.place)
            continue
        first = next(iter(headings.values()), Text(node.place, title))
        pairs = [(first, node)] if isinstance(node, Text) else reader.pairs(node, listing.owner)
        row = {}
        for heading, cell in reader.distinct(pairs, f"a row of {listing.owner}", folded):
            headings.setdefault(folded(heading.value), heading)
            row[folded(heading.value)] = reader.joined_text(cell, listing.what(heading.value))
        rows.append(row)
        places.append(node.place)
    check_headings(reader, headings, rows)
    key_title, *columns = [each.value for each in headings.values()] or [""]
    cells = ([row.get(heading, "") for heading in headings] or [""] for row in rows)
    return KeyedTable(
        id=name,
        kind="list",
        rows=tuple(
            Row(key, tuple(rest), place) for (key, *rest), place in zip(cells, places, strict=True)
        ),
        place=listing.place,
        title=listing.loose_label("title") or (title,),
        key_title="" if key_title == title else key_title,
        columns=tuple(columns),
    )


def _has_rows_by_name(node: YamlNode) -> bool:
    """Whether a list was typed as a mapping, as in `Torch: 1 cp`, and not with hyphens."""
    if not isinstance(node, Pairs) or not node.pairs:
        return False
    return not any(closest(key.value, keys.LIST) for key, _ in node.pairs)
