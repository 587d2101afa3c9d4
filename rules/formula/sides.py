"""A fight's sides: `"2 orc strength=14"`, `"d6 orc"`, `n * foe`, a creature, or a list of those."""

from __future__ import annotations

import re
from itertools import chain

from ..combat.questions import whole_number
from ..combat.setup import MAX_SIDE
from ..dice.graph import Node, Value
from ..model.collection import Collection, Entry
from ..model.fields import FieldValue, Typed
from ..model.languages import singulars
from ..model.names import folded
from ..problems import Mistake
from ..syntax.parser import parse
from ..syntax.tree import Formula
from .context import Context
from .creature_groups import Group
from .individuals import Individual
from .meanings import Meaning
from .mechanics import result_of
from .scope import Scope

_COUNTED = re.compile(r"([0-9]{1,9})\s*(?:[x×*]\s+|[×*]|\s)\s*(.+)", re.DOTALL)
_BRACKETS = r"\w*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"  # up to three deep
_TERM = rf"(?:{_BRACKETS}|[0-9]*[dD][0-9][^\s+-]*|[0-9]+)"
_ROLLED = re.compile(rf"({_TERM}(?:\s*[-+]\s*{_TERM})*)\s+(?:[x×*]\s+)?([^-+\s].*)", re.DOTALL)
_SETTING = re.compile(r"\s+(\w+)\s*=(?!=)")


def side_of(context: Context, meaning: Meaning, use: Formula) -> tuple[Group, ...]:
    """The groups of one side. Any with no members are left out."""
    groups = tuple(group for group in _groups(context, meaning, use) if group.number)
    # Rolled numbers are checked when they are rolled.
    if not 1 <= sum(each.number if type(each.number) is int else 1 for each in groups) <= MAX_SIDE:
        raise use.at.mistake(f"A side needs from 1 to {MAX_SIDE} creatures.")
    return groups


def _groups(context: Context, meaning: Meaning, use: Formula) -> list[Group]:
    match meaning := result_of(meaning, use):
        case Group() if meaning.creature.collection is context.game.creatures:
            return [meaning]
        case Individual() if meaning.collection is context.game.creatures:
            return [Group(1, meaning)]
        case tuple():
            return [group for each in meaning for group in _groups(context, each, use)]
        case str():
            try:
                return [read_group(context, meaning)]
            except Mistake as mistake:
                raise use.at.mistake(mistake.problem.message) from None
    raise use.at.mistake('A side is a creature, text such as "3 wolf", or a list of those.')


def read_group(context: Context, text: str) -> Group:
    """The group in text such as `2 orcs strength=14`."""
    creatures = context.game.creatures
    count, kind = number_and_kind(context, text)
    number = int(count) if count.isdecimal() else _rolled_number(context, count)
    if named := context.find(creatures, kind):
        return Group(number, Individual(context, creatures, named))
    name, *settings = _SETTING.split(kind)
    entry = _one_or_many(context, name) or context.entry(creatures, name)
    pairs = zip(settings[::2], settings[1::2], strict=True)
    changes = {stat: _stat(context, creatures, stat, value.strip()) for stat, value in pairs}
    return Group(number, Individual(context, creatures, entry).another(changes))


def number_and_kind(context: Context, text: str) -> tuple[str, str]:
    """A group's number or dice, and the rest of its text. A name may itself begin with either."""
    text = text.strip()
    name = _SETTING.split(text)[0]
    if any(context.find(context.game.creatures, each) for each in (text, name)):
        return "1", text
    rolled = _ROLLED.fullmatch(text)
    if rolled and not rolled[1].isdecimal() and not _one_or_many(context, name):
        return rolled[1], rolled[2]
    return (counted[1], counted[2]) if (counted := _COUNTED.fullmatch(text)) else ("1", text)


def _one_or_many(context: Context, name: str) -> Entry | None:
    """The creature that has this name, or whose name this is the English plural of."""
    spellings = chain([name], singulars(folded(name), "en"))
    found = (context.find(context.game.creatures, each) for each in spellings)
    return next(filter(None, found), None)


def _rolled_number(context: Context, text: str) -> Value:
    if problems := context.problems(formula := parse(text), ()):
        raise Mistake(f'In "{text}": {problems[0].message}')
    value = context.value(formula, Scope())
    if isinstance(value, Node):
        return value
    return whole_number(value, "A number of creatures", formula.at)


def _stat(context: Context, creatures: Collection, name: str, text: str) -> FieldValue:
    """A stat as a data file would read it. One that gives no odds is a mistake here."""
    if not (stat := creatures.fields.get(name)):
        raise Mistake(creatures.no_such_field(name))
    warnings: list[str] = []
    try:
        typed = Typed(text, None, lambda: parse(text), warnings.append)
        value = stat.type.parse(typed, stat, creatures.fields)
        if warnings and not value.formula:
            raise Mistake(warnings[0])
    except Mistake as mistake:
        raise Mistake(f'In "{name}={text}": {mistake.problem.message}') from None
    if value.formula:
        if problems := context.problems(value.formula, creatures.fields):
            raise Mistake(problems[0].message)
        for message in warnings:
            context.warn(value.formula, f'In "{name}={text}": {message}')
    return value
