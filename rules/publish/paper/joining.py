"""The segments of a rulebook, joined into one PDF with its links, bookmarks and tags."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from .pdf_objects import REFERENCE, STRING, PdfObject, PdfObjects, array, reference, references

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


@dataclass
class _Bookmark:
    number: int
    level: int
    text: bytes = b""
    children: list[_Bookmark] = field(default_factory=list)


def joined(segments: Sequence[Segment], targets: Mapping[str, Spot]) -> bytes:
    """`targets` has where each stand-in address leads. The first segment gives the title."""
    whole = _Whole(sum(segment.pages for segment in segments), targets)
    first, *others = segments
    front = _Source(first, whole)
    front.copy()
    for segment in others:
        _Source(segment, whole).copy()
    return whole.finished(front)


class _Whole:
    """The PDF that is being written, and what its catalogue will list."""

    def __init__(self, page_count: int, targets: Mapping[str, Spot]) -> None:
        self._file = BytesIO()
        self._file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")
        self._offsets: list[int] = []
        self._by_content: dict[bytes, int] = {}
        self.targets = targets
        self.page_tree, self.document_tag = self.reserve(), self.reserve()
        self.pages = [self.reserve() for _ in range(page_count)]
        self.pages_done = 0
        self.tags: list[int] = []  # the children of the document's
        self.tag_parents: list[int] = []  # for each page and link, the tags that hold its content
        self.tag_ids: dict[bytes, int] = {}
        self.destinations: dict[bytes, int] = {}
        self.open_bookmarks = [_Bookmark(self.reserve(), 0)]  # the root, down to the latest

    def reserve(self) -> int:
        self._offsets.append(0)
        return len(self._offsets)

    def write(self, number: int, text: bytes, stream: bytes = b"") -> int:
        self._offsets[number - 1] = self._file.tell()
        self._file.write(b"%d 0 obj\n%b%b\nendobj\n" % (number, text, stream))
        return number

    def add(self, text: bytes, stream: bytes = b"") -> int:
        """A picture or a font that several segments have is written once."""
        key = sha256(text + stream).digest()
        if key not in self._by_content:
            self._by_content[key] = self.write(self.reserve(), text, stream)
        return self._by_content[key]

    def add_bookmark(self, level: int, text: bytes) -> None:
        while self.open_bookmarks[-1].level >= level:
            self.open_bookmarks.pop()
        bookmark = _Bookmark(self.reserve(), level, text)
        self.open_bookmarks[-1].children.append(bookmark)
        self.open_bookmarks.append(bookmark)

    def finished(self, front: _Source) -> bytes:
        kids = _listed(self.pages)
        self.write(self.page_tree, b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(self.pages), kids))
        outline = self.open_bookmarks[0]
        self._write_bookmarks(outline, b"/Type/Outlines", is_open=True)
        catalogue = [
            b"/Type/Catalog/Pages %d 0 R/Outlines %d 0 R" % (self.page_tree, outline.number),
            b"/Metadata %d 0 R" % self.add(*front.metadata(len(self.pages))),
            b"/Names<</Dests%b>>" % _name_tree(self.destinations),
            *re.findall(
                rb"/Lang%b|/(?:MarkInfo|ViewerPreferences)<<.*?>>" % STRING, front.catalogue
            ),
            b"/StructTreeRoot %d 0 R" % self._write_tag_tree(front.tag_tree) if self.tags else b"",
        ]
        root = self.add(b"<<%b>>" % b"".join(catalogue))
        info = self.add(front.objects.text(reference(front.objects.trailer, b"Info")))
        size, table = len(self._offsets) + 1, self._file.tell()
        self._file.write(b"xref\n0 %d\n0000000000 65535 f\r\n" % size)
        self._file.writelines(b"%010d 00000 n\r\n" % offset for offset in self._offsets)
        ids = array(front.objects.trailer, b"ID")
        trailer = b"/Size %d/Root %d 0 R/Info %d 0 R/ID[%b]" % (size, root, info, ids)
        self._file.write(b"trailer\n<<%b>>\nstartxref\n%d\n%%%%EOF" % (trailer, table))
        return self._file.getvalue()

    def _write_tag_tree(self, first_tree: bytes) -> int:
        tree, count = self.reserve(), len(self.tag_parents)
        document = b"<</Type/StructElem/S/Document/P %d 0 R/K[%b]>>" % (tree, _listed(self.tags))
        self.write(self.document_tag, document)
        parents = b" ".join(b"%d %d 0 R" % each for each in enumerate(self.tag_parents))
        entries = [
            b"/Type/StructTreeRoot/K[%d 0 R]" % self.document_tag,
            *re.findall(rb"/RoleMap<<.*?>>", first_tree),
            b"/ParentTree<</Nums[%b]>>/ParentTreeNextKey %d" % (parents, count),
            b"/IDTree%b" % _name_tree(self.tag_ids),
        ]
        return self.write(tree, b"<<%b>>" % b"".join(entries))

    def _write_bookmarks(self, bookmark: _Bookmark, text: bytes, *, is_open: bool = False) -> None:
        numbers = [child.number for child in bookmark.children]
        if numbers:
            count = len(numbers) if is_open else -len(numbers)
            text += b"/First %d 0 R/Last %d 0 R/Count %d" % (numbers[0], numbers[-1], count)
        self.write(bookmark.number, b"<<%b>>" % text)
        for at, child in enumerate(bookmark.children):
            before = b"/Prev %d 0 R" % numbers[at - 1] if at else b""
            after = b"/Next %d 0 R" % numbers[at + 1] if child is not bookmark.children[-1] else b""
            parent = b"/Parent %d 0 R" % bookmark.number
            self._write_bookmarks(child, parent + before + after + child.text)


class _Source:
    """One segment's PDF. Only what its used pages lead to is copied."""

    def __init__(self, segment: Segment, whole: _Whole) -> None:
        self._segment, self._whole = segment, whole
        self.objects = objects = PdfObjects(segment.path.read_bytes())
        self.catalogue = objects.text(reference(objects.trailer, b"Root"))
        self.tag_tree = objects.text(reference(self.catalogue, b"StructTreeRoot"))
        page_tree = reference(self.catalogue, b"Pages")
        pages = references(array(objects.text(page_tree), b"Kids"))
        self._pages, self._unused = pages[: segment.pages], set(pages[segment.pages :])
        self._numbers = {page_tree: whole.page_tree}  # in the whole, of each object that is copied
        self._numbers |= zip(self._pages, whole.pages[whole.pages_done :], strict=False)
        self._id_prefix = b"(%d-" % whole.pages_done
        self._shortened: dict[int, bytes] = {}
        parents = re.findall(rb"(\d+) (\d+) 0 R", array(self.tag_tree, b"Nums"))
        self._tag_parents = {int(key): int(number) for key, number in parents}
        self._parents_due: list[int] = []

    def copy(self) -> None:
        whole = self._whole
        for document in references(array(self.tag_tree, b"K")):
            self._numbers[document] = whole.document_tag
            whole.tags += map(self._copied, self._used_children(document))
        for page in self._pages:
            whole.write(self._numbers[page], self._renumbered(self.objects.text(page)))
        whole.tag_parents += map(self._copied, self._parents_due)
        whole.pages_done += len(self._pages)
        for name, number in _NAMED.findall(array(self.catalogue, b"Names")):
            if self._unused.isdisjoint(references(self.objects.text(int(number)))):
                whole.destinations.setdefault(name, self._copied(int(number)))
        bookmarks = self._bookmarks(self.objects.text(reference(self.catalogue, b"Outlines")))
        for level, text in zip(self._segment.bookmark_levels, bookmarks, strict=False):
            kept = [*_TITLE.findall(text), *re.findall(rb"/Dest \d+ 0 R", text)]
            whole.add_bookmark(level, self._renumbered(b"".join(kept)))

    def metadata(self, page_count: int) -> PdfObject:
        text, stream = self.objects[reference(self.catalogue, b"Metadata") or 0]
        counted = re.sub(rb"(?<=<xmpTPg:NPages>)\d+", b"%d" % page_count, stream)
        growth = len(counted) - len(stream)
        text = re.sub(rb"(?<=/Length )\d+", lambda found: b"%d" % (int(found[0]) + growth), text)
        return PdfObject(text, counted)

    def _bookmarks(self, parent: bytes) -> Iterator[bytes]:
        text = self.objects.text(reference(parent, b"First"))
        while text:
            yield text
            yield from self._bookmarks(text)
            text = self.objects.text(reference(text, b"Next"))

    def _used_children(self, tag: int) -> list[int]:
        """Of a tag that only groups others. No text runs on from a used page to an unused one."""
        children = references(array(self.objects.text(tag), b"K"))
        for at in reversed(range(len(children))):
            if (page := self._first_page(children[at])) in self._unused:
                del children[at:]
            elif page:  # an empty tag has none
                break
        if children and b"/Pg " not in (text := self.objects.text(last := children[-1])):
            used = b"/K[%b]" % _listed(self._used_children(last))
            self._shortened[last] = re.sub(rb"/K\[[^\]]*\]", used, text)
        return children

    def _first_page(self, tag: int) -> int | None:
        text = self.objects.text(tag)
        pages = map(self._first_page, references(array(text, b"K")))
        return reference(text, b"Pg") or next(filter(None, pages), None)

    def _copied(self, number: int) -> int:
        """Its number in the whole. It is copied if it has not been, with all that it refers to."""
        if number not in self._numbers:
            text, stream = self.objects[number]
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
        if not (spot := self._whole.targets.get(found[1].decode())):
            return found[2]
        place = self._whole.pages[spot.page - 1], spot.x, spot.y + _ABOVE_TARGET
        return b"/Dest[%d 0 R/XYZ %.4f %.4f 0]%b/Contents(page %d)" % (*place, found[2], spot.page)


def _listed(numbers: Sequence[int]) -> bytes:
    return b" ".join(b"%d 0 R" % number for number in numbers)


def _name_tree(numbers: Mapping[bytes, int]) -> bytes:
    """The names are strings, in their brackets."""
    names = sorted(numbers, key=lambda name: name[1:-1])
    return b"<</Names[%b]>>" % b"".join(b"%b%d 0 R" % (name, numbers[name]) for name in names)
