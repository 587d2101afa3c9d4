"""`srdgen table`."""

from __future__ import annotations

from pathlib import Path

import click

from .common import (
    budget_option,
    format_option,
    open_project,
    project_option,
    report,
    set_option,
    strict_option,
)


@click.command("table")
@click.argument("id", required=False)
@click.option("--creature", metavar="NAME", help="Whose, for a table that each creature has.")
@project_option
@strict_option
@format_option
@set_option
@budget_option
def table_command(
    id: str | None,
    creature: str | None,
    folder: Path | None,
    strict: bool,
    style: str,
    constants: dict[str, str],
    budget: int,
) -> None:
    """Show one table, or list them all."""
    from ..publish.text import table_rows

    tables = open_project(folder, strict=strict, constants=constants, budget=budget).tables
    if id is None:
        titles = {id: tables.title(id) for id in tables.ids + tables.creature_ids}
        listed = [{"id": id, "title": title} for id, title in titles.items()]
        report(style, [("Id", "Title"), *titles.items()], lambda: listed)
        return
    if id in tables.creature_ids and creature is None:
        raise click.UsageError(
            f'Each creature has a table "{id}". Choose one with --creature NAME.'
        )
    table = tables.get(id, creature)
    rows = table_rows(table)
    notes = [table.note]
    if style == "text" and table.kind == "grid":
        rows = [["", *table.columns], *rows[1:]]
        notes.insert(0, f"Down: {table.row_title}. Across: {table.column_title}.")
    report(style, rows, table.as_json, table.title, notes)
