"""Sources that are trees, such as JSON and YAML: where in one the entries are."""

from __future__ import annotations

from collections.abc import Iterator

from ...model.collection import CREATURES
from ...model.names import folded
from ...problems import Document, Mistake, Problem
from ...read.collections import usual_singular
from ...read.tree import Items, Pairs, Text, YamlNode, is_empty, read_yaml
from ..records import Record, Tree, Value, put
from ..shapes.for_programs import FOR_PROGRAMS
from ..vocabulary import plain
from .context import Context

_BESTIARIES = ("creatures", "monsters", "bestiary", "monster")
_WRAPPERS = ("results", "data", "items")


def read_foreign_yaml(document: Document, context: Context) -> list[YamlNode]:
    """The parts of `document`. Another program's tags, such as `!ref`, are read past."""
    problems: list[Problem] = []
    try:
        return read_yaml(document, problems)
    finally:
        for problem in problems:
            if problem.place and (tag := _tag_at(problem)):
                message = (
                    f'YAML reads "{tag}" as a tag for a program, so only what follows is kept.'
                )
                context.report.warn(message, problem.place, "tag")
            else:
                context.reader.problems.append(problem)


def _tag_at(problem: Problem) -> str | None:
    assert problem.place
    line = problem.place.document.lines[problem.place.line - 1]
    word = (line[problem.place.column - 1 :].split() or [""])[0]
    return word if word.startswith("!") and f'"{word}"' in problem.message else None


def records_of(node: YamlNode, context: Context) -> Iterator[Record]:
    """The entries in a list, in a mapping by name, or under a key such as `monsters`."""
    if isinstance(node, Text):
        if node.value:
            message = f"This is no list of {context.collection}, nor a mapping by name."
            raise Mistake(message, node.place)
    elif isinstance(node, Items):
        for item in node.items:
            if isinstance(item, Items):
                yield from records_of(item, context)
            elif isinstance(item, Pairs) and len(item.pairs) == 1 and _is_by_name(item):
                yield _record(*item.pairs[0], context)
            elif not is_empty(item):
                yield _record(item if isinstance(item, Text) else None, item, context)
    elif lists := _lists_of_entries(node, context):
        for key, value in node.pairs:
            if any(value is each for each in lists):
                yield from records_of(value, context)
            elif key.value.startswith(("_", "$")):
                context.report.leave_out(key.value, FOR_PROGRAMS)
            else:
                message = f'"{key.value}" is not a list of {context.collection}, so it is left out.'
                context.report.warn(message, key.place, "not a list")
    elif _is_by_name(node):
        for key, value in node.pairs:
            yield _record(key, value, context)
    elif node.pairs:
        yield _record(None, node, context)


def _lists_of_entries(node: Pairs, context: Context) -> list[YamlNode]:
    name = context.collection
    usual = _BESTIARIES if name == CREATURES.name else (plain(name), plain(usual_singular(name)))
    branches = [(plain(key.value), value) for key, value in node.pairs if _holds_entries(value)]
    if found := [value for key, value in branches if key in usual]:
        return found
    if any(context.is_name(key.value) and isinstance(value, Text) for key, value in node.pairs):
        return []
    return [
        value
        for key, value in branches
        if key in _WRAPPERS
        or (isinstance(value, Items) and any(isinstance(item, Pairs) for item in value.items))
    ]


def _holds_entries(node: YamlNode) -> bool:
    """A mapping with plain values is one entry's fields, even under the key "Monster"."""
    if isinstance(node, Pairs):
        return all(is_empty(value) or not isinstance(value, Text) for _, value in node.pairs)
    return isinstance(node, Items)


def _is_by_name(node: Pairs) -> bool:
    values = [value for _, value in node.pairs if not is_empty(value)]
    return bool(values) and all(isinstance(value, Pairs) for value in values)


def _record(key: Text | None, node: YamlNode, context: Context) -> Record:
    """`key` is what the entry stands under, which is its name unless it has its own."""
    record = Record((key or node).place)
    if isinstance(node, Pairs):
        record.values = tree_of(node, context)
    own = context.name_in(record.values)
    if key and own is None:
        record.values["name"] = key.value
    elif key and own and folded(own) != folded(key.value):
        record.add("key", key.value)
    return record


def tree_of(node: YamlNode, context: Context) -> Tree:
    tree: Tree = {}
    for key, value in context.reader.pairs(node, "an entry"):
        put(tree, key.value, _value(value, context))
    return tree


def _value(node: YamlNode, context: Context) -> Value:
    if isinstance(node, Items):
        return [_value(item, context) for item in node.items]
    if isinstance(node, Pairs):
        return tree_of(node, context)
    is_null = not node.is_quoted and node.value in ("null", "~")
    return "" if is_null else context.reader.text(node, "this field")
