"""Where each kind of Markdown block starts and ends, among a page's lines.

A function called `…_end` takes the number of a block's first line, and gives that of the line
after its last.
"""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Literal

from ..escaping import CODE

FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,}|\$\$(?= *$))")
HEADING = re.compile(r" {0,3}#{1,6} ")
RULE = re.compile(r" {0,3}([-*_])(?: *\1){2,} *$")
ITEM = re.compile(r" {0,3}(?:(?P<bullet>[-*+])|(?P<number>[0-9]{1,9})[.)]) +")
QUOTE = re.compile(r"^ {0,3}> ?")
BOX = re.compile(r' {0,3}(?:(?:!!!|\?\?\?\+?) ?[\w"]|===[+!]{0,2} +")')  # a note, spoiler or tab
DEFINITION = re.compile(r" {0,3}(?:: {1,3}|\[\^[^\]]*\]: *)")  # of a term or a footnote
PAGE_BREAK = re.compile(r" {0,3}\\(?:pagebreak|newpage|page) *$")
MARK_IN_A_CELL = re.compile(r" {0,3}[-*+#] +\|")  # as in "# | Result"
HTML_BLOCK = re.compile(
    r" {0,3}<(?:!--|(address|article|aside|blockquote|center|details|div|dl|fieldset|figcaption"
    r"|figure|footer|form|h[1-6]|header|iframe|nav|ol|p|pre|script|section|style|summary|svg"
    r"|table|textarea|ul|video)(?=[\s>]|$))",
    re.IGNORECASE,
)

_TAG = re.compile(r"</?(?P<name>\w+)|<!--|-->")
_TABLE_RULE = re.compile(r" {0,3}\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$")

_CODE_OR_COMMENT = re.compile(
    CODE
    + r"""
    | \\%
    | (?P<lines>^[ \t>]*%%(?:(?!%%).)*%%[ \t]*(?:\n|\Z))
    | (?P<words>[ \t]*(?<![\dd%])%%(?:(?!%%).)*%%)  # but "d%%" and "50%%" open nothing
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def without_comments(text: str) -> str:
    """`text` without what is between `%%` and `%%`, except in code.

    >>> without_comments("A hag. %% She is the mayor. %% Type `%% this %%`.")
    'A hag. Type `%% this %%`.'
    """
    if "%%" not in text:
        return text
    return _CODE_OR_COMMENT.sub(lambda at: "" if at["lines"] or at["words"] else at[0], text)


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def starts_block(lines: list[str], at: int) -> bool:
    """Whether this line starts something other than a paragraph."""
    kinds = (FENCE, HEADING, RULE, ITEM, QUOTE, BOX, DEFINITION, HTML_BLOCK, PAGE_BREAK)
    return any(kind.match(lines[at]) for kind in kinds) or is_table(lines, at)


def is_table(lines: list[str], at: int) -> bool:
    if "|" not in lines[at] or at + 1 == len(lines):
        return False
    return "|" in lines[at + 1] and bool(
        _TABLE_RULE.match(re.sub(r"(?<=\S) +", " ", lines[at + 1]))
    )


def fence_end(lines: list[str], start: int) -> int:
    """Zero if the fence is never closed, and so is not one."""
    opening = FENCE.match(lines[start])
    assert opening
    fence = opening[1]
    for at in range(start + 1, len(lines)):
        line = lines[at].strip()
        if line.startswith(fence) and not line.strip(fence[0]) and indent_of(lines[at]) < 4:
            return at + 1
    return 0


def item_end(lines: list[str], start: int) -> int:
    """The blank lines after an item count as its own."""
    least = min(indent_of(lines[start]) + 2, 4)
    for at in range(start + 1, len(lines)):
        if lines[at].strip() and indent_of(lines[at]) < least and not _runs_on(lines, at):
            return at
    return len(lines)


def box_end(lines: list[str], start: int) -> int:
    is_definition = DEFINITION.match(lines[start])
    for at in range(start + 1, len(lines)):
        is_outside = lines[at].strip() and indent_of(lines[at]) < 4
        if is_outside and not (is_definition and _runs_on(lines, at)):
            return at
    return len(lines)


def quote_end(lines: list[str], start: int) -> int:
    for at in range(start + 1, len(lines)):
        if not QUOTE.match(lines[at]) and not _runs_on(lines, at):
            return at
    return len(lines)


def html_ends(lines: list[str]) -> dict[int, int]:
    """For each line that opens a tag or a comment, the end of the line that closes it."""
    ends = {}
    waiting: dict[str, list[int]] = defaultdict(list)
    for at, line in enumerate(lines):
        opening = HTML_BLOCK.match(line)
        for tag in _TAG.finditer(line):
            starts = waiting[(tag["name"] or "").lower()]
            if not tag[0].startswith(("</", "-->")):
                starts.append(at if opening and tag.start() < opening.end() else -1)
            elif starts and (start := starts.pop()) >= 0:
                ends[start] = at + 1
    return ends


def unconverted(lines: list[str]) -> dict[int, Literal["code", "html"]]:
    """The lines that are indented code or inside HTML, where Markdown's marks may do nothing.

    >>> unconverted(["Type:", "", "    this", "- or", "", "    not", "<div>", "x", "</div>"])
    {2: 'code', 6: 'html', 7: 'html', 8: 'html'}
    """
    kinds: dict[int, Literal["code", "html"]] = {}
    ends = html_ends(lines)
    is_in_container = False  # such as a list or a box, where an indent does not mean code
    for at, line in enumerate(lines):
        if at in kinds or not line.strip():
            continue
        follows_gap = at == 0 or not lines[at - 1].strip()
        if at in ends:
            kinds |= dict.fromkeys(range(at, ends[at]), "html")
        elif indent_of(line) >= 4:
            if not is_in_container and (follows_gap or kinds.get(at - 1) == "code"):
                kinds[at] = "code"
        elif any(kind.match(line) for kind in (ITEM, BOX, DEFINITION)):
            is_in_container = True
        elif follows_gap and not indent_of(line):
            is_in_container = False
    return kinds


def list_item(line: str) -> re.Match[str] | None:
    return None if RULE.match(line) else ITEM.match(line)


def content_indent(item: re.Match[str], rest: list[str]) -> int:
    """How far an item's blocks are indented: four spaces, or to wherever the writer chose."""
    starts = (
        indent_of(line)
        for before, line in zip(["marker", *rest], rest, strict=False)
        if line.strip() and (not before.strip() or starts_block([line.lstrip()], 0))
    )
    return min([max(4, item.end()), *filter(None, starts)])


def has_markdown(lines: list[str]) -> bool:
    """Whether these lines from inside an HTML tag have Markdown blocks among their tags."""
    at, ends = 0, html_ends(lines)
    while at < len(lines):
        line = lines[at]
        if HTML_BLOCK.match(line):
            at = ends.get(at, at + 1)
            continue
        is_paragraph = at > 0 and not lines[at - 1].strip() and re.match(r" {0,3}[^\s<]", line)
        if is_paragraph or starts_block(lines, at):
            return True
        at += 1
    return False


def dedented(lines: list[str], most: int) -> list[str]:
    return [line[min(most, indent_of(line)) :] for line in lines]


def indented(lines: list[str]) -> list[str]:
    return [f"    {line}" if line else "" for line in lines]


def _runs_on(lines: list[str], at: int) -> bool:
    """Whether this line carries on the text above it, though it lacks the indent or the ">"."""
    line, before = lines[at], lines[at - 1]
    if not line.strip() or not before.strip(" >") or FENCE.match(before.lstrip(" >")):
        return False
    # "///" closes a block of pymdownx.blocks. "\x02" starts a piece that stands alone.
    return not line.lstrip().startswith(("///", "\x02")) and not starts_block(lines, at)
