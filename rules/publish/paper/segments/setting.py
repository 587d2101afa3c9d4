"""Setting the segments in order. Each starts at a page that the last one began.

A segment is told the page numbers that it prints. Some of those come later, and are guessed at
first, so the book is set again until they all hold. Only a segment whose numbers have changed costs
anything the next time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypedDict

from ...content.data import Data
from ...typesetting.compiler import Compiler, Pdf
from ...typesetting.sizes import Paper
from ...typesetting.theme import needs_the_whole_book
from .cutting import Cutter, nodes_in
from .joining import Segment, Spot, joined

HEAVIEST_WHOLE = 450_000  # a book of this weight takes about 330 MB to set whole
SEGMENT_WEIGHT = 210_000
_WEIGHT_OF_A_PAGE = 4_000  # until some have been set
_MOST_NUMBERED_NAMES = 500  # in a list's own index, as creature.typ has it
_OPENING_ITEMS = 50  # of the index; enough to tell whether it starts a page
_MOST_ROUNDS = 5  # as many as Typst allows itself
_REPORT = "(query(<report>).first().value)()"

_Position = tuple[int, float, float]


class _Report(TypedDict):
    """From segment.typ. Its pages are counted from the segment's first."""

    pages: int
    pieces: list[tuple[int, bool]]  # the page of each, and whether it is the first thing there
    anchors: list[tuple[str, _Position]]
    mentions: list[tuple[str, _Position]]
    listed: list[_Position]  # the headings that the contents may list
    bookmarks: list[tuple[int, int]]  # page and level
    footnotes: list[tuple[int, int]]  # the pages of each one's mark and end, in either order


@dataclass
class _Layout:
    """Where things fell in one round, so far."""

    segments: list[Segment] = field(default_factory=list, compare=False)
    pages: int = field(default=0, compare=False)
    footnotes: int = 0
    anchors: dict[str, Spot] = field(default_factory=dict)
    mentions: dict[str, dict[int, Spot]] = field(default_factory=dict)
    listed: list[Spot] = field(default_factory=list)

    def add(self, pdf: Pdf, report: _Report, pages: int) -> None:
        """Add the first `pages` of a segment."""

        def in_book(position: _Position) -> Spot:
            return Spot(self.pages + position[0], *position[1:])

        for id, position in report["anchors"]:
            if position[0] <= pages:
                self.anchors.setdefault(id, in_book(position))
        for id, position in report["mentions"]:
            # The contents repeat any link in a heading.
            if position[0] <= pages and self.segments:
                spot = in_book(position)
                self.mentions.setdefault(id, {}).setdefault(spot.page, spot)
        self.listed += (in_book(each) for each in report["listed"] if each[0] <= pages)
        self.footnotes += sum(page <= pages for page, _ in report["footnotes"])
        levels = [level for page, level in report["bookmarks"] if page <= pages]
        self.segments.append(Segment(pdf.path, pages, levels))
        self.pages += pages

    def write(self, output: Path) -> None:
        output.write_bytes(joined(self.segments, dict(self._targets())))

    def _targets(self) -> Iterator[tuple[str, Spot]]:
        """Where each of the theme's stand-in addresses leads."""
        yield from self.anchors.items()
        yield from ((f"heading-{at}", spot) for at, spot in enumerate(self.listed))
        for id, spots in self.mentions.items():
            yield from ((f"{id}-{page}", spot) for page, spot in spots.items())


def book_pdf(
    template: str, data: Data, compiler: Compiler, paper: Paper, *, tagged: bool = False
) -> Pdf:
    """The "rulebook" or the "interior", which is set whole unless it is long."""
    compile = partial(compiler.compile, template, paper=paper, tagged=tagged)
    cutter = Cutter(data)
    weight = cutter.weight_before[-1]
    is_cut = weight > HEAVIEST_WHOLE and not needs_the_whole_book(compiler.own_theme)
    if is_cut and (layout := _Setter(cutter, compile).settled()):
        return compiler.once([each.path.name for each in layout.segments], layout.write)
    return compile(data, weight=weight)


class _Setter:
    def __init__(self, cutter: Cutter, compile: Callable[..., Pdf]) -> None:
        self._cutter, self._compile = cutter, compile
        self._front = cutter.front()
        self._before: _Layout | None = None  # the last round's

    def settled(self) -> _Layout | None:
        """None if the pages never settle, or have other headings than the contents foresaw."""
        for _ in range(_MOST_ROUNDS):
            layout = self._round()
            if layout in (None, self._before):
                return layout
            self._before = layout
        return None

    def _round(self) -> _Layout | None:
        layout, start, count = _Layout(), 0, len(self._cutter.pieces)
        listed = [spot.page for spot in self._before.listed] if self._before else []
        pdf, report = self._set(self._front, layout, 0, 0, listed=listed)
        layout.add(pdf, report, report["pieces"][0][0] - 1)
        while start < count:
            start = self._add_segment(layout, start)
        return layout if len(layout.listed) == len(report["listed"]) else None

    def _add_segment(self, layout: _Layout, start: int) -> int:
        """Gives the piece that the next one starts with."""
        cutter, weight = self._cutter, SEGMENT_WEIGHT
        while True:
            end = cutter.end_of(start, weight)
            pdf, report = self._set(cutter.segment(start, end), layout, start, end)
            if end == len(cutter.pieces):
                layout.add(pdf, report, report["pages"])
                return end
            for at in range(end - start, 0, -1):
                page, starts_page = report["pieces"][at]
                splits_a_note = any(min(ends) < page <= max(ends) for ends in report["footnotes"])
                if starts_page and not splits_a_note:
                    layout.add(pdf, report, page - 1)
                    return start + at
            weight *= 2

    def _set(
        self, data: Data, layout: _Layout, start: int, end: int, **more: object
    ) -> tuple[Pdf, _Report]:
        if not self._before:
            data = data | {"index": _start_of(data["index"])}
        indexed = [id for letter in data["index"] for item in letter["items"] for id in item["ids"]]
        pages = {id: self._page_of(id, layout, start) for id in [*_numbered(data), *indexed]}
        segment = {
            "pages-before": layout.pages,
            "footnotes-before": layout.footnotes,
            "chapter-before": self._cutter.chapter_before(start),
            "pages": {id: page for id, page in pages.items() if page},
            "mentions": {id: self._mentions_of(id, layout) for id in indexed},
        }
        weight = self._cutter.weight_before[end] - self._cutter.weight_before[start]
        pdf = self._compile(data | {"segment": segment | more}, question=_REPORT, weight=weight)
        return pdf, pdf.answer

    def _page_of(self, id: str, layout: _Layout, start: int) -> int | None:
        if id in layout.anchors:
            return layout.anchors[id].page
        if self._before:
            return self._before.anchors[id].page if id in self._before.anchors else None
        # Every digit is as wide as any other, so a guess of the right length moves nothing.
        before = self._cutter.weight_before
        per_page = before[start] / layout.pages if start else _WEIGHT_OF_A_PAGE
        to_go = before[self._cutter.piece_with(id)] - before[start]
        return int("9" * len(str(layout.pages + 1 + max(0, round(to_go / per_page)))))

    def _mentions_of(self, id: str, layout: _Layout) -> list[int]:
        later = self._before.mentions.get(id, {}) if self._before else {}
        return [*layout.mentions.get(id, {}), *(page for page in later if page > layout.pages)]


def _start_of(index: list[Data]) -> list[Data]:
    """Enough for the first round, in which its numbers are not known. Nothing comes after it."""
    return [letter | {"items": letter["items"][:_OPENING_ITEMS]} for letter in index[:1]]


def _numbered(data: Data) -> Iterator[str]:
    """The ids whose page numbers `data` prints, apart from its index."""
    for node in nodes_in([data["chapters"], data["creatures"], data.get("licence")]):
        if node.get("target") and "look" not in node:
            yield node["target"]
        if node.get("ranks") and len(node["places"]) <= _MOST_NUMBERED_NAMES:
            yield from (place["id"] for place in node["places"] if place["id"])
