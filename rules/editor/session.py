"""The open project, with all that the editor keeps about it."""

from __future__ import annotations

import os
import threading
from collections import defaultdict
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler

from ..cache.memo import Memory
from ..publish.site.watching import ProjectObserver
from ..read.project import Reading, read_game
from .allowed import AllowedFiles
from .files import Files
from .game_now import GameNow
from .news import News
from .preview import Preview
from .publisher import Publisher
from .workers import Worker


class Session(FileSystemEventHandler):
    """`revision` counts the changes to the files, by whatever program."""

    def __init__(self, root: Path, budget: int, news: News) -> None:
        self.root, self.budget, self.news = root.resolve(), budget, news
        self.revision = 0
        self.files = Files(self.root, self._on_write)
        self._own_stamps: dict[Path, object] = {}
        self._reading: tuple[int, Reading] | None = None
        self._reading_lock = threading.Lock()
        self._parsed = Memory()  # so that only the files that have changed are parsed again
        self._workers: dict[str, Worker] = defaultdict(Worker)
        self.publisher = Publisher(self.root, budget, self.worker("publish"))
        self._observer = ProjectObserver()
        self._observer.schedule(self, str(self.root), recursive=True)
        self._observer.start()
        self.preview = Preview(self.root, budget, news)

    def reading(self) -> Reading:
        """The game as its files are now."""
        with self._reading_lock:
            if not self._reading or self._reading[0] != self.revision:
                with self._parsed.in_use():
                    self._reading = self.revision, read_game(self.root, budget=self.budget)
            return self._reading[1]

    def game_now(self) -> GameNow:
        """What a worker needs to read the same game, with any constants that are being tried."""
        return GameNow(self.root, self.budget, self.revision, tuple(self.preview.tried.items()))

    def worker(self, name: str) -> Worker:
        """Each name has a process of its own, so one kind of work never waits for another."""
        return self._workers[name]

    def close(self) -> None:
        self._observer.stop()
        for worker in list(self._workers.values()):
            worker.close()
        self.preview.close()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.is_directory:
            return
        paths = [Path(os.fsdecode(each)) for each in (event.src_path, event.dest_path) if each]
        with self.files.lock:
            if any(self._own_stamps.get(path) != _stamp(path) for path in paths):
                for path in paths:
                    self._own_stamps.pop(path, None)
                self.files.allowed = AllowedFiles(self.root)
                self._next_revision()

    def _on_write(self, paths: list[Path]) -> None:
        """The observer will see these too, a moment later, and is to ignore them."""
        self._own_stamps |= {path: _stamp(path) for path in paths}
        self._next_revision()

    def _next_revision(self) -> None:
        self.revision += 1
        self.preview.follow(self.revision)


class Desk:
    """Holds the session. Outside a project there is none, until one is started in `folder`."""

    def __init__(self, folder: Path, root: Path | None, budget: int) -> None:
        self.folder, self._budget = folder.resolve(), budget
        self.news = News()
        self.session = Session(root, budget, self.news) if root else None

    def open(self, root: Path) -> None:
        self.session = Session(root, self._budget, self.news)
        self.news.tell()

    def close(self) -> None:
        if self.session:
            self.session.close()


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        found = path.stat()
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns
