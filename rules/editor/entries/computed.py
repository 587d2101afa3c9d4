"""What entries' rolls and formulas come to. This runs in a worker."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from ...ask.engine import Engine
from ...ask.entries import rolled_fields
from ...problems import ProblemError
from ..game_now import GameNow


@dataclass(frozen=True)
class Computed:
    """`text` is as the book shows it, and `number` is what to sort by."""

    text: str
    dice: str
    average: str
    number: float


def computed_values(
    now: GameNow, collection: str, name: str | None
) -> dict[str, dict[str, Computed]]:
    """By entry and field. With no `name`, it has every entry that the budget allows."""
    game = now.game()
    engine, found = Engine(game, now.budget), {}
    owner = game.collections.get(collection)
    with suppress(ProblemError):  # the preview tells of it
        for entry in owner or ():
            if owner and name in (None, entry.name):
                found[entry.name] = {
                    line.name: Computed(line.text, line.dice, line.average, line.number)
                    for line in rolled_fields(engine, owner, entry).lines
                    if line.number is not None
                }
    return found
