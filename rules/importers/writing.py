"""Entries to YAML that a person would want to edit, and that reads back as it was written."""

from __future__ import annotations

import io
import re
import sys
from collections.abc import Iterable, Mapping

import yaml

from ..problems import Document, Mistake
from ..read.schema_files import schema_comment
from ..read.tree import Pairs, Text, read_yaml
from .drafts import Draft
from .records import Tree, Value

_WIDTH = 92
LONGEST_LINE = 76
"""Text that is longer is wrapped."""

_TEXT, _LIST, _MAPPING = (f"tag:yaml.org,2002:{kind}" for kind in ("str", "seq", "map"))
_ODD_SPACE = re.compile(r"[^\S \n]")
_ESCAPES = {"\n": "\\n", "\t": "\\t", '"': '\\"', "\\": "\\\\"}


def entries_file(name: str, section: str, entries: Iterable[tuple[Tree, str]]) -> str:
    """The text of the data file `name`. Each entry comes with its comment, which may be empty."""
    return f"{schema_comment(name)}{section}:\n" + "\n".join(as_yaml(*each) for each in entries)


def as_yaml(entry: Tree, comment: str = "") -> str:
    """One item of a section."""
    return _indented(block_yaml([entry]) + (f"  # {comment}\n" if comment else ""))


def comments_for(entries: list[Draft]) -> list[str]:
    """The fields for programs of each. What is the same for all, such as a layout, is left out."""
    first = entries[0].for_programs if entries[1:] else {}
    own = {k for entry in entries for k, v in entry.for_programs.items() if v != first.get(k)}
    kept = ((f"{k}: {text}" for k, text in e.for_programs.items() if k in own) for e in entries)
    return [" ".join("; ".join(each).split()) for each in kept]


def tables_file(name: str, section: str, tables: Mapping[str, Tree]) -> str:
    written = (_indented(block_yaml({key: table})) for key, table in tables.items())
    return f"{schema_comment(name)}{section}:\n" + "\n".join(written)


def block_yaml(value: Tree | list[Value]) -> str:
    """Whole lines, with no indent."""
    return _serialized(_listed(value) if isinstance(value, list) else _node(value))


def yaml_after_a_key(value: Value, sign: str, margin: int) -> str:
    """What follows a key that stands at `margin`. If `sign` is | or >, text is such a block."""
    node = _node(value)
    if isinstance(value, str) and value and sign in ("|", ">") and not _ODD_SPACE.search(value):
        node = yaml.ScalarNode(_TEXT, value, style="|" if _has_lines(value) else sign)
    width = _WIDTH + 2 - margin  # as `as_yaml` has it, which indents by two after wrapping
    written = _serialized(yaml.MappingNode(_MAPPING, [(_word("k"), node)]), width)
    return written.removeprefix("k:").lstrip(" ").rstrip("\n")


def inline_yaml(value: Value, quote: str = "", *, is_in_brackets: bool = False) -> str:
    """One line, which keeps to the `quote` if it can."""
    node = _inline(value)
    if isinstance(node, yaml.ScalarNode) and quote in ("'", '"'):
        node.style = node.style or quote
    outer = yaml.SequenceNode(_LIST, [node], flow_style=is_in_brackets)
    line = _serialized(outer, width=sys.maxsize).rstrip("\n")
    return line[1:-1] if is_in_brackets else line.removeprefix("- ")


def declaration_yaml(tree: Tree) -> str:
    """Sections that declare things, with each field on one line."""
    return _serialized(_node(tree, is_compact=True), width=2 * _WIDTH)


def _node(value: Value, *, is_compact: bool = False) -> yaml.Node:
    if isinstance(value, str):
        return _word(value) if is_compact else _prose(value)
    if isinstance(value, list):
        words = [item for item in value if isinstance(item, str)]
        if len(words) == len(value):
            return yaml.SequenceNode(_LIST, [_word(word) for word in words], flow_style=True)
        return _listed(value)
    pairs = [
        (
            _word(key),
            _rows(each) if key == "rows" and not is_compact else _node(each, is_compact=is_compact),
        )
        for key, each in value.items()
    ]
    is_a_leaf = not any(isinstance(each, dict) for each in value.values())
    return yaml.MappingNode(_MAPPING, pairs, flow_style=is_compact and is_a_leaf)


def _listed(items: list[Value]) -> yaml.Node:
    return yaml.SequenceNode(_LIST, [_node(item) for item in items])


def _rows(rows: Value) -> yaml.Node:
    """A table's rows, each on one line unless it is long."""

    def row(value: Value) -> yaml.Node:
        return _inline(value) if len(str(value)) <= LONGEST_LINE else _node(value)

    if isinstance(rows, dict):
        return yaml.MappingNode(_MAPPING, [(_word(key), row(each)) for key, each in rows.items()])
    return yaml.SequenceNode(_LIST, [*map(row, rows)]) if isinstance(rows, list) else _node(rows)


def _inline(value: Value) -> yaml.Node:
    if isinstance(value, str):
        return _word(value)
    if isinstance(value, list):
        return yaml.SequenceNode(_LIST, [*map(_inline, value)], flow_style=True)
    pairs = [(_word(key), _inline(each)) for key, each in value.items()]
    return yaml.MappingNode(_MAPPING, pairs, flow_style=True)


def _indented(lines: str) -> str:
    return re.sub(r"(?m)^(?=.)", "  ", lines)


def _word(text: str) -> yaml.Node:
    needs_quotes = text in ("", "<<", "?") or "\n" in text or _ODD_SPACE.search(text)
    return yaml.ScalarNode(_TEXT, text, style='"' if needs_quotes else None)


def _prose(text: str) -> yaml.Node:
    """Paragraphs are wrapped. Lines, such as a list's, are kept just as they stand."""
    lines = text.split("\n")
    if len(lines) == 1 and len(text) <= LONGEST_LINE:
        return _word(text)
    is_long = max(map(len, lines)) > LONGEST_LINE
    node = yaml.ScalarNode(_TEXT, text, style=">" if is_long and not _has_lines(text) else "|")
    # The reader takes a tab or a no-break space for a slip wherever it could be an indent.
    if _ODD_SPACE.search(text) and not _reads_back(node):
        node.style = '"'
    return node


def _has_lines(text: str) -> bool:
    """Whether it is more than plain paragraphs."""
    return bool(re.search(r"(?<!\n)\n(?!\n)|\n\n\n|\n[ \t]| \n", text))


def _reads_back(node: yaml.ScalarNode) -> bool:
    written = _serialized(yaml.MappingNode(_MAPPING, [(_word("key"), node)]))
    try:
        [part] = read_yaml(Document("", written), [])
    except Mistake:
        return False
    read = part.pairs[0][1] if isinstance(part, Pairs) else part
    # Where a paragraph is wrapped depends on its indent, so only fixed lines can be trusted.
    return node.style == "|" and isinstance(read, Text) and read.value == node.value


class _Dumper(yaml.BaseDumper):
    """The base dumper knows no types, so it leaves 3 and No unquoted, as the reader allows."""

    def analyze_scalar(self, scalar: str) -> yaml.emitter.ScalarAnalysis:
        """A block may hold a tab, or the two spaces with which Markdown ends a line."""
        analysis: yaml.emitter.ScalarAnalysis = super().analyze_scalar(scalar)
        analysis.allow_block = bool(scalar)
        return analysis

    def write_double_quoted(self, text: str, split: bool = True) -> None:
        def escape(found: re.Match[str]) -> str:
            return _ESCAPES.get(found[0]) or f"\\u{ord(found[0]):04x}"

        escaped = re.sub(r'["\\]|[^\S ]', escape, text)
        self.write_indicator(f'"{escaped}"', True)


def _serialized(node: yaml.Node, width: int = _WIDTH) -> str:
    stream = io.StringIO()
    yaml.serialize(node, stream, Dumper=_Dumper, allow_unicode=True, width=width)
    return stream.getvalue()
