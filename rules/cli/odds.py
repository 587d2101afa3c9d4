"""`srdgen odds`."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from ..book.calculator import Answer, Spread, calculate, foreign_spread, spreads_plot
from ..dice.odds import odds_of
from ..dice.work import budget as work_budget
from ..problems import Mistake
from ..publish.calculator import as_rows, as_text
from .common import (
    budget_option,
    format_option,
    project_option,
    report,
    say,
    set_option,
    strict_option,
)
from .formulas import engine_for, parse_all, read_troll, troll_option


@click.command("odds")
@click.argument("texts", nargs=-1, metavar="FORMULA...")
@troll_option
@click.option("--plot", type=click.Path(path_type=Path), metavar="FILE.svg", help="Draw the rolls.")
@click.option("--digits", type=click.IntRange(0, 20), metavar="N", help="Decimal places to show.")
@project_option
@strict_option
@format_option
@set_option
@budget_option
def odds_command(
    texts: Sequence[str],
    troll: Path | None,
    plot: Path | None,
    digits: int | None,
    folder: Path | None,
    strict: bool,
    style: str,
    constants: dict[str, str],
    budget: int,
) -> None:
    """Show the exact odds of some formulas, side by side.

    \b
    srdgen odds 3d6 4d6kh3
    srdgen odds "chance(2d20kh1 + 5 >= 15)"
    """
    if not texts and not troll:
        raise click.UsageError('Give a formula, as in: srdgen odds "2d6 + 1"')
    if plot and plot.suffix.lower() != ".svg":
        raise click.BadParameter("The file's name must end in .svg.", param_hint="--plot")
    results: list[Answer | Spread] = []
    if troll:
        results.append(_troll_spread(troll, constants, digits, budget))
    if formulas := parse_all(texts):
        engine = engine_for(formulas, folder, strict, {} if troll else constants, budget)
        engine.check(dict.fromkeys(formulas, ()))
        results += [calculate(engine, formula, digits) for formula in formulas]
    if plot:
        if not (spreads := [result for result in results if isinstance(result, Spread)]):
            raise Mistake('There is no roll to draw. Give "3d6" in place of "average(3d6)".')
        plot.write_text(spreads_plot(spreads) + "\n", encoding="utf-8")
    if style == "text":
        bar = "█" if "█".encode(sys.stdout.encoding or "ascii", "ignore") else "#"
        say(as_text(results, shutil.get_terminal_size((100, 24)).columns, bar))
    else:
        rows = () if style == "json" else as_rows(results)
        report(style, rows, lambda: [result.as_json() for result in results])


def _troll_spread(path: Path, settings: dict[str, str], digits: int | None, budget: int) -> Spread:
    from ..troll import order, written

    program, parameters = read_troll(path, settings)
    with work_budget(budget):
        odds = odds_of(program.unroll(parameters))
    return foreign_spread(path.name, odds, digits, written, order)
