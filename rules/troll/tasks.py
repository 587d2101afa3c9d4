"""Recursion that does not use Python's stack, since a program may nest thousands deep.

A task is a generator. Where it would call another, it yields that one, and is sent its result.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import Any, TypeVar

from ..problems import Mistake

_Result = TypeVar("_Result")
Task = Generator[Any, Any, _Result]


def run(task: Task[_Result]) -> _Result:
    """The result of `task`. A mistake passes up through the tasks that are waiting.

    >>> def total(n):
    ...     return n and n + (yield total(n - 1))
    >>> run(total(5000))
    12502500
    """
    waiting = [task]
    result: Any = None
    mistake = None
    while waiting:
        try:
            waiting.append(waiting[-1].throw(mistake) if mistake else waiting[-1].send(result))
            result = mistake = None
        except StopIteration as finished:
            waiting.pop()
            result, mistake = finished.value, None
        except Mistake as raised:
            waiting.pop()
            mistake = raised.with_traceback(None)
    if mistake:
        raise mistake
    answer: _Result = result
    return answer
