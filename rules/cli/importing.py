"""`srdgen import`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from ..problems import Problem, ProblemError
from ..read.locate import DATA_FOLDER
from .common import budget_option, project_option, root_of, say, strict_option
from .importing_common import ImportOptions

if TYPE_CHECKING:
    from ..importers.conversion import Request


def _parse_map(
    context: click.Context, option: click.Parameter, values: Sequence[str]
) -> dict[str, str]:
    pairs = [value.rpartition("=") for value in values]
    if not all(column.strip() and field.strip() for column, _, field in pairs):
        raise click.BadParameter('Write a column and its field, as in --map "Monster=name".')
    return {column.strip(): field.strip() for column, _, field in pairs}


def _check_encoding(
    context: click.Context, option: click.Parameter, name: str | None
) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise click.BadParameter(f'"{name}" is unknown. Try one such as cp1251.') from None
    return name


@click.command("import")
@click.argument(
    "source", metavar="FILE", required=False, type=click.Path(exists=True, path_type=Path)
)
@click.option(
    "--into",
    default="creatures",
    metavar="COLLECTION",
    help="The collection to fill, such as spells, or else roll_tables or lookups.",
)
@click.option("--accept-fields", is_flag=True, help="Give the game the fields that are proposed.")
@click.option("--section", metavar="HEADING", help="Read only this part of a Markdown page.")
@click.option(
    "--map",
    "asked",
    multiple=True,
    metavar="COLUMN=FIELD",
    callback=_parse_map,
    help="Send a column to name, tags, description, image, notes, a field or skip.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The file to write. By default, one in data/ named after the source.",
)
@click.option("--force", is_flag=True, help="Replace that file, if it holds only entries.")
@click.option("--split-columns", is_flag=True, help="Make a roll table of each column.")
@click.option("--headings/--no-headings", default=None, help="Whether a table opens with them.")
@click.option("--update", is_flag=True, help="Bring in the source's changes, and keep your edits.")
@click.option(
    "--prefer", type=click.Choice(["mine", "source"]), help="Settle an update's conflicts."
)
@click.option("--only", multiple=True, metavar="NAME", help="Settle only this entry's conflicts.")
@click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing.")
@click.option("--encoding", metavar="NAME", callback=_check_encoding, help="Such as cp1251.")
@project_option
@strict_option
@budget_option
def import_command(
    source: Path | None,
    into: str,
    accept_fields: bool,
    section: str | None,
    asked: dict[str, str],
    output: Path | None,
    force: bool,
    split_columns: bool,
    headings: bool | None,
    update: bool,
    prefer: Literal["mine", "source"] | None,
    only: tuple[str, ...],
    dry_run: bool,
    encoding: str | None,
    folder: Path | None,
    strict: bool,
    budget: int,
) -> None:
    """Add creatures, spells, other entries or roll tables from another format.

    FILE is CSV, TSV, xlsx, JSON, YAML or Markdown, or a folder of such files.
    With --update and no FILE, every earlier import is brought up to date.
    """
    from ..importers.conversion import Request
    from ..importers.tables.conversion import table_section
    from ..importers.target import chosen_target

    if not source and not update:
        raise click.UsageError("Missing argument 'FILE'.")
    if (prefer and not update) or (only and not prefer):
        raise click.UsageError("--prefer goes with --update, and --only with both.")
    if update and force:
        raise click.UsageError("--update keeps your edits, and --force replaces them. Choose one.")
    root = root_of(folder)
    target = chosen_target(root, output) if output else None
    if output and not target:
        message = f"It must be a .yaml file under {DATA_FOLDER}/, such as {DATA_FOLDER}/marsh.yaml."
        raise click.BadParameter(message, param_hint="--output")
    request = Request(
        source or root, asked, into, section, encoding, accept_fields, split_columns, headings
    )
    options = ImportOptions(root, target, force, dry_run, strict, budget)
    if update:
        from .importing_updates import update_imports

        update_imports(request, _given(request), options, prefer, only)
    elif tables := table_section(into):
        from .importing_tables import import_tables

        import_tables(request, tables, options)
    elif split_columns or headings is not None:
        raise click.UsageError("--split-columns and --headings go with --into roll_tables.")
    else:
        from .importing_entries import import_entries

        with _hinting_at_roll_tables(request):
            import_entries(request, options)


def _given(request: Request) -> dict[str, object]:
    """The parts of `request` that the user has typed."""
    origin = click.get_current_context().get_parameter_source
    typed = click.core.ParameterSource.COMMANDLINE
    return {name: value for name, value in vars(request).items() if origin(name) is typed}


@contextmanager
def _hinting_at_roll_tables(request: Request) -> Iterator[None]:
    """Add a hint if the source looks like roll tables. A numbered list may still be creatures."""
    from ..importers.tables.conversion import is_plainly_roll_tables

    hint = "This looks like a table to roll on. To import it as one, add --into roll_tables."
    try:
        yield
    except ProblemError as error:
        if is_plainly_roll_tables(request, has_failed=True):
            raise ProblemError([Problem(hint), *error.problems]) from None
        raise
    if "into" not in _given(request) and is_plainly_roll_tables(request, has_failed=False):
        say(hint)
