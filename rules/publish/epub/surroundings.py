"""A page or a text from the data, as the same few kinds of content that paper is made from."""

from __future__ import annotations

from ...book.blocks import Catalogue, Downloads, EncounterBuilder, Roller
from ...book.model import Page
from ...problems import Place
from ..content.data import Data
from ..content.nodes import WEB_ONLY
from ..content.prose import prose
from ..content.resources import Resources
from ..content.surroundings import PageSurroundings, TextSurroundings


def page_content(page: Page, resources: Resources) -> list[Data]:
    """Each of the page's blocks is an empty group, with that "block" and its "page"."""
    return prose(page.html, _PageSurroundings(page, resources))


def text_content(html: str, place: Place | None, resources: Resources) -> list[Data]:
    return prose(html, _Surroundings("", place, resources))


class _Surroundings(TextSurroundings):
    def can_print(self, characters: str) -> bool:
        return True  # the reader has the fonts


class _PageSurroundings(_Surroundings, PageSurroundings):
    def block(self, number: str, depth: int) -> Data:
        match block := self.blocks.get(number):
            case None | Downloads() | EncounterBuilder():
                return WEB_ONLY
            case Roller(description_html="") | Catalogue(entries=()):
                return WEB_ONLY
        return {"kind": "group", "body": [], "block": block, "page": self.page}
