"""A mechanic that rolls again and again. One round is evaluated, with the state left open."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from math import floor

from ..dice.bounds import Number
from ..dice.budget import TooMuchWork
from ..dice.derived.makings import Deal, Each, Repeat
from ..dice.graph import (
    Apply,
    Draw,
    Fail,
    Input,
    Listed,
    Node,
    Part,
    Read,
    Shape,
    State,
    Term,
    Value,
    apply,
    nodes_under,
    nodes_used_by,
)
from ..dice.operations import COMPARISONS
from ..dice.rounds.graphs import Rounds, Shown, Variable
from ..dice.rounds.source import Repeating
from ..dice.substitution import Substitution
from ..model.mechanics import ROUNDS, Mechanic, Repetition, Step
from ..problems import Mistake
from ..syntax.tree import Formula
from .context import Context, Names
from .held import Held, HeldCards, HeldPool, is_empty, options_of, to_hold, whole_of
from .meanings import Meaning, Pool, as_value
from .scope import Scope

_COUNTER = "rounds so far"  # the variable that a round reads; `ROUNDS` itself is only a tally


def last_state(
    context: Context, mechanic: Mechanic, inputs: Names, call: Formula
) -> dict[str, Meaning]:
    """What each name of the state means after one call of `mechanic`.

    The round is evaluated twice. Its own dice are new each time, so the nodes that both times
    share come from outside, such as an input's dice. Those are rolled once, and carried in.
    """
    earlier, later = _two_rounds(context, mechanic, inputs)
    rounds = later.rounds()
    outside = _shared(rounds.values, set(nodes_under(*earlier.values())))
    carried = [Input((), n.origin, f"carried {at}", kind=n.kind) for at, n in enumerate(outside)]
    stand_ins = {
        node: Listed((each,), None, Shape(), _labels(node)) if isinstance(node, Term) else each
        for node, each in zip(outside, carried, strict=True)
    }
    given = (Read((), n.origin, (n,), "faces") if isinstance(n, Term) else n for n in outside)
    source = Repeating(rounds.copied(Substitution(stand_ins), carried))
    draw = Draw(tuple(given), call.at, source)
    parts = {
        name: Part((draw,), call.at, name, kind=variable.node.kind)
        for name, variable in source.rounds.variables.items()
    }
    state = {name: held.meaning(context, name, parts, call) for name, held in later.holds.items()}
    return state | ({ROUNDS: parts[ROUNDS]} if later.counts_rounds else {})


def _two_rounds(
    context: Context, mechanic: Mechanic, inputs: Names
) -> tuple[_OpenRound, _OpenRound]:
    """Two evaluations of the round, the second with a state that can hold all that it leaves.

    What each name holds is guessed from its start, and widened until a round changes it no more.
    """
    recorder = context.recorder
    with recorder.without_warnings():  # they may come only from a wrong guess
        earlier = _first_round(context, mechanic, inputs)
        holds = earlier.widened()
    while True:
        with recorder.without_warnings() as warnings:
            later = _OpenRound(context, mechanic, inputs, holds)
            holds = later.widened()
        if holds == later.holds:
            recorder.found |= warnings
            return earlier, later
        earlier = later


def _first_round(context: Context, mechanic: Mechanic, inputs: Names) -> _OpenRound:
    """A first evaluation of the round.

    A pool that starts empty is taken for dice. If that fails, each one or two are tried as cards.
    """
    assert mechanic.repetition
    steps = mechanic.repetition.start
    start = _start(context, steps, inputs)
    holds = {name: Held.at_first(meaning, steps[name].formula) for name, meaning in start.items()}
    empty = [name for name, meaning in start.items() if is_empty(meaning)]
    mistakes = []
    for guess in (names for size in range(3) for names in combinations(empty, size)):
        try:
            cards = dict.fromkeys(guess, Held("text", is_pool=True))
            return _OpenRound(context, mechanic, inputs, holds | cards)
        except TooMuchWork:
            raise
        except Mistake as mistake:
            mistakes.append(mistake)
    raise mistakes[0]


def _start(context: Context, steps: Mapping[str, Step], inputs: Names) -> dict[str, Meaning]:
    start: Names = Scope(inputs, _formulas(steps))
    return {
        name: to_hold(start.get(name, formula, context.meaning), formula)
        for name, formula in start.formulas.items()
    }


class _OpenRound:
    """The start and one round, for a state whose names hold what `holds` says."""

    def __init__(
        self, context: Context, mechanic: Mechanic, inputs: Names, holds: Mapping[str, Held]
    ) -> None:
        assert mechanic.repetition
        self.context, self.mechanic, self.holds = context, mechanic, holds
        self.rule: Repetition = mechanic.repetition
        self.start = _start(context, self.rule.start, inputs)
        self.nodes = {
            key: State((), None, key, kind=kind)
            for name, held in holds.items()
            for key, kind in held.variables(name).items()
        }
        self.state = {
            name: held.meaning(context, name, self.nodes, self._use(name))
            for name, held in holds.items()
        }
        self.counts_rounds = len(mechanic.state) > len(holds)
        self.counter = State((), None, _COUNTER)
        counted = {ROUNDS: self.counter} if self.counts_rounds else {}
        state = Scope(inputs, values=self.state | counted)
        results = list(self.rule.next.values())
        self.steps: Names = Scope(
            state, _formulas(self.rule.steps), results=results, labels=mechanic.labels
        )
        self.next = self.state | {
            name: to_hold(context.meaning(formula, self.steps), formula)
            for name, formula in self.rule.next.items()
        }
        self.until = context.condition(self.rule.until, state)

    def widened(self) -> dict[str, Held]:
        return {
            name: held.widened(name, self.start[name], self.next[name], self._use(name))
            for name, held in self.holds.items()
        }

    def values(self) -> Iterator[Value]:
        """Values that between them depend on every die in the round."""
        for name in self.holds:
            for meaning in (self.start[name], self.next[name]):
                yield as_value(meaning, self._use(name))
        yield from (self.until, *(step.value for step in self._shown_steps()))

    def _use(self, name: str) -> Formula:
        return self.rule.next.get(name, self.rule.start[name].formula)

    def rounds(self) -> Rounds:
        variables: dict[str, Variable] = {}
        for name, held in self.holds.items():
            first = held.values(name, self.start[name], self.rule.start[name].formula)
            following = held.values(name, self.next[name], self._use(name))
            variables |= {
                key: Variable(self.nodes[key], first[key], following[key]) for key in first
            }
        steps = tuple(self._shown_steps())
        used = [self.until, *(each.next for each in variables.values()), *(s.value for s in steps)]
        if self.counts_rounds:
            count = State((), None, ROUNDS)
            variables[ROUNDS] = Variable(count, 0, apply("+", count, 1))
            variables[_COUNTER] = Variable(self.counter, 0, _next_count(self.counter, used))
        state, until = tuple(self._shown_state(variables)), self.rule.until.at.text
        return Rounds(self.mechanic.name, (), variables, self.until, until, steps, state)

    def _shown_state(self, variables: Mapping[str, Variable]) -> Iterator[Shown]:
        """A pool is shown as its total, unless the rounds look at its dice or gather them."""
        looked_at = nodes_under(self.until, *(each.next for each in variables.values()))
        for name, step in self.rule.start.items():
            if not step.hidden:
                key, held = name, self.state[name]
                is_total = isinstance(held, HeldPool) and not _has_dice_read(held, looked_at)
                if is_total or isinstance(held, HeldCards):
                    key = whole_of(name)
                yield Shown(name, self.mechanic.labels[name], self.nodes[key])

    def _shown_steps(self) -> Iterator[Shown]:
        """The steps that a roll shows for each round."""
        formulas = [*self.rule.next.values(), *self.steps.formulas.values()]
        used = {name for formula in formulas for name in formula.names}
        for name, step in self.rule.steps.items():
            if not step.hidden:
                try:
                    meaning = self.steps.get(name, step.formula, self.context.meaning)
                    options = list(options_of(meaning, step.formula))
                except Mistake:
                    if name in used:  # whatever uses it must have avoided the mistake with an "if"
                        continue
                    raise
                is_one_value = all(isinstance(each, Value | Pool) for each in options)
                if is_one_value and (
                    name not in used or not any(map(_is_made_from_pools, options))
                ):
                    value = as_value(meaning, step.formula)
                    yield Shown(name, self.mechanic.labels[name], value, is_extra=name not in used)


def _formulas(steps: Mapping[str, Step]) -> dict[str, Formula]:
    return {name: step.formula for name, step in steps.items()}


def _is_made_from_pools(meaning: Meaning) -> bool:
    """Whether it is a pool such as `keep(p >= 5)`, whose dice a roll shows in place of its sum."""
    return isinstance(meaning, Pool) and any(term.shape.pools for term in meaning.terms)


def _labels(pool: Term) -> dict[Number, str]:
    """What the faces of a pool stand for, if they are cards."""
    labels: dict[Number, str] = {}
    for term in nodes_under(pool):
        match term:
            case Listed(labels=own) | Term(shape=Repeat(labels=own) | Each(labels=own)):
                labels |= own
            case Term(shape=Deal() as deal):
                labels |= zip(deal.faces, deal.labels, strict=False)
    return labels


def _has_dice_read(pool: HeldPool, nodes: Sequence[Node]) -> bool:
    """Whether any of `nodes` does more with the pool's dice than to keep them as they are."""
    return any(
        pool.terms[0] in nodes_used_by(node)
        and not (isinstance(node, Read) and node.feature == "faces" and node.terms == pool.terms)
        for node in nodes
    )


def _next_count(counter: State, values: Sequence[Value]) -> Value:
    """The counter's next value.

    If it is only ever compared with fixed numbers, it stops just past them, so its states are few.
    """
    users = [node for node in nodes_under(*values) if counter in node.inputs]
    others = [each for node in users for each in node.inputs if each is not counter]
    numbers = [each for each in others if isinstance(each, int | Fraction)]
    is_compared = all(isinstance(node, Apply) and node.operation in COMPARISONS for node in users)
    following = apply("+", counter, 1)
    if is_compared and len(numbers) == len(others) and counter not in values:
        return apply("min", following, floor(max([0, *numbers])) + 1)
    return following


def _shared(values: Sequence[Value], others: set[Node]) -> list[Node]:
    """The topmost nodes under `values` that are also among `others`, or are parts of one."""
    found: dict[Node, None] = {}
    pending = [value for value in values if isinstance(value, Node)]
    seen = set(pending)
    for node in pending:  # which grows meanwhile
        is_shared = node in others or (isinstance(node, Part) and node.inputs[0] in others)
        if is_shared and not isinstance(node, Fail):
            found[node] = None
        else:
            pending += [source for source in nodes_used_by(node) if source not in seen]
            seen.update(nodes_used_by(node))
    return list(found)
