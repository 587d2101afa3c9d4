"""Where each value of a YAML file starts and ends. Unlike `read.tree`, this sees each alias."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Literal

import yaml

from ...problems import Document, Place
from ...read.tree import Items, Pairs, yaml_events

_ANCHOR_OR_TAG = re.compile(r"(?:[&!][^\s,\[\]{}]*[ \t]*)*")
_COMMENT = re.compile(r"#.*")


@dataclass(eq=False)
class Span:
    """`text[start:end]`, of which `text[body:end]` follows any anchor.

    A mapping's `children` are its keys and values in turn. `style` is a text's quote or block sign.
    """

    kind: Literal["text", "alias", "list", "mapping"]
    start: int
    body: int
    end: int
    parent: Span | None
    anchor: str | None = None
    style: str = ""
    is_inline: bool = False
    children: list[Span] = field(default_factory=list)

    @property
    def members(self) -> list[tuple[Span, Span]]:
        """The first and last span of each item or pair."""
        if self.kind == "mapping":
            return list(zip(self.children[::2], self.children[1::2], strict=True))
        return [(item, item) for item in self.children]


class Spans:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._containers: dict[tuple[int, str], Span] = {}
        self._texts: list[Span] = []
        self._aliased: set[str | None] = set()
        parent: Span | None = None
        for event in yaml_events(document):
            if isinstance(event, yaml.CollectionEndEvent) and parent:
                is_block = parent.children and not parent.is_inline
                parent.end = parent.children[-1].end if is_block else self._offset(event.end_mark)
                parent = parent.parent
            elif isinstance(event, yaml.NodeEvent):
                span = self._span(event, parent)
                if parent:
                    parent.children.append(span)
                if isinstance(event, yaml.CollectionStartEvent):
                    parent = self._containers[span.start, span.kind] = span

    def of(self, node: Items | Pairs) -> Span:
        return self._containers[
            offset(node.place), "list" if isinstance(node, Items) else "mapping"
        ]

    def member(self, node: Items | Pairs, at: int) -> Span | None:
        """An item, or the value of a pair. One that `<<` copies in has none here."""
        members = self.of(node).members
        if isinstance(node, Items):
            return members[at][1]
        start = offset(node.pairs[at][0].place)
        return next((value for key, value in members if key.start == start), None)

    def is_shared(self, span: Span | None) -> bool:
        """Whether an alias repeats it, by itself or as part of something larger."""
        return span is not None and (self._is_repeated(span) or self.is_shared(span.parent))

    def holds_shared(self, span: Span) -> bool:
        return self._is_repeated(span) or any(map(self.holds_shared, span.children))

    def comments(self, start: int, end: int) -> list[str]:
        """Those in `text[start:end]`. A "#" inside a value is none."""
        text, between = self._document.text, []
        for at in range(bisect_left(self._texts, start, key=lambda e: e.body), len(self._texts)):
            if (span := self._texts[at]).body >= end:
                break
            heading = text[span.body : span.end].partition("\n")[0]
            between += [text[start : span.body], heading if span.style in ("|", ">") else ""]
            start = span.end
        return [found for each in (*between, text[start:end]) for found in _COMMENT.findall(each)]

    def _is_repeated(self, span: Span) -> bool:
        return span.kind != "alias" and span.anchor in self._aliased

    def _span(self, event: yaml.NodeEvent, parent: Span | None) -> Span:
        text = self._document.text
        start, end = self._offset(event.start_mark), self._offset(event.end_mark)
        if isinstance(event, yaml.AliasEvent):
            self._aliased.add(event.anchor)
            return Span("alias", start, start, end, parent, event.anchor)
        signs = _ANCHOR_OR_TAG.match(text, start, max(start, end))
        body = signs.end() if signs else start
        if isinstance(event, yaml.ScalarEvent):
            end = body + len(text[body:end].rstrip())  # a block takes in the blank lines after it
            self._texts.append(
                Span("text", start, body, end, parent, event.anchor, event.style or "")
            )
            return self._texts[-1]
        is_inline = isinstance(event, yaml.CollectionStartEvent) and bool(event.flow_style)
        if isinstance(event, yaml.SequenceStartEvent):
            return Span("list", start, body, end, parent, event.anchor, is_inline=is_inline)
        return Span("mapping", start, body, end, parent, event.anchor, is_inline=is_inline)

    def _offset(self, mark: object) -> int:
        starts, line = self._document.line_starts, getattr(mark, "line", 0)
        column: int = getattr(mark, "column", 0)
        return starts[line] + column if line < len(starts) else len(self._document.text)


def offset(place: Place) -> int:
    return place.line_start + place.column - 1
