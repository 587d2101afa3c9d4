"""Processes for work that may be slow. The editor goes on answering, and can stop them."""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import TypeVar, cast

from .. import progress
from ..problems import Mistake, Problem, ProblemError, unforeseen
from ..progress import Progress

_Result = TypeVar("_Result")

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.5  # starting a process again costs about this much


class Stopped(Exception):
    """The call was stopped, or a newer one has taken its place."""


class Worker:
    """One process, started when first needed. Modules keep their state there until `stop`."""

    def __init__(self) -> None:
        self._running: tuple[BaseProcess, Connection] | None = None
        self._turn = threading.Lock()  # held for the whole of a call
        self._guard = threading.Lock()  # held to start or stop the process
        self._latest: object = None
        self._is_closed = False

    def call(
        self,
        function: Callable[..., _Result],
        *arguments: object,
        on_progress: Callable[[Progress], None] = lambda progress: None,
        replace: bool = False,
    ) -> _Result:
        """Run a module's `function` there. Whatever it raises comes back as a `ProblemError`.

        A call waits for its turn. One that is to `replace` the others waits only for a moment,
        and they then raise `Stopped`.
        """
        ticket = self._latest = object()
        while not self._turn.acquire(timeout=_GRACE_SECONDS):
            if replace and self._latest is not ticket:
                raise Stopped
            if replace:
                self.stop()
        try:
            if replace and self._latest is not ticket:
                raise Stopped
            return cast(_Result, self._exchange((function, arguments), on_progress))
        finally:
            self._turn.release()

    def stop(self) -> None:
        with self._guard:
            running, self._running = self._running, None
        if running:
            if sys.platform != "win32" and running[0].is_alive() and (group := running[0].pid):
                with suppress(OSError):  # it may not have made its group yet
                    os.killpg(group, signal.SIGKILL)
            running[0].kill()
            running[0].join()

    def close(self) -> None:
        self._is_closed = True
        self.stop()

    def _exchange(self, request: object, on_progress: Callable[[Progress], None]) -> object:
        running = _, pipe = self._started()
        try:
            pipe.send(request)
            while self._running is running:
                if not pipe.poll(_POLL_SECONDS):
                    continue
                kind, value = pipe.recv()
                if kind == "result":
                    return value
                if kind == "problems":
                    raise ProblemError(value)
                on_progress(value)
        except (EOFError, OSError):
            if self._running is running:
                self.stop()
                raise Mistake("The work was cut short, perhaps for lack of memory.") from None
        raise Stopped

    def _started(self) -> tuple[BaseProcess, Connection]:
        with self._guard:
            if self._is_closed:
                raise Stopped
            if not (self._running and self._running[0].is_alive()):
                context = multiprocessing.get_context("spawn")  # the only way that Windows has
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs,))
                process.start()
                theirs.close()
                self._running = process, ours
            return self._running


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the editor too, which stops us
    if sys.platform != "win32":
        os.setsid()  # a group of its own, so that Typst is stopped along with it
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(20_000, 20, 20)  # as the command line does
    while True:
        try:
            function, arguments = pipe.recv()
        except (EOFError, OSError):
            return
        try:
            with progress.sent_to(lambda news: pipe.send(("progress", news))):
                pipe.send(("result", function(*arguments)))
        except Exception as error:
            problems: tuple[Problem, ...] = (
                error.problems if isinstance(error, ProblemError) else (unforeseen(error),)
            )
            pipe.send(("problems", problems))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
