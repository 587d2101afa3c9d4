"""The part of the checker that goes through the nodes of one formula."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple

from ..model.collection import BUILT_IN_FIELDS, Collection
from ..model.fights import Fight
from ..model.game import Game
from ..model.keyed_table import KeyedTable
from ..model.mechanics import NO_OUTCOME, Mechanic
from ..problems import Mistake, Problem, suggest
from ..syntax import tree
from ..syntax.tree import Formula, items_or_self
from .arguments import argument_problem
from .dependencies import NameUsed, Recorder
from .fight_names import InFight
from .functions.function import Function
from .lookups import may_have_column, no_such_column
from .loops import LOOPS
from .resolve import Named, Resolver
from .scope import Scope
from .slips import dashed_range, slip_in
from .unknown_names import no_such_name


class _OutcomeOf(NamedTuple):
    """The `.outcome` of a mechanic."""

    mechanic: Mechanic


class _AllOf(NamedTuple):
    """The list of a collection's entries."""

    collection: Collection


Known = _AllOf | KeyedTable | Mechanic | Fight | InFight | Collection | _OutcomeOf | None
"""What a formula is known to stand for without evaluating it, by which to check a dot after it.

A table, a mechanic or a fight stands for a call of it, and a collection for one of its entries.
"""


class FormulaChecker(ABC):
    """Gathers a formula's problems. It leaves the game's definitions to a subclass."""

    def __init__(self, game: Game, recorder: Recorder) -> None:
        self.game = game
        self.resolver = Resolver(game)
        self._recorder = recorder
        self._found: list[Problem] = []
        self._checking: dict[Named | Fight, str] = {}  # each with its name, innermost last

    @abstractmethod
    def _definition(self, name: str, definition: Named | Fight, use: Formula | None) -> None:
        """Add the problems of something that the game defines, which `use` has named."""

    def _tell(self, formula: Formula, message: str) -> None:
        self._found.append(Problem(message, formula.at.place))

    def _linked(self, collection: Collection, name: str) -> Known:
        """The collection of the one entry that a field links to, if it does."""
        field = collection.fields.get(name)
        return self.game.collections.get(field.of) if field and not field.many else None

    def _scope(
        self,
        parent: Scope[Known] | None,
        formulas: Mapping[str, Formula],
        values: Mapping[str, Known],
    ) -> Scope[Known]:
        """A new scope, with each of its formulas checked whether or not it is used."""
        scope = Scope(parent, formulas, values)
        for name, formula in formulas.items():
            scope.get(name, formula, self._check)
        return scope

    def _check(self, formula: Formula, names: Scope[Known]) -> Known:
        if slip := slip_in(formula):
            self._recorder.warn(Problem(slip, formula.at.place, "warning"))
        match formula:
            case tree.Name():
                return self._name(formula, names)
            case tree.Literal():
                pass
            case tree.Operation():
                self._operation(formula, names)
            case tree.Call():
                return self._call(formula, names)
            case tree.Where():
                return self._check(formula.body, self._scope(names, formula.bindings, {}))
            case tree.Attribute():
                return self._attribute(formula, names)
            case tree.Loop():
                self._loop(formula, names)
            case tree.Text():
                for slot in formula.slots:
                    self._slot(slot, names)
            case tree.Unreadable():
                self._found.append(formula.problem)
            case _:
                for child in formula.children():
                    self._check(child, names)
        return None

    def _slot(self, slot: Formula, names: Scope[Known]) -> None:
        if advice := self.resolver.slot_advice(slot, names):
            self._tell(slot, advice)
        else:
            self._refuse_all_of(self._check(self.resolver.in_slot(slot, names), names), slot)

    def _name(self, formula: tree.Name, names: Scope[Known]) -> Known:
        found = self.resolver.name(formula.name, names)
        if not isinstance(found, Scope):
            self._recorder.found.add(NameUsed(formula.name))
        if found is None:
            inside = next(reversed(self._checking), None)
            fight = inside if isinstance(inside, Fight) else None
            self._tell(formula, no_such_name(formula, names, self.game, self.resolver, fight))
        elif isinstance(found, Scope):
            try:
                return found.get(formula.name, formula, self._check)
            except Mistake as mistake:
                self._found.append(mistake.problem)
        elif isinstance(found, Mechanic) or found is self.resolver.roll_tables.get(formula.name):
            return self._call(tree.Call(formula.at, formula.name, (), {}), names)
        else:
            self._definition(formula.name, found, formula)
            return _AllOf(found) if isinstance(found, Collection) else None
        return None

    def _call(self, call: tree.Call, names: Scope[Known]) -> Known:
        for argument in (*call.arguments, *call.keywords.values()):
            self._check(argument, names)
        self._recorder.found.add(NameUsed(call.name))
        if (called := self.resolver.called_by(call)) is None:
            advice = suggest(call.name, self.resolver.called)
            if call.name in LOOPS:
                advice = f' Write it as "{call.name}(… for n in 1..6)".'
            self._tell(call, f'There is no function or mechanic "{call.name}".{advice}')
            return None
        if problem := argument_problem(called, call):
            self._found.append(problem)
        if isinstance(called, Function):
            return None
        self._definition(call.name, called, call)
        return called

    def _attribute(self, formula: tree.Attribute, names: Scope[Known]) -> Known:
        owner, name = self._check(formula.owner, names), formula.name
        self._refuse_all_of(owner, formula.owner)
        if isinstance(owner, InFight):
            if owner.is_track(name):
                return None
            if fault := owner.no_such_track(name):
                self._tell(formula, fault)
                return None
            owner = owner.collection
        if isinstance(owner, Collection):
            if name not in owner.fields and name not in BUILT_IN_FIELDS:
                self._tell(formula, owner.no_such_field(name))
            return self._linked(owner, name)
        if isinstance(owner, KeyedTable) and not may_have_column(owner, name):
            self._tell(formula, no_such_column(owner, name))
        if isinstance(owner, Mechanic | Fight) and name not in owner.parts:
            self._tell(formula, owner.no_such_part(name))
        elif isinstance(owner, Mechanic) and name == "outcome":
            return _OutcomeOf(owner)
        return None

    def _refuse_all_of(self, known: Known, use: Formula) -> None:
        """Refuse a whole collection where one entry is needed, as from a step `job: jobs`."""
        if isinstance(known, _AllOf):
            name, plural = known.collection.name, known.collection.plural
            self._tell(
                use, f'This is the list of all the {plural}. To roll for one, write "{name}()".'
            )

    def _loop(self, loop: tree.Loop, names: Scope[Known]) -> None:
        if loop.function not in LOOPS:
            advice = suggest(loop.function, LOOPS)
            self._tell(loop, f'"for" cannot be used in "{loop.function}".{advice}')
        elif loop.by and loop.function not in ("min", "max"):
            self._tell(loop.by, '"by=" belongs only in "min" and "max".')
        for name, items, condition in loop.axes:
            self._check(items, names)
            names = Scope(names, values={name: None})
            if condition:
                self._check(condition, names)
        for part in filter(None, (loop.body, loop.by)):
            self._check(part, names)

    def _operation(self, formula: tree.Operation, names: Scope[Known]) -> None:
        if formula.operator == "in":
            for each in items_or_self(formula.operands[1]):
                if meant := dashed_range(each):
                    self._tell(each, f'This is a subtraction. For a range, write "in {meant}".')
        for known in [self._check(operand, names) for operand in formula.operands]:
            if isinstance(known, _OutcomeOf):
                self._outcome_labels(known.mechanic, formula)

    def _outcome_labels(self, mechanic: Mechanic, comparison: tree.Operation) -> None:
        """Refuse to compare an outcome with a misspelt label, which would just never match."""
        labels = (*mechanic.outcomes, NO_OUTCOME)
        for each in (item for operand in comparison.operands for item in items_or_self(operand)):
            if isinstance(each, tree.Literal) and each.value not in labels:
                advice = suggest(str(each.value), mechanic.outcomes)
                self._tell(each, f'"{mechanic.name}" has no outcome {each.at.text}.{advice}')
