"""Reads a source again, as entries or as tables, and finds the user's versions of them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...book.exports import NOTE
from ...model.collection import find_collection
from ...model.game import Game
from ...model.names import folded
from ...problems import Mistake, Problem
from ...read import keys
from ...read.keys import entry_keys
from ...read.named_files import ProjectFiles
from ..conversion import Conversion, Request
from ..declaring import collection_named
from ..naming import new_entries
from ..pictures import Pictures
from ..proposal import Proposal
from ..receipts import Imported, Receipt
from ..report import Report
from ..tables.conversion import give_ids, read_tables, table_section
from ..tables.drafts import LOOKUPS
from ..tables.plan import rows_meant, rows_of, taken_ids
from .moves import columns_now
from .typed import UserEntry, find_user_entries


@dataclass(frozen=True)
class Source:
    """The source now. `receipt` has its entries, and `pictures` the files that are new to copy."""

    receipt: Receipt
    warnings: list[Problem]
    pictures: dict[str, Path] = field(default_factory=dict)
    home: Path = Path()


def section_of(game: Game, request: Request) -> str:
    if section := table_section(request.into):
        return section
    name = collection_named(game, request.into).name
    if find_collection(game.collections, name) is None:
        raise Mistake(f'The game has no collection "{request.into}". Say which it is, with --into.')
    return name


def user_entries(game: Game, section: str) -> dict[str, UserEntry]:
    if table_section(section):
        kind, own = (
            ("look-up", keys.LOOKUP) if section == LOOKUPS else ("roll table", keys.ROLL_TABLE)
        )
        places = {each.id: each.place for each in game.keyed_tables.values() if each.kind == kind}
        return find_user_entries(places, keys.by_spelling(own))
    collection = game.collections[section]
    places = {entry.name: entry.place for entry in collection}
    return find_user_entries(places, keys.by_spelling(entry_keys(collection.fields)))


def read_again(
    root: Path, request: Request, game: Game, last: Receipt, mine: Mapping[str, UserEntry]
) -> Source:
    """`mine` has the user's own version of each entry in `last` that they still have."""
    section, receipt = section_of(game, request), Receipt.of(root, last.target, request)
    own = {folded(each.name) for each in mine.values()}
    if table_section(section):
        tables = read_tables(request, report := Report())
        free = own | {folded(each.name) for each in last.entries}
        give_ids(tables, (name for name in taken_ids(game) if folded(name) not in free))
        theirs = {
            rows_of(each) for each in game.keyed_tables.values() if folded(each.id) not in own
        }
        tables = [each for each in tables if each.name in free or rows_meant(each) not in theirs]
        entries = [Imported(each.name, each.as_tree(section)) for each in tables]
        return Source(replace(receipt, entries=entries), list(report.warnings))
    collection = game.collections[section]
    both = [(e.values, mine[folded(e.name)].values) for e in last.entries if folded(e.name) in mine]
    request = replace(request, earlier=columns_now(last.columns, both, collection.fields))
    conversion = Conversion(root, request, game, collection)
    placed = {file: copy for file, (copy, _) in last.pictures.items()}
    pictures = Pictures(ProjectFiles(root), request.source, last.target, conversion.report, placed)
    columns, drafts = conversion.drafts(game, collection, Proposal(), pictures)
    rest = tuple(entry for entry in collection if folded(entry.name) not in own)
    drafts = new_entries(drafts, replace(collection, entries=rest), conversion.report)
    moved = {
        goes_to: went
        for column, goes_to in columns.items()
        if goes_to in collection.fields
        and (went := last.columns.get(column, goes_to)) != goes_to
        and (went.startswith(NOTE) or went.isidentifier())
    }
    receipt = receipt.with_entries(drafts, columns, pictures)
    receipt = replace(receipt, moved=last.moved | moved)
    return Source(receipt, conversion.warnings, pictures.copies, pictures.home)
