"""The book beside the editor, which is built again after each change."""

from __future__ import annotations

import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import TYPE_CHECKING

from ..problems import Problem, ProblemError
from ..progress import Progress
from ..publish.site.preview_site import PreviewSite
from .contents import Contents, contents_of
from .news import News
from .workers import Stopped, Worker

if TYPE_CHECKING:
    from ..previews import Previews

_FIRST_PATIENCE_SECONDS = 30.0
_LEAST_PATIENCE_SECONDS = 3.0


@dataclass(frozen=True)
class PreviewState:
    """`problems` are those of the files at `revision`. `edition` counts the good builds."""

    problems: tuple[Problem, ...] = ()
    revision: int = -1
    edition: int = 0
    is_building: bool = True
    progress: Progress | None = None


class Preview:
    """A build that fails leaves the last good one in place."""

    def __init__(self, root: Path, budget: int, news: News) -> None:
        self.state = PreviewState()
        self.contents = Contents()  # of the last good build
        self.tried: Mapping[str, str] = {}
        self._root, self._budget, self._news = root, budget, news
        self._worker = Worker()
        self._scratch = TemporaryDirectory(prefix="srdgen-", ignore_cleanup_errors=True)
        self._site: PreviewSite | None = None
        self._revision = 0
        self._is_due, self._is_closed = threading.Event(), False
        self._patience = _FIRST_PATIENCE_SECONDS
        self._thread = threading.Thread(target=self._keep_up, daemon=True)
        self._is_due.set()
        self._thread.start()

    def follow(self, revision: int) -> None:
        """The files have changed."""
        self._revision = revision
        self._is_due.set()
        self._update(is_building=True)

    def try_constants(self, constants: Mapping[str, str]) -> None:
        """Show the book with these in place of the game's own. With none, the trial is over."""
        self.tried = dict(constants)
        self.follow(self._revision)

    def file(self, path: str) -> bytes | None:
        """What the last good build has at this path from the top of the site."""
        if not (site := self._site):
            return None
        with suppress(Stopped, ProblemError):
            if (content := self._worker.call_aside(_read, path)) is not None:
                return content
        return site.read(path)  # the worker that built it has been stopped

    def close(self) -> None:
        self._is_closed = True
        self._is_due.set()
        self._worker.close()
        self._thread.join()
        self._scratch.cleanup()

    def _keep_up(self) -> None:
        while self._is_due.wait() and not self._is_closed:
            self._is_due.clear()
            finished = threading.Event()
            threading.Thread(target=self._stop_if_outdated, args=(finished,), daemon=True).start()
            self._build()
            finished.set()

    def _stop_if_outdated(self, finished: threading.Event) -> None:
        """A slow formula must not hold up the edit that mends it, yet a large book must finish."""
        while not finished.wait(self._patience):
            if self._is_due.is_set():
                self._patience *= 2
                with suppress(Stopped, ProblemError):
                    self._worker.call_aside(_write_all)  # the last good site must outlive it
                if not finished.is_set():
                    self._worker.stop()
                return

    def _build(self) -> None:
        revision, started = self._revision, time.monotonic()
        site = PreviewSite(Path(mkdtemp(dir=self._scratch.name)))
        unused: PreviewSite | None = site
        edition = self.state.edition
        try:
            problems, self.contents = self._worker.call(
                _build_site,
                *(self._root, self._budget, site.folder, self.tried),
                on_progress=lambda progress: self._update(progress=progress),
            )
            unused, self._site, edition = self._site, site, edition + 1
            self._patience = max(_LEAST_PATIENCE_SECONDS, 2 * (time.monotonic() - started))
        except ProblemError as error:
            problems = error.problems
        except Stopped:
            problems, revision = self.state.problems, self.state.revision
        self.state = PreviewState(problems, revision, edition, self._is_due.is_set())
        self._news.tell()
        if unused:
            unused.delete()

    def _update(self, **changes: object) -> None:
        self.state = replace(self.state, **changes)  # type: ignore[arg-type]
        self._news.tell()


# The rest runs in the worker, which alone can write the files that its site has put off.

_last_site: PreviewSite | None = None


def _build_site(
    root: Path, budget: int, folder: Path, constants: Mapping[str, str]
) -> tuple[tuple[Problem, ...], Contents]:
    global _last_site
    built = _previews(root, budget).build(folder, constants)
    _last_site = built.site
    return built.problems, contents_of(built.book)


def _read(path: str) -> bytes | None:
    return _last_site.read(path) if _last_site else None


def _write_all() -> None:
    if _last_site:
        _last_site.write_all()


@cache
def _previews(root: Path, budget: int) -> Previews:
    from ..previews import Previews  # only the worker needs MkDocs

    return Previews(root, budget)
