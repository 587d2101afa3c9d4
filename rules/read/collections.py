"""A game's collections: the `collections` section, which declares them, and then their entries."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace

from ..formula.functions import FUNCTIONS
from ..formula.loops import LOOPS
from ..formula.resolve import Resolver
from ..model.collection import CREATURES, Collection
from ..model.names import readable, spelling
from ..syntax.parser import name_fault
from . import keys
from .declared_fields import FieldReader, read_line
from .entries import read_entries
from .field_values import References
from .reader import Pair, Reader, Record
from .slugs import id_fault
from .tree import Items, Text, YamlNode

# Endings of plurals, and what replaces each. The first that matches is used.
_SINGULARS = (
    (r"(species|series|ss|us|is)$", r"\1"),
    (r"\b(zombie|movie|cookie|pixie|faerie|genie|selkie|tie|lie)s$", r"\1"),
    (r"([^aeiou])ies$", r"\1y"),
    (r"(ss|sh|ch|zz|[^a]x|hero|bonus|status|focus)es$", r"\1"),
    (r"(el|wol|dwar|thie|lea|hal)ves$", r"\1f"),
    (r"(kni|\bli|wi)ves$", r"\1fe"),
    (r"(.)s$", r"\1"),
)


def usual_singular(name: str) -> str:
    """A guess at the English singular of a collection's name.

    >>> [usual_singular(each) for each in ("magic_items", "classes", "abilities", "gear")]
    ['magic_item', 'class', 'ability', 'gear']
    >>> usual_singular("orders_of_magic")
    'order_of_magic'
    """
    head, *rest = name.replace("_", " ").partition(" of ")
    rule = next((rule for rule in _SINGULARS if re.search(rule[0], head)), None)
    return spelling("".join([re.sub(*rule, head) if rule else head, *rest]))


class Collections:
    """Reads the collections in two steps, since they and the other sections name each other.

    The constructor fills `declared`, in which each collection has a name but no fields or entries.
    The other sections are read with that, and then `read` adds the fields and entries.
    `are_all_declared` is false if a file that may declare fields or collections could not be read.
    """

    def __init__(self, reader: Reader, pairs: list[Pair], *, are_all_declared: bool) -> None:
        self._reader, self._are_all_declared = reader, are_all_declared
        self._records: dict[str, Record] = {}
        self.declared = {CREATURES.name: CREATURES}
        by_name: dict[str, list[Pair]] = {}
        for pair in pairs:
            by_name.setdefault(spelling(pair[0].value), []).append(pair)
        for declarations in by_name.values():
            if self._can_be_named(key := declarations[0][0]):
                self._declare(key, self._merged(key, [node for _, node in declarations]))

    def read(
        self, stats: list[Pair], sections: Mapping[str, list[YamlNode]], resolver: Resolver
    ) -> dict[str, Collection]:
        """The collections with their fields and entries.

        `stats` are the creatures' fields, and `sections` has each collection's entries under its
        name. `resolver` knows the game's other names.
        """
        reader = self._reader
        references = References(resolver.called, resolver.named, self._are_all_declared)
        field_reader = FieldReader(reader, self.declared, references)
        collections = {}
        for name, collection in self.declared.items():
            record = self._records.get(name)
            pairs = stats if name == CREATURES.name else []
            if record:
                self._check_hiding(collection, record, resolver)
                pairs = pairs + field_reader.declared_in(record)
            fields = field_reader.fields(collection, pairs)
            line = None
            if record and self._are_all_declared:
                line = read_line(record, fields, "name", "tags")
            collection = replace(collection, fields=fields, line=line)
            entries = read_entries(reader, collection, sections.get(name, []), references)
            collections[name] = replace(collection, entries=entries)
        references.check_links(reader, collections)
        return collections

    def _can_be_named(self, key: Text) -> bool:
        name = spelling(key.value)
        fault = name_fault(name) or id_fault(name)
        if (name in keys.by_spelling(keys.SECTIONS) and name != CREATURES.name) or name == "name":
            fault = f'"{key.value}" already has a meaning in data files. Choose another name.'
        if fault:
            self._reader.drop(fault, key.place)
        return not fault

    def _merged(self, key: Text, declarations: list[YamlNode]) -> Record:
        """One record from all the declarations of a collection. Each file may add fields."""
        owner = f'the collection "{key.value}"'
        pairs = [pair for node in declarations for pair in self._reader.pairs(node, owner)]
        if names := [name for name, _ in pairs if spelling(name.value) == "name"]:
            message = f'Entries go in a section of their own. Start it with "{key.value}:"'
            self._reader.drop(f"{message}, with no indent.", names[0].place)
            pairs = []
        fields = [pair for pair in pairs if spelling(pair[0].value) == "fields"]
        if len(fields) > 1:
            pairs = [pair for pair in pairs if spelling(pair[0].value) != "fields"]
            pairs.append((fields[0][0], Items(fields[0][1].place, [node for _, node in fields])))
        return self._reader.record(pairs, keys.COLLECTION, owner, key.place)

    def _declare(self, typed: Text, record: Record) -> None:
        name = spelling(typed.value)
        self._records[name] = record
        usual = self.declared.get(
            name, Collection(name, usual_singular(name), title=readable(typed.value))
        )
        self.declared[name] = replace(
            usual,
            singular=self._singular(record, usual),
            title=record.text("title") or usual.title,
            cards=record.is_true("cards", default=usual.cards),
            place=typed.place,
        )

    def _singular(self, record: Record, usual: Collection) -> str:
        """What one entry is called: the singular that was typed, or else a guess.

        A guess that is taken, as "chance" is by a function, gives way to the collection's own name.
        """
        typed = spelling(record.text("singular"))
        singular = typed or usual.singular
        others = (each for each in self.declared.values() if each.name != usual.name)
        fault = name_fault(singular)
        if other := [each.plural for each in others if each.singular == singular]:
            fault = f'One of the {other[0]} is a "{singular}" too. Choose another singular.'
        if usual is CREATURES and singular != usual.singular:
            fault = 'One of the creatures is always a "creature". Remove "singular".'
        if typed and fault:
            self._reader.drop(fault, record.nodes["singular"].place)
            return usual.singular if usual is CREATURES else usual.name
        is_taken = fault or singular in FUNCTIONS or singular in LOOPS
        return usual.name if is_taken and not typed else singular

    def _check_hiding(self, collection: Collection, record: Record, resolver: Resolver) -> None:
        """Warn if something else has the collection's name or singular, and so hides it."""
        name, singular = collection.name, collection.singular
        table = resolver.roll_tables[name]  # one that is rolled `from` entries may share the name
        if resolver.named[name] is not self.declared[name] or not table.source:
            self._reader.warn(
                f'Something else in the game is also called "{name}", so formulas cannot tell it '
                "from this collection. Rename one of them.",
                record.place,
            )
        if resolver.called[singular] is not self.declared[name]:
            self._reader.warn(
                f'Something else in the game is also called "{singular}", so formulas cannot name '
                f'one of the {collection.plural}. Rename it, or give them another "singular:".',
                record.place,
            )
