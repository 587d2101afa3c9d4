"""The sections that formulas name: constants, rulings and mechanics."""

from __future__ import annotations

import re
import textwrap
from dataclasses import replace

from ..dice.graph import Source
from ..model.game import Ruling
from ..model.mechanics import TEXT, Mechanic
from ..model.names import folded, readable
from ..problems import Mistake, Problem
from ..syntax.text import parse_text
from ..syntax.tree import Formula, Name
from . import keys
from .cells import as_typed
from .files import read_document
from .inputs import read_inputs, read_result, read_steps
from .locate import DATA_FOLDER
from .named_files import folder_of
from .reader import Pair, Reader, Record, unreadable
from .repetition import read_repetition, repeats
from .tree import Text, YamlNode

# An outcome typed as on a printed table, such as "7-9" or "10+", in place of a condition.
_BAND = re.compile(r"(-?\d+) ?(\+|[-–]|or more|or less|) ?(\d*)")
_BAND_SIGNS = {"+": ">=", "or more": ">=", "-": "<=", "–": "<=", "or less": "<=", "": "=="}


def read_formulas(reader: Reader, pairs: list[Pair]) -> dict[str, Formula]:
    return {
        name.value: reader.formula(node, f'"{name.value}"')
        for name, node in pairs
        if reader.is_name(name)
    }


def read_ruling(reader: Reader, pair: Pair) -> tuple[Ruling, YamlNode | None]:
    """The ruling, and its value if it has one."""
    ruling = reader.named_record(pair, keys.RULING, "ruling", bare="says")
    if not ruling.get("says"):
        ruling.missing("says")
    return Ruling(pair[0].value, ruling.label("says"), ruling.place), ruling.get("value")


def read_mechanic(reader: Reader, pair: Pair) -> Mechanic:
    name = pair[0].value
    mechanic = reader.named_record(pair, keys.MECHANIC, "mechanic", bare="result")
    input_pairs = reader.pairs(mechanic.get("inputs"), mechanic.what("inputs"), bare_keys=True)
    step_pairs = reader.pairs(mechanic.get("steps"), mechanic.what("steps"))
    named = reader.distinct(input_pairs + step_pairs, mechanic.owner)
    inputs = read_inputs(reader, [each for each in named if each in input_pairs])
    text = _text(mechanic, named)
    result: Formula | Source
    result_label, hides_result = "", False
    if mechanic.get("troll"):
        result, written = _troll_program(mechanic, tuple(inputs))
    elif text and not mechanic.get("result"):
        result, written = Name(text.at, TEXT), _as_written(pair)
    else:
        step = read_result(mechanic)
        result, result_label, hides_result = step.formula, step.label, step.hidden
        written = _as_written(pair)
    once = Mechanic(
        name=name,
        title=mechanic.loose_label("title") or (readable(name),),
        inputs=inputs,
        steps=read_steps(reader, [each for each in named if each not in input_pairs]),
        result=result,
        text=text,
        result_label=result_label,
        hides_result=hides_result,
        place=mechanic.place,
        outcomes=_outcomes(mechanic),
        description=mechanic.text("description"),
        written=written,
    )
    if not repeats(mechanic):
        return once
    return replace(once, steps={}, repetition=read_repetition(mechanic, once.steps, once.results))


def _text(mechanic: Record, named: list[Pair]) -> Formula | None:
    """A generator's text, if it has one. `named` are the mechanic's inputs and steps."""
    if not (node := mechanic.get(TEXT)):
        return None
    for name, _ in named:
        if name.value == TEXT:
            message = f'A mechanic with "{TEXT}:" has that name already. Choose another.'
            mechanic.reader.error(message, name.place)
    return parse_text(mechanic.reader.text(as_typed(node), mechanic.what(TEXT)).strip(), node.place)


def _outcomes(mechanic: Record) -> dict[str, Formula | None]:
    """Each outcome's condition. That of the closing "otherwise" is None."""
    reader, what = mechanic.reader, mechanic.what("outcomes")
    pairs = reader.distinct(reader.pairs(mechanic.get("outcomes"), what), what, folded)
    outcomes: dict[str, Formula | None] = {}
    for name, node in pairs:
        if isinstance(node, Text) and node.value.lower() in ("otherwise", "else"):
            outcomes[name.value] = None
            if name is not pairs[-1][0]:
                reader.drop(f'No outcome after "{node.value}" can happen. Put it last.', node.place)
        elif isinstance(node, Text) and (band := _BAND.fullmatch(node.value)):
            test = f"in {band[1]}..{band[3]}" if band[3] else f"{_BAND_SIGNS[band[2]]} {band[1]}"
            reader.drop(f'An outcome needs a condition. Write "result {test}".', node.place)
        else:
            outcomes[name.value] = reader.formula(node, f'the outcome "{name.value}"')
    return outcomes


def _troll_program(mechanic: Record, inputs: tuple[str, ...]) -> tuple[Formula | Source, str]:
    """The program that the mechanic names, and its text."""
    from ..troll import parse_program  # few games need it

    reader, node = mechanic.reader, mechanic.nodes["troll"]
    if own := mechanic.get("result"):
        reader.error('The Troll program gives the result. Remove "result" or "troll".', own.place)
    if isinstance(typed := reader.scalar(node, mechanic.what("troll")), Problem):
        return unreadable(typed, node.place), ""
    try:
        folders = (folder_of(node.place.document.name), DATA_FOLDER, ".")
        name = reader.files.find(typed.value, folders)
        document = read_document(reader.files.root / name, name)
        return parse_program(document).as_source(inputs), document.text.strip("\n")
    except Mistake as mistake:
        return unreadable(reader.caught(mistake, node.place), node.place), ""


def _as_written(pair: Pair) -> str:
    """The mechanic's YAML, as typed: its first line, and all below that are indented further."""
    start = pair[0].place
    first, *below = start.document.lines[start.line - 1 :]
    lines = [" " * (start.column - 1) + first[start.column - 1 :]]
    for line in below:
        if line[: start.column].strip() and not line.lstrip().startswith("#"):
            break
        lines.append(line if not line[: start.column].strip() else "")
    return textwrap.dedent("\n".join(lines)).rstrip()
