"""The versions of the game that "What changed" compares. They are kept in a worker."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Literal

from ..ask.diff import Version, compare
from ..ask.engine import Engine
from ..ask.tables import Tables
from ..model.constants import with_constants
from ..problems import ProblemError, raise_errors
from ..project import OpenProject
from ..read.folders import visible_files
from ..read.locate import DATA_FOLDER
from .change_report import Report, report
from .game_now import GameNow

Since = Literal["edit", "opening"]


class _Snapshot(Version):
    @cached_property
    def is_sound(self) -> bool:
        """Whether all its figures can be computed. The next version then inherits them."""
        try:
            self.compute()
        except ProblemError:
            return False
        return True


class Versions:
    """A version with a mistake is passed over, so the ones either side of it are compared."""

    def __init__(self, root: Path, budget: int) -> None:
        self._root, self._budget = root, budget
        self._opened: _Snapshot | None = None
        self._previous: _Snapshot | None = None
        self._saved: _Snapshot | None = None
        self._trial: _Snapshot | None = None
        self._digest = b""
        self._tried: Mapping[str, str] = {}

    def begin(self) -> None:
        """Note the game as it is opened. Its figures wait until the preview is done."""
        if not self._saved:
            self._opened = self._saved = self._read()

    def follow(self, tried: Mapping[str, str]) -> None:
        if self._saved and not self._saved.is_sound:  # it was opened with a mistake
            self._opened = self._saved = None
        if (new := self._read()) and new.is_sound:
            self._previous, self._saved = self._saved, new
            self._opened, self._trial = self._opened or new, None
        if not tried:
            self._trial = None
        elif self._saved and (tried != self._tried or not self._trial):
            with suppress(ProblemError):
                if (trial := self._with_constants(self._saved, tried)).is_sound:
                    self._trial, self._tried = trial, tried

    def report(self, since: Since) -> Report:
        """A trial counts as the last edit."""
        new = self._trial or self._saved
        before = self._saved if self._trial else self._previous
        old = self._opened if since == "opening" else before
        if not old or not new or old is new:
            return Report()
        return _compared(old, new, is_trial=new is self._trial)

    def _read(self) -> _Snapshot | None:
        """None if the data is as it was, has a mistake, or is being written."""
        if (digest := _digest(self._root)) == self._digest:
            return None
        try:
            project = OpenProject(self._root, budget=self._budget)
            raise_errors(project.problems)
        except ProblemError:
            return None
        if _digest(self._root) != digest:
            return None
        self._digest = digest
        if earlier := self._trial or self._saved:
            project.engine.inherit(earlier.tables.engine)
        return _Snapshot(project.tables)

    def _with_constants(self, saved: _Snapshot, tried: Mapping[str, str]) -> _Snapshot:
        engine = Engine(with_constants(saved.game, tried), self._budget, saved.tables.engine.words)
        engine.inherit(saved.tables.engine)
        return _Snapshot(Tables(engine))


def changes(now: GameNow, since: Since, is_built: bool) -> Report:
    """Until the preview `is_built` without an error, the last report stands."""
    versions = _versions(now.root, now.budget)
    if is_built:
        versions.follow(dict(now.tried))
    else:
        versions.begin()
    return versions.report(since)


@cache
def _versions(root: Path, budget: int) -> Versions:
    return Versions(root, budget)


@lru_cache(maxsize=1)
def _compared(old: Version, new: Version, *, is_trial: bool) -> Report:
    """Cached, since each edit to a page asks for the same report again."""
    return report(compare(old, new), old, new, is_trial=is_trial)


def _digest(root: Path) -> bytes:
    digest = hashlib.sha256()
    for path in visible_files(root / DATA_FOLDER, DATA_FOLDER, []):
        with suppress(OSError), path.open("rb") as file:
            digest.update(bytes(path) + hashlib.file_digest(file, "sha256").digest())
    return digest.digest()
