"""HTML to a tree. Pages may hold HTML as people type it, with tags left open or closed twice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser

_MOST_NESTING = 16  # deeper tags are passed over, and their text is kept
_EMPTY = {"br", "hr", "img", "wbr", "input", "col", "source", "link", "meta", "embed", "area"}
_ENDS = {  # the open tags that each of these closes
    "li": {"li", "p"},
    "dt": {"dt", "dd", "p"},
    "dd": {"dt", "dd", "p"},
    "td": {"td", "th", "p"},
    "th": {"td", "th", "p"},
    "tr": {"tr", "td", "th", "p"},
    "p": {"p"},
}


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element | str] = field(default_factory=list)
    boxes: int = 0  # how many tables and admonitions it is inside

    @property
    def classes(self) -> list[str]:
        return self.get("class").split()

    @property
    def text(self) -> str:
        if self.tag == "br":
            return "\n"
        return "".join(each if isinstance(each, str) else each.text for each in self.children)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def outermost(self, *tags: str) -> Iterator[Element]:
        for child in self.children:
            if isinstance(child, Element):
                yield from [child] if child.tag in tags else child.outermost(*tags)

    def without(self, parts: Iterable[Element]) -> Element:
        """What is left when `parts` are taken out, at any depth."""
        gone = parts if isinstance(parts, set) else set(parts)
        left = (each for each in self.children if each not in gone)
        return replace(self, children=[e if isinstance(e, str) else e.without(gone) for e in left])


def parsed(html: str) -> Element:
    builder = _Builder()
    builder.feed(html)
    builder.close()
    return builder.open[0]


class _Builder(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open = [Element("body")]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        while self.open[-1].tag in _ENDS.get(tag, ()):
            self.open.pop()
        element = Element(tag, {name: value or "" for name, value in attrs})
        element.boxes = sum(e.tag == "table" or "admonition" in e.classes for e in self.open)
        self.open[-1].children.append(element)
        if tag not in _EMPTY and len(self.open) < _MOST_NESTING:
            self.open.append(element)

    def handle_endtag(self, tag: str) -> None:
        for depth in reversed(range(1, len(self.open))):
            if self.open[depth].tag == tag:
                del self.open[depth:]
                return

    def handle_data(self, data: str) -> None:
        self.open[-1].children.append(data)
