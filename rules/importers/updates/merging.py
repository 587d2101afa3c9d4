"""The three-way merge of one entry or table: as imported, as the user has it, and in the source."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...model.names import folded
from ...problems import Place
from ...read.tree import Items, Pairs, YamlNode, is_empty
from ..records import Tree, Value
from .typed import value_of


@dataclass(frozen=True)
class Difference:
    """A value that the source has changed, and that differs from the user's. None means absent.

    It is at the position `at` in `parent`. If it is not there, it belongs after `at`, under `key`.
    """

    path: tuple[str, ...]
    mine: Value | None
    source: Value | None
    is_conflict: bool
    parent: Items | Pairs
    at: int
    key: str | None
    is_there: bool

    @property
    def place(self) -> Place:
        if not self.is_there:
            return self.parent.place
        if isinstance(self.parent, Pairs):
            return self.parent.pairs[self.at][0].place
        return self.parent.items[self.at].place


@dataclass(frozen=True)
class ValueMerger:
    """Finds each difference in an entry, and hands it to `settle`, which says if it is settled.

    Where the last import `is_unknown`, any difference may be the user's, so each is a conflict.
    """

    settle: Callable[[Difference], bool]
    is_unknown: bool = False

    def entry(self, node: Pairs, imported: Tree, source: Tree, key: Callable[[str], str]) -> Tree:
        """The values for the next receipt: the source's, or the old ones where a conflict stays."""
        held: Tree = {}
        if self._are_rows_entangled(node, imported, source, key):
            # One row's new numbers would overlap another's old ones, so they stand or fall as one.
            at = _positions(node, key)["rows"]
            mine = value_of(node.pairs[at][1])
            whole = Difference(("rows",), mine, source["rows"], True, node, at, "rows", True)
            if self.settle(whole):
                imported = imported | {"rows": source["rows"]}
            else:
                held = {name: imported.get(name, "") for name in ("rows", "roll")}
        source = {name: value for name, value in (source | held).items() if value}
        return self._members((), node, imported, source, key)

    def _members(
        self,
        path: tuple[str, ...],
        node: Items | Pairs,
        imported: Mapping[str, Value],
        source: Mapping[str, Value],
        key: Callable[[str], str] = folded,
    ) -> Tree:
        positions, merged, after = _positions(node, key), {}, -1
        if not path and isinstance(node, Pairs):
            after = positions.get("name", -1)
        for name in {**source, **imported}:
            at = positions.get(key(name))
            after = after if at is None else at
            old, new = imported.get(name), source.get(name)
            child = None if at is None else _child(node, at)
            mine = None if child is None or is_empty(child) else value_of(child)
            if (same(old, new) and not self.is_unknown) or same(mine, new):
                value = new
            elif child and (parts := _parts(child, old, new)) and not (new is None and mine == old):
                assert isinstance(child, Items | Pairs)
                inner = self._members((*path, name), child, *parts)
                value = inner if isinstance(child, Pairs) else list(inner.values())
            else:
                is_conflict = self.is_unknown or not same(mine, old)
                label = name if isinstance(node, Pairs) else None
                where = (*path, name) if label or not isinstance(old or new, str) else path
                found = Difference(where, mine, new, is_conflict, node, after, label, bool(child))
                value = new if self.settle(found) else old
            if value:
                merged[name] = value
        return merged

    def _are_rows_entangled(
        self, node: Pairs, imported: Tree, source: Tree, key: Callable[[str], str]
    ) -> bool:
        """Whether the source has renumbered a table's rows, and the user has touched those."""
        at = _positions(node, key).get("rows")
        old, new = imported.get("rows"), source.get("rows")
        if at is None or not isinstance(old, dict) or not isinstance(new, dict):
            return False
        mine = value_of(node.pairs[at][1])
        if not isinstance(mine, dict) or new.keys() in (old.keys(), mine.keys()):
            return False
        return mine.keys() != old.keys() or any(not same(mine[k], old[k]) for k in old.keys() - new)


def same(first: Value | None, second: Value | None) -> bool:
    """Whether they mean the same, however a text is wrapped or a list is written.

    >>> same(["bird", "sly"], "bird,  sly"), same("a\\n\\nb", "a b")
    (True, False)
    """
    return first == second or _meaning(first) == _meaning(second)


def _meaning(value: Value | None) -> object:
    if not value:
        return None
    if isinstance(value, str):
        return [" ".join(line.split()) for line in value.split("\n")]
    if isinstance(value, dict):
        return {folded(key): _meaning(each) for key, each in value.items()}
    words = [item for item in value if isinstance(item, str)]
    return _meaning(", ".join(words)) if words == value else [_meaning(item) for item in value]


def _parts(node: YamlNode, old: Value | None, new: Value | None) -> tuple[Tree, Tree] | None:
    """The members of both by their names, if the three can be merged member by member."""
    old, new = (each or ([] if isinstance(node, Items) else {}) for each in (old, new))
    if isinstance(node, Pairs) and isinstance(old, dict) and isinstance(new, dict):
        return old, new
    if not (isinstance(node, Items) and isinstance(old, list) and isinstance(new, list)):
        return None
    lists = (old, new, [value_of(item) for item in node.items])
    was, now, mine = named = [{_name(item): item for item in each} for each in lists]
    if any(
        "" in by or len({*map(folded, by)}) < len(e) for by, e in zip(named, lists, strict=True)
    ):
        return None
    # Both may have reworded the same item, which would otherwise be there twice.
    is_contested = was.keys() - now - mine.keys() and now.keys() - was - mine.keys()
    return None if is_contested and mine.keys() - was - now.keys() else (was, now)


def _name(item: Value) -> str:
    name = item.get("name", next(iter(item.values()), "")) if isinstance(item, dict) else item
    return name if isinstance(name, str) else ""


def _positions(node: Items | Pairs, key: Callable[[str], str]) -> dict[str, int]:
    if isinstance(node, Pairs):
        return {key(name.value): at for at, (name, _) in enumerate(node.pairs)}
    return {key(_name(value_of(item))): at for at, item in enumerate(node.items)}


def _child(node: Items | Pairs, at: int) -> YamlNode:
    return node.pairs[at][1] if isinstance(node, Pairs) else node.items[at]
