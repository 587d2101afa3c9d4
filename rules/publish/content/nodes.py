"""Content is what the theme's prose.typ draws: text, or a dict with a "kind".

A project may have its own copy of prose.typ, which skips any kind that it does not know. So
something new is sent as an existing kind with a further key, such as "look", and never as a new
kind.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from .data import Data
from .text import MAY_BREAK

Content = str | Data
_Wrap = Callable[[list[Content]], Sequence[Content]]

WEB_ONLY: Data = {"kind": "group", "body": [], "web-only": True}
"""Stands where the site has something that paper cannot, such as a roller. It draws nothing."""

PAGE_BREAK: Data = {"kind": "group", "body": [], "breaks-page": True}

_BLOCKS = {
    *("paragraph", "heading", "list", "terms", "quote", "listing", "rule", "aside", "group"),
    *("figure", "table", "creature", "claims", "bestiary", "ruling", "pointers", "caption"),
}
_BELOW_ALL_HEADINGS = 7
_TITLE_WITHIN = 3  # blocks from the top of a page


def kind_of(content: Content) -> str:
    return "text" if isinstance(content, str) else str(content["kind"])


def is_block(content: Content) -> bool:
    return kind_of(content) in _BLOCKS


def words_of(contents: Sequence[Content]) -> str:
    return "".join(
        each if isinstance(each, str) else each.get("text") or words_of(each.get("body", " "))
        for each in contents
    )


def wrapped(contents: Sequence[Content], wrap: _Wrap) -> list[Content]:
    """Apply a style or a link to each run of text, and to the text of each paragraph."""
    result: list[Content] = []
    for are_blocks, run in _runs(contents):
        if are_blocks:
            result += (_wrapped_block(block, wrap) for block in run)
        else:
            is_blank = all(isinstance(each, str) and not each.strip() for each in run)
            result += run if is_blank else wrap(run)
    return result


def trimmed(contents: Sequence[Content]) -> list[Content]:
    """Without the spaces at the start and the end of each line."""
    result: list[Content] = []
    for each in contents:
        if isinstance(each, str) and (not result or kind_of(result[-1]) == "break"):
            each = each.lstrip(" ")
        if each:
            result.append(each)
    while result and isinstance(last := result[-1], str) and last.endswith(" "):
        result[-1:] = filter(None, [last.rstrip(" ")])
    return result


def in_paragraphs(contents: Sequence[Content]) -> list[Data]:
    """Only blocks: each run of loose text becomes a paragraph."""
    blocks: list[Data] = []
    for are_blocks, run in _runs(contents):
        blocks += (
            [each for each in run if isinstance(each, dict)] if are_blocks else _paragraph(run)
        )
    return blocks


def is_web_only(blocks: Sequence[Data]) -> bool:
    return bool(blocks) and all(block is WEB_ONLY for block in blocks)


def title_of(blocks: Sequence[Data]) -> Data | None:
    """The first-level heading near the top of a page, if it has one."""
    top = without_web_only(blocks)[:_TITLE_WITHIN]
    return next((block for block in top if block.get("level") == 1), None)


def without_web_only(blocks: Sequence[Data]) -> list[Data]:
    return [block for block in blocks if block is not WEB_ONLY]


def without_web_sections(blocks: Sequence[Data]) -> list[Data]:
    """Leave out each heading whose section is only for the web. A bare heading stays."""
    later: list[Data] = []  # the blocks after this one, nearest last
    for block in reversed(blocks):
        level = block["level"] if block["kind"] == "heading" else 0
        later.append(WEB_ONLY if level > 1 and _holds_only_web(level, later) else block)
    return later[::-1]


def _runs(contents: Sequence[Content]) -> list[tuple[bool, list[Content]]]:
    """Runs of blocks and runs of text, each with whether it is of blocks."""
    return [(are_blocks, list(run)) for are_blocks, run in groupby(contents, is_block)]


def _wrapped_block(block: Content, wrap: _Wrap) -> Content:
    if isinstance(block, dict) and block["kind"] == "paragraph":
        return block | {"body": wrap(block["body"])}
    return block


def _holds_only_web(level: int, later: Sequence[Data]) -> bool:
    if not later or later[-1] is not WEB_ONLY:
        return False
    printed = next((block for block in reversed(later) if block is not WEB_ONLY), None)
    return printed is None or printed.get("level", _BELOW_ALL_HEADINGS) <= level


def _paragraph(contents: Sequence[Content]) -> Iterator[Data]:
    body = trimmed(contents)
    solid = [each for each in body if not isinstance(each, str) or each.strip()]
    kinds = set(map(kind_of, solid))
    if kinds == {"picture"}:
        is_wide = any(isinstance(each, dict) and "is-wide" in each for each in solid)
        yield {"kind": "figure", "pictures": solid} | ({"is-wide": True} if is_wide else {})
    elif kinds == {"pointer"}:
        yield {"kind": "pointers", "body": solid}
    elif kinds == {"anchor"}:
        yield {"kind": "group", "body": body}
    elif MAY_BREAK in words_of(body):  # justified, lines of long words would have wide gaps
        yield {"kind": "paragraph", "look": "ragged", "body": body}
    elif kinds:
        yield {"kind": "paragraph", "body": body}
