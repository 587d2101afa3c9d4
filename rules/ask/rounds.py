"""What a roll and a roller need to know of a mechanic that rolls again and again."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple, cast

from ..dice.bounds import Number
from ..dice.flat_graph import FlatGraph
from ..dice.graph import Draw, Node, State, Value, nodes_under
from ..dice.operations import Outcome
from ..dice.plan import JointPlan
from ..dice.roller import Roller
from ..dice.rounds.graphs import Rounds
from ..dice.rounds.source import Played, Repeating, Round
from ..dice.tables.source import table_calls
from ..dice.tails import Depth
from .cells import NO_NUMBER, Cell, cell


class ShownRound(NamedTuple):
    """`roller` has its dice, and `values` the label and value of its steps and its state."""

    title: str
    roller: Roller
    values: Mapping[str, tuple[str, Cell]]


def shown_rounds(
    roller: Roller, words: Mapping[str, str], within: str = ""
) -> Iterator[ShownRound]:
    """Each round that `roller` played. The start is one of them if it rolled dice.

    The rounds that are played `within` one come before it. Any within those are not shown.
    """
    plays = [each for each in roller.draws.values() if isinstance(each, Played)]
    for played in plays:
        name = played.rounds.name if within or len(plays) > 1 else ""
        for each in played.kept:
            own = words["round"].replace("{number}", str(each.number))
            title = " · ".join(filter(None, [within, name, own if each.number else words["start"]]))
            if not within:
                yield from shown_rounds(each.roller, words, title)
            if each.number or each.has_dice:
                yield ShownRound(title, each.roller, _values(played.rounds, each, words))


def _values(rounds: Rounds, each: Round, words: Mapping[str, str]) -> dict[str, tuple[str, Cell]]:
    def shown(node: Node, value: Outcome) -> Cell:
        if isinstance(faces := cast("object", value), tuple):
            return cell(", ".join(cell(face, words=words).text for face in faces) or NO_NUMBER)
        if value == "":
            return cell(NO_NUMBER)
        is_number = node.kind == "number" and not isinstance(value, str)
        return cell(cast("Number", value) + 0 if is_number else value, words=words)

    values = {}
    for name, label, node, _ in (*rounds.shown_steps, *rounds.shown_state):
        if name in rounds.variables and isinstance(node, State):
            values[name] = label, shown(node, each.state[node.name])
        elif isinstance(node, Node) and node in each.roller.values:
            values[name] = label, shown(node, each.roller.values[node])
    return values


def values_reached(*values: Value) -> list[Value]:
    """These values, and those of all the rounds and tables that they roll, at any remove."""
    found = dict.fromkeys(values)
    pending = [values]
    for graph in pending:  # which grows meanwhile
        inner = [[table.part(table.column_of(part.name))] for part, _, table in table_calls(*graph)]
        inner += [source.rounds.values for _, source in repeating_draws(*graph)]
        for each in inner:
            if new := tuple(value for value in each if value not in found):
                found |= dict.fromkeys(new)
                pending.append(new)
    return list(found)


def repeating_draws(*values: Value) -> Iterator[tuple[Draw, Repeating]]:
    for node in nodes_under(*values):
        if isinstance(node, Draw) and isinstance(node.source, Repeating):
            yield node, node.source


def refuse_if_endless(value: Value) -> None:
    """Raise a Mistake if any rounds under `value` may never end, for any of their inputs."""
    for draw, source in repeating_draws(value):
        for carried in JointPlan(FlatGraph([*draw.inputs, 0]), Depth(1, 0)).distribution().weights:
            if all(isinstance(each, int | Fraction | str | tuple) for each in carried):
                source.distribution(cast("tuple[Outcome, ...]", carried[:-1]), (), Depth(1, 0))
