"""Works out all that an import of tables would do, before anything is written."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from ...model.game import Game
from ...model.keyed_table import KeyedTable
from ...model.names import folded
from ...problems import Mistake, Problem, ProblemError
from ...read.project import Reading, read_game
from ...syntax.tree import Text
from ..conversion import Request
from ..read_back import require_no_errors
from ..receipts import Imported, Receipt
from ..report import Report
from ..target import Stamp, check_only_entries, data_stamp, default_target, write_unless_changed
from ..writing import tables_file
from .conversion import give_ids, read_tables
from .drafts import LOOKUPS, TableDraft


@dataclass(frozen=True)
class TableImport:
    """An import of tables, ready to write. `after` is the project with the new `tables` in it."""

    section: str
    tables: list[TableDraft]
    already_there: int
    report: Report
    target: str
    text: str
    after: Reading
    receipt: Receipt
    stamp: Stamp

    def contents(self) -> dict[str, bytes]:
        return {self.target: self.text.encode(), self.receipt.path: self.receipt.as_bytes()}

    def write(self, root: Path) -> bool:
        """Write the files and give True, unless the data has changed since this was planned."""
        return write_unless_changed(root, self.stamp, self.contents())


def plan_tables(
    root: Path, request: Request, section: str, target: str | None, *, overwrite: bool, budget: int
) -> TableImport:
    stamp, report = data_stamp(root), Report()
    target = target or default_target(request.source, section, request.section)
    exists = (root / target).exists()
    check_only_entries(root, target, section)
    before = read_game(root, {target: ""} if exists and overwrite else {}, budget=budget)
    require_no_errors(before)
    found = read_tables(request, report)
    there = before.game.keyed_tables.values()
    known = {rows_of(each) for each in there if (each.kind == "look-up") == (section == LOOKUPS)}
    tables = [table for table in found if rows_meant(table) not in known]
    give_ids(tables, taken_ids(before.game))
    if tables and exists and not overwrite:
        raise Mistake(
            f"{target} is there already, and lacks {len(tables)} of these tables as they are now. "
            "Add --update to bring it up to date, or choose another file with --output."
        )
    trees = {each.name: each.as_tree(section) for each in tables}
    text = tables_file(target, section, trees)
    after = read_game(root, {target: text}, budget=budget) if tables else before
    require_no_errors(after, "Nothing was written.")
    for table in tables:
        if rows_of(after.game.keyed_tables[table.name]) != rows_meant(table):
            message = f'"{table.title}" would change on the way. Simplify it in the source.'
            raise ProblemError([Problem("Nothing was written."), Problem(message, table.place)])
    entries = [Imported(name, tree) for name, tree in trees.items()]
    others = sorted({*map(folded, after.game.keyed_tables)} - {*map(folded, trees)})
    receipt = Receipt.of(root, target, request).with_warnings(report.warnings)
    receipt = replace(receipt, entries=entries, others=others)
    already_there = len(found) - len(tables)
    return TableImport(section, tables, already_there, report, target, text, after, receipt, stamp)


def taken_ids(game: Game) -> set[str]:
    """A formula calls a table by its id, so no other thing should have that name."""
    return {*game.keyed_tables, *game.tables, *game.mechanics, *game.constants, *game.fights}


Rows = tuple[tuple[str, tuple[str, ...]], ...]


def rows_meant(table: TableDraft) -> Rows:
    numbered = enumerate(table.rows, 1)
    return tuple((row.key or str(number), tuple(row.cells)) for number, row in numbered)


def rows_of(table: KeyedTable) -> Rows:
    """A cell that is not plain text, having a formula in it, counts as empty."""
    return tuple(
        (
            row.key,
            tuple(c.at.source if isinstance(c, Text) and not c.slots else "" for c in row.cells),
        )
        for row in table.rows
    )
