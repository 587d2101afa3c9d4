"""What Markdown extensions write for a browser, rewritten as the plain HTML that prose.py prints.

On the site, a style sheet or a script gives these elements their meaning. An element that is not
known here is left as it is, so its words are still printed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from html import escape
from urllib.parse import quote

from .html_tree import BLOCK_NUMBER, Element

_UNSEEN_TAGS = {"script", "style", "template", "title", "desc", "metadata", "datalist", "noscript"}
_SITE_CONTROLS = {"headerlink", "footnote-backref", "linenos"}
_EMOJI = {"twemoji", "emojione", "gemoji"}
_MATHS_MARKS = re.compile(r"\A\s*\\[(\[]|\\[)\]]\s*\Z")
_ICON_PIXELS = "14"


class Simplifier:
    """Rewrites one page or one text. `can_print` says whether the fonts have some characters."""

    def __init__(self, can_print: Callable[[str], bool]) -> None:
        self._can_print = can_print
        self._abbreviations: set[str] = set()

    def simplified(self, element: Element) -> Element:
        children: list[Element | str] = []
        for child in element.children:
            if isinstance(child, str):
                children.append(child)
            elif not _is_unseen(child):
                children.append(self._rewritten(self.simplified(child)))
        return replace(element, children=children)

    def _rewritten(self, element: Element) -> Element | str:
        classes = set(element.classes)
        match element.tag:
            case "div" if "toc" in classes:  # like a block that is only for the web
                return Element("div", {BLOCK_NUMBER: ""})
            case "div" if "tabbed-set" in classes:
                return _tabs(element)
            case "details":
                return _details(element)
            case "table" if "highlighttable" in classes:
                return Element("div", children=list(element.outermost("th", "td")))
            case "span" if "filename" in classes:
                return Element("p", children=[Element("strong", children=element.children)])
            case "span" | "div" if "arithmatex" in classes:
                formula = _MATHS_MARKS.sub("", element.text)
                return Element("code" if element.tag == "span" else "pre", children=[formula])
            case "span" if {"critic", "comment"} <= classes:
                return Element("em", children=[" [", *element.children, "]"])
            case "span" if "twemoji" in classes and any(element.outermost("svg")):
                return _icon(next(element.outermost("svg")))
            case "img" if classes & _EMOJI:
                return self._emoji(element)
            case "abbr":
                return self._abbreviation(element)
            case "a" if "toclink" in classes:
                return Element("span", children=element.children)
            case "input" if element.get("type") == "checkbox":
                return Element("input", children=["☑" if "checked" in element.attributes else "☐"])
        return element

    def _emoji(self, image: Element) -> str:
        """The site fetches its picture from the web. Paper has the character, or else its name."""
        character, name = image.get("alt"), image.get("title").strip(":").replace("_", " ")
        return character if self._can_print(character) else f"[{name or '?'}]"

    def _abbreviation(self, element: Element) -> Element:
        """The site spells it out under the pointer. Paper does so where it is first used."""
        meaning = element.get("title")
        if not meaning or element.text in self._abbreviations:
            return element
        self._abbreviations.add(element.text)
        return replace(
            element, children=[*element.children, Element("abbr", {}, [f" ({meaning})"])]
        )


def _is_unseen(element: Element) -> bool:
    return (
        (element.tag in _UNSEEN_TAGS)
        or "hidden" in element.attributes
        or not _SITE_CONTROLS.isdisjoint(element.classes)
        or element.get("src").endswith(("#only-dark", "#gh-dark-mode-only"))
    )


def _tabs(tabs: Element) -> Element:
    """A list of terms: each tab's content under its label. PyMdown writes tabs in two styles."""
    labels, panels = [], []
    for part in tabs.elements:
        if part.tag == "label":
            labels.append(part)
        elif "tabbed-labels" in part.classes:
            labels += part.elements
        elif "tabbed-content" in part.classes:
            panels += part.elements if "tabbed-alternate" in tabs.classes else [part]
    if len(labels) != len(panels):
        return tabs

    def terms() -> Iterator[Element]:
        for label, panel in zip(labels, panels, strict=True):
            yield Element("dt", children=[label])
            yield Element("dd", children=[panel])

    return Element("dl", children=[*terms(), tabs.without(labels + panels)])


def _details(details: Element) -> Element:
    """An admonition, since paper cannot fold anything away."""
    summaries = [each for each in details.elements if each.tag == "summary"][:1]
    titles = [Element("p", {"class": "admonition-title"}, each.children) for each in summaries]
    attributes = details.attributes | {"class": "admonition"}
    return Element("div", attributes, [*titles, *details.without(summaries).children])


def _icon(svg: Element) -> Element:
    svg = replace(svg, attributes=svg.attributes | {"xmlns": "http://www.w3.org/2000/svg"})
    address = f"data:image/svg+xml,{quote(_xml(svg))}"
    return Element("img", {"src": address, "width": _ICON_PIXELS, "class": "icon"})


def _xml(element: Element | str) -> str:
    if isinstance(element, str):
        return escape(element)
    attributes = "".join(f' {name}="{escape(text)}"' for name, text in element.attributes.items())
    return f"<{element.tag}{attributes}>{''.join(map(_xml, element.children))}</{element.tag}>"
