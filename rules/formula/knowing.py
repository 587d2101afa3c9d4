"""Questions that are asked after a roll: `chance(d6 > have, knowing=have)`.

A question counts every way that its dice can fall, even those of a roll that its mechanic has
already made. With `knowing`, it is answered once for each result of that roll, and is then itself
a roll: whichever of those answers the result picks.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import cast

from ..dice.bounds import Bounds
from ..dice.budget import TooMuchWork, blame, paced
from ..dice.derived.makings import Deal
from ..dice.flat_graph import FlatGraph
from ..dice.graph import (
    LOOSE,
    Choose,
    Draw,
    Fail,
    LimitedInput,
    Listed,
    Node,
    Part,
    Read,
    Shape,
    State,
    Value,
    apply,
    choose,
    nodes_under,
    nodes_used_by,
)
from ..dice.plan import JointPlan
from ..dice.questions import average, average_knowing
from ..dice.tails import Depth
from ..problems import Mistake, Problem
from ..syntax.tree import Call, Formula, Name, items_or_self
from .meanings import Either, Meaning, Pool, as_value
from .mechanics import result_of
from .pools import no_faces

MOST_CASES = 2000
MOST_DICE = 20  # that are known one by one

_REACHES = (1, 40, 200)  # how far exploding dice are unrolled, on each try

_Way = tuple[Value, ...]
"""A result of each known roll."""

_Case = tuple[_Way, Value]
"""A way that the known rolls can fall, and the answer for it."""


def check_knowing(question: Call) -> Problem | None:
    """Refuse text, a number or new dice after `knowing=`, which would tell the question nothing."""
    if known := question.keywords.get("knowing"):
        for each in items_or_self(known):
            if not any(isinstance(node, Name) for node in each.walk()):
                return Problem(
                    'Give "knowing=" the name of a roll, with no quotes, as in '
                    '"chance(d6 > have, knowing=have) where have = d6".',
                    each.at.place,
                )
    return None


def known_rolls(known: Meaning, asked: Sequence[Node], use: Formula) -> list[Node]:
    """The rolls whose results a question needs, to know `known`. `asked` are its own nodes."""
    values = dict.fromkeys(_known_values(known, asked, use))
    return [each for each in values if isinstance(each, Node)]


def answer_knowing(
    value: Value, given: Value, rolls: Sequence[Node], bits: int, use: Formula
) -> Value:
    """The average of `value` when `given` holds, for each way that the known `rolls` can fall.

    A way that has no answer is a mistake only if a roll can reach it. The ways cannot be listed
    ahead if they depend on a round's state or on a roller's inputs. Each is then answered when it
    is met.
    """
    nodes = nodes_under(value, given, *rolls)
    if states := [node for node in nodes if isinstance(node, State | LimitedInput)]:
        from ..dice.rounds.questions import ANSWER, RoundQuestion  # few games need it

        question = RoundQuestion(value, given, states, rolls, bits)
        return Part((Draw((*states, *rolls), use.at, question),), use.at, ANSWER)
    if not rolls:
        return average(value, bits, given)
    cases: list[_Case] = []
    for way in paced(_ways(rolls, use)):
        try:
            known = dict(zip(rolls, way, strict=True))
            cases.append((way, average_knowing(value, bits, given, known)))
        except TooMuchWork:
            raise
        except Mistake as mistake:
            cases.append((way, Fail((), None, blame(mistake, use.at))))
    return _pick(*_by_numbers(rolls, cases, use), 0, use)


def _ways(rolls: Sequence[Node], use: Formula) -> list[_Way]:
    """Every way that the rolls can fall. A pool's result is the tuple of its faces."""
    graph = FlatGraph(rolls)
    for reach in _REACHES:
        found = JointPlan(graph, Depth(reach, 0)).distribution().weights
        if len(found) > MOST_CASES:
            raise use.at.mistake(
                f"This can fall in over {MOST_CASES:,} ways. Know only the part that matters, "
                'as in "knowing=highest(dice)".'
            )
        ways = [tuple(map(_unless_failed, way)) for way in found]
        if not any(map(_is_open, ways)):
            return ways
    raise use.at.mistake(
        f'"{use.at.text}" has no end. Give it one, as in "min(d6!, 30)", and know that.'
    )


def _unless_failed(result: object) -> Value:
    if isinstance(result, Mistake):
        raise result
    return cast("Value", result)


def _is_open(result: object) -> bool:
    return any(map(_is_open, result)) if isinstance(result, tuple) else isinstance(result, Bounds)


def _known_values(known: Meaning, asked: Sequence[Node], use: Formula) -> Iterator[Value]:
    """The values that tell the question all of `known`."""
    match known := result_of(known, use):
        case tuple():
            for each in known:
                yield from _known_values(each, asked, use)
        case Pool() if _has_several_dice(known, use):
            yield from _known_dice(known, asked, use)
        case Either(condition, then, otherwise) if _has_several_dice(known, use):
            yield condition
            for each in _known_values(then, asked, use):
                yield _when(condition, each, use)
            for each in _known_values(otherwise, asked, use):
                yield _when(apply("not", condition), each, use)
        case _:
            yield as_value(known, use)


def _has_several_dice(meaning: Meaning, use: Formula) -> bool:
    match result_of(meaning, use):
        case Pool(terms=[term], fixed_size=1):
            return isinstance(term.shape, Shape) and bool(term.shape.modifiers)
        case Pool(terms):
            return len(terms) > 1 or terms[0].shape != LOOSE
        case Either(_, then, otherwise):
            return _has_several_dice(then, use) or _has_several_dice(otherwise, use)
    return False


def _known_dice(pool: Pool, asked: Sequence[Node], use: Formula) -> list[Value]:
    """The values that tell a question each die of `pool`.

    In general those are its faces. But if the question only reads fixed features off these dice
    alone, such as their highest, those reads are enough, and they fall in far fewer ways.
    """
    terms = set(pool.terms)
    counts = [term.inputs[0] for term in pool.terms]
    users = [each for each in asked if not terms.isdisjoint(nodes_used_by(each))]
    settings = [each for user in users for each in user.inputs]
    settings += [each for term in terms for each in term.inputs[1:]]
    is_thrown = all(isinstance(term.shape, Shape | Deal) for term in terms)
    is_alone = all(isinstance(each, Read) and terms.issuperset(each.terms) for each in users)
    if is_thrown and is_alone and not any(isinstance(each, Node) for each in settings):
        return [*counts, *users]
    if (pool.fixed_size or 0) > MOST_DICE:
        raise use.at.mistake(
            f"Only up to {MOST_DICE} dice can be known one by one. "
            'Know the part that matters, as in "knowing=highest(dice)".'
        )
    return [Read((), use.at, pool.terms, "faces")]


def _when(condition: Value, known: Value, use: Formula) -> Value:
    """`known` if the condition holds, and otherwise nothing: 0, or no faces."""
    inner = known
    while isinstance(inner, Choose):
        inner = inner.inputs[1]
    nothing: Value = 0
    if isinstance(inner, Read) and inner.feature == "faces":
        nothing = no_faces(use)
    return choose(condition, known, nothing, use.at)


def _by_numbers(
    rolls: Sequence[Node], cases: Sequence[_Case], use: Formula
) -> tuple[list[Node], list[_Case]]:
    """The keys to pick a case by, and the cases sorted by those keys.

    Faces cannot be compared, so a pool becomes numbers: its size, then the sum of its best 1, 2, 3…
    """
    keys: list[Node] = []
    ways: list[list[Value]] = [[] for _ in cases]
    for roll, results in zip(rolls, zip(*(way for way, _ in cases), strict=True), strict=True):
        if isinstance(results[0], tuple):
            terms, ranks = (Listed((roll,), None, Shape()),), range(1, max(map(len, results)) + 1)
            keys += [Read((), use.at, terms, "size")]
            keys += [Read((rank,), use.at, terms, "highest") for rank in ranks]
            for way, faces in zip(ways, results, strict=True):
                way += [len(faces), *(sum(faces[:rank]) for rank in ranks)]
        else:
            keys.append(roll)
            for way, result in zip(ways, results, strict=True):
                way.append(result)
    numbered = [(tuple(way), answer) for way, (_, answer) in zip(ways, cases, strict=True)]
    return keys, sorted(numbered, key=lambda case: [(isinstance(x, str), x) for x in case[0]])


def _pick(rolls: Sequence[Node], cases: Sequence[_Case], at: int, use: Formula) -> Value:
    """The answer for the case that comes up, found by halving. Rolls before `at` are settled."""
    if all(answer == cases[0][1] for _, answer in cases):
        return cases[0][1]
    groups = [list(alike) for _, alike in groupby(cases, key=lambda case: case[0][at])]
    if len(groups) == 1:
        return _pick(rolls, cases, at + 1, use)
    halves = groups[: len(groups) // 2], groups[len(groups) // 2 :]
    results = [group[0][0][at] for group in halves[0]]
    if rolls[at].kind == "text":
        is_first = apply("among", rolls[at], *results, origin=use.at)
    else:
        is_first = apply("<=", rolls[at], results[-1], origin=use.at)
    first, second = (_pick(rolls, [c for group in half for c in group], at, use) for half in halves)
    return choose(is_first, first, second, use.at)
