"""Whether a call's arguments fit what it calls."""

from __future__ import annotations

from ..model.collection import Collection
from ..model.fights import STARTS, Fight
from ..model.keyed_table import KeyedTable, formula_name
from ..model.mechanics import Mechanic
from ..problems import Problem, suggest
from ..syntax.tree import Call
from .functions.function import Function
from .resolve import Called


def example_call(called: Called) -> str:
    """A call of `called` to show in a message."""
    match called:
        case Function() | Collection():
            return called.example
        case KeyedTable():
            return f"{formula_name(called.id)}({'' if called.kind == 'roll table' else '3'})"
        case Fight():
            return f'{called.name}("wolf", "2 rat")'
    return f"{called.name}()"


def argument_problem(called: Called, call: Call) -> Problem | None:
    """What is wrong with the number or the names of the arguments, if anything."""
    message = None
    misfit = f'These arguments do not fit "{call.name}"'
    match called:
        case Function() if called.fits(call):
            return called.check(call) if called.check else None
        case Function():
            message = f"{misfit}, which gives {called.help}. Write it as in {called.example}."
        case Collection() if unknown := call.keywords.keys() - called.fields.keys():
            message = called.no_such_field(min(unknown))
        case Collection() if len(call.arguments) != 1:
            message = f"{misfit}. Write it as in {example_call(called)}."
        case KeyedTable():
            keys = (0, 1) if called.kind == "roll table" else (1,)
            if call.keywords or len(call.arguments) not in keys:
                message = f"{misfit}. Write it as in {example_call(called)}."
        case Mechanic() | Fight():
            message = _input_fault(called, call)
    return Problem(message, call.at.place) if message else None


def _input_fault(rule: Mechanic | Fight, call: Call) -> str | None:
    inputs, count, keywords = list(rule.inputs), len(call.arguments), list(call.keywords)
    if isinstance(rule, Fight):
        if count < 2:
            return f"A fight needs two sides, as in {example_call(rule)}."
        count -= 2
        keywords = [name for name in keywords if name != STARTS or name in inputs]
    if count > len(inputs):
        return f'This is too many arguments: "{rule.name}" takes {", ".join(inputs) or "none"}.'
    for name in keywords:
        if name not in inputs:
            return f'"{rule.name}" has no input "{name}".{suggest(name, inputs)}'
        if name in inputs[:count]:
            return f'"{name}" is given twice, by position and by name. Remove one.'
    for name in inputs[count:]:
        if name not in keywords and name not in rule.defaults:
            return f'"{rule.name}" needs a value for "{name}", as in {rule.name}({name}=10).'
    return None
