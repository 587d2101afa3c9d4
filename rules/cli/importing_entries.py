"""`srdgen import`, of creatures or the entries of another collection."""

from __future__ import annotations

import click

from ..importers.columns import shown
from ..importers.conversion import Request
from ..importers.plan import Import, plan_import
from ..importers.read_back import build_errors
from ..importers.writing import as_yaml
from ..problems import Problem, ProblemError, raise_errors
from ..publish.text import aligned
from ..read.locate import PAGES_FOLDER
from .common import counted, counted_entries, say
from .importing_common import ImportOptions, show_changes, show_skipped, show_warnings


def import_entries(request: Request, options: ImportOptions) -> None:
    root, accept_fields = options.root, request.accept_fields
    while True:
        plan = plan_import(
            root, request, options.target, overwrite=options.force, budget=options.budget
        )
        _show_columns(plan, is_accepted=accept_fields)
        if not plan.entries:
            noun = plan.collection.noun
            say(f"Nothing to add: the project has every {noun} in {request.source_name} already.")
            return
        _check(plan, strict=options.strict)
        if options.dry_run or plan.write(root):
            break
        click.echo("The project's data has just changed, so the import starts again.", err=True)
    _show_proposal(plan, is_accepted=accept_fields)
    show_changes(plan.changes)
    show_warnings(plan.warnings)
    _show_outcome(plan, dry_run=options.dry_run)
    if plan.proposal.fields and not accept_fields:
        say("To give the game the proposed fields, run this again with --accept-fields.")


def _show_outcome(plan: Import, *, dry_run: bool) -> None:
    if dry_run:
        say(as_yaml(plan.entries[0].as_tree()))
    collection = plan.collection
    wrote, copied = ("Would write", "Would copy") if dry_run else ("Wrote", "Copied")
    for name in plan.files:
        if name != plan.target:
            say(f"{wrote} the declaration of the {collection.plural} to {name}.")
    say(f"{wrote} {counted_entries(len(plan.entries), collection)} to {plan.target}.")
    if plan.pictures:
        say(f"{copied} {counted(len(plan.pictures), 'picture')} into {PAGES_FOLDER}/.")
    show_skipped(plan.already_there)


def _check(plan: Import, *, strict: bool) -> None:
    if errors := build_errors(plan.after, plan.files):
        advice = 'Nothing was written. To keep a column as text, add --map "Column=notes".'
        raise ProblemError([Problem(advice), *errors])
    raise_errors(plan.warnings, strict=strict)


def _show_columns(plan: Import, *, is_accepted: bool) -> None:
    new = {field.name for field in plan.proposal.fields if is_accepted}
    rows = [(column, shown(column, goes_to)) for column, goes_to in plan.fields.items()]
    rows = [row for row in rows if row[1] not in new]  # these are listed with their types
    rows.sort(key=lambda row: row[1].startswith("notes"))
    say(aligned([("Column", "Goes to"), *rows]) + "\n")


def _show_proposal(plan: Import, *, is_accepted: bool) -> None:
    if plan.proposal.fields:
        rows = [(field.column, field.name, field.summary) for field in plan.proposal.fields]
        say(aligned([("Column", "New field" if is_accepted else "Proposed field", "Holds"), *rows]))
        line = plan.proposal.line.replace("\n", " / ")
        say(f"Stat line: {line}\n" if line else "")
