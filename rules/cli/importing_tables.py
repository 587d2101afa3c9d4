"""`srdgen import --into roll_tables`, and `--into lookups`."""

from __future__ import annotations

from pathlib import Path

import click

from ..importers.conversion import Request
from ..importers.tables.drafts import LOOKUPS
from ..importers.tables.plan import TableImport, plan_tables
from ..importers.target import build_errors, write_unless_changed
from ..importers.updates.sources import files_of_tables
from ..problems import Problem, ProblemError, raise_errors
from ..publish.text import aligned
from .common import counted, say


def import_tables(
    root: Path,
    request: Request,
    section: str,
    target: str | None,
    *,
    force: bool,
    dry_run: bool,
    strict: bool,
    budget: int,
) -> None:
    noun = "look-up" if section == LOOKUPS else "roll table"
    while True:
        plan = plan_tables(root, request, section, target, overwrite=force, budget=budget)
        if not plan.tables:
            say(f"Nothing to add: the project has every {noun} in {request.source.name} already.")
            return
        if errors := build_errors(plan.after, [plan.target]):
            raise ProblemError([Problem("Nothing was written."), *errors])
        raise_errors(plan.report.warnings, strict=strict)
        if dry_run or write_unless_changed(root, plan.stamp, files_of_tables(root, request, plan)):
            break
    _show(plan)
    wrote = "Would write" if dry_run else "Wrote"
    say(f"{wrote} {counted(len(plan.tables), noun)} to {plan.target}.")
    if plan.already_there:
        say(f"Skipped {plan.already_there:,} that the project has already.")
    if section != LOOKUPS and any(len(table.columns) > 1 for table in plan.tables):
        say("One roll gives a whole row. To roll for each column by itself, add --split-columns.")


def _show(plan: TableImport) -> None:
    rows = [("Id", "Title", "Key" if plan.section == LOOKUPS else "Roll", "Rows", "Columns")]
    for table in plan.tables:
        roll = table.roll or (table.key_title if table.is_keyed else f"1 of {len(table.rows)}")
        columns = ", ".join(table.columns) if len(table.columns) > 1 else ""
        rows.append((table.name, table.title, roll, str(len(table.rows)), columns))
    say(aligned(rows if any(row[-1] for row in rows[1:]) else [row[:-1] for row in rows]) + "\n")
    if changes := plan.report.changes:
        say("\n".join(["Changed on the way:", *(f"  {line}" for line in changes), ""]))
    for warning in plan.report.warnings:
        click.echo(warning, err=True)
