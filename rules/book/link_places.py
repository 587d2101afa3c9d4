"""Where in its file each `[[link]]` is written, for warnings to point at."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable

from ..model.manuscript import is_page
from ..problems import Document, Place
from ..syntax.wikilinks import WikiLink, links_in

_COMMENT = re.compile(r"%%.*?%%|\{#.*?#\}", re.DOTALL)
_YAML_COMMENT = re.compile(r"%%.*?%%|^[ \t]*#[^\n]*", re.DOTALL | re.MULTILINE)


class LinkPlaces:
    """Finds links by their names. A name that fails once fails wherever its file has it."""

    def __init__(self, parts: Iterable[Document]) -> None:
        self._parts = list(parts)  # a page may have included any of them
        self._by_document: dict[Document, dict[str, list[Place]]] = {}
        self._told: set[tuple[Document, str]] = set()

    def of(self, link: WikiLink, start: Place) -> list[Place]:
        """Each place where the file of `start` has a link of this name, or else just `start`.

        A file's places are given only once, so that no warning is repeated.
        """
        if (start.document, link.name) in self._told:
            return []
        for document in (start.document, *self._parts):
            if places := self._in(document).get(link.name):
                self._told.add((start.document, link.name))
                return places
        return [start]

    def _in(self, document: Document) -> dict[str, list[Place]]:
        if document not in self._by_document:
            places = self._by_document[document] = defaultdict(list)
            comment = _COMMENT if is_page(document.name) else _YAML_COMMENT
            text = comment.sub(lambda found: " " * len(found[0]), document.text)
            for link, at in links_in(text):
                places[link.name].append(document.place(at, at + len(link.typed)))
        return self._by_document[document]
