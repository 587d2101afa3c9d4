"""The functions that look at a pool's dice one by one."""

from __future__ import annotations

from fractions import Fraction

from ...dice.graph import Apply, Choose, Node, Read, Value
from ...syntax.tree import Call, DiceTerm, Formula, Literal
from ..context import Context, Names
from ..inputs import ends_of
from ..meanings import Either, Meaning, Pool
from ..mechanics import result_of
from ..pools import as_one_pool, read_pool
from .function import ANY_NUMBER, Function


def pool_function(
    name: str, example: str, help: str, wording: str, default_n: int | None = None
) -> Function:
    """A function that reads the feature of this name, from `dice.pools.features`, off one pool.

    With a `default_n`, it takes a number after the pool, which the feature is given.
    """

    def run(context: Context, call: Call, names: Names) -> Meaning:
        dice, *rest = (*call.arguments, *call.keywords.values())
        settings = [context.value(each, names) for each in rest]
        if default_n is not None and not settings:
            settings = [default_n]
        pool = context.meaning(dice, names)
        may_be_slip = len(call.arguments) == 2 and name in ("highest", "lowest")
        if may_be_slip and _are_two_rolls(dice, result_of(pool, call), settings[0]):
            first, second = dice.at.text, rest[0].at.text
            whole = "max" if name == "highest" else "min"
            context.warn(
                call,
                f'In "{call.at.text}", "{second}" is how many dice to take. For the {name} of the '
                f'two, write "{whole}({first}, {second})", or for that of all their dice, '
                f'"{name}(pool({first}, {second}))". If it is a number of dice, write '
                f'"n={second}".',
            )
        return read_pool(pool, name, settings, call)

    if default_n is None:
        return Function(name, example, help, run, wording=wording)
    return Function(name, example, help, run, most=2, last_name="n", wording=wording)


def _are_two_rolls(dice: Formula, pool: Meaning, number: Value) -> bool:
    """Whether a pool and its number look more like two things to compare: `highest(d6, d8)`."""
    match dice:
        case DiceTerm(count=Literal(value=1), modifiers=()):
            return number != 1
    if isinstance(pool, Pool) and isinstance(number, Node):
        # A rolled number of dice to take makes sense only if the pool has that many.
        counts = [term.inputs[0] for term in pool.terms]
        size, most = sum(each for each in counts if type(each) is int), ends_of(number)[1]
        is_fixed = all(type(each) is int for each in counts)
        return is_fixed and (size == 1 or (type(most) is int and most > size))
    return isinstance(number, Node) or isinstance(pool, int | Fraction)


def _pool(context: Context, call: Call, names: Names) -> Meaning:
    return as_one_pool([context.meaning(each, names) for each in call.arguments], call)


def _dice_in(context: Context, call: Call, names: Names) -> Meaning:
    """`dice_in(d8 + d6)`: the dice of a sum, as one pool."""
    return _as_dice(context.meaning(call.arguments[0], names), call)


def _as_dice(roll: Meaning, call: Call) -> Meaning:
    if isinstance(roll, Choose):
        roll = Either(*roll.inputs)
    if isinstance(roll, Either):
        return Either(roll.condition, _as_dice(roll.then, call), _as_dice(roll.otherwise, call))
    return as_one_pool(_added_pools(roll) or [roll], call)


def _added_pools(roll: Meaning) -> list[Meaning]:
    """Empty unless `roll` is a sum of dice and of nothing else."""
    if isinstance(roll, Read) and roll.feature == "sum":
        return [Pool(roll.terms)]
    if isinstance(roll, Apply) and roll.operation == "+":
        parts = list(map(_added_pools, roll.inputs))
        return [pool for part in parts for pool in part] if all(parts) else []
    return []


FUNCTIONS: tuple[Function, ...] = (
    Function("pool", "pool(d8, 2d6)", "one pool of mixed dice", _pool, most=ANY_NUMBER),
    Function("dice_in", "dice_in(d8 + d6)", "the dice of a sum, as a pool", _dice_in),
    pool_function("median", "median(3d20)", "the middle die", "take the middle one"),
    pool_function(
        "highest", "highest(4d6, 3)", "the sum of the highest dice", "take the highest {}", 1
    ),
    pool_function(
        "lowest", "lowest(4d6, 3)", "the sum of the lowest dice", "take the lowest {}", 1
    ),
    pool_function(
        "nth_highest",
        "nth_highest(4d6, 2)",
        "one die, counted from the top",
        "take die {} from the top",
        1,
    ),
    pool_function(
        "nth_lowest",
        "nth_lowest(4d6, 2)",
        "one die, counted from the bottom",
        "take die {} from the bottom",
        1,
    ),
    pool_function(
        "largest_set", "largest_set(5d6)", "the most dice that match", "count the most that match"
    ),
    pool_function(
        "longest_run", "longest_run(5d6)", "the most dice in sequence", "count the longest run"
    ),
)
