"""Reading and writing the project's files. A write never replaces what its author has not seen."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from .. import disk
from ..importers.editing.edits import Edit
from ..importers.editing.saving import saved
from ..problems import Document, Mistake
from ..read.files import MAX_MEGABYTES, document_of, read_bytes
from ..read.locate import DATA_FOLDER
from .allowed import AllowedFiles
from .history import Contents, History, Step

ABSENT = "absent"
"""The version of a file that is not there."""


class Conflict(Mistake):
    """Another program or tab has changed what a write would replace."""


@dataclass(frozen=True)
class Write:
    """With no `content`, the file is deleted. `replaces` is the version that must be there."""

    path: str
    content: bytes | None
    replaces: str = ABSENT


@dataclass(frozen=True)
class SavedFile:
    """A file as it was read. One that is not there has no `content`, and an empty text."""

    path: str
    content: bytes | None

    @cached_property
    def version(self) -> str:
        return ABSENT if self.content is None else hashlib.sha256(self.content).hexdigest()[:20]

    @cached_property
    def document(self) -> Document:
        return document_of(self.content or b"", self.path)

    def edited(self, edits: Sequence[Edit]) -> Write:
        return Write(self.path, saved(self.content or b"", self.document, edits), self.version)

    def retyped(self, text: str) -> Write:
        """The write that makes it hold `text`. Lines that are unchanged keep their bytes."""
        return self.edited(list(changed_lines(self.document.text, text)))

    def deleted(self) -> Write:
        return Write(self.path, None, self.version)


class Files:
    """Paths are from `root`, with forward slashes. `on_write` is told those that were written."""

    def __init__(self, root: Path, on_write: Callable[[list[Path]], None]) -> None:
        self._root, self._on_write = root, on_write
        self.allowed = AllowedFiles(root)
        self.history = History()
        self.lock = threading.RLock()
        """Hold it from a read to the write that rests on it, and no other tab comes between."""

    def read(self, path: str) -> SavedFile:
        file = self.allowed.locate(path)
        return SavedFile(path, read_bytes(file, path) if file.exists() else None)

    def write(self, label: str, writes: Sequence[Write], *, is_typing: bool = False) -> None:
        """Make all the writes or none, as one step of the history. `label` says what they do."""
        with self.lock:
            before = {}
            for each in writes:
                found = self.read(each.path)
                if found.version != each.replaces:
                    raise _conflict(found, each.replaces)
                if len(each.content or b"") > MAX_MEGABYTES * 2**20:
                    raise Mistake(f'"{each.path}" would be over the limit of {MAX_MEGABYTES} MB.')
                before[each.path] = found.content
            after = {each.path: each.content for each in writes}
            if after != before:
                self._replace(before, after)
                self.history.add(Step(label, before, after), is_typing=is_typing)
                self._tell(after)

    def undo(self) -> str:
        """Gives the label of the step that was taken back."""
        return self._travel(self.history.done, self.history.undone, "undone")

    def redo(self) -> str:
        return self._travel(self.history.undone, self.history.done, "redone")

    def _travel(self, source: list[Step], target: list[Step], verb: str) -> str:
        """Reverse the last step of `source`, and put that reversal on `target`."""
        with self.lock:
            if not source:
                raise Mistake(f"There is nothing to be {verb}.")
            step = source[-1]
            for path, content in step.after.items():
                if self.read(path).content != content:
                    source.pop()  # or it would bar the way to every step before it
                    self._tell({})
                    raise Conflict(
                        f'"{step.label}" cannot be {verb}, since another program has changed '
                        f"{path}. That change is kept."
                    )
            self._replace(step.after, step.before)
            source.pop()
            target.append(Step(step.label, before=step.after, after=step.before, at=0))
            self._tell(step.before)
            return step.label

    def _replace(self, old: Contents, new: Contents) -> None:
        written = []
        try:
            # Deletions go last, so that a file which is being moved is always somewhere.
            for path in sorted(new, key=lambda path: new[path] is None):
                self._put(path, new[path])
                written.append(path)
        except Mistake:
            for path in written:
                with suppress(Mistake):
                    self._put(path, old[path])
            raise

    def _put(self, path: str, content: bytes | None) -> None:
        file = self.allowed.locate(path)
        try:
            if content is None:
                disk.delete(file)
                self._remove_empty_folders(file.parent)
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                disk.write_file(file, content)
        except OSError as error:
            raise Mistake(f'"{path}" cannot be changed. {disk.explain(error, file)}') from None

    def _remove_empty_folders(self, folder: Path) -> None:
        """So that undoing an import leaves no trace. The project's own folders always stay."""
        own = (self._root / DATA_FOLDER, self._root / self.allowed.pages_folder)
        with suppress(OSError):  # which is what a folder that is not empty raises
            while folder not in own:
                folder.rmdir()
                folder = folder.parent

    def _tell(self, written: Contents) -> None:
        self._on_write([self._root / path for path in written])


def _conflict(found: SavedFile, expected: str) -> Conflict:
    if expected == ABSENT:
        return Conflict(f'There is already a file "{found.path}". Choose another name.')
    fate = "deleted" if found.content is None else "changed"
    return Conflict(f'Another program or tab has {fate} "{found.path}". Nothing was written.')


def changed_lines(old: str, new: str) -> Iterator[Edit]:
    """
    >>> list(changed_lines("a\\nb\\nc\\n", "a\\nB\\nc\\n"))
    [Edit(start=2, end=4, text='B\\n')]
    """
    before, after = old.splitlines(keepends=True), new.splitlines(keepends=True)
    starts = [0, *accumulate(map(len, before))]
    while before and after and before[-1] == after[-1]:  # difflib is slow with many lines
        del before[-1], after[-1]
    pairs = enumerate(zip(before, after, strict=False))
    same = next((at for at, (a, b) in pairs if a != b), min(len(before), len(after)))
    before, after, starts = before[same:], after[same:], starts[same:]
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if kind != "equal":
            yield Edit(starts[start], starts[end], "".join(after[new_start:new_end]))
