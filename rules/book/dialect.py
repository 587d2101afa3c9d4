"""Markdown as people type it for GitHub and Obsidian, rewritten as Python-Markdown needs it.

Python-Markdown wants a blank line before each block and four spaces for each level of a list. So
this finds the containers (lists, quotes, boxes, HTML), rewrites what is inside each, and puts it
back with those. What it does not know, it copies, so an extension's own syntax is left alone.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from textwrap import dedent
from typing import Literal

from .lines import (
    BOX,
    DEFINITION,
    FENCE,
    HEADING,
    HTML_BLOCK,
    ITEM,
    MARK_IN_A_CELL,
    PAGE_BREAK,
    QUOTE,
    RULE,
    box_end,
    content_indent,
    dedented,
    fence_end,
    has_markdown,
    html_ends,
    indent_of,
    indented,
    is_table,
    item_end,
    list_item,
    quote_end,
    starts_block,
    without_comments,
)
from .marks import respelt_paragraph, respelt_row

MAX_DEPTH = 30  # of containers; deeper ones are copied as they are

# Control characters that mark a piece as a block of its own, and stand for its line breaks.
_START, _END, _BREAK = "\x02", "\x03", "\x04"
_STANDING_ALONE = re.compile(f"{_START}([^{_END}]*){_END}")
_WRAPPERS = ("div", "details", "section", "aside", "article", "blockquote", "center", "figure")
# What may follow a fence. With anything else there, Python-Markdown would not see the fence.
_CODE_LABEL = re.compile(r'[\w#.+-]* *(?:\{.*\}|(?:(?:title|linenums|hl_lines)="[^"]*" *)*)')

_Container = Literal["page", "item", "other"]


def standing_alone(markdown: str) -> str:
    """`markdown`, marked to be a block of its own in whatever list, quote or box it lands."""
    return _START + markdown.replace("\n", _BREAK) + _END


def as_python_markdown(text: str, *, has_html: bool = True) -> str:
    r"""`text` rewritten for Python-Markdown. Without `has_html`, tags are taken for plain text.

    >>> print(as_python_markdown("You may:\n1) Move %% or run %%\n   - far"))
    You may:
    <BLANKLINE>
    1. Move
        - far
    """
    lines = without_comments(text).expandtabs(4).split("\n")
    text = "\n".join(_Rewriter(lines, "page" if has_html else "other", 0).rewritten())
    # Those that are left are in HTML, code or a table's cell, where no indent is needed.
    return _STANDING_ALONE.sub(_on_its_own_lines, text)


def _on_its_own_lines(piece: re.Match[str]) -> str:
    return f"\n{piece[1]}\n".replace(_BREAK, "\n") if _BREAK in piece[1] else piece[1]


class _Rewriter:
    """The lines of one container. Each method takes a block from `_at` and moves past it."""

    def __init__(self, lines: list[str], container: _Container, depth: int) -> None:
        self._lines, self._container, self._depth = lines, container, depth
        self._at = 0
        self._out: list[str] = []
        self._html_ends = html_ends(lines) if container == "page" else {}
        self._never_closed: set[str] = set()  # fences, so that the search is not repeated

    def rewritten(self) -> list[str]:
        if self._depth > MAX_DEPTH:
            return self._lines
        while self._at < len(self._lines):
            self._next_block()()
        return self._out

    def _next_block(self) -> Callable[[], None]:
        line = self._lines[self._at]
        if not line.strip():
            return self._blank
        if indent_of(line) >= 4:
            return self._text if _START in line else self._copy
        if (fence := FENCE.match(line)) and fence[1] not in self._never_closed:
            if fence_end(self._lines, self._at):
                return self._fence
            self._never_closed.add(fence[1])
        if MARK_IN_A_CELL.match(line) and is_table(self._lines, self._at):
            return self._table
        if HEADING.match(line) or RULE.match(line):
            return self._heading_or_rule
        if PAGE_BREAK.match(line) and self._container == "page":
            return self._page_break
        if ITEM.match(line):
            return self._list
        if QUOTE.match(line):
            return self._quote
        if BOX.match(line) or DEFINITION.match(line):
            return self._box
        if HTML_BLOCK.match(line) and self._container == "page":
            return self._html
        return self._table if is_table(self._lines, self._at) else self._text

    def _take(self, end: int) -> list[str]:
        lines, self._at = self._lines[self._at : end], end
        return lines

    def _inside(self, lines: list[str], container: _Container = "other") -> list[str]:
        return _Rewriter(lines, container, self._depth + 1).rewritten()

    def _gap(self) -> None:
        if self._out and self._out[-1]:
            self._out.append("")

    def _apart(self, lines: list[str]) -> None:
        """Add a block, with a blank line between it and its neighbours."""
        self._gap()
        self._out += lines
        self._gap_after()

    def _gap_after(self) -> None:
        if self._at < len(self._lines) and self._lines[self._at].strip():
            self._gap()

    def _blank(self) -> None:
        self._at += 1
        self._out.append("")

    def _copy(self) -> None:
        self._out += self._take(self._at + 1)

    def _page_break(self) -> None:
        self._at += 1
        self._apart(['<div class="srd-page-break"></div>'])

    def _fence(self) -> None:
        lines = self._take(fence_end(self._lines, self._at))
        indent = indent_of(lines[0])
        first, *code, _ = dedented(lines, indent)
        opening = FENCE.match(first)
        assert opening
        if not _CODE_LABEL.fullmatch(label := first[opening.end() :].strip()):
            language = re.match(r"[\w#.+-]*", label)
            first = opening[1] + (language[0] if language else "")
        self._apart([first, *code, opening[1]])

    def _heading_or_rule(self) -> None:
        [line] = self._take(self._at + 1)
        below = "".join(self._lines[self._at : self._at + 1]).strip()
        if HEADING.match(line) and re.fullmatch(r"\{:.*\}", below):  # as on GitHub Pages
            line += " " + self._take(self._at + 1)[0]
        self._gap()
        self._add_words(line.lstrip())
        if self._container == "item":
            self._gap()

    def _text(self) -> None:
        lines, end = self._lines, self._at + 1
        while end < len(lines) and not self._ends_paragraph(end):
            end += 1
        for line in respelt_paragraph(self._take(end)):
            self._add_words(line)

    def _ends_paragraph(self, at: int) -> bool:
        line, before = self._lines[at], self._lines[at - 1]
        if re.fullmatch(r"-+ *", line) and _START not in before:  # it underlines a heading
            return False
        if (item := ITEM.match(line)) and (number := item["number"]) and int(number) != 1:
            # A sentence may have wrapped just before a number. A list has more to show for it.
            has_second = any(ITEM.match(each) for each in self._lines[at + 1 : at + 2])
            return has_second or before.rstrip(" *_").endswith((":", _END))
        return not line.strip() or starts_block(self._lines, at)

    def _add_words(self, line: str) -> None:
        """Add a line of text, broken around any pieces that stand alone."""
        parts = _STANDING_ALONE.split(line)
        for at, part in enumerate(parts):
            if at % 2:
                self._gap()
                self._out += [*part.split(_BREAK), ""]
            elif part.strip():
                is_first = not self._out or not self._out[-1]
                self._out.append(part.lstrip() if is_first else part)

    def _table(self) -> None:
        lines, end = self._lines, self._at + 2
        has_outer_bars = lines[self._at].lstrip().startswith("|")
        while end < len(lines) and lines[end].strip():
            is_row = "|" in lines[end] and not has_outer_bars  # even "- | 2" and "> 5 | Rain"
            if not is_row and starts_block(lines, end):
                break
            if _START in lines[end] and "|" not in lines[end]:
                break
            end += 1
        self._apart([respelt_row(row) for row in self._take(end)])

    def _list(self) -> None:
        # A blank line in an item would space out the whole list, and is not needed there.
        if self._container != "item" or "" in self._out:
            self._gap()
        was_numbered, was_spaced = None, False
        while self._at < len(self._lines) and (item := list_item(self._lines[self._at])):
            is_numbered = bool(item["number"])
            if was_spaced or was_numbered not in (None, is_numbered):
                self._gap()
            first, *rest = self._take(item_end(self._lines, self._at))
            content = [first[item.end() :], *dedented(rest, content_indent(item, rest))]
            head, *body = self._inside(content, "item") or [""]
            marker = f"{item['number']}." if is_numbered else item["bullet"]
            if FENCE.match(head) or QUOTE.match(head) or BOX.match(head):
                head, body = "", ["", head, *body]  # these cannot start on the marker's line
            self._out += [f"{marker} {head}", *indented(body)]
            was_numbered, was_spaced = is_numbered, "" in body
        self._gap_after()

    def _quote(self) -> None:
        lines = [QUOTE.sub("", line, 1) for line in self._take(quote_end(self._lines, self._at))]
        self._apart([f"> {line}" if line else ">" for line in self._inside(lines)])

    def _box(self) -> None:
        first, *rest = self._take(box_end(self._lines, self._at))
        body = dedented(rest, max(4, min(map(indent_of, filter(str.strip, rest)), default=0)))
        if definition := DEFINITION.match(first):
            head, *body = self._inside([first[definition.end() :], *dedented(rest, 4)]) or [""]
            self._out += [definition[0].lstrip() + head, *indented(body)]
        else:
            is_flush = not indent_of(first)  # then more than four spaces are code
            body = self._inside(dedented(rest, 4) if is_flush else body)
            self._apart([first.lstrip(), *indented(body)])

    def _html(self) -> None:
        lines = self._take(self._html_ends.get(self._at, self._at + 1))
        opening = re.match(r" *<(\w+)\b[^<>]*(?=>)", lines[0])
        if not opening or opening[1].lower() not in _WRAPPERS or len(lines) < 3:
            self._out += lines
            return
        first, *inner, last = lines
        inner = dedent("\n".join(inner)).split("\n")
        rewritten = self._inside(inner, "page")
        if not re.search(r"\smarkdown\b", opening[0]):
            if not has_markdown(inner) and not any(" markdown=" in line for line in rewritten):
                self._out += lines
                return
            first = f'{opening[0]} markdown="1"{first[opening.end() :]}'
        self._apart([first.lstrip(), *rewritten, last.lstrip()])
