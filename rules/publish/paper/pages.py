"""A page of the book as prose, with its blocks, pictures and cross-references."""

from __future__ import annotations

from ...ask.results import Table
from ...book.blocks import Catalogue, Claims, Glossary, Roller, RulingNote, StatBlock, Verdict
from ...book.model import Book, Page
from ..content.data import Data
from ..content.entries import run_in
from ..content.nodes import WEB_ONLY
from ..content.prose import prose
from ..content.resources import Resources
from ..content.surroundings import PageSurroundings, data_prose
from .catalogues import boxed_entry, catalogue_data
from .index import glossary_data
from .tables import table_data

_LONG_CLAIM = 600  # characters; such a claim may run over the end of a page


def page_blocks(page: Page, book: Book, resources: Resources) -> list[Data]:
    blocks = prose(page.html, _PageSurroundings(page, book, resources))
    return resources.use_text(blocks, page.place)


class _PageSurroundings(PageSurroundings):
    def __init__(self, page: Page, book: Book, resources: Resources) -> None:
        super().__init__(page, resources)
        self._book = book

    def block(self, number: str, depth: int) -> Data:
        match self.blocks.get(number):
            case Table() as table:
                return table_data(table, self.resources) | {"id": self.anchor(f"table-{table.id}")}
            case StatBlock() as entry:
                return boxed_entry(entry, entry.path not in self._book.homes, self.resources, depth)
            case RulingNote(html=html):
                return {
                    "kind": "ruling",
                    "body": data_prose(html, self.place, self.resources, depth),
                }
            case Glossary() as glossary:
                return glossary_data(glossary, self.path, self.resources, depth)
            case Claims(verdicts):
                return {"kind": "claims", "items": [self._claim(each, depth) for each in verdicts]}
            case Catalogue() as catalogue:
                return catalogue_data(catalogue, self._book, self.resources, depth)
            case Roller(description_html=html, script={"text": _}) as generator if html:
                body = data_prose(run_in(generator.title, html), self.place, self.resources, depth)
                return {"kind": "group", "body": body}
        return WEB_ONLY  # any other roller, or the downloads

    def _claim(self, verdict: Verdict, depth: int) -> Data:
        return {
            "says": data_prose(verdict.says_html, self.place, self.resources, depth),
            "exactly": data_prose(verdict.exactly_html, self.place, self.resources, depth),
            "verdict": verdict.verdict,
            "is-long": len(verdict.says_html + verdict.exactly_html) > _LONG_CLAIM,
        }
