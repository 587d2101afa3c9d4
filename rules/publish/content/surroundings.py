"""Where a text's links lead, and which pictures it shows."""

from __future__ import annotations

import re
from hashlib import sha256
from urllib.parse import quote

from ...book.blocks import TERM_ANCHOR
from ...book.links import linked_path, place_of
from ...book.model import Page
from ...problems import Place
from .data import Data
from .glyphs import can_print
from .html_tree import parse_html
from .nodes import WEB_ONLY, Content
from .prose import prose
from .resources import Resources
from .text import printable_line

_WEB = re.compile(r"(?:https?://|mailto:)\S.{0,600}", re.IGNORECASE)  # Typst limits its length
_IN_A_BLOCK = 10  # the depth that a stat block or a table of claims adds: see prose.py


def anchor_id(path: str, heading: str = "") -> str:
    """The id of a page or heading. It is a hash, to be valid in any language."""
    return sha256(f"{path}#{heading}".encode(errors="replace")).hexdigest()[:16]


def data_prose(html: str, place: Place | None, resources: Resources, depth: int = 0) -> list[Data]:
    """The blocks of a text from the data, such as a description, in a block at `depth`."""
    return prose(html, TextSurroundings("", place, resources), depth + _IN_A_BLOCK) if html else []


def shown_text(text: str, html: str) -> str:
    """`text` without the marks of its Markdown. `html` is empty if it has none."""
    return printable_line(parse_html(html).text if html else text)


class TextSurroundings:
    """For a text with no anchors or blocks. Its addresses start from the page at `path`."""

    def __init__(self, path: str, place: Place | None, resources: Resources) -> None:
        self.path, self.place, self.resources = path, place, resources

    def anchor(self, id: str) -> str | None:
        return None

    def block(self, number: str, depth: int) -> Data:
        return WEB_ONLY

    def link(self, address: str, body: list[Content]) -> list[Content]:
        if _WEB.fullmatch(address):
            quoted = quote(address, "%/:?#[]@!$&'()*+,;=", errors="replace")
            return [{"kind": "link", "address": quoted, "body": body}]
        if not address or not (linked := linked_path(self.path, address)):
            return body
        path, heading = linked
        path = path.removesuffix(".html") + ".md" if path.endswith(".html") else path
        targets = [anchor_id(path, heading), anchor_id(path)]  # the first that is printed is used
        look = {"look": "term"} if heading.startswith(TERM_ANCHOR) else {}
        return [{"kind": "reference", "targets": targets, "body": body, **look}]

    def picture(self, address: str) -> str | None:
        linked = linked_path(self.path, address)
        return self.resources.use_picture(linked[0] if linked else address, self.place_of(address))

    def place_of(self, address: str) -> Place | None:
        return self.place

    def can_print(self, characters: str) -> bool:
        return can_print(characters, self.resources)


class PageSurroundings(TextSurroundings):
    """For a page. What its blocks become is left to each output."""

    def __init__(self, page: Page, resources: Resources) -> None:
        super().__init__(page.path, page.place, resources)
        self.page = page
        self.blocks = {str(number): block for number, block in enumerate(page.blocks)}

    def anchor(self, id: str) -> str:
        return anchor_id(self.path, id)

    def place_of(self, address: str) -> Place:
        return place_of(address, self.page)
