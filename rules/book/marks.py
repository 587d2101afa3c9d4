"""The marks inside a paragraph or a row that Python-Markdown reads otherwise than GitHub does."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..escaping import CODE

_UNKNOWN_ESCAPE = re.compile(r"(`+).*?\1|\\\\|\\([<$])")  # outside code
_NOT_A_HEADING = re.compile(r"#\d|#[\w/-]+(?: +#[\w/-]+)+ *$")  # "#3", or a line of tags
_CODE_OR_STARS = re.compile(CODE + r"| \\. | \$[^$\n]*\$ | <[^<>]*> | (?P<stars>\*+)", re.VERBOSE)


def respelt_paragraph(lines: list[str]) -> Iterator[str]:
    """Its lines, with their stars, line breaks, escapes and hashes made to read as on GitHub."""
    lines = _with_lone_stars_kept("\n".join(lines)).lstrip().split("\n")
    for number, line in enumerate(lines, 1):
        if number < len(lines) and line.endswith("\\") and not line.endswith("\\\\"):
            line = line[:-1] + "  "  # both are a line break
        line = _UNKNOWN_ESCAPE.sub(lambda at: f"&#{ord(at[2])};" if at[2] else at[0], line)
        yield "\\" + line if _NOT_A_HEADING.match(line) else line


def respelt_row(row: str) -> str:
    """In code in a cell, GitHub needs a backslash before a bar. Python-Markdown would show it."""
    row = re.sub(r"`[^`]+`", lambda code: code[0].replace("\\|", "|"), row.lstrip())
    return re.sub("^#", "&#35;", _with_lone_stars_kept(row))


def _with_lone_stars_kept(paragraph: str) -> str:
    """Stars after a number are a mark, as in "HD 3*", unless they close an emphasis.

    >>> _with_lone_stars_kept("*AC 5*, HD 3*, or 4**.")
    '*AC 5*, HD 3&#42;, or 4&#42;&#42;.'
    """
    still_open = 0

    def kept(found: re.Match[str]) -> str:
        nonlocal still_open
        stars = len(found["stars"] or "")
        before = paragraph[found.start() - 1 : found.start()].strip()
        after = paragraph[found.end() : found.end() + 1].strip()
        if still_open and before:
            still_open = max(0, still_open - stars)
        elif stars and before.isdigit() and not after.isalnum():
            return "&#42;" * stars
        elif after:
            still_open += stars
        return found[0]

    return _CODE_OR_STARS.sub(kept, paragraph) if "*" in paragraph else paragraph
