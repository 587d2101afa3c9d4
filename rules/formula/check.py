"""The mistakes that show without rolling: unknown names, wrong arguments, circles.

Every branch is checked, taken or not. A formula also has the problems of what it uses, so one
that passes is safe to evaluate.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from ..model.collection import Collection, items_of, linked_from
from ..model.decks import Deck
from ..model.fields import FieldValue
from ..model.fights import Fight
from ..model.game import Game
from ..model.keyed_table import KeyedTable
from ..model.mechanics import Mechanic
from ..problems import Problem
from ..syntax import tree
from ..syntax.tree import Formula
from .check_formula import FormulaChecker, Known
from .dependencies import Recorder
from .fight_names import formulas_of
from .resolve import Constant, Named
from .scope import Scope, circle


class Checker(FormulaChecker):
    """Checks formulas, and each of the game's definitions once, when it is first used."""

    def __init__(self, game: Game, recorder: Recorder) -> None:
        super().__init__(game, recorder)
        self._checked: dict[Named | Fight, list[Problem]] = {}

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
        """The problems that `check` finds, each once, apart from those of any surrounding check."""
        outer, self._found = self._found, []
        try:
            check()
            return list(dict.fromkeys(self._found))
        finally:
            self._found = outer

    def _definition(self, name: str, definition: Named | Fight, use: Formula | None) -> None:
        """Add the problems of a definition, and for a collection, of all that its links lead to."""
        if isinstance(definition, Collection):
            for each in linked_from(definition, self.game.collections):
                self._check_once(each.name, each, use)
        else:
            self._check_once(name, definition, use)

    def _check_once(self, name: str, definition: Named | Fight, use: Formula | None) -> None:
        """Add the problems of one definition. To meet it again inside itself is a circle."""
        if definition in self._checking:
            # One entry's field may well use another entry's.
            if use and not isinstance(definition, Collection):
                start = list(self._checking).index(definition)
                self._tell(use, circle([*list(self._checking.values())[start:], name]))
            return
        if definition not in self._checked:
            self._checking[definition] = name
            try:
                self._checked[definition] = self._gathered(
                    lambda: self._check_formulas_in(definition)
                )
            finally:
                del self._checking[definition]
        self._found += self._checked[definition]

    def _check_formulas_in(self, definition: Named | Fight) -> None:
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
        """What a mechanic's steps see: its inputs, and if it repeats, its last state."""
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
        """Check an entry's `own` values with the other defaults. A list's item has an `owner`."""
        values = {name: own.get(name, each.default) for name, each in collection.fields.items()}
        formulas = {name: each.formula for name, each in values.items() if each and each.formula}
        others = {name: self._linked(collection, name) for name in values.keys() - formulas.keys()}
        scope = self._scope(owner, formulas, others)
        for name, field in collection.fields.items():
            if field.fields:
                items = items_of(field, values[name] or FieldValue(""))
                for typed in ({}, *(item.values for item in items)):
                    self._fields(items, typed, scope)
