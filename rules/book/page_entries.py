"""The entries that a page asks for: one by its name, or a part of a collection."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from ..ask.cells import NO_NUMBER
from ..ask.engine import Engine
from ..model.collection import Collection, Entry, find_collection, no_such_collection
from ..model.names import folded
from ..problems import Mistake, suggest
from ..syntax.tree import Formula
from .blocks import Catalogue, StatBlock
from .layout import values_of


class PageEntries:
    """`warn` is told of a name that fits more than one entry."""

    def __init__(
        self, engine: Engine, catalogues: Mapping[str, Catalogue], warn: Callable[[str], None]
    ) -> None:
        self._engine, self._collections = engine, engine.game.collections
        self._catalogues, self._warn = catalogues, warn
        self._blocks = {
            (name, block.slug): block for name, each in catalogues.items() for block in each.entries
        }

    def collection(self, name: str) -> Collection:
        if (found := find_collection(self._collections, str(name))) is None:
            raise Mistake(no_such_collection(self._collections, str(name)))
        return found

    def find(self, name: str, collection: str | None = None, field: str = "") -> StatBlock:
        """Of several entries with this name, one that has `field` is meant."""
        among = [self.collection(collection)] if collection else list(self._collections.values())
        named = [(each, entry) for each in among if (entry := each.find(name))]
        if not named:
            raise _no_such_entry(name, among)
        published = [pair for pair in named if (pair[0].name, pair[1].slug) in self._blocks]
        if not published:
            raise Mistake(f'"{name}" is not published. Remove this, or its "published: false".')
        (owner, entry), *others = [
            pair for pair in published if field in pair[0].fields
        ] or published
        if others:
            other = others[0][0].name
            self._warn(
                f'"{name}" is in both {owner.name} and {other}, so the first is used. '
                f'Say which, by adding collection="{other}" or collection="{owner.name}".'
            )
        return self._blocks[owner.name, entry.slug]

    def stat(self, name: str, field: str, collection: str | None) -> str:
        block = self.find(name, collection, field)
        if field not in (owner := self._collections[block.collection]).fields:
            raise Mistake(owner.no_such_field(field))
        lines = (line for line in block.all_stats if line.name == field)
        return next((line.dice or line.text for line in lines), NO_NUMBER)

    def part(self, name: str, condition: Formula | None, wanted: Mapping[str, object]) -> Catalogue:
        """The entries that meet `condition`, and have what is `wanted` of fields and tags."""
        collection = self.collection(name)
        whole = self._catalogues[collection.name]
        if condition is None and not wanted:
            return whole
        entries = list(whole.entries)
        for field, value in wanted.items():
            entries = list(self._having(collection, entries, field, value))
        if condition:
            entries = [
                block
                for block in entries
                if self._meets(collection, collection.entry(block.name), condition)
            ]
        if not entries:
            self._warn(f"No {collection.noun} fits this, so nothing is listed here.")
        return replace(whole, entries=tuple(entries), is_whole=False, chosen_by=tuple(wanted))

    def _having(
        self, collection: Collection, entries: list[StatBlock], field: str, wanted: object
    ) -> Iterator[StatBlock]:
        is_tag = field in ("tag", "tags") and field not in collection.fields
        if not is_tag and field not in collection.fields:
            raise Mistake(collection.no_such_field(field))
        choices = wanted if isinstance(wanted, list | tuple) else [wanted]
        texts = {folded(str(each)) for each in choices}
        for block in entries:
            if not texts.isdisjoint(map(folded, block.tags if is_tag else _values(block, field))):
                yield block

    def _meets(self, collection: Collection, entry: Entry, condition: Formula) -> bool:
        subject = self._engine.subject(collection, entry)
        answer = self._engine.answer(condition, {collection.singular: subject})
        if not isinstance(answer, bool):
            example = f"{collection.singular}.{next(iter(collection.fields), 'level')} <= 2"
            raise Mistake(f'This needs a condition with no dice in it, such as "{example}".')
        return answer


def _values(block: StatBlock, field: str) -> Iterator[str]:
    for line in block.all_stats:
        if line.name == field:
            yield from values_of(line)
            if line.is_switch:  # a page says ritual=true
                yield str(not line.is_none)


def _no_such_entry(name: str, among: list[Collection]) -> Mistake:
    noun = among[0].noun if len(among) == 1 else "entry"
    advice = suggest(name, (entry.name for each in among for entry in each.published))
    return Mistake(f'There is no {noun} "{name}".{advice or " Add it, or name another."}')
