"""Trying other values for a game's constants, without editing its files."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import replace

from ..problems import Document, Mistake, suggest
from ..syntax.parser import parse
from ..syntax.tree import Formula
from .game import Game
from .keyed_table import KeyedTable, Row, rung_spelling

TRIED = "--set"
"""Where a problem is said to be, if it is in a value that no file has."""


def with_constants(game: Game, values: Mapping[str, str], new: Collection[str] = ()) -> Game:
    """`game` with these formulas for some constants, or for rungs such as "dcs.easy".

    Only the names in `new` may be added.
    """
    if not values:
        return game
    known, changed = triable(game), {}
    for name, text in values.items():
        setting = Document(TRIED, f"{name}={text}")
        if name not in known and name not in new:
            message = f'There is no constant "{name}".{suggest(name, known)}'
            raise Mistake(message, setting.place(0, len(name)))
        changed[name] = parse(text, setting.place(len(name) + 1, len(setting.text)))
    ladders = {id: _with_rungs(ladder, changed) for id, ladder in game.ladders.items()}
    constants = {name: formula for name, formula in changed.items() if "." not in name}
    return replace(
        game,
        constants={**game.constants, **constants},
        keyed_tables={**game.keyed_tables, **ladders},
    )


def triable(game: Game) -> dict[str, Formula]:
    """All that can be given another value: each constant's and rung's formula, by its name."""
    rungs = {
        rung_name(ladder, rung): formula
        for ladder in game.ladders.values()
        for rung, formula in zip(ladder.rows, ladder.formulas().values(), strict=True)
    }
    return {**game.constants, **rungs}


def rung_name(ladder: KeyedTable, rung: Row) -> str:
    """A rung as a formula writes it, such as `dcs.very_hard`."""
    return f"{ladder.id}.{rung_spelling(rung.key)}"


def _with_rungs(ladder: KeyedTable, formulas: Mapping[str, Formula]) -> KeyedTable:
    rungs = (
        replace(rung, cells=(formula,))
        if (formula := formulas.get(rung_name(ladder, rung)))
        else rung
        for rung in ladder.rows
    )
    return replace(ladder, rows=tuple(rungs))
