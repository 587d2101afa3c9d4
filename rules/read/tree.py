"""A YAML file as a tree of text, lists and mappings, each with its place."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from typing import TypeGuard

import yaml

from ..cache.memo import Memo
from ..problems import Document, Mistake, Place, Problem
from .limits import DataSize
from .yaml_syntax import advise_quotes, diagnose

MAX_DEPTH = 50
MAX_ENTRIES = 400_000
_MAX_MENDS = 30
_MAX_REREAD = 3_000_000  # characters that may be parsed again after mending lines
_CHARACTERS_PER_VALUE = 100  # a long text that an alias repeats counts as several values

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_ANCHOR = re.compile(r"&[\w-]")
_OTHER_BREAKS = re.compile(r"[\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACE = re.compile(r"[\xa0\u2000-\u200a\u202f\u3000]")
# One line in three parts: its indent and hyphens, its key, and the colon and spaces after that. The
# first and last take in the rest of the line if it opens with [ or {.
_LAYOUT = re.compile(r"^((?:[^\S\n]|-)*(?:[\[{].*)?)(?:([^:\n]*)(:[^\S\n]+(?:[\[{].*)?))?", re.M)
TOO_DEEP = f"This is nested past the limit of {MAX_DEPTH} deep. Remove some brackets or indents."


@dataclass(slots=True)
class Text:
    """A single value, as typed. Numbers, true and false are text too.

    `comment` is what follows on the line from a `#`, which may not have been meant as a comment.
    """

    place: Place
    value: str
    is_quoted: bool = False
    comment: str = ""


@dataclass(slots=True)
class Items:
    place: Place
    items: list[YamlNode]
    is_inline: bool = False


@dataclass(slots=True)
class Pairs:
    """A mapping, in which a key may still come twice."""

    place: Place
    pairs: list[tuple[Text, YamlNode]]
    is_inline: bool = False


YamlNode = Text | Items | Pairs

_TREES = Memo[tuple[list[YamlNode], list[Problem]]]("YAML trees")


def is_empty(node: YamlNode) -> bool:
    return isinstance(node, Text) and not node.value


def is_list_of_text(node: YamlNode | None) -> TypeGuard[Items]:
    return isinstance(node, Items) and all(isinstance(item, Text) for item in node.items)


def read_yaml(
    document: Document, problems: list[Problem], size: DataSize | None = None
) -> list[YamlNode]:
    """The parts of `document` between `---` lines.

    A slip that can be read past is added to `problems`, and any other is raised. What aliases
    repeat is counted in `size`, which all the files of a project share.
    """
    if _ANCHOR.search(document.text):
        return _parts(document, problems, size or DataSize())
    start = len(problems)
    parts, slips = _TREES.get(
        (document.name, document.text),
        lambda: (_parts(document, problems, DataSize()), problems[start:]),
    )
    problems[start:] = slips
    return parts


def _parts(document: Document, problems: list[Problem], size: DataSize) -> list[YamlNode]:
    parts = _compose(document, problems)
    builder = _Builder(document, problems, size)
    return [builder.build(part, 0) for part in parts]


def yaml_events(document: Document) -> list[yaml.Event]:
    """The parser's events, for a document that `read_yaml` has read without an error."""
    return list(yaml.parse(_plain_text(document), _Loader))


def _plain_text(document: Document) -> str:
    """The text with plain spaces in its layout. Every value stays at its line and column."""
    if found := _UNPRINTABLE.search(document.text):
        message = (
            f"There is an invisible control character (U+{ord(found[0]):04X}) here. Delete it."
        )
        raise Mistake(message, document.place(*found.span()))
    if document.text.count("\n") + document.text.count(",") > MAX_ENTRIES:
        message = f"This file is over the limit of {MAX_ENTRIES:,} lines and commas. Split it."
        raise Mistake(message, Document(document.name).place())
    text = _OTHER_BREAKS.sub(" ", document.text)
    if _ODD_SPACE.search(text):  # in prose a no-break space is meant, but not in the layout
        text = _LAYOUT.sub(_with_plain_spaces, text)
    if "\t" in text:
        text = re.sub(r"(?m)^ *\t[ \t]*(?=#|$)", "", text)  # but a block's "# Heading" stays
    return text


def _compose(document: Document, problems: list[Problem]) -> list[yaml.Node]:
    """PyYAML's nodes for each part. A line whose meaning is clear is reported, mended and read."""
    text = _plain_text(document)
    mended_lines: set[int] = set()
    most_mends = min(_MAX_MENDS, _MAX_REREAD // (len(text) + 1))
    while True:
        try:
            return list(yaml.compose_all(text, _Loader))
        except RecursionError:
            raise Mistake(TOO_DEEP, document.place()) from None
        except yaml.MarkedYAMLError as error:
            if "nesting depth" in str(error.problem) and (mark := error.problem_mark):
                raise Mistake(TOO_DEEP, Place(document, mark.line + 1, mark.column + 1)) from None
            lines = text.split("\n")
            problem, mended = diagnose(error, document, lines)
        line = problem.place.line if problem.place else 1
        if line in mended_lines:  # the mend did not help, so the first problem there stands
            problem = problems.pop()
        if mended is None or line in mended_lines or len(mended_lines) == most_mends:
            raise Mistake(problem.message, problem.place)
        # Go on with the line mended, so that one run finds the file's other problems too.
        problems.append(problem)
        mended_lines.add(line)
        text = "\n".join([*lines[: line - 1], mended, *lines[line:]])


def _with_plain_spaces(layout: re.Match[str]) -> str:
    indent, key, after_key = layout.groups("")
    return _ODD_SPACE.sub(" ", indent) + key + _ODD_SPACE.sub(" ", after_key)


class _Builder:
    """Turns PyYAML's nodes into ours."""

    def __init__(self, document: Document, problems: list[Problem], size: DataSize) -> None:
        self.document = document
        self.problems = problems
        self.size = size
        self.values = 0  # built so far, counting each repeat
        self.anchored: dict[int, tuple[YamlNode, int]] = {}  # a node, and the values in it

    @cached_property
    def aliases(self) -> set[str]:
        return set(re.findall(r"\*([\w-]+)", self.document.text))

    def build(self, raw: yaml.Node, depth: int) -> YamlNode:
        start, end = raw.start_mark, raw.end_mark
        lines = self.document.lines
        number = min(start.line, len(lines) - 1)  # the end of a file counts as one more line
        line = lines[number]
        length = (end.column if end.line == start.line else len(line)) - start.column
        place = Place(self.document, number + 1, start.column + 1, length or 1)
        if id(raw) in self.anchored:
            return self.repeat(*self.anchored[id(raw)])
        if depth > MAX_DEPTH:
            raise Mistake(TOO_DEEP, place)
        values_before = self.values
        self.values += 1
        sign = line[start.column : start.column + 1]
        node: YamlNode
        if isinstance(raw, yaml.ScalarNode):
            self.values += len(raw.value) // _CHARACTERS_PER_VALUE
            node = Text(place, raw.value.strip(), raw.style in ('"', "'"))
            if not raw.style and end.line < len(lines) and "#" in lines[end.line]:
                rest = lines[end.line][end.column :].strip()
                node.comment = rest if rest.startswith("#") else ""
            if sign in ("!", "&") and not raw.style:
                self.check_sign(node, line[start.column : start.column + length])
        elif isinstance(raw, yaml.SequenceNode):
            items = [self.build(item, depth + 1) for item in raw.value]
            node = Items(place, items, bool(raw.flow_style))
        else:
            node = Pairs(place, self.pairs(raw, depth + 1), bool(getattr(raw, "flow_style", None)))
        if sign in ("!", "&"):
            self.anchored[id(raw)] = (node, self.values - values_before)
        return node

    def repeat(self, node: YamlNode, values: int) -> YamlNode:
        """The node that an alias stands for. Its `values` count against the project's limit."""
        self.values += values
        self.size.add_repeated(values, node.place)
        return node

    def check_sign(self, node: Text, typed: str) -> None:
        """YAML takes a first word that starts with "!" or "&" for its own, and drops it."""
        word = (typed.split() or [""])[0]
        is_anchor = word.startswith("&")
        if word.startswith("!!") or (is_anchor and word[1:] in self.aliases):
            return
        message = f'YAML drops "{word}" from the start of this. {advise_quotes(typed)}'
        self.problems.append(Problem(message, node.place, "warning" if is_anchor else "error"))

    def pairs(self, raw: yaml.Node, depth: int) -> list[tuple[Text, YamlNode]]:
        """A mapping's own pairs, and then those that `<<` copies in and it does not override."""
        pairs: list[tuple[Text, YamlNode]] = []
        bases: list[YamlNode] = []
        for raw_key, raw_value in raw.value:
            key, value = self.build(raw_key, depth), self.build(raw_value, depth)
            if not isinstance(key, Text):
                message = "YAML gives a meaning to these brackets. Put the whole text in quotes."
                raise Mistake(message, key.place)
            if key.value == "<<" and not key.is_quoted:
                bases += value.items if isinstance(value, Items) else [value]
            else:
                pairs.append((key, value))
        for base in bases:
            if not isinstance(base, Pairs):
                raise Mistake('"<<" copies the fields of an anchor: "<<: *goblin".', base.place)
            own = {key.value.casefold() for key, _ in pairs}
            pairs += [pair for pair in base.pairs if pair[0].value.casefold() not in own]
        return pairs
