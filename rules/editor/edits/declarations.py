"""Adds a field or a collection to the YAML that declares them."""

from __future__ import annotations

from collections.abc import Sequence

from ...importers.editing.editor import Editor
from ...importers.editing.edits import Edit, past_any_fence
from ...importers.records import Tree
from ...importers.writing import block_yaml, declaration_yaml
from ...problems import Document
from ...read.files import unfenced
from ...read.schema_files import schema_comment
from .sections import Member, appended, sections_of


def found_along(document: Document, path: Sequence[str]) -> list[Member]:
    """The pairs that the file has of `path`, such as ["collections", "spells", "fields"].

    If it has a key twice, the one that leads further counts, or else the later one.
    """

    def along(members: list[Member], keys: Sequence[str]) -> list[Member]:
        matches = (each for each in reversed(members) if keys and each.name == keys[0])
        return max(([e, *along(e.members(), keys[1:])] for e in matches), key=len, default=[])

    return along(sections_of(document), path)


def with_declaration(document: Document, path: Sequence[str], new: Tree) -> list[Edit]:
    """Add the one pair in `new` at the end of `path`, with any keys of that which are missing.

    >>> from ...importers.editing.edits import applied
    >>> file = Document("data/spells.yaml", "collections:\\n  spells:\\n    cards: true\\n")
    >>> path = ["collections", "spells", "fields"]
    >>> edits = with_declaration(file, path, {"tier": {"default": "1"}})
    >>> print(applied(file.text, edits), end="")
    collections:
      spells:
        cards: true
        fields:
          tier: {default: 1}
    """
    is_a_collection = list(path) == ["collections"]
    write = block_yaml if is_a_collection else declaration_yaml  # which gives a field one line
    found = found_along(document, path)
    for key in reversed(path[len(found) :]):
        new = {key: new}
    if not document.text:
        return [Edit(0, 0, schema_comment(document.name) + write(new))]
    if not found:
        return [appended(document.text, write(new))]
    editor = Editor(unfenced(document), write=write)
    if members := found[-1].members():
        editor.add(members[-1].mapping, members[-1].at, *next(iter(new.items())))
    else:
        editor.set(found[-1].mapping, found[-1].at, new)
    return past_any_fence(document, editor.edits())
