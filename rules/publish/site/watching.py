"""Which of a project's files a preview watches: all that a build could read.

A book may name a picture anywhere in its project, and one that is not there yet. So the whole
project is watched, but for the folders that hold thousands of files and nothing of the book's.
"""

from __future__ import annotations

import os
import stat
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingEmitter

from ...book.model import Book
from ...read.folders import is_hidden
from ..ownership import RECORD

_LEAST_PAUSE_SECONDS, _MOST_PAUSE_SECONDS = 0.03, 0.2
_SHARE_OF_A_CORE = 0.04
_TOOL_FOLDERS = ("__pycache__", "node_modules")
_MARKS_OF_MADE_FOLDERS = (RECORD, "pyvenv.cfg")  # a built site, and a virtual environment


class _Poller(PollingEmitter):
    """Looks for changes as often as it can while taking a small share of one core."""

    _pause = _LEAST_PAUSE_SECONDS

    def queue_events(self, timeout: float) -> None:
        started = time.monotonic() + self._pause
        super().queue_events(self._pause)
        pause = (time.monotonic() - started) / _SHARE_OF_A_CORE
        self._pause = min(max(pause, _LEAST_PAUSE_SECONDS), _MOST_PAUSE_SECONDS)


class ProjectObserver(BaseObserver):
    def __init__(self) -> None:
        super().__init__(partial(_Poller, listdir=_watched_in))  # type: ignore[arg-type]

    def start(self) -> None:
        """It is started before the first build, to miss no edit, and then again by MkDocs."""
        if not self.is_alive():
            super().start()


def watch_project(server: LiveReloadServer, root: Path) -> None:
    """For the server of `mkdocs serve`, which can only watch a folder whole or at its top."""
    server.watch(str(root), recursive=False)
    for entry in _watched_in(str(root)):
        if entry.is_dir():
            server.watch(entry.path)


def used_elsewhere(root: Path, book: Book, config: MkDocsConfig) -> set[Path]:
    """What a build has used that is outside the project, or in a folder that is not watched."""
    named = [*config.watch, config.docs_dir, config.theme.custom_dir]
    folders = {Path(picture).parent for picture in book.pictures.values()}
    paths = {root / path for path in (*named, *folders) if path}
    return {path for path in paths if not _is_reached(path, root)}


def _is_reached(path: Path, root: Path) -> bool:
    steps = [each for each in (path, *path.parents) if root in each.parents]
    return path.is_relative_to(root) and all(map(_may_hold_sources, steps))


def _watched_in(folder: str | None) -> Iterator[os.DirEntry[str]]:
    with os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):  # it has just been deleted, or may not be read
                if _may_hold_sources(Path(entry)) if entry.is_dir() else _may_be_source(entry):
                    yield entry


def _may_hold_sources(folder: Path) -> bool:
    if is_hidden(folder.name) or folder.name in _TOOL_FOLDERS:
        return False
    if folder.is_symlink() and folder.parent.resolve().is_relative_to(folder.resolve()):
        return False  # a link to a folder above it has no end
    return not any((folder / mark).exists() for mark in _MARKS_OF_MADE_FOLDERS)


def _may_be_source(file: os.DirEntry[str]) -> bool:
    return not is_hidden(file.name) and not any(
        os.path.samestat(Path(file).stat(), log) for log in _our_logs()
    )


@cache
def _our_logs() -> list[os.stat_result]:
    """Any files that our output goes to. If they were watched, each build would start another."""
    streams = []
    for descriptor in (1, 2):
        with suppress(OSError):
            streams.append(os.fstat(descriptor))
    return [stream for stream in streams if stat.S_ISREG(stream.st_mode)]
