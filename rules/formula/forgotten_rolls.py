"""Finding a question that was probably meant to be asked after a roll, with `knowing=`.

In `if chance(d6 > have) > 50% then d6 else have`, the writer means the `have` that was rolled. But
the question counts every way that it could fall.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations

from ..dice.graph import Draw, Node, Term, Value, nodes_under
from ..problems import Mistake
from ..syntax.tree import Attribute, Call, Formula, If, Name, free_names
from .context import Names
from .individuals import Individual
from .meanings import Either, Meaning, Pool, as_value
from .mechanics import MechanicRoll

_QUESTIONS = ("chance", "average")


def rolls_in(value: Value) -> set[Node]:
    """The dice and fights that a value rests on."""
    rolls: set[Node] = {node for node in nodes_under(value) if isinstance(node, Term | Draw)}
    return rolls.union(*(draw.rolls_afresh() for draw in rolls if isinstance(draw, Draw)))


def forgotten_rolls(asked: Value, question: Call, names: Names) -> list[str]:
    """The names that `question` should probably have been given with `knowing=`.

    That is a roll which it sets against other dice, and which is used outside it too. A question
    about that roll alone, as in `x - average(x)`, plainly means every way that it can fall. If a
    chance decides between two such rolls, either may have been seen first, so both are named.
    """
    scopes = list(_outwards(names))
    if not any(scope.results for scope in scopes):
        return []
    mentioned = {*question.names, *_dotted_names(question)}
    if all(_roll_named(names, name) is None for name in mentioned):
        return []
    seen: dict[str, set[Node]] = {}
    for scope in scopes:
        for name in _used_outside(question, scope):
            if (roll := _roll_named(scope, name)) is not None:
                with suppress(Mistake):  # it gives a creature or a list, and no single value
                    seen.setdefault(name, rolls_in(as_value(roll, question)))
    rolls = rolls_in(asked) if seen else set()
    shared = sorted(
        (name for name, own in seen.items() if not own.isdisjoint(rolls)),
        key=lambda name: (name not in mentioned, "." not in name, name),
    )
    if not rolls <= set().union(*seen.values()):
        return shared[:1]
    if question.name == "chance" and any(_decides(question, scope) for scope in scopes):
        for one, other in combinations(filter(mentioned.__contains__, shared), 2):
            if seen[one].isdisjoint(seen[other]):
                return [one, other]
    return []


def _outwards(scope: Names | None) -> Iterator[Names]:
    while scope:
        yield scope
        scope = scope.parent


def _roll_named(names: Names, name: str) -> Meaning | None:
    """What a name such as `have` or `foe.strength` stands for, if it is a roll already made."""
    name, _, part = name.partition(".")
    holder = names.holder(name)
    meaning = holder.values.get(name) if holder else None
    if part and isinstance(meaning, MechanicRoll):
        meaning = meaning.steps.values.get(part, meaning.inputs.values.get(part))
    elif part:
        meaning = meaning.rolled(part) if isinstance(meaning, Individual) else None
    return meaning if isinstance(meaning, Node | Pool | Either | MechanicRoll) else None


def _dotted_names(
    formula: Formula, is_skipped: Callable[[Formula], bool] = lambda node: False
) -> Iterator[str]:
    """Each name with a part, such as `foe.strength`, that is outside the skipped nodes."""
    if isinstance(formula, Attribute) and isinstance(formula.owner, Name):
        yield f"{formula.owner.name}.{formula.name}"
    elif not is_skipped(formula):
        for child in formula.children():
            yield from _dotted_names(child, is_skipped)


def _used_outside(question: Call, scope: Names) -> set[str]:
    """The names that the scope's results use, directly or through its other names.

    A use in a question does not count, unless that question holds this one.
    """

    def is_skipped(node: Formula) -> bool:
        is_question = isinstance(node, Call) and node.name in _QUESTIONS
        return is_question and (node is question or question not in node.walk())

    found: set[str] = set()
    pending = list(scope.results)
    while pending:
        formula = pending.pop()
        new = {*free_names(formula, is_skipped), *_dotted_names(formula, is_skipped)} - found
        found |= new
        pending += [scope.formulas[name] for name in new if name in scope.formulas]
    return found


def _decides(question: Call, scope: Names) -> bool:
    """Whether the question is in the condition of an "if"."""
    formulas = (*scope.results, *scope.formulas.values())
    choices = (node for each in formulas for node in each.walk() if isinstance(node, If))
    return any(question in choice.condition.walk() for choice in choices)
