"""`srdgen roll`."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random

import click

from ..book.cells import Cell, cell
from ..book.throws import Rolled, plain_throws, roll_formula, roll_on_table
from ..dice.work import budget as work_budget
from ..formula.parser import parse
from ..publish.chat import roll_line
from ..read.locate import find_project
from .common import (
    budget_option,
    format_option,
    open_project,
    project_option,
    report,
    say,
    seed_option,
    set_option,
    strict_option,
)
from .formulas import engine_for, read_troll, troll_option

Roll = Callable[[Random], Rolled]


@click.command("roll")
@click.argument("words", nargs=-1, metavar="FORMULA")
@troll_option
@seed_option
@click.option("--times", type=click.IntRange(1, 100_000), metavar="N", help="Roll N times.")
@project_option
@strict_option
@format_option
@set_option
@budget_option
def roll_command(
    words: Sequence[str],
    troll: Path | None,
    seed: int | None,
    times: int | None,
    folder: Path | None,
    strict: bool,
    style: str,
    constants: dict[str, str],
    budget: int,
) -> None:
    """Roll a formula or a roll table, and show the dice in a line for chat.

    A die that does not count is ~~struck out~~, and one that exploded has a "!".
    """
    if bool(words) == bool(troll):
        raise click.UsageError('Give a formula or a --troll file, as in: srdgen roll "2d6 + 1"')
    if troll:
        roll = _troll_roll(troll, constants, budget)
    else:
        roll = _roll(" ".join(words), folder, strict, constants, budget)
    random = Random(seed)
    rolls = [roll(random) for _ in range(times or 1)]
    if style in ("text", "md"):
        say("\n".join(map(roll_line, rolls)))
        return
    rows = [
        [each.result.text if each.result else "", each.outcome, roll_line(each)] for each in rolls
    ]
    report(
        style,
        [["Result", "Outcome", "Roll"], *rows],
        lambda: [each.as_json() for each in rolls] if times else rolls[0].as_json(),
    )


def _roll(
    text: str, folder: Path | None, strict: bool, constants: dict[str, str], budget: int
) -> Roll:
    # An id such as "night-weather" or "2-roads" is no formula, so look for the table first.
    if root := find_project(folder or Path.cwd()):
        from ..read.project import read_game

        if re.fullmatch(r"[\w-]+", text) and text in read_game(root).game.roll_tables:
            project = open_project(folder, strict=strict, constants=constants, budget=budget)
            project.tables.get(text)
            return partial(roll_on_table, project.engine, project.game.roll_tables[text])
    formula = parse(text)
    return partial(roll_formula, engine_for([formula], folder, strict, constants, budget), formula)


def _troll_roll(path: Path, settings: dict[str, str], budget: int) -> Roll:
    from ..troll import written

    program, parameters = read_troll(path, settings)

    def roll(random: Random) -> Rolled:
        with work_budget(budget):
            outcome, throws = program.roll(parameters, random)
        text = " / ".join(written(outcome).splitlines()) or "(empty)"
        return Rolled(
            path.name, plain_throws(throws), cell(outcome) if type(outcome) is int else Cell(text)
        )

    return roll
