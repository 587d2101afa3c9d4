"""Merges whole entries: those that are new, gone, renamed, or there on both sides."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from ...book.exports import NOTE
from ...model.names import folded
from ...problems import Document
from ...read.tree import Items, Pairs
from ..receipts import Imported, Receipt
from ..records import Tree
from .changes import Changes
from .matching import matched
from .merging import Difference, ValueMerger, same
from .moves import as_mine_has_them
from .typed import UserEntry, value_of


@dataclass
class EntryMerger:
    """Merges a source into the project, given the receipt of its `last` import.

    `in_project` has every entry of the project, by its folded name. `mine` has the user's version
    of each entry in `last`. Tables are never renamed, since formulas call them by their ids.

    Afterwards, `homeless` has the new entries for which no file has a section, and `expected` has
    what each entry was imported as and should now hold.
    """

    changes: Changes
    last: Receipt
    in_project: Mapping[str, UserEntry]
    mine: Mapping[str, UserEntry]
    are_tables: bool
    homeless: list[Imported] = field(default_factory=list)
    expected: dict[str, tuple[Tree, Tree]] = field(default_factory=dict)

    def merge(self, source: Receipt) -> list[Imported]:
        """The entries of the next receipt."""
        old = {folded(each.name): each for each in self.last.entries}
        new = {folded(each.name): each for each in source.entries}
        now_called = matched(*({k: e.values for k, e in each.items()} for each in (old, new)))
        was_called = {now: was for was, now in now_called.items()}
        merged, before = [], None
        for name, entry in new.items():
            was = old.get(was_called.get(name, ""))
            mine = self.mine.get(folded(was.name)) if was else None
            if was and mine:
                merged.append(self._on_both_sides(was, mine, entry, source.moved))
                before = mine
            elif was:
                merged.append(self._deleted(was, entry, before))
            else:
                self._add(entry, before)
                self.changes.made.append(f"{entry.name} is added")
                merged.append(entry)
        gone = (was for name, was in old.items() if name not in now_called and name in self.mine)
        return merged + [was for was in gone if not self._remove(was, source.moved)]

    def _on_both_sides(
        self, was: Imported, mine: UserEntry, now: Imported, moved: Mapping[str, str]
    ) -> Imported:
        old, new = (as_mine_has_them(each.values, mine.values, moved) for each in (was, now))
        name, called = self._renamed(was, mine, now)
        conflicts = len(self.changes.conflicts)
        if isinstance(mine.node, Pairs) and (mine.values or not mine.heading):
            merge = ValueMerger(partial(self.changes.settle_value, mine), was.is_doubtful)
            values = merge.entry(mine.node, old, new, mine.key)
            self.expected[folded(called)] = (old, values)
        else:
            values = new if same(old, new) or self._rewrite(mine, new) else old
        is_doubtful = was.is_doubtful and len(self.changes.conflicts) > conflicts
        if is_doubtful or mine.name in self.changes.shared:
            self.expected.pop(folded(called), None)
        called = "" if called == name else called
        return Imported(name, values, called, was.comment, is_doubtful)

    def _renamed(self, was: Imported, mine: UserEntry, now: Imported) -> tuple[str, str]:
        """Its name in the receipt, and in the project."""
        if self.are_tables or now.name in (was.name, mine.name):
            return now.name, mine.name
        called = mine.name

        def rename() -> None:
            nonlocal called
            editor, node = self.changes.editor(mine.place), mine.node
            if mine.heading:
                editor.rename(*mine.heading, now.name)
            elif isinstance(node, Pairs):
                at = next(at for at, (_, e) in enumerate(node.pairs) if e.place == mine.place)
                editor.set(node, at, now.name)
            else:
                editor.set(mine.section, mine.at, now.name)
            called = now.name

        conflict = f'{mine.name}: the source has renamed it "{now.name}", and so have you.'
        told = f'{mine.name} is renamed "{now.name}"'
        is_settled = self.changes.settle(
            mine.name, mine.place, rename, told, "" if mine.name == was.name else conflict
        )
        return now.name if is_settled else was.name, called

    def _rewrite(self, mine: UserEntry, values: Tree) -> bool:
        """Replace the whole entry. The user has it in a short form, with no keys to merge."""
        parent, at = mine.heading or (mine.section, mine.at)
        whole = values if mine.heading else {"name": mine.name, **values}
        found = Difference((), value_of(mine.node), whole, True, parent, at, None, True)
        return self.changes.settle_value(mine, found)

    def _deleted(self, was: Imported, now: Imported, before: UserEntry | None) -> Imported:
        if same(was.values, now.values) and not was.is_doubtful:
            return now
        conflict = f"{now.name}: you have deleted it, and the source has changed it."
        if was.is_doubtful:
            conflict = f"{now.name}: the source has it, and you do not."
        place = before.place if before else Document(self.last.target).place()
        add = partial(self._add, now, before)
        is_settled = self.changes.settle(now.name, place, add, f"{now.name} is added", conflict)
        return now if is_settled else was

    def _add(self, entry: Imported, before: UserEntry | None) -> None:
        """Add it after the entry `before` it in the source, unless the user has moved that away."""
        at_home = [e for e in self.in_project.values() if e.place.document.name == self.last.target]
        others = at_home or list(self.mine.values())
        if not others:
            self.homeless.append(entry)
            return
        if before and (not at_home or before.place.document.name == self.last.target):
            section, after = before.section, before.at
        else:
            section, after = (
                (others[-1].section, others[-1].at) if before else (others[0].section, -1)
            )
        editor = self.changes.editor(section.place)
        if not isinstance(section, Items):
            editor.add(section, after, entry.name, entry.values, entry.comment)
        elif self.are_tables:
            editor.add(section, after, None, {entry.name: entry.values})
        else:
            editor.add(section, after, None, {"name": entry.name, **entry.values}, entry.comment)
        self.expected[folded(entry.name)] = ({}, entry.values)

    def _remove(self, was: Imported, moved: Mapping[str, str]) -> bool:
        mine = self.mine[folded(was.name)]
        is_edited = mine.name != was.name and not self.are_tables
        is_edited |= not same(as_mine_has_them(was.values, mine.values, moved), mine.values)
        conflict = f"{mine.name}: you have edited it, and the source no longer has it."

        def remove() -> None:
            self.changes.editor(mine.place).remove(mine.section, mine.at, was.comment)

        told = f"{mine.name} is removed"
        return self.changes.settle(
            mine.name, mine.place, remove, told, conflict if is_edited else ""
        )


def doubtful(source: Receipt) -> Receipt:
    """A stand-in for a missing receipt, by which every difference is a conflict."""
    entries = [replace(each, is_doubtful=True) for each in source.entries]
    # Earlier versions headed each note with the name of its column.
    moved = {
        spot: NOTE + column
        for column, spot in source.columns.items()
        if spot.startswith(NOTE) and NOTE + column not in source.columns.values()
    }
    return replace(source, entries=entries, moved=moved)
