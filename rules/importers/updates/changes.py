"""What an update does to the user's files, and how each change and conflict is told."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from ...model.names import folded
from ...problems import Document, Place, Problem
from ..editing.editor import Editor, Shared
from ..records import Value
from ..report import excerpt, where_they_differ
from .merging import Difference
from .typed import UserEntry

Side = Literal["mine", "source"]


@dataclass
class Changes:
    """The edits of one update. `prefer` settles every conflict, or `only` those entries' own."""

    prefer: Side | None = None
    only: Sequence[str] = ()
    made: list[str] = field(default_factory=list)
    conflicts: list[Problem] = field(default_factory=list)
    shared: list[str] = field(default_factory=list)  # entries in which an anchor stopped a change
    editors: dict[Document, Editor] = field(default_factory=dict)

    def editor(self, place: Place) -> Editor:
        if place.document not in self.editors:
            self.editors[place.document] = Editor(place.document)
        return self.editors[place.document]

    def side(self, name: str) -> Side | None:
        return self.prefer if not self.only or folded(name) in map(folded, self.only) else None

    def settle(
        self, name: str, place: Place, do: Callable[[], object], told: str, conflict: str = ""
    ) -> bool:
        """`do` a change to the entry `name`. A `conflict` is done only if the source is preferred.

        Gives False if a conflict is left for the user.
        """
        side = self.side(name)
        if not conflict or side == "source":
            try:
                do()
            except Shared:
                shared = "An anchor shares this with other entries."
                advice = " Make the change yourself." if side == "source" else ""
                conflict = f"{conflict or f'Not changed: {told}.'} {shared}{advice}"
                self.shared.append(name)
            else:
                self.made.append(told)
                return True
        if side == "mine":
            self.made.append(f"Kept yours. {conflict}")
            return True
        self.conflicts.append(Problem(conflict, place, "warning"))
        return False

    def settle_value(self, entry: UserEntry, found: Difference) -> bool:
        name = entry.name

        def do() -> None:
            editor = self.editor(found.parent.place)
            if self.side(name) == "source":
                editor.let_spread(entry.section, entry.at)
            if found.source is None:
                editor.remove(found.parent, found.at)
            elif found.is_there:
                editor.set(found.parent, found.at, found.source)
            else:
                editor.add(found.parent, found.at, found.key, found.source)

        what = ", ".join((name, *map(excerpt, found.path)))
        mine, source = _quoted(found.mine, found.source)
        told = f"{mine} is now {source}"
        if not (found.mine and found.source):
            told = f"{source} is added" if found.source else f"{mine} is removed"
        conflict = f"{what}: you have {mine}, and the source has {source}."
        return self.settle(
            name, found.place, do, f"{what}: {told}", conflict if found.is_conflict else ""
        )


def _quoted(mine: Value | None, source: Value | None) -> list[str]:
    texts = [_in_a_line(mine), _in_a_line(source)]
    shown = [*map(excerpt, texts)]
    if all(texts) and shown != texts:
        shown = where_they_differ(*texts)
    return [f'"{each}"' if each else "nothing" for each in shown]


def _in_a_line(value: Value | None) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key}: {_in_a_line(each)}" for key, each in value.items())
    return ", ".join(map(_in_a_line, value)) if isinstance(value, list) else value or ""
