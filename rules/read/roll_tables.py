"""The `roll_tables` section."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..model.collection import Collection, find_collection, no_such_collection
from ..model.keyed_table import KeyedTable, Row, every_entry
from ..model.names import readable, spelling
from ..problems import Mistake
from ..syntax.digit_dice import digit_faces, sides_notation
from ..syntax.parser import parse, parse_axis
from ..syntax.tree import Axis, Excerpt, Formula, Unreadable
from . import keys
from .cells import as_typed, read_cells
from .reader import Pair, Reader, Record
from .row_keys import is_results, results_of, with_whole_keys
from .tree import Items, Pairs, Text

_DIGIT_DICE = re.compile(r"^1?d(6{2,4})(?= *(?:[-+]|$))", re.I)
_PERCENTILE = re.compile(r"1?d(?:100+|%)(?: ?\+.*)?", re.I)


def read_roll_table(
    reader: Reader, pair: Pair, collections: Mapping[str, Collection]
) -> KeyedTable | None:
    name, node = pair[0].value, pair[1]
    is_only_rows = isinstance(node, Items) and not _has_table_keys(node)
    table = reader.named_record(
        pair, keys.ROLL_TABLE, "roll table", "rows" if is_only_rows else None
    )
    title, note = table.loose_label("title") or (readable(name),), table.loose_label("note")
    shows_chance = table.is_true("chance") if table.get("chance") else None
    if table.get("from"):
        source = _source(table, collections)
        return source and KeyedTable(
            name,
            "roll table",
            (),
            table.place,
            title,
            note,
            source=source,
            shows_chance=shows_chance,
        )
    problems_before = len(reader.problems)
    pairs = _keyed_rows(table)
    dice, roll = _roll(table, len(pairs))
    cells = read_cells(
        reader,
        [value for _, value in pairs],
        lambda at: f"row {pairs[at][0].value} of {table.owner}",
        reads_numbers=False,
    )
    rows = []
    for (key, _), row in zip(pairs, cells.rows, strict=True):
        try:
            results = results_of(key.value, is_percentile=bool(_PERCENTILE.fullmatch(dice)))
            rows.append(Row(key.value, row, key.place, results))
        except Mistake as mistake:
            reader.caught(mistake, key.place, f'In the roll table "{name}", ')
    if not pairs and len(reader.problems) == problems_before:
        table.missing("rows")
    if not rows or len(rows) < len(pairs):
        reader.complete = False  # a row that is left out would be told again, as a gap
        return None
    return KeyedTable(
        id=name,
        kind="roll table",
        rows=tuple(rows),
        place=table.place,
        title=title,
        note=note,
        key_title=dice,
        columns=cells.columns,
        units=cells.units,
        roll=roll,
        shows_chance=shows_chance,
    )


def _has_table_keys(table: Items) -> bool:
    """Whether a list holds the table's own keys, as in `- roll: d6`, and not just its rows."""
    return any(
        spelling(key.value) in ("roll", "rows", "from")
        for mapping in _mappings_in(table)
        for key, _ in mapping.pairs
    )


def _has_no_keys(rows: Items) -> bool:
    """Whether these are bare rows such as `- Rain`, and not `- 1-3: Rain`."""
    mappings = _mappings_in(rows)
    typed = [key.value for mapping in mappings for key, _ in mapping.pairs]
    has_results = any(key[:1].isdigit() or is_results(key) for key in typed)
    return len(mappings) < len(rows.items) or not has_results


def _mappings_in(node: Items) -> list[Pairs]:
    return [each for each in map(as_typed, node.items) if isinstance(each, Pairs)]


def _keyed_rows(table: Record) -> list[Pair]:
    node = table.get("rows")
    if not isinstance(node, Items) or not _has_no_keys(node):
        return table.reader.distinct_pairs(with_whole_keys(node), table.what("rows"))
    numbers = _row_numbers(_typed_dice(table), len(node.items))
    return [(Text(item.place, key), item) for key, item in zip(numbers, node.items, strict=True)]


def _typed_dice(table: Record) -> str:
    return typed.value if isinstance(typed := table.get("roll"), Text) else ""


def _roll(table: Record, row_count: int) -> tuple[str, Formula]:
    """The dice as the book shows them, and their formula. Bare rows have equal chances."""
    rows, typed, dice = table.get("rows"), table.get("roll"), _typed_dice(table)
    if not typed and isinstance(rows, Items) and _has_no_keys(rows):
        dice = f"d{sides_notation(str(row_count))}"
        return dice, parse(dice, table.place)
    roll = table.formula("roll")
    if typed and _DIGIT_DICE.search(dice) and not isinstance(roll, Unreadable):
        spelt_out = Text(typed.place, _DIGIT_DICE.sub(_digit_by_digit, dice))
        roll = table.reader.formula(spelt_out, table.what("roll"))
    return dice, roll


def _row_numbers(dice: str, count: int) -> list[str]:
    """The keys of rows that have none. Thirty-six on a d66 are 11 to 16, 21 to 26 and so on."""
    faces = digit_faces(die[1]) if (die := _DIGIT_DICE.fullmatch(dice)) else None
    if faces and len(faces) == count:
        return faces
    return [str(number) for number in range(1, count + 1)]


def _digit_by_digit(dice: re.Match[str]) -> str:
    """A d66 as its two dice, so that a roll shows each as the referee would see it."""
    places = reversed(range(1, len(dice[1])))
    return "(" + "".join(f"{10**place} * d6 + " for place in places) + "d6)"


def _source(table: Record, collections: Mapping[str, Collection]) -> Axis | None:
    """`from: spells`, or some of them: `from: s in spells if s.tier == 1`."""
    reader, typed, place = table.reader, table.text("from"), table.nodes["from"].place
    if other := table.get("rows") or table.get("roll"):
        reader.error(
            'With "from", each entry is a row, with equal chances. Remove this.', other.place
        )
    if table.has_many("from"):
        reader.complete = False
        return None
    try:
        if (collection := find_collection(collections, typed)) is not None:
            return every_entry(collection, Excerpt.whole(typed, place))
        if " in " not in typed:
            raise Mistake(no_such_collection(collections, typed))
        return parse_axis(typed, place)
    except Mistake as mistake:
        reader.caught(mistake, place)
        reader.complete = False
        return None
