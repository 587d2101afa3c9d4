"""The inputs and steps of a mechanic or a fight: each a bare formula, or in the long form."""

from __future__ import annotations

from dataclasses import replace

from ..model.mechanics import Input, InputType, Step
from ..model.names import folded
from ..problems import closest, suggest
from ..syntax.parser import parsed
from ..syntax.tree import DiceTerm, Excerpt, Formula, Literal, Name, Operation
from . import keys
from .declared_fields import usual_label
from .reader import TRUTHS, Pair, Reader, Record, unreadable
from .tree import Pairs, Text


def read_inputs(reader: Reader, pairs: list[Pair]) -> dict[str, Input]:
    return {pair[0].value: _input(reader, pair) for pair in pairs if reader.is_name(pair[0])}


def read_steps(reader: Reader, pairs: list[Pair]) -> dict[str, Step]:
    steps = {}
    for pair in pairs:
        name, record = pair[0].value, reader.named_record(pair, keys.STEP, "step", bare="formula")
        if reader.is_name(pair[0]):
            node = record.nodes.get("formula")
            formula = reader.formula(node, f'"{name}"') if node else record.formula("formula")
            steps[name] = Step(name, record.text("label"), formula, record.is_true("hidden"))
    return steps


def read_result(mechanic: Record) -> Step:
    """A mechanic's result, which has the same two forms as a step."""
    reader, node = mechanic.reader, mechanic.get("result")
    if not isinstance(node, Pairs):
        return Step("result", "", mechanic.formula("result"))
    owner = f"the result of {mechanic.owner}"
    record = reader.record(reader.pairs(node, owner), keys.RESULT, owner, node.place)
    is_hidden = record.is_true("hidden")
    if is_hidden and not mechanic.get("outcomes") and not mechanic.get("steps"):
        reader.error('A hidden result needs "outcomes" or "steps" to show instead.', node.place)
    return Step("result", record.text("label"), record.formula("formula"), is_hidden)


def _input(reader: Reader, pair: Pair) -> Input:
    name, record = pair[0].value, reader.named_record(pair, keys.INPUT, "input", bare="default")
    choices = _choices(record)
    type: InputType | None = record.choice("type") or ("choice" if choices else None)
    if type == "choice" and not choices:
        record.missing("choices")
    declared = Input(
        name=name,
        label=record.text("label") or usual_label(name),
        type=type,
        min=record.optional_formula("min"),
        max=record.optional_formula("max"),
        choices=choices,
        hidden=record.is_true("hidden"),
    )
    if declared.hidden and not record.get("default"):
        reader.error(f'"{name}" is hidden, so it needs a "default".', record.place)
    return replace(declared, default=_default(record, declared))


def _default(record: Record, declared: Input) -> Formula | None:
    """An input's default: yes or no for a switch, one of its choices, or else a formula."""
    reader = record.reader
    if not (node := record.get("default")):
        return None
    typed = folded(node.value.strip("\"'")) if isinstance(node, Text) else ""
    at = Excerpt.whole(typed, node.place)
    if declared.type == "switch" and typed in TRUTHS:
        return Literal(at, TRUTHS[typed])
    for choice, value in declared.choices.items():
        if folded(choice) == typed:
            return value
    if typed and any(map(_is_text, declared.choices.values())):
        # It may still be another input or a constant, which evaluation holds to the choices.
        formula = parsed(typed)
        if formula is None or isinstance(formula, Literal) or closest(typed, declared.choices):
            message = f'"{typed}" is not one of the choices.{suggest(typed, declared.choices)}'
            return unreadable(reader.error(message, node.place), node.place)
    return reader.formula(node, f'"{declared.name}"')


def _choices(record: Record) -> dict[str, Formula]:
    """Each choice's value, by its text: numbers or dice if all are, and otherwise text."""
    reader, what = record.reader, record.what("choices")
    words = reader.words(record.get("choices"), what)
    typed = [word for word, _ in reader.distinct([(word, word) for word in words], what, folded)]
    values = {word.value: _number_or_dice(word) for word in typed}
    if all(values.values()):
        return {text: value for text, value in values.items() if value}
    return {
        word.value: Literal(Excerpt.whole(word.value, word.place), word.value) for word in typed
    }


def _number_or_dice(word: Text) -> Formula | None:
    """The formula of a word such as "-2" or "2d6+1". None if it is anything else."""
    if (formula := parsed(word.value, word.place)) is None:
        return None
    match formula:
        case Operation(operator="negate", operands=(Literal(value=number),)):
            return None if isinstance(number, str) else Literal(formula.at, -number)
        case Literal():
            return None if isinstance(formula.value, str) else formula
    parts = list(formula.walk())
    is_dice = any(isinstance(part, DiceTerm) for part in parts)
    return formula if is_dice and not any(isinstance(part, Name) for part in parts) else None


def _is_text(formula: Formula) -> bool:
    return isinstance(formula, Literal) and isinstance(formula.value, str)
