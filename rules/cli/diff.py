"""`srdgen diff`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from ..problems import Mistake, ProblemError, shortened
from .common import Asking, asking_options, counted, open_project, print_table, report, root_of, say

if TYPE_CHECKING:
    from ..ask.diff import Changes
    from ..ask.entry_changes import Change
    from ..model.collection import Collection
    from ..project import OpenProject

MOST_CELLS = 30
_LONGEST_TEXT = 60


@click.command("diff")
@click.argument("revision", required=False, metavar="[REV]")
@click.option(
    "--all",
    "shows_all",
    is_flag=True,
    help=f"List every cell, not the {MOST_CELLS} that changed most.",
)
@asking_options
def diff_command(asking: Asking, revision: str | None, shows_all: bool) -> None:
    """Show which published numbers changed since a git revision (HEAD) or another folder."""
    from ..ask.diff import Version, compare

    new = asking.project()
    old = _earlier(revision, asking)
    changes = compare(Version(old.tables), Version(new.tables))
    collections = {**old.game.collections, **new.game.collections}
    if asking.style in ("json", "csv"):
        report(asking.style, _flat_rows(changes, collections), changes.as_json)
    elif not changes:
        noun = "creature" if len(collections) == 1 else "entry"
        say(f"No {noun}, claim or table has changed.")
    else:
        _print(changes, collections, asking.style, shows_all)


def _earlier(revision: str | None, asking: Asking) -> OpenProject:
    """The project to compare with. Outside git, `--set` is compared with the project itself."""
    from ..read.revisions import export_revision, is_tracked

    root, budget = root_of(asking.folder), asking.budget
    try:
        if revision and Path(revision).is_dir():
            if not (Path(revision) / "mkdocs.yml").is_file():
                raise Mistake(f'"{revision}" is not a project: it has no mkdocs.yml.')
            return open_project(Path(revision), budget=budget)
        if not revision and asking.constants and not is_tracked(root):
            return open_project(root, budget=budget)
        with TemporaryDirectory() as folder:
            export_revision(root, revision or "HEAD", Path(folder))
            return open_project(Path(folder), budget=budget)
    except ProblemError as error:
        context = f'This is in "{revision or "HEAD"}".'
        raise ProblemError(
            replace(p, context=context) if p.place else p for p in error.problems
        ) from None


def _flat_rows(changes: Changes, collections: Mapping[str, Collection]) -> list[list[str]]:
    """Every change in one table, for a CSV file."""
    by_kind = [
        *((collections[name].singular, found) for name, found in changes.entries.items()),
        ("default", changes.defaults),
        ("term", changes.glossary),
        ("generator", changes.generators),
        ("rating", changes.ratings),
        ("claim", changes.claims),
        ("table", changes.tables),
    ]
    rows = [["Kind", "Name", "Row", "Column", "Old", "New"]]
    for kind, found in by_kind:
        rows += [[kind, c.name, c.field, "", c.old or "", c.new or ""] for c in found]
    return rows + [["cell", *row] for row in _cell_rows(changes)]


def _print(
    changes: Changes, collections: Mapping[str, Collection], style: str, shows_all: bool
) -> None:
    def section(title: str, rows: list[list[str]], *notes: str) -> None:
        if len(rows) > 1:
            print_table(style, rows, title, notes)
            say()

    for name, found in changes.entries.items():
        noun, plural = collections[name].noun.capitalize(), collections[name].plural.capitalize()
        section(plural, [[noun, "Field", "Old", "New"], *map(_row, found)])
    section("Defaults", [["Collection", "Field", "Old", "New"], *map(_row, changes.defaults)])
    section("Glossary", [["Term", "Part", "Old", "New"], *map(_row, changes.glossary)])
    section("Generators", [["Generator", "Part", "Old", "New"], *map(_row, changes.generators)])
    ratings = ([each.name, each.old or "—", each.new or "—"] for each in changes.ratings)
    section("Ratings", [["Creature", "Old", "New"], *ratings])
    claims = [_row(change) for change in changes.claims]
    section("Claims", [["Claim", "Old", "New"], *([name, *rest] for name, _, *rest in claims)])
    section(
        "Tables, rows and columns", [["Table", "Part", "Old", "New"], *map(_row, changes.tables)]
    )
    rows = _cell_rows(changes)
    tables = Counter(change.table for change in changes.cells).most_common()
    notes = [
        f"{counted(len(rows), 'cell')} changed: {', '.join(f'{n} in {id}' for id, n in tables)}."
    ]
    if len(rows) > MOST_CELLS and not shows_all:
        rows = rows[:MOST_CELLS]
        notes.append(f"These are the {MOST_CELLS} that changed most. --all lists the rest.")
    section(
        "Cells, largest change first", [["Table", "Row", "Column", "Old", "New"], *rows], *notes
    )


def _row(change: Change) -> list[str]:
    """Long texts are cut short. If they differ only late, their shared start is cut too."""
    old, new = change.old or "—", change.new or "—"
    alike = next((at for at, each in enumerate(old) if new[at : at + 1] != each), len(old))
    if max(len(old), len(new)) > _LONGEST_TEXT and alike > _LONGEST_TEXT // 2:
        start = old.rfind(" ", 0, alike - _LONGEST_TEXT // 6) + 1
        old, new = (f"…{text[start:]}" if start else text for text in (old, new))
    texts = (change.name, change.field, old, new)
    return [shortened(text, _LONGEST_TEXT) for text in texts]


def _cell_rows(changes: Changes) -> list[list[str]]:
    return [
        [
            f"{c.table} ({c.creature})" if c.creature else c.table,
            c.row,
            c.column,
            c.old.text,
            c.new.text,
        ]
        for c in changes.cells
    ]
