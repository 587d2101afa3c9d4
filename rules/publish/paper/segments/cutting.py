"""Where a long rulebook may be cut, and the data for the segment between two cuts.

A cut is before a chapter, or before an entry of a long list. It is made only where that starts a
page anyway, so the pages are the same as if the book were set whole.
"""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby, takewhile
from typing import NamedTuple

from ...content.data import Data

_IN_EVERY_SEGMENT = ("contents-depth", "bleed", "gutter")
_LONG_LIST = 100  # entries; more than a page could hold
_OPENING_ENTRIES = 24  # brief.typ looks at so many to choose where a list starts
_ENTRY_WEIGHT = 300  # for its name and stats
_CELL_WEIGHT = 25  # besides its text
_OPENING_WEIGHT = 30_000  # enough of a chapter to tell whether it starts a page


class Piece(NamedTuple):
    """What lies between two places where a cut may be made.

    Its `weight` is about the length of its JSON. Typst's memory is in proportion to that.
    """

    chapter: int
    node: int | None  # for an entry, the position of its list in the chapter,
    member: int  # and its own in the list
    weight: int


class Cutter:
    def __init__(self, data: Data) -> None:
        self._data = data
        self._chapters: Sequence[Data] = data["chapters"]
        self.pieces = [piece for at in range(len(self._chapters)) for piece in self._pieces_of(at)]
        weights = [piece.weight for piece in self.pieces]
        self.weight_before = [0, *accumulate(weights)]
        self.weight_before[-1] += 3 * _weight(data["index"]) // 2  # it is all links

    def end_of(self, start: int, weight: int) -> int:
        """Where to end a segment of about this `weight`."""
        before = self.weight_before
        end = bisect_right(before, before[start] + weight) - 1
        is_light = before[end] - before[start] < weight / 2
        return min(end + is_light, len(self.pieces))

    def front(self) -> Data:
        """The title page and the contents, with only the headings of each chapter."""

        def outline(node: Data) -> Data:
            """The contents choose their depth by the headings that are inside nothing else."""
            headings = [each | {"id": None} for each in self._inside(node) if _is(each, "heading")]
            return headings[0] if _is(node, "heading") else {"kind": "group", "body": headings}

        chapters = []
        for chapter in self._chapters:
            body = [each for each in map(outline, chapter["body"]) if each["body"]]
            chapters.append(chapter | {"body": body})
        index: list[Data] = [{"items": []}] if self._data["index"] else []
        return self._data | {"chapters": chapters, "creatures": [], "index": index}

    def segment(self, start: int, end: int) -> Data:
        """The pieces from `start`. The one at `end` is begun, to see whether it starts a page."""
        chapters = []
        for at, group in groupby(self.pieces[start : end + 1], lambda piece: piece.chapter):
            pieces = list(group)
            chapter = self._part_of(self._chapters[at], pieces)
            if end < len(self.pieces) and pieces[0] is self.pieces[end]:
                chapter["body"] = self._opening(chapter["body"])
            chapters.append(chapter)
        used = {at for each in nodes_in(chapters) for at in _members(each)}
        creatures = self._data["creatures"][: max(used, default=-1) + 1]
        return {
            **{key: self._data[key] for key in _IN_EVERY_SEGMENT if key in self._data},
            "chapters": chapters,
            "creatures": [each if at in used else None for at, each in enumerate(creatures)],
            "index": self._data["index"] if end == len(self.pieces) else [],
        }

    def chapter_before(self, start: int) -> Data | None:
        """The chapter that was begun last, for the running head."""
        chapter = self._chapters[self.pieces[start - 1].chapter]
        return {"title": chapter["title"], "part": chapter["part"]} if start else None

    def piece_with(self, id: str) -> int:
        return self._pieces_by_id.get(id, 0)

    @cached_property
    def _pieces_by_id(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for at, piece in enumerate(self.pieces):
            held = self._chapters[piece.chapter]
            if piece.node is not None:
                held = held["body"][piece.node]["places"][piece.member]
            found |= {each["id"]: at for each in nodes_in(held) if each.get("id")}
        return found

    def _pieces_of(self, at: int) -> Iterator[Piece]:
        body = self._chapters[at]["body"]
        weights = (
            _weight(node["ranks"]) if _is_long_list(node) else self._node_weight(node)
            for node in body
        )
        yield Piece(at, None, 0, sum(weights))
        for position, node in enumerate(body):
            for member, creature in enumerate(node["members"] if _is_long_list(node) else ()):
                yield Piece(at, position, member, self._entry_weight(creature))

    def _part_of(self, chapter: Data, pieces: Sequence[Piece]) -> Data:
        """What follows the last of `pieces` may be wrong, since its pages are left out."""
        first = pieces[0]
        ends = {piece.node: piece.member + 1 for piece in pieces}
        body = []
        for at, node in list(enumerate(chapter["body"]))[first.node :]:
            if _is_long_list(node):
                start = first.member if at == first.node else 0
                members = slice(start, max(ends.get(at, 0), _OPENING_ENTRIES))
                node = node | {"members": node["members"][members], "is-cut": True}
                if at == first.node:
                    node |= {"places": node["places"][members], "ranks": []}
            body.append(node)
        return chapter | {"body": body} | ({} if first.node is None else {"is-continued": True})

    def _opening(self, nodes: Sequence[Data]) -> list[Data]:
        weights = accumulate(map(self._node_weight, nodes), initial=0)
        count = len(list(takewhile(lambda weight: weight < _OPENING_WEIGHT, weights)))
        return list(nodes[:count])

    def _inside(self, node: Data) -> Iterator[Data]:
        """`node` and all that it holds, in the order of printing, with the entries of its lists."""
        for each in nodes_in(node):
            yield each
            for at in _members(each):
                yield from nodes_in(self._data["creatures"][at])

    def _node_weight(self, node: object) -> int:
        inside = nodes_in(node)
        members = (at for each in inside for at in _members(each))
        cells = sum(len(row) for each in inside if _is(each, "table") for row in each["rows"])
        return _weight(node) + _CELL_WEIGHT * cells + sum(map(self._entry_weight, members))

    def _entry_weight(self, at: int) -> int:
        entry = self._data["creatures"][at]
        tables = [table for table in entry["tables"] if not _is(table, "plate")]
        return _ENTRY_WEIGHT + self._node_weight([entry["notes"], entry["description"], tables])


def nodes_in(data: object) -> list[Data]:
    """Every dictionary in `data`, each before those that it holds."""
    found: list[Data] = []

    def search(values: Iterable[object]) -> None:
        for value in values:
            if type(value) is dict:
                found.append(value)
                search(value.values())
            elif type(value) is list:
                search(value)

    search([data])
    return found


def _is(node: Data, kind: str) -> bool:
    return node.get("kind") == kind


def _members(node: Data) -> Sequence[int]:
    """The positions among the book's creatures of those in a list."""
    members: Sequence[int] = node.get("members", ()) if _is(node, "bestiary") else ()
    return members


def _is_long_list(node: Data) -> bool:
    return len(_members(node)) >= _LONG_LIST


def _weight(data: object) -> int:
    return len(json.dumps(data, ensure_ascii=False))
