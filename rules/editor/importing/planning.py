"""Works out an import with the choices that were made in the browser. This runs in a worker."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...importers.columns import Columns
from ...importers.conversion import Conversion, Request
from ...importers.declaring import collection_named
from ...importers.plan import accepted_of, plan_import
from ...importers.proposal import Proposal
from ...importers.read_back import build_errors, require_no_errors
from ...importers.tables.conversion import is_plainly_roll_tables, table_section
from ...importers.tables.drafts import LOOKUPS
from ...importers.tables.plan import plan_tables
from ...importers.target import Stamp, default_target
from ...model.collection import CREATURES
from ...model.names import numbered
from ...problems import Problem, ProblemError
from ...read.project import read_game
from . import outline
from .outline import NEW_FIELD, Outline

_MOST_TABLES = 20  # that are shown


@dataclass(frozen=True)
class Choices:
    """Those of `Request`. What is None is guessed. A column is `asked` to go to a `Destination`."""

    into: str | None = None
    asked: dict[str, str] = field(default_factory=dict)
    accept_fields: bool | None = None
    section: str | None = None
    encoding: str | None = None
    split_columns: bool = False
    headings: bool | None = None


@dataclass(frozen=True)
class Plan:
    """`contents` are right for as long as the data has this `stamp`."""

    outline: Outline
    problems: Sequence[Problem]
    contents: Mapping[str, bytes | Path] = field(default_factory=dict)
    stamp: Stamp = frozenset()


def plan(root: Path, budget: int, source: Path, choices: Choices) -> Plan:
    request = Request(source, {}, section=choices.section or None, encoding=choices.encoding)
    is_tables = choices.into is None and is_plainly_roll_tables(request, has_failed=False)
    request = replace(
        request, into=choices.into or ("roll_tables" if is_tables else CREATURES.name)
    )
    if section := table_section(request.into):
        request = replace(request, split_columns=choices.split_columns, headings=choices.headings)
        return _tables(root, budget, request, section)
    pairs = choices.asked.items()
    new = {column: to.removeprefix(NEW_FIELD) for column, to in pairs if to.startswith(NEW_FIELD)}
    asked = {column: to for column, to in pairs if column not in new}
    request = replace(request, asked=asked, new_fields=new)
    return _entries(root, budget, request, choices.accept_fields)


def _entries(root: Path, budget: int, request: Request, accept_fields: bool | None) -> Plan:
    require_no_errors(before := read_game(root, budget=budget), "Mend the game's problems first.")
    collection = collection_named(before.game, request.into)
    accepts = not collection.fields if accept_fields is None else accept_fields
    request = replace(request, accept_fields=accepts)
    choices = outline.destinations(collection)
    shown = Outline(collection.name, collection.noun, collection.plural, accepts, [], choices)
    try:
        sheet = Conversion(root, request, before.game, collection).sheet()
        fields = Columns(collection, request.asked).fields(sheet)
        shown = replace(shown, columns=outline.columns(sheet, fields, collection, Proposal()))
        if "name" not in fields.values():
            return Plan(shown, [Problem('Choose "Name" for the column that holds the names.')])
        found = plan_import(root, request, _free_target(root, request, shown.into), budget=budget)
    except ProblemError as error:
        return Plan(shown, error.problems)
    new = accepted_of(found.proposal, request)
    shown = replace(
        shown,
        columns=outline.columns(
            sheet, dict(found.fields), collection, new, request.new_fields or ()
        ),
        samples=[outline.sample_of_entries(found.entries, found.collection)] * bool(found.entries),
        count=len(found.entries),
        already_there=found.already_there,
        pictures=len(found.pictures),
        target=found.target,
        changes=found.changes,
    )
    problems = [*build_errors(found.after, found.files), *found.warnings]
    return Plan(shown, problems, found.contents(), found.stamp)


def _tables(root: Path, budget: int, request: Request, section: str) -> Plan:
    noun = "look-up table" if section == LOOKUPS else "roll table"
    shown, target = Outline(section, noun, f"{noun}s"), _free_target(root, request, section)
    try:
        found = plan_tables(root, request, section, target, overwrite=False, budget=budget)
    except ProblemError as error:
        return Plan(shown, error.problems)
    shown = replace(
        shown,
        samples=list(map(outline.sample_of_table, found.tables[:_MOST_TABLES])),
        count=len(found.tables),
        already_there=found.already_there,
        target=target,
        changes=found.report.changes,
    )
    problems = [*build_errors(found.after, [target]), *found.report.warnings]
    return Plan(shown, problems, found.contents(), found.stamp)


def _free_target(root: Path, request: Request, section: str) -> str:
    """The editor's imports only add, so each has a new file."""
    stem = default_target(request.source, section, request.section).removesuffix(".yaml")
    names = (f"{each}.yaml" for each in numbered(stem))
    return next(name for name in names if not (root / name).exists())
