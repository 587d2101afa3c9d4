"""Works out all that an update would do, before anything is written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ... import disk
from ...model.names import folded
from ...problems import Document, Mistake, Problem
from ...read.files import read_bytes, read_document
from ...read.project import Reading, read_game
from ...read.tree import Pairs
from ..conversion import Request
from ..editing.edits import Edit
from ..editing.saving import saved
from ..read_back import require_no_errors
from ..receipts import Imported, Receipt, digest, read_receipts
from ..records import Tree
from ..tables.conversion import table_section
from ..target import Stamp, data_stamp, write_unless_changed
from ..writing import entries_file, tables_file
from .changes import Changes
from .entries import EntryMerger, doubtful
from .matching import matched
from .merging import Difference, ValueMerger
from .sources import Source, read_again, section_of, user_entries
from .typed import UserEntry

BACKUPS = f"{disk.WORK_FOLDER}/before-update"


@dataclass(frozen=True)
class Update:
    """An update, ready to write. `files` go in order: backups, pictures, data, and the receipt.

    `texts` has the new text of each data file, and `warnings` those that were not told before.
    """

    changes: Changes
    warnings: list[Problem]
    texts: Mapping[str, str]
    files: Mapping[str, bytes | Path]
    before: Reading
    after: Reading
    stamp: Stamp

    def write(self, root: Path) -> bool:
        """Write any files and give True, unless the data has changed since this was planned."""
        return not self.files or write_unless_changed(root, self.stamp, self.files)


def plan_update(
    root: Path, request: Request, target: str, last: Receipt | None, changes: Changes, budget: int
) -> Update:
    stamp, before = data_stamp(root), read_game(root, budget=budget)
    require_no_errors(before)
    section = section_of(before.game, request)
    in_project = user_entries(before.game, section)
    if last is None:
        at_home = {k: each for k, each in in_project.items() if each.place.document.name == target}
        source = read_again(root, request, before.game, Receipt.of(root, target, request), at_home)
        last = replace(doubtful(source.receipt), others=[*in_project.keys() - at_home])
    mine = _mine(root, last, in_project)
    source = read_again(root, request, before.game, last, mine)
    entries = EntryMerger(changes, last, in_project, mine, bool(table_section(section)))
    merged = entries.merge(source.receipt)
    pictures, digests = _pictures(root, last, source, changes)

    contents = {
        document.name: _saved(root, document.name, edits)
        for document, editor in changes.editors.items()
        if (edits := editor.edits())
    }
    if entries.homeless:
        contents[target] = _with_section(root, target, section, entries.homeless)
    texts = {name: text for name, (text, _) in contents.items()}
    after = read_game(root, texts, budget=budget, pictures=pictures) if texts else before
    require_no_errors(after, "Nothing was written, since the data would then have errors.")
    if texts:
        _read_back(entries.expected, in_project := user_entries(after.game, section))

    others = sorted(in_project.keys() - {folded(each.called or each.name) for each in merged})
    receipt = replace(source.receipt, entries=merged, pictures=digests, others=others)
    files: dict[str, bytes | Path] = {**pictures, **{n: c for n, (_, c) in contents.items()}}
    backups = {f"{BACKUPS}/{name}": root / name for name in files if (root / name).is_file()}
    if (receipt := receipt.with_warnings(source.warnings)) != last or not (
        root / receipt.path
    ).exists():
        files[receipt.path] = receipt.as_bytes()
    warnings = [each for each in source.warnings if each.message not in last.warnings]
    return Update(changes, warnings, texts, backups | files, before, after, stamp)


def _mine(root: Path, last: Receipt, in_project: Mapping[str, UserEntry]) -> dict[str, UserEntry]:
    """The user's version of each imported entry that they still have, by its name in `last`."""
    called = {folded(each.called or each.name): each for each in last.entries}
    elsewhere = (e for each in read_receipts(root) if each.path != last.path for e in each.entries)
    strangers = {*last.others, *(folded(each.called or each.name) for each in elsewhere)}
    pairs = matched(
        {name: each.values for name, each in called.items()},
        {name: each.values for name, each in in_project.items()},
        strangers,
    )
    return {folded(called[was].name): in_project[now] for was, now in pairs.items()}


def _pictures(
    root: Path, last: Receipt, source: Source, changes: Changes
) -> tuple[dict[str, Path], dict[str, list[str]]]:
    """The files to copy, and the pictures of the next receipt."""
    copies, digests = dict(source.pictures), last.pictures | source.receipt.pictures
    for file, (copy, was) in last.pictures.items():
        now, mine = digests[file][1], digest(root / copy)
        if now not in (was, mine):
            conflict = f"{copy}: you have changed this picture, and so has the source."
            do = partial(copies.__setitem__, copy, source.home / file)
            told, place = f"{copy} is copied again", Document(copy).place()
            if not changes.settle(copy, place, do, told, conflict if mine != was else ""):
                digests[file] = [copy, was]
    return copies, digests


def _saved(root: Path, name: str, edits: list[Edit]) -> tuple[str, bytes]:
    """The edited text, and its bytes."""
    document = read_document(root / name, name)
    content = saved(read_bytes(root / name, name), document, edits)
    return saved(b"", document, edits).decode(), content


def _with_section(
    root: Path, target: str, section: str, entries: list[Imported]
) -> tuple[str, bytes]:
    """`target` with a section for `entries`, when none of its earlier entries are left."""
    if table_section(section):
        text = tables_file(target, section, {each.name: each.values for each in entries})
    else:
        trees = [({"name": each.name, **each.values}, each.comment) for each in entries]
        text = entries_file(target, section, trees)
    if not (root / target).exists():
        return text, text.encode()
    end = len(read_document(root / target, target).text)
    return _saved(root, target, [Edit(end, end, "\n---\n" + text.partition("\n")[2])])


def _read_back(
    expected: Mapping[str, tuple[Tree, Tree]], in_project: Mapping[str, UserEntry]
) -> None:
    """Merge once more, with the files as they would be. No change may be left to make."""

    def refuse(name: str, found: Difference) -> bool:
        if not found.is_conflict:
            raise _unchangeable(", ".join((name, *found.path)))
        return True

    for name, (imported, source) in expected.items():
        if not (mine := in_project.get(name)):
            raise _unchangeable(name)
        if isinstance(mine.node, Pairs):
            ValueMerger(partial(refuse, mine.name)).entry(mine.node, imported, source, mine.key)


def _unchangeable(what: str) -> Mistake:
    return Mistake(f"Nothing was written: {what} cannot be changed in place. Change it yourself.")
