"""Single values for a page, a title or a label, as the book shows them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from ..cache.codec import digest
from ..dice.budget import TooMuchWork, portion
from ..dice.graph import Join, Node, Value
from ..dice.questions import unrolling
from ..dice.tables.means import with_table_means
from ..dice.tables.sifting import compare
from ..dice.tables.source import as_table_call
from ..dice.tails import Depth
from ..formula.dependencies import FieldsDeclared
from ..formula.individuals import Individual, NoEntry, NoOdds
from ..model.field_types import ENTRY, LIST
from ..model.game import Show
from ..problems import ProblemError
from ..syntax.tree import Attribute, Formula, Label
from .cells import NO_NUMBER, Cell, cell
from .engine import Engine, Fixed, Given, is_chance
from .facts import essence

Exact = int | Fraction | str

_PERCENT_FOR_A_SLOT = 3
_PLAIN = (bool, int, Fraction, str)

_Answer = TypeVar("_Answer")


def try_odds(value: Value) -> None:
    """Raise the mistakes that show only in a roll's odds, with as little work as will do."""
    if isinstance(value, Node):
        distribution_at, _ = unrolling(value)
        distribution_at(Depth(1, 0))


def try_slots(texts: Iterable[Value]) -> None:
    """Raise the mistakes in the slots of rolled texts that show only in their odds.

    One is a rolled key that has no row. A plain call of a table is skipped, since that table is
    tried by itself, and so is a slot that would be much work.
    """
    for value in texts:
        call = as_table_call(value)
        if isinstance(value, Join):
            try_slots(value.inputs)
        elif isinstance(value, Node) and (call is None or call.draw.inputs):
            simplest = compare("==", value, "") if value.kind == "text" else with_table_means(value)
            with suppress(TooMuchWork, RecursionError, NoOdds), portion(_PERCENT_FOR_A_SLOT):
                try_odds(simplest)


def answer_or_dash(engine: Engine, formula: Formula, names: Given | None = None) -> Fixed:
    """The formula's value, or a dash if it needs a field that gives no odds."""
    try:
        if (listed := _names_in(engine, formula, names)) is not None:
            return listed or NO_NUMBER
        return engine.answer(formula, names)
    except NoOdds:
        return NO_NUMBER  # reading has warned of it


def _names_in(engine: Engine, formula: Formula, names: Given | None) -> str | None:
    """If the formula is a field of links, items or several choices: their names."""
    if not isinstance(formula, Attribute):
        return None
    engine.rests_on([FieldsDeclared()])
    fields = (each.fields.get(formula.name) for each in engine.game.collections.values())
    if not any(field and (field.many or field.type in (ENTRY, LIST)) for field in fields):
        return None
    meaning = engine.meaning(formula, names)
    if isinstance(meaning, NoEntry):
        return ""
    items = meaning if isinstance(meaning, tuple) else (meaning,)
    texts = [each.name if isinstance(each, Individual) else each for each in items]
    return ", ".join(map(str, texts)) if all(isinstance(each, str) for each in texts) else None


def shown(
    engine: Engine,
    formula: Formula,
    names: Given | None = None,
    show: Show | None = None,
    digits: int | None = None,
) -> Cell:
    """A formula's value as a cell. A bare `chance(…)` is a percentage, unless `show` is given."""
    show = show or ("percent" if is_chance(formula) else None)

    def compute() -> Cell:
        return cell(answer_or_dash(engine, formula, names), show, digits, engine.words)

    return _kept(engine, formula, names or {}, (show, digits), Cell, compute)


def exact_value(engine: Engine, formula: Formula, names: Given | None = None) -> Exact | None:
    """A formula's value. None if it is known only within bounds."""

    def compute() -> tuple[Exact, ...]:
        answer = engine.answer(formula, names)
        return (answer,) if isinstance(answer, Exact) else ()

    return next(iter(_kept(engine, formula, names or {}, "exact", tuple, compute)), None)


def truth(engine: Engine, formula: Formula, names: Given | None = None) -> bool | None:
    """Whether a condition holds. None if the formula is no condition."""
    value = exact_value(engine, formula, names)
    return value if isinstance(value, bool) else None


def _kept(
    engine: Engine,
    formula: Formula,
    names: Given,
    style: Hashable,
    kind: type[_Answer],
    compute: Callable[[], _Answer],
) -> _Answer:
    """What `compute` gives, kept for later runs unless `names` has more than plain values.

    `style` is whatever else the answer depends on, and `kind` is its type.
    """
    if engine.shared.is_computing or not all(type(each) in _PLAIN for each in names.values()):
        return compute()
    engine.check({formula: names})
    return engine.shared.to(digest(essence(formula), names, style), kind).get(None, compute)


def filled_in(engine: Engine, label: Label, names: Given | None = None) -> str:
    """A label's text, with the value of each formula in it."""
    texts = (part if isinstance(part, str) else shown(engine, part, names).text for part in label)
    return "".join(texts)


def loosely_filled_in(engine: Engine, label: Label, names: Given | None = None) -> str:
    """As `filled_in`, but a formula that has no value is left as typed, with a warning."""

    def text_of(formula: Formula) -> str:
        try:
            return shown(engine, formula, names).text
        except TooMuchWork:
            raise
        except ProblemError as error:
            source, _, start, end = formula.at
            typed = source[source.rindex("{", 0, start) : source.index("}", end) + 1]
            engine.evaluator.warn(
                formula, f'"{typed}" is left as it is. {error.problems[0].message}'
            )
            return typed

    return "".join(part if isinstance(part, str) else text_of(part) for part in label)
