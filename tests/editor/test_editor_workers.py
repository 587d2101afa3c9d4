"""Work in another process can be slow, fail or die, and the editor goes on."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from srdgen import progress
from srdgen.editor.workers import Stopped, Worker
from srdgen.problems import Mistake, ProblemError


def endless():
    while True:
        progress.report("Working", 1, 2)
        time.sleep(0.01)


def mistaken():
    raise Mistake("No such die.")


@pytest.fixture
def worker():
    yield (worker := Worker())
    worker.close()


def test_a_failure_comes_back_as_a_problem_and_the_process_lives_on(worker):
    process = worker.call(os.getpid)
    with pytest.raises(ProblemError, match="No such die"):
        worker.call(mistaken)
    with pytest.raises(ProblemError, match=r"srdgen itself has failed .ValueError"):
        worker.call(int, "x")
    assert worker.call(os.getpid) == process != os.getpid()


def test_a_process_that_dies_is_told_of_and_replaced(worker):
    with pytest.raises(ProblemError, match="cut short"):
        worker.call(os._exit, 1)
    assert worker.call(abs, -2) == 2


def test_a_newer_call_takes_the_place_of_a_slow_one(worker):
    has_begun = Event()
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(worker.call, endless, on_progress=lambda news: has_begun.set())
        assert has_begun.wait(60)
        assert worker.call(abs, -2, replace=True) == 2
        assert isinstance(slow.exception(), Stopped)


def test_a_call_aside_does_not_wait_for_a_slow_one(worker):
    with pytest.raises(Stopped):
        worker.call_aside(os.getpid)
    process, has_begun = worker.call(os.getpid), Event()
    with ThreadPoolExecutor() as pool:
        pool.submit(worker.call, endless, on_progress=lambda news: has_begun.set())
        assert has_begun.wait(60)
        assert worker.call_aside(os.getpid) == process
        worker.stop()
