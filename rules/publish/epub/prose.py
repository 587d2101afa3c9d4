"""Content as XHTML. Only the elements named here are written, so any page gives a valid file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from html import unescape
from itertools import pairwise

from ...problems import Place
from ..content.data import Data
from ..content.nodes import PAGE_BREAK, Content, kind_of, words_of
from ..content.resources import Resources
from ..content.text import printable_text
from .documents import Heading, Piece, link_to
from .markup import attribute, strict_address, tag, text
from .pictures import Pictures
from .surroundings import text_content
from .tables import Cell, Grid, tables_of

_ELEMENTS = {
    "paragraph": "p",
    "pointers": "p",
    "quote": "blockquote",
    "emphasis": "em",
    "strong": "strong",
    "struck": "s",
    "underlined": "u",
    "below": "sub",
    "above": "sup",
    "small": "small",
}
_LOWEST_HEADING = 6


class Writer:
    """Writes a book from start to end. `draw_block` gives the parts of a table, an entry or such.

    An id names only the first place that asks for it.
    """

    def __init__(
        self, resources: Resources, pictures: Pictures, draw_block: Callable[[Data], Iterator[str]]
    ) -> None:
        self._resources, self._pictures, self._draw_block = resources, pictures, draw_block
        self.level = 1  # of the last heading
        self._ids: set[str] = set()
        self._headings: list[Heading] = []
        self._notes: list[str] = []
        self._cited: list[Data] = []  # the chapter's footnotes so far
        self._notes_before = 0  # in earlier chapters
        self._is_in_link = False
        self._takes_headings = True
        self._top_level = 0  # what the headings of a text from the data come under

    def chapter(self, contents: Sequence[Content]) -> Iterator[Piece]:
        self._notes_before += len(self._cited)
        self._cited = []
        for xhtml in self._parts(contents):
            yield Piece(xhtml, self._notes, self._headings)
            self._notes, self._headings = [], []

    def written(self, contents: Sequence[Content]) -> str:
        return "".join(self._parts(contents))

    def data_text(self, html: str, place: Place | None) -> str:
        """A text from the data, such as a description, as paragraphs and other blocks."""
        with self._under_last_heading():
            return self.written(text_content(html, place, self._resources)) if html else ""

    def data_phrase(self, html: str, place: Place | None) -> str:
        """The same, but one paragraph has no <p> around it."""
        if "<" not in html:
            return text(printable_text(unescape(html)))
        with self._under_last_heading():
            return self._tight(text_content(html, place, self._resources))

    def new_id(self, anchor: str | None) -> str:
        """`anchor` the first time that it is asked for, and after that an empty string."""
        if not anchor or anchor in self._ids:
            return ""
        self._ids.add(anchor)
        return anchor

    def heading(self, level: int, xhtml: str, id: str = "", listed_as: str = "") -> str:
        """It is in the contents if it has an `id` and a title to be `listed_as`."""
        if not self._takes_headings:
            return tag("p", xhtml, "label", id)
        if id and listed_as and not self._top_level:
            self._headings.append(Heading(level, listed_as, id))
        return tag(f"h{min(level, _LOWEST_HEADING)}", xhtml, id=id)

    @contextmanager
    def under(self, level: int) -> Iterator[None]:
        """For what belongs to a heading at `level` that the next thing on the page does not."""
        before, self.level = self.level, level
        yield
        self.level = before

    @contextmanager
    def in_header(self) -> Iterator[None]:
        """For a <th> or a <dt>, which may hold no heading."""
        before, self._takes_headings = self._takes_headings, False
        yield
        self._takes_headings = before

    @contextmanager
    def _under_last_heading(self) -> Iterator[None]:
        before, self._top_level = self._top_level, self.level
        yield
        self._top_level = before

    def _parts(self, contents: Sequence[Content]) -> Iterator[str]:
        """A file may end between any two parts."""
        captioned = None
        for content, following in pairwise([*contents, ""]):
            if isinstance(content, str):
                yield text(content)
            elif "block" in content:
                yield from self._draw_block(content)
            elif content["kind"] == "table":
                yield from tables_of(self._grid(content))
            elif content["kind"] == "figure":
                is_caption = isinstance(following, dict) and following["kind"] == "caption"
                captioned = following if is_caption and isinstance(following, dict) else None
                yield self._figure(content["pictures"], captioned["body"] if captioned else [])
            elif content is not captioned:
                yield self._element(content)

    def _element(self, content: Data) -> str:
        body = content.get("body", ())
        match kind := content["kind"]:
            case "underlined" if content.get("look") == "highlighted":
                return tag("mark", self.written(body))
            case _ if kind in _ELEMENTS:
                return tag(_ELEMENTS[kind], self.written(body))
            case "heading":
                return self._heading(content)
            case "anchor":
                id = self.new_id(content["id"])
                return tag("span", "", id=id) if id else ""
            case "group" if content is PAGE_BREAK:
                return tag("div", "", "page-break")
            case "break":
                return "<br/>"
            case "rule":
                return "<hr/>"
            case "code":
                return tag("kbd" if content.get("look") == "key" else "code", text(content["text"]))
            case "listing":
                return tag("pre", text(content["text"]))
            case "link" | "reference":
                return self._link(content)
            case "picture":
                return self._picture(content)
            case "footnote":
                return self._footnote(content)
            case "list":
                return self._list(content)
            case "terms":
                return self._terms(content["items"])
            case "caption":
                return tag("div", self.written(body), "note")
            case "aside":
                title = self.written(content["title"])
                return tag(
                    "div", (title and tag("div", title, "label")) + self.written(body), "box"
                )
        return self.written(body)

    def _tight(self, blocks: Sequence[Content]) -> str:
        """As `written`, but a lone paragraph has no <p> around it."""
        match blocks:
            case [{"kind": "paragraph", "body": list(body)}]:
                return self.written(body)
        return self.written(blocks)

    def _heading(self, heading: Data) -> str:
        xhtml, id = self.written(heading["body"]), self.new_id(heading["id"])
        if self._top_level:
            return self.heading(self._top_level + max(1, heading["level"] - 1), xhtml, id)
        self.level = heading["level"]
        return self.heading(self.level, xhtml, id, heading["title"])

    def _as_header(self, contents: Sequence[Content]) -> str:
        with self.in_header():
            return self._tight(contents)

    def _link(self, link: Data) -> str:
        if self._is_in_link:  # no link may hold another
            return self.written(link["body"])
        self._is_in_link = True
        words = self.written(link["body"])
        self._is_in_link = False
        if link["kind"] == "reference":
            return link_to(link["targets"], words)
        address = strict_address(link["address"])
        return f'<a href="{attribute(address)}">{words}</a>' if address else words

    def _footnote(self, note: Data) -> str:
        if is_new := note not in self._cited:
            self._cited.append(note)
        number = self._cited.index(note) + 1
        id = f"note-{self._notes_before + number}"
        link = link_to([id], str(number), 'epub:type="noteref" role="doc-noteref"')
        if is_new:
            back = link_to([f"to-{id}"], f"{number}.", 'role="doc-backlink"')
            with self._under_last_heading():
                body = self.written(note["body"])
            body = f"<p>{back} {body[3:]}" if body.startswith("<p>") else tag("p", back) + body
            roles = 'epub:type="footnote" role="doc-footnote"'
            self._notes.append(f'<aside id="{id}" {roles}>{body}</aside>')
        return tag(
            "sup", str(number) if self._is_in_link else link, id=f"to-{id}" if is_new else ""
        )

    def _list(self, listed: Data) -> str:
        items, start = list(map(self._tight, listed["items"])), listed["start"]
        if markers := listed.get("markers"):
            items = [
                tag("span", text(marker), "marker") + f" {item}"
                for marker, item in zip(markers, items, strict=True)
            ]
        inside = "".join(tag("li", item) for item in items)
        if start in (None, 1) or markers:
            return tag("ul" if start is None else "ol", inside, "marked" if markers else "")
        return f'<ol start="{start}">{inside}</ol>'

    def _terms(self, items: Sequence[Data]) -> str:
        parts = [
            tag("dt", self._as_header(each["body"]))
            if each["term"]
            else tag("dd", self._tight(each["body"]))
            for each in items
        ]
        if not parts:
            return ""
        first = "" if items[0]["term"] else "<dt></dt>"  # a list must start with a term
        last = "<dd></dd>" if items[-1]["term"] else ""  # and end with a meaning
        return tag("dl", first + "".join(parts) + last)

    def _figure(self, pictures: Sequence[Data], caption: Sequence[Content]) -> str:
        inside = " ".join(self._picture(each, words_of(caption)) for each in pictures)
        return tag("figure", inside + (tag("figcaption", self._tight(caption)) if caption else ""))

    def _picture(self, picture: Data, caption: str = "") -> str:
        is_icon = picture.get("look") == "icon"
        width = ""
        if "percent" in picture or "pixels" in picture:
            width = f"{picture['percent']}%" if "percent" in picture else f"{picture['pixels']}px"
        description = picture["alt"] or caption.strip() or ("" if is_icon else None)
        return self._pictures.image(picture["name"], description, width)

    def _grid(self, table: Data) -> Grid:
        def cell(contents: Sequence[Content], is_header: bool = False) -> Cell:
            words = words_of(contents) + " picture" * ("picture" in map(kind_of, contents))
            return Cell(words, lambda: (self._as_header if is_header else self._tight)(contents))

        return Grid(
            head=[cell(each, is_header=True) for each in table["head"]],
            rows=[list(map(cell, row)) for row in table["rows"]],
            aligns=[column["align"] for column in table["columns"]],
        )
