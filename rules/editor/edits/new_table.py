"""Writes the calculator's answers as a table of the book: its formulas, and not its numbers."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from math import inf
from textwrap import indent
from typing import NamedTuple

from ...ask.cells import fraction_text
from ...ask.odds import Answer, Measure, OutcomeRow, Spread, outcome_rows
from ...importers.editing.editor import Editor
from ...importers.editing.edits import Edit, past_any_fence
from ...importers.records import Tree
from ...importers.writing import block_yaml, tables_file
from ...model.keyed_table import formula_name
from ...model.names import numbered
from ...problems import Document, Mistake
from ...read.files import unfenced
from ...read.slugs import id_fault
from ...syntax.parser import parse
from ...syntax.tree import Attribute, Call, Name
from .sections import appended, sections_of

TABLES_FILE = "data/tables.yaml"
_LONGEST_ID = 20  # letters, each of which may take four bytes of a file's name


class Layout(NamedTuple):
    """A table's keys for its rows, and how a formula becomes the cell of its column."""

    rows: Tree
    cell: Callable[[str], str]


def of_numbers(spreads: Sequence[Spread], measure: Measure) -> Layout:
    name, rows = _unused_name(spreads), outcome_rows(spreads)
    if measure == "exactly":
        return _exactly(name, rows)
    sign, ends = (
        (">=", [row.low for row in rows])
        if measure == "at least"
        else ("<=", [row.high for row in rows])
    )
    numbers = [Fraction(end) for end in ends if abs(end) != inf]  # the rest are certain
    return Layout(
        {"rows": f"{name} in {_listed(numbers)}", "row_title": measure.capitalize()},
        lambda formula: f"chance({_bracketed(formula)} {sign} {name})",
    )


def of_outcomes(spreads: Sequence[Spread], outcomes: Iterable[object]) -> Layout:
    name = _unused_name(spreads)
    return Layout(
        {"rows": f"{name} in [{', '.join(map(_literal, outcomes))}]", "row_title": "Result"},
        lambda formula: f"chance({_bracketed(formula)} == {name})",
    )


def of_values(answers: Sequence[Answer]) -> Layout:
    return Layout({"rows": f'{_unused_name(answers)} in ["Value"]', "row_title": "Result"}, str)


def unused_id(title: str, taken: Iterable[str]) -> str:
    """
    >>> unused_id("Roll 3d6!", ["roll_3d6"]), unused_id("?", [])
    ('roll-3d6-2', 'odds')
    """
    stem = formula_name(title)[: 2 * _LONGEST_ID if title.isascii() else _LONGEST_ID]
    stem = stem.strip("_").replace("_", "-")
    stem = stem if stem and not id_fault(stem) else "odds"
    return _numbered(stem, "-", {formula_name(id).replace("_", "-") for id in taken})


def with_table(document: Document, id: str, table: Tree) -> list[Edit]:
    """Add it to the end of a data file's tables. The file may be empty, or have none yet."""
    text = document.text
    if not text.strip():
        return [Edit(0, len(text), tables_file(document.name, "tables", {id: table}))]
    for section in sections_of(document):
        if section.name == "tables" and (tables := section.members()):
            editor = Editor(unfenced(document))
            editor.add(tables[-1].mapping, tables[-1].at, id, table)
            return past_any_fence(document, editor.edits())
    return [appended(text, "tables:\n" + indent(block_yaml({id: table}), "  "))]


def showing_table(page: Document, id: str) -> list[Edit]:
    return [appended(page.text, f'{{{{ table("{id}") }}}}\n')]


def _exactly(name: str, rows: Sequence[OutcomeRow]) -> Layout:
    """Where outcomes are grouped, each row is a pair: its first outcome and its last."""
    lows = [Fraction(row.high if row.low == -inf else row.low) for row in rows]
    highs = [Fraction(row.low if row.high == inf else row.high) for row in rows]
    if lows == highs:
        items, low, high, label = _listed(lows), name, name, f"{{{name}}}"
    else:
        pairs = (f"[{_literal(a)}, {_literal(b)}]" for a, b in zip(lows, highs, strict=True))
        items, low, high = f"[{', '.join(pairs)}]", f"min({name})", f"max({name})"
        joint = f'if {low} < 0 then " to " else "–"' if lows[0] < 0 else '"–"'
        ending = (f'{{if {low} == {high} then "" else {part}}}' for part in (joint, high))
        label = f"{{{low}}}{''.join(ending)}"
    tails = [("<=", lows[0], " or less")] if rows[0].low == -inf else []
    tails += [(">=", lows[-1], " or more")] if rows[-1].high == inf else []
    label += "".join(
        f'{{if {low} == {_literal(n)} then "{words}" else ""}}' for _, n, words in tails
    )

    def cell(formula: str) -> str:
        roll = _bracketed(formula)
        ends = (
            f"if {low} == {_literal(n)} then chance({roll} {s} {low}) else " for s, n, _ in tails
        )
        if low == high:
            return f"{''.join(ends)}chance({roll} == {name})"
        return f"{''.join(ends)}chance({roll} <= {high}) - chance({roll} < {low})"

    keys: Tree = {"rows": f"{name} in {items}", "row_title": "Result"}
    keys |= {"row_label": label} if label != f"{{{name}}}" else {}
    return Layout(keys | ({"show": "percent"} if low != high else {}), cell)


def _listed(numbers: Sequence[Fraction]) -> str:
    """
    >>> _listed([Fraction(n) for n in (2, 4, 6)]), _listed([Fraction(1, 2), Fraction(3)])
    ('2..6 by 2', '[1/2, 3]')
    """
    steps = {after - before for before, after in pairwise(numbers)}
    if len(steps) != 1 or any(number.denominator != 1 for number in numbers):
        return f"[{', '.join(map(_literal, numbers))}]"
    step = steps.pop()
    return f"{numbers[0]}..{numbers[-1]}" + (f" by {step}" if step != 1 else "")


def _literal(outcome: object) -> str:
    if isinstance(outcome, bool):
        return "true" if outcome else "false"
    if isinstance(outcome, int | Fraction):
        return fraction_text(outcome)
    for quote, spellings in (('"', '"“”'), ("'", "'‘’")):
        if not set(spellings) & set(str(outcome)):
            return f"{quote}{outcome}{quote}"
    raise Mistake(f"A table cannot have a row for this, as it has both kinds of quote: {outcome}")


def _bracketed(formula: str) -> str:
    """
    >>> _bracketed("3d6"), _bracketed("save(7)"), _bracketed("d6 + 1")
    ('3d6', 'save(7)', '(d6 + 1)')
    """
    is_one_term = formula.isalnum() or isinstance(parse(formula), Name | Call | Attribute)
    return formula if is_one_term else f"({formula})"


def _unused_name(results: Sequence[Answer | Spread]) -> str:
    """The rows' name must not hide one of the game's that a formula uses."""
    nodes = (node for result in results for node in parse(result.formula).walk())
    return _numbered("n", "", {node.name for node in nodes if isinstance(node, Name | Call)})


def _numbered(stem: str, joint: str, taken: Container[str]) -> str:
    return next(name for name in numbered(stem, "{}" + joint + "{}") if name not in taken)
