"""What to say of a name that means nothing where it stands: the likeliest slip, and its cure."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..model.fights import Fight
from ..model.game import Game
from ..problems import Mistake, suggest
from ..syntax import tree
from ..syntax.parser import parse
from .arguments import example_call
from .fight_names import unknown_in_fight
from .resolve import Resolver


def no_such_name(
    name: tree.Name, in_sight: Iterable[str], game: Game, resolver: Resolver, fight: Fight | None
) -> str:
    """`in_sight` are the local names, and `fight` is the one whose rule this is in, if any."""
    local = list(filter(None, in_sight))
    in_fight = fight and unknown_in_fight(name.name, fight, game.creatures, local)
    return (in_fight or _advice(name.name, local, game, resolver)) + _quoted_advice(name)


def _advice(name: str, local: Iterable[str], game: Game, resolver: Resolver) -> str:
    if (called := resolver.called.get(name)) is not None:
        return f'"{name}" needs brackets, as in {example_call(called)}.'
    if advice := _foreign_dice(name):
        return advice
    for collection in game.collections.values():
        if entry := collection.find(name):
            return f'Nothing is called "{name}". Write {collection.singular}("{entry.name}").'
    defined = (each for each in resolver.named if each not in game.collections)
    advice = suggest(name, [*local, *defined])
    return f'Nothing is called "{name}".' + (advice or ' For text, add quotes: "…".')


def _foreign_dice(name: str) -> str | None:
    """Advice for an unknown name that is really a die with another roller's modifier: `d6xo`."""
    if re.match(r"[dD]\d+[A-Za-z]", name):
        try:
            parse(f"1{name}")
        except Mistake as mistake:
            return mistake.problem.message
    return None


def _quoted_advice(name: tree.Name) -> str:
    """Advice for a name that is in quotes in its file, since YAML takes one pair for itself."""
    place = name.at.place
    line = place.document.lines[place.line - 1]
    around = line[max(0, place.column - 2) : place.column + len(name.name)]
    if around not in (f'"{name.name}"', f"'{name.name}'"):
        return ""
    return f""" If it is text, it needs two pairs of quotes: '"{name.name}"'"""
