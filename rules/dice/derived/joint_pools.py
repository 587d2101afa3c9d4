"""The odds of a group of reads, once all that its pools need is known.

Each term is first a `Piece`, which has no values, and then a `Made`, which has them. `remade_pools`
and `made_pools` then choose how to read them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeAlias, TypeVar, cast

from ...problems import Mistake
from ..bounds import UNKNOWN, Bounds, Number
from ..budget import Origin, TooMuchWork, blame
from ..distribution import Distribution, as_amounts, certain
from ..graph import LOOSE, Shape
from ..operations import Amount, Outcome
from ..pools.cuts import NO_MEDIAN, Cut
from ..pools.feature_base import Measurement
from ..pools.features import Contains, feature_named
from ..pools.stages import FaceTest
from ..pools.terms import Dice
from ..tails import Depth, sum_of_many
from .group_actions import Piece, PieceRead, RollGroup
from .made_pools import Cards, Made, Selection
from .makings import Deal, Derived, Each, Repeat, checked_count
from .remade_features import RollBody, Turns
from .remade_pools import AnyReading, Remade, read_any

_ANY_DICE = Contains(comparison="!=", targets=("",))  # no die is text

_Results = Distribution[tuple[Measurement | Mistake, ...]]
_Found = TypeVar("_Found")
_Failure: TypeAlias = Mistake | Bounds
"""Why a term or a read has no dice: its values are wrong, or are not known exactly."""


def read_together(
    action: RollGroup, inputs: Sequence[object], depth: Depth, roll_body: RollBody
) -> _Results:
    """The distribution of the tuple that `action` gives."""
    found = _of_every_roll(action, inputs, depth, roll_body)
    if not action.observed:
        return found
    seen = _comparable(inputs[-len(action.observed) :])
    agreeing = found.given(lambda each: _comparable([each[at] for at in action.observed]) == seen)
    is_exact = not any(
        isinstance(each[at], Bounds) for each in found.weights for at in action.observed
    )
    return agreeing if is_exact and agreeing.total else certain((UNKNOWN,) * len(action.reads))


def _of_every_roll(
    action: RollGroup, inputs: Sequence[object], depth: Depth, roll_body: RollBody
) -> _Results:
    """As `read_together`, before the rolls that disagree with what is observed are dropped."""
    if (summed := _sum_of_endless_rolls(action, inputs, roll_body)) is not None:
        return certain((summed,))
    values = iter(inputs)
    made: list[Made | Remade | _Failure] = []
    for piece, origin in zip(action.pieces, action.origins, strict=True):
        own = [next(values) for _ in range(piece.needs)]
        pools = [[made[at] for at in pool] for pool in piece.pools]
        made.append(_attempt(partial(_made, piece, pools, own, roll_body), origin))
    reads = [_read(read, made, values) for read in action.reads]
    sound = [read for read in reads if isinstance(read, tuple)]
    # The median of no dice comes out as 0, so it is read with whether there are any.
    medians = [read for read in sound if Cut("median") in read[0].cuts and _may_be_empty(read[1])]
    asked = [*sound, *((_ANY_DICE, pool) for _, pool in medians)]
    found = read_any(asked, depth) if asked else certain(())
    if len(sound) == len(reads) and not medians:
        return found
    no_median = Mistake(NO_MEDIAN)

    def with_failures(values: tuple[Measurement, ...]) -> tuple[Measurement | Mistake, ...]:
        each, have_dice = iter(values), iter(values[len(sound) :])
        results: list[Measurement | Mistake] = []
        for read in reads:
            result = next(each) if isinstance(read, tuple) else read
            results.append(no_median if read in medians and not next(have_dice) else result)
        return tuple(results)

    return found.map(with_failures)


def _sum_of_endless_rolls(
    action: RollGroup, inputs: Sequence[object], roll_body: RollBody
) -> Bounds | None:
    """Bounds on the tail of `(d6!) of 3d6`, if that is all that this is."""
    shape, count = action.pieces[0].shape, inputs[0]
    is_sum = action.reads == (PieceRead((0,), "sum", 0),) and len(inputs) == 1
    if is_sum and isinstance(shape, Repeat) and isinstance(count, Bounds):
        return sum_of_many(count, as_amounts(roll_body(shape.body, {})).hull())
    return None


def _comparable(values: Sequence[object]) -> list[object]:
    """`values` with None for each mistake, so that any two mistakes are equal."""
    return [None if isinstance(value, Mistake) else value for value in values]


def _may_be_empty(pool: tuple[Made, ...] | Remade) -> bool:
    thrown = [] if isinstance(pool, Remade) else [each.what for each in pool]
    return not any(isinstance(dice, Dice) and dice.number and not dice.modifiers for dice in thrown)


def _attempt(make: Callable[[], _Found], origin: Origin | None) -> _Found | Mistake:
    """What `make` gives, or else its mistake, which may be in a branch that is never taken."""
    try:
        return make()
    except TooMuchWork:
        raise
    except Mistake as mistake:
        return blame(mistake, origin)


def _failure(values: Sequence[object]) -> _Failure | None:
    """The first of `values` that is a mistake, or `UNKNOWN` if that one is inexact. Else None."""
    for value in values:
        if isinstance(value, Mistake | Bounds):
            return value if isinstance(value, Mistake) else UNKNOWN
    return None


def _made(
    piece: Piece,
    pools: Sequence[Sequence[Made | Remade | _Failure]],
    values: Sequence[object],
    roll_body: RollBody,
) -> Made | Remade | _Failure:
    """A piece's dice, given the `pools` that it is made from and the `values` that it needs."""
    shape = piece.shape
    if shape == LOOSE and isinstance(total := values[1], Distribution):
        return Made(Dice(1, (), die=total))
    if shape == LOOSE and isinstance(total := values[1], Bounds) and values[0] == 1:
        return Made(Dice(1, (total,)))
    # A body may steer round a shared value that is wrong, and can work with bounds.
    needed = () if isinstance(shape, Each) else values[:1] if isinstance(shape, Repeat) else values
    if failure := _failure([*(each for pool in pools for each in pool), *needed]):
        return failure
    ours, theirs, *_ = [*(tuple(cast("list[Made]", pool)) for pool in pools), (), ()]
    match shape:
        case Shape():
            return Made(shape.dice(iter(cast("Sequence[Outcome]", values))))
        case Deal():
            drawn = shape.checked(cast(Number, values[0]))
            deck = tuple(zip(shape.faces, shape.copies, strict=True))
            if shape.puts_back:
                return Made(Dice(drawn, (), die=Distribution(dict(deck), sum(shape.copies))))
            return Made(Cards(deck, drawn))
        case Repeat(body=body):
            if not (count := checked_count(cast(Number, values[0]))):
                return Made(Dice(0, (0,)))
            die = roll_body(body, dict(zip(body.shared, values[1:], strict=True)))
            return Made(Dice(count, (), die=as_amounts(die)))
        case Each():
            shared = dict(zip(shape.shared, values, strict=True))
            return Remade(ours, Turns(shape, shared, roll_body))
        case Derived(operation="sets"):
            return Remade(ours)
        case Derived():
            targets = tuple(cast("Sequence[Outcome]", values))
            test = FaceTest(shape.comparison, targets, shape.is_negated)
            return Made(Selection(shape.operation, test), ours, theirs)
    faces = cast("tuple[Amount, ...]", values[0])
    return _failure(faces) or Made(
        Cards(tuple(Counter(cast("tuple[Number]", faces)).items()), len(faces))
    )


def _read(
    read: PieceRead, made: Sequence[Made | Remade | _Failure], values: Iterator[object]
) -> AnyReading | _Failure:
    """A read's feature and its pool. Its settings are taken from the front of `values`."""
    settings = [next(values) for _ in range(read.settings)]
    pool = [made[at] for at in read.pieces]
    if failure := _failure([*pool, *settings]):
        return failure
    named = partial(feature_named, read.feature, *cast("list[Outcome]", settings))
    if isinstance(feature := _attempt(named, None), Mistake):
        return feature
    return feature, pool[0] if isinstance(pool[0], Remade) else tuple(cast("list[Made]", pool))
