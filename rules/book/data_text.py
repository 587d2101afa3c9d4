"""Text from the data as the book shows it, with its links and pictures found in the project.

The same text may be shown on any page, so an address into the book is written from the book's top:
`/rules.md#saves`. Each output makes its own address from that.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote

from ..ask.cells import Cell
from ..ask.results import Json, Table
from ..escaping import escape_markdown
from ..model.manuscript import Manuscript, site_path
from ..problems import Document, Place, Problem
from ..syntax.wikilinks import without_links
from .entry_links import EntryLinks
from .lines import without_comments
from .links import LinkChecker, is_built_file, linked_path
from .loose_links import meant_path
from .model import BESTIARY, Link
from .recipe_text import CalledTable, RecipeText
from .text import as_phrase, is_plain, markdown_html, unwrapped
from .wikilinks import STAND_IN, WikiLinks

_PICTURE = re.compile(r'<img alt="(?P<words>[^"]*)" src="(?P<address>[^"]*)"[^<>]*>')
_LINK = re.compile(r'<a href="(?P<address>[^"]*)"[^<>]*>(?P<words>.*?)</a>', re.DOTALL)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")
_NOWHERE = Document("data").place()


class DataText:
    """Converts text from the data, and leaves its addresses as they are written.

    This serves where there are no pages to link to, as on one card. A book uses `LinkedText`.
    """

    def __init__(self) -> None:
        self._tables: dict[Table, Table] = {}

    def html(self, text: str, place: Place | None) -> str:
        """`text` is written at `place`, or soon after it."""
        return markdown_html(text)

    def phrase_html(self, text: str, place: Place | None) -> str:
        """For a cell or a note: one paragraph has no <p> around it."""
        if is_plain(text):
            return escape(text, quote=False)
        return unwrapped(self.html(as_phrase(text), place))

    def recipe(self, recipe: Json, place: Place | None) -> Json:
        """`recipe` with the HTML of its text, for a browser."""
        return recipe

    def table(self, table: Table) -> Table:
        """`table` with the HTML of whatever in it has Markdown, and without its comments."""
        if table not in self._tables:
            self._tables[table] = self._marked_up(table)
        return self._tables[table]

    def _marked_up(self, table: Table) -> Table:
        def html(text: str) -> str:
            """Empty if `text` needs no HTML, so HTML that shows nothing is given as a space."""
            found = self.phrase_html(text, table.place)
            return "" if unescape(found) == text else found or " "

        def marked_up(cell: Cell) -> Cell:
            if cell.value is not None:
                return cell
            return replace(cell, text=without_comments(cell.text), html=html(cell.text))

        def linked(text: str) -> str:
            """A computed table has no Markdown but its links."""
            return html(_only_links(text)) if "[[" in text else ""

        title, columns = without_links(table.title), tuple(map(without_links, table.columns))
        if (title, columns) != (table.title, table.columns):
            table = replace(table, title=title, columns=columns)
        if table.roller:
            table = replace(table, roller=self.recipe(table.roller, table.place))
        if table.note:
            table = replace(table, note=without_comments(table.note), note_html=html(table.note))
        if table.kind not in ("list", "roll"):
            texts = [*table.rows, *(cell.text for row in table.cells for cell in row)]
            if "[[" not in "".join(texts):
                return table
            cells = (tuple(replace(c, html=linked(c.text)) for c in row) for row in table.cells)
            return replace(table, cells=tuple(cells), rows_html=tuple(map(linked, table.rows)))
        return replace(
            table,
            cells=tuple(tuple(map(marked_up, row)) for row in table.cells),
            rows=tuple(map(without_comments, table.rows)),
            rows_html=tuple(map(html, table.rows)) if table.kind == "list" else (),
        )


class LinkedText(DataText):
    """Also finds where each link and picture leads, and keeps them for `link_problems`.

    `pages` are the paths of the book's pages. `pictures` maps a file's path in the project to its
    path in the book, and each new picture that a text shows is added to it.
    """

    def __init__(
        self,
        manuscript: Manuscript,
        pages: Collection[str],
        pictures: dict[str, str],
        wikilinks: WikiLinks,
        roll_tables: Mapping[str, CalledTable],
        entry_links: EntryLinks,
    ) -> None:
        super().__init__()
        self._entry_links = entry_links
        self._manuscript, self._pictures, self._wikilinks = manuscript, pictures, wikilinks
        self._known = {*pages, *map(site_path, pages), *pictures.values()}
        self._links: list[tuple[Link, Place]] = []
        self._recipes = RecipeText(self.html, roll_tables)

    def html(self, text: str, place: Place | None) -> str:
        start = place or _NOWHERE
        html = markdown_html(self._wikilinks.in_data(without_comments(text), start))
        for pattern in (_PICTURE, _LINK) if '="' in html else ():
            html = pattern.sub(lambda tag: self._readdressed(tag, start), html)
        return html

    def recipe(self, recipe: Json, place: Place | None) -> Json:
        return self._recipes.converted(recipe, place)

    def link_problems(self, checker: LinkChecker) -> Iterator[Problem]:
        """They only warn, since data from elsewhere is full of links into its own book."""
        for link, start in dict.fromkeys([*self._links, *self._wikilinks.from_data]):
            for problem in checker.problems([link], "", start):
                yield replace(problem, severity="warning")

    def _marked_up(self, table: Table) -> Table:
        return self._entry_links.added_to(super()._marked_up(table))

    def _readdressed(self, tag: re.Match[str], start: Place) -> str:
        """A link or a picture with its address in the book. If it has none, only its words."""
        address = unescape(tag["address"])
        if address.startswith(STAND_IN):
            return tag[0]
        if not (linked := linked_path("", address)) or not linked[0]:
            return tag[0]
        is_picture = tag.re is _PICTURE
        is_download = is_built_file(linked[0]) and not is_picture
        path = self._found(address, start) or (linked[0] if is_download else None)
        heading = f"#{quote(linked[1])}" if linked[1] else ""
        link = Link(quote(path) + heading if path else address, is_picture)
        self._links.append((link, start))
        if not path:
            return tag["words"]
        first, last = (at - tag.start() for at in tag.span("address"))
        return f"{tag[0][:first]}/{quote(path)}{heading}{tag[0][last:]}"

    def _found(self, address: str, start: Place) -> str | None:
        """The path in the book that `address` means, if there is one.

        It is tried from the pages' folder, from each collection's folder, from the folder of the
        data file at `start`, and from the project's folder.
        """
        for page in ("", BESTIARY, *self._manuscript.stock_pages):
            if (linked := linked_path(page, address)) and (
                path := meant_path(linked[0], self._known)
            ):
                return path
        for beside in (start.document.name, ""):
            source = (linked_path(beside, address) or ("",))[0]
            in_pages = posixpath.relpath(source or ".", self._manuscript.folder)
            if in_pages in self._known:
                return in_pages
            if source in self._pictures or _is_picture(self._manuscript.root, source):
                return self._pictures.setdefault(source, f"pictures/{source}")
        return None


def _only_links(text: str) -> str:
    """`text` as Markdown in which only its [[links]] do anything."""
    parts = re.split(r"(\[\[.*?\]\])", text)
    return "".join(
        part if at % 2 else escape_markdown(part, "page") for at, part in enumerate(parts)
    )


def _is_picture(root: Path, source: str) -> bool:
    """Whether the project has it, spelt with these very capitals, as a web host would demand."""
    path = root / source
    try:
        is_inside = source.lower().endswith(_PICTURES) and path.resolve().is_relative_to(root)
        return is_inside and path.is_file() and path.name in {p.name for p in path.parent.iterdir()}
    except (OSError, ValueError):
        return False
