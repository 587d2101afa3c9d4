"""`srdgen pdf` for sheets."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from .. import progress
from ..ask.sheets import blank_sheet, filled_sheet
from ..model.game import Game
from ..model.names import folded
from ..model.sheets import SheetSpec
from ..problems import Problem
from ..project import OpenProject
from ..publish.content.resources import Resources
from ..publish.paper.jobs import Job, sheets_job


def sheet_named(game: Game, name: str) -> SheetSpec | None:
    """`name` may start with "sheets/", to tell it from a table or a PDF."""
    wanted = folded(name).removeprefix("sheets/")
    return next((each for each in game.sheets.values() if folded(each.name) == wanted), None)


def chosen_sheets(
    project: OpenProject,
    names: Sequence[str],
    resources: Resources,
    times: int | None,
    seed: int | None,
) -> tuple[Job, list[Problem]]:
    """With no names, every sheet, and the warnings about their boxes.

    They are blank unless `times` or `seed` is given.
    """
    engine, sheets = project.engine, project.game.sheets
    specs = [sheets[name] for name in names or sheets]
    if times is None and seed is None:
        printed = [blank_sheet(engine, spec) for spec in specs]
    else:
        copies, random = [spec for spec in specs for _ in range(times or 1)], Random(seed)
        printed = [
            filled_sheet(engine, spec, random) for spec in progress.counted("Rolling", copies)
        ]
    boxes = {box.place for spec in specs for row in spec.rows for box in row}
    return sheets_job(printed, resources), [
        each for each in project.problems if each.place in boxes
    ]
