"""What the commands share: their options, finding the project, and printing."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .. import progress
from ..problems import Problem, in_order, printable, raise_errors
from .repeated_warnings import with_few_of_a_kind
from .streams import print_text, require_stdout

if TYPE_CHECKING:
    from ..ask.engine import Engine
    from ..model import collection as model
    from ..model.game import Game
    from ..project import OpenProject

MOST_WARNINGS = 100


def _parse_settings(
    context: click.Context, option: click.Parameter, values: Sequence[str]
) -> dict[str, str]:
    pairs = [value.partition("=") for value in values]
    if not all(name.strip() and value.strip() for name, _, value in pairs):
        raise click.BadParameter("Write a name and its value, as in --set step=2.")
    return {name.strip(): value.strip() for name, _, value in pairs}


project_option = click.option(
    "--project",
    "folder",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The project's folder. By default, the nearest mkdocs.yml at or above here.",
)
strict_option = click.option("--strict", is_flag=True, help="Treat a warning as a problem.")
format_option = click.option(
    "--format",
    "style",
    type=click.Choice(["text", "json", "csv", "md"], case_sensitive=False),
    default="text",
    help="How to print the result.",
)
_set_option = click.option(
    "--set",
    "constants",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_parse_settings,
    help="Try another value for a constant.",
)
seed_option = click.option("--seed", type=int, metavar="N", help="Roll the same dice every time.")
budget_option = click.option(
    "--budget",
    type=click.IntRange(1, 100_000),
    default=1,
    metavar="N",
    help="Allow N times the usual work and size.",
)


def root_of(folder: Path | None) -> Path:
    from ..project import project_root

    return project_root(folder or Path.cwd())


def open_project(
    folder: Path | None,
    *,
    strict: bool = False,
    constants: Mapping[str, str] | None = None,
    new: Collection[str] = (),
    budget: int = 1,
    writes_cache: bool = False,
) -> OpenProject:
    """The project, if its data files read well. Their warnings are left to `check` and `build`."""
    from ..project import OpenProject

    project = OpenProject(root_of(folder), constants, new, budget, writes_cache=writes_cache)
    raise_errors(project.problems, strict=strict)
    return project


@dataclass(frozen=True)
class Asking:
    """The options of every command that asks a question of the rules."""

    folder: Path | None
    strict: bool
    style: str
    constants: Mapping[str, str]
    budget: int
    engines: list[Engine] = field(default_factory=list)  # whose warnings are told at the end

    def project(self, new: Collection[str] = ()) -> OpenProject:
        """`--set` may also add the constants named in `new`."""
        project = open_project(
            self.folder, strict=self.strict, constants=self.constants, new=new, budget=self.budget
        )
        self.engines.append(project.engine)
        return project

    def engine(self, game: Game) -> Engine:
        """An engine for a game that no project has as it stands, such as one for plain dice."""
        from ..ask.engine import Engine

        self.engines.append(Engine(game, self.budget))
        return self.engines[-1]


def asking_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options of `Asking`, which the command gets as its first argument."""

    @wraps(command)
    def with_asking(**options: Any) -> None:
        require_stdout()
        asking = Asking(*map(options.pop, ("folder", "strict", "style", "constants", "budget")))
        command(asking, **options)
        warnings = in_order(warning for engine in asking.engines for warning in engine.warnings)
        raise_errors(warnings, strict=asking.strict)
        tell(warnings)

    return project_option(strict_option(format_option(_set_option(budget_option(with_asking)))))


def tell(problems: Iterable[Problem]) -> None:
    """Print problems to stderr: every error, and as many warnings as a person would read."""
    progress.clear()
    found = list(problems)
    errors = [problem for problem in found if problem.severity == "error"]
    warnings = [problem for problem in found if problem.severity == "warning"]
    shown = with_few_of_a_kind(warnings)
    for problem in shown[:MOST_WARNINGS] + errors:
        click.echo(problem, err=True)
    if len(found) > 1:
        kinds = {"problem": errors, "warning": warnings}
        summary = " and ".join(counted(len(each), kind) for kind, each in kinds.items() if each)
        if len(warnings) > min(len(shown), MOST_WARNINGS):
            summary += '. "srdgen check --format csv" lists them all'
        click.echo(f"\n{summary}.", err=True)


def counted(number: int, noun: str, plural: str = "") -> str:
    """
    >>> counted(1, "page"), counted(1200, "page"), counted(2, "entry", "entries")
    ('1 page', '1,200 pages', '2 entries')
    """
    return f"1 {noun}" if number == 1 else f"{number:,} {plural or noun + 's'}"


def counted_entries(number: int, collection: model.Collection) -> str:
    """As in "3 spells". A word such as "gear" cannot be counted, so that has "3 entries"."""
    if collection.plural == collection.noun:
        return counted(number, "entry", "entries")
    return counted(number, collection.noun, collection.plural)


def say(text: str = "") -> None:
    """Print a line to stdout."""
    print_text(f"{printable(text)}\n")


def report(
    style: str,
    rows: Sequence[Sequence[str]],
    as_json: Callable[[], object],
    title: str = "",
    notes: Sequence[str] = (),
) -> None:
    """Print a result in the style of `--format`: what `as_json` gives, or else a table."""
    if style == "json":
        require_stdout()
        say(json.dumps(as_json(), indent=2))  # in ASCII, which survives any console or redirection
    else:
        print_table(style, rows, title, notes)


def print_table(
    style: str, rows: Sequence[Sequence[str]], title: str = "", notes: Sequence[str] = ()
) -> None:
    """The first row is the headings. CSV has no place for the title or the notes."""
    from ..publish import text

    require_stdout()
    if style == "csv":
        print_text(text.as_csv([list(map(printable, row)) for row in rows]))
        return
    if style == "md":
        heading = f"**{text.markdown_text(title)}**" if title else ""
        paragraphs = [heading, text.markdown(rows), *map(text.markdown_text, notes)]
    else:
        paragraphs = [title, text.aligned(rows), "\n".join(filter(None, notes))]
    say("\n\n".join(filter(None, paragraphs)))


def without_empty_last_column(rows: list[list[str]]) -> list[list[str]]:
    """The first row is the headings, and does not count as filling the column."""
    return rows if any(row[-1] for row in rows[1:]) else [row[:-1] for row in rows]
