"""`[[Name]]`, `[[Page#Heading|words]]` and `![[picture.png]]`, as ordinary links.

Where a table or a term is shown is known only once the pages are filled in, and they are filled
with text from the data. So a link in the data first gets a stand-in address. `locate` then learns
where everything is, and `finished` puts the true addresses in.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from hashlib import blake2b
from html import escape
from urllib.parse import quote

from ..ask.results import Table
from ..escaping import escape_markdown
from ..model.manuscript import Manuscript, is_page
from ..problems import Place, Problem
from ..syntax.wikilinks import WikiLink, links_in, without_links
from .blocks import StatBlock
from .layout import Fact
from .lines import unconverted
from .link_places import LinkPlaces
from .link_targets import file_targets
from .model import Link
from .rewriting import Part, Rewriter
from .targets import Found, Target, Targets

STAND_IN = "/srdgen-link-"  # and then a number
_STAND_IN_LINK = re.compile(rf'<a href="{STAND_IN}(\d+)">(.*?)</a>', re.DOTALL)
_REST_OF_A_LINK = re.compile(r"[^\[\]\n]*\]\(")


class WikiLinks:
    def __init__(
        self, manuscript: Manuscript, slugify: Callable[[str], str], problems: list[Problem]
    ) -> None:
        self._slugify, self._problems = slugify, problems
        self._targets = Targets(file_targets(manuscript.files), "")
        self._places = LinkPlaces(manuscript.parts.values())
        self._numbers: dict[WikiLink, int] = {}
        self._uses: dict[tuple[WikiLink, Place], None] = {}
        self._found: dict[str, tuple[WikiLink, Found]] = {}  # by its number
        self._rewriter = Rewriter(self._with_true_addresses, _fields_with_stand_ins)
        self.from_data: list[tuple[Link, Place]] = []  # those that lead to pages, to be checked

    def in_data(self, markdown: str, start: Place) -> str:
        """`markdown` with a stand-in address for each link. It is written at or after `start`."""

        def stand_in(link: WikiLink, _: bool) -> str:
            if link.is_picture and (file := self._targets.find(link.name).target):
                return _picture(link, quote(file.path), may_have_width=False)
            self._uses[link, start] = None
            if link not in self._numbers:
                self._numbers[link] = _number_of(link)
            return f"[{link.words or 'link'}]({STAND_IN}{self._numbers[link]})"

        return _replaced(markdown, stand_in)

    def locate(self, targets: Targets) -> None:
        """Learn where everything is, and warn of the links in the data that fail."""
        self._targets = targets
        found = {link: self._find(link, None) for link in self._numbers}
        self._found = {str(self._numbers[link]): (link, found[link]) for link in found}
        for link, start in self._uses:
            self._warn(link, found[link], start)
            if (target := found[link].shown) and target.kind == "file":
                self.from_data.append((Link(self._address(link, target), False), start))

    def finished(self, part: Part) -> Part:
        """Any part of the book, with the true addresses in its text from the data."""
        return self._rewriter(part) if self._found else part

    def on_page(self, markdown: str, page: str, start: Place) -> str:
        """`markdown` with ordinary links, as seen from the path `page`. Call `locate` first."""

        def ordinary(link: WikiLink, is_in_html: bool) -> str:
            found = self._find(link, page)
            self._warn(link, found, start)
            words = (link.words or escape_markdown(found.words, "page")) + link.ending
            if not (target := found.shown):
                return link.typed if link.may_be_a_roll and not found.target else words
            address = self._address(link, target, posixpath.dirname(page))
            if link.is_picture and not is_page(target.path):
                return _picture(link, address, may_have_width=True)
            if is_in_html:
                return f'<a href="/{self._address(link, target)}">{words}</a>'
            return f"[{words}]({address})"

        return _replaced(markdown, ordinary)

    def _find(self, link: WikiLink, page: str | None) -> Found:
        if link.name:
            found = self._targets.find(link.name, page and posixpath.dirname(page))
            if not found.target and link.heading:  # the "#" may be part of a name: "Clone #2"
                whole = self._targets.find(f"{link.name} #{link.heading}")
                return whole if whole.target else found
            return found
        return Found(Target("file", "", "", page) if page else None, link.heading)

    def _address(self, link: WikiLink, target: Target, folder: str = "") -> str:
        has_heading = link.heading and target.kind == "file"
        anchor = self._slugify(link.heading) if has_heading else target.anchor
        path = posixpath.relpath(target.path, folder) if folder else target.path
        return f"{quote(path)}#{quote(anchor)}" if anchor else quote(path)

    def _with_true_addresses(self, html: str) -> str:
        def true_link(stand_in: re.Match[str]) -> str:
            if stand_in[1] not in self._found:  # not our stand-in: the writer typed it
                return stand_in[2]
            link, found = self._found[stand_in[1]]
            words = (stand_in[2] if link.words else escape(found.words, False)) + link.ending
            if target := found.shown:
                return f'<a href="/{self._address(link, target)}">{words}</a>'
            return escape(link.typed, False) if link.may_be_a_roll and not found.target else words

        return _STAND_IN_LINK.sub(true_link, html) if STAND_IN in html else html

    def _warn(self, link: WikiLink, found: Found, start: Place) -> None:
        if found.target is None:
            fault = "" if link.may_be_a_roll else self._targets.missing(link.name or link.heading)
        elif found.target.absence and link.words and link.name.startswith("tables/"):
            fault = ""  # a row that calls a table is printed so, whether or not a page shows it
        else:
            fault = found.fault
        if fault:
            places = self._places.of(link, start)
            self._problems += (Problem(fault, place, "warning") for place in places)


def _number_of(link: WikiLink) -> int:
    """A hash, and not a count, so that text converted in one build serves in the next."""
    return int.from_bytes(blake2b(ascii(link).encode(), digest_size=8).digest())


def _fields_with_stand_ins(part: object) -> tuple[str, ...] | None:
    """The fields of `part` that could hold a stand-in, or None to search them all.

    Most of a large book is numbers, which would be slow to search.
    """
    match part:
        case StatBlock(description_html=description, layout=layout):
            has_any = STAND_IN in "".join([description, *layout.all_html])
            return (
                ("tables", "description_html", "notes_html", "layout") if has_any else ("tables",)
            )
        case Table(cells=cells):
            has_any = any(STAND_IN in cell.html for row in cells for cell in row)
            return ("roller", "rows_html", "note_html", *(["cells"] if has_any else []))
        case Fact():
            return ("html",)
    return None


def _replaced(markdown: str, replacement: Callable[[WikiLink, bool], str]) -> str:
    """`markdown` with `replacement(link, is_in_html)` in place of each link.

    Code is left as it is, and a link inside another link is only its words.
    """
    if "[[" not in markdown:
        return markdown
    kinds = unconverted(markdown.split("\n")) if "    " in markdown or "<" in markdown else {}
    parts, done, line = [], 0, 0
    for link, start in links_in(markdown):
        end = start + len(link.typed)
        line += markdown.count("\n", done, start)
        if kinds.get(line) == "code":
            new = link.typed
        elif not link.is_picture and _REST_OF_A_LINK.match(markdown, end):
            new = without_links(link.typed)
        else:
            new = replacement(link, line in kinds)
        parts += [markdown[done:start], new]
        done, line = end, line + link.typed.count("\n")
    return "".join([*parts, markdown[done:]])


def _picture(link: WikiLink, address: str, *, may_have_width: bool) -> str:
    if size := re.fullmatch(r"(\d+)(?:x\d+)?", link.words):
        width = f'{{: width="{size[1]}" }}' if may_have_width else ""
        return f"![]({address}){width}{link.ending}"
    return f"![{link.words}]({address}){link.ending}"
