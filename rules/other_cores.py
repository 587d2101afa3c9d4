"""Answers that are worked out ahead on the machine's other cores, once a book proves to be slow.

The book asks its questions from first to last, as ever. Each worker asks a share of them from last
to first, and sends back answers like those that an earlier run would have kept. The book checks
them in the same way and never waits for one, so a worker that is slow, fails, or reads a file that
has just changed can only cost time.

A worker is this module run as a program. `multiprocessing` would run the caller's script again.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import IO, NamedTuple

from .ask.engine import Engine
from .ask.facts import field_as_read
from .ask.tables import Tables
from .ask.values import truth
from .cache.codec import digest
from .cache.store import Store
from .garbage import collect_seldom
from .model.collection import Collection, Entry
from .model.constants import with_constants
from .model.languages import alphabetical
from .problems import ProblemError
from .read.project import read_game

SWITCH = "SRDGEN_CORES"
"""The environment variable that says how many cores may work on answers."""

MOST_CORES = 4  # each worker holds the whole game, and computes the common dice for itself
WORK_BEFORE_STARTING = 1_500_000  # in the budget's units: about as long as a worker takes to start
_POLL_SECONDS = 0.03


class _Job(NamedTuple):
    """What a worker needs to make an engine like the book's, and its `number` among them."""

    root: str
    constants: Mapping[str, str]
    budget: int
    words: Mapping[str, str]
    workers: int
    number: int = 0


@contextmanager
def working_ahead(engine: Engine, root: Path, constants: Mapping[str, str]) -> Iterator[None]:
    """Let workers add to the answers of `engine`, whose game is the one at `root`."""
    if (count := _cores() - 1) < 1 or not engine.shared.may_reuse:
        yield
        return
    job = _Job(str(root.resolve()), dict(constants), engine.budget.times, dict(engine.words), count)
    is_over = Event()
    supervisor = Thread(target=_supervise, args=(engine, job, is_over), daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        is_over.set()
        supervisor.join()


def _cores() -> int:
    if (chosen := os.environ.get(SWITCH, "")).isdecimal():
        return min(int(chosen), MOST_CORES)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MOST_CORES)


def _supervise(engine: Engine, job: _Job, is_over: Event) -> None:
    while engine.budget.spent - engine.budget.recharged < WORK_BEFORE_STARTING:
        if is_over.wait(_POLL_SECONDS):
            return
    with suppress(OSError), ExitStack() as workers:
        for number in range(job.workers):
            workers.enter_context(_worker(job._replace(number=number), engine.shared.kept.receive))
        is_over.wait()


@contextmanager
def _worker(job: _Job, receive: Callable[[str, bytes], None]) -> Iterator[None]:
    command = [sys.executable, "-P", "-m", __name__]  # -P: nothing is imported from their folder
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as process:
        assert process.stdin and process.stdout
        listener = Thread(target=_listen, args=(process.stdout, receive), daemon=True)
        listener.start()
        try:
            with process.stdin:
                process.stdin.write(json.dumps(job).encode())
            yield
        finally:
            process.kill()
            listener.join()


def _listen(answers: IO[bytes], receive: Callable[[str, bytes], None]) -> None:
    for line in answers:
        word, _, rest = line.partition(b" ")
        if word == b"answer" and rest.endswith(b"\n"):  # a worker may be stopped in mid-line
            key, _, content = rest.partition(b" ")
            receive(key.decode(), content)


def _work(job: _Job, answers: IO[bytes]) -> None:
    """If the book's process has gone, the next write fails, which ends this one too."""
    root = Path(job.root)
    game = with_constants(read_game(root, budget=job.budget).game, job.constants)
    engine = Engine(game, job.budget, job.words, Store(root, read_only=True))
    if engine.definition_problems:
        return
    for share, ask in reversed(list(_questions(engine))):
        if share % job.workers == job.number:
            with suppress(ProblemError):  # the book will come to it, and tell of it
                ask()
            if engine.budget.has_run_out:
                return
            for key, content in engine.shared.kept.news():
                answers.write(b"answer %b %b\n" % (key.encode(), content))
            answers.flush()


def _questions(engine: Engine) -> Iterator[tuple[int, Callable[[], object]]]:
    """The slow ones in the book's order, each with a number by which they are shared out."""
    game, tables = engine.game, Tables(engine, finders=True)
    yield from enumerate(partial(tables.get, id) for id in game.tables if id in tables.ids)
    yield from enumerate(partial(truth, engine, claim.holds) for claim in game.claims)
    for collection in game.collections.values():
        ids = [id for id in tables.entry_ids if tables.collection_of(id) is collection]
        for share, entry in _shared_out(collection, game.settings.language) if ids else ():
            yield from ((share, partial(tables.for_entry, id, entry)) for id in ids)
    if game.rating and game.rating.in_bestiary:
        from .ask.ratings import Rater  # slow to import, and few games need it

        rater = Rater(engine, game.rating)
        for share, entry in _shared_out(game.creatures, game.settings.language):
            yield share, partial(rater.rate_all, [entry], [])


def _shared_out(collection: Collection, language: str) -> Iterator[tuple[int, Entry]]:
    """Entries with the same numbers have the same answers, so they go to the same worker."""
    numbers = [name for name, field in collection.fields.items() if not field.type.is_text]
    for entry in sorted(collection.published, key=lambda each: alphabetical(each.name, language)):
        yield int(digest([field_as_read(entry, name) for name in numbers]), 16), entry


if __name__ == "__main__":
    collect_seldom()
    _work(_Job(*json.load(sys.stdin.buffer)), sys.stdout.buffer)
