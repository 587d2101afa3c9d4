"""A three-way merge by lines: of what was typed, and what another program has saved meanwhile."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from ...importers.editing.edits import Edit
from ..files import changed_lines

Choice = Literal["mine", "theirs", "both"]


@dataclass(frozen=True)
class Clash:
    """Lines that both have changed, in different ways. In my text they start at `line`."""

    line: int
    mine: str
    theirs: str


@dataclass(frozen=True)
class Merge:
    text: str
    clashes: list[Clash]


def merge(base: str, mine: str, theirs: str, choice: Choice = "mine") -> Merge:
    r"""Both texts were made from `base`. Where they clash, `choice` says whose lines are kept.

    >>> merge("a\nb\nc\n", "A\nb\nc\n", "a\nb\nC\n")
    Merge(text='A\nb\nC\n', clashes=[])
    >>> merge("a\nb\n", "a\nB\n", "a\nbee\n", "both")
    Merge(text='a\nB\nbee\n', clashes=[Clash(line=2, mine='B\n', theirs='bee\n')])
    """
    if theirs in (base, mine):
        return Merge(mine, [])
    # With a break at its end, the last line is like any other.
    base, mine, theirs = (f"{text}\n" for text in (base, mine, theirs))
    pieces, clashes, done, line = [], [], 0, 1
    for start, end, by_me, by_them in _regions(base, mine, theirs):
        my_lines, their_lines = (_applied(base, start, end, edits) for edits in (by_me, by_them))
        line += base.count("\n", done, start)
        kept = my_lines if by_me else their_lines
        if by_me and by_them and my_lines != their_lines:
            clashes.append(Clash(line, my_lines, their_lines))
            kept = {"mine": my_lines, "theirs": their_lines, "both": my_lines + their_lines}[choice]
        pieces += [base[done:start], kept]
        done, line = end, line + my_lines.count("\n")
    return Merge("".join([*pieces, base[done:]]).removesuffix("\n"), clashes)


def _regions(
    base: str, mine: str, theirs: str
) -> Iterator[tuple[int, int, list[Edit], list[Edit]]]:
    """Each stretch of `base` that is changed, with my edits and theirs in it.

    Edits share a stretch if they overlap, or if both add lines at the same spot.
    """
    edits = [(edit, True) for edit in changed_lines(base, mine)]
    edits += [(edit, False) for edit in changed_lines(base, theirs)]
    waiting = sorted(edits, reverse=True)
    while waiting:
        group = [waiting.pop()]
        start, end, _ = group[0][0]
        while waiting and (waiting[-1][0].start < end or waiting[-1][0].end == start):
            group.append(waiting.pop())
            end = max(end, group[-1][0].end)
        by_me = [edit for edit, is_mine in group if is_mine]
        yield start, end, by_me, [edit for edit, is_mine in group if not is_mine]


def _applied(base: str, start: int, end: int, edits: Sequence[Edit]) -> str:
    """What `edits` make of `base[start:end]`."""
    pieces = []
    for edit in edits:
        pieces += [base[start : edit.start], edit.text]
        start = edit.end
    return "".join([*pieces, base[start:end]])
