"""HTML to the content that the theme's prose.typ draws. No element ever loses its words."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from .data import Data
from .extensions import Simplifier
from .html_lists import marked_items
from .html_tables import html_table
from .html_tree import BLOCK_NUMBER, Element, parse_html
from .nodes import (
    PAGE_BREAK,
    WEB_ONLY,
    Content,
    in_paragraphs,
    is_block,
    is_web_only,
    kind_of,
    trimmed,
    without_web_sections,
    words_of,
    wrapped,
)
from .text import printable_line, printable_text

_STYLES: dict[str, Data] = {
    **{tag: {"kind": "emphasis"} for tag in ("em", "i", "cite", "var", "dfn")},
    **{tag: {"kind": "strong"} for tag in ("strong", "b")},
    **{tag: {"kind": "struck"} for tag in ("del", "s", "strike")},
    **{tag: {"kind": "underlined"} for tag in ("u", "ins")},
    "mark": {"kind": "underlined", "look": "highlighted"},
    "sub": {"kind": "below"},
    "sup": {"kind": "above"},
    "small": {"kind": "small"},
}
_CONTAINERS = {
    *("p", "div", "section", "article", "aside", "header", "footer", "main", "nav", "center"),
    *("figure", "address", "li", "dd", "dt", "caption", "tr", "td", "th", "summary", "hgroup"),
    *("form", "fieldset", "legend", "option", "figcaption", "blockquote", "text"),
}
# Typst refuses content that is more than 64 of its own elements deep. This is how many we draw
# around each of these. Past _MOST_DEPTH, which leaves room for the page and for a creature with
# its tables, an element prints as plain text.
_DEPTHS = {
    **dict.fromkeys(_STYLES, 1),
    **dict.fromkeys(("blockquote", "ul", "ol", "dl", "figcaption"), 2),
    "a": 3,
    "admonition": 6,
    "table": 13,
}
_MOST_DEPTH = 28
_BREAK_STYLE = re.compile(r"break-(?:after|before) *: *(?:always|page)")
_SPACES = re.compile(r"[ \t\n\r\f]+")


class Surroundings(Protocol):
    """The book around a text, which its anchors, links, pictures and blocks refer to."""

    def anchor(self, id: str) -> str | None: ...
    def link(self, address: str, body: list[Content]) -> list[Content]: ...
    def picture(self, address: str) -> str | None: ...
    def block(self, number: str, depth: int) -> Data: ...
    def can_print(self, characters: str) -> bool: ...


def prose(html: str, surroundings: Surroundings, depth: int = 0) -> list[Data]:
    """The blocks of `html`, to be drawn at `depth`. WEB_ONLY marks what was left out."""
    body = Simplifier(surroundings.can_print).simplified(parse_html(html))
    return without_web_sections(_Converter(surroundings, depth).document(body))


def _breaks_page(element: Element) -> bool:
    """Whether it is ours, or the empty <div> that people write for a browser's printing."""
    is_asked = "srd-page-break" in element.classes or _BREAK_STYLE.search(element.get("style"))
    return bool(is_asked) and not element.elements and not element.text.strip()


class _Converter:
    def __init__(self, surroundings: Surroundings, depth: int) -> None:
        self._surroundings, self._depth = surroundings, depth
        self._open: list[str] = []  # the roles of the elements that are drawn around this one
        self._footnotes: dict[str, Element] = {}
        self._cited: set[Element] = set()

    def document(self, body: Element) -> list[Data]:
        """A footnote goes at the foot of the page that cites it, or if none does, at the end."""
        lists = [each for each in body.outermost("div") if "footnote" in each.classes]
        notes = [note for each in lists for note in each.outermost("li")]
        self._footnotes = {note.get("id"): note for note in notes}
        blocks = self._blocks(body.without(lists) if lists else body)
        with self._inside_a("footnote"):
            uncited = [self._blocks(note) for note in notes if note not in self._cited]
        if uncited:
            blocks += [{"kind": "rule"}, {"kind": "list", "start": None, "items": uncited}]
        return blocks

    def _blocks(self, element: Element) -> list[Data]:
        return in_paragraphs(self._children(element))

    def _children(self, element: Element) -> list[Content]:
        return [content for child in element.children for content in self._convert(child)]

    @contextmanager
    def _inside_a(self, role: str) -> Iterator[None]:
        self._open.append(role)
        self._depth += _DEPTHS.get(role, 0)
        yield
        self._depth -= _DEPTHS.get(self._open.pop(), 0)

    def _convert(self, element: Element | str) -> Sequence[Content]:
        if isinstance(element, str):
            return [printable_text(_SPACES.sub(" ", element))]
        if BLOCK_NUMBER in element.attributes:
            block = self._surroundings.block(element.get(BLOCK_NUMBER), self._depth)
            return [block, *self._blocks(element)]
        if element.tag == "sup" and element.get("id").startswith("fnref"):
            return self._footnote(element)
        id = element.get("id") or (element.get("name") if element.tag == "a" else "")
        anchor = self._surroundings.anchor(id) if id else None
        if re.fullmatch("h[1-6]", element.tag) and "heading" not in self._open:
            return self._heading(element, anchor)
        start = [{"kind": "anchor", "id": anchor}] if anchor else []
        role = "admonition" if "admonition" in element.classes else element.tag
        if role not in _DEPTHS or self._depth + _DEPTHS[role] > _MOST_DEPTH:
            return [*start, *self._plain(element)]
        with self._inside_a(role):
            return [*start, *self._drawn_around(role, element)]

    def _plain(self, element: Element) -> Sequence[Content]:
        match element.tag:
            case "div" if _breaks_page(element):
                return [PAGE_BREAK]
            case "p" if "admonition-title" in element.classes:
                return self._blocks(Element("p", {}, [Element("b", {}, element.children)]))
            case tag if tag in _CONTAINERS:
                return self._blocks(element)
            case "br":
                return [{"kind": "break"}]
            case "hr":
                return [{"kind": "rule"}]
            case "img":
                return self._image(element)
            case "code" | "samp" | "tt":
                return [
                    {"kind": "code", "text": printable_line(element.text)},
                    *self._held(element),
                ]
            case "kbd":
                return [{"kind": "code", "text": printable_line(element.text), "look": "key"}]
            case "pre":
                text = printable_text(element.text.strip("\n").expandtabs(4))
                return [{"kind": "listing", "text": text}, *self._held(element)]
        return self._children(element)

    def _held(self, code: Element) -> list[Content]:
        """Any pictures and blocks inside code, which is otherwise printed as bare text."""
        parts = code.outermost("img", "div")
        held = (part for part in parts if part.tag == "img" or BLOCK_NUMBER in part.attributes)
        return [content for part in held for content in self._convert(part)]

    def _drawn_around(self, role: str, element: Element) -> Sequence[Content]:
        match role:
            case "admonition":
                return [self._admonition(element)]
            case "table":
                return self._table(element)
            case "figcaption":
                return [{"kind": "caption", "body": self._blocks(element)}]
            case "blockquote":
                return [{"kind": "quote", "body": self._blocks(element)}]
            case "ul" | "ol":
                return self._list(element)
            case "dl":
                parts = list(element.outermost("dt", "dd"))
                items = [{"term": each.tag == "dt", "body": self._blocks(each)} for each in parts]
                return [*self._blocks(element.without(parts)), {"kind": "terms", "items": items}]
            case "a":
                return self._link(element)
        return wrapped(self._children(element), lambda body: [_STYLES[role] | {"body": body}])

    def _heading(self, element: Element, anchor: str | None) -> Sequence[Content]:
        """The contents repeat a heading, so any anchors, notes and blocks in it go after it."""
        with self._inside_a("heading"):
            inside = self._children(element)
        after = [
            each for each in inside if kind_of(each) in ("anchor", "footnote") or is_block(each)
        ]
        body = trimmed([each for each in inside if each not in after])
        if not (title := printable_line(words_of(body))):
            return in_paragraphs(inside)
        level = int(element.tag[1])
        heading = {"kind": "heading", "level": level, "body": body, "title": title, "id": anchor}
        return [heading, *after]

    def _link(self, element: Element) -> list[Content]:
        address = element.get("href")
        linked = wrapped(
            self._children(element), lambda body: self._surroundings.link(address, body)
        )
        if "md-button" in element.classes:
            return wrapped(linked, lambda body: [{"kind": "pointer", "body": body}])
        return linked

    def _admonition(self, element: Element) -> Data:
        titles = [each for each in element.elements if "admonition-title" in each.classes][:1]
        title = self._children(titles[0]) if titles else []
        body = without_web_sections(self._blocks(element.without(titles)))
        return WEB_ONLY if is_web_only(body) else {"kind": "aside", "title": title, "body": body}

    def _list(self, element: Element) -> list[Data]:
        parts = list(element.outermost("li"))
        if not parts:
            return self._blocks(element)
        marks, items = marked_items(element, parts)
        listed = {"kind": "list", "items": list(map(self._blocks, items)), **marks}
        return [listed, *self._blocks(element.without(parts))]

    def _image(self, element: Element) -> list[Data]:
        alt = printable_line(element.get("alt"))
        if not (name := self._surroundings.picture(element.get("src"))):
            return [{"kind": "emphasis", "body": [f"[{alt}]"]}] if alt else []
        typed = re.fullmatch(r"([1-9][0-9]{0,4})(%|px|)", element.get("width"))
        size = {"percent" if typed[2] == "%" else "pixels": int(typed[1])} if typed else {}
        if "wide" in element.classes:
            size = {"percent": 100, "is-wide": True}
        picture = {"kind": "picture", "name": name, "alt": alt, **size}
        return [picture | {"look": "icon"} if "icon" in element.classes else picture]

    def _footnote(self, mark: Element) -> list[Content]:
        id = next((link.get("href")[1:] for link in mark.outermost("a")), "")
        if not (note := self._footnotes.get(id)):
            return [{"kind": "above", "body": [printable_line(mark.text)]}]
        if "footnote" in self._open:  # paper has no notes on notes, so this one goes at the end
            return []
        self._cited.add(note)
        with self._inside_a("footnote"):
            return [{"kind": "footnote", "body": self._blocks(note)}]

    def _table(self, element: Element) -> list[Data]:
        """Its caption comes first, and any other text that is in no cell."""
        rows = [list(row.outermost("th", "td")) for row in element.outermost("tr")]
        rest = self._blocks(element.without(cell for row in rows for cell in row))
        return rest + html_table(rows, lambda cell: trimmed(self._children(cell)))
