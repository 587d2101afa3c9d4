"""The mistakes that show without rolling: unknown names, wrong arguments, circles.

Every branch is checked, taken or not. A formula also has the problems of what it uses, so one
that passes is safe to evaluate.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..model.collection import BUILT_IN_FIELDS, Collection, items_of, linked_from
from ..model.decks import Deck
from ..model.fields import FieldValue
from ..model.fights import Fight
from ..model.game import Game
from ..model.keyed_table import KeyedTable
from ..model.mechanics import NO_OUTCOME, Mechanic
from ..problems import Mistake, Problem, suggest
from ..syntax import tree
from ..syntax.tree import Formula
from .arguments import argument_problem, example_call
from .dependencies import NameUsed, Recorder
from .fight_names import InFight, formulas_of, unknown_name
from .functions.function import Function
from .lookups import may_have_column, no_such_column
from .loops import LOOPS
from .resolve import Constant, Named, Resolver
from .scope import Scope, circle
from .slips import dashed_range, foreign_dice, slip_in


class _OutcomeOf(NamedTuple):
    mechanic: Mechanic


class _AllOf(NamedTuple):
    collection: Collection


Known = _AllOf | KeyedTable | Mechanic | Fight | InFight | Collection | _OutcomeOf | None
"""What a formula is known to stand for: a call of a rule, an entry of a collection, an outcome."""


class Checker:
    """Each of the game's definitions is checked once, when it is first used."""

    def __init__(self, game: Game, recorder: Recorder) -> None:
        self.game = game
        self.resolver = Resolver(game)
        self._recorder = recorder
        self._found: list[Problem] = []
        self._checked: dict[Named | Fight, list[Problem]] = {}
        self._checking: dict[Named | Fight, str] = {}  # each with its name, innermost last

    def formula(self, formula: Formula, names: Iterable[str] = ()) -> list[Problem]:
        """The problems of a formula that can also see `names`."""
        return self._gathered(lambda: self._check(formula, Scope(values=dict.fromkeys(names))))

    def definitions(self) -> list[Problem]:
        """The problems of everything that the game defines."""
        game = self.game
        constants = {name: Constant(name, formula) for name, formula in game.constants.items()}
        sections: Sequence[Mapping[str, Named | Fight]] = [
            constants,
            game.decks,
            game.keyed_tables,
            game.mechanics,
            game.fights,
            game.collections,
        ]

        def check_all() -> None:
            for section in sections:
                for name, definition in section.items():
                    self._definition(name, definition, None)

        return self._gathered(check_all)

    def definition(self, name: str, definition: Named) -> list[Problem]:
        """The problems of one thing that the game defines, and of all that it uses."""
        return self._gathered(lambda: self._definition(name, definition, None))

    def _gathered(self, check: Callable[[], object]) -> list[Problem]:
        outer, self._found = self._found, []
        try:
            check()
            return list(dict.fromkeys(self._found))
        finally:
            self._found = outer

    def _tell(self, formula: Formula, message: str) -> None:
        self._found.append(Problem(message, formula.at.place))

    def _definition(self, name: str, definition: Named | Fight, use: Formula | None) -> None:
        """Count the problems of a definition, and of all that a collection's links lead to."""
        if isinstance(definition, Collection):
            for each in linked_from(definition, self.game.collections):
                self._own(each.name, each, use)
        else:
            self._own(name, definition, use)

    def _own(self, name: str, definition: Named | Fight, use: Formula | None) -> None:
        """To meet a definition again inside itself is a circle."""
        if definition in self._checking:
            # One entry's field may well use another entry's.
            if use and not isinstance(definition, Collection):
                start = list(self._checking).index(definition)
                self._tell(use, circle([*list(self._checking.values())[start:], name]))
            return
        if definition not in self._checked:
            self._checking[definition] = name
            try:
                self._checked[definition] = self._gathered(lambda: self._inside(definition))
            finally:
                del self._checking[definition]
        self._found += self._checked[definition]

    def _inside(self, definition: Named | Fight) -> None:
        match definition:
            case Constant(_, formula):
                self._check(formula, Scope())
            case Deck():
                for formula in definition.copies.values():
                    self._check(formula, Scope())
            case KeyedTable(kind="ladder"):
                for formula in definition.formulas().values():
                    self._check(formula, Scope())
            case KeyedTable(source=tree.Axis(name, items, condition)):
                self._check(items, Scope())
                if condition:
                    self._check(condition, Scope(values={name: None}))
            case KeyedTable(roll=Formula() as roll):  # its cells are tried when they are evaluated
                self._check(roll, Scope())
            case Collection():
                self._fields(definition, {})
                for entry in definition:
                    values = entry.values.values()
                    if any(each.items or (each.formula and not each.hit_dice) for each in values):
                        self._fields(definition, entry.values)
            case Mechanic():
                formulas = definition.formulas
                program = {} if "result" in formulas else {"result": None}
                steps = self._scope(self._before_steps(definition), formulas, program)
                for condition in filter(None, definition.outcomes.values()):
                    self._check(condition, steps)
            case Fight():
                inputs, creatures = self._inputs(definition), self.game.creatures
                for formula, seen in formulas_of(definition, creatures):
                    self._check(formula, Scope(inputs, values=seen))
                self._definition(creatures.name, creatures, None)

    def _inputs(self, rule: Mechanic | Fight) -> Scope[Known]:
        for each in rule.inputs.values():
            for formula in filter(None, (each.min, each.max, *each.choices.values())):
                self._check(formula, Scope())
        return self._scope(None, rule.defaults, dict.fromkeys(rule.inputs.keys() - rule.defaults))

    def _before_steps(self, mechanic: Mechanic) -> Scope[Known]:
        """Its inputs, and if it repeats, the state that its rounds leave."""
        inputs = self._inputs(mechanic)
        if not (rounds := mechanic.repetition):
            return inputs
        self._scope(inputs, {name: each.formula for name, each in rounds.start.items()}, {})
        state: Scope[Known] = Scope(inputs, values=dict.fromkeys(mechanic.state))
        steps = self._scope(state, {name: each.formula for name, each in rounds.steps.items()}, {})
        for formula in rounds.next.values():
            self._check(formula, steps)
        self._check(rounds.until, state)
        return state

    def _fields(
        self,
        collection: Collection,
        own: Mapping[str, FieldValue],
        owner: Scope[Known] | None = None,
    ) -> None:
        values = {name: own.get(name, each.default) for name, each in collection.fields.items()}
        formulas = {name: each.formula for name, each in values.items() if each and each.formula}
        others = {name: self._linked(collection, name) for name in values.keys() - formulas.keys()}
        scope = self._scope(owner, formulas, others)
        for name, field in collection.fields.items():
            if field.fields:
                items = items_of(field, values[name] or FieldValue(""))
                for typed in ({}, *(item.values for item in items)):
                    self._fields(items, typed, scope)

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
                    if advice := self.resolver.slot_advice(slot, names):
                        self._tell(slot, advice)
                    else:
                        self._refuse_all_of(
                            self._check(self.resolver.in_slot(slot, names), names), slot
                        )
            case tree.Unreadable():
                self._found.append(formula.problem)
            case _:
                for child in formula.children():
                    self._check(child, names)
        return None

    def _name(self, formula: tree.Name, names: Scope[Known]) -> Known:
        found = self.resolver.name(formula.name, names)
        if not isinstance(found, Scope):
            self._recorder.found.add(NameUsed(formula.name))
        if found is None:
            self._tell(formula, self._no_such_name(formula.name, names) + _quoted_advice(formula))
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

    def _no_such_name(self, name: str, names: Scope[Known]) -> str:
        game = self.game
        rule = next(reversed(self._checking), None)
        if isinstance(rule, Fight) and (advice := unknown_name(name, rule, game.creatures, names)):
            return advice
        if (called := self.resolver.called.get(name)) is not None:
            return f'"{name}" needs brackets, as in {example_call(called)}.'
        if advice := foreign_dice(name):
            return advice
        for collection in game.collections.values():
            if entry := collection.find(name):
                return f'Nothing is called "{name}". Write {collection.singular}("{entry.name}").'
        defined = (each for each in self.resolver.named if each not in game.collections)
        advice = suggest(name, [*filter(None, names), *defined])
        return f'Nothing is called "{name}".' + (advice or ' For text, add quotes: "…".')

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
        """A step such as `job: jobs` is the list of them all, though a roll was surely meant."""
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
            for each in _items_of(formula.operands[1]):
                if meant := dashed_range(each):
                    self._tell(each, f'This is a subtraction. For a range, write "in {meant}".')
        for known in [self._check(operand, names) for operand in formula.operands]:
            if isinstance(known, _OutcomeOf):
                self._outcome_labels(known.mechanic, formula)

    def _outcome_labels(self, mechanic: Mechanic, comparison: tree.Operation) -> None:
        """An outcome that is compared with a misspelt label would silently never match."""
        labels = (*mechanic.outcomes, NO_OUTCOME)
        for each in (item for operand in comparison.operands for item in _items_of(operand)):
            if isinstance(each, tree.Literal) and each.value not in labels:
                advice = suggest(str(each.value), mechanic.outcomes)
                self._tell(each, f'"{mechanic.name}" has no outcome {each.at.text}.{advice}')


def _quoted_advice(name: tree.Name) -> str:
    """YAML takes one pair of quotes for itself, so a word in quotes is read as a name."""
    place = name.at.place
    line = place.document.lines[place.line - 1]
    around = line[max(0, place.column - 2) : place.column + len(name.name)]
    if around not in (f'"{name.name}"', f"'{name.name}'"):
        return ""
    return f""" If it is text, it needs two pairs of quotes: '"{name.name}"'"""


def _items_of(formula: Formula) -> tuple[Formula, ...]:
    return formula.items if isinstance(formula, tree.ListOf) else (formula,)
