"""The cells of a look-up or a roll table: one in each row, or several under their headings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..model.keyed_table import ONLY_COLUMN, formula_name
from ..problems import closest
from ..syntax import tree
from ..syntax.text import parse_text, with_numbers
from .inline_mappings import has_no_colon
from .reader import Reader
from .tree import Pairs, Text, YamlNode, is_empty

_WITH_UNIT = re.compile(r"(?:.*[\d)] +|[\d,.]*\d(?![dx]\d))(?P<unit>[^\W\d][^\d{}]*)", re.I)
_WHOLE_NUMBER = re.compile(r"[-+−]?[0-9]{1,9}")


class Cells(NamedTuple):
    """A table's cells, row by row.

    `columns` are the headings. With none, each row has one cell. `units` has, for each column, the
    word that follows all of its numbers, such as "gp".
    """

    rows: list[tuple[tree.Text, ...]]
    columns: tuple[str, ...] = ()
    units: tuple[str, ...] = ()


def read_cells(
    reader: Reader, nodes: Sequence[YamlNode], what: Callable[[int], str], *, reads_numbers: bool
) -> Cells:
    """Read one node for each row: a single cell, or a mapping from headings to cells.

    `what` names the row at a position, for messages. With `reads_numbers`, or under headings, a
    cell such as "2d6" is a number that formulas can use. Otherwise it is text, unless every row is
    a whole number or a formula in curly brackets.
    """
    nodes = list(map(as_typed, nodes))
    headings: dict[str, Text] = {}
    named: dict[int, dict[str, YamlNode]] = {}
    for at, node in enumerate(nodes):
        if isinstance(node, Pairs):
            pairs = reader.distinct(reader.pairs(node, what(at)), what(at), formula_name)
            named[at] = {formula_name(key.value): as_typed(value) for key, value in pairs}
            for key, _ in pairs:
                headings.setdefault(formula_name(key.value), key)
    check_headings(reader, headings, list(named.values()))
    names = list(headings) or [ONLY_COLUMN]
    rows = [named.get(at, {names[0]: node}) for at, node in enumerate(nodes)]
    columns, units = [], []
    for name in names:
        cells = [
            _text(reader, row.get(name, Text(nodes[at].place, "")), what(at))
            for at, row in enumerate(rows)
        ]
        if headings or reads_numbers:
            units.append(unit := _common_unit(cells))
            cells = with_numbers(cells, unit)
        elif all(_is_number_or_slot(cell) for cell in cells):
            cells = with_numbers(cells)
        columns.append(cells)
    titles = tuple(each.value for each in headings.values())
    return Cells(list(zip(*columns, strict=True)), titles, tuple(units))


def as_typed(node: YamlNode) -> YamlNode:
    """YAML reads `{tools}` with no quotes as a mapping. It was meant as text."""
    if isinstance(node, Pairs) and node.is_inline and len(node.pairs) == 1:
        [(key, value)] = node.pairs
        if is_empty(value) and has_no_colon(key):
            return Text(node.place, f"{{{key.value}}}")
    return node


def check_headings(
    reader: Reader, headings: Mapping[str, Text], rows: Sequence[Mapping[str, object]]
) -> None:
    """Warn of a likely typo: a heading that one row has, in place of a similar, common one."""
    uses = Counter(heading for row in rows for heading in row)
    usual = [heading for heading, count in uses.items() if count > 1 and heading.isalpha()]
    for row in rows:
        for heading in row:
            if uses[heading] == 1 and (meant := closest(heading, set(usual) - row.keys())):
                typed = headings[heading]
                message = (
                    f'Only this row has "{typed.value}". Did you mean "{headings[meant].value}"?'
                )
                reader.warn(message, typed.place)


def _text(reader: Reader, node: YamlNode, what: str) -> tree.Text:
    return parse_text(reader.joined_text(node, what).strip(), node.place, is_loose=True)


def _common_unit(cells: Sequence[tree.Text]) -> str:
    """The word after every number in a column, as in "10 gp" and "2d6 gp". Empty if they differ."""
    filled = [each.at.source for each in cells if not each.is_blank and each.at.source != "0"]
    units = {found["unit"] if (found := _WITH_UNIT.fullmatch(text)) else "" for text in filled}
    return units.pop() if len(units) == 1 and len(filled) > 1 else ""


def _is_number_or_slot(cell: tree.Text) -> bool:
    """Whether the cell is a whole number, or one formula in curly brackets and nothing else."""
    return cell.around == ("", "") or bool(_WHOLE_NUMBER.fullmatch(cell.at.source))
