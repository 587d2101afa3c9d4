"""Changes a few words inside the texts of YAML files, and leaves the rest of each as it is."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from ....importers.editing.edits import Edit, applied
from ....importers.editing.spans import Span, Spans, offset
from ....importers.writing import inline_yaml
from ....problems import Document, Place
from ....read.tree import Items, Pairs, Text, YamlNode, read_yaml
from ....syntax.tree import Excerpt

# What stands in a file for one character that is not a space, in each style of text.
_LETTERS = {
    '"': re.compile(r"\\[\snrtNLP_]|(\\(?:x..|u.{4}|U.{8}|.)|\S)"),
    "'": re.compile(r"(''|\S)"),
}
_LETTER = re.compile(r"(\S)")


class DataFiles:
    """Each file is parsed when it is first asked about."""

    def __init__(self) -> None:
        self._files: dict[str, TextsOfFile] = {}

    def of(self, document: Document) -> TextsOfFile:
        return self._files.setdefault(document.name, TextsOfFile(document))

    def node_at(self, place: Place) -> YamlNode | None:
        """The innermost, since a mapping starts where its first key does."""
        return self.of(place.document).nodes.get(offset(place), [None])[-1]

    def texts_of_row(self, place: Place) -> Iterator[Text]:
        for node in self.of(place.document).nodes.get(offset(place), ()):
            if isinstance(node, Pairs):
                yield from (each for _, each in node.pairs if isinstance(each, Text))
            elif isinstance(node, Text):
                yield node


class TextsOfFile:
    def __init__(self, document: Document) -> None:
        self.document = document

    @cached_property
    def nodes(self) -> dict[int, list[YamlNode]]:
        """Those that start at each offset, from the outermost."""
        found: dict[int, list[YamlNode]] = defaultdict(list)
        pending, seen = read_yaml(self.document, []), set()
        while pending:
            if id(node := pending.pop()) not in seen:
                seen.add(id(node))
                found[offset(node.place)].append(node)
                if isinstance(node, Pairs):
                    pending += (each for pair in node.pairs for each in pair)
                elif isinstance(node, Items):
                    pending += node.items
        return dict(found)

    @cached_property
    def texts(self) -> list[Text]:
        """In the order of the file."""
        nodes = (node for start in sorted(self.nodes) for node in self.nodes[start])
        return [node for node in nodes if isinstance(node, Text) and node.value]

    def edits(self, changes: Iterable[tuple[Excerpt, str]]) -> list[Edit]:
        by_text: dict[int, set[Edit]] = defaultdict(set)
        for at, new in changes:
            # A row such as {tools} is a mapping to YAML, and its text is the key just inside.
            index = bisect_left(self.texts, offset(at.source_place), key=lambda e: offset(e.place))
            value = self.texts[index].value
            shift = value.find(at.source) if at.source in value else -at.source.find(value)
            by_text[index].add(Edit(at.start + shift, at.end + shift, new))
        spans = self._spans_of_texts()
        return [
            edit
            for index, inside in sorted(by_text.items())
            for edit in self._edits(self.texts[index], spans, sorted(inside))
        ]

    def _spans_of_texts(self) -> dict[int, Span]:
        spans = Spans(self.document)
        nodes = (node for each in self.nodes.values() for node in each)
        inside = (
            e for node in nodes if not isinstance(node, Text) for e in spans.of(node).children
        )
        return {span.start: span for span in inside if span.kind == "text" and span.end > span.body}

    def _edits(self, text: Text, spans: dict[int, Span], inside: list[Edit]) -> list[Edit]:
        """`inside` counts in the text's value, and the result in the file."""
        span, file = spans[offset(text.place)], self.document.text
        start = file.index("\n", span.body) if span.style in ("|", ">") else span.body
        found = _LETTERS.get(span.style, _LETTER).finditer(
            file, start + text.is_quoted, span.end - text.is_quoted
        )
        # Spaces differ between the file and the value, so the two are matched by their letters.
        in_file = [each.span() for each in found if each[1]]
        in_value = [each.start() for each in _LETTER.finditer(text.value)]
        if span.style == '"' and len(in_file) != len(in_value):  # as "\xA0" is a space
            return [Edit(span.body, span.end, inline_yaml(applied(text.value, inside), '"'))]
        places = dict(zip(in_value, in_file, strict=False))
        edits = []
        for first, end, new in inside:
            kept = [places[at] for at in range(first, end) if at in places]
            edits.append(
                Edit(kept[0][0], kept[-1][1], _escaped(new.replace("\n", " "), span.style))
            )
        if span.style or _may_stay_plain(span, applied(text.value, inside), inside):
            return edits
        moved = [Edit(e.start - span.body, e.end - span.body, e.text) for e in edits]
        whole = applied(file[span.body : span.end], moved)
        quote = "'" if '"' in whole or "\\" in whole else '"'
        return [Edit(span.body, span.end, quote + _escaped(whole, quote) + quote)]


def _may_stay_plain(span: Span, value: str, inside: list[Edit]) -> bool:
    line, is_in_brackets = " ".join(value.split()), bool(span.parent and span.parent.is_inline)
    has_only_words = all(re.fullmatch(r"[\w ]+", each.text) for each in inside)
    return has_only_words or inline_yaml(line, is_in_brackets=is_in_brackets) == line


def _escaped(text: str, style: str) -> str:
    if style == '"':
        return re.sub(r'["\\]', r"\\\g<0>", text)
    return text.replace("'", "''") if style == "'" else text
