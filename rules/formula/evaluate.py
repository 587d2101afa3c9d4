"""Evaluation: all that is fixed in a formula is worked out, and the rest becomes a graph of rolls.

It takes a formula that the checker has passed, so every name and call is known to exist.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import partial
from typing import cast

from ..dice.bounds import Number
from ..dice.budget import blame, spend
from ..dice.graph import Fail, Shape, Term, apply, kind_of
from ..model.collection import Collection
from ..model.decks import Deck
from ..model.fights import Fight
from ..model.keyed_table import KeyedTable
from ..model.mechanics import Mechanic
from ..problems import Mistake, Problem, ProblemError
from ..syntax import tree
from ..syntax.tree import Formula
from .caching import once
from .card_slips import warn_of_card_slips
from .cards import dealt, deck_cards
from .cells import text_meaning
from .check import Checker
from .choices import spelt_as_choices
from .context import Context, Names
from .creature_groups import Group
from .dependencies import NameUsed, Recorder
from .functions.function import Function
from .individuals import Individual
from .inputs import given_inputs
from .lookups import look_up
from .loops import run_loop
from .meanings import (
    Compound,
    Either,
    Ladder,
    Meaning,
    NumberRange,
    Pool,
    as_value,
    fixed_number,
)
from .mechanics import MechanicRoll
from .pool_loops import repeated
from .pools import membership
from .resolve import Constant
from .roll_tables import RollTables
from .scope import Scope
from .table_rolls import TableRoll
from .texts import as_read, compared
from .unlikely_text import warn_of_text_never_rolled

_NUMBERS = frozenset((int, Fraction))
_FEW_ARGUMENTS = 3  # which the charge for a call covers


class Evaluator(Context):
    """Has a method for each kind of node, which `meaning` picks."""

    def __init__(
        self, checker: Checker, bits: int, recorder: Recorder, show: Callable[[Number], str]
    ) -> None:
        super().__init__(checker.game, bits, recorder, show)
        self._checker = checker
        self.resolver = checker.resolver
        self.roll_tables = RollTables(self)

    def meaning(self, formula: Formula, names: Names) -> Meaning:
        # Half of all nodes are these two, and the node above has paid for them.
        if type(formula) is tree.Name:
            return self._name(formula, names)
        if type(formula) is tree.Literal:
            return formula.value
        spend(25)
        return _RULES[type(formula)](self, formula, names)

    def problems(self, formula: Formula, names: Iterable[str]) -> list[Problem]:
        return self._checker.formula(formula, names)

    def last_state(self, mechanic: Mechanic, inputs: Names, call: Formula) -> dict[str, Meaning]:
        from .repeating import last_state  # few games need it

        return last_state(self, mechanic, inputs, call)

    def _unreadable(self, formula: tree.Unreadable, names: Names) -> Meaning:
        raise ProblemError([formula.problem])

    def _name(self, formula: tree.Name, names: Names) -> Meaning:
        found = self.resolver.name(formula.name, names)
        if isinstance(found, Scope):
            return found.get(formula.name, formula, self.meaning)
        self.recorder.found.add(NameUsed(formula.name))
        if isinstance(found, Constant):
            definition = found.formula
            if isinstance(definition, tree.Literal):  # most are, and need no cache
                return definition.value
            return self.remember(found, lambda: self.fixed(definition))
        match found:
            case KeyedTable(kind="roll table"):
                return TableRoll(self.roll_tables[found], formula)
            case KeyedTable():
                rungs = {key: self.fixed(rung) for key, rung in found.formulas().items()}
                return Ladder(found.id, rungs)
            case Mechanic():
                return MechanicRoll(self, found, {}, formula)
            case Deck():
                return deck_cards(self, found)
            case Collection():
                spend(10 * len(found))
                return tuple(Individual(self, found, entry) for entry in found.published)
        raise formula.at.mistake(f'Nothing is called "{formula.name}".')

    def _call(self, call: tree.Call, names: Names) -> Meaning:
        self.recorder.found.add(NameUsed(call.name))
        called = self.resolver.called_by(call)
        assert called is not None
        if len(call.arguments) > _FEW_ARGUMENTS:
            spend(15 * len(call.arguments))
        try:
            if isinstance(called, Function):
                return called.run(self, call, names)
            if isinstance(called, Collection):
                return self._individual(called, call, names)
            if isinstance(called, KeyedTable):
                return self._row(called, call, names)
        except Mistake as mistake:
            raise blame(mistake, call.at) from None
        arguments = [self.meaning(argument, names) for argument in call.arguments]
        keywords = {}
        for key, argument in call.keywords.items():
            keywords[key] = self.meaning(argument, names)
        if isinstance(called, Fight):
            from .fights import FightCall  # it brings in all of `combat`, which is slow to import

            return FightCall.of(self, called, arguments, keywords, call)
        return MechanicRoll(self, called, given_inputs(called, arguments, keywords), call)

    def _row(self, table: KeyedTable, call: tree.Call, names: Names) -> Meaning:
        """A call of a look-up or a roll table."""
        if table.kind == "look-up":
            return look_up(self, table, self.meaning(call.arguments[0], names), call)
        keys = [self.value(each, names) for each in call.arguments]
        return TableRoll(self.roll_tables[table], call, *keys)

    def _text(self, text: tree.Text, names: Names) -> Meaning:
        return text_meaning(self, self.resolver, text, names)

    def _individual(self, collection: Collection, call: tree.Call, names: Names) -> Meaning:
        """`creature("Orc", hd=4)`: a new individual, with any given fields in place of its own."""
        model = self.meaning(call.arguments[0], names)
        if isinstance(model, str):
            model = Individual(self, collection, self.entry(collection, model))
        if not isinstance(model, Individual) or model.collection is not collection:
            noun = collection.noun
            raise call.at.mistake(f"Name the {noun} in quotes, as in {collection.example}.")
        changes = {}
        for name, formula in call.keywords.items():
            what = f"A {collection.field_noun} given here"
            number = fixed_number(self.value(formula, names), formula, what)
            changes[name] = collection.fields[name].type.of_number(number, formula.at)
        return model.another(changes)

    def _list(self, formula: tree.ListOf, names: Names) -> Meaning:
        spend(15 * len(formula.items))
        return tuple([self.meaning(item, names) for item in formula.items])

    def _range(self, formula: tree.Range, names: Names) -> Meaning:
        step = None
        if formula.step:
            step = fixed_number(self.value(formula.step, names), formula.step, "A range's step")
            if not step:
                raise formula.step.at.mistake("A range cannot go up by 0.")
        return NumberRange(self.value(formula.first, names), self.value(formula.last, names), step)

    def _operation(self, formula: tree.Operation, names: Names) -> Meaning:
        operator, operands = formula.operator, formula.operands
        if operator in ("and", "or", "not"):
            return self._logic(formula, names)
        meanings = [self.meaning(operands[0], names)]
        if len(operands) == 2:
            meanings.append(self.meaning(operands[1], names))
        if operator != "in" and _NUMBERS.issuperset(map(type, meanings)):
            return apply(operator, *cast("list[Number]", meanings), origin=formula.at)
        if operator in ("==", "!=", "in"):
            meanings = spelt_as_choices(meanings, operands)
            is_within_text = operator == "in" and not isinstance(operands[1], tree.ListOf)
            if not is_within_text and not self.roll_tables.in_the_making:
                warn_of_text_never_rolled(self, meanings, operands)
        if operator == "in":
            return membership(self, meanings[0], meanings[1], formula)
        if operator in ("==", "!="):
            warn_of_card_slips(self, meanings, operands)
            return compared(operator, meanings, operands, formula)
        if operator == "*" and (group := Group.multiplied(meanings, formula)):
            return group
        return apply(operator, *map(as_value, meanings, operands), origin=formula.at)

    def _logic(self, formula: tree.Operation, names: Names) -> Meaning:
        first = self.condition(formula.operands[0], names)
        if formula.operator == "not":
            return apply("not", first, origin=formula.at)
        second = partial(self.condition, formula.operands[1], names)
        if formula.operator == "and":
            return self.choice(first, second, lambda: False, formula)
        return self.choice(first, lambda: True, second, formula)

    def _if(self, formula: tree.If, names: Names) -> Meaning:
        return self.choice(
            self.condition(formula.condition, names),
            lambda: self.meaning(formula.then, names),
            lambda: self.meaning(formula.otherwise, names),
            formula,
        )

    def _where(self, formula: tree.Where, names: Names) -> Meaning:
        return self.meaning(formula.body, Scope(names, formula.bindings, results=[formula.body]))

    def _attribute(self, formula: tree.Attribute, names: Names) -> Meaning:
        return self._part(self.meaning(formula.owner, names), formula)

    def _part(self, owner: Meaning, formula: tree.Attribute) -> Meaning:
        if isinstance(owner, Compound):
            return owner.part(formula.name, formula)
        if isinstance(owner, Either):
            then, otherwise = (
                partial(self._part, each, formula) for each in (owner.then, owner.otherwise)
            )
            return self.choice(owner.condition, then, otherwise, formula)
        if isinstance(owner, Fail):
            return owner
        raise formula.at.mistake(
            f'"{formula.owner.at.text}" is not a mechanic, a creature or a fight, '
            f'so it has no ".{formula.name}".'
        )

    def _dice(self, formula: tree.DiceTerm, names: Names) -> Meaning:
        faces = self.meaning(formula.faces, names)
        if isinstance(faces, NumberRange):
            faces = tuple(faces.items(formula.faces.at))
        if faces == ():
            faces = 0  # which is refused, as a die with no sides
        listed = faces if isinstance(faces, tuple) else ()
        if listed and any(kind_of(as_read(face, formula.faces)) == "text" for face in listed):
            if formula.modifiers:
                raise formula.at.mistake(
                    "Only dice with numbers can be kept, rerolled or exploded."
                )
            count = self.value(formula.count, names)
            return dealt(self, [(face, 1) for face in listed], count, formula, puts_back=True)
        inputs = [self.value(formula.count, names)]
        inputs += [as_value(face, formula.faces) for face in listed or [faces]]
        modifiers = []
        for kind, comparison, number in formula.modifiers:
            modifiers.append((kind, comparison, bool(number)))
            if number:
                spend(15)
                inputs.append(self.value(number, names))
        if "text" in map(kind_of, inputs):
            raise formula.at.mistake(
                'Dice take numbers. For text faces, write d["north", "south"].'
            )
        return Pool((Term(tuple(inputs), formula.at, Shape(len(listed), tuple(modifiers))),))

    def _loop(self, loop: tree.Loop, names: Names) -> Meaning:
        try:
            return once(self, loop, names, lambda: run_loop(self, loop, names))
        except Mistake as mistake:
            raise blame(mistake, loop.at) from None


_RULES: dict[type[Formula], Callable[..., Meaning]] = {
    tree.Unreadable: Evaluator._unreadable,
    tree.Text: Evaluator._text,
    tree.ListOf: Evaluator._list,
    tree.Range: Evaluator._range,
    tree.Operation: Evaluator._operation,
    tree.If: Evaluator._if,
    tree.Where: Evaluator._where,
    tree.Call: Evaluator._call,
    tree.Attribute: Evaluator._attribute,
    tree.DiceTerm: Evaluator._dice,
    tree.Repeated: repeated,
    tree.Loop: Evaluator._loop,
}
