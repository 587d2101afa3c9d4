"""Formulas that are rolled many times: `12 of 3d6`, and a loop over the dice of a pool."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from ..dice.bounds import Number
from ..dice.budget import TooMuchWork, paced, spend
from ..dice.derived.makings import (
    SKIPPED,
    Body,
    Deal,
    Derived,
    Each,
    Repeat,
    checked_count,
    pools_of,
)
from ..dice.graph import (
    LOOSE,
    Fail,
    Listed,
    Node,
    Read,
    Shape,
    Term,
    Value,
    apply,
    kind_of,
    nodes_under,
)
from ..dice.rows import RowKeys
from ..problems import Mistake
from ..syntax.tree import Formula, Loop, Repeated
from .cards import Cards, dealt, with_codes, with_copies
from .context import Context, Names, deferred
from .individuals import NoOdds
from .meanings import Meaning, Pool, as_value
from .picks import picked
from .pool_sizes import most_of
from .scope import Scope
from .texts import as_read

_MOST_FACES = 1000  # for which a loop's body is worked out one by one
_FEATURES = {"max": "highest", "min": "lowest"}

_Faces = dict[Number, Meaning]


def repeated(context: Context, formula: Repeated, names: Names) -> Meaning:
    """`n of roll`, as a pool. If the results are not numbers or fixed words, it is a list."""
    count, faces = context.value(formula.count, names), _Faces()
    if kind_of(count) == "text":
        raise formula.count.at.mistake('A number must come before "of".')

    def roll() -> Value | None:
        return _as_die(as_read(context.meaning(formula.body, names), formula.body), faces, formula)

    spend(300)
    first = context.meaning(formula.body, names)
    if isinstance(first, tuple):  # a collection or a deck
        return dealt(context, with_copies(first), count, formula, puts_back=True)
    reading = as_read(first, formula.body)
    is_entry = isinstance(reading, str) and not isinstance(first, str)
    if is_entry or (result := _as_die(reading, faces, formula)) is None:
        return _list_of_rolls(context, formula, names, count)
    body = Body.of(result, roll() or 0)  # what two evaluations share is rolled outside the body
    term = Term((count, result), formula.at, Repeat((), body, _labels(faces)))
    return _pool_of(context, term, faces)


def _list_of_rolls(context: Context, formula: Repeated, names: Names, count: Value) -> Meaning:
    most = checked_count(count) if isinstance(count, Number) else most_of(count)
    if most is None:
        raise formula.count.at.mistake(
            'These rolls are not numbers, so there must be a limit to them, as in "min(…, 10)".'
        )
    rolls = tuple(context.meaning(formula.body, names) for _ in range(most))
    if isinstance(count, Number):
        return rolls
    spend(most * most)
    keys = RowKeys.of_numbers(range(most + 1))
    return picked(count, [rolls[:length] for length in range(most + 1)], formula, keys)


def _as_die(value: Value, faces: _Faces, use: Formula) -> Value | None:
    """`value` as a number that a die can show: a code for text, and 1 or 0 for a condition."""
    if kind_of(value) == "text":
        return with_codes(value, faces)
    return value if kind_of(value) == "number" else apply("+", value, 0, origin=use.at)


def _labels(faces: _Faces) -> dict[Number, str]:
    return {code: face for code, face in faces.items() if isinstance(face, str)}


def _pool_of(context: Context, term: Term, faces: _Faces) -> Pool:
    return Cards((term,), context=context, faces=faces) if faces else Pool((term,))


def loop_over(context: Context, loop: Loop, names: Names, pool: Pool) -> Meaning:
    """The loop makes a new die of each of the pool's, and then reads those."""
    function = loop.function
    if loop.by or (len(loop.axes) > 1 and function in ("min", "max", "pool")):
        extra = '"by="' if loop.by else 'second "for"'
        raise loop.at.mistake(f'"{function}" can take no {extra} when it goes through dice.')
    faces = _Faces()
    each = _each(pool, partial(_turn, context, loop, names, faces), loop)
    results = (body.result for body in each.bodies.values())
    shape = replace(each, labels=_labels(faces))
    term = Term((*pool.terms, *results), loop.at, shape, label=names.label_of(loop))
    made = _pool_of(context, term, faces)
    if function == "pool":
        return made
    if function in _FEATURES:
        return made.read(_FEATURES[function], [1], loop.at)
    if function in ("sum", "count"):
        return made.read("sum", (), loop.at)
    found = made.read("contains", [int(function == "any")], loop.at)
    return found if function == "any" else apply("not", found, origin=loop.at)


def _turn(context: Context, loop: Loop, names: Names, faces: _Faces, item: Meaning) -> Value:
    """The new die for one item. One that is left out is neutral, or is `SKIPPED`."""
    axis, *others = loop.axes
    function, scope = loop.function, Scope(names, values={axis.name: item})
    spend(70)

    def die() -> Value:
        if others:
            value = context.value(replace(loop, axes=tuple(others)), scope)
        elif function in ("count", "all", "any"):
            value = context.condition(loop.body, scope)
        elif function == "pool":
            value = as_read(context.meaning(loop.body, scope), loop.body)
        else:
            value = apply("+", context.value(loop.body, scope), 0, origin=loop.body.at)
        if (found := _as_die(value, faces, loop.body)) is None:
            raise loop.body.at.mistake("This text is put together by a roll, so it is no face.")
        return found

    try:
        counts = context.condition(axis.condition, scope) if axis.condition else True
    except NoOdds:
        counts = False
    left_out: Value = SKIPPED if function in ("min", "max", "pool") else int(function == "all")
    return as_value(context.choice(counts, die, lambda: left_out, loop), loop)


def _each(pool: Pool, turn: Callable[[Meaning], Value], use: Formula) -> Each:
    """How the loop makes each new die, where `turn` evaluates its body for one face.

    One graph serves every face, unless the body needs a fixed number, as `chance(d20 > x)` does.
    """
    pools = (len(pool.terms),)
    if isinstance(pool, Cards):
        return Each(pools, _bodies(pool.faces, turn, use))
    unknown = use.at.mistake(
        "This loop needs to know each face that its dice can show, and they have too many. "
        "Give it dice with fixed faces."
    )
    # The variable stands for any face, so it has no odds. Whatever asks for them meets `unknown`.
    face = Term((1, Fail((), None, unknown)), use.at, LOOSE)
    variable = Read((), use.at, (face,), "sum")
    faces = _possible_faces(pool.terms)
    try:
        result, twin = turn(variable), turn(variable)
        has_failed = any(isinstance(n, Fail) for n in nodes_under(result, stop=[variable]))
        if not has_failed or faces is None:
            return Each(pools, {None: Body.of(result, twin, variable)}, variable)
    except Mistake as mistake:
        if faces is None or isinstance(mistake, TooMuchWork):
            raise
    return Each(pools, _bodies({face: face for face in sorted(faces)}, turn, use))


def _bodies(
    faces: Mapping[Number, Meaning], turn: Callable[[Meaning], Value], use: Formula
) -> dict[Number | None, Body]:
    """A body for each face. A mistake in one counts only if that face can come up."""
    bodies: dict[Number | None, Body] = {}
    for code, face in paced(faces.items()):
        result = as_value(deferred(partial(turn, face)), use)
        is_rolled = isinstance(result, Node) and not isinstance(result, Fail)
        bodies[code] = Body.of(result, turn(face) if is_rolled else 0)
    failures = [body.result for body in bodies.values() if isinstance(body.result, Fail)]
    if failures and len(failures) == len(bodies):
        raise failures[0].mistake
    return bodies


def _possible_faces(terms: Iterable[Term]) -> set[Number] | None:
    """All the faces that these dice may show, if they are few and plain to see."""
    faces: set[Number] = set()
    for term in terms:
        own: Iterable[Number] | None = None
        match term.shape:
            case _ if isinstance(term, Listed):
                pass
            case Shape() as shape if not any(kind == "!!" for kind, _, _ in shape.modifiers):
                given = term.inputs[1 : 1 + max(1, shape.faces)]
                fixed = [each for each in given if isinstance(each, Number)]
                if len(fixed) == len(given):
                    own = (
                        fixed if shape.faces else range(1, min(int(fixed[0]), _MOST_FACES + 1) + 1)
                    )
            case Deal(faces=cards):
                own = cards
            case Derived(operation=operation) if operation != "sets":
                own = _possible_faces(pools_of(term)[0])
        if own is None:
            return None
        faces.update(own)
    return faces if len(faces) <= _MOST_FACES else None
