"""The engine, through which every question about a game goes.

It checks each formula before evaluating it, and it owns the budget, the cache and the record of
what each answer rests on. The other modules of `ask` put their questions to it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import TypeVar

from ..cache.store import Store
from ..dice.bounds import Bounds, Number
from ..dice.budget import Budget as Budget
from ..dice.budget import blame
from ..dice.cache import Cache
from ..dice.graph import Node, Value
from ..dice.questions import PRECISIONS, is_settled
from ..formula.check import Checker
from ..formula.dependencies import Dependency, NameUsed, Recorder
from ..formula.evaluate import Evaluator
from ..formula.individuals import Individual
from ..formula.meanings import Meaning
from ..formula.resolve import Resolver
from ..formula.scope import Scope
from ..model.collection import Collection, Entry
from ..model.game import Game
from ..model.keyed_table import KeyedTable
from ..problems import Mistake, Problem, ProblemError, in_order, raise_errors
from ..syntax import tree
from ..syntax.tree import Formula
from .cells import ENGLISH, cell
from .sharing import SharedAnswers

Given = Mapping[str, Meaning]
"""Names that a formula can see besides the game's, such as a table's row."""

Fixed = Number | Bounds | str
"""An answer with no roll left in it. A condition is a `bool`."""

_Answer = TypeVar("_Answer")


class Undecided(Mistake):
    """No depth of unrolling gives an exact answer, or bounds that are close enough."""


class Engine:
    """Answers questions about one game.

    It allows `budget` times the standard work, and writes its answers with the theme's `words`. It
    looks in `store` for answers that an earlier run kept.
    """

    def __init__(
        self,
        game: Game,
        budget: int = 1,
        words: Mapping[str, str] = ENGLISH,
        store: Store | None = None,
    ) -> None:
        self.game = game
        self.words = words
        self.budget = Budget(budget, entries=sum(map(len, game.collections.values())))
        self._cache = Cache()
        self._recorder = Recorder()
        self._checker = Checker(game, self._recorder)
        self._passed: set[tuple[Formula, frozenset[str]]] = set()
        self._evaluators = [
            Evaluator(self._checker, bits, self._recorder, lambda n: cell(n, words=words).text)
            for bits in PRECISIONS
        ]
        self.evaluator = self._evaluators[0]
        settings = (budget, words, game.settings.language)
        self.shared = SharedAnswers(
            game, self._recorded, self.budget, store or Store(None), settings
        )

    @cached_property
    def definition_problems(self) -> tuple[Problem, ...]:
        """What is wrong in the game's definitions, as far as shows without evaluating them."""
        return tuple(self._checker.definitions())

    @property
    def warnings(self) -> tuple[Problem, ...]:
        """The warnings about every formula that has been checked or evaluated so far."""
        return in_order(sorted(self._recorder.warnings, key=lambda warning: warning.message))

    def check(self, formulas: Mapping[Formula, Iterable[str]]) -> None:
        """Raise the problems of all these formulas, each of which can also see some names."""
        problems = []
        for formula, names in formulas.items():
            if (seen := (formula, frozenset(names))) not in self._passed:
                with self.budgeted(formula):
                    found = self._checker.formula(*seen)
                problems += found
                if not found:
                    self._passed.add(seen)
        if problems:
            raise ProblemError(problems)

    def check_definition(self, definition: Collection | KeyedTable) -> None:
        """Raise the problems in its fields or its roll, and in all that they use."""
        name = definition.name if isinstance(definition, Collection) else definition.id
        raise_errors(self._checker.definition(name, definition))

    def working_on(
        self, formula: Formula, names: Given | None = None
    ) -> AbstractContextManager[None]:
        """Check `formula`, which can also see `names`, and budget the work inside."""
        self.check({formula: names or ()})
        return self.budgeted(formula)

    @contextmanager
    def budgeted(self, formula: Formula) -> Iterator[None]:
        """Budget and cache the work inside, and blame `formula` for any mistake with no place."""
        try:
            with self._cache.in_use(), self.budget.question():
                yield
        except Mistake as mistake:
            raise blame(mistake, formula.at) from None
        except RecursionError:
            raise formula.at.mistake(
                "This goes too many steps deep, or round in a circle. Use sum(… for …) for a long "
                "chain, and see that no stat or mechanic needs itself."
            ) from None

    def without_warnings(self) -> AbstractContextManager[object]:
        """Drop the warnings from inside, while a formula is evaluated with open inputs.

        An open input might be dice, so it sets off warnings that the real inputs would not.
        """
        return self._recorder.without_warnings()

    def rests_on(self, dependencies: Iterable[Dependency]) -> None:
        """Record what the answer in hand has read of the game, other than through a formula."""
        self._recorder.found.update(dependencies)

    def _recorded(self, compute: Callable[[], _Answer]) -> tuple[_Answer, set[Dependency]]:
        """An answer, and all that it rests on.

        A roll table's graphs are made once, by the first question that needs them. So an answer
        that names a table also rests on all that was read in making it, and the tables under it.
        """
        answer, read = self._recorder.record(compute)
        specs, pending = self.evaluator.resolver.roll_tables, list(read)
        while pending:
            if type(used := pending.pop()) is NameUsed and (spec := specs.get(used.name)):
                for evaluator in self._evaluators:
                    pending += (more := evaluator.roll_tables[spec].rests_on - read)
                    read |= more
        return answer, read

    def inherit(self, earlier: Engine) -> None:
        """Use those of its answers about an earlier version of the game that still hold."""
        self.shared.kept.inherit(earlier.shared.kept)

    def subject(self, collection: Collection, entry: Entry) -> Individual:
        """An individual of the entry that a shared question is about."""
        return Individual(self.evaluator, collection, entry, is_subject=True)

    def meaning(self, formula: Formula, names: Given | None = None) -> Meaning:
        """What the formula stands for. That may be no value at all, but a creature or a fight."""
        with self.working_on(formula, names):
            return self.evaluator.meaning(formula, Scope(values=names))

    def value(self, formula: Formula, names: Given | None = None) -> Value:
        """The formula's value if it is fixed, to the full precision; or else its graph of rolls."""
        with self.working_on(formula, names):
            for evaluator in self._evaluators:
                value = evaluator.value(formula, Scope(values=names))
                if is_settled(value) and not (isinstance(value, Bounds) and value.is_condition):
                    return value
                if isinstance(value, Bounds) and value.is_estimate:
                    break
        raise Undecided(_why_undecided(self.game, formula, value), formula.at.place)

    def answer(self, formula: Formula, names: Given | None = None) -> Fixed:
        """The formula's value, which must be fixed."""
        value = self.value(formula, names)
        if isinstance(value, Node):
            text = formula.at.text if len(formula.at.text) <= 40 else "…"
            question = {"number": "average({})", "condition": "chance({})"}
            advice = question.get(value.kind, 'chance({} == "…")').format(text)
            raise formula.at.mistake(
                f"This is still a roll, and one fixed value is needed here. Ask for {advice}."
            )
        return value


def is_chance(formula: Formula) -> bool:
    """Whether a formula is a bare chance, which is shown as a percentage."""
    match formula:
        case tree.Where():
            return is_chance(formula.body)
        case tree.If():
            branches = (formula.then, formula.otherwise)
            return any(map(is_chance, branches)) and all(map(_could_be_chance, branches))
    return isinstance(formula, tree.Call) and formula.name == "chance"


def _could_be_chance(branch: Formula) -> bool:
    """A chance, or what stands in for one: text, 0, 1 or a percentage."""
    if isinstance(branch, tree.If):
        return _could_be_chance(branch.then) and _could_be_chance(branch.otherwise)
    if isinstance(branch, tree.Literal):
        return isinstance(branch.value, str) or 0 <= branch.value <= 1
    return is_chance(branch)


def _why_undecided(game: Game, formula: Formula, value: Value) -> str:
    """The likeliest reason that `value` has no close bounds, with advice."""
    called = {node.name for node in formula.walk() if isinstance(node, tree.Call | tree.Name)}
    repeats = any(game.mechanics[name].repetition for name in called & game.mechanics.keys())
    if repeats and not (isinstance(value, Bounds) and value.is_condition):
        return (
            "This can grow without limit as the rounds go on, and no close bounds could be proven. "
            'Give it a limit, as in "min(…, 100)" in "next" or "or rounds == 100" in "until".'
        )
    if any(isinstance(node, tree.Attribute) and node.name == "rounds" for node in formula.walk()):
        return 'A fight\'s rounds can only be averaged, on their own: "average(….rounds)".'
    if isinstance(value, Bounds) and value.is_condition:
        return (
            "This cannot be decided: its two sides are too close for their bounds to tell apart. "
            'Allow some room, as in "abs(a - b) < 0.01".'
        )
    if called & Resolver(game).roll_tables.keys():
        return (
            "This has no exact answer, and no close bounds could be proven. A table that rolls "
            'itself again can give any amount. Give it a limit, as in "min(…, 100)".'
        )
    return (
        "This has no exact answer, and no close bounds could be proven. "
        'Give the exploding dice a limit, as in "min(d6!, 60)".'
    )
