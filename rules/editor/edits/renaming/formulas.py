"""The texts in formulas that name an entry.

A text is judged by where it goes: into `creature(…)`, a fight or a look-up, or into a comparison.
A name is followed back to its formula, so the texts in `foe in ["Imp", "2 orc"]` count too.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Literal

from ....model.collection import find_collection
from ....model.game import TableSpec
from ....model.keyed_table import KeyedTable, formula_name
from ....model.mechanics import Mechanic, Rule
from ....problems import Mistake, Place
from ....syntax import tree
from ....syntax.markup import reading_of
from ....syntax.tree import Excerpt, Formula
from .names import Change, NewName
from .sides import renamed_group

Scope = Mapping[str, Formula]
"""The formula that each name stands for. A loop's variable stands for all that it runs over."""

_Use = Literal["entry", "slug", "side", "other"]
_QUOTES = {'"': '"“”„', "'": "'‘’"}  # a formula reads curly quotes as straight ones


class FormulaTexts:
    """Gathers `changes` from whatever it is asked to `search`.

    `renamed_keys` and `renamed_rows` are the ids of the tables whose keys or cells will change.
    """

    def __init__(self, new: NewName, renamed_keys: set[str], renamed_rows: set[str]) -> None:
        self._new, self._game = new, new.game
        self._renamed_keys, self._renamed_rows = renamed_keys, renamed_rows
        self._tables = {formula_name(id): each for id, each in new.game.keyed_tables.items()}
        self._texts: dict[tree.Literal, set[_Use]] = {}
        self._followed: set[tree.Call] = set()

    def search(self, part: object, scope: Scope | None = None) -> None:
        """`part` is a formula, or any part of a game."""
        if part is None or isinstance(part, str | int | Place):
            return
        scope = self._game.constants if scope is None else scope
        if isinstance(part, Formula):
            self._visit(part, scope)
            return
        if isinstance(part, Mapping):
            part = tuple(part.values())
        elif is_dataclass(part):
            scope = {**scope, **names} if (names := _names_in(part)) else scope
            part = tuple(getattr(part, name) for name in part.__dataclass_fields__)
        for each in part if isinstance(part, tuple) else ():
            self.search(each, scope)

    def changes(self) -> Iterator[Change]:
        """A text that is the old name, and whose use is not clear, is left to the user."""
        new = self._new
        for literal, uses in self._texts.items():
            typed = text = str(literal.value)
            if "side" in uses:
                text = renamed_group(new, typed)
            elif "slug" in uses and typed == new.entry.slug:
                text = new.renamed.slug
            elif "entry" in uses and new.is_meant_by(typed):
                text = new.in_place_of(typed)
            is_a_choice = literal.at.source == typed  # of an input, whose default must agree
            if text != typed and "other" not in uses and not is_a_choice:
                yield Change("formula", literal.at, _quoted(text, literal.at))
            elif text != typed or (not uses and new.is_old(typed)):
                yield Change("formula", literal.at, None)

    def _visit(self, node: Formula, scope: Scope) -> None:
        scope = {**scope, **names} if (names := _names_in(node)) else scope
        match node:
            case tree.Literal(value=str()):
                self._texts.setdefault(node, set())
            case tree.Call():
                self._call(node, scope)
            case tree.Operation(operator="==" | "!=" | "in", operands=(left, right)):
                for one, other in ((left, right), (right, left)):
                    if (may := self._may_give_it(other, scope, set())) is not None:
                        is_slug = isinstance(other, tree.Attribute) and other.name == "slug"
                        use: _Use = "slug" if is_slug else "entry"
                        self._mark(one, use if may else "other", scope)
        for child in node.children():
            self._visit(child, scope)

    def _call(self, call: tree.Call, scope: Scope) -> None:
        game, ours = self._game, self._new.collection
        use: _Use
        if call.name in game.fights:
            use, count = "side" if ours is game.creatures else "other", 2
        elif mechanic := game.mechanics.get(call.name):
            self._follow(call, mechanic, scope)
            return
        elif table := self._tables.get(formula_name(call.name)):
            use, count = "entry" if table.id in self._renamed_keys else "other", 1
        elif (collection := find_collection(game.collections, call.name)) is not None:
            use, count = "entry" if collection is ours else "other", 1
        else:
            return
        for argument in call.arguments[:count]:
            self._mark(argument, use, scope)

    def _follow(self, call: tree.Call, mechanic: Mechanic, scope: Scope) -> None:
        """A text that a mechanic is given has whatever uses the mechanic makes of it."""
        given = dict(zip(mechanic.inputs, call.arguments, strict=False)) | call.keywords
        texts = {
            name: tree.ListOf(argument.at, literals)
            for name, argument in given.items()
            if name in mechanic.inputs and not mechanic.inputs[name].choices
            if (literals := tuple(_texts_of(argument, scope)))
        }
        if texts and call not in self._followed:
            self._followed.add(call)
            inside = {**self._game.constants, **_names_in(mechanic), **texts}
            self.search((mechanic.formulas, mechanic.outcomes), inside)

    def _mark(self, node: Formula, use: _Use, scope: Scope) -> None:
        for literal in _texts_of(node, scope):
            self._texts.setdefault(literal, set()).add(use)

    def _may_give_it(self, node: Formula, scope: Scope, seen: set[Formula]) -> bool | None:
        """Whether `node` may come to the entry or its name. None if there is no telling."""
        if node in seen:
            return False
        seen.add(node)
        new, parts = self._new, list(node.children())
        match node:
            case tree.Attribute(name="name" | "slug"):
                may = self._may_give_it(node.owner, scope, seen)
                return True if may is None and not new.has_namesake else may
            case tree.Attribute(name="tags" | "outcome" | "description"):
                return False
            case tree.Attribute(name=name) if any(each.name == name for each in new.fields):
                return any(e.name == name and e.of == new.collection.name for e in new.fields)
            case tree.Name(name=name) if name in scope:
                parts = [scope[name]]
            case tree.Name(name=name) | tree.Call(name=name):
                if table := self._tables.get(formula_name(name)):
                    if table.id in self._renamed_rows:
                        return True
                    parts = _formulas_of(table)
                elif mechanic := self._game.mechanics.get(name):
                    parts, scope = list(mechanic.results), {**scope, **_names_in(mechanic)}
                elif (found := find_collection(self._game.collections, name)) is not None:
                    return found is new.collection
                elif isinstance(node, tree.Name):
                    return None
            case tree.Literal(value=str()):
                return None
            case tree.Text() if _links_to(node, new):
                return True
        answers = {self._may_give_it(each, scope, seen) for each in parts}
        return True if True in answers else None if None in answers else False


def _texts_of(node: Formula, scope: Scope) -> Iterator[tree.Literal]:
    """Each text that `node` may come to."""
    match node:
        case tree.Literal(value=str()):
            yield node
        case tree.Name(name=name) if name in scope:
            yield from _texts_of(scope[name], {k: v for k, v in scope.items() if k != name})
        case tree.If():
            yield from _texts_of(node.then, scope)
            yield from _texts_of(node.otherwise, scope)
        case tree.Where():
            yield from _texts_of(node.body, {**scope, **node.bindings})
        case tree.ListOf() | tree.DiceTerm():
            for child in node.children():
                yield from _texts_of(child, scope)


def _names_in(part: object) -> Scope:
    """The names that `part` defines for the formulas inside it."""
    match part:
        case Mechanic():
            return {**part.defaults, **part.formulas}
        case Rule():
            return part.defaults
        case tree.Where():
            return part.bindings
        case tree.Loop():
            return {axis.name: axis.items for axis in part.axes}
        case TableSpec():
            return {axis.name: axis.items for axis in (part.rows, part.across) if axis}
        case KeyedTable(source=tree.Axis() as axis):
            return {axis.name: axis.items}
    return {}


def _formulas_of(table: KeyedTable) -> list[Formula]:
    cells = [cell for row in table.rows for cell in row.cells if isinstance(cell, Formula)]
    return [table.source.items] if table.source else cells


def _links_to(text: tree.Text, new: NewName) -> bool:
    return "[[" in text.at.source and new.is_old(reading_of(text.at.source))


def _quoted(text: str, old: Excerpt) -> str:
    own = "'" if old.source[old.start] in _QUOTES["'"] else '"'
    for quote in (own, *_QUOTES):
        if not set(text) & set(_QUOTES[quote]):
            return quote + text + quote
    raise Mistake(
        "A formula uses this name, and cannot hold one that has both a quote and an apostrophe. "
        "Leave out one of them."
    )
