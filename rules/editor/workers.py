"""Processes for work that may be slow. The editor goes on answering, and can stop them."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import NamedTuple, TypeVar, cast

from .. import progress
from ..garbage import collect_seldom
from ..problems import Mistake, Problem, ProblemError, unforeseen
from ..progress import Progress

_Result = TypeVar("_Result")

_POLL_SECONDS = 0.1
_GRACE_SECONDS = 0.5  # starting a process again costs about this much


class Stopped(Exception):
    """The call was stopped, or a newer one has taken its place."""


class _Running(NamedTuple):
    process: BaseProcess
    calls: Connection
    asides: Connection


class Worker:
    """One process, started when first needed. Modules keep their state there until `stop`."""

    def __init__(self) -> None:
        self._running: _Running | None = None
        self._turn = threading.Lock()  # held for the whole of a call
        self._turn_aside = threading.Lock()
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
            running, request = self._started(), (function, arguments)
            return cast(_Result, self._exchange(running, running.calls, request, on_progress))
        finally:
            self._turn.release()

    def call_aside(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """Run `function` in a second thread there, without waiting for a call that is under way.

        It is for fetching what the process already knows. With no process, it raises `Stopped`.
        """
        with self._turn_aside:
            if not (running := self._running):
                raise Stopped
            return cast(_Result, self._exchange(running, running.asides, (function, arguments)))

    def stop(self) -> None:
        with self._guard:
            running, self._running = self._running, None
        if running:
            if (
                sys.platform != "win32"
                and running.process.is_alive()
                and (group := running.process.pid)
            ):
                with suppress(OSError):  # it may not have made its group yet
                    os.killpg(group, signal.SIGKILL)
            running.process.kill()
            running.process.join()

    def close(self) -> None:
        self._is_closed = True
        self.stop()

    def _exchange(
        self,
        running: _Running,
        pipe: Connection,
        request: object,
        on_progress: Callable[[Progress], None] = lambda progress: None,
    ) -> object:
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

    def _started(self) -> _Running:
        with self._guard:
            if self._is_closed:
                raise Stopped
            if not (self._running and self._running.process.is_alive()):
                context = multiprocessing.get_context("spawn")  # the only way that Windows has
                ours, theirs = zip(context.Pipe(), context.Pipe(), strict=True)
                process = context.Process(target=_serve, args=theirs)
                process.start()
                for pipe in theirs:
                    pipe.close()
                self._running = _Running(process, *ours)
            return self._running


def _serve(calls: Connection, asides: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the editor too, which stops us
    if sys.platform != "win32":
        os.setsid()  # a group of its own, so that Typst is stopped along with it
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_seldom()
    threading.Thread(target=_answer, args=(asides,), daemon=True).start()
    _answer(calls)


def _answer(pipe: Connection) -> None:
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
