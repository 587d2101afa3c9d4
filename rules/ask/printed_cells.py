"""A look-up's or a roll table's cell as the book prints it, before anything in it is rolled."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from ..dice.graph import Node
from ..dice.text import markdown_of
from ..escaping import escape_markdown
from ..formula.cells import number_in, slot_value
from ..formula.context import Names
from ..formula.lookups import TableRow
from ..model.keyed_table import KeyedTable
from ..model.mechanics import Mechanic
from ..syntax import tree
from ..syntax.tree import Formula, has_names
from .cells import Cell, cell
from .engine import Engine
from .values import loosely_filled_in


def printed_cell(engine: Engine, row: TableRow, name: str) -> Cell:
    """Its text is Markdown. A cell of "{2d6} {gems}" prints its dice, and a link to that table."""
    text, unit = row.cells[name], row.table.unit_of(name)
    with row.names.defining(name):
        number = number_in(engine.evaluator, text, row.names)
        if text.number and number is not None:
            return _printed_number(engine, text, text.number, number, row.names, unit)
        slots = [_printed_slot(engine, row, slot) for slot in text.slots]
    return Cell("".join(map("".join, zip(text.around, [*slots, ""], strict=True))))


def _printed_number(
    engine: Engine, text: tree.Text, formula: Formula, number: object, names: Names, unit: str
) -> Cell:
    if not isinstance(number, int | Fraction):
        return Cell(f"{_printed(engine, formula, names)} {unit}".strip())
    found = cell(number, words=engine.words)
    if isinstance(number, bool) or has_names(formula):
        return replace(found, text=f"{found.text} {unit}".strip())
    return replace(found, text=text.at.source)


def _printed_slot(engine: Engine, row: TableRow, slot: Formula) -> str:
    evaluator, names = engine.evaluator, row.names
    value = slot_value(evaluator, evaluator.resolver, slot, names, is_loose=True)
    if value is None:
        return f"{{{slot.at.text}}}"
    if not isinstance(value, Node):
        return (
            markdown_of(value) if isinstance(value, str) else cell(value, words=engine.words).text
        )
    if isinstance(slot, tree.Name) and evaluator.resolver.name(slot.name, names) is names:
        return printed_cell(engine, row, slot.name).text
    return _printed(engine, evaluator.resolver.in_slot(slot, names), names)


def _printed(engine: Engine, formula: Formula, names: Names) -> str:
    """A formula as typed, but with titles in place of the tables and mechanics that it calls."""
    match formula:
        case tree.Attribute(owner=owner, name=name) if title := _title(engine, owner, names):
            return f"{title} ({escape_markdown(name.replace('_', ' '), 'file')})"
        case (
            tree.Call(name="draw", arguments=(tree.Name() as rolled, count))
            | tree.Repeated(count=count, body=tree.Name() | tree.Call() as rolled)
        ):
            table = engine.evaluator.resolver.in_slot(rolled, names)
            return f"{_printed(engine, count, names)} × {_printed(engine, table, names)}"
        case tree.DiceTerm(
            count=tree.Literal(value=1), faces=tree.ListOf(items=faces), modifiers=()
        ) if has_names(formula) or any(map(_is_quoted, faces)):
            return " / ".join(_printed(engine, face, names) for face in faces)
        case tree.Literal(value=str(words)):
            return _as_text(words)
        case tree.Call(arguments=arguments) if title := _title(engine, formula, names):
            given = ", ".join(_printed(engine, each, names) for each in arguments)
            return f"{title} ({given})" if given else title
        case tree.Name() if title := _title(engine, formula, names):
            return title
    source, _, start, end = formula.at
    pieces = []
    for child in formula.children():
        is_written_out = start <= child.at.start and child.at.end <= end
        if is_written_out and has_names(child):
            pieces += [_as_text(source[start : child.at.start]), _printed(engine, child, names)]
            start = child.at.end
    return "".join([*pieces, _as_text(source[start:end])])


def _is_quoted(formula: Formula) -> bool:
    return isinstance(formula, tree.Literal) and isinstance(formula.value, str)


def _title(engine: Engine, formula: Formula, names: Names) -> str:
    """The title of the table or mechanic that `formula` calls, if any. A table's is a link."""
    resolver = engine.evaluator.resolver
    called: object = None
    if isinstance(formula, tree.Call):
        called = resolver.called_by(formula)
    elif isinstance(formula, tree.Name):
        called = resolver.name(formula.name, names)
    if not isinstance(called, KeyedTable | Mechanic):
        return ""
    title = escape_markdown(loosely_filled_in(engine, called.title), "file")
    if isinstance(called, KeyedTable) and engine.game.keyed_tables.get(called.id) is called:
        return f"[[tables/{called.id}|{title}]]"
    return title


def _as_text(source: str) -> str:
    return escape_markdown("x" + source.replace("*", "×"), "file")[1:]  # it starts no line
