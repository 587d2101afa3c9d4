"""Tells a worker which game a question is about. It reads the files once for each revision."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from ..cache.memo import Memory
from ..model.constants import with_constants
from ..model.game import Game
from ..read.project import read_game

_parsed = Memory()  # so that only the files that have changed are parsed again


@dataclass(frozen=True)
class GameNow:
    """The files at one `revision`, with the constants that are being `tried`."""

    root: Path
    budget: int = 1
    revision: int = 0
    tried: tuple[tuple[str, str], ...] = ()

    def game(self) -> Game:
        """As much of it as can be read."""
        return with_constants(_read(self.root, self.budget, self.revision), dict(self.tried))


@lru_cache(maxsize=1)
def _read(root: Path, budget: int, revision: int) -> Game:
    with _parsed.in_use():
        return read_game(root, budget=budget).game
