"""HTML to the nodes that the theme's prose.typ draws: text, or a dict with a "kind"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any
from urllib.parse import quote

from ...book.model import Json
from .markup import Element, parsed
from .materials import line, plain
from .tables import bare_table

Node = Any  # str | Json

_STYLES = {
    **dict.fromkeys(("em", "i", "cite", "var", "dfn"), "emphasis"),
    **dict.fromkeys(("strong", "b", "summary"), "strong"),
    **dict.fromkeys(("del", "s", "strike"), "struck"),
    **dict.fromkeys(("u", "ins", "mark"), "underlined"),
    "sub": "below", "sup": "above", "small": "small",
}
_CONTAINERS = {
    *("p", "div", "section", "article", "aside", "header", "footer", "main", "nav", "center"),
    *("figure", "figcaption", "details", "address", "li", "dd", "dt", "caption"),
}
_FOR_SCREENS = {"script", "style", "template", "svg", "button", "select", "textarea", "title"}
_BLOCKS = {
    *("paragraph", "heading", "list", "terms", "quote", "listing", "rule", "aside", "group"),
    *("figure", "table", "creature", "claims", "bestiary", "ruling", "pointers"),
}
_SPACES = re.compile(r"[ \t\n]+")
_WEB = re.compile(r"(?:https?://|mailto:)\S.{0,2000}", re.IGNORECASE)
_MOST_SPANNED = 100


class Prose:
    """Text from a data file. A page is more: it has anchors, links, pictures and blocks."""

    def __init__(self, html: str) -> None:
        self._body = parsed(html)
        self._footnotes = {
            item.get("id"): item
            for division in self._body.outermost("div")
            if "footnote" in division.classes
            for item in division.outermost("li")
        }
        self._footnotes_open: set[str] = set()

    def nodes(self) -> list[Node]:
        return without_empty_sections(self.blocks(self._body))

    def anchor(self, id: str) -> str | None:
        return None

    def link(self, address: str, body: list[Node]) -> list[Node]:
        if not _WEB.fullmatch(address):
            return body
        return [{"kind": "link", "address": quote(address, "%/:?#[]@!$&'()*+,;="), "body": body}]

    def picture(self, address: str) -> str | None:
        return None

    def block(self, number: str) -> list[Node]:
        return []

    def blocks(self, element: Element) -> list[Node]:
        """The element's children, with loose text gathered into paragraphs."""
        found: list[Node] = []
        for is_block, run in groupby(self._inside(element), _is_block):
            found += run if is_block else _paragraph(list(run))
        return found

    def _inside(self, element: Element) -> list[Node]:
        return [node for child in element.children for node in self._nodes(child)]

    def _nodes(self, element: Element | str) -> list[Node]:
        if isinstance(element, str):
            return [plain(_SPACES.sub(" ", element))]
        is_unprinted = {"footnote", "footnote-backref", "toc"} & set(element.classes)
        if element.tag in _FOR_SCREENS or is_unprinted or "hidden" in element.attributes:
            return []
        if "data-srdgen-block" in element.attributes:
            return self.block(element.get("data-srdgen-block"))
        if element.tag == "sup" and element.get("id").startswith("fnref"):
            return self._footnote(element)
        id = element.get("id") or (element.get("name") if element.tag == "a" else "")
        anchor = self.anchor(id) if id else None
        if re.fullmatch("h[1-6]", element.tag):
            body = _trimmed(self._inside(element))
            level, title = int(element.tag[1]), line(element.text)
            return [{"kind": "heading", "level": level, "body": body, "title": title, "id": anchor}]
        start = [{"kind": "anchor", "id": anchor}] if anchor else []
        return start + self._element(element)

    def _element(self, element: Element) -> list[Node]:
        match element.tag:
            case "div" if "admonition" in element.classes:
                return [self._aside(element)]
            case tag if tag in _CONTAINERS:
                return self.blocks(element)
            case tag if tag in _STYLES:
                return _wrapped(
                    self._inside(element), lambda b: [{"kind": _STYLES[tag], "body": b}]
                )
            case "a":
                nodes = _wrapped(self._inside(element), lambda b: self.link(element.get("href"), b))
                is_button = "md-button" in element.classes
                return [{"kind": "pointer", "body": nodes}] if is_button else nodes
            case "br":
                return [{"kind": "break"}]
            case "hr":
                return [{"kind": "rule"}]
            case "code" | "kbd" | "samp" | "tt":
                return [{"kind": "code", "text": line(element.text)}]
            case "pre":
                return [{"kind": "listing", "text": plain(element.text.strip("\n").expandtabs(4))}]
            case "blockquote":
                return [{"kind": "quote", "body": self.blocks(element)}]
            case "ul" | "ol":
                return self._list(element)
            case "dl":
                parts = element.outermost("dt", "dd")
                items = [{"term": each.tag == "dt", "body": self.blocks(each)} for each in parts]
                return [{"kind": "terms", "items": items}]
            case "img":
                return self._image(element)
            case "table":
                return self._table(element)
        return self._inside(element)

    def _aside(self, element: Element) -> Json:
        titles = [each for each in element.outermost("p") if "admonition-title" in each.classes][:1]
        rest = Element("div", children=[each for each in element.children if each not in titles])
        title = self._inside(titles[0]) if titles else []
        return {"kind": "aside", "title": title, "body": self.blocks(rest)}

    def _list(self, element: Element) -> list[Node]:
        if not (items := [self.blocks(item) for item in element.outermost("li")]):
            return self.blocks(element)
        start = int(typed) if re.fullmatch("[0-9]{1,9}", typed := element.get("start")) else 1
        return [{"kind": "list", "start": start if element.tag == "ol" else None, "items": items}]

    def _image(self, element: Element) -> list[Node]:
        alt = line(element.get("alt"))
        if not (name := self.picture(element.get("src"))):
            return [{"kind": "emphasis", "body": [f"[{alt}]"]}] if alt else []
        typed = re.fullmatch(r"([1-9][0-9]{0,4})(%|px|)", element.get("width"))
        size = {"percent" if typed[2] == "%" else "pixels": int(typed[1])} if typed else {}
        return [{"kind": "picture", "name": name, "alt": alt, **size}]

    def _footnote(self, mark: Element) -> list[Node]:
        id = next((link.get("href")[1:] for link in mark.outermost("a")), "")
        if id not in self._footnotes or self._footnotes_open:  # paper has no notes on notes
            return []
        self._footnotes_open.add(id)
        body = self.blocks(self._footnotes[id])
        self._footnotes_open.clear()
        return [{"kind": "footnote", "body": body}]

    def _table(self, element: Element) -> list[Node]:
        caption = [node for each in element.outermost("caption") for node in self.blocks(each)]
        rows = _squared([list(row.outermost("th", "td")) for row in element.outermost("tr")])
        if not rows:
            return self.blocks(element)
        if not any(cell.tag == "th" for cell in rows[0]):
            rows.insert(0, [Element("th")] * len(rows[0]))
        cells = [[_trimmed(self._inside(cell)) for cell in row] for row in rows]
        texts = [[_measured_text(cell) for cell in row] for row in rows]
        aligns = (
            re.search("left|center|right|$", c.get("style") + c.get("align")) for c in rows[0]
        )
        return [*caption, bare_table(cells, texts, [found[0] if found else "" for found in aligns])]


def without_empty_sections(nodes: Sequence[Node]) -> list[Node]:
    """Leave out each heading that has nothing under it, as when that was only for the web."""
    kept: list[Node] = []
    for node in reversed(nodes):
        ends_at = kept[-1].get("level", 7) if kept else 0
        if node["kind"] != "heading" or ends_at > node["level"] or node["level"] == 1:
            kept.append(node)
    return kept[::-1]


def _is_block(node: Node) -> bool:
    return not isinstance(node, str) and node["kind"] in _BLOCKS


def _wrapped(nodes: list[Node], wrap: Callable[[list[Node]], list[Node]]) -> list[Node]:
    """Only text can be styled or linked. Any blocks in it stand by themselves."""
    runs = groupby(nodes, _is_block)
    return [node for is_block, run in runs for node in (run if is_block else wrap(list(run)))]


def _trimmed(nodes: list[Node]) -> list[Node]:
    for at, node in enumerate(nodes):
        if isinstance(node, str):
            starts_line = at == 0 or nodes[at - 1] == {"kind": "break"}
            node = node.lstrip(" ") if starts_line else node
            nodes[at] = node.rstrip(" ") if at == len(nodes) - 1 else node
    return list(filter(None, nodes))


def _paragraph(nodes: list[Node]) -> Iterator[Json]:
    body = _trimmed(nodes)
    solid = [node for node in body if not isinstance(node, str) or node.strip()]
    kinds = {"text" if isinstance(node, str) else node["kind"] for node in solid}
    if kinds == {"picture"}:
        yield {"kind": "figure", "pictures": solid}
    elif kinds == {"pointer"}:
        yield {"kind": "pointers", "body": solid}
    elif kinds:
        yield {"kind": "group" if kinds == {"anchor"} else "paragraph", "body": body}


def _squared(rows: list[list[Element]]) -> list[list[Element]]:
    """Rows of equal length. A cell that spans several is followed by empty ones."""
    placed: list[dict[int, Element]] = [{} for _ in rows]
    for y, row in enumerate(rows):
        x = 0
        for cell in row:
            while x in placed[y]:
                x += 1
            for below in placed[y : y + _span(cell, "rowspan")]:
                below.update(dict.fromkeys(range(x, x + _span(cell, "colspan")), Element("td")))
            placed[y][x] = cell
    length = max((max(row) + 1 for row in placed if row), default=0)
    return [[row.get(x, Element("td")) for x in range(length)] for row in placed if row]


def _span(cell: Element, attribute: str) -> int:
    typed = re.fullmatch("[1-9][0-9]{0,8}", cell.get(attribute))
    return min(int(typed[0]), _MOST_SPANNED) if typed else 1


def _measured_text(cell: Element) -> str:
    """Code, pictures and page numbers take more room than their bare words."""
    text = line(cell.text)
    if any(cell.outermost("code", "kbd", "strong", "b")) and not text.isdigit():
        text = re.sub(r"[^ \u200b]+", lambda word: word[0] + "n" * (len(word[0]) // 3), text)
    return text + " picture" * any(cell.outermost("img")) + " (p.000)" * any(cell.outermost("a"))
