"""The one place that relies on how Jinja works inside.

tests/book/test_template_limits.py fails if that moves.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from types import FrameType

from jinja2 import Template


def template_line(innermost_first: Iterable[FrameType]) -> tuple[str, int] | None:
    """The name and line of the innermost template among these frames."""
    for frame in innermost_first:
        if template := frame.f_globals.get("__jinja_template__"):
            lines = _lines(template)
            line, _ = lines[bisect_right(lines, frame.f_lineno, key=itemgetter(1)) - 1]
            return template.name, line
        # In a traceback Jinja puts frames of its own, which are numbered by template line.
        if "__jinja_exception__" in frame.f_globals:
            return frame.f_code.co_filename, frame.f_lineno
    return None


@lru_cache(maxsize=16)
def _lines(template: Template) -> list[tuple[int, int]]:
    """Pairs of a template's line and its compiled code's. Jinja reads them anew at each asking."""
    return [(1, 0), *(template.debug_info or ())]
