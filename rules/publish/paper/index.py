"""The rulebook's glossary and its index. Typst finds the index's page numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from ...ask.results import Table
from ...book.blocks import Glossary, anchors_of
from ...book.model import Book
from ...model.languages import alphabetical, initial
from ...model.names import folded
from ..content.data import Data
from ..content.nodes import Content
from ..content.resources import Resources
from ..content.surroundings import anchor_id, data_prose
from ..content.text import printable_line

_FEWEST_WITHOUT_TERMS = 12  # entries and tables; so few are found as quickly by leafing through


class _Item(NamedTuple):
    name: str
    section: str  # such as "Spells", to tell it from another of the same name
    ids: tuple[str, ...]  # where it is printed; links lead to the first


def glossary_data(glossary: Glossary, page: str, resources: Resources, depth: int) -> Data:
    """Each term starts the first paragraph of its definition."""
    blocks: list[Data] = []
    for term in glossary.terms:
        head: list[Content] = [
            {"kind": "anchor", "id": anchor_id(page, term.anchor)},
            {"kind": "strong", "body": [printable_line(term.name)]},
            f" ({printable_line(', '.join(term.aliases))})" if term.aliases else "",
        ]
        body = data_prose(term.html, term.place, resources, depth)
        if body and body[0]["kind"] == "paragraph":
            head += ["\N{EN SPACE}", *body.pop(0)["body"]]
        body.insert(0, {"kind": "paragraph", "hangs": True, "body": head})
        blocks += resources.use_text(body, term.place)
    return {"kind": "group", "body": blocks}


def index_data(book: Book, anchors: Collection[str]) -> list[Data]:
    """What is among the printed `anchors`, by letter. It is empty if the book needs no index."""
    items = [item for item in _items(book) if any(id in anchors for id in item.ids)]
    has_terms = any(item.section == book.words["glossary"] for item in items)
    if not has_terms and len(items) < _FEWEST_WITHOUT_TERMS:
        return []
    items.sort(key=lambda item: alphabetical(item.name, book.language))
    uses = Counter(folded(item.name) for item in items)
    return [
        {
            "letter": letter,
            "items": [
                {
                    "name": printable_line(item.name),
                    "section": printable_line(item.section) if uses[folded(item.name)] > 1 else "",
                    "ids": [id for id in item.ids if id in anchors],
                }
                for item in run
            ],
        }
        for letter, run in groupby(items, lambda item: initial(item.name, book.language))
    ]


def _items(book: Book) -> Iterator[_Item]:
    for term in book.terms:
        for name in (term.name, *term.aliases):
            yield _Item(name, book.words["glossary"], (anchor_id(book.glossary_page, term.anchor),))
    for catalogue in book.catalogues.values():
        for entry in catalogue.entries:
            yield _Item(entry.name, catalogue.title, (anchor_id(entry.path),))
    places: dict[str, dict[str, None]] = {}
    for page in book.pages.values():
        for block in page.blocks:
            if isinstance(block, Table) and block.id in book.tables:
                places.setdefault(block.id, {})[anchor_id(page.path, *anchors_of(block))] = None
    for id, ids in places.items():
        yield _Item(book.tables[id].title, book.words["pdf_tables"], tuple(ids))
