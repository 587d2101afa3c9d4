"""`srdgen import --into roll_tables`, and `--into lookups`."""

from __future__ import annotations

from ..importers.conversion import Request
from ..importers.read_back import build_errors
from ..importers.tables.drafts import LOOKUPS
from ..importers.tables.plan import TableImport, plan_tables
from ..problems import Problem, ProblemError, raise_errors
from ..publish.text import aligned
from .common import counted, say, without_empty_last_column
from .importing_common import ImportOptions, show_changes, show_skipped, show_warnings


def import_tables(request: Request, section: str, options: ImportOptions) -> None:
    root, noun = options.root, "look-up" if section == LOOKUPS else "roll table"
    while True:
        plan = plan_tables(
            root, request, section, options.target, overwrite=options.force, budget=options.budget
        )
        if not plan.tables:
            say(f"Nothing to add: the project has every {noun} in {request.source_name} already.")
            return
        if errors := build_errors(plan.after, [plan.target]):
            raise ProblemError([Problem("Nothing was written."), *errors])
        raise_errors(plan.report.warnings, strict=options.strict)
        if options.dry_run or plan.write(root):
            break
    _show_tables(plan)
    show_changes(plan.report.changes)
    show_warnings(plan.report.warnings)
    wrote = "Would write" if options.dry_run else "Wrote"
    say(f"{wrote} {counted(len(plan.tables), noun)} to {plan.target}.")
    show_skipped(plan.already_there)
    if section != LOOKUPS and any(len(table.columns) > 1 for table in plan.tables):
        say("One roll gives a whole row. To roll for each column by itself, add --split-columns.")


def _show_tables(plan: TableImport) -> None:
    rows = [["Id", "Title", "Key" if plan.section == LOOKUPS else "Roll", "Rows", "Columns"]]
    for table in plan.tables:
        roll = table.roll or (table.key_title if table.is_keyed else f"1 of {len(table.rows)}")
        columns = ", ".join(table.columns) if len(table.columns) > 1 else ""
        rows.append([table.name, table.title, roll, str(len(table.rows)), columns])
    say(aligned(without_empty_last_column(rows)) + "\n")
