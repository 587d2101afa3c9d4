"""HTML as a tree of elements. Lexbor parses it as a browser does, mistakes included."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

BLOCK_NUMBER = "data-srdgen-block"  # the attribute of a block's placeholder

_MOST_NESTING = 60  # to stay within Python's limit on recursion


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list[Element | str] = field(default_factory=list)

    @property
    def classes(self) -> list[str]:
        return self.get("class").split()

    @property
    def text(self) -> str:
        if self.tag == "br":
            return "\n"
        return "".join(each if isinstance(each, str) else each.text for each in self.children)

    @property
    def elements(self) -> list[Element]:
        """Its children, without the text between them."""
        return [child for child in self.children if isinstance(child, Element)]

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def outermost(self, *tags: str) -> Iterator[Element]:
        """The elements inside it that have one of `tags`, but not those inside each other."""
        for child in self.elements:
            yield from [child] if child.tag in tags else child.outermost(*tags)

    def without(self, parts: Iterable[Element]) -> Element:
        """What is left when `parts` are taken out, at any depth."""
        gone = parts if isinstance(parts, set) else set(parts)
        left = (each for each in self.children if each not in gone)
        return replace(self, children=[e if isinstance(e, str) else e.without(gone) for e in left])


def parse_html(html: str) -> Element:
    body = LexborHTMLParser(f"<!doctype html><body>{html}").body
    return _element(body, depth=0) if body else Element("body")


def _element(node: LexborNode, depth: int) -> Element:
    attributes = {name: value or "" for name, value in node.attributes.items()}
    element = Element(node.tag or "", attributes)
    if depth < _MOST_NESTING:
        for child in node.iter(include_text=True):
            if child.is_text_node:
                element.children.append(child.text())
            elif child.is_element_node:
                element.children.append(_element(child, depth + 1))
    elif depth == _MOST_NESTING:  # only its words, pictures and blocks are kept
        element.children.append(node.text(separator=" "))
        kept = node.css(f"img, [{BLOCK_NUMBER}]")
        element.children += [_element(each, depth + 1) for each in kept if each != node]
    return element
