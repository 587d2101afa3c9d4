"""Sets, adds and removes values in the text of a YAML file. No comment is ever removed."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from textwrap import indent

from ...problems import Document
from ...read.tree import Items, Pairs
from ..records import Tree, Value
from ..writing import LONGEST_LINE, block_yaml, inline_yaml, yaml_after_a_key
from .edits import Edit, applied
from .spans import Span, Spans, offset

_DEEPER_COMMENTS = r"(?:(?:[ \t]*\n)* {%d,}#.*(?:\n|\Z))*"


class Shared(Exception):
    """The value is used in several places, through an anchor, and a change would reach them all."""


@dataclass
class _Members:
    """What changes in one list or mapping. `added` is by the position before, or -1."""

    removed: dict[int, str] = field(default_factory=dict)
    added: dict[int, list[tuple[str | None, Value, str]]] = field(default_factory=dict)


class Editor:
    """Each change names a node of `read.tree`, and a position among its items or pairs.

    Positions are always those of the unchanged document, so changes may come in any order.

    >>> from ...read.tree import read_yaml
    >>> document = Document("rook.yaml", "hd: '3'  # tough\\ntags: [bird]\\n")
    >>> [rook] = read_yaml(document, [])
    >>> editor = Editor(document)
    >>> editor.set(rook, 0, "4")
    >>> editor.add(rook.pairs[1][1], 0, None, "sly")
    >>> print(editor.text(), end="")
    hd: '4'  # tough
    tags: [bird, sly]
    """

    def __init__(
        self,
        document: Document,
        spans: Spans | None = None,
        write: Callable[[Tree], str] = block_yaml,
    ) -> None:
        """`write` gives the lines of a pair that is added."""
        self._write = write
        self._text, self._spans = document.text, spans or Spans(document)
        self._edits: list[Edit] = []
        self._unguarded: list[Span] = []
        self._members: dict[Span, _Members] = defaultdict(_Members)

    def let_spread(self, node: Items | Pairs, at: int) -> None:
        """Allow changes inside this member, though they reach whatever repeats it."""
        self._unguarded.append(self._spans.of(node).members[at][1])

    def set(self, node: Items | Pairs, at: int, value: Value) -> None:
        """A pair that is only copied in by `<<` gets a line of its own."""
        parent, own = self._find(node, at)
        if own is None:
            assert isinstance(node, Pairs)
            self.add(node, len(node.pairs) - 1, node.pairs[at][0].value, value)
            return
        first, old = parent.members[own]
        keeps_its_anchor = old.kind == "text" and isinstance(value, str) and self._may_spread(old)
        if self._spans.holds_shared(old) and not keeps_its_anchor:
            raise Shared
        is_inline = parent.is_inline or old.is_inline or old.style in ("'", '"')
        is_inline |= self._is_long_line(old) and isinstance(value, str) and "\n" not in value
        if is_inline or parent.kind == "list" or self._has_deeper_comment(first, old):
            self._replace(
                parent, first, old, inline_yaml(value, old.style, is_in_brackets=parent.is_inline)
            )
        else:
            written = yaml_after_a_key(value, old.style, len(self._margin(first)))
            top, newline, rest = written.partition("\n")
            self._replace(parent, first, old, top + newline + indent(rest, self._margin(first)))

    def rename(self, node: Pairs, at: int, key: str) -> None:
        parent, own = self._find(node, at)
        if own is None:
            raise Shared
        old = parent.members[own][0]
        self._edits.append(
            Edit(old.body, old.end, inline_yaml(key, old.style, is_in_brackets=parent.is_inline))
        )

    def add(
        self, node: Items | Pairs, after: int, key: str | None, value: Value, comment: str = ""
    ) -> None:
        """An item, or with a `key` a pair. To put it first, `after` is -1."""
        parent, own = self._find(node, after) if after >= 0 else (self._own(node), -1)
        position = len(parent.members) - 1 if own is None else own
        self._members[parent].added.setdefault(position, []).append((key, value, comment))

    def remove(self, node: Items | Pairs, at: int, comment: str = "") -> None:
        """Its comments stay, but for this `comment`."""
        parent, own = self._find(node, at)
        if own is None or any(map(self._spans.holds_shared, parent.members[own])):
            raise Shared
        self._members[parent].removed[own] = comment

    def edits(self) -> list[Edit]:
        """In order. Of two additions at one spot, that to the inner value comes first."""
        edits = list(self._edits)
        for parent in sorted(self._members, key=lambda span: -len(list(_outwards(span)))):
            change = self._inline_edits if parent.is_inline else self._block_edits
            edits += change(parent, self._members[parent])
        return sorted(edits, key=lambda edit: edit[:2])

    def text(self) -> str:
        return applied(self._text, self.edits())

    def _own(self, node: Items | Pairs) -> Span:
        if self._spans.is_shared(span := self._spans.of(node)) and not self._may_spread(span):
            raise Shared
        return span

    def _may_spread(self, span: Span) -> bool:
        return any(each in self._unguarded for each in _outwards(span))

    def _find(self, node: Items | Pairs, at: int) -> tuple[Span, int | None]:
        """Its span, and the position there. `read.tree` has put the pairs from `<<` last."""
        span = self._own(node)
        if isinstance(node, Items):
            return span, at
        starts = [key.start for key in span.children[::2]]
        start = offset(node.pairs[at][0].place)
        return span, starts.index(start) if start in starts else None

    def _replace(self, parent: Span, first: Span, old: Span, new: str) -> None:
        start, end, text = old.body, old.end, self._text
        is_on_its_line = "\n" not in text[first.end : old.body] and old.body < old.end
        if parent.kind == "mapping" and (new.startswith("\n") or not is_on_its_line):
            colon = re.compile(r"\s*:").match(text, first.end)
            start = colon.end() if colon else first.end
            new = ("" if colon else ":") + ("" if new.startswith("\n") else " ") + new
        self._keep_comments(start, end, first)
        if (
            "\n" in new
        ):  # the rest of the old line, such as a comment, must follow the first new one
            line_end = text.find("\n", end) if text.find("\n", end) >= 0 else len(text)
            new, end = new.replace("\n", text[end:line_end] + "\n", 1), line_end
        self._edits.append(Edit(start, max(start, end), new))

    def _keep_comments(self, start: int, end: int, beside: Span) -> None:
        if comments := self._spans.comments(start, end):
            self._edits.append(self._above(beside, comments))

    def _above(self, span: Span, comments: list[str]) -> Edit:
        """Unindented, since a block of text above would take in a deeper one."""
        outer = next((e for e in _outwards(span) if not (e.parent and e.parent.is_inline)), span)
        line = self._line_start(outer.start)
        margin = re.match(" *", self._text[line : outer.start])
        return Edit(line, line, "".join(f"{margin[0] if margin else ''}{e}\n" for e in comments))

    def _block_edits(self, parent: Span, changes: _Members) -> Iterator[Edit]:
        text, members = self._text, parent.members
        starts = [self._opening(parent, first) for first, _ in members]
        margin = " " * (starts[0] - self._line_start(starts[0]))
        deeper = re.compile(_DEEPER_COMMENTS % (len(margin) + 1))

        def end_of(at: int) -> int:
            end = self._line_end(members[at][1].end)
            return found.end() if (found := deeper.match(text, end)) else end

        is_spaced = (
            "\n\n" in text[end_of(0) - 1 : starts[1]] if members[1:] else _is_entries(parent)
        )
        gap = "\n" if is_spaced else ""
        follows_a_hyphen = bool(text[self._line_start(starts[0]) : starts[0]].strip())
        for after, additions in sorted(changes.added.items()):
            new = [indent(self._block(*each), margin) for each in additions]
            if after < 0 and not follows_a_hyphen:
                line = self._line_start(starts[0])
                yield Edit(line, line, "".join(each + gap for each in new))
            else:
                end = end_of(max(after, 0))
                newline = "" if text[end - 1] == "\n" else "\n"
                yield Edit(end, end, newline + "".join(gap + each for each in new))
        for at, unwanted in changes.removed.items():
            start, end = self._line_start(starts[at]), end_of(at)
            comments = [e for e in self._spans.comments(starts[at], end) if e != f"# {unwanted}"]
            kept = "".join(f"{margin}{each}\n" for each in comments)
            if at == 0 and follows_a_hyphen:
                yield Edit(starts[0], end, f"\n{kept}")
            else:
                has_gap = is_spaced and at > 0 and not kept and text.endswith("\n\n", 0, start)
                yield Edit(start - has_gap, end, kept)

    def _block(self, key: str | None, value: Value, comment: str) -> str:
        written = block_yaml([value]) if key is None else self._write({key: value})
        return written + (f"  # {comment}\n" if comment else "")

    def _inline_edits(self, parent: Span, changes: _Members) -> Iterator[Edit]:
        members = parent.members
        kept = [at for at in range(len(members)) if at not in changes.removed]
        added: dict[int, list[str]] = defaultdict(list)
        for after, additions in sorted(changes.added.items()):
            added[max((at for at in kept if at <= after), default=-1)] += [
                inline_yaml(value, is_in_brackets=True)
                if key is None
                else inline_yaml({key: value})[1:-1]
                for key, value, _ in additions
            ]
        inside = self._text.index("[" if parent.kind == "list" else "{", parent.body) + 1
        cuts = [
            (members[at][0].start, members[at + 1][0].start)
            if at < kept[-1]
            else (members[at - 1][1].end, members[at][1].end)
            for at in changes.removed
            if kept
        ]
        for start, end in cuts if kept else [(inside, parent.end - 1)]:
            if comments := self._spans.comments(start, end):
                yield self._above(parent, comments)
            yield Edit(start, end, "")
        for after, new in added.items():
            if after < 0:
                yield Edit(inside, inside, ", ".join(new) + (", " if kept else ""))
            else:
                end = members[after][1].end
                yield Edit(end, end, "".join(f", {each}" for each in new))

    def _opening(self, parent: Span, first: Span) -> int:
        """Where a pair begins, or the hyphen of an item."""
        if parent.kind == "mapping":
            return first.start
        end = first.start
        while True:  # comments may stand between a hyphen and its item
            line = self._line_start(end)
            if found := re.match(r"[-\s]*-", self._text[line:end]):
                return line + found.end() - 1
            end = line - 1

    def _is_long_line(self, value: Span) -> bool:
        """Its author chose not to wrap it."""
        typed = self._text[value.body : value.end]
        return value.kind == "text" and len(typed) > LONGEST_LINE and "\n" not in typed

    def _has_deeper_comment(self, first: Span, value: Span) -> bool:
        """A new block of text would take in such a comment."""
        pattern = re.compile(_DEEPER_COMMENTS % (len(self._margin(first)) + 1))
        found = pattern.match(self._text, self._line_end(value.end))
        return bool(found and found[0])

    def _margin(self, span: Span) -> str:
        return " " * (span.start - self._line_start(span.start))

    def _line_start(self, at: int) -> int:
        return self._text.rfind("\n", 0, at) + 1

    def _line_end(self, at: int) -> int:
        """Just after the line's break."""
        return self._text.find("\n", at) + 1 or len(self._text)


def _outwards(span: Span | None) -> Iterator[Span]:
    while span:
        yield span
        span = span.parent


def _is_entries(span: Span) -> bool:
    """Whether it is a section of a data file, where a blank line parts the entries."""
    last = span.children[-1]
    return len(list(_outwards(span))) == 2 and last.kind != "text" and not last.is_inline
