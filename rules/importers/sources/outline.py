"""A Markdown page's headings, and the lines that each stands over."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...book.lines import FENCE, fence_end
from ...problems import Document
from .notes import Note, plain_title

_BOLD_LINE_LEVEL = 7  # a line that is all in bold serves as a heading, under any other
_HEADING = re.compile(r"(?:> ?)?(#{1,6})\s+(\S.*)")
_BOLD_LINE = re.compile(r"(\*\*|__)([^*_:.]{1,60})\1\s*(?:<br ?/?>|\\)?")


@dataclass(frozen=True)
class Section:
    """The heading at `line`. Its own text runs to `own_end`, and its subsections to `end`."""

    document: Document
    title: str
    level: int
    line: int
    own_end: int
    end: int

    def text(self, end: int) -> str:
        return "\n".join(self.document.lines[self.line + 1 : end]).strip()

    def holds(self, other: Section) -> bool:
        return self.line < other.line < self.end


def sections_of(note: Note) -> list[Section]:
    lines = note.document.lines
    headings: list[tuple[str, int, int]] = []
    at = note.document.text.count("\n", 0, note.start)
    while at < len(lines):
        if FENCE.match(lines[at]):
            at = fence_end(lines, at) or len(lines)
            continue
        if heading := _HEADING.match(lines[at]):
            headings.append((plain_title(heading[2]), len(heading[1]), at))
        elif (bold := _BOLD_LINE.fullmatch(lines[at])) and not (at and lines[at - 1].strip()):
            headings.append((plain_title(bold[2]), _BOLD_LINE_LEVEL, at))
        at += 1
    sections, own_end = [], len(lines)
    ends = [len(lines)] * (_BOLD_LINE_LEVEL + 1)  # where a section of each level would end
    for title, level, line in reversed(headings):
        sections.append(Section(note.document, title, level, line, own_end, ends[level]))
        own_end = line
        ends[level:] = [line] * len(ends[level:])
    return sections[::-1]


def outermost(sections: list[Section]) -> list[Section]:
    outer: list[Section] = []
    for each in sections:
        if not outer or not outer[-1].holds(each):
            outer.append(each)
    return outer
