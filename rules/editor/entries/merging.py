"""The least change to the YAML that gives a field its new value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from ...importers.editing.editor import Editor
from ...importers.records import Tree, Value
from ...model.fields import ITEM_NAME, Field
from ...read.list_items import ItemReader
from ...read.tree import Items, Pairs
from .fields import NOTES
from .values import form_value, is_named, named_item, new_reader, yaml_item, yaml_value
from .written import is_inside, member_of, size_of

Changes = Mapping[str, "Value | None"]


class Merger:
    """Unless `by_item`, a list that has changed is written afresh, which suits any shape."""

    def __init__(self, editor: Editor, *, by_item: bool) -> None:
        self._editor, self._by_item = editor, by_item

    def fields(
        self, node: Pairs, fields: Mapping[str, Field], positions: Mapping[str, int], new: Changes
    ) -> None:
        """`positions` has where each field is in `node`. A new one goes in the fields' order."""
        own = {key: at for key, at in positions.items() if is_inside(node.pairs[at][0], node)}
        before = own.get(ITEM_NAME, -1)
        for key, field in fields.items():
            value = new.get(key)
            if value is not None and key in positions:
                self._value(node, positions[key], field, value)
            elif value is not None:
                self._editor.add(node, before, key, yaml_value(field, value))
            elif key in new and key in own:
                self._editor.remove(node, own[key])
            before = own.get(key, before)

    def _value(self, parent: Pairs, at: int, field: Field, new: Value) -> None:
        key, node = parent.pairs[at]
        is_own = is_inside(key, parent) and is_inside(node, key)
        if self._by_item and is_own and new and isinstance(new, list):
            old = form_value(field, node)
            is_list = isinstance(node, Items) and field is not NOTES
            have_names = all(isinstance(each, dict) and ITEM_NAME in each for each in new)
            if is_list or (have_names and is_named(field, node)):
                assert isinstance(node, Items | Pairs)
                if isinstance(old, list) and 0 < len(old) == size_of(node):
                    self._members(node, field, old, new)
                    return
        self._editor.set(parent, at, yaml_value(field, new, node))

    def _members(
        self, node: Items | Pairs, field: Field, old: list[Value], new: list[Value]
    ) -> None:
        editor = self._editor
        for at, was, now in _differences(old, new):
            like = member_of(node, max(at, 0))
            if now is None:
                editor.remove(node, at)
            elif not isinstance(now, dict):
                editor.add(node, at, None, now) if was is None else editor.set(node, at, now)
            elif isinstance(was, dict):
                self._item(node, at, field, was, now)
            elif isinstance(node, Pairs):
                editor.add(node, at, str(now.get(ITEM_NAME, "")), named_item(field, now))
            else:
                editor.add(node, at, None, yaml_item(field, now, like))

    def _item(self, parent: Items | Pairs, at: int, field: Field, old: Tree, new: Tree) -> None:
        node = member_of(parent, at)
        if isinstance(parent, Pairs):
            self._named_item(parent, at, field, old, new)
        elif not isinstance(node, Pairs) or not is_inside(node, parent):
            self._editor.set(parent, at, yaml_item(field, new, node))
        elif not is_named(field, node):
            self._keyed_item(node, field, old, new)
        elif ITEM_NAME in new:
            self._named_item(node, 0, field, old, new)
        else:
            self._editor.set(parent, at, yaml_item(field, new, None))

    def _named_item(self, parent: Pairs, at: int, field: Field, old: Tree, new: Tree) -> None:
        """One that is written `Claw: d6`, or `Claw: {damage: d6}`."""
        key, node = parent.pairs[at]
        if old.get(ITEM_NAME) != new.get(ITEM_NAME):
            self._editor.rename(parent, at, str(new.get(ITEM_NAME, "")))
        old_rest, rest = ({k: v for k, v in each.items() if k != ITEM_NAME} for each in (old, new))
        if isinstance(node, Pairs) and is_inside(node, key) and rest and old_rest:
            self._keyed_item(node, field, old_rest, rest)
        elif rest != old_rest:
            self._editor.set(parent, at, named_item(field, new))

    def _keyed_item(self, node: Pairs, field: Field, old: Tree, new: Tree) -> None:
        reader = ItemReader(new_reader(), field, "")
        positions = {reader.key(key) or "": at for at, (key, _) in enumerate(node.pairs)}
        changes = {key: new.get(key) for key in field.fields if new.get(key) != old.get(key)}
        self.fields(node, field.fields, positions, changes)


def _differences(
    old: Sequence[Value], new: Sequence[Value]
) -> Iterator[tuple[int, Value | None, Value | None]]:
    """A position in `old`, what was there and what is now. What is added goes after its position.

    >>> list(_differences(["a", "b", "c"], ["A", "x", "b"]))
    [(0, 'a', 'A'), (0, None, 'x'), (2, 'c', None)]
    """
    was_text, now_text = ([_text_of(each) for each in side] for side in (old, new))
    matcher = SequenceMatcher(None, was_text, now_text, autojunk=False)
    for kind, start, end, new_start, new_end in matcher.get_opcodes():
        if kind != "equal":
            pairs = zip_longest(old[start:end], new[new_start:new_end])
            for at, (was, now) in enumerate(pairs, start):
                yield min(at, end - 1), was, now


def _text_of(value: Value) -> str:
    return repr(sorted(value.items()) if isinstance(value, dict) else value)
