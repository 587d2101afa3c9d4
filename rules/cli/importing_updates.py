"""`srdgen import --update`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ..importers.conversion import Request
from ..importers.declaring import collection_named
from ..importers.read_back import build_errors
from ..importers.receipts import Receipt, read_receipts
from ..importers.tables.conversion import table_section
from ..importers.target import default_target
from ..importers.updates.changes import Changes, Side
from ..importers.updates.plan import BACKUPS, Update, plan_update
from ..model.names import folded
from ..problems import Mistake, Problem, ProblemError, raise_errors
from ..read.project import read_game
from .common import counted, say
from .importing_common import ImportOptions, show_warnings

_MOST_TOLD = 40


def update_imports(
    typed: Request,
    given: Mapping[str, object],
    options: ImportOptions,
    prefer: Side | None,
    only: Sequence[str],
) -> None:
    """`given` has the parts of `typed` that are not defaults. Receipts supply the others."""
    root, budget = options.root, options.budget
    for target, last in _chosen(root, typed, given, options.target, budget).items():
        request = _as_before(last.request(root), typed, given) if last else typed
        if not request.source.exists():
            raise Mistake(
                f"{target} came from {request.source.as_posix()}, which is not there now. "
                f'Say where it is: srdgen import FILE --update --output "{target}".'
            )
        while True:
            update = plan_update(root, request, target, last, Changes(prefer, only), budget)
            _check(update, strict=options.strict)
            if options.dry_run or update.write(root):
                break
        if not last:
            say(
                f"{target} has no receipt of its import, so your edits cannot be told from changes "
                "in the source. This once, each difference is a conflict."
            )
        _show(update, target, request.source_name, dry_run=options.dry_run)


def _as_before(earlier: Request, typed: Request, given: Mapping[str, object]) -> Request:
    """The `earlier` request, with the options that the user has given now."""
    changed = {**given, "asked": {**earlier.asked, **typed.asked}}
    request = replace(earlier, **changed)  # type: ignore[arg-type]
    if request.accept_fields and not earlier.accept_fields:
        raise Mistake("An update proposes no fields. Declare them yourself, and it will fill them.")
    return request


def _chosen(
    root: Path, typed: Request, given: Mapping[str, object], target: str | None, budget: int
) -> dict[str, Receipt | None]:
    """The imports to update, by the files that they wrote."""
    receipts = {each.target: each for each in read_receipts(root)}
    if target in receipts:
        return {target: receipts[target]}
    if "source" not in given:
        if target or not receipts:
            raise Mistake(
                f"There is no receipt of an import{f' to {target}' if target else ''}. Give the "
                "source and its options again, as in: srdgen import marsh.csv --update."
            )
        if given:
            raise Mistake("To change the options of an import, name its source too.")
        return dict(receipts)
    game = read_game(root, budget=budget).game

    def section(request: Request) -> str:
        return table_section(request.into) or collection_named(game, request.into).name

    requests = {
        name: request
        for name, receipt in receipts.items()
        if (request := receipt.request(root))
        and ("into" not in given or section(request) == section(typed))
        and ("section" not in given or folded(request.section or "") == folded(typed.section or ""))
    }
    found = [n for n, each in requests.items() if each.source.resolve() == typed.source.resolve()]
    moved = [n for n, each in requests.items() if each.source.stem == typed.source.stem]
    if not target and (found or len(moved) == 1):
        return {name: receipts[name] for name in found or moved}
    target = target or default_target(typed.source, section(typed), typed.section)
    if not (root / target).exists():
        raise Mistake(
            f"{typed.source.name} has not been imported, so leave out --update. If it has, "
            "under another name, add --output with the data file that it went to."
        )
    return {target: receipts.get(target)}


def _check(update: Update, *, strict: bool) -> None:
    if update.texts and (errors := build_errors(update.after)):
        known = {each.message for each in build_errors(update.before)}
        if errors := [each for each in errors if each.message not in known]:
            advice = "Nothing was written, since the game would then have errors."
            raise ProblemError([Problem(advice), *errors])
    raise_errors([*update.warnings, *update.changes.conflicts], strict=strict)


def _show(update: Update, target: str, source: str, *, dry_run: bool) -> None:
    made, conflicts = update.changes.made, update.changes.conflicts
    most = None if dry_run else _MOST_TOLD
    if made:
        say(f"From {source}:")
        say("\n".join(f"  {line.removesuffix('.')}." for line in made[:most]))
        say(f"  And {len(made) - most:,} more.\n" if most and made[most:] else "")
    show_warnings([*update.warnings, *conflicts[:most]])
    if update.texts:
        say(f"{'Would change' if dry_run else 'Changed'} {', '.join(update.texts)}.")
    if not dry_run and any(name.startswith(BACKUPS) for name in update.files):
        say(f"What was replaced is in {BACKUPS}/.")
    if conflicts:
        rest = " --dry-run lists them all." if most and conflicts[most:] else ""
        say(
            f"{counted(len(conflicts), 'conflict')} in {target}, where yours is kept.{rest} To "
            'settle, add --prefer mine or --prefer source, and --only "Name" for one entry.'
        )
    elif not update.texts:
        say(f"{target} is up to date with {source}.")
