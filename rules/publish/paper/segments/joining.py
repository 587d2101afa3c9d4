"""The segments of a rulebook, joined into one PDF with its links, bookmarks and tags."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from .joined_pdf import JoinedPdf
from .pdf_objects import (
    REFERENCE,
    STRING,
    PdfObjects,
    array,
    listed,
    reference,
    references,
)

_ABOVE_TARGET = 10  # points; where Typst makes a link lead
_STAND_IN = re.compile(rb"/A<</Type/Action/S/URI/URI\(srdgen:([\w-]+)\)>>(.*)/Contents" + STRING)
_PARENT_KEY = re.compile(rb"(/StructParents? )(\d+)")
_TAG_IDS = re.compile(rb"/ID%b|/Headers\[[^\]]*\]" % STRING)
_NAMED = re.compile(rb"(%b)(\d+) 0 R" % STRING)
_TITLE = re.compile(rb"/Title(?:%b|<\w*>)" % STRING)


class Spot(NamedTuple):
    """In points from the bottom left corner."""

    page: int
    x: float
    y: float


class Segment(NamedTuple):
    path: Path
    pages: int  # how many of them are used, from the first
    bookmark_levels: Sequence[int]  # on those pages, in order


def joined(segments: Sequence[Segment], targets: Mapping[str, Spot]) -> bytes:
    """`targets` has where each stand-in address leads."""
    whole = JoinedPdf(sum(segment.pages for segment in segments))
    for segment in segments:
        _Source(segment, targets, whole).copy()
    return whole.finished(PdfObjects(segments[0].path.read_bytes()))


class _Source:
    """One segment's PDF. Only what its used pages lead to is copied."""

    def __init__(self, segment: Segment, targets: Mapping[str, Spot], whole: JoinedPdf) -> None:
        self._segment, self._targets, self._whole = segment, targets, whole
        self._objects = objects = PdfObjects(segment.path.read_bytes())
        page_tree = reference(self._objects.catalogue, b"Pages")
        pages = references(array(objects.text(page_tree), b"Kids"))
        self._pages, self._unused = pages[: segment.pages], set(pages[segment.pages :])
        self._numbers = {page_tree: whole.page_tree}  # in the whole, of each object that is copied
        self._numbers |= zip(self._pages, whole.pages[whole.pages_done :], strict=False)
        self._id_prefix = b"(%d-" % whole.pages_done
        self._shortened: dict[int, bytes] = {}
        parents = re.findall(rb"(\d+) (\d+) 0 R", array(self._objects.tag_tree, b"Nums"))
        self._tag_parents = {int(key): int(number) for key, number in parents}
        self._parents_due: list[int] = []

    def copy(self) -> None:
        whole = self._whole
        for document in references(array(self._objects.tag_tree, b"K")):
            self._numbers[document] = whole.document_tag
            whole.tags += map(self._copied, self._used_children(document))
        for page in self._pages:
            whole.write(self._numbers[page], self._renumbered(self._objects.text(page)))
        whole.tag_parents += map(self._copied, self._parents_due)
        whole.pages_done += len(self._pages)
        for name, number in _NAMED.findall(array(self._objects.catalogue, b"Names")):
            if self._unused.isdisjoint(references(self._objects.text(int(number)))):
                whole.destinations.setdefault(name, self._copied(int(number)))
        outline = self._objects.text(reference(self._objects.catalogue, b"Outlines"))
        bookmarks = self._bookmarks(outline)
        for level, text in zip(self._segment.bookmark_levels, bookmarks, strict=False):
            kept = [*_TITLE.findall(text), *re.findall(rb"/Dest \d+ 0 R", text)]
            whole.add_bookmark(level, self._renumbered(b"".join(kept)))

    def _bookmarks(self, parent: bytes) -> Iterator[bytes]:
        text = self._objects.text(reference(parent, b"First"))
        while text:
            yield text
            yield from self._bookmarks(text)
            text = self._objects.text(reference(text, b"Next"))

    def _used_children(self, tag: int) -> list[int]:
        """Of a tag that only groups others. No text runs on from a used page to an unused one."""
        children = references(array(self._objects.text(tag), b"K"))
        for at in reversed(range(len(children))):
            if (page := self._first_page(children[at])) in self._unused:
                del children[at:]
            elif page:  # an empty tag has none
                break
        if children and b"/Pg " not in (text := self._objects.text(last := children[-1])):
            used = b"/K[%b]" % listed(self._used_children(last))
            self._shortened[last] = re.sub(rb"/K\[[^\]]*\]", used, text)
        return children

    def _first_page(self, tag: int) -> int | None:
        text = self._objects.text(tag)
        pages = map(self._first_page, references(array(text, b"K")))
        return reference(text, b"Pg") or next(filter(None, pages), None)

    def _copied(self, number: int) -> int:
        """Its number in the whole. It is copied if it has not been, with all that it refers to."""
        if number not in self._numbers:
            text, stream = self._objects[number]
            if number in self._unused:
                self._numbers[number] = self._whole.add(b"null")
            elif text.startswith(b"<</Type/StructElem"):
                self._copy_tag(number, self._shortened.get(number, text))
            else:
                self._numbers[number] = self._whole.add(self._renumbered(text), stream)
        return self._numbers[number]

    def _copy_tag(self, number: int, text: bytes) -> None:
        """It needs its number first, since its children refer to it."""
        self._numbers[number] = new = self._whole.reserve()
        text = _TAG_IDS.sub(lambda found: found[0].replace(b"(", self._id_prefix), text)
        for id in re.findall(rb"/ID(%b)" % STRING, text):
            self._whole.tag_ids[id] = new
        self._whole.write(new, self._renumbered(text))

    def _renumbered(self, text: bytes) -> bytes:
        text = REFERENCE.sub(lambda found: b"%d 0 R" % self._copied(int(found[1])), text)
        return _STAND_IN.sub(self._true_link, _PARENT_KEY.sub(self._parent_key, text))

    def _parent_key(self, found: re.Match[bytes]) -> bytes:
        key = len(self._whole.tag_parents) + len(self._parents_due)
        self._parents_due.append(self._tag_parents[int(found[2])])
        return b"%b%d" % (found[1], key)

    def _true_link(self, found: re.Match[bytes]) -> bytes:
        if not (spot := self._targets.get(found[1].decode())):
            return found[2]
        place = self._whole.pages[spot.page - 1], spot.x, spot.y + _ABOVE_TARGET
        return b"/Dest[%d 0 R/XYZ %.4f %.4f 0]%b/Contents(page %d)" % (*place, found[2], spot.page)
