"""Writing the joined PDF: its objects as they come, and at the end all that lists them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from io import BytesIO

from .pdf_objects import STRING, PdfObject, PdfObjects, array, listed, reference

_SETTINGS = re.compile(rb"/Lang%b|/(?:MarkInfo|ViewerPreferences)<<.*?>>" % STRING)


@dataclass
class _Bookmark:
    number: int
    level: int
    text: bytes = b""
    children: list[_Bookmark] = field(default_factory=list)


class JoinedPdf:
    def __init__(self, page_count: int) -> None:
        self._file = BytesIO()
        self._file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")
        self._offsets: list[int] = []
        self._by_content: dict[bytes, int] = {}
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

    def finished(self, first: PdfObjects) -> bytes:
        """The `first` segment gives the title, the language and so on."""
        kids = listed(self.pages)
        self.write(self.page_tree, b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(self.pages), kids))
        outline = self.open_bookmarks[0]
        self._write_bookmarks(outline, b"/Type/Outlines", is_open=True)
        catalogue = [
            b"/Type/Catalog/Pages %d 0 R/Outlines %d 0 R" % (self.page_tree, outline.number),
            b"/Metadata %d 0 R" % self.add(*_metadata(first, len(self.pages))),
            b"/Names<</Dests%b>>" % _name_tree(self.destinations),
            *_SETTINGS.findall(first.catalogue),
            b"/StructTreeRoot %d 0 R" % self._write_tag_tree(first.tag_tree) if self.tags else b"",
        ]
        if not self.tags:
            self.write(self.document_tag, b"null")  # every number must have an object
        root = self.add(b"<<%b>>" % b"".join(catalogue))
        info = self.add(first.text(reference(first.trailer, b"Info")))
        size, table = len(self._offsets) + 1, self._file.tell()
        self._file.write(b"xref\n0 %d\n0000000000 65535 f\r\n" % size)
        self._file.writelines(b"%010d 00000 n\r\n" % offset for offset in self._offsets)
        ids = array(first.trailer, b"ID")
        trailer = b"/Size %d/Root %d 0 R/Info %d 0 R/ID[%b]" % (size, root, info, ids)
        self._file.write(b"trailer\n<<%b>>\nstartxref\n%d\n%%%%EOF" % (trailer, table))
        return self._file.getvalue()

    def _write_tag_tree(self, first_tree: bytes) -> int:
        tree, count = self.reserve(), len(self.tag_parents)
        document = b"<</Type/StructElem/S/Document/P %d 0 R/K[%b]>>" % (tree, listed(self.tags))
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


def _name_tree(numbers: Mapping[bytes, int]) -> bytes:
    """The names are strings, in their brackets."""
    names = sorted(numbers, key=lambda name: name[1:-1])
    return b"<</Names[%b]>>" % b"".join(b"%b%d 0 R" % (name, numbers[name]) for name in names)


def _metadata(first: PdfObjects, page_count: int) -> PdfObject:
    text, stream = first[reference(first.catalogue, b"Metadata") or 0]
    counted = re.sub(rb"(?<=<xmpTPg:NPages>)\d+", b"%d" % page_count, stream)
    growth = len(counted) - len(stream)
    text = re.sub(rb"(?<=/Length )\d+", lambda found: b"%d" % (int(found[0]) + growth), text)
    return PdfObject(text, counted)
