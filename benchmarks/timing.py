"""What the benchmarks share: cold timings, and a table of ratios."""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

Result = TypeVar("Result")


def forget_ours() -> None:
    """Empty every cache in srdgen."""
    for name, module in list(sys.modules.items()):
        if name.startswith("srdgen.dice"):
            for value in vars(module).values():
                if hasattr(value, "cache_clear"):
                    value.cache_clear()
    sys.modules["srdgen.dice.plan"].remembered.clear()


def best_time(
    work: Callable[[], Result], forget: Callable[[], None], seconds: float = 1
) -> tuple[float, Result]:
    """The best CPU time of as many cold runs as fit in `seconds`, and the answer."""
    times: list[float] = []
    while sum(times) < seconds and len(times) < 30:
        forget()
        gc.collect()
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def print_table(rows: Sequence[Sequence[str]]) -> None:
    for number, row in enumerate(rows):
        print("|", " | ".join(row), "|")
        if number == 0:
            print("|---" + "|---:" * (len(row) - 1) + "|")
