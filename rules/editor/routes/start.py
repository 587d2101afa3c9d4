"""Starting or opening a game, when the editor was run outside any."""

from __future__ import annotations

import os
import threading
from dataclasses import dataclass

from fastapi import APIRouter

from ...problems import Mistake
from ..session import Desk
from ..starting import Example, examples, games_in, start_game
from .common import CurrentDesk

router = APIRouter(prefix="/api/start")

_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Offer:
    folder: str
    examples: list[Example]
    games: list[str]


@dataclass(frozen=True)
class NewGame:
    example: str
    title: str


@dataclass(frozen=True)
class OldGame:
    name: str


@router.get("")
def offer(desk: CurrentDesk) -> Offer:
    games = [name for name in games_in(desk.folder) if name.isprintable()]
    return Offer(os.fsencode(desk.folder).decode(errors="replace"), examples(), games)


@router.post("/new")
def new(desk: CurrentDesk, game: NewGame) -> None:
    with _one_at_a_time:
        _check_is_empty(desk)
        desk.open(start_game(desk.folder, game.example, game.title))


@router.post("/open")
def open_game(desk: CurrentDesk, game: OldGame) -> None:
    with _one_at_a_time:
        _check_is_empty(desk)
        if game.name not in games_in(desk.folder):
            raise Mistake(f'There is no game "{game.name}" here now.')
        desk.open(desk.folder / game.name)


def _check_is_empty(desk: Desk) -> None:
    if desk.session:
        raise Mistake("A game is open already. Reload this page.")
