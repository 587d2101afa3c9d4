"""`srdgen pdf`."""

from __future__ import annotations

import stat
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..disk import write_file
from ..model.printing import MM
from ..problems import Mistake, printable, raise_errors
from ..read.lengths import parse_length
from .common import (
    budget_option,
    open_project,
    project_option,
    say,
    seed_option,
    strict_option,
    tell,
)

if TYPE_CHECKING:
    from ..book.model import Book


class _Length(click.ParamType[float]):
    """An option such as 9mm, in points."""

    name = "length"

    def __init__(self, most_mm: int) -> None:
        self.most_mm = most_mm

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            length = parse_length(value)
        except Mistake as mistake:
            self.fail(mistake.problem.message, param, ctx)
        if length > self.most_mm * MM:
            self.fail(f'"{value}" is over {self.most_mm}mm. Check its unit.', param, ctx)
        return length


@click.command("pdf")
@click.argument("names", nargs=-1, metavar="[WHAT]...")
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Where to write it. By default it is named for what it holds.",
)
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter", "a5"], case_sensitive=False),
    help="The paper size, in place of the game's own.",
)
@click.option("--times", type=click.IntRange(1, 200), metavar="N", help="Fill in N of a sheet.")
@seed_option
@click.option("--spine", type=_Length(100), help="The width of the cover's spine, such as 9mm.")
@click.option("--bleed", type=_Length(13), help="A printer's bleed, in place of the game's own.")
@click.option("--colour", "--color", is_flag=True, help="Keep the interior's headings in colour.")
@project_option
@strict_option
@budget_option
def pdf_command(
    names: Sequence[str],
    output: Path | None,
    paper: str | None,
    times: int | None,
    seed: int | None,
    spine: float | None,
    bleed: float | None,
    colour: bool,
    folder: Path | None,
    strict: bool,
    budget: int,
) -> None:
    """Print tables, cards, sheets or the rulebook.

    WHAT is one of tables, screen, rulebook, cards, booklet and sheets; or interior or cover, for a
    printer; or the names of some tables or sheets; or of some creatures or other entries, for their
    cards; or a collection, for all its cards. With nothing, every table is printed.
    """
    from ..printer import Printer
    from ..publish.cards import deck_of
    from .pdf_names import choice
    from .press import Printed, cover, interior, missing_spine
    from .sheets import chosen_sheets

    project = open_project(folder, strict=strict, budget=budget, writes_cache=True)
    printer = Printer(project, paper, on_book=_tell_of_untried)
    given = {"--times": times, "--seed": seed, "--spine": spine, "--bleed": bleed}
    options = [name for name, value in given.items() if value is not None]
    options += ["--colour"] if colour else []
    document, chosen = choice(project, names, options)
    deck = deck_of(project.game, chosen) if document == "cards" else None
    file = chosen[0] if len(chosen) == 1 else document
    path = _destination(output, deck.name if deck else file)
    resources = printer.resources
    bleed = project.game.print.bleed if bleed is None else bleed
    if document == "interior":
        printed = interior(printer.book(), resources, bleed, colour)
    elif document == "cover":
        if spine is None:
            raise missing_spine(printer.book(), resources)
        printed = cover(project.game, resources, spine, bleed)
    elif document == "sheets":
        printed = Printed(*printer.print(*chosen_sheets(project, chosen, resources, times, seed)))
    elif document == "tables":
        printed = Printed(*printer.tables(chosen))
    elif deck:
        printed = Printed(*printer.cards(deck))
    else:
        printed = Printed(*printer.document(document))
    raise_errors(printed.warnings, strict=strict)
    write_file(path, printed.pdf)
    tell(printed.warnings)
    say(f"Wrote {path}. {printed.about}".rstrip())


def _tell_of_untried(book: Book) -> None:
    from ..book.model import untried_note

    if book.untried:
        click.echo(printable(untried_note(book)), err=True)


def _destination(output: Path | None, name: str) -> Path:
    """Where to write. What would stop that is told now, before the long work."""
    path = output or Path()
    if path.is_dir():
        path /= f"{name}.pdf"
    elif not path.suffix and not path.exists():
        path = path.with_suffix(".pdf")
    if not path.parent.is_dir():
        raise Mistake(f'There is no folder "{path.parent}". Make it, or choose another with -o.')
    if path.exists():
        if not path.is_file() or path.suffix.lower() != ".pdf":
            raise Mistake(f'"{path}" is there already, and is not a PDF. Choose another with -o.')
        if not path.stat().st_mode & stat.S_IWUSR:
            raise Mistake(f'"{path}" is read-only. Allow changes to it, or choose another with -o.')
    return path
