"""Makes one output at a time, and remembers how each has gone, for whichever tab asks."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..problems import Mistake, Problem, ProblemError, in_order
from ..progress import Progress
from ..publish.names import on_disk
from . import outputs
from .workers import Stopped, Worker

ADDRESS = ".published"
"""Where the results are, on the book's port. No page of a book starts with a dot."""


@dataclass(frozen=True)
class Result:
    """Of the files at `revision`. One that has failed has no `path`."""

    revision: int
    path: Path | None
    problems: Sequence[Problem]


class Publisher:
    def __init__(self, root: Path, budget: int, worker: Worker) -> None:
        self._root, self._budget, self._worker = root, budget, worker
        self._turn = threading.Lock()
        self._is_cancelled = False
        self.making: tuple[str, Progress] | None = None
        self.results: dict[str, Result] = {}

    def start(self, name: str, revision: int) -> None:
        if not self._turn.acquire(blocking=False):
            raise Mistake("Something else is being made. Wait for it, or cancel it.")
        self.making, self._is_cancelled = (name, Progress("Starting")), False
        threading.Thread(target=self._make, args=(name, revision), daemon=True).start()

    def cancel(self) -> None:
        if self.making:
            self._is_cancelled = True
            self._worker.stop()

    def offer(self, made: outputs.Made, revision: int) -> str:
        """Let a file that was made elsewhere be fetched, by the name that this gives."""
        name = f"{made.path.parent.name}+{made.path.name}"
        self.results[name] = Result(revision, made.path, made.warnings)
        return name

    def file(self, name: str, inside: str) -> Path | None:
        """A result, or the file at the path `inside` one that is a folder."""
        if not (result := self.results.get(name)) or not result.path:
            return None
        top = result.path.resolve()
        try:
            file = (top / on_disk(inside)).resolve() if top.is_dir() else top
            return file if file.is_relative_to(top) and file.is_file() else None
        except (OSError, ValueError):
            return None

    def _make(self, name: str, revision: int) -> None:
        def note(progress: Progress) -> None:
            if self._is_cancelled:  # before the worker had started
                raise Stopped
            self.making = name, progress

        try:
            made = self._worker.call(outputs.make, self._root, self._budget, name, on_progress=note)
            self.results[name] = Result(revision, made.path, in_order(made.warnings))
            if name == outputs.ZIP:
                self.results[outputs.SITE] = Result(revision, made.path.with_suffix(""), ())
        except ProblemError as error:
            self.results[name] = Result(revision, None, error.problems)
        except Stopped:
            pass
        finally:
            self._worker.stop()  # it holds a whole book, and any code that mkdocs.yml names
            self.making = None
            self._turn.release()
