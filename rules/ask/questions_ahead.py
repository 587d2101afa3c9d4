"""Working out beforehand the odds that a roller could ask for, since a browser cannot.

That can be done when a question rests only on the state of some rounds, and on inputs that allow
only a few values.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod

from ..dice.bounds import Bounds
from ..dice.budget import TooMuchWork
from ..dice.flat_graph import FlatGraph
from ..dice.graph import Draw, LimitedInput, Part, Value, nodes_under
from ..dice.plan import JointPlan
from ..dice.rounds.questions import ANSWER, RoundQuestion
from ..dice.rounds.source import Repeating
from ..dice.substitution import Substitution
from ..dice.tails import Depth
from ..problems import Mistake
from .rounds import values_reached

MOST_ANSWERS = 10_000

_DEEP = Depth(40, 40)


def questions_in(*values: Value) -> Iterator[RoundQuestion]:
    for node in nodes_under(*values_reached(*values)):
        if isinstance(node, Draw) and isinstance(node.source, RoundQuestion):
            yield node.source


def answer_questions(*values: Value) -> None:
    """Ask every question that can come up under `values`. Each remembers its answers."""
    for draw in nodes_under(*values):
        match draw:
            case Draw(source=RoundQuestion()):
                _go_through(draw, [ANSWER])
            case Draw(source=Repeating(rounds=rounds)) if any(questions_in(*rounds.values)):
                _go_through(draw, list(rounds.variables))


def _go_through(draw: Draw, names: Sequence[str]) -> None:
    """Compute these parts of `draw` for every value of its inputs.

    It raises only if all of them fail. A failure at some is left for the roll that meets it.
    """
    inputs = [node for node in nodes_under(draw) if isinstance(node, LimitedInput)]
    if prod(len(each.allowed) for each in inputs) > MOST_ANSWERS:
        raise TooMuchWork
    parts = [Part((draw,), draw.origin, name) for name in names]
    results: list[object] = []
    for values in product(*(each.allowed for each in inputs)):
        given = Substitution(dict(zip(inputs, values, strict=True)))
        found = JointPlan(FlatGraph(list(map(given, parts))), _DEEP).distribution()
        results += (outcome[0] for outcome in found.weights)
    failures = [each for each in results if isinstance(each, Mistake)]
    if len(failures) == len(results):
        raise failures[0]


def why_unanswered(*values: Value) -> str:
    """Why a browser cannot look up the answers to these values' questions. Empty if it can."""
    tables = [question.answers for question in questions_in(*values)]
    if not all(each and Bounds not in map(type, each.values()) for each in tables):
        return "It asks for odds that could not be worked out exactly beforehand."
    if sum(map(len, tables)) > MOST_ANSWERS:
        return f"It can ask over {MOST_ANSWERS:,} questions, which is a browser's limit."
    return ""


def answer_key(inputs: tuple[object, ...]) -> str:
    """A question's inputs, as the browser writes them to look its answer up.

    >>> answer_key((True, Fraction(1, 2), (6, 5), "rain"))
    '1|1/2|6,5|rain'
    """

    def written(value: object) -> str:
        if isinstance(value, tuple):
            return ",".join(map(written, value))
        return str(Fraction(value) if isinstance(value, int) else value)

    return "|".join(map(written, inputs))
