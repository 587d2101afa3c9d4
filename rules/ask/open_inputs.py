"""The inputs that a reader fills in before a roll, and the kind of control that each one needs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from ..dice import graph
from ..dice.graph import LOOSE, Apply, Fail, Node, Read, Term, Value, kind_of, nodes_under
from ..formula.context import Context
from ..formula.inputs import Inputs, range_of
from ..formula.meanings import Either, Meaning, Pool, as_value
from ..formula.mechanics import MechanicRoll, result_of
from ..formula.picks import Picked
from ..formula.scope import Scope
from ..formula.table_rolls import TableRoll
from ..formula.texts import SpeltNumber
from ..model.mechanics import Input, InputType, Mechanic, Rule
from ..problems import Mistake
from ..syntax.tree import Formula

ControlType = InputType | Literal["text"]

_MOST_LISTED = 200
_TEXT_COMPARISONS = ("==", "!=", "among")
_USUAL_TYPES: Mapping[graph.Kind, ControlType] = {
    "number": "number",
    "condition": "switch",
    "text": "text",
}


@dataclass(frozen=True)
class OpenInput:
    """An input that is left for the reader to fill in, and the control to ask for it with.

    `node` stands for what the reader gives, and `meaning` is how formulas see it.
    """

    node: graph.Input
    meaning: Meaning
    label: str
    type: ControlType
    default: Value | None = None
    default_text: str = ""  # as the author wrote it
    min: Value | None = None
    max: Value | None = None
    choices: Mapping[str, Value] = field(default_factory=dict)
    takes_other: bool = False  # whether text that is none of the choices has a meaning too

    @staticmethod
    def of_kind(kind: graph.Kind, name: str, label: str, use: Formula) -> OpenInput:
        """A new input. A number is a pool of one loose die, so that a reader may type dice too."""
        node = graph.Input((), use.at, name, kind=kind)
        return OpenInput(node, _meaning_of(node), label, _USUAL_TYPES[kind])

    def limited(self) -> OpenInput:
        """A copy whose node lists all that it allows, if that is a few choices or whole numbers.

        Odds can then be worked out beforehand for each of them.
        """
        allowed: Sequence[Value] = list(self.choices.values())
        if self.node.kind == "condition":
            allowed = (False, True)
        elif not allowed and type(self.min) is int and type(self.max) is int:
            allowed = range(self.min, self.max + 1)[: _MOST_LISTED + 1]
        if not 0 < len(allowed) <= _MOST_LISTED or any(map(has_dice, allowed)):
            return self
        node = graph.LimitedInput(
            (), self.node.origin, self.node.name, allowed, kind=self.node.kind
        )
        return replace(self, node=node, meaning=_meaning_of(node))

    def held_to(self, declared: Input, context: Context) -> OpenInput:
        """With the type, range and choices that the data gives."""
        low, high = range_of(context, declared)
        choices = {text: context.value(each, Scope()) for text, each in declared.choices.items()}
        return replace(self, type=declared.type or self.type, min=low, max=high, choices=choices)


def _meaning_of(node: graph.Input) -> Meaning:
    return Pool((Term((1, node), node.origin, LOOSE),)) if node.kind == "number" else node


def open_inputs(
    context: Context, rule: Rule, use: Formula, *, limited: bool = False
) -> dict[str, OpenInput]:
    """Open the inputs of a mechanic or a fight, by name.

    Those that are hidden are left out, as are those whose default is not one value, such as a
    creature. `limited` applies `OpenInput.limited` to each.
    """
    shown = {name: each for name, each in rule.inputs.items() if not each.hidden}
    required = [name for name, each in shown.items() if not each.default]
    texts = _compared_with_text(context, rule, required, use)

    def opened(name: str, likely: graph.Kind) -> OpenInput:
        declared = shown[name]
        kind = _declared_kind(declared, context) or likely
        each = OpenInput.of_kind(kind, name, declared.label, use).held_to(declared, context)
        return each.limited() if limited else each

    def default_of(name: str, others: Iterable[str]) -> Value | None:
        given = {other: found[other].meaning for other in others if other != name}
        return one_value(Inputs(context, rule, given, use).get(name, use, context.meaning), use)

    found = {name: opened(name, "text" if name in texts else "number") for name in required}
    defaults = {name: each.default for name, each in shown.items() if each.default}
    for name in defaults:
        if (default := default_of(name, required)) is not None:
            found[name] = opened(name, kind_of(default))
    for name in found.keys() & defaults:
        text = defaults[name].at.text
        found[name] = replace(found[name], default=default_of(name, found), default_text=text)
    return {name: found[name] for name in shown if name in found}


def as_used(each: OpenInput, roots: Sequence[Value]) -> OpenInput:
    """An input whose type the data does not give, with a control to suit its use in `roots`."""
    nodes = nodes_under(*roots)
    if each.type == "text":
        return _with_choice_of_words(each, nodes, is_shown=each.node in roots)
    if not isinstance(each.meaning, Pool):
        return each
    [term] = each.meaning.terms
    reads = [node for node in nodes if isinstance(node, Read) and term in node.terms]
    is_source = any(isinstance(node, Term) and term in node.inputs for node in nodes)
    if has_dice(each.default) or is_source or any(read.feature != "sum" for read in reads):
        return replace(each, type="roll")
    tested = [node.inputs[0] for node in nodes if _is_operation(node, "truth")]
    is_switch = each.default is None and any(read in tested for read in reads)
    return replace(each, type="switch") if is_switch else each


def has_dice(value: Value | None) -> bool:
    nodes = nodes_under(value) if value is not None else []
    return any(isinstance(node, Term) and node.shape != LOOSE for node in nodes)


def one_value(meaning: Meaning, use: Formula) -> Value | None:
    """`meaning` as a value. None for a creature, a list or a fight, even behind an "if"."""

    def is_one(each: Meaning) -> bool:
        if isinstance(each := result_of(each, use), Either):
            return is_one(each.then) and is_one(each.otherwise)
        if isinstance(each, Picked):
            return all(map(is_one, each.options))
        return isinstance(each, Value | Pool | TableRoll | SpeltNumber)

    return as_value(meaning, use) if is_one(meaning) else None


def _declared_kind(declared: Input, context: Context) -> graph.Kind | None:
    if declared.choices:
        return kind_of(context.value(next(iter(declared.choices.values())), Scope()))
    if declared.type == "switch":
        return "condition"
    return "number" if declared.type else None


def _compared_with_text(
    context: Context, mechanic: Rule, names: Sequence[str], use: Formula
) -> set[str]:
    """Which of these inputs must be text. Each is tried as a `Fail`, which passes for any kind."""
    if not names or not isinstance(mechanic, Mechanic):
        return set()
    stand_ins = {name: Fail((), use.at, Mistake(f'"{name}" is not known.')) for name in names}
    roll, values = MechanicRoll(context, mechanic, stand_ins, use), []
    for part in mechanic.parts:
        with suppress(Mistake):  # it is told when the inputs have been opened
            values.append(as_value(roll.part(part, use), use))
    compared = [
        operand
        for node in nodes_under(*values)
        if _is_operation(node, *_TEXT_COMPARISONS) and "text" in map(kind_of, node.inputs)
        for operand in node.inputs
    ]
    return {name for name, node in stand_ins.items() if node in compared}


def _with_choice_of_words(each: OpenInput, nodes: Sequence[Node], *, is_shown: bool) -> OpenInput:
    """Text that is only ever compared with fixed words is a choice among them."""
    users = [node for node in nodes if each.node in node.inputs]
    tests = [node for node in users if _is_operation(node, *_TEXT_COMPARISONS)]
    operands = [value for node in tests for value in node.inputs if value is not each.node]
    words = {value: value for value in (each.default, *operands) if isinstance(value, str)}
    is_closed = tests == users and all(isinstance(value, str) for value in operands)
    if is_shown or not tests or not is_closed:
        return replace(each, choices=words, takes_other=True)
    return replace(each, type="choice", choices=words, takes_other=set(words) == set(operands))


def _is_operation(node: Node, *operations: str) -> bool:
    return isinstance(node, Apply) and node.operation in operations
