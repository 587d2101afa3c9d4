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
    """The result of `task`. An exception passes up through the tasks that are waiting.

    >>> def total(n):
    ...     return n and n + (yield total(n - 1))
    >>> run(total(5000))
    12502500
    """
    waiting = [task]
    result: Any = None
    failure = None
    while waiting:
        try:
            waiting.append(waiting[-1].throw(failure) if failure else waiting[-1].send(result))
            result = failure = None
        except StopIteration as finished:
            waiting.pop()
            result, failure = finished.value, None
        except Exception as raised:
            waiting.pop()
            failure = raised.with_traceback(None) if isinstance(raised, Mistake) else raised
    if failure:
        raise failure
    answer: _Result = result
    return answer
